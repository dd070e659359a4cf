//! A labelled slider over a range of numbers.

use lab::i18n::number::{format_compact, format_fixed, format_percent};
use lab::settings::{NumberKind, NumberRange, parse_decimal};
use lab::summary::score::Definition;
use lab::t;
use leptos::prelude::*;

use super::unique_id;

#[component]
pub fn Slider(
    definition: Definition,
    range: NumberRange,
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] on_slide: Callback<(f64,)>,
    #[prop(into)] on_release: Callback<()>,
    #[prop(into)] name: Signal<Option<&'static str>>,
    /// Replaces the stops of `range`.
    #[prop(optional)]
    stops: Option<ReadSignal<Vec<f64>>>,
    /// Takes the place of the written value.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    // An uneven slider moves through the positions of its stops.
    let stops = stops.unwrap_or_else(|| signal(range.list_stops()).0);
    let min = if stops.read_untracked().is_empty() { range.min } else { 0.0 };
    let max = move || stops.read().len().checked_sub(1).map_or(range.max, |last| last as f64);
    let position = move || {
        let (value, stops) = (value.get(), stops.read());
        if stops.is_empty() { value } else { stops.iter().rposition(|stop| *stop <= value).unwrap_or(0) as f64 }
    };
    let slide = move |text: String| {
        let position = parse_decimal(&text).unwrap_or_default();
        on_slide.run((stops.read_untracked().get(position as usize).copied().unwrap_or(position),));
    };
    // A held arrow key fires `change` at every step, and its gesture ends only when it comes up.
    let is_key_down = StoredValue::new(false);
    let release = move || {
        is_key_down.try_set_value(false);
        on_release.try_run(());
    };
    let change = move |_| {
        if is_key_down.try_get_value() == Some(false) {
            release();
        }
    };
    let (id, text) = (unique_id(), move || written(range, value.get()));
    view! {
        <div class="slider" title=definition.help>
            <label for=id.clone()>{definition.label}</label>
            {match children {
                Some(children) => children(),
                None => view! { <b aria-hidden="true" translate="no">{text}</b> }.into_any(),
            }}
            <input
                type="range"
                id=id
                name=name
                min=min
                max=max
                step=range.get_step()
                aria-valuetext=text
                prop:value=position
                style=("--filled", move || format!("{:.3}", (position() - min) / (max() - min)))
                on:input:target=move |event| slide(event.target().value())
                on:change=change
                on:keydown=move |_| is_key_down.set_value(true)
                on:keyup=move |_| release()
                on:pointerup=move |_| release()
                on:blur=move |_| release()
            />
        </div>
    }
}

fn written(range: NumberRange, value: f64) -> String {
    match range.kind {
        NumberKind::Percent => format_percent(value / 100.0, 0),
        NumberKind::Hundredths => format_fixed(value, 2),
        NumberKind::IntegerOrDefault if value == 0.0 => t!(automatic),
        _ => format_compact(value, 6),
    }
}
