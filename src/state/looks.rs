//! Counts the looks at the final test, from the scores that the view model shows.

use std::sync::Arc;

use lab::experiment::looks::{DataId, LookLog, TestAccess};
use lab::settings::Setting;
use leptos::prelude::*;

use super::{DataContext, LessonContext, SettingsContext, ViewContext};
use crate::browser::{host, tab_storage};

const LOG_ITEM: &str = "holdout.looks";

pub(super) fn count_looks() {
    let (settings, data) = (expect_context::<SettingsContext>(), expect_context::<DataContext>());
    let (lesson, view) = (expect_context::<LessonContext>(), expect_context::<ViewContext>());
    // Frames of one site share a tab's storage, and embeds must not affect each other.
    let is_stored = !host::is_framed();
    let stored = tab_storage::read_item(LOG_ITEM).filter(|_| is_stored);
    let log = StoredValue::new(LookLog::parse(&stored.unwrap_or_default()));
    let test = settings.slice(|settings| *settings.final_test());
    let owner = Memo::new(move |_| (settings.get().compute_student_seed(), lesson.attempt()));
    let data_id = Memo::new(move |_| Some(DataId::new(data.definition.read().as_ref()?, owner.get())));
    Effect::new(move || {
        let (is_open, least) = (test.get().open, test.get().looks);
        // Until a test has been opened, there is no need to tell datasets apart.
        if !is_open && least == 0 && log.read_value().is_empty() {
            return;
        }
        let (Some(data), shown) = (data_id.get(), view.shown.get()) else { return };
        // A model of earlier settings may be of other data. A drag that leaves the test open does not change the data.
        let is_of_this_data = Arc::ptr_eq(&shown.settings, &settings.get()) || (is_open && settings.is_dragging());
        let scores = if is_of_this_data { shown.model.tested.clone() } else { Vec::new() };
        let looks = log.write_value().record(&TestAccess {
            data,
            scores,
            is_open,
            min_look_count: least,
            change_id: settings.change_number(),
        });
        if looks != least {
            settings.amend(Setting::Looks(looks));
        }
        if is_stored && !settings.is_dragging() {
            tab_storage::write_item(LOG_ITEM, &log.read_value().serialize());
        }
    });
}
