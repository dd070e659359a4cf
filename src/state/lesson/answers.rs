//! A student's answers to the open lesson, and their points.

use engine::protocol::LessonTask;
use lab::lesson::hand_in::HandIn;
use lab::lesson::marking;
use lab::lesson::question::AnswerKey;
use leptos::prelude::*;

use super::LessonContext;
use super::answer_store::{AnswerStore, StorageRole};
use crate::browser::scorm::{Launch, LaunchMode};
use crate::browser::text::normalize_nfc;
use crate::state::{Job, SettingsContext};

#[derive(Clone, Copy)]
pub struct Answers {
    settings: SettingsContext,
    lesson: LessonContext,
    store: AnswerStore,
    /// `None` until the lesson has been read, and homework has its student.
    pub hand_in: Memo<Option<HandIn>>,
    answer_keys: Job<Vec<Option<AnswerKey>>>,
}

impl Answers {
    /// `launch` is `None` without a course platform.
    pub(super) fn new(launch: Option<&Launch>) -> Self {
        let (lesson, settings) = (expect_context::<LessonContext>(), expect_context::<SettingsContext>());
        let role = match launch.map(|launch| launch.mode) {
            None => StorageRole::Primary,
            Some(LaunchMode::Graded) => StorageRole::Backup,
            Some(LaunchMode::Preview | LaunchMode::Review) => StorageRole::Unused,
        };
        let store = AnswerStore::new(role, launch.map(|launch| launch.code.clone()).unwrap_or_default());
        let linked = settings.slice(|settings| settings.homework().clone());
        let get_current = move || {
            let (playing, linked) = (lesson.files.playable()?, linked.get());
            let homework = playing.assign_homework(&linked.student, linked.attempt);
            (homework.number.is_none() || homework.compute_seed().is_some()).then_some((playing, homework))
        };
        let hand_in = Memo::new(move |_| {
            let (playing, homework) = get_current()?;
            Some(store.load(&playing, HandIn::new(&playing, &homework.student, homework.attempt)))
        });
        let answer_keys = Job::new(move || {
            // A lesson without exercises does not start the engine.
            let (_, homework) = get_current().filter(|(playing, _)| playing.has_exercises())?;
            Some(lesson.files.markable()?.create_job(LessonTask::ListRightAnswers(homework)))
        });
        Self { settings, lesson, store, hand_in, answer_keys }
    }

    /// Whether the browser has refused to store an answer.
    pub fn has_storage_failed(self) -> bool {
        self.store.has_failed.get()
    }

    /// To the step on show.
    pub fn answer(self) -> Option<String> {
        self.hand_in
            .read()
            .as_ref()?
            .answers
            .get(self.lesson.step.get()?.number - 1)
            .filter(|answer| !answer.is_empty())
            .cloned()
    }

    /// Only the first answer to a step is taken.
    pub fn give(self, answer: String) -> Option<()> {
        let (step, mut hand_in) = (self.lesson.step.get_untracked()?, self.hand_in.get_untracked()?);
        *hand_in.answers.get_mut(step.number - 1).filter(|given| given.is_empty())? = answer;
        self.store.save(&step.lesson, &hand_in);
        Some(())
    }

    /// Each step's, once they are known.
    pub fn points(self) -> Option<Vec<usize>> {
        let lesson = self.lesson.files.playable()?;
        let keys =
            if lesson.has_exercises() { self.answer_keys.done()? } else { vec![None; lesson.steps.len()].into() };
        Some(marking::compute_points(&lesson, &keys, &self.hand_in.get()?))
    }

    /// Resumes where this student stopped. `student` is in Unicode's NFC.
    pub fn start_as(self, student: String) {
        let Some(playing) = self.lesson.files.playable() else { return };
        let attempt = self.settings.get_untracked().homework().attempt;
        let compute_seed = |name: &str, attempt: u32| playing.assign_homework(name, attempt).compute_seed();
        let typed_seed = compute_seed(&student, attempt);
        // Answers that were stored under a decomposed name keep that name, and with it their seed.
        let mut stored = self.store.list_hand_ins(&playing, attempt).into_iter();
        let earlier = stored.find(|found| compute_seed(&normalize_nfc(&found.student), found.attempt) == typed_seed);
        let Some(earlier) = earlier else { return self.lesson.go_to_as(1, &student) };
        let step = earlier.find_unanswered_step(&playing).unwrap_or(playing.steps.len() + 1);
        self.lesson.go_to_as(step, &earlier.student);
    }
}
