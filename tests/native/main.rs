//! Tests of everything but the browser, in one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod charts;
mod combinations;
mod complexity;
mod curves;
mod edits;
mod engine;
mod estimators;
mod exports;
mod findings;
mod hand_line;
mod homework;
mod labels;
mod lessons;
mod links;
mod looks;
mod marking;
mod metrics;
mod own_lessons;
mod properties;
mod scores;
mod structure;
mod studies;
mod summaries;
mod support;
mod tables;
mod verdicts;
