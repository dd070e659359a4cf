//! Entering and leaving the Leaks view, which can show an example instead of the user's experiment.

use super::{Key, Leak, Rejected, Setting, Settings, View};
use crate::views::leaks;

/// The group column of the simulated patients' visits.
pub const PATIENT_GROUP_COLUMN: &str = "person";

impl Settings {
    /// Whether an example may replace the data. A lesson, homework or an embed can fix the data source.
    pub fn may_change_data(&self) -> bool {
        self.lesson.name.is_empty() && self.homework.number.is_none() && !self.page.hides(Key::Data)
    }

    /// The user's own experiment, if an example has replaced it.
    pub fn parse_own_experiment(&self) -> Option<Self> {
        (!self.own_link.is_empty()).then(|| Self::from_link(&self.own_link).0)
    }

    pub(super) fn restore_own_experiment(&mut self) {
        if let Some(own) = self.parse_own_experiment() {
            *self =
                Self { view: self.view, study: self.study, page: self.page.clone(), own_link: String::new(), ..own };
        }
    }

    /// An example replaces generated data that cannot show `leak`. A table is replaced only on the user's request.
    pub(super) fn open_leak(&mut self, leak: Leak) -> Result<(), Rejected> {
        self.restore_own_experiment();
        self.set(Setting::View(View::Leaks))?;
        self.set(Setting::Leak(leak))?;
        let needs_example = !self.is_table() && !leaks::can_generate(self, leak) && self.may_change_data();
        if needs_example { self.show_example() } else { Ok(()) }
    }

    pub(super) fn show_example(&mut self) -> Result<(), Rejected> {
        self.restore_own_experiment();
        let own_link = Self { page: Default::default(), ..self.clone() }.to_short_link();
        leaks::list_example_settings(self.study.leak).into_iter().try_for_each(|setting| self.set(setting))?;
        self.set(Setting::Own(own_link))
    }
}
