//! What is wrong with the last link or entry. Any accepted change clears it.

use lab::settings::LinkErrors;
use leptos::prelude::*;

use super::signals::set_if_changed;

#[derive(Clone, Copy)]
pub struct Notices {
    pub error: RwSignal<String>,
    pub link_errors: RwSignal<LinkErrors>,
}

impl Notices {
    pub(super) fn new() -> Self {
        Self { error: RwSignal::default(), link_errors: RwSignal::default() }
    }

    /// Shows this error in place of any other.
    pub fn report(self, error: String) {
        self.clear();
        self.error.set(error);
    }

    pub(super) fn clear(self) {
        set_if_changed(self.error, String::new());
        set_if_changed(self.link_errors, LinkErrors::default());
    }
}
