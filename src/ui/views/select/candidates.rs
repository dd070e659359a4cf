//! The controls that change the list of candidates.

use lab::descriptor::param_range::ParamRange;
use lab::i18n::format_if;
use lab::settings::{MAX_CANDIDATES, ModelSlot, Setting};
use lab::summary::names;
use lab::t;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use stats::estimator::EstimatorParams;

use crate::browser::focus;
use crate::state::{Notices, SettingsContext, ViewContext, select};
use crate::ui::controls::ModelEditor;
use crate::ui::widgets::When;

#[component]
pub fn CandidateEditor() -> impl IntoView {
    let (settings, notices) = (expect_context::<SettingsContext>(), expect_context::<Notices>());
    let set_candidates = move |candidates: Vec<EstimatorParams>| {
        if candidates.len() > MAX_CANDIDATES {
            return notices.report(t!(too_many_candidates, most = MAX_CANDIDATES));
        }
        // A choice that has been tested stays on the list.
        let current = settings.get();
        let choice = current.models().choice.filter(|choice| candidates.contains(choice) || current.final_test().open);
        settings.dispatch([Setting::Candidates(candidates), Setting::Choice(choice)]);
    };
    let get_next = move || settings.get().get_model(ModelSlot::Next);
    let penalty_range = expect_context::<ViewContext>().select(|model| model.penalty_ranges[ModelSlot::Next as usize]);
    let range = settings.derive(move |settings| {
        ParamRange::from_params(settings.get_model(ModelSlot::Next), settings.get_task_kind(), penalty_range.get())
    });
    let range_label = select(range, |range| {
        format_if(!range.estimators.is_empty(), || t!(fill_range, parameter = range.label.text()))
    });
    // The last candidate, and one that has been tested, cannot be removed.
    let render_chips = move || {
        let (current, candidates) = (settings.get(), settings.get().list_candidates());
        let render_chip = |&params: &EstimatorParams| {
            let is_tested = current.final_test().open && current.models().choice == Some(params);
            let remove = move |event: MouseEvent| {
                focus::keep_near(&event);
                set_candidates(settings.get().list_candidates().into_iter().filter(|other| *other != params).collect());
            };
            let tag = names::format_tag(params, current.get_task_kind());
            view! {
                <button class="chip" aria-label=t!(remove_candidate, model = tag) disabled=is_tested || candidates.len() == 1 on:click=remove>
                    {format!("{} ×", tag)}
                </button>
            }
        };
        candidates.iter().map(render_chip).collect_view()
    };
    view! {
        <div class="row" role="group" aria-label=t!(candidates) tabindex="-1">{render_chips}</div>
        <h3>{t!(next_candidate)}</h3>
        <ModelEditor model=ModelSlot::Next />
        <div class="row">
            <button class="primary" on:click=move |_| set_candidates([settings.get().list_candidates(), vec![get_next()]].concat())>{t!(add_candidate)}</button>
            <When is=select(range_label, |label| !label.is_empty())>
                <button on:click=move |_| set_candidates(range.get().estimators)>{range_label}</button>
            </When>
            <button on:click=move |_| set_candidates(lab::descriptor::estimator::expand_grid(get_next()))>{t!(fill_grid)}</button>
        </div>
    }
}
