//! Curves: how complex should the model be, and does more data help?

use lab::i18n::msg;
use lab::settings::{Key, MAX_PINS, ModelSlot, Part, Setting, Side};
use lab::t;
use lab::view_model::Plot;
use lab::views::curves::Body;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::browser::focus;
use crate::state::{BodyStore, SettingsContext, select};
use crate::ui::controls::{ControlFor, HyperparameterSliders, ModelTitle, OptionsDisclosure, Radios, UnlessHidden};
use crate::ui::views::answer::Answer;
use crate::ui::views::blocks::{Blocks, ScoreList};
use crate::ui::views::final_test::FinalTest;
use crate::ui::views::plot::{ClassLegend, FitPlot, ScorePlot, create_cursor, create_row_cursor};
use crate::ui::widgets::{ChartCursor, CursorOptions, DataTable, IntervalText, Prose, ScoreValue, Surface, When};

const AXIS_KEYS: &[Key] = &[Key::SweepFrom, Key::SweepTo, Key::XScale, Key::YScale, Key::Shading, Key::Rings];

#[component]
pub fn CurvesView() -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    let final_score = move || {
        view! {
            <When is=body.select(|body| body.final_score.is_some())>
                <div class="figure-line test spoiler">
                    <span translate="no">{body.select(|body| body.final_score.clone().unwrap_or_default().0)}</span>
                    <ScoreValue score=body.select(|body| body.final_score.clone().unwrap_or_default().1) />
                    <IntervalText definition=body.select(|body| body.final_score.clone().unwrap_or_default().2) />
                </div>
            </When>
        }
    };
    view! {
        <div class="screen curves">
            <Answer />
            <div class="stage duo" class:single=body.select(|body| body.main.is_none())>
                <UnlessHidden part=Part::Panel(Side::A)><MainChart /></UnlessHidden>
                <UnlessHidden part=Part::Panel(Side::B)><SideChart /></UnlessHidden>
            </div>
            <UnlessHidden part=Part::Scores>
                <div class="read-outs spoiler" data-panel=Key::B.name()><ScoreList scores=body.select(|body| body.parts.clone()) /></div>
            </UnlessHidden>
            <FinalTest score=final_score />
            <div class="sections">
                <Radios key=Key::Sweep class="segments" />
                <Radios key=Key::Beside class="segments" />
                <ControlFor key=Key::Pins><Pins /></ControlFor>
                <OptionsDisclosure title=msg::axes keys=AXIS_KEYS.to_vec() is_menu=true />
                // The table's rows are there for scripts and for searching even while it is collapsed.
                <details class="section spoiler" hidden=body.select(|body| body.table.row_count == 0)>
                    <summary>{t!(the_numbers)}</summary>
                    <DataTable table=body.select(|body| body.table.clone()) />
                    <Blocks blocks=body.select(|body| body.tables.clone()) />
                </details>
            </div>
        </div>
        <Prose class="caption" text=body.select(|body| body.caption.clone()) />
    }
}

/// Activating a point of a sweep makes its model the second one.
fn create_sweep_cursor() -> CursorOptions {
    let (settings, estimators) =
        (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context().select(|body| body.estimators.clone()));
    let choose = move |index: usize| {
        estimators.get().get(index).into_iter().for_each(|params| settings.dispatch(Setting::B(*params)))
    };
    create_cursor(&[Key::B], 60.0, Callback::new(choose))
}

/// A point of a sweep can be activated, and one of a learning curve only visited.
#[component]
fn CurvePlot(plot: ReadSignal<Plot>) -> impl IntoView {
    let render_learning_curve = move || view! { <ScorePlot plot cursor=create_row_cursor(RwSignal::new(None)) /> };
    view! {
        <When is={BodyStore::<Body>::from_context().select(|body| !body.estimators.is_empty())} fallback=render_learning_curve>
            <ScorePlot plot cursor=create_sweep_cursor() />
        </When>
    }
}

#[component]
fn MainChart() -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    view! {
        <section class="figure">
            <div class="chart-head"><Radios key=Key::Curve class="segments" /></div>
            <When is=select(body.select(|body| body.main.is_none()), |is_absent| !is_absent)>
                <CurvePlot plot=body.select(|body| body.main.clone().unwrap_or_default()) />
            </When>
        </section>
    }
}

/// The second model, with its controls.
#[component]
fn SideChart() -> impl IntoView {
    let (body, model) = (BodyStore::<Body>::from_context(), ModelSlot::B);
    let plot = body.select(|body| body.side.clone().unwrap_or_default());
    let render_fit = move || {
        let surface = Surface::new(plot);
        view! {
            <FitPlot surface><ChartCursor surface options=create_row_cursor(RwSignal::new(None)) /></FitPlot>
            <ClassLegend plot />
        }
    };
    view! {
        <section class="figure fit">
            <div class="chart-head"><ModelTitle model /><HyperparameterSliders model is_by_chart=true /></div>
            <When is=body.select(|body| !body.is_side_a_fit) fallback=render_fit><CurvePlot plot /></When>
        </section>
    }
}

#[component]
fn Pins() -> impl IntoView {
    let (settings, labels) =
        (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context().select(|body| body.pin_labels.clone()));
    let is_disabled = settings.slice(|settings| {
        let pins = &settings.curves().pins;
        pins.len() >= MAX_PINS || pins.contains(&settings.create_pin())
    });
    let add_pin = move |_| {
        let current = settings.get();
        if !is_disabled.get() {
            settings.dispatch(Setting::Pins([&current.curves().pins[..], &[current.create_pin()]].concat()));
        }
    };
    let render_chip = move |(index, label): (usize, String)| {
        let remove = move |event: MouseEvent| {
            focus::keep_near(&event);
            let pins = settings.get().curves().pins.clone().into_iter().enumerate();
            settings.dispatch(Setting::Pins(pins.filter(|(other, _)| *other != index).map(|(_, pin)| pin).collect()));
        };
        view! { <button class="chip" aria-label=t!(unpin_curve, curve = label) on:click=remove>{format!("{} ×", label)}</button> }
    };
    view! {
        // It keeps the focus once it has pinned the curve, which a disabled button would lose.
        <button data-action="pin" aria-disabled=move || is_disabled.get().to_string() on:click=add_pin>{t!(pin_curve)}</button>
        <div class="row pins" role="group" aria-label=t!(pins) tabindex="-1" hidden=select(labels, Vec::is_empty)>
            {move || labels.get().into_iter().enumerate().map(render_chip).collect_view()}
        </div>
    }
}
