//! Select: which model do I ship?

mod candidates;
mod steps;

use lab::settings::{Key, Part, Section, Setting, Side};
use lab::t;
use lab::views::select::Body;
use leptos::prelude::*;

use crate::state::{BodyStore, SettingsContext};
use crate::ui::controls::{ControlFor, UnlessHidden};
use crate::ui::views::answer::Answer;
use crate::ui::views::blocks::Blocks;
use crate::ui::views::plot::{FitCard, ScorePlot, create_cursor};
use crate::ui::views::section::ExpandableSection;
use crate::ui::widgets::DataTable;

#[component]
pub fn SelectView() -> impl IntoView {
    let (settings, body) = (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context());
    let chosen = body.select(|body| body.steps.chosen);
    let choose = Callback::new(move |index: usize| {
        let candidate = settings.get().list_candidates().get(index).copied();
        if candidate.is_some() && candidate != chosen.get() {
            settings.dispatch(Setting::Choice(candidate));
        }
    });
    view! {
        <div class="screen select">
            <Answer />
            <div class="stage duo">
                <UnlessHidden part=Part::Panel(Side::A)>
                    <section class="figure">
                        <ScorePlot plot=body.select(|body| body.candidates.clone()) cursor=create_cursor(&[Key::Choice], 60.0, choose) is_premise=true />
                    </section>
                </UnlessHidden>
                <FitCard plot=body.select(|body| body.fit.clone()) side=Side::B equation=body.select(|body| body.equation.clone()) />
            </div>
            <steps::Steps chosen choose />
            <div class="sections">
                <ExpandableSection section=Section::Candidates>
                    <p>{t!(hyperparameters_help)}</p>
                    <DataTable table=body.select(|body| body.table.clone()) />
                    <ControlFor key=Key::Candidates><candidates::CandidateEditor /></ControlFor>
                </ExpandableSection>
                <ExpandableSection section=Section::Curse>
                    <Blocks blocks=body.select(|body| body.curse.clone()) />
                </ExpandableSection>
            </div>
        </div>
    }
}
