//! Controls for keys with a few values.

use lab::i18n::{Msg, capitalize};
use lab::settings::{Action, Choice, Key};
use lab::t;
use leptos::prelude::*;

use super::ControlFor;
use crate::state::{Navigation, SettingsContext};
use crate::ui::widgets::{Checkbox, Dropdown, When};

#[component]
pub fn Toggle(key: Key) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let value = settings.text_of(key);
    view! {
        <ControlFor key>
            <Checkbox
                name=key.name()
                label=key.label().text()
                checked=move || *value.read() == "1"
                on_toggle=move || settings.dispatch(Action::Toggle(key))
                attr:title=key.help().text()
            />
        </ControlFor>
    }
}

/// The style sheet gives each option its picture, by its value.
#[component]
pub fn Radios(
    key: Key,
    class: &'static str,
    /// The key's further options are in a disclosure, which stays open while one of them is chosen.
    #[prop(default = usize::MAX)]
    unfolded_count: usize,
) -> impl IntoView {
    let (settings, navigation) = (expect_context::<SettingsContext>(), expect_context::<Navigation>());
    let is_folded = move |name: &str| key.list_options().iter().skip(unfolded_count).any(|choice| choice.name == name);
    let [common, rare] = [false, true].map(|is_rare| {
        settings.slice(move |settings| {
            let options = settings.list_available_options(key).into_iter();
            options.filter(|choice| is_folded(choice.name) == is_rare).collect::<Vec<_>>()
        })
    });
    let chosen = settings.slice(move |settings| settings.get_selected_option(key));
    let render_options = move |options: ReadSignal<Vec<Choice>>| {
        view! {
            <For each=move || options.get() key=|choice| choice.name let:choice>
                <label title=choice.help.text() data-value=choice.name>
                    <input
                        type="radio"
                        name=key.name()
                        value=choice.name
                        prop:checked=move || *chosen.read() == choice.name
                        on:change=move |_| navigation.pick(key, choice.name)
                    />
                    <span>{choice.label.text()}</span>
                    <i></i>
                </label>
            </For>
        }
    };
    // A lesson's task can name any option.
    let is_forced = settings.derive(move |settings| is_folded(&chosen.read()) || !settings.lesson().name.is_empty());
    let is_open = RwSignal::new(false);
    view! {
        <ControlFor key>
            <fieldset class=class>
                <legend>{key.label().text()}</legend>
                {render_options(common)}
                <When is=move || !rare.read().is_empty()>
                    <details prop:open=move || is_forced.get() || is_open.get() on:toggle:target=move |event| is_open.set(event.target().open())>
                        <summary hidden=is_forced>{move || t!(more_strategies, count = rare.read().len())}</summary>
                        {render_options(rare)}
                    </details>
                </When>
            </fieldset>
        </ControlFor>
    }
}

#[component]
pub fn KeyDropdown(
    key: Key,
    /// The label of the empty value. Without one, an empty value shows as the first option.
    #[prop(optional)]
    unset: Option<Msg>,
    /// The style sheet gives the chosen value its picture, which stands in for the label.
    #[prop(optional)]
    has_picture: bool,
) -> impl IntoView {
    let (settings, navigation) = (expect_context::<SettingsContext>(), expect_context::<Navigation>());
    let options = settings.slice(move |settings| {
        let named = settings
            .list_available_options(key)
            .into_iter()
            .map(|choice| (choice.name.to_owned(), capitalize(&choice.label.text())));
        unset.map(|unset| (String::new(), unset.text())).into_iter().chain(named).collect::<Vec<_>>()
    });
    let text = settings.slice(move |settings| settings.get_selected_option(key));
    let value = move || Some(text.get()).filter(|text| !text.is_empty()).unwrap_or_else(|| options.read()[0].0.clone());
    view! {
        <ControlFor key>
            <label class="field" class:pictured=has_picture data-key=key.name() data-value=text>
                <span>{key.label().text()}</span>
                <Dropdown
                    name=key.name()
                    options
                    value
                    on_pick=move |text: String| navigation.pick(key, &text)
                />
            </label>
        </ControlFor>
    }
}
