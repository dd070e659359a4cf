//! Starts a handed-out page on its lesson, as the student and the attempt that a course platform has launched.

use lab::lesson::hand_in::DecodedCode;
use lab::settings::{HomeworkSettings, Key};
use leptos::prelude::*;

use super::gradebook::Gradebook;
use super::{Answers, LessonContext, OWN, OwnLesson};
use crate::browser::scorm::{Launch, LaunchMode, Platform};
use crate::state::SettingsContext;

/// Attempt identifiers are below this, so that they add few characters to a hand-in code.
const ATTEMPT_LIMIT: u32 = 1_000_000;

#[derive(Clone, Copy)]
pub enum CourseConnection {
    /// The page is no SCORM package.
    NotExpected,
    NoPlatform,
    Preview,
    Review {
        recorded_percent: Option<f64>,
    },
    Graded(Gradebook),
}

impl CourseConnection {
    pub fn gradebook(self) -> Option<Gradebook> {
        if let Self::Graded(gradebook) = self { Some(gradebook) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct CourseContext {
    pub connection: CourseConnection,
    /// Whether the platform names the student, who then cannot change the name.
    pub has_fixed_student: bool,
}

/// Provides [`Answers`] and [`CourseContext`], which both start from the platform's state.
pub(in crate::state) fn provide_homework_contexts() {
    let (lesson, own) = (expect_context::<LessonContext>(), expect_context::<OwnLesson>());
    let platform = own.expects_platform.then(Platform::connect).flatten();
    let launch = platform.as_ref().map(Platform::read_launch);
    provide_context(Answers::new(launch.as_ref()));
    provide_context(match platform.zip(launch) {
        Some((platform, launch)) => CourseContext::from_launch(platform, &launch),
        None => {
            if own.is_handed_out && lesson.name.get_untracked() != OWN {
                lesson.resume(OWN, 1, &HomeworkSettings::default());
            }
            let connection =
                if own.expects_platform { CourseConnection::NoPlatform } else { CourseConnection::NotExpected };
            CourseContext { connection, has_fixed_student: false }
        }
    });
}

impl CourseContext {
    fn from_launch(platform: Platform, launch: &Launch) -> Self {
        let lesson = expect_context::<LessonContext>();
        let identity = identify_attempt(launch);
        let has_result = launch.mode == LaunchMode::Review && !launch.code.is_empty();
        lesson.resume(OWN, if has_result { usize::MAX } else { launch.step.unwrap_or(1) }, &identity);
        let has_fixed_student = !identity.student.is_empty();
        let is_launched_identity = enforce_identity(identity);
        let connection = match launch.mode {
            LaunchMode::Graded => CourseConnection::Graded(Gradebook::new(platform, launch, is_launched_identity)),
            LaunchMode::Preview => CourseConnection::Preview,
            LaunchMode::Review => CourseConnection::Review { recorded_percent: launch.percent },
        };
        Self { connection, has_fixed_student }
    }
}

/// The student is empty if the platform's id gives no seed. SCORM 1.2 does not number attempts, so each new one draws
/// a random identifier, which its hand-in code keeps.
fn identify_attempt(launch: &Launch) -> HomeworkSettings {
    let draw_attempt = || 1 + getrandom::u32().unwrap_or_default() % (ATTEMPT_LIMIT - 1);
    let attempt = DecodedCode::from_prefix_of(&launch.code).map_or_else(draw_attempt, |code| code.hand_in.attempt);
    let named = HomeworkSettings { number: Some(0), student: launch.student.clone(), attempt };
    let is_usable = Key::Student.parse(&named.student).is_ok() && named.compute_seed().is_some();
    HomeworkSettings { number: None, student: if is_usable { named.student } else { String::new() }, attempt }
}

/// Restores `identity` whenever the address names another, whose data would otherwise count for this grade. The
/// result tells whether the page has it.
fn enforce_identity(identity: HomeworkSettings) -> Memo<bool> {
    let (lesson, settings) = (expect_context::<LessonContext>(), expect_context::<SettingsContext>());
    let linked = settings.slice(|settings| settings.homework().clone());
    let correction = Memo::new(move |_| {
        let (step, linked) = (lesson.step.get()?, linked.get());
        let student = if identity.student.is_empty() { &linked.student } else { &identity.student };
        let expected = step.lesson.assign_homework(student, identity.attempt);
        (expected.number.is_some() && expected != linked).then_some((step.number, expected))
    });
    Effect::new(move || {
        if let Some((step, expected)) = correction.get().filter(|_| *lesson.name.read() == OWN) {
            lesson.resume(OWN, step, &expected);
        }
    });
    Memo::new(move |_| correction.read().is_none())
}
