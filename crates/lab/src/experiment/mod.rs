//! What several views compute: datasets, their splits, fits, scores and looks at the final test.

pub mod bias_variance;
pub mod boundary;
pub mod classes;
mod dataset;
mod definition;
pub mod edits;
pub mod fit;
pub mod lead;
pub mod leakage;
pub mod looks;
pub mod repeat;
mod score;
mod split_data;
pub mod sweep;
mod table;
mod time_blocks;

pub use dataset::{BeforeEdits, NamedDataset, Names};
pub use definition::{DataDefinition, Origin};
pub use score::{Scope, Score, ScoreList, ScoreName};
pub use split_data::{Role, SplitDataset};
pub use table::{LoadedTable, TableFailure, decode_table, take_dataset};
