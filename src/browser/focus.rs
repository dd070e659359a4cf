//! Where the keyboard's focus is.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

pub fn target_matches(event: &Event, selector: &str) -> bool {
    target(event).is_some_and(|target| target.matches(selector).unwrap_or(false))
}

pub fn is_on(selector: &str) -> bool {
    document().active_element().is_some_and(|focused| focused.matches(selector).unwrap_or(false))
}

/// Moves the focus from a button that is about to go away to the group around it.
pub fn keep_near(event: &Event) {
    if let Some(group) = target(event).and_then(|target| target.closest("[tabindex='-1']").ok()?) {
        _ = group.unchecked_into::<HtmlElement>().focus();
    }
}

const OPEN_MENU: &str = ".menu[open]";

pub fn close_menu_unless_in(event: &Event) {
    if let Ok(Some(menu)) = document().query_selector(OPEN_MENU)
        && !menu.contains(target(event).as_deref())
    {
        _ = menu.remove_attribute("open");
    }
}

/// Closes the open menu, and gives the focus to its button.
pub fn leave_menu() -> Option<()> {
    let menu = document().query_selector(OPEN_MENU).ok()??;
    menu.first_element_child()?.unchecked_into::<HtmlElement>().focus().ok()?;
    menu.remove_attribute("open").ok()
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}
