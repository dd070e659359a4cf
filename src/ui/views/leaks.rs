//! Leaks: how can a test score lie?

use lab::settings::{Action, Key, Part, Settings};
use lab::summary::score::Definition;
use lab::t;
use lab::view_model::ScoreText;
use lab::views::leaks::{Body, Stage, list_example_settings};
use leptos::prelude::*;

use crate::state::{BodyStore, SettingsContext, ViewContext, Viewport, select};
use crate::ui::controls::{KeyDropdown, Radios, UnlessHidden};
use crate::ui::views::OfferButton;
use crate::ui::views::answer::Answer;
use crate::ui::views::blocks::CollapsedTable;
use crate::ui::views::plot::ScorePlot;
use crate::ui::widgets::{ScoreValue, Term, When, render_list, render_role_cells};

#[component]
pub fn LeaksView() -> impl IntoView {
    let (settings, body) = (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context());
    let has_error = expect_context::<ViewContext>().select(|model| model.has_error);
    let has_example = settings
        .slice(|settings| settings.may_change_data() && !list_example_settings(settings.study().leak).is_empty());
    let workflows = body.select(|body| body.workflows.clone());
    let render_median = |median: ReadSignal<(Definition, ScoreText)>| {
        view! {
            <div>
                <Term definition=select(median, |median| median.0.clone()) />
                <span class="spoiler"><ScoreValue score=select(median, |median| median.1.clone()) /></span>
            </div>
        }
        .into_any()
    };
    view! {
        <div class="screen leaks" data-leak=settings.text_of(Key::Leak)>
            <When is={expect_context::<Viewport>().is_narrow} fallback=|| view! { <Radios key=Key::Leak class="segments" /> }>
                <KeyDropdown key=Key::Leak />
            </When>
            <Answer />
            <UnlessHidden part=Part::Strip>
                <div class="flows">{move || workflows.get().into_iter().zip([t!(flow_mistake), t!(flow_repair)]).map(render_workflow).collect_view()}</div>
            </UnlessHidden>
            <div class="stage trio" hidden=has_error>
                <UnlessHidden part=Part::Scores>
                    <div class="medians">{render_list(body.select(|body| body.medians.clone()), |_| String::new(), render_median)}</div>
                </UnlessHidden>
                <ScorePlot plot=body.select(|body| body.plot.clone()) />
            </div>
            <When is=move || has_error.get() && has_example.get()>
                <p><button class="primary" on:click=move |_| settings.dispatch(Action::ShowExample)>{t!(offer_example)}</button></p>
            </When>
            <div class="sections" hidden=has_error>
                <When is=settings.slice(Settings::may_change_data)>
                    <UnlessHidden part=Part::Links>
                        <OfferButton offer=body.select(|body| body.repair.clone()) class="" attr:data-action="try-repair" />
                    </UnlessHidden>
                </When>
                <p class="caption" translate="no">
                    {t!(leak_dots, repeats = lab::views::leaks::mistakes::REPEATS)} " "
                    <span class="spoiler">{body.select(|body| body.repair_advice.clone())}</span>
                </p>
                <CollapsedTable table=body.select(|body| body.table.clone()) />
            </div>
        </div>
    }
}

fn render_workflow(((heading, stages), judgement): ((String, Vec<Stage>), String)) -> impl IntoView {
    let render_stage = |Stage { label, rows, leaks }| {
        view! {
            <li class:leaking=leaks>
                {render_role_cells(&rows, &[], None, "cells")}
                <span>{label}</span>
                <span class="spoken judgement">{leaks.then(|| t!(flow_leak))}</span>
            </li>
        }
    };
    view! { <div><h3><span class="judgement">{judgement} " "</span><span>{heading}</span></h3><ol>{stages.into_iter().map(render_stage).collect_view()}</ol></div> }
}
