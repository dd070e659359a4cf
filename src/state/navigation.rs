//! The choices whose action depends on more than the settings.

use lab::settings::{Action, Key, Setting, View};
use lab::views::leaks::select_default_leak;
use leptos::prelude::*;

use super::{DataContext, SettingsContext, SettingsHistory};

#[derive(Clone, Copy)]
pub struct Navigation {
    settings: SettingsContext,
    history: SettingsHistory,
    data: DataContext,
}

impl Navigation {
    pub(super) fn new() -> Self {
        Self { settings: expect_context(), history: expect_context(), data: expect_context() }
    }

    /// A form control's choice for a key.
    pub fn pick(self, key: Key, text: &str) {
        let settings = self.settings.get_untracked();
        let action = match key.parse(text) {
            Ok(Setting::View(View::Leaks)) if settings.view() != View::Leaks => {
                Some(Action::OpenLeak(select_default_leak(&settings, self.data.dataset.get_untracked().as_deref())))
            }
            Ok(Setting::View(view)) => Some(Action::OpenView(view)),
            Ok(Setting::Split(strategy)) => {
                Some(Action::ChooseSplit { strategy, row_count: self.data.properties.read_untracked().row_count })
            }
            Ok(Setting::Leak(leak)) => Some(Action::OpenLeak(leak)),
            Ok(Setting::Data(kind)) => self.history.find_table(kind),
            _ => None,
        };
        self.settings.dispatch(action.unwrap_or_else(|| Action::Enter(key, text.into())));
    }

    pub fn randomize_seed(self, key: Key) {
        self.settings.dispatch(Action::RandomizeSeed(key, getrandom::u32().unwrap_or_default()));
    }
}
