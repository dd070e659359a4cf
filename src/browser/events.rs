//! Listeners on the window.

use leptos::ev::EventDescriptor;
use leptos::prelude::{on_cleanup, window_event_listener};
use wasm_bindgen::JsCast;

/// Calls `handler` for each `event`, until the current owner is cleaned up.
pub fn listen_on_window<E>(event: E, handler: impl Fn(E::EventType) + 'static)
where
    E: EventDescriptor + 'static,
    E::EventType: JsCast,
{
    // Boxed, so that the listener's code is generated once for each event and not for each closure.
    let handle = window_event_listener(event, Box::new(handler) as Box<dyn Fn(E::EventType)>);
    on_cleanup(move || handle.remove());
}
