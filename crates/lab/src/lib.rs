//! Everything in Holdout that needs no browser.
//!
//! Data flows one way: [`settings`] → dataset → split → fit → scores → view model. [`views`] has one function for each
//! view, which the page, the engine, the poster, lessons and tests all call.

pub mod descriptor;
pub mod experiment;
pub mod export;
pub mod figure;
pub mod i18n;
pub mod lesson;
pub mod settings;
pub mod summary;
pub mod task;
pub mod view_model;
pub mod views;
