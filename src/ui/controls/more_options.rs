//! Lists of controls, and the fold that keeps the seldom used ones out of the way.

use lab::i18n::{Msg, msg};
use lab::settings::{Key, ModelSlot};
use leptos::prelude::*;

use super::grouping::GroupPicker;
use super::model::FurtherHyperparameters;
use super::number::{BoundField, KeySlider, SeedField};
use super::scoring::PositivePicker;
use super::{ControlFor, KeyDropdown, Toggle};
use crate::state::{Controls, SettingsContext};
use crate::ui::projector::ProjectorButton;

/// What the charts show.
pub const SWITCHES: &[Key] = &[
    Key::Overlay,
    Key::Zoom,
    Key::Errors,
    Key::Squares,
    Key::Truth,
    Key::Intervals,
    Key::Equation,
    Key::Coefficients,
    Key::Table,
];

/// Each key's usual control, where it is shown.
#[component]
pub fn KeyControls(#[prop(into)] keys: Signal<Vec<Key>>) -> impl IntoView {
    let control = |key: Key| match key {
        Key::Seed | Key::State => view! { <SeedField key /> }.into_any(),
        Key::A => view! { <FurtherHyperparameters model=ModelSlot::A /> }.into_any(),
        Key::B => view! { <FurtherHyperparameters model=ModelSlot::B /> }.into_any(),
        Key::Theme => view! { <KeyDropdown key unset=msg::theme_system /> }.into_any(),
        Key::XScale | Key::YScale => view! { <KeyDropdown key unset=msg::scale_automatic /> }.into_any(),
        Key::SweepFrom | Key::SweepTo => view! { <BoundField key /> }.into_any(),
        Key::Metric => view! { <KeyDropdown key /> }.into_any(),
        Key::Positive => view! { <PositivePicker /> }.into_any(),
        Key::Group => view! { <GroupPicker /> }.into_any(),
        Key::Projector => view! { <ProjectorButton /> }.into_any(),
        Key::Threshold => {
            let strip_side = expect_context::<Controls>().threshold_panel;
            view! { <KeySlider key is_named=move || strip_side.get().is_none() /> }.into_any()
        }
        _ if key.get_range().is_some() => view! { <KeySlider key /> }.into_any(),
        _ => view! { <Toggle key /> }.into_any(),
    };
    view! {
        <For each=move || keys.get() key=|key| *key let:key>
            <ControlFor key>{control(key)}</ControlFor>
        </For>
    }
}

/// A setting that is off its default stands outside the closed fold. Absent if none of its keys has a control.
#[component]
pub fn OptionsDisclosure(
    title: Msg,
    #[prop(into)] keys: Signal<Vec<Key>>,
    /// Makes the fold a menu, which opens over the page.
    #[prop(optional)]
    is_menu: bool,
    /// What follows the controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (settings, controls, is_open) =
        (expect_context::<SettingsContext>(), expect_context::<Controls>(), RwSignal::new(false));
    let changed = settings
        .derive(move |settings| keys.get().into_iter().filter(|key| settings.is_changed(*key)).collect::<Vec<_>>());
    // One that is set back stays until the fold is used, or it would vanish under the finger.
    let outside = Memo::new(move |before: Option<&Vec<Key>>| {
        let stays = |key: &Key| before.is_some_and(|before| before.contains(key)) || changed.read().contains(key);
        keys.get().into_iter().filter(|key| !is_open.get() && stays(key)).collect()
    });
    let inside = move || keys.get().into_iter().filter(|key| !outside.read().contains(key)).collect::<Vec<_>>();
    view! {
        <KeyControls keys=outside />
        <details
            class=if is_menu { "menu" } else { "fold" }
            hidden=move || !keys.read().iter().any(|key| controls.shows(*key))
            on:toggle:target=move |event| is_open.set(event.target().open())
        >
            <summary>{title.text()}</summary>
            <div>
                <KeyControls keys=inside />
                {children.map(|children| children())}
            </div>
        </details>
    }
}
