//! The sentences and names that several views share.

pub mod classes;
pub mod equation;
pub mod errors;
pub mod glossary;
pub mod leakage;
pub mod names;
pub mod parse_warnings;
pub mod parsed_table;
pub mod score;
