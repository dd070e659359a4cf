//! Exports: Python scripts, CSV rows, links, and charts for slides.

pub mod links;
pub mod python;
pub mod rows;
pub mod slide;
