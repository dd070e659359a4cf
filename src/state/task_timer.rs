//! How long the browser's current task has run, so that work which can wait does not make it a long task.

use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;

const MAX_TASK_MS: f64 = 16.0;

#[derive(Clone, Copy, Default)]
pub struct TaskTimer {
    start_ms: StoredValue<Option<f64>>,
}

impl TaskTimer {
    /// Times the rest of the current task.
    pub(super) fn start(self) {
        if self.start_ms.get_value().is_none() {
            self.start_ms.set_value(Some(Date::now()));
            Timeout::new(0, move || self.start_ms.set_value(None)).forget();
        }
    }

    pub fn is_overdue(self) -> bool {
        self.start_ms.get_value().is_some_and(|start_ms| Date::now() - start_ms > MAX_TASK_MS)
    }
}
