//! A score, and the word that explains it.

use lab::summary::score::Definition;
use lab::view_model::ScoreText;
use leptos::prelude::*;

use super::unique_id;
use crate::state::{ViewContext, select};

/// A number, with its full-precision hook if it is final and of the current settings.
#[component]
pub fn ScoreValue(score: ReadSignal<ScoreText>) -> impl IntoView {
    // Each attribute has a signal of its own, since setting an unchanged one still invalidates the element's style.
    let (name, is_long) =
        (select(score, |score| score.hook.map(|hook| hook.0.hook())), select(score, |score| score.text.contains('×')));
    let is_stale = expect_context::<ViewContext>().is_stale;
    view! {
        <data
            translate="no"
            class:long=is_long
            data-score=move || name.get().filter(|_| !is_stale.get())
            value=move || score.read().hook.filter(|_| !is_stale.get()).map(|(_, value)| value.to_string())
        >
            {move || score.read().text.clone()}
        </data>
    }
}

/// A word that explains itself on hover, tap or focus.
#[component]
pub fn Term(definition: ReadSignal<Definition>) -> impl IntoView {
    let (id, is_dismissed) = (unique_id(), RwSignal::new(false));
    view! {
        <span class="term" class:dismissed=is_dismissed>
            <button
                aria-describedby=id.clone()
                on:keydown=move |event| is_dismissed.set(event.key() == "Escape")
                on:focus=move |_| is_dismissed.set(false)
                on:pointerenter=move |_| is_dismissed.set(false)
            >
                {select(definition, |term| term.label.clone())}
            </button>
            <span class="tip" role="tooltip" id=id>{select(definition, |term| term.help.clone())}</span>
        </span>
    }
}

/// A score's interval in words, where there is no bar to draw it on.
#[component]
pub fn IntervalText(definition: ReadSignal<Definition>) -> impl IntoView {
    view! { <span class="caption interval spoiler" translate="no"><Term definition /></span> }
}
