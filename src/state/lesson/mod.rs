//! The lesson that the settings name: its files, the step in play, and the learner's progress.

mod answer_store;
mod answers;
mod course;
mod files;
mod gradebook;
mod own;
mod workshop;

use std::sync::Arc;

pub use answers::Answers;
pub(super) use course::provide_homework_contexts;
pub use course::{CourseConnection, CourseContext};
pub use files::{LessonFiles, lesson_heading};
pub use gradebook::{Gradebook, SaveStatus};
use lab::lesson::progress::LessonProgress;
use lab::lesson::{Control, Guess, Lesson, Step, progress};
use lab::settings::{Action, HomeworkSettings, Key, LessonSettings, Setting, Settings};
use leptos::prelude::*;
pub use own::{OWN, OwnLesson};
pub use workshop::{Handout, Workshop};

use super::{SettingsContext, StoredText, TableContext};
use crate::browser::host;

const PROGRESS_ITEM: &str = "holdout.lessons";

#[derive(Clone, Copy)]
pub struct LessonContext {
    settings: SettingsContext,
    /// Empty outside a lesson.
    pub name: ReadSignal<String>,
    pub files: LessonFiles,
    own: OwnLesson,
    tables: TableContext,
    pub step: Memo<Option<LessonStep>>,
    pub guess: Memo<Option<Guess>>,
    progress: StoredText,
    has_moved_on: StoredValue<bool>,
    attempts: RwSignal<usize>,
}

/// A place in a lesson. The number after the last step's is the lesson's ending.
#[derive(Clone)]
pub struct LessonStep {
    pub lesson: Arc<Lesson>,
    pub number: usize,
}

impl PartialEq for LessonStep {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lesson, &other.lesson) && self.number == other.number
    }
}

impl LessonStep {
    /// `None` at the ending.
    pub fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.number - 1)
    }

    /// The ending keeps the screen of the last step.
    pub fn get_displayed_step(&self) -> &Step {
        &self.lesson.steps[self.number.min(self.lesson.steps.len()) - 1]
    }

    /// The action that loads the settings of the displayed step.
    fn opening(&self, name: &str, student: &str, attempt: u32) -> Action {
        self.get_displayed_step().create_open_action(name, self.number, &self.lesson.assign_homework(student, attempt))
    }
}

impl LessonContext {
    pub(super) fn new() -> Self {
        let settings = expect_context::<SettingsContext>();
        let name = settings.slice(|settings| settings.lesson().name.clone());
        let files = LessonFiles::new(name.into(), false);
        let number = settings.slice(|settings| settings.lesson().step);
        let step = Memo::new(move |_| {
            let lesson = files.playable()?;
            Some(LessonStep { number: number.get().min(lesson.steps.len() + 1), lesson })
        });
        let guessed = settings.text_of(Key::Guess);
        let guess = Memo::new(move |_| {
            step.get()?.step()?.text.options.iter().find(|option| option.name == guessed.get()).cloned()
        });
        let has_moved_on = StoredValue::new(false);
        let context = Self {
            settings,
            name,
            files,
            own: expect_context(),
            tables: expect_context(),
            step,
            guess,
            progress: StoredText::new(PROGRESS_ITEM),
            has_moved_on,
            attempts: RwSignal::new(0),
        };
        Effect::new(move || _ = context.start_bare_link());
        Effect::new(move || {
            if let Some(step) = step.get().filter(|step| step.step().is_some()) {
                context.record(LessonProgress::At(step.number));
            }
        });
        context
    }

    /// A link that names only a step and a student starts that step, as does one without the lesson's homework number,
    /// whose data could not be marked. Any other link is a moment of the step, which must stay as it is.
    fn start_bare_link(self) -> Option<()> {
        let (place, settings) = (self.step.get()?, self.settings.get());
        let (LessonSettings { name, step, .. }, homework) = (settings.lesson(), settings.homework());
        let start = place.opening(name, &homework.student, homework.attempt);
        let is_bare = settings.apply(bare_step(name, *step, homework)).ok()? == *settings;
        let is_staged = settings.apply(start.clone()).ok()? == *settings
            || (place.step().is_none() && place.lesson.homework.is_none());
        let lacks_number = place.lesson.homework.is_some_and(|number| homework.number != Some(number));
        ((is_bare || lacks_number) && !is_staged).then(|| self.settings.replace(start))
    }

