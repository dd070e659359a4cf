//! Sentences and messages.
//!
//! Text that changes is marked `translate="no"`: a browser's translation would detach it and leave its numbers stale.

use lab::i18n::{split_spans, strip_markup};
use lab::t;
use leptos::prelude::*;
use leptos_use_timeout_fn::{UseTimeoutFnReturn, use_timeout_fn};

use crate::state::Activity;
use crate::ui::widgets::When;

/// How long a result must stand before it is read aloud.
const REST_MS: f64 = 700.0;

/// A message's bold and coloured runs.
#[component]
pub fn Styled(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    move || {
        split_spans(&text.read())
            .into_iter()
            .map(|(class, run)| view! { <span class=class>{run.to_owned()}</span> })
            .collect_view()
    }
}

#[component]
pub fn Prose(
    #[prop(into)] text: Signal<String>,
    #[prop(optional)] class: Option<&'static str>,
    #[prop(optional)] role: Option<&'static str>,
) -> impl IntoView {
    view! {
        <p class=class role=role translate="no">
            <Styled text />
        </p>
    }
}

/// Reads each new text aloud, once it has stood for a moment.
#[component]
pub fn Announcer(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let (is_computing, text) = (expect_context::<Activity>().is_computing, Memo::new(move |_| text.get()));
    let (spoken, set_spoken) = signal(String::new());
    let UseTimeoutFnReturn { start, stop, .. } =
        use_timeout_fn(move |text: String| set_spoken.set(strip_markup(&text)), REST_MS);
    // The first result is on the page to be read, and is not news.
    let settled = move || (!is_computing.get()).then(|| text.get());
    Effect::watch(settled, move |text, _, _| text.clone().map_or_else(&stop, &start), false);
    view! { <p class="spoken" aria-live="polite" translate="no">{spoken}</p> }
}

/// A problem and its cause; absent while the text is empty.
#[component]
pub fn Alert(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <Message class="alert" role="alert" text /> }
}

/// Something worth knowing; absent while the text is empty.
#[component]
pub fn Note(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <Message class="note" role="status" text /> }
}

#[component]
fn Message(class: &'static str, role: &'static str, text: Signal<String>) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    view! {
        <When is=move || !text.read().is_empty()>
            <Prose class role text />
        </When>
    }
}

/// A problem with the connection, and a way on.
#[component]
pub fn Failure(#[prop(into)] text: Signal<String>, #[prop(into)] on_retry: Callback<()>) -> impl IntoView {
    view! {
        <p class="alert" role="alert">
            {text} " " <button class="link" on:click=move |_| on_retry.run(())>{t!(try_again)}</button>
        </p>
    }
}
