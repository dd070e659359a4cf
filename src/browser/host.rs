//! What a page in a frame tells the page around it. `docs/embedding.md` lists the messages.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

pub fn is_framed() -> bool {
    window().top().ok().flatten().is_none_or(|top| top != window())
}

pub fn report_height(pixels: f64) {
    post("height", "height", pixels.ceil().into());
}

pub fn report_lesson_complete(lesson: &str) {
    post("lesson-complete", "lesson", lesson.into());
}

/// The height in a message from a frame of this page.
pub fn reported_height(message: &JsValue) -> Option<f64> {
    let field = |name: &str| js_sys::Reflect::get(message, &name.into()).ok();
    field("height").filter(|_| field("source").is_some_and(|source| source == "holdout"))?.as_f64()
}

/// No message holds any of the user's data, so any host may hear it.
fn post(kind: &str, field: &str, value: JsValue) {
    let message = js_sys::Object::new();
    for (name, value) in [("source", "holdout".into()), ("type", kind.into()), (field, value)] {
        _ = js_sys::Reflect::set(&message, &name.into(), &value);
    }
    if let Some(host) = window().parent().ok().flatten().filter(|_| is_framed()) {
        _ = host.post_message(&message, "*");
    }
}
