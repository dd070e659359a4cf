//! What a teacher does with one lesson: checks it, hands it out, and marks a class.

use engine::protocol::LessonTask;
use lab::lesson::class_list::ClassInputKind;
use lab::lesson::marking::Marks;
use lab::lesson::{LessonError, hand_out};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::LessonFiles;
use crate::browser::text::normalize_nfc;
use crate::browser::{download, lesson_files};
use crate::state::{Activity, Job};

#[derive(Clone, Copy, PartialEq)]
pub enum Handout {
    /// The lesson's own files, to start another from.
    Files,
    Page,
    Scorm,
}

#[derive(Clone, Copy)]
pub struct Workshop {
    pub files: LessonFiles,
    pub faults: Job<Vec<LessonError>>,
    pub class_text: RwSignal<String>,
    /// What that text is read as, once the teacher has said so. From then on, the marks follow every edit of it.
    pub pasted: RwSignal<Option<ClassInputKind>>,
    pub marks: Job<Marks>,
    is_packing: RwSignal<bool>,
    pub has_failed_to_pack: RwSignal<bool>,
}

impl Workshop {
    pub fn new(name: Memo<String>) -> Self {
        let (files, is_packing) = (LessonFiles::new(name.into(), true), RwSignal::new(false));
        let (class_text, pasted) = (RwSignal::new(String::new()), RwSignal::new(None));
        let marks = Job::new(move || {
            let (pasted, text) = (pasted.get().filter(|_| files.playable().is_some())?, class_text.get());
            let text = if pasted == ClassInputKind::Roster { normalize_nfc(&text) } else { text };
            Some(files.markable()?.create_job(LessonTask::Mark { text, pasted }))
        });
        expect_context::<Activity>().wait_while(move || is_packing.get());
        Self {
            files,
            faults: files.check(),
            class_text,
            pasted,
            marks,
            is_packing,
            has_failed_to_pack: RwSignal::new(false),
        }
    }

    pub fn file_name(self) -> String {
        hand_out::format_file_stem(&self.files.playable().map(|lesson| lesson.title.clone()).unwrap_or_default())
    }

    pub fn download(self, kind: Handout) {
        let (Some(loaded), lesson, name) = (self.files.loaded(), self.files.playable(), self.file_name()) else {
            return;
        };
        let pack = async move {
            if kind == Handout::Files {
                return Some((format!("{name}.zip"), lesson_files::zip(&loaded.package).await?));
            }
            let page = lesson_files::create_page(&loaded.package, kind == Handout::Scorm).await?;
            Some(match kind {
                Handout::Scorm => (
                    format!("{name}-scorm.zip"),
                    lesson_files::zip(&hand_out::create_scorm_package(page, &*lesson?)).await?,
                ),
                _ => (format!("{name}.html"), page.into_bytes()),
            })
        };
        self.is_packing.set(true);
        spawn_local(async move {
            let packed = pack.await;
            self.has_failed_to_pack.try_set(packed.is_none());
            self.is_packing.try_set(false);
            if let Some((name, bytes)) = packed {
                download::save_bytes(
                    &name,
                    &bytes,
                    if kind == Handout::Page { "text/html" } else { "application/zip" },
                );
            }
        });
    }
}
