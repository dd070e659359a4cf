//! Everything that calls the browser outside of components. Nothing here is reactive.

pub mod address;
pub mod blob;
pub mod canvas;
mod canvas_backend;
pub mod clipboard;
pub mod document;
pub mod download;
pub mod engine;
pub mod events;
pub mod fetch;
pub mod focus;
pub mod host;
pub mod lesson_files;
pub mod picture;
pub mod reader;
pub mod scorm;
pub mod scroll;
pub mod tab_storage;
pub mod text;
pub mod typeface;
pub mod worker;
