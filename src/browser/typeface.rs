//! The bundled typeface.
//!
//! It is part of the module, so it needs no request and no `font-src`, and exported pictures can carry it.

use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::document;
use wasm_bindgen_futures::JsFuture;
use web_sys::FontFace;

const INTER: &[u8] = include_bytes!("../../assets/fonts/Inter.woff2");
const WEIGHTS: &str = "400 700";

/// Where this fails, the system's typeface stands in.
pub fn install() -> Option<FontFace> {
    let face = FontFace::new_with_u8_array("Inter", INTER).ok()?;
    face.set_weight(WEIGHTS);
    document().fonts().add(&face).ok()?;
    Some(face)
}

pub async fn loaded(face: FontFace) -> Option<()> {
    JsFuture::from(face.loaded().ok()?).await.ok().map(drop)
}

/// For a file that is read without the page.
pub fn style_sheet() -> String {
    let data = BASE64_STANDARD.encode(INTER);
    format!("@font-face{{font-family:Inter;font-weight:{WEIGHTS};src:url(data:font/woff2;base64,{data})}}")
}
