//! The browser's Unicode tables, which would otherwise add to the page's module.

/// Composes accents with their letters, so that both encodings of a name are one string.
pub fn normalize_nfc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}
