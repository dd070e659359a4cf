//! Earlier settings that the user can return to without Back.

use std::sync::Arc;

use lab::settings::{Action, DataKind, Settings};
use leptos::prelude::*;

use super::SettingsContext;
use super::settings::Cause;
use super::signals::set_if_changed;

#[derive(Default)]
struct Snapshots {
    /// The settings before the user's first change since the address was opened.
    opened: Arc<Settings>,
    /// The settings when each kind of table was last in use.
    tables: Vec<Arc<Settings>>,
    /// The settings when homework last awaited a name.
    handout: Option<Arc<Settings>>,
}

#[derive(Clone, Copy)]
pub struct SettingsHistory {
    settings: SettingsContext,
    snapshots: StoredValue<Snapshots>,
    pub has_changed: RwSignal<bool>,
}

fn copy_settings(settings: &Settings) -> Box<Settings> {
    Box::new(settings.clone())
}

impl SettingsHistory {
    pub(super) fn new() -> Self {
        let history =
            Self { settings: expect_context(), snapshots: StoredValue::default(), has_changed: RwSignal::new(false) };
        history.settings.observe(move |settings, cause| history.record(settings, cause));
        history
    }

    fn record(self, settings: Arc<Settings>, cause: Cause) {
        let has_changed = match cause {
            Cause::Navigation => false,
            Cause::Action | Cause::Gesture => true,
            Cause::Replacement | Cause::Amendment => self.has_changed.get_untracked(),
        };
        set_if_changed(self.has_changed, has_changed);
        let mut snapshots = self.snapshots.write_value();
        if settings.is_table() {
            snapshots.tables.retain(|earlier| earlier.data().kind != settings.data().kind);
            snapshots.tables.push(Arc::clone(&settings));
        }
        if settings.awaits_student() {
            snapshots.handout = Some(Arc::clone(&settings));
        }
        if !has_changed {
            snapshots.opened = settings;
        }
    }

    /// Undoes every change since the address was opened.
    pub fn restart(self) {
        let opened = copy_settings(&self.snapshots.read_value().opened);
        self.has_changed.set(false);
        self.settings.replace(Action::OpenLink(opened));
    }

    pub fn reset(self) {
        self.snapshots.write_value().tables.clear();
        self.settings.dispatch(Action::Reset);
    }

    /// The action that returns to the table of this kind, with its columns and edits.
    pub(super) fn find_table(self, kind: DataKind) -> Option<Action> {
        let snapshots = self.snapshots.read_value();
        Some(Action::RestoreTable(copy_settings(snapshots.tables.iter().find(|earlier| earlier.data().kind == kind)?)))
    }

    pub fn start_homework(self, student: String) {
        let handout = self.snapshots.read_value().handout.as_deref().map(copy_settings);
        self.settings.dispatch(Action::StartHomework { student, handout });
    }
}
