//! The four steps of an honest selection.

use lab::i18n::{Msg, msg};
use lab::settings::{Action, Key, Setting};
use lab::summary::names;
use lab::t;
use lab::view_model::ScoreText;
use lab::views::select::Body;
use leptos::prelude::*;
use stats::estimator::EstimatorParams;

use crate::state::{BodyStore, SettingsContext, ViewContext};
use crate::ui::controls::ControlFor;
use crate::ui::views::final_test::OpenTestButton;
use crate::ui::widgets::{Dropdown, IntervalText, Prose, ScoreValue, When};

#[component]
pub fn Steps(chosen: ReadSignal<Option<EstimatorParams>>, choose: Callback<usize>) -> impl IntoView {
    let (settings, body) = (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context());
    let options = settings.slice(|settings| {
        let format_option = |(index, params): (usize, EstimatorParams)| {
            (index.to_string(), names::format_title(params, settings.get_task_kind()))
        };
        settings.list_candidates().into_iter().enumerate().map(format_option).collect::<Vec<_>>()
    });
    let value = settings.derive(move |settings| {
        let index = settings
            .list_candidates()
            .into_iter()
            .position(|params| Some(params) == settings.models().choice.or(chosen.get()));
        index.map(|index| index.to_string()).unwrap_or_default()
    });
    let on_pick = move |index: String| index.parse().into_iter().for_each(|index| choose.run(index));
    // Opening pins the choice, so that a later edit of the list cannot change it.
    let is_stale = expect_context::<ViewContext>().is_stale;
    let open_test = move || {
        if let Some(choice) = settings.get().models().choice.or(chosen.get().filter(|_| !is_stale.get())) {
            settings.dispatch([Setting::Choice(Some(choice)), Setting::Open(true)]);
        }
    };
    view! {
        <ol class="steps">
            <StepCard title=msg::step_train>
                <Prose text=body.select(|body| body.steps.training.clone()) />
            </StepCard>
            <StepCard title=msg::step_choose>
                <ControlFor key=Key::Choice>
                    <Dropdown name=Key::Choice.name() label=t!(choice) options value on_pick />
                </ControlFor>
                <LabelledScore get_score=|body| Some(&body.steps.validation_score) class="figure-line" />
            </StepCard>
            <StepCard title=msg::step_test attr:data-looks=settings.text_of(Key::Looks)>
                <When is=body.select(|body| body.steps.can_open_test)><OpenTestButton on_open=open_test /></When>
                <LabelledScore get_score=|body| body.steps.final_score.as_ref() class="figure-line spoiler" />
                <When is=body.select(|body| body.steps.final_interval.is_some())>
                    <IntervalText definition=body.select(|body| body.steps.final_interval.clone().unwrap_or_default()) />
                </When>
                <LabelledScore get_score=|body| body.steps.true_score.as_ref() class="figure-line spoiler" />
                <Prose class="caption" text=body.select(|body| body.steps.looks.clone()) />
            </StepCard>
            <StepCard title=msg::step_refit>
                <ControlFor key=Key::Refit>
                    <button
                        name=Key::Refit.name()
                        aria-pressed=settings.slice(|settings| settings.final_test().refit.to_string())
                        on:click=move |_| settings.dispatch(Action::Toggle(Key::Refit))
                    >
                        {t!(refit)}
                    </button>
                </ControlFor>
                <Prose class="caption" text=body.select(|body| body.steps.refit.clone()) />
            </StepCard>
        </ol>
    }
}

#[component]
fn StepCard(title: Msg, children: Children) -> impl IntoView {
    view! { <li tabindex="-1"><h3>{title.text()}</h3>{children()}</li> }
}

/// One of the chosen model's scores, if it has that one.
#[component]
fn LabelledScore(get_score: fn(&Body) -> Option<&(String, ScoreText)>, class: &'static str) -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    view! {
        <When is=body.select(move |body| get_score(body).is_some())>
            <p class=class>
                <span class="caption">{body.select(move |body| get_score(body).cloned().unwrap_or_default().0)}</span>
                <ScoreValue score=body.select(move |body| get_score(body).cloned().unwrap_or_default().1) />
            </p>
        </When>
    }
}
