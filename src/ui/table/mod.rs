//! The user's own table: the ways in, its columns, and what is said about it.

mod columns;
mod details;
mod intake;
mod messages;

pub use columns::{ColumnControls, LabelledDropdown};
pub use intake::{FileInput, FilePicker, IntakeCard};
pub use messages::TableMessages;
