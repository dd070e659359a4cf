//! General pieces that know no view and no setting.

mod chart;
mod chart_cursor;
mod conditional;
mod copyable;
mod data_table;
mod dialog;
mod form;
mod legend;
mod list;
mod motion;
mod prose;
mod role_line;
mod score;
mod slider;
mod spotlight;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use chart::{Chart, ChartList, ChartTitlePrefix, Surface};
pub use chart_cursor::{ChartCursor, CursorOptions};
pub use conditional::When;
pub use copyable::Copyable;
pub use data_table::DataTable;
pub use dialog::{Dialog, DialogHandle, Disclosure, close_menus_when_left};
pub use form::{Checkbox, Dropdown};
pub use legend::Legend;
use leptos::html::ElementType;
use leptos::prelude::*;
pub use list::render_list;
pub use prose::{Alert, Announcer, Failure, Note, Prose, Styled};
pub use role_line::{render_role_cells, render_role_line};
pub use score::{IntervalText, ScoreValue, Term};
pub use slider::Slider;
pub use spotlight::{Highlighter, Spotlight};
use wasm_bindgen::JsCast;

pub fn focus_on_mount<E: ElementType>(element: NodeRef<E>)
where
    E::Output: JsCast + Clone + 'static,
{
    Effect::new(move || _ = element.get().map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus()));
}

fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    format!("id{}", NEXT.fetch_add(1, Ordering::Relaxed))
}
