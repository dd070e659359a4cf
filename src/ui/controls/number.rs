//! Controls for keys that hold a number.

use lab::i18n::number::format_editable;
use lab::i18n::{Msg, TypedNumber, quote_text};
use lab::settings::{Action, Choice, Key, NumberRange, SWEEP_BOUNDS, create_choice, parse_decimal};
use lab::summary::score::create_definition;
use lab::t;
use leptos::either::Either;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::ControlFor;
use crate::state::{Navigation, Notices, SettingsContext};
use crate::ui::widgets::Slider;

#[component]
pub fn KeySlider(
    key: Key,
    /// Of two sliders for one key, only one carries its name.
    #[prop(into, default = true.into())]
    is_named: Signal<bool>,
) -> impl IntoView {
    let (settings, definition) = (expect_context::<SettingsContext>(), create_definition(key.label(), key.help()));
    let value = settings.slice(move |settings| parse_decimal(&settings.get(key).to_text()).unwrap_or_default());
    let on_slide = move |value: f64| settings.drag(Action::Enter(key, value.to_string()));
    let on_release = move || settings.release();
    // An uneven slider's position is not its value, so there the key's name goes to a typed field.
    key.get_range().map(|range| match range.list_stops().is_empty() {
        true => Either::Left(view! { <Slider definition range value on_slide on_release name=move || is_named.get().then(|| key.name()) /> }),
        false => Either::Right(view! {
            <Slider definition range value on_slide on_release name=Signal::stored(None)>
                <NumberField key />
            </Slider>
        }),
    })
}

/// A whole number that applies as it is typed. A bad one is quoted in a message, and the value in use comes back.
#[component]
fn NumberField(key: Key) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    // On the way to 20000 the field has held 2000, which must not stay when 20000 is refused.
    let before_typing = StoredValue::new(None);
    let preview = move |text: String| {
        before_typing.write_value().get_or_insert_with(|| settings.get_untracked());
        key.parse(&text).into_iter().for_each(|setting| settings.drag(setting));
    };
    let finish = move |field: HtmlInputElement| {
        let before = before_typing.try_update_value(Option::take).flatten();
        if let Some(before) = before.filter(|_| key.parse(&field.value()).is_err()) {
            settings.drag(Action::OpenLink(Box::new((*before).clone())));
        }
        settings.release();
        settings.replace(Action::Enter(key, field.value()));
        field.set_value(&settings.get_untracked().get(key).to_text());
    };
    let leave = move |_| {
        before_typing.try_set_value(None);
        settings.release();
    };
    view! {
        <input
            class="typed"
            inputmode="numeric"
            autocomplete="off"
            name=key.name()
            aria-label=key.label().text()
            prop:value=settings.text_of(key)
            on:input:target=move |event| preview(event.target().value())
            on:change:target=move |event| finish(event.target())
            on:blur=leave
        />
    }
}

/// A typed number, with a decimal point or comma. A bad one is quoted in a message, and the value in use comes back.
#[component]
pub fn DecimalField(
    choice: Choice,
    range: NumberRange,
    name: Option<&'static str>,
    value: ReadSignal<Option<f64>>,
    /// Gets `None` for an empty field, which is accepted only if it `is_optional`.
    on_change: Callback<Option<f64>>,
    #[prop(optional)] is_optional: bool,
) -> impl IntoView {
    let (notices, format_value) =
        (expect_context::<Notices>(), |value: Option<f64>| value.map(format_editable).unwrap_or_default());
    let accept = move |field: HtmlInputElement| {
        let (text, is_in_range) = (field.value(), |number: &f64| (range.min..=range.max).contains(number));
        match TypedNumber::parse_candidates(&text).first().map(|typed| typed.number).filter(is_in_range) {
            number if number.is_some() || (is_optional && text.trim().is_empty()) => on_change.run(number),
            _ => notices.report(t!(
                bad_typed_value,
                value = quote_text(&text),
                key = choice.label.text(),
                accepted = range.describe()
            )),
        }
        field.set_value(&format_value(value.get_untracked()));
    };
    view! {
        <label class="field seed" title=choice.help.text()>
            <span>{choice.label.text()}</span>
            <input
                class="typed"
                autocomplete="off"
                name=name
                placeholder=is_optional.then(|| t!(automatic))
                prop:value=move || format_value(value.get())
                on:change:target=move |event| accept(event.target())
            />
        </label>
    }
}

/// One end of the range that Curves sweeps.
#[component]
pub fn BoundField(key: Key) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let value = settings.slice(move |settings| parse_decimal(&settings.get(key).to_text()));
    let on_change = Callback::new(move |bound: Option<f64>| {
        settings.dispatch(Action::Enter(key, bound.map(|bound| bound.to_string()).unwrap_or_default()))
    });
    let choice = create_choice(key.name(), key.label(), key.help());
    view! { <DecimalField choice range=SWEEP_BOUNDS name=Some(key.name()) value on_change is_optional=true /> }
}

/// Draws another value for a seed.
#[component]
pub fn SeedButton(
    key: Key,
    /// The button's `data-action`.
    action: &'static str,
    label: Msg,
) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! {
        <ControlFor key>
            <button class="redraw" data-action=action on:click=move |_| navigation.randomize_seed(key)>{label.text()}</button>
        </ControlFor>
    }
}

#[component]
pub fn SeedField(key: Key) -> impl IntoView {
    view! {
        <label class="field seed" title=key.help().text()>
            <span>{key.label().text()}</span>
            <NumberField key />
        </label>
    }
}
