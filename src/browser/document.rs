//! The parts of the document that lie outside the app's own elements.

use lab::figure::Palette;
use lab::i18n::Language;
use lab::t;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    // web-sys drops this promise, whose refusal would then count as an error of the page.
    #[wasm_bindgen(catch, js_namespace = ["document", "documentElement"], js_name = requestFullscreen)]
    fn request_fullscreen() -> Result<js_sys::Promise, JsValue>;
}

pub fn preferred_language() -> Option<&'static Language> {
    window().navigator().languages().iter().find_map(|tag| Language::find(&tag.as_string()?))
}

/// Writes the title and the crash message in the current language, and takes away what stood in for the app.
pub fn show_app() {
    document().set_title(&t!(page_title));
    set_root_attribute("lang", Language::current().code);
    if let Some(stopped) = document().get_element_by_id("stopped") {
        stopped.set_text_content(Some(&t!(stopped)));
    }
    ["poster", "starting"]
        .into_iter()
        .filter_map(|id| document().get_element_by_id(id))
        .for_each(|stand_in| stand_in.remove());
}

/// `theme` is empty for the system's. Gives the style sheet's colours, for the canvases.
pub fn apply_theme(theme: &str) -> Palette {
    set_root_attribute("data-theme", theme);
    let style = document().document_element().and_then(|root| window().get_computed_style(&root).ok()?);
    Palette::from_tokens(|name| {
        style.as_ref().and_then(|style| style.get_property_value(&format!("--{name}")).ok()).unwrap_or_default()
    })
}

fn set_root_attribute(name: &str, value: &str) {
    if let Some(root) = document().document_element() {
        _ = root.set_attribute(name, value);
    }
}

pub fn can_fill_screen() -> bool {
    document().fullscreen_enabled()
}

/// A browser goes to full screen only at a click, and may refuse.
pub fn fill_screen() {
    if can_fill_screen()
        && let Ok(answer) = request_fullscreen()
    {
        spawn_local(async move { _ = JsFuture::from(answer).await });
    }
}

pub fn leave_full_screen() {
    if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}
