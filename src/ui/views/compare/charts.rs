//! Compare's charts: one for each panel, or on a narrow screen one for both.

use lab::settings::Side;
use lab::view_model::Plot;
use lab::views::compare::Body;
use leptos::prelude::*;

use crate::state::{BodyStore, derive_signal, select};
use crate::ui::views::compare::editing::EditingCursor;
use crate::ui::views::compare::line_handles::LineEditor;
use crate::ui::views::plot::FitPlot;
use crate::ui::widgets::{Surface, When};

#[component]
pub fn EditableChart(
    plot: ReadSignal<Plot>,
    /// The models whose fits it shows.
    sides: Vec<Side>,
) -> impl IntoView {
    let (surface, is_spoiler) =
        (Surface::new(plot), BodyStore::<Body>::from_context().select(|body| body.charts_reveal_answer));
    view! {
        <FitPlot surface class:spoiler=is_spoiler>
            <EditingCursor surface />
            {sides.into_iter().map(|side| view! { <LineEditor surface model=side.to_slot() /> }).collect_view()}
        </FitPlot>
    }
}

/// Curves share their axes. Other charts cannot, so the user switches between them.
#[component]
pub fn SharedChart(chosen_side: RwSignal<Option<Side>>, shown_side: ReadSignal<Side>) -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    let plots = Side::BOTH.map(|side| {
        body.select(move |body| body.shared_plot.as_ref().unwrap_or(&body.panels[side.index()].plot).clone())
    });
    let render_button = move |side: Side| {
        view! {
            <button aria-pressed=move || (shown_side.get() == side).to_string() translate="no" on:click=move |_| chosen_side.set(Some(side))>
                {body.select(move |body| body.panels[side.index()].tag.clone())}
                " "
                <b class="spoiler">{body.select(move |body| body.panels[side.index()].held_out_text.clone())}</b>
            </button>
        }
    };
    let has_choice = body.select(|body| body.shared_plot.is_none());
    view! {
        <div class="segments" hidden=select(has_choice, |has_choice| !has_choice)>
            <When is=has_choice>{Side::BOTH.map(render_button)}</When>
        </div>
        <div class="stage figure"><EditableChart plot=derive_signal(move || plots[shown_side.get().index()].get()) sides=Side::BOTH.into() /></div>
    }
}
