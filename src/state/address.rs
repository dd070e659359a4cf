//! Keeps the address bar and the settings equal, in both directions.

use lab::settings::{Action, Settings};
use leptos::ev;
use leptos::prelude::*;

use super::settings::Cause;
use super::signals::run_immediately;
use super::{Notices, SettingsContext};
use crate::browser::address;
use crate::browser::address::HistoryMode;
use crate::browser::events::listen_on_window;

pub(super) fn synchronize_address() {
    let (settings, notices) = (expect_context::<SettingsContext>(), expect_context::<Notices>());
    let open_address = move || {
        address::discard_pending();
        let (linked, errors) = Settings::from_link(&address::fragment());
        settings.apply(Action::OpenLink(Box::new(linked)), Cause::Navigation);
        notices.link_errors.set(errors);
    };
    open_address();
    // popstate fires at once, where hashchange would leave the old numbers up for a moment.
    listen_on_window(ev::popstate, move |_| open_address());

    settings.observe(move |current, cause| {
        let mode = match cause {
            Cause::Navigation => return,
            Cause::Action => HistoryMode::Push,
            Cause::Gesture | Cause::Amendment if settings.is_dragging() => HistoryMode::Gesture,
            Cause::Gesture | Cause::Amendment | Cause::Replacement => HistoryMode::Replace,
        };
        address::write(current.to_short_link(), mode);
    });
    run_immediately(Box::new(move || {
        if !settings.is_dragging() {
            address::end_gesture();
        }
    }));
}
