//! The layer over a chart that lets the pointer and the keyboard visit its points.

use lab::figure::Figure;
use lab::settings::Key;
use lab::t;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::prelude::*;
use stats::summary::argsort;

use super::{Prose, Surface};
use crate::browser::focus;
use crate::state::Controls;
use crate::ui::widgets::When;

/// How a chart's points answer the user.
#[derive(Clone, Copy)]
pub struct CursorOptions {
    /// The id of the point being visited. Charts that share this signal highlight together.
    pub current: RwSignal<Option<usize>>,
    /// What a click or Enter does, while the keys that it changes have their controls.
    pub activate: Option<(&'static [Key], Callback<usize>)>,
    /// How far from a point the pointer may be, in CSS pixels.
    pub reach: f64,
}

#[component]
pub fn ChartCursor(
    surface: Surface,
    options: CursorOptions,
    /// Whether the caller adds listeners that edit the points.
    #[prop(optional)]
    is_editable: bool,
    /// While this holds, the cursor does not follow the pointer.
    #[prop(optional, into)]
    is_held: Signal<bool>,
) -> impl IntoView {
    let CursorOptions { current, activate, reach } = options;
    // Only the chart being used shows the tip; its twin shows just the ring.
    let is_in_use = RwSignal::new(false);
    let visit = move |id: Option<usize>| {
        is_in_use.try_set(id.is_some());
        current.try_set(id);
    };
    let visit_under = move |event: &MouseEvent| {
        visit(surface.with_frame(|frame| Some(frame.find_nearest(surface.pixel_of(event), reach)?.id)))
    };
    let step = move |key: &str| {
        let next = surface.with_frame(|frame| next_point(frame.figure, current.get(), key))?;
        visit(Some(next));
        Some(())
    };
    let controls = expect_context::<Controls>();
    let activate = move || activate.filter(|(keys, _)| keys.iter().all(|key| controls.shows(*key))).map(|(_, run)| run);
    let choose = move || current.get().zip(activate()).map(|(id, activate)| activate.run(id));

    let on_key = move |event: KeyboardEvent| {
        let handled = match event.key().as_str() {
            "Escape" => return visit(None),
            _ if event.alt_key() || event.shift_key() => None,
            "Enter" | " " => choose(),
            key => step(key),
        };
        if handled.is_some() {
            event.prevent_default();
        }
    };
    let on_move = move |event: PointerEvent| {
        if !is_held.get() {
            visit_under(&event);
        }
    };
    // A finger's tip stays up after it is lifted.
    let on_leave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            visit(None);
        }
    };
    let on_click = move |event: MouseEvent| {
        visit_under(&event);
        choose();
    };
    let on_focus = move |event: web_sys::FocusEvent| {
        if focus::target_matches(&event, ":focus-visible") && current.get().is_none() {
            step("Home");
        }
    };

    let placement = Memo::new(move |_| placement(surface, current.get()?));
    let variable = move |write: fn(Placement) -> String| move || placement.get().map(write);
    let label = move || match activate() {
        _ if is_editable => t!(chart_keys_edit),
        Some(_) => t!(chart_keys_choose),
        None => t!(chart_keys),
    };
    view! {
        <div
            class="visitor"
            class:clickable=move || is_editable || activate().is_some()
            tabindex="0"
            role="application"
            aria-label=label
            style=("--left", variable(|at| format!("{}px", at.left)))
            style=("--top", variable(|at| format!("{}px", at.top)))
            style=("--across", variable(|at| at.across.to_string()))
            style=("--below", variable(|at| u8::from(at.is_tip_below).to_string()))
            on:pointermove=on_move
            on:pointerleave=on_leave
            on:click=on_click
            on:keydown=on_key
            on:focus=on_focus
            on:blur=move |_| visit(None)
        >
            <When is=move || placement.get().is_some()>
                <i class="ring"></i>
            </When>
            <div aria-live="polite">
                <When is=move || placement.get().is_some() && is_in_use.get()>
                    <Prose class="tip" text=move || current.get().map(|id| surface.plot.read().tips.describe(id)).unwrap_or_default() />
                </When>
            </div>
        </div>
    }
}

/// Where the ring and the tip go.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    left: f64,
    top: f64,
    /// From 0 at the chart's left edge to 1 at its right.
    across: f64,
    is_tip_below: bool,
}

fn placement(surface: Surface, id: usize) -> Option<Placement> {
    let [left, top] = surface.place_of(id)?;
    Some(Placement {
        left,
        top,
        across: left / surface.size.get()[0],
        is_tip_below: top < 90.0 * surface.magnification.get(),
    })
}

/// The point that a key leads to. A list reads from the top down, and anything else from left to right.
fn next_point(figure: &Figure, current: Option<usize>, key: &str) -> Option<usize> {
    let (points, is_list) = (&figure.hit_points, figure.nearest_along == Some(1));
    let order =
        argsort(&points.iter().map(|point| if is_list { -point.at[1] } else { point.at[0] }).collect::<Vec<_>>());
    let (last, leap) = (order.len().checked_sub(1)?, order.len().div_ceil(10));
    let here = order.iter().position(|&index| Some(points[index].id) == current);
    let next = match key {
        "ArrowRight" | "ArrowDown" => here.map_or(0, |here| here + 1),
        "ArrowLeft" | "ArrowUp" => here.map_or(last, |here| here.saturating_sub(1)),
        "PageDown" => here.map_or(0, |here| here + leap),
        "PageUp" => here.map_or(last, |here| here.saturating_sub(leap)),
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    Some(points[order[next.min(last)]].id)
}
