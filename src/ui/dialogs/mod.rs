//! The contents of the header's dialogs.

mod embedding;
mod export;
mod export_charts;
mod glossary;
mod public_address;
mod share;

pub use export::{AsText, DownloadButton, ExportPanel};
pub use glossary::Glossary;
pub use share::SharePanel;
