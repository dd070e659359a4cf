//! What the models are scored by.

use lab::settings::{Key, Setting};
use leptos::prelude::*;

use super::{ControlFor, KeyDropdown, KeySlider};
use crate::state::{Controls, DataContext, SettingsContext, select};
use crate::ui::table::LabelledDropdown;
use crate::ui::widgets::When;

/// With classes, the choice of metric matters too much to be folded away.
#[component]
pub fn ClassScoring() -> impl IntoView {
    let controls = expect_context::<Controls>();
    view! {
        <KeyDropdown key=Key::Metric />
        <When is=move || controls.shows(Key::Threshold) && controls.has_threshold_by_metric.get()>
            <KeySlider key=Key::Threshold is_named=move || controls.threshold_panel.get().is_none() />
        </When>
    }
}

#[component]
pub fn PositivePicker() -> impl IntoView {
    let (settings, data) = (expect_context::<SettingsContext>(), expect_context::<DataContext>());
    let value = select(data.properties, |data| {
        data.scoring.and_then(|scoring| data.classes.get(scoring.positive)).cloned().unwrap_or_default().0
    });
    let options = select(data.properties, |data| data.classes.clone());
    view! {
        <ControlFor key=Key::Positive>
            <LabelledDropdown
                label=Key::Positive.label().text()
                name=Key::Positive.name()
                options
                value
                on_pick=move |class: String| settings.dispatch(Setting::Positive(class))
            />
        </ControlFor>
    }
}
