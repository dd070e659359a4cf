//! The pointer, the keys and the buttons that edit points.

use lab::figure::{Frame, Point};
use lab::settings::Edit;
use lab::t;
use leptos::ev;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent, TouchEvent};
use leptos::prelude::*;

use crate::browser::events::listen_on_window;
use crate::browser::focus;
use crate::state::{DataContext, PointEditor, SettingsContext};
use crate::ui::views::plot::create_row_cursor;
use crate::ui::widgets::{ChartCursor, Surface, When};

/// How near a point must be pressed to be picked up, in CSS pixels.
const GRIP: f64 = 14.0;
/// A press that travels less than this is a click.
const SLACK: f64 = 3.0;
/// Among more points than this a finger would always hit one, so it must tap a point first, and a swipe still scrolls.
const MAX_FOR_A_FINGER: usize = 100;

#[derive(Clone)]
struct Drag {
    row: usize,
    from: Point,
    edits_before: Vec<Edit>,
    is_moving: bool,
}

fn distance(from: Point, to: Point) -> f64 {
    (from[0] - to[0]).hypot(from[1] - to[1])
}

/// A chart cursor that also moves, adds and deletes points.
#[component]
pub fn EditingCursor(surface: Surface) -> impl IntoView {
    let (settings, editor) = (expect_context::<SettingsContext>(), expect_context::<PointEditor>());
    let (data, visited) = (expect_context::<DataContext>().properties, editor.visited);
    let drag = RwSignal::new(None::<Drag>);

    let grab = move |event: PointerEvent| {
        let from = surface.pixel_of(&event);
        let chosen_only = event.pointer_type() == "touch" && data.read().row_count > MAX_FOR_A_FINGER;
        let under = |frame: &Frame| match chosen_only {
            false => Some(frame.find_nearest(from, GRIP)?.id),
            true => {
                let chosen = editor.chosen.get()?;
                let point = frame.figure.hit_points.iter().find(|point| point.id == chosen)?;
                (distance(frame.to_pixel(point.at), from) < GRIP).then_some(chosen)
            }
        };
        let row = surface.with_frame(under).filter(|_| event.button() == 0 && editor.is_possible.get());
        drag.set(row.map(|row| Drag { row, from, edits_before: editor.edits(), is_moving: false }));
        if row.is_some() {
            _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
        }
    };
    let pull = move |event: PointerEvent| {
        let pixel = surface.pixel_of(&event);
        let held = drag.get().filter(|held| held.is_moving || distance(held.from, pixel) > SLACK)?;
        let [from, to] =
            surface.with_frame(|frame| Some([held.from, frame.plot.clamp(pixel)].map(|pixel| frame.to_data(pixel))))?;
        editor.drag(held.edits_before.clone(), held.row, [to[0] - from[0], to[1] - from[1]]);
        editor.choose(Some(held.row));
        drag.set(Some(Drag { is_moving: true, ..held }));
        Some(())
    };
    let let_go = move || {
        drag.try_set(None);
        settings.release();
    };
    // With Edit on a click adds a point, and otherwise a double click does.
    let click = move |event: MouseEvent, is_double: bool| {
        let pixel = surface.pixel_of(&event);
        let adds = is_double != settings.get().display().edit && editor.is_possible.get();
        match surface.with_frame(|frame| {
            Some((frame.find_nearest(pixel, GRIP), frame.plot.contains(pixel), frame.to_data(pixel)))
        }) {
            Some((Some(point), ..)) => editor.choose(Some(point.id)),
            Some((None, true, at)) if adds => _ = editor.add(at),
            _ => {}
        }
    };
    let press = move |event: KeyboardEvent| {
        let nudge = |direction: Point| editor.nudge(visited.get()?, direction);
        let handled = match (event.key().as_str(), event.shift_key()) {
            _ if event.ctrl_key() || event.meta_key() || !editor.is_possible.get() => None,
            ("ArrowLeft", true) => nudge([-1.0, 0.0]),
            ("ArrowRight", true) => nudge([1.0, 0.0]),
            ("ArrowUp", true) => nudge([0.0, 1.0]),
            ("ArrowDown", true) => nudge([0.0, -1.0]),
            ("Delete" | "Backspace", _) => visited.get().and_then(|row| editor.delete(row)),
            ("+" | "Insert", _) => editor.add_in_the_middle(),
            _ => None,
        };
        if handled.is_some() {
            event.prevent_default();
        }
    };
    let end_nudging = move |event: KeyboardEvent| {
        if event.key() == "Shift" {
            settings.release();
        }
    };
    // Only a touch that holds a point is kept from scrolling the page.
    let hold_page = move |event: TouchEvent| {
        if drag.read().is_some() {
            event.prevent_default();
        }
    };
    let chosen = Memo::new(move |_| surface.place_of(editor.chosen.get().filter(|_| editor.is_possible.get())?));
    let side = move |side: usize| move || chosen.get().map(|place| format!("{}px", place[side]));
    view! {
        <When is=move || chosen.get().is_some()>
            <i class="chosen" style:left=side(0) style:top=side(1)></i>
        </When>
        <ChartCursor
            surface
            options=create_row_cursor(visited)
            is_editable=true
            is_held=move || drag.read().is_some()
            on:pointerdown=grab
            on:pointermove=move |event| _ = pull(event)
            on:pointerup=move |_| let_go()
            on:pointercancel=move |_| let_go()
            on:blur=move |_| let_go()
            on:touchmove=hold_page
            on:click=move |event| click(event, false)
            on:dblclick=move |event| click(event, true)
            on:keydown=press
            on:keyup=end_nudging
        />
    }
}

/// There while editing is switched on or there are edits.
#[component]
pub fn EditToolbar() -> impl IntoView {
    let (settings, editor) = (expect_context::<SettingsContext>(), expect_context::<PointEditor>());
    let is_on = settings.slice(|settings| settings.display().edit);
    let is_unedited = settings.slice(|settings| settings.edits().list.is_empty());
    listen_on_window(ev::keydown, move |event| {
        let is_undo = (event.ctrl_key() || event.meta_key()) && event.key() == "z";
        if is_undo && editor.is_possible.get() && !focus::target_matches(&event, ".typed, textarea") {
            editor.undo();
        }
    });
    let unless_edited = move || is_unedited.get().then_some("true");
    // It takes room from the charts, so it waits for the end of the first drag.
    let is_wanted = Memo::new(move |before: Option<&bool>| {
        before.copied().filter(|_| settings.is_dragging()).unwrap_or_else(|| is_on.get() || !is_unedited.get())
    });
    view! {
        <When is=move || is_wanted.get() && editor.is_possible.get()>
            <div class="row toolbar" role="group" aria-label=t!(edit)>
                <button on:click=move |_| _ = editor.add_in_the_middle()>{t!(add_point)}</button>
                <button
                    aria-disabled=move || editor.chosen.get().is_none().then_some("true")
                    on:click=move |_| _ = editor.chosen.get().and_then(|row| editor.delete(row))
                >
                    {t!(delete_point)}
                </button>
                <button aria-disabled=unless_edited on:click=move |_| editor.undo()>{t!(undo)}</button>
                <button aria-disabled=unless_edited on:click=move |_| editor.restore_all()>{t!(restore_points)}</button>
                <When is=is_on>
                    <span class="caption">{t!(edit_instructions)}</span>
                </When>
            </div>
        </When>
    }
}
