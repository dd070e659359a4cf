//! The controls of one model.

use std::ops::Range;

use lab::descriptor::estimator::{Family, switch_family, with_hyperparameter};
use lab::descriptor::families::{FAMILIES, Parameter, decompose};
use lab::figure::{Axes, LineHandles};
use lab::lesson::Control;
use lab::settings::{Key, ModelSlot, Part, Side, TaskKind};
use lab::summary::names;
use lab::summary::score::create_definition;
use lab::t;
use leptos::prelude::*;
use stats::estimator::EstimatorParams;

use super::UnlessHidden;
use super::number::DecimalField;
use crate::state::{
    Controls, DataContext, LessonContext, SettingsContext, ViewContext, Viewport, derive_signal, select,
};
use crate::ui::widgets::{Dropdown, Slider, When};

/// The model's name as a heading, which opens the list of families.
#[component]
pub fn ModelTitle(model: ModelSlot) -> impl IntoView {
    let data = expect_context::<DataContext>();

    let params = expect_context::<SettingsContext>().slice(move |settings| settings.get_model(model));
    let (controls, is_narrow) = (expect_context::<Controls>(), expect_context::<Viewport>().is_narrow);
    let title = move || {
        if is_narrow.get() {
            names::format_tag(params.get(), data.task_kind.get())
        } else {
            names::format_title(params.get(), data.task_kind.get())
        }
    };
    view! {
        <div class="titled">
            <h3 translate="no">{title}</h3>
            <When is=move || !controls.models_in_column.read().contains(&model)>
                <FamilyPicker model />
            </When>
        </div>
    }
}

/// One of the two models' panels, headed by its name and its main hyperparameter.
#[component]
pub fn ModelPanel(side: Side, children: ChildrenFn) -> impl IntoView {
    let model = side.to_slot();
    view! {
        <UnlessHidden part=Part::Panel(side)>
            <section class="panel" data-panel=model.key().name() aria-label=model.key().label().text()>
                <div class="panel-head">
                    <ModelTitle model />
                    <HyperparameterSliders model only=0..1 is_by_chart=true />
                </div>
                {children()}
            </section>
        </UnlessHidden>
    }
}

#[component]
pub fn ModelEditor(model: ModelSlot) -> impl IntoView {
    view! {
        <div class="editor" role="group" aria-label=model.key().label().text()>
            <FamilyPicker model />
            <HyperparameterSliders model />
        </div>
    }
}

/// Those that a panel's head has no room for.
#[component]
pub fn FurtherHyperparameters(model: ModelSlot) -> impl IntoView {
    let (settings, data) = (expect_context::<SettingsContext>(), expect_context::<DataContext>());
    let params = settings.slice(move |settings| settings.get_model(model));
    let lesson = expect_context::<LessonContext>();
    view! {
        <When is=move || { decompose(params.get()).0.list_adjustable(data.task_kind.get()).len() > 1 && !lesson.is_open() }>
            <div class="further" role="group" aria-label=model.key().label().text()>
                <p class="strong" translate="no">{move || names::format_title(params.get(), data.task_kind.get())}</p>
                <HyperparameterSliders model only=1..usize::MAX />
            </div>
        </When>
    }
}

/// Offers the families that suit the data.
#[component]
fn FamilyPicker(model: ModelSlot) -> impl IntoView {
    let (settings, task_kind) = (expect_context::<SettingsContext>(), expect_context::<DataContext>().task_kind);
    let (controls, lesson) = (expect_context::<Controls>(), expect_context::<LessonContext>());
    let value = settings.slice(move |settings| decompose(settings.get_model(model)).0.name.to_owned());
    let options = move || {
        let offered = FAMILIES.iter().copied().filter(|family| task_kind.get().supports(family.get_default_params()));
        let label = |family: &Family| match family.get_default_params() {
            EstimatorParams::Polynomial { .. } if task_kind.get() == TaskKind::MultipleRegression => t!(title_linear),
            _ => family.label.text(),
        };
        offered.map(|family| (family.name.to_owned(), label(family))).collect::<Vec<_>>()
    };
    let view = expect_context::<ViewContext>();
    let on_pick = move |name: String| {
        if let Some(family) = FAMILIES.iter().find(|family| family.name == name) {
            // A line placed by hand starts level, halfway up the chart.
            let axes = view.shown.read().model.scales.data_axes.clone().filter(|_| family.is_set_by_hand());
            let level_line =
                axes.map(|Axes { x, y, .. }| LineHandles { x: &x, y: &y }.create_line([y.denormalize(0.5); 2]));
            settings.dispatch(
                model.create_setting(level_line.unwrap_or(switch_family(settings.get().get_model(model), family))),
            );
        }
    };
    // A lesson's words are about the models that it starts with.
    let is_offered = move || controls.shows(model.key()) && (model == ModelSlot::Next || !lesson.is_open());
    view! {
        <When is=is_offered>
            <Dropdown
                options
                value
                on_pick
                label=t!(family_of, model = model.key().label().text())
                attr:data-family=model.key().name()
            />
        </When>
    }
}

