//! A view model's plots.

use lab::settings::{Key, ModelSlot, Part, Side, TaskKind};
use lab::view_model::Plot;
use leptos::prelude::*;

use crate::state::{DataContext, select};
use crate::ui::controls::{HyperparameterSliders, ModelTitle, UnlessHidden};
use crate::ui::widgets::{Alert, Chart, ChartCursor, CursorOptions, Legend, Prose, Surface, When};

/// A chart of scores with its legend.
#[component]
pub fn ScorePlot(
    plot: ReadSignal<Plot>,
    #[prop(optional)] cursor: Option<CursorOptions>,
    /// Whether the question needs it, so that it stays while the answer is covered.
    #[prop(optional)]
    is_premise: bool,
) -> impl IntoView {
    let surface = Surface::new(plot);
    view! {
        <div class="plot" class:spoiler=!is_premise>
            <Chart surface>{cursor.map(|options| view! { <ChartCursor surface options /> })}</Chart>
        </div>
        <Legend figure=surface.figure />
    }
}

/// Lets the user visit a chart's hit points, and `activate` one while each of `keys` has its control.
pub fn create_cursor(keys: &'static [Key], reach: f64, activate: Callback<usize>) -> CursorOptions {
    CursorOptions { current: RwSignal::new(None), activate: Some((keys, activate)), reach }
}

pub fn create_row_cursor(current: RwSignal<Option<usize>>) -> CursorOptions {
    CursorOptions { current, activate: None, reach: 24.0 }
}

/// A model's chart over its data, with the reason over it if the model cannot be fitted.
#[component]
pub fn FitPlot(
    surface: Surface,
    /// The chart's cursor.
    children: Children,
) -> impl IntoView {
    view! {
        <div class="plot">
            <Chart surface>{children()}</Chart>
            <Alert text=select(surface.plot, |plot| plot.error.clone()) />
        </div>
    }
}

#[component]
pub fn ClassLegend(plot: ReadSignal<Plot>) -> impl IntoView {
    view! {
        <When is=select(expect_context::<DataContext>().task_kind, |task| *task == TaskKind::Classification)>
            <Legend figure=select(plot, |plot| plot.figure.clone()) />
        </When>
    }
}

/// A model's chart beside a view's main one.
#[component]
pub fn FitCard(
    plot: ReadSignal<Plot>,
    /// Which of the view's two charts it is.
    side: Side,
    /// Adds the controls of this model.
    #[prop(optional)]
    model: Option<ModelSlot>,
    #[prop(optional, into)] equation: Signal<String>,
) -> impl IntoView {
    let surface = Surface::new(plot);
    view! {
        <UnlessHidden part=Part::Panel(side)>
            <section class="figure fit">
                {match model {
                    Some(model) => view! { <ModelTitle model /> }.into_any(),
                    None => view! { <h3 translate="no">{select(plot, |plot| plot.title.clone())}</h3> }.into_any(),
                }}
                <FitPlot surface><ChartCursor surface options=create_row_cursor(RwSignal::new(None)) /></FitPlot>
                <ClassLegend plot />
                <Prose class="equation" text=equation />
                {model.map(|model| view! { <div class="knobs"><HyperparameterSliders model is_by_chart=true /></div> })}
            </section>
        </UnlessHidden>
    }
}