    pub fn is_open(self) -> bool {
        !self.name.read().is_empty()
    }

    /// During a lesson, the only controls that are shown. Nothing can be tried before a prediction is made.
    pub fn controls(self) -> Option<Vec<Control>> {
        let of_step = || {
            let place = self.step.get()?;
            let step = place.step().filter(|step| {
                (!step.is_prediction() || self.guess.read().is_some()) && !self.settings.get().awaits_student()
            })?;
            Some(step.controls.iter().map(|(_, control)| *control).collect())
        };
        self.is_open().then(|| of_step().unwrap_or_default())
    }

    /// The step's own settings follow once its lesson has been read.
    pub fn open(self, lesson: &str, step: usize) {
        self.has_moved_on.set_value(true);
        self.restart(bare_step(lesson, step, &HomeworkSettings::default()));
    }

    /// The same for a page that opens its lesson by itself.
    fn resume(self, lesson: &str, step: usize, homework: &HomeworkSettings) {
        self.settings.replace(bare_step(lesson, step.clamp(1, 100), homework));
    }

    pub fn open_files(self, files: Vec<web_sys::File>) {
        if !files.is_empty() {
            self.own.read(files, move || {
                self.tables.read_anew();
                self.open(OWN, 1);
            });
        }
    }

    pub fn go_to(self, number: usize) {
        self.go_to_as(number, &self.settings.get_untracked().homework().student);
    }

    fn go_to_as(self, number: usize, student: &str) {
        let Some(place) = self.step.get_untracked().map(|place| LessonStep { number, ..place }) else { return };
        self.has_moved_on.set_value(true);
        let homework = self.settings.get_untracked().homework().clone();
        let stays = place.step().is_none() && student == homework.student;
        self.restart(if stays {
            Setting::Step(number).into()
        } else {
            place.opening(&self.name.get_untracked(), student, homework.attempt)
        });
    }

    pub fn show_solution(self, step: &Step) {
        let settings = self.settings.get_untracked();
        self.restart(step.create_solve_action(settings.lesson(), settings.homework()));
    }

    fn restart(self, action: Action) {
        *self.attempts.write() += 1;
        self.settings.dispatch(action);
    }

    /// A step is staged afresh each time that it starts, so each attempt counts its own looks.
    pub(super) fn attempt(self) -> Option<(String, usize, usize)> {
        self.is_open().then(|| (self.name.get(), self.settings.get().lesson().step, self.attempts.get()))
    }

    pub fn finish(self) {
        let Some(LessonStep { lesson, .. }) = self.step.get_untracked() else { return };
        self.record(LessonProgress::Done);
        host::report_lesson_complete(&self.name.get_untracked());
        self.go_to(lesson.steps.len() + 1);
    }

    /// True once after the learner moves on, so that the next step takes the focus and a link's first does not.
    pub fn take_focus_request(self) -> bool {
        std::mem::take(&mut self.has_moved_on.write_value())
    }

    pub fn progress_in(self, lesson: &str) -> Option<LessonProgress> {
        progress::get_progress(&self.progress.get(), lesson)
    }

    fn record(self, reached: LessonProgress) {
        let name = self.name.get_untracked();
        // Any lesson may be the next to have that name.
        if name != OWN {
            self.progress.set(progress::update_progress(&self.progress.get_untracked(), &name, reached));
        }
    }
}

fn bare_step(lesson: &str, step: usize, homework: &HomeworkSettings) -> Action {
    Action::OpenStep { lesson: lesson.into(), step, start: Box::new(Settings::from_link(&homework.to_link()).0) }
}
