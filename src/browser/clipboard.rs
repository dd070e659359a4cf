//! Copies text, where the browser allows it.

use leptos::prelude::window;
use wasm_bindgen_futures::JsFuture;

/// Whether the text was really copied.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    // An insecure page has no clipboard at all.
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn select_contents(node: &web_sys::Node) {
    if let Ok(Some(selection)) = window().get_selection() {
        _ = selection.select_all_children(node);
    }
}
