//! Compare: two models on the same points.

mod charts;
mod classes;
mod editing;
mod fold_table;
mod line_handles;
mod scores;
mod strip;

use lab::i18n::join_non_empty;
use lab::settings::{Part, Side, TaskKind};
use lab::view_model::Block;
use lab::views::compare::Body;
use leptos::html;
use leptos::prelude::*;

use crate::state::{BodyStore, Controls, DataContext, PointEditor, SettingsContext, Viewport, derive_signal, select};
use crate::ui::controls::{ModelPanel, UnlessHidden};
use crate::ui::views::answer::Answer;
use crate::ui::views::blocks::Blocks;
use crate::ui::views::compare::charts::{EditableChart, SharedChart};
use crate::ui::views::compare::classes::{ClassCards, Counts, ThresholdStrip};
use crate::ui::views::compare::scores::ScoreBars;
use crate::ui::views::compare::strip::Strip;
use crate::ui::views::final_test::FinalTest;
use crate::ui::views::section::scroll_into_view_if_requested;
use crate::ui::widgets::{Prose, ScoreValue, When};

#[component]
pub fn CompareView() -> impl IntoView {
    provide_context(PointEditor::new());
    let (body, controls) = (BodyStore::<Body>::from_context(), expect_context::<Controls>());
    let (is_narrow, task) = (expect_context::<Viewport>().is_narrow, expect_context::<DataContext>().task_kind);
    let shares_chart =
        derive_signal(move || is_narrow.get() && !Side::BOTH.iter().any(|side| controls.hides(Part::Panel(*side))));
    // A narrow screen starts on the second model, unless only the first responds to a threshold that is on show.
    let (chosen_side, is_adjustable) =
        (RwSignal::new(None), body.select(|body| body.panels.each_ref().map(|panel| panel.threshold.is_adjustable)));
    let shown_side = derive_signal(move || {
        let needs_first = controls.has_threshold_strips.get() && is_adjustable.get() == [true, false];
        chosen_side.get().unwrap_or(if needs_first { Side::A } else { Side::B })
    });
    let (parameters, tables) = (body.select(|body| body.parameters.clone()), body.select(|body| body.tables.clone()));
    view! {
        <div class="screen compare">
            <Answer />
            // Scripts find these whatever a link hides.
            <div data-panel="both" hidden>
                {[0, 1].map(|index| view! { <ScoreValue score=body.select(move |body| body.difference[index].clone()) /> })}
            </div>
            <When is=shares_chart><SharedChart chosen_side shown_side /></When>
            <div class="panels" class:stage=select(shares_chart, |shares_chart| !shares_chart) class:tabled=shares_chart>
                {Side::BOTH.map(|side| view! { <Panel side shares_chart /> })}
            </div>
            <When is=move || shares_chart.get() && controls.has_threshold_strips.get()>
                <div class="detection"><ThresholdStrip side=shown_side /><Counts side=shown_side /></div>
            </When>
            <UnlessHidden part=Part::Scores>
                <Prose class="paired-interval spoiler" text=body.select(|body| body.paired_interval.clone()) />
            </UnlessHidden>
            <FinalTest />
            <UnlessHidden part=Part::Strip><Strip /></UnlessHidden>
        </div>
        <When is=move || task.get() == TaskKind::Classification && !controls.hides(Part::Scores) && !controls.hides(Part::ClassTables)><ClassCards /></When>
        <When is=select(parameters, |blocks| !blocks.is_empty())><Tables blocks=parameters opener="[name=coefficients]" attr:data-parameters="" /></When>
        <When is={expect_context::<SettingsContext>().slice(|settings| settings.display().table)}><Tables blocks=tables opener="[name=table]" /></When>
    }
}

/// One model's settings, chart and scores.
#[component]
fn Panel(side: Side, shares_chart: ReadSignal<bool>) -> impl IntoView {
    let (body, index) = (BodyStore::<Body>::from_context(), side.index());
    let (controls, parts) = (
        expect_context::<Controls>(),
        body.select(move |body| [&body.panels[index].equation, &body.panels[index].square_mean].map(String::clone)),
    );
    let formulas = move || {
        let shows_mean = !shares_chart.get() && !controls.hides(Part::Scores) && !controls.hides(Part::TrainScore);
        join_non_empty(&parts.read()[..1 + usize::from(shows_mean)], "\n")
    };
    view! {
        <ModelPanel side>
            <When is=select(shares_chart, |shares_chart| !shares_chart)>
                <EditableChart plot=body.select(move |body| body.panels[index].plot.clone()) sides=vec![side] />
            </When>
            <Prose class="equation" text=formulas />
            <UnlessHidden part=Part::Scores><ScoreBars side /></UnlessHidden>
            <When is=move || controls.has_threshold_strips.get() && !shares_chart.get()>
                <div class="detection"><ThresholdStrip side /><Counts side /></div>
            </When>
        </ModelPanel>
    }
}

/// `opener` selects the control that shows them.
#[component]
fn Tables(blocks: ReadSignal<Vec<Block>>, opener: &'static str) -> impl IntoView {
    let card = NodeRef::<html::Div>::new();
    scroll_into_view_if_requested(card, opener);
    view! { <div node_ref=card class="tables spoiler"><Blocks blocks /></div> }
}
