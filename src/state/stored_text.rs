//! A text in `localStorage`, as a signal. Where storage is full or blocked, the text lasts as long as the page.

use leptos::ev;
use leptos::prelude::*;

use crate::browser::events::listen_on_window;

#[derive(Clone, Copy)]
pub struct StoredText {
    key: &'static str,
    text: RwSignal<String>,
}

fn read_item(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

impl StoredText {
    /// It follows what other tabs write under `key`.
    pub fn new(key: &'static str) -> Self {
        let text = RwSignal::new(read_item(key).unwrap_or_default());
        listen_on_window(ev::storage, move |event| {
            if event.key().is_none_or(|changed| changed == key) {
                text.set(read_item(key).unwrap_or_default());
            }
        });
        Self { key, text }
    }

    pub fn get(self) -> String {
        self.text.get()
    }

    pub fn get_untracked(self) -> String {
        self.text.get_untracked()
    }

    /// False if the browser has refused to store `text`.
    pub fn set(self, text: String) -> bool {
        let storage = window().local_storage().ok().flatten();
        let is_stored = storage.is_some_and(|storage| storage.set_item(self.key, &text).is_ok());
        self.text.set(text);
        is_stored
    }
}
