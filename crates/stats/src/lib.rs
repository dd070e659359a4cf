//! Holdout's statistics. This crate has no browser or localization dependencies.
//!
//! Data flows one way: [`dataset`] → [`splitter`] → [`estimator`] → [`metric`] → [`evaluation`].

pub mod budget;
pub mod dataset;
pub mod estimator;
pub mod evaluation;
pub mod metric;
pub mod random;
pub mod source;
pub mod splitter;
pub mod summary;
