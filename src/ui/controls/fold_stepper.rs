//! Steps or plays through the rounds.

use lab::i18n::Msg;
use lab::settings::{Key, Setting};
use lab::t;
use leptos::ev;
use leptos::prelude::*;
use leptos_use_timeout_fn::{UseTimeoutFnReturn, use_timeout_fn};

use super::ControlFor;
use crate::browser::events::listen_on_window;
use crate::state::{Activity, SettingsContext, ViewContext, derive_signal};

/// How long Play shows each round.
const BEAT_MS: f64 = 900.0;

#[component]
pub fn FoldStepper(
    /// Of the button that plays.
    label: Msg,
) -> impl IntoView {
    view! { <ControlFor key=Key::Round><Stepper label /></ControlFor> }
}

#[component]
fn Stepper(label: Msg) -> impl IntoView {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    let (is_computing, is_playing) = (expect_context::<Activity>().is_computing, RwSignal::new(false));
    let advance = move |()| {
        let next = view.get_adjacent_fold(true);
        is_playing.set(next != 0);
        settings.replace(Setting::Round(next));
    };
    let UseTimeoutFnReturn { start, stop, .. } = use_timeout_fn(advance, BEAT_MS);
    // Each fold's beat starts once that fold is on show.
    let fold = settings.text_of(Key::Round);
    Effect::new(move || if fold.with(|_| is_playing.get() && !is_computing.get()) { start(()) } else { stop() });
    listen_on_window(ev::popstate, move |_| is_playing.set(false));
    let step = move |forwards: bool| {
        is_playing.set(false);
        settings.dispatch(Setting::Round(view.get_adjacent_fold(forwards)));
    };
    let caption = derive_signal(move || match view.get_fold_position() {
        (0, folds) => t!(all_rounds, rounds = folds),
        (fold, folds) => t!(round_of, round = fold, rounds = folds),
    });
    view! {
        <div class="stepper" role="group" aria-label=t!(round)>
            <button class="primary" data-action="play" on:click=move |_| if is_playing.get() { is_playing.set(false) } else { advance(()) }>
                {move || if is_playing.get() { t!(pause) } else { label.text() }}
            </button>
            <button class="icon" aria-label=t!(previous_round) on:click=move |_| step(false)>"‹"</button>
            <button class="icon" name=Key::Round.name() aria-label=t!(next_round) on:click=move |_| step(true)>"›"</button>
            <span class="spoken" role="status" translate="no">{caption}</span>
        </div>
    }
}
