//! Holdout's page: it renders the view models of [`lab`] and dispatches actions. It compiles only for WebAssembly.
#![cfg(target_arch = "wasm32")]

mod browser;
mod state;
pub mod ui;
