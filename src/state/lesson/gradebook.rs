//! Keeps a course platform's record of the lesson up to date, and tells whether it is.

use std::rc::Rc;

use gloo_timers::callback::Interval;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Answers, LessonContext, OWN};
use crate::browser::events::listen_on_window;
use crate::browser::fetch;
use crate::browser::scorm::{Launch, Platform, Report};

const RETRY_INTERVAL_MS: u32 = 15_000;

#[derive(Clone, Copy, PartialEq)]
pub enum SaveStatus {
    Pending,
    Saved,
    Failed,
}

#[derive(Clone, Copy)]
pub struct Gradebook {
    platform: StoredValue<Rc<Platform>, LocalStorage>,
    /// The latest state that was worth a report. It outlasts a visit to another lesson.
    report: Memo<Option<Report>>,
    commit_count: StoredValue<usize>,
    /// Whether an earlier commit may have been lost.
    needs_resend: StoredValue<bool>,
    /// The code of the last commit that was checked, and whether it arrived.
    outcome: RwSignal<Option<(String, bool)>>,
    pub status: Memo<SaveStatus>,
}

impl Gradebook {
    /// `is_launched_identity` tells whether the page shows the launch's student and attempt.
    pub(super) fn new(platform: Platform, launch: &Launch, is_launched_identity: Memo<bool>) -> Self {
        let (lesson, answers) = (expect_context::<LessonContext>(), expect_context::<Answers>());
        let was_complete = launch.is_complete;
        let report = Memo::new(move |previous: Option<&Option<Report>>| {
            let previous = previous.cloned().flatten();
            let had_ended = was_complete || previous.as_ref().is_some_and(|report| report.is_complete);
            let is_graded = *lesson.name.read() == OWN && is_launched_identity.get();
            is_graded.then(|| build_report(lesson, answers, had_ended)).flatten().or(previous)
        });
        let outcome = RwSignal::new(None::<(String, bool)>);
        let status = Memo::new(move |_| {
            let current_code =
                answers.hand_in.get().zip(lesson.files.playable()).map(|(hand_in, playing)| hand_in.encode(&playing));
            match outcome.get() {
                Some((_, false)) => SaveStatus::Failed,
                Some((code, true)) if Some(&code) == current_code.as_ref() => SaveStatus::Saved,
                _ => SaveStatus::Pending,
            }
        });
        let gradebook = Self {
            platform: StoredValue::new_local(Rc::new(platform)),
            report,
            commit_count: StoredValue::new(0),
            // After a reload of this frame alone, Moodle returns values that it has failed to send.
            needs_resend: StoredValue::new(!launch.code.is_empty()),
            outcome,
            status,
        };
        Effect::new(move || {
            report.track();
            gradebook.commit();
        });
        listen_on_window(ev::online, move |_| gradebook.retry_if_failed());
        listen_on_window(ev::visibilitychange, move |_| gradebook.retry_if_failed());
        Interval::new(RETRY_INTERVAL_MS, move || gradebook.retry_if_failed()).forget();
        listen_on_window(ev::pagehide, move |_| gradebook.finish_session());
        gradebook
    }

    /// The step at which the student left the graded lesson.
    pub fn reported_step(self) -> usize {
        self.report.get_untracked().map_or(1, |report| report.step)
    }

    /// Commits at once, since a closing page may not get to.
    pub fn commit(self) {
        let Some(report) = self.report.get_untracked() else { return };
        // A single lost request cannot be detected, so the final result is always sent whole.
        let is_resend = self.needs_resend.get_value() || report.is_complete;
        let is_accepted = self.platform.get_value().commit_report(&report, is_resend);
        let commit_number = self.commit_count.get_value() + 1;
        self.commit_count.set_value(commit_number);
        self.needs_resend.set_value(true);
        spawn_local(async move {
            let has_arrived = is_accepted && fetch::is_server_reachable().await;
            if self.commit_count.get_value() == commit_number {
                self.needs_resend.set_value(!has_arrived);
                self.outcome.set(Some((report.code, has_arrived)));
            }
        });
    }

    /// A platform's commit blocks the page, so it waits until the server answers. A hidden tab does not retry, since
    /// Moodle then sends its commits as beacons, which report no result and can overtake each other.
    fn retry_if_failed(self) {
        let has_failed = move || self.status.get_untracked() == SaveStatus::Failed;
        spawn_local(async move {
            if has_failed() && fetch::is_server_reachable().await && has_failed() && !document().hidden() {
                self.commit();
            }
        });
    }

    /// Moodle would complete an attempt that has no status yet, so a session without a commit is left open.
    fn finish_session(self) {
        if self.commit_count.get_value() > 0 {
            if self.status.get_untracked() == SaveStatus::Failed {
                self.commit();
            }
            self.platform.get_value().finish_session();
        }
    }
}

/// `None` until the points are known. `had_ended` tells whether the student has reached the lesson's ending before.
fn build_report(lesson: LessonContext, answers: Answers, had_ended: bool) -> Option<Report> {
    let (step, hand_in) = (lesson.step.get()?, answers.hand_in.get()?);
    let (points, max_points) = (answers.points()?.iter().sum::<usize>(), step.lesson.max_points());
    let has_ended = had_ended || step.step().is_none();
    let is_complete = hand_in.find_unanswered_step(&step.lesson).is_none() && (max_points > 0 || has_ended);
    // Moodle grades a completed attempt without a score as 0.
    let percent = match max_points {
        0 => is_complete.then_some(100.0),
        _ => Some(100.0 * points as f64 / max_points as f64),
    };
    Some(Report { step: step.number, code: hand_in.encode(&step.lesson), percent, is_complete })
}
