//! Hands the user a file. A page cannot learn whether that worked, so nothing here claims that it did.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// Long enough for any browser to have started saving.
const ADDRESS_LIFE_MS: u32 = 60_000;

/// The mark at the start tells a spreadsheet that the file is UTF-8.
pub fn save_csv(name: &str, csv: &str) {
    save_text(name, &format!("\u{feff}{csv}"), "text/csv");
}

pub fn save_text(name: &str, content: &str, media_type: &str) {
    save_bytes(name, content.as_bytes(), media_type);
}

pub fn save_bytes(name: &str, content: &[u8], media_type: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob =
        Blob::new_with_u8_array_sequence_and_options(&js_sys::Array::of1(&js_sys::Uint8Array::from(content)), &options);
    if let Ok(address) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) {
        save(name, &address);
        Timeout::new(ADDRESS_LIFE_MS, move || _ = Url::revoke_object_url(&address)).forget();
    }
}

pub fn save(name: &str, address: &str) {
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(address);
        link.set_download(name);
        link.click();
    }
}
