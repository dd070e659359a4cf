//! The reactive state: a few contexts with one job each.

mod activity;
mod address;
mod controls;
mod data;
mod drafts;
mod editor;
mod history;
mod job;
mod language;
mod lesson;
mod looks;
mod navigation;
mod notices;
mod registry;
mod settings;
mod signals;
mod stored_text;
mod table;
mod task_timer;
mod text_file;
mod theme;
mod view;
mod viewport;

pub use activity::Activity;
pub use controls::Controls;
pub use data::DataContext;
pub use drafts::Drafts;
pub use editor::PointEditor;
pub use history::SettingsHistory;
pub use job::Job;
use lab::settings::Key;
pub use language::LanguageContext;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_timeout_fn::{UseTimeoutFnReturn, use_timeout_fn};
pub use lesson::{
    Answers, CourseConnection, CourseContext, Gradebook, Handout, LessonContext, LessonFiles, OWN, OwnLesson,
    SaveStatus, Workshop, lesson_heading,
};
pub use navigation::Navigation;
pub use notices::Notices;
pub use registry::Registry;
pub use settings::SettingsContext;
pub use signals::{FutureSignal, derive_signal, select, spawn_signal, uncompared};
pub use stored_text::StoredText;
pub use table::TableContext;
pub use text_file::TextFile;
pub use theme::ThemeContext;
pub use view::{BodyStore, ViewContext};
pub use viewport::Viewport;

/// Each context may use those before it.
pub fn provide_contexts() {
    provide_context(Activity::new());
    provide_context(Notices::new());
    provide_context(SettingsContext::new());
    address::synchronize_address();
    provide_context(SettingsHistory::new());
    provide_context(LanguageContext::new());
    provide_context(ThemeContext::new());
    provide_context(Viewport::new());
    provide_context(OwnLesson::new());
    provide_context(TableContext::new());
    provide_context(DataContext::new());
    provide_context(Navigation::new());
    provide_context(LessonContext::new());
    lesson::provide_homework_contexts();
    provide_context(Drafts::new());
    provide_context(Controls::new());
    provide_context(ViewContext::new());
    looks::count_looks();
    preload_workers();
}

/// Fetches the workers' code once the page is idle, so that other views and local files open without the network.
fn preload_workers() {
    const IDLE_MS: f64 = 1000.0;
    let (settings, is_busy) = (expect_context::<SettingsContext>(), expect_context::<Activity>().is_busy);
    let preload = move |()| {
        let settings = settings.get_untracked();
        if !settings.page().hides(Key::Data) {
            spawn_local(crate::browser::reader::prefetch());
        }
        if !settings.page().embed {
            crate::browser::engine::preload();
        }
    };
    let UseTimeoutFnReturn { start, stop, .. } = use_timeout_fn(preload, IDLE_MS);
    Effect::new(move || if is_busy.get() { stop() } else { start(()) });
}
