//! The components that render each view's model, and the parts that they share.

mod answer;
mod blocks;
mod compare;
mod contest;
mod curves;
mod final_test;
mod leaks;
mod luck;
mod plot;
mod section;
mod select;

pub use answer::OfferButton;
use lab::settings::{Settings, View};
use leptos::prelude::*;

use crate::state::SettingsContext;

#[component]
pub fn CurrentView() -> impl IntoView {
    let view = expect_context::<SettingsContext>().slice(Settings::view);
    let render_view = |view: View| match view {
        View::Compare => view! { <compare::CompareView /> }.into_any(),
        View::Curves => view! { <curves::CurvesView /> }.into_any(),
        View::Luck => view! { <luck::LuckView /> }.into_any(),
        View::Select => view! { <select::SelectView /> }.into_any(),
        View::Leaks => view! { <leaks::LeaksView /> }.into_any(),
        View::Contest => view! { <contest::ContestView /> }.into_any(),
    };
    // Keyed, so that one view's elements are not reused for another's.
    view! { <For each=move || [view.get()] key=|view| *view as usize children=render_view /> }
}
