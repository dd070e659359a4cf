//! Controls that are bound to the settings.

mod choice;
mod column;
mod fold_stepper;
mod grouping;
mod groups;
mod model;
mod more_options;
mod number;
mod scoring;

pub use choice::{KeyDropdown, Radios, Toggle};
pub use column::ControlColumn;
pub use fold_stepper::FoldStepper;
use lab::settings::{Hideable, Key};
use leptos::prelude::*;
pub use model::{HyperparameterSliders, ModelEditor, ModelPanel, ModelTitle};
pub use more_options::{OptionsDisclosure, SWITCHES};
pub use number::KeySlider;

use crate::state::Controls;
use crate::ui::widgets::When;

/// Shows its children only where the key has an effect and is not hidden.
#[component]
pub fn ControlFor(key: Key, children: ChildrenFn) -> impl IntoView {
    let controls = expect_context::<Controls>();
    view! { <When is=move || controls.shows(key)>{children()}</When> }
}

/// Shows its children unless the link hides this.
#[component]
pub fn UnlessHidden(#[prop(into)] part: Hideable, children: ChildrenFn) -> impl IntoView {
    let controls = expect_context::<Controls>();
    view! { <When is=move || !controls.hides(part)>{children()}</When> }
}
