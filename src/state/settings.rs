//! The settings, and the one way to change them.

use std::sync::Arc;

use lab::settings::{Action, Key, Settings};
use lab::summary::errors;
use leptos::prelude::*;

use super::signals::{run_immediately, set_if_changed};
use super::{Notices, derive_signal, select};

/// What has caused a change of the settings.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// The address was loaded, typed, or reached by Back or Forward.
    Navigation,
    /// The user's action, which Back undoes.
    Action,
    /// One move of a gesture, which Back undoes as a whole.
    Gesture,
    /// A change that Back skips.
    Replacement,
    /// What the page has found out by itself. It ends no gesture.
    Amendment,
}

#[derive(Clone, Copy)]
pub struct SettingsContext {
    settings: (ReadSignal<Arc<Settings>>, WriteSignal<Arc<Settings>>),
    /// It is set by every accepted action, even one that leaves the settings equal.
    last_cause: RwSignal<Cause>,
    /// True from a gesture's first move until its release.
    dragging: RwSignal<bool>,
    change_number: StoredValue<usize>,
    notices: Notices,
}

impl SettingsContext {
    pub(super) fn new() -> Self {
        Self {
            settings: signal(Arc::default()),
            last_cause: RwSignal::new(Cause::Navigation),
            dragging: RwSignal::new(false),
            change_number: StoredValue::new(0),
            notices: expect_context(),
        }
    }

    /// Subscribes to every change. A reader that needs only a part should take a [`Self::slice`].
    pub fn get(self) -> Arc<Settings> {
        self.settings.0.get()
    }

    pub fn get_untracked(self) -> Arc<Settings> {
        self.settings.0.get_untracked()
    }

    /// A part of the settings. `get_part` must read no signal.
    pub fn slice<T: PartialEq + Send + Sync + 'static>(
        self,
        get_part: impl Fn(&Settings) -> T + Send + Sync + 'static,
    ) -> ReadSignal<T> {
        select(self.settings.0, move |settings| get_part(settings))
    }

    /// For what depends on the settings and on other signals too.
    pub fn derive<T: PartialEq + Send + Sync + 'static>(
        self,
        compute: impl Fn(&Settings) -> T + Send + Sync + 'static,
    ) -> ReadSignal<T> {
        derive_signal(move || compute(&self.get()))
    }

    /// A key's value as a link writes it.
    pub fn text_of(self, key: Key) -> ReadSignal<String> {
        self.slice(move |settings| settings.get(key).to_text())
    }

    /// Calls `observe` now, and at once after each accepted action.
    pub(super) fn observe(self, observe: impl Fn(Arc<Settings>, Cause) + Send + Sync + 'static) {
        run_immediately(Box::new(move || {
            let cause = self.last_cause.get();
            untrack(|| observe(self.get(), cause));
        }));
    }

    pub fn dispatch(self, action: impl Into<Action>) {
        self.apply(action.into(), Cause::Action);
    }

    pub fn replace(self, action: impl Into<Action>) {
        self.apply(action.into(), Cause::Replacement);
    }

    pub fn drag(self, action: impl Into<Action>) {
        self.apply(action.into(), Cause::Gesture);
    }

    pub fn amend(self, action: impl Into<Action>) {
        self.apply(action.into(), Cause::Amendment);
    }

    /// Ends a gesture.
    pub fn release(self) {
        set_if_changed(self.dragging, false);
    }

    pub fn is_dragging(self) -> bool {
        self.dragging.get()
    }

    /// Counts the user's changes. A whole gesture is one.
    pub fn change_number(self) -> usize {
        self.change_number.get_value()
    }

    /// A value that its key does not accept is reported.
    pub(super) fn apply(self, action: Action, cause: Cause) {
        let settings = match self.get_untracked().apply(action) {
            Ok(settings) => settings,
            Err(rejected) => return self.notices.report(errors::describe_input_error(&rejected)),
        };
        if cause != Cause::Amendment {
            *self.change_number.write_value() += usize::from(cause != Cause::Gesture || !self.dragging.get_untracked());
            set_if_changed(self.dragging, cause == Cause::Gesture);
            self.notices.clear();
        }
        if settings != *self.get_untracked() {
            self.settings.1.set(Arc::new(settings));
        }
        self.last_cause.set(cause);
    }
}
