//! A figure's legend, as text on the page.

use std::sync::Arc;

use lab::figure::{Figure, Fill, LegendEntry, Swatch};
use leptos::prelude::*;

use crate::state::ThemeContext;

#[component]
pub fn Legend(figure: ReadSignal<Option<Arc<Figure>>>) -> impl IntoView {
    let palette = expect_context::<ThemeContext>().palette;
    // The last entries stay up while a new figure is on its way.
    let entries = Memo::new(move |before: Option<&Vec<LegendEntry>>| {
        figure.read().as_ref().map(|figure| &figure.legend).or(before).cloned().unwrap_or_default()
    });
    let entry = move |LegendEntry { swatch, ink, text }| {
        let shape = match swatch {
            Swatch::Glyph(_, Fill::Solid) => "dot",
            Swatch::Glyph(_, Fill::Hollow) => "dot hollow",
            Swatch::Glyph(_, Fill::Pale) => "dot pale",
            Swatch::Line => "line",
            Swatch::Dashes => "dashes",
            Swatch::Area => "area",
        };
        let [red, green, blue] = palette.read().get_rgb(ink);
        view! {
            <span>
                <i class=format!("swatch {shape}") style:color=format!("rgb({red},{green},{blue})")></i>
                {text}
            </span>
        }
    };
    view! { <div class="legend" translate="no">{move || entries.get().into_iter().map(entry).collect_view()}</div> }
}
