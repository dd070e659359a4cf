//! The lesson that came from the user's files, or with the page itself.

use std::sync::Arc;

use lab::i18n::{join_non_empty, quote_text};
use lab::lesson::describe_package_error;
use lab::settings::TableSource;
use lab::t;
use leptos::prelude::*;
use leptos::task::spawn_local;
use lessons::{Package, STEPS_FILE};
use web_sys::{Blob, File};

use crate::browser::{blob, lesson_files, tab_storage};
use crate::state::{Activity, Notices};

/// Its name in a link.
pub const OWN: &str = "own";
/// Its place in the tab's storage.
const COPY: u32 = 0;

#[derive(Clone, Copy)]
pub struct OwnLesson {
    pub package: RwSignal<Option<Arc<Package>>>,
    /// Whether this page was handed out with its lesson in it, and so is a student's.
    pub is_handed_out: bool,
    pub(super) expects_platform: bool,
    is_reading: RwSignal<bool>,
    notices: Notices,
}

impl OwnLesson {
    pub(in crate::state) fn new() -> Self {
        let packed = lesson_files::from_page();
        let (is_handed_out, expects_platform) = (packed.is_some(), matches!(packed, Some((_, true))));
        let package =
            packed.map(|(package, _)| package).or_else(|| postcard::from_bytes(&tab_storage::load(COPY)?).ok());
        let is_reading = RwSignal::new(false);
        expect_context::<Activity>().wait_while(move || is_reading.get());
        Self {
            package: RwSignal::new(package.map(Arc::new)),
            is_handed_out,
            expects_platform,
            is_reading,
            notices: expect_context(),
        }
    }

    /// Files without a `steps.toml` take the place of their namesakes in the lesson before.
    pub(super) fn read(self, files: Vec<File>, then: impl FnOnce() + 'static) {
        // Another lesson's answers would overwrite the platform's grade.
        if self.expects_platform {
            return self.notices.report(t!(package_keeps_lesson));
        }
        self.is_reading.set(true);
        spawn_local(async move {
            match lesson_files::from_user(files).await.map(|package| self.completed(package)) {
                Ok(package) if package.file(STEPS_FILE).is_none() => {
                    let names: Vec<String> = package.0.iter().take(5).map(|(name, _)| quote_text(name)).collect();
                    self.notices.report(t!(package_lacks_steps, names = join_non_empty(&names, ", ")));
                }
                Ok(package) => {
                    let stored = postcard::to_allocvec(&package).ok().and_then(|bytes| blob::of(&bytes));
                    self.package.set(Some(Arc::new(package)));
                    then();
                    if let Some(stored) = stored {
                        tab_storage::save(COPY, &stored).await;
                    }
                }
                Err(fault) => {
                    self.notices.report(fault.as_ref().map_or_else(|| t!(reader_failed), describe_package_error))
                }
            }
            self.is_reading.set(false);
        });
    }

    fn completed(self, mut package: Package) -> Package {
        let before = self.package.get_untracked().unwrap_or_default();
        // Some editors save steps.toml as steps.toml.txt.
        let is_misnamed = package.0.iter().any(|(name, _)| name.contains(".toml."));
        if package.file(STEPS_FILE).is_none() && !package.0.is_empty() && !is_misnamed {
            before.0.iter().for_each(|(name, content)| _ = package.add(name, content.clone()));
        }
        package
    }

    /// The lesson's own copy of a table.
    pub(in crate::state) fn table(self, source: &TableSource) -> Option<Blob> {
        blob::of(lesson_files::table(&*self.package.get_untracked()?, source.get_file_name()?)?)
    }
}