#[component]
pub fn HyperparameterSliders(
    model: ModelSlot,
    /// Which of the family's hyperparameters to show.
    #[prop(default = 0..usize::MAX)]
    only: Range<usize>,
    /// Whether they give way to those among the other controls, where the model has some.
    #[prop(optional)]
    is_by_chart: bool,
) -> impl IntoView {
    let controls = expect_context::<Controls>();
    let shown = expect_context::<SettingsContext>().derive(move |settings| {
        let is_shown =
            controls.shows(model.key()) && !(is_by_chart && controls.models_in_column.read().contains(&model));
        let family = decompose(settings.get_model(model)).0;
        // A lesson's task is about the first, unless its view shows them all.
        let most = if settings.lesson().name.is_empty() || settings.is_key_active(Key::Sweep) { usize::MAX } else { 1 };
        // Typed coefficients stand together. A panel's head has no room for them, and a lesson uses the handles.
        let is_included = |position: usize| match family.is_set_by_hand() {
            true => only.end == usize::MAX && settings.lesson().name.is_empty(),
            false => only.contains(&position),
        };
        let indices = family.list_adjustable(settings.get_task_kind()).into_iter().take(most).enumerate();
        indices
            .filter(|(position, _)| is_shown && is_included(*position))
            .map(|(position, index)| (family, index, position == 0))
            .collect::<Vec<_>>()
    });
    view! {
        <For each=move || shown.get() key=|(family, index, is_first)| (family.name, *index, *is_first) let((family, index, is_first))>
            <HyperparameterSlider model family index is_first />
        </For>
    }
}

/// Those that a lesson's step names, each under its model's name.
#[component]
pub fn LessonHyperparameters() -> impl IntoView {
    let (lesson, data) = (expect_context::<LessonContext>(), expect_context::<DataContext>());
    let settings = expect_context::<SettingsContext>();
    let shown = settings.derive(move |settings| {
        let slider = |control: Control| {
            let Control::Hyperparameter(model, parameter) = control else { return None };
            let family = decompose(settings.get_model(model)).0;
            Some((model, family, family.hyperparameters.iter().position(|own| own.parameter == parameter)?))
        };
        lesson.controls().into_iter().flatten().filter_map(slider).collect::<Vec<_>>()
    });
    view! {
        <For each=move || shown.get() key=|(model, family, index)| (model.key(), family.name, *index) let((model, family, index))>
            <div class="further" role="group" aria-label=model.key().label().text()>
                <p class="caption" translate="no">{move || names::format_title(settings.get().get_model(model), data.task_kind.get())}</p>
                <HyperparameterSlider model family index is_first={index == 0} />
            </div>
        </For>
    }
}

#[component]
fn HyperparameterSlider(model: ModelSlot, family: &'static Family, index: usize, is_first: bool) -> impl IntoView {
    let (settings, parameter) = (expect_context::<SettingsContext>(), &family.hyperparameters[index]);
    let value =
        settings.slice(move |settings| decompose(settings.get_model(model)).1.get(index).copied().unwrap_or_default());
    let on_slide = move |value: f64| {
        settings.drag(model.create_setting(with_hyperparameter(settings.get().get_model(model), index, value)))
    };
    let (choice, name) = (parameter.get_choice(), is_first.then(|| model.key().name()));
    if family.is_set_by_hand() {
        let on_change = Callback::new(move |number: Option<f64>| {
            number.into_iter().for_each(on_slide);
            settings.release();
        });
        return view! { <DecimalField choice range=parameter.range name value=select(value, |value| Some(*value)) on_change /> }.into_any();
    }
    let (view, lesson) = (expect_context::<ViewContext>(), expect_context::<LessonContext>());
    // A lesson's task names a ridge penalty, and an exercise is marked, at one of the fixed stops.
    let has_fixed_stops = move || {
        lesson.step.get().is_some_and(|position| {
            parameter.parameter == Parameter::Ridge || position.get_displayed_step().is_exercise
        })
    };
    let penalty_range = select(view.shown, move |shown| shown.model.penalty_ranges[model as usize]);
    let stops = derive_signal(move || parameter.list_stops(penalty_range.get().filter(|_| !has_fixed_stops())));
    let definition = create_definition(choice.label, choice.help);
    view! { <Slider definition range=parameter.range stops name value on_slide on_release=move || settings.release() /> }
        .into_any()
}
