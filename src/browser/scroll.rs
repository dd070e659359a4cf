//! Scrolls the view on a phone, where it shares the window with the dock.

use leptos::prelude::document;

/// The results that an explanation can refer to, from the most specific.
const RESULT_SELECTORS: [&str; 6] = [".inside", ".board", ".detection", ".panel:last-child .scores", ".trio", ".steps"];

/// Scrolls by the least that shows a lesson step's result, or as much of it as fits. Without `shows_result`, scrolls to
/// the top. It does nothing unless the page is docked.
pub fn scroll_view(shows_result: bool) -> Option<()> {
    let view = document().query_selector(".docked .view").ok()??;
    if !shows_result {
        view.set_scroll_top(0);
        return None;
    }
    let result = RESULT_SELECTORS.iter().find_map(|selector| view.query_selector(selector).ok()?)?;
    let (outer, inner) = (view.get_bounding_client_rect(), result.get_bounding_client_rect());
    let offset = (inner.bottom() - outer.bottom()).min(inner.top() - outer.top());
    view.set_scroll_top(view.scroll_top() + offset.max(0.0).ceil() as i32);
    Some(())
}
