//! Keeps the address bar in step with the settings.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use leptos::prelude::window;
use wasm_bindgen::JsValue;

/// Browsers throw or ignore history calls after about a hundred in thirty seconds. So writes are limited to one in
/// this time, after a first burst.
const MS_PER_WRITE: f64 = 500.0;
const WRITES_IN_A_BURST: f64 = 30.0;

/// What a change does to the browser's history.
#[derive(Clone, Copy, PartialEq)]
pub enum HistoryMode {
    Push,
    /// Pushes at a gesture's first move, and replaces after that.
    Gesture,
    Replace,
}

#[derive(Default)]
struct AddressBar {
    /// The link not yet written, and whether it starts a history entry.
    pending: Option<(String, bool)>,
    timer_running: bool,
    in_gesture: bool,
    /// When the writes so far would have ended at the limited rate.
    limit_clears_at: f64,
}

thread_local! {
    static BAR: RefCell<AddressBar> = RefCell::default();
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's address without its fragment.
pub fn base() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

pub fn write(link: String, mode: HistoryMode) {
    BAR.with_borrow_mut(|bar| {
        if mode == HistoryMode::Push {
            bar.flush_within_limit();
        }
        let pushes = mode == HistoryMode::Push || (mode == HistoryMode::Gesture && !bar.in_gesture);
        bar.in_gesture = mode == HistoryMode::Gesture;
        bar.pending = Some((link, pushes || bar.pending.as_ref().is_some_and(|(_, pushes)| *pushes)));
        if !std::mem::replace(&mut bar.timer_running, true) {
            let later = || {
                BAR.with_borrow_mut(|bar| {
                    bar.timer_running = false;
                    bar.flush();
                })
            };
            Timeout::new(MS_PER_WRITE as u32, later).forget();
        }
        if mode != HistoryMode::Gesture {
            bar.flush_within_limit();
        }
    });
}

pub fn end_gesture() {
    BAR.with_borrow_mut(|bar| {
        bar.in_gesture = false;
        bar.flush_within_limit();
    });
}

/// After Back or Forward, a link that is still waiting belongs to the entry that was left.
pub fn discard_pending() {
    BAR.with_borrow_mut(|bar| (bar.pending, bar.in_gesture) = (None, false));
}

impl AddressBar {
    fn flush_within_limit(&mut self) {
        if self.limit_clears_at - js_sys::Date::now() < WRITES_IN_A_BURST * MS_PER_WRITE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Some((link, pushes)) = self.pending.take() else { return };
        let (Ok(history), false) = (window().history(), fragment().trim_start_matches('#') == link) else { return };
        self.limit_clears_at = self.limit_clears_at.max(js_sys::Date::now()) + MS_PER_WRITE;
        let url = if link.is_empty() { base() } else { format!("{}#{link}", base()) };
        // A frame shares its host's Back button, so it adds no entries. A refusal loses nothing, since links are
        // built from the settings and never from the address.
        _ = match pushes && !super::host::is_framed() {
            true => history.push_state_with_url(&JsValue::NULL, "", Some(&url)),
            false => history.replace_state_with_url(&JsValue::NULL, "", Some(&url)),
        };
    }
}
