//! Projector mode: the bar that stands in for the header, and its shortcuts.

use lab::i18n::{Msg, msg};
use lab::settings::{Action, Key, Setting};
use lab::t;
use leptos::ev;
use leptos::prelude::*;

use super::controls::ControlFor;
use super::header::Tabs;
use crate::browser::document::{can_fill_screen, fill_screen, leave_full_screen};
use crate::browser::events::listen_on_window;
use crate::browser::focus;
use crate::state::{Controls, Navigation, SettingsContext, ViewContext};
use crate::ui::widgets::When;

/// A letter, the key that it changes, and the label of its button.
const SHORTCUTS: [(&str, Key, Msg); 4] = [
    ("d", Key::Seed, msg::new_data),
    ("r", Key::State, msg::reshuffle),
    ("n", Key::Round, msg::next_round),
    ("c", Key::Cover, msg::cover),
];

#[component]
pub fn ProjectorButton() -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let is_on = settings.slice(|settings| settings.page().projector);
    let enter = move |_| {
        settings.dispatch(Setting::Projector(true));
        fill_screen();
    };
    view! {
        <When is=move || !is_on.get()>
            <button name=Key::Projector.name() title=t!(projector_help) on:click=enter>{t!(projector)}</button>
        </When>
    }
}

#[component]
pub fn ProjectorBar() -> impl IntoView {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    let navigation = expect_context::<Navigation>();
    let controls = expect_context::<Controls>();
    let run = move |key: Key| match key {
        Key::Round => settings.dispatch(Setting::Round(view.get_adjacent_fold(true))),
        Key::Cover => settings.dispatch(Action::Toggle(key)),
        seed => navigation.randomize_seed(seed),
    };
    listen_on_window(ev::keydown, move |event| {
        let is_typing = focus::target_matches(&event, "input:not([type]), textarea, select");
        let is_command = event.ctrl_key() || event.meta_key() || event.alt_key();
        let pressed =
            SHORTCUTS.iter().find(|(letter, key, _)| event.key().eq_ignore_ascii_case(letter) && controls.shows(*key));
        if let Some((_, key, _)) = pressed.filter(|_| !is_typing && !is_command) {
            run(*key);
        }
    });
    let is_covered = settings.slice(|settings| settings.page().cover);
    let button = move |(letter, key, label): (&'static str, Key, Msg)| {
        view! {
            <ControlFor key>
                <button
                    aria-keyshortcuts=letter
                    aria-pressed=move || (key == Key::Cover).then(|| is_covered.get().to_string())
                    on:click=move |_| run(key)
                >
                    {label.text()}
                    <kbd aria-hidden="true">{letter}</kbd>
                </button>
            </ControlFor>
        }
    };
    let leave = move |_| {
        settings.dispatch([Setting::Cover(false), Setting::Projector(false)]);
        leave_full_screen();
    };
    view! {
        <header class="masthead podium">
            <h1 class="spoken">"Holdout"</h1>
            <Tabs />
            <div class="actions">
                {SHORTCUTS.map(button)}
                <When is=can_fill_screen>
                    <button class="icon" aria-label=t!(full_screen) on:click=|_| fill_screen()>"↗"</button>
                </When>
                <button class="icon" aria-label=t!(leave_projector) on:click=leave>"×"</button>
            </div>
        </header>
    }
}
