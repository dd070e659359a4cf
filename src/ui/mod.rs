//! The Leptos components. They read the contexts of `state`, and change the page only by dispatching actions.

mod app;
mod controls;
mod dialogs;
mod header;
mod homework;
mod lesson;
mod projector;
mod status;
mod table;
mod views;
mod widgets;

pub use app::App;
