//! Moves a line placed by hand, by pointer or by keyboard.

use lab::figure::{Frame, Layout, LineHandles, Point};
use lab::i18n::number::format_compact;
use lab::settings::ModelSlot;
use lab::t;
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use stats::estimator::EstimatorParams;

use crate::state::{Controls, SettingsContext, ViewContext, derive_signal};
use crate::ui::widgets::{Surface, When};

/// An arrow key moves a handle by this fraction of the y axis.
const KEY_STEP: f64 = 0.01;

#[derive(Clone, Copy)]
struct Drag {
    start_client_y: f64,
    start_heights: [f64; 2],
    /// The change of y for each CSS pixel that the pointer moves down.
    units_per_pixel: f64,
}

/// Shown while `model` is a line placed by hand, has its control, and is drawn as a line.
#[component]
pub fn LineEditor(surface: Surface, model: ModelSlot) -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    let params = settings.slice(move |settings| settings.get_model(model));
    let draws_curve = expect_context::<ViewContext>().select(|model| {
        model.scales.data_axes.as_ref().is_some_and(|axes| axes.layout == Layout::Curve && !axes.classifies)
    });
    let is_editable = move || {
        matches!(params.get(), EstimatorParams::FixedLine { .. }) && draws_curve.get() && controls.shows(model.key())
    };
    view! { <When is=is_editable><Handles surface model params /></When> }
}

fn create_handles<'a>(frame: &Frame<'a>) -> LineHandles<'a> {
    LineHandles { x: &frame.figure.x, y: &frame.figure.y }
}

#[component]
fn Handles(surface: Surface, model: ModelSlot, params: ReadSignal<EstimatorParams>) -> impl IntoView {
    let (settings, drag) = (expect_context::<SettingsContext>(), StoredValue::new(None::<Drag>));
    // Each handle in data coordinates and in CSS pixels, and the range of the y axis.
    let geometry = derive_signal(move || {
        surface.with_frame(|frame| {
            let points = create_handles(frame).compute_points(params.get())?;
            let pixels = points.map(|point| frame.to_pixel(point).map(|pixel| pixel * surface.magnification.get()));
            Some((points, pixels, [frame.figure.y.min, frame.figure.y.max]))
        })
    });
    let get_heights = move || Some(geometry.get()?.0.map(|point: Point| point[1]));
    let move_ends = move |heights: [f64; 2], moves: [bool; 2], offset: f64| {
        let heights = [0, 1].map(|end| heights[end] + if moves[end] { offset } else { 0.0 });
        let line = surface.with_frame(|frame| Some(create_handles(frame).create_line(heights)));
        line.into_iter().for_each(|line| settings.drag(model.create_setting(line)));
    };
    let start_drag = move |event: PointerEvent| {
        let units_per_pixel = surface.with_frame(|frame| {
            Some((frame.to_data([0.0, 1.0])[1] - frame.to_data([0.0, 0.0])[1]) / surface.magnification.get())
        });
        if let Some((start_heights, units_per_pixel)) =
            get_heights().zip(units_per_pixel).filter(|_| event.button() == 0)
        {
            drag.set_value(Some(Drag { start_client_y: event.client_y().into(), start_heights, units_per_pixel }));
            _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
        }
    };
    let continue_drag = move |event: PointerEvent, moves: [bool; 2]| {
        if let Some(Drag { start_client_y, start_heights, units_per_pixel }) = drag.get_value() {
            move_ends(start_heights, moves, (f64::from(event.client_y()) - start_client_y) * units_per_pixel);
        }
    };
    let end_drag = move || {
        drag.try_set_value(None);
        settings.release();
    };
    let handle_key = move |event: KeyboardEvent, moves: [bool; 2]| {
        let steps = match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowUp" | "ArrowRight" => 1.0,
            "ArrowDown" | "ArrowLeft" => -1.0,
            "PageUp" => 10.0,
            "PageDown" => -10.0,
            _ => return,
        };
        event.prevent_default();
        if let Some((heights, (.., [min, max]))) = get_heights().zip(geometry.get()) {
            move_ends(heights, moves, steps * KEY_STEP * (max - min));
        }
    };
    let format_value = move |format: fn([Point; 2], [f64; 2], usize) -> String, end: usize| {
        move || geometry.get().map(|(points, _, range)| format(points, range, end))
    };
    let format_pixels =
        move |end: usize, axis: usize| move || geometry.get().map(|(_, pixels, _)| format!("{}px", pixels[end][axis]));
    let render_handle = move |(end, label): (usize, String)| {
        let moves = [end == 0, end == 1];
        view! {
            <div
                class="handle"
                role="slider"
                tabindex="0"
                aria-label=label
                aria-orientation="vertical"
                aria-valuemin=format_value(|_, range, _| range[0].to_string(), end)
                aria-valuemax=format_value(|_, range, _| range[1].to_string(), end)
                aria-valuenow=format_value(|points, _, end| points[end][1].to_string(), end)
                aria-valuetext=format_value(|points, _, end| describe_point(points[end]), end)
                data-hint=t!(handle_hint)
                on:pointermove=move |event| continue_drag(event, moves)
                on:keydown=move |event| handle_key(event, moves)
            ></div>
        }
    };
    view! {
        <div
            class="line-editor"
            hidden=move || geometry.read().is_none()
            style=("--x0", format_pixels(0, 0))
            style=("--y0", format_pixels(0, 1))
            style=("--x1", format_pixels(1, 0))
            style=("--y1", format_pixels(1, 1))
            on:pointerdown=start_drag
            // Otherwise Chromium takes a quick drag for a fling, and ignores the next tap.
            on:touchmove=|event| event.prevent_default()
            on:pointerup=move |_| end_drag()
            on:pointercancel=move |_| end_drag()
            on:keyup=move |_| end_drag()
            on:focusout=move |_| if drag.try_get_value().flatten().is_none() { settings.release() }
        >
            // A browser moves a touch to the nearest focusable element, which would otherwise be the chart.
            <div class="grip" tabindex="-1" on:pointermove=move |event| continue_drag(event, [true; 2])></div>
            {[(0, t!(handle_left)), (1, t!(handle_right))].map(render_handle)}
        </div>
    }
}

fn describe_point([x, y]: Point) -> String {
    t!(handle_value, y = format_compact(y, 4), x = format_compact(x, 3))
}
