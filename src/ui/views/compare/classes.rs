//! For classes: the threshold among the held-out rows, the counts that it gives, and the cards under the charts.

use lab::settings::{Key, Side};
use lab::t;
use lab::views::compare::{Body, CountLine};
use leptos::prelude::*;

use crate::state::{BodyStore, Controls, Viewport, derive_signal};
use crate::ui::controls::{ControlFor, KeySlider};
use crate::ui::views::blocks::Blocks;
use crate::ui::widgets::{Chart, DataTable, ScoreValue, Surface};

/// The threshold's handle lies over the chart, so that it is dragged through the rows themselves.
#[component]
pub fn ThresholdStrip(#[prop(into)] side: Signal<Side>) -> impl IntoView {
    let (body, controls) = (BodyStore::<Body>::from_context(), expect_context::<Controls>());
    let is_narrow = expect_context::<Viewport>().is_narrow;
    let plots = Side::BOTH.map(|side| body.select(move |body| body.panels[side.index()].threshold.plot.clone()));
    let surface = Surface::new(derive_signal(move || plots[side.get().index()].get()));
    view! {
        <div class="threshold">
            <div class="plot spoiler"><Chart surface /></div>
            <ControlFor key=Key::Threshold>
                // One of the two sliders carries the key's name.
                <KeySlider key=Key::Threshold is_named=move || controls.threshold_panel.get().is_some_and(|named| named == side.get() || is_narrow.get()) />
            </ControlFor>
            <span class="caption" translate="no">{body.select(|body| body.panels[0].threshold.axis_title.clone())}</span>
        </div>
    }
}

#[component]
pub fn Counts(#[prop(into)] side: Signal<Side>) -> impl IntoView {
    let counts = BodyStore::<Body>::from_context()
        .select(|body| body.panels.each_ref().map(|panel| panel.threshold.counts.clone()));
    let render_line = |(line, CountLine { heading, cells }): (usize, CountLine)| {
        let render_cell = |(column, [label, count]): (usize, [String; 2])| {
            view! { <span class=if column == line { "right" } else { "wrong" }>{label} " " <b>{count}</b></span> }
        };
        view! { <span class="caption">{heading}</span> {cells.into_iter().enumerate().map(render_cell).collect_view()} }
    };
    let render_lines =
        move || counts.read()[side.get().index()].iter().cloned().enumerate().map(render_line).collect_view();
    view! { <div class="counts spoiler" translate="no">{render_lines}</div> }
}

#[component]
pub fn ClassCards() -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    let render_matrix = |index: usize| view! { <div class="matrix"><DataTable table=body.select(move |body| body.classes.confusion[index].clone()) /></div> };
    let matrices = [0, 1].map(render_matrix);
    view! {
        <div class="pair classes spoiler">
            <section class="figure shares" style=("--lines", body.select(|body| body.classes.set_count.to_string()))>
                <h3>{t!(shares_title)}</h3>
                <span hidden><ScoreValue score=body.select(|body| body.classes.lacking_count.clone()) /></span>
                <Blocks blocks=body.select(|body| body.classes.shares.clone()) />
            </section>
            <section class="figure"><h3>{t!(confusion_title)}</h3>{matrices}</section>
        </div>
    }
}
