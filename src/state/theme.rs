//! How the canvases look: the theme's colours, and the size of marks.

use lab::figure::Palette;
use lab::settings::Key;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_media_query::use_media_query;
use web_sys::FontFaceLoadStatus;

use super::SettingsContext;
use crate::browser::document::apply_theme;
use crate::browser::typeface;

#[derive(Clone, Copy)]
pub struct ThemeContext {
    pub palette: ReadSignal<Palette>,
    /// How many CSS pixels a chart's pixel covers. A projector gets larger text and thicker marks.
    pub magnification: ReadSignal<f64>,
    /// A canvas does not wait for a typeface, so it is painted again when this changes.
    pub has_typeface: ReadSignal<bool>,
    pub prefers_stillness: Signal<bool>,
}

impl ThemeContext {
    pub(super) fn new() -> Self {
        let settings = expect_context::<SettingsContext>();
        let theme = settings.text_of(Key::Theme);
        let system = ["(prefers-color-scheme: dark)", "(forced-colors: active)"].map(use_media_query);
        let (palette, set_palette) = signal(apply_theme(&theme.get_untracked()));
        Effect::new(move || {
            system.iter().for_each(Track::track);
            let colours = apply_theme(&theme.get());
            if colours != palette.get_untracked() {
                set_palette.set(colours);
            }
        });
        let face = typeface::install();
        let (has_typeface, set_has_typeface) =
            signal(face.as_ref().is_some_and(|face| face.status() == FontFaceLoadStatus::Loaded));
        if let Some(face) = face.filter(|_| !has_typeface.get_untracked()) {
            spawn_local(async move { set_has_typeface.set(typeface::loaded(face).await.is_some()) });
        }
        Self {
            palette,
            magnification: settings.slice(|settings| if settings.page().projector { 1.25 } else { 1.0 }),
            has_typeface,
            prefers_stillness: use_media_query("(prefers-reduced-motion: reduce)"),
        }
    }
}
