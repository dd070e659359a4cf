//! Luck: would I get the same answer again?

use lab::settings::{Action, Key, Part, Section, Side};
use lab::views::ViewBody;
use lab::views::luck::Body;
use leptos::prelude::*;

use crate::state::{BodyStore, SettingsContext, ViewContext};
use crate::ui::controls::{ModelPanel, Radios, UnlessHidden};
use crate::ui::views::answer::Answer;
use crate::ui::views::blocks::{Blocks, ScoreList};
use crate::ui::views::plot::{ScorePlot, create_cursor};
use crate::ui::views::section::ExpandableSection;
use crate::ui::widgets::{DataTable, Prose, When};

#[component]
pub fn LuckView() -> impl IntoView {
    let (settings, body) = (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context());
    let open_repeat = Callback::new(move |repeat| settings.dispatch(Action::OpenRepeat(repeat)));
    // The chart keeps its place while the first model is computed.
    let has_repeats = expect_context::<ViewContext>()
        .select(|model| Body::find_in(model).map_or(!model.has_error, |body| body.has_repeats));
    view! {
        <div class="screen luck">
            <Answer />
            <Radios key=Key::Vary class="segments" />
            <When is=has_repeats>
                <div class="stage figure">
                    <ScorePlot plot=body.select(|body| body.margins.clone()) cursor=create_cursor(&[Key::View], 20.0, open_repeat) />
                </div>
                <div class="panels">{Side::BOTH.map(|side| view! { <Panel side /> })}</div>
            </When>
            <div class="sections">
                <ExpandableSection section=Section::Variance>
                    <Blocks blocks=body.select(|body| body.variance.clone()) />
                </ExpandableSection>
                <ExpandableSection section=Section::Coverage>
                    <Blocks blocks=body.select(|body| body.coverage.clone()) />
                </ExpandableSection>
                <ExpandableSection section=Section::Strategies>
                    <Blocks blocks=body.select(|body| body.strategies.clone()) />
                </ExpandableSection>
                <ExpandableSection section=Section::Numbers>
                    <DataTable table=body.select(|body| body.table.clone()) />
                </ExpandableSection>
            </div>
        </div>
    }
}

/// One model's held-out scores over all repeats.
#[component]
fn Panel(side: Side) -> impl IntoView {
    let (body, index) = (BodyStore::<Body>::from_context(), side.index());
    view! {
        <ModelPanel side>
            <UnlessHidden part=Part::Scores>
                <div class="read-outs" class:partial=body.select(move |body| !body.panels[index].is_final)>
                    <ScoreList scores=body.select(move |body| body.panels[index].scores.clone()) />
                    <Prose class="caption" text=body.select(move |body| body.panels[index].failures.clone()) />
                </div>
            </UnlessHidden>
        </ModelPanel>
    }
}
