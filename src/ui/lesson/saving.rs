//! Whether a student's work is being kept, by the course platform or by the browser.

use lab::i18n::number::format_compact;
use lab::i18n::{format_if, join_sentences};
use lab::t;
use leptos::prelude::*;

use crate::state::{Answers, CourseConnection, CourseContext, Gradebook, LessonContext, OWN, SaveStatus};
use crate::ui::widgets::{Alert, Failure, Note, When};

/// These stand above the view, since a small frame shows only part of the lesson's panel.
#[component]
pub fn SavingNotices() -> impl IntoView {
    let (lesson, answers) = (expect_context::<LessonContext>(), expect_context::<Answers>());
    let connection = expect_context::<CourseContext>().connection;
    let mention_code = move |problem: String| {
        let has_points = lesson.files.playable().is_some_and(|playing| playing.max_points() > 0);
        join_sentences(&[problem, format_if(has_points, || t!(code_at_end))])
    };
    let storage_warning = move || format_if(answers.has_storage_failed(), || mention_code(t!(answers_not_stored)));
    let launch_warning = move || match connection {
        CourseConnection::NoPlatform => mention_code(t!(no_platform)),
        CourseConnection::Preview => t!(preview_mode),
        CourseConnection::NotExpected | CourseConnection::Review { .. } | CourseConnection::Graded(_) => String::new(),
    };
    let review_note = match connection {
        CourseConnection::Review { recorded_percent } => {
            let describe = |percent| t!(recorded_score, score = t!(percent, number = format_compact(percent, 4)));
            join_sentences(&[recorded_percent.map(describe).unwrap_or_default(), t!(review_mode)])
        }
        _ => String::new(),
    };
    let failure = move || {
        let gradebook = connection.gradebook().filter(|gradebook| gradebook.status.get() == SaveStatus::Failed)?;
        Some(view! { <Failure text=move || mention_code(t!(saving_failed)) on_retry=move || gradebook.commit() /> })
    };
    view! {
        <Alert text=storage_warning />
        <Alert text=launch_warning />
        <Note text=review_note />
        {failure}
        <When is=move || connection.gradebook().is_some() && *lesson.name.read() != OWN>
            <p class="note" role="status">
                {t!(outside_assignment)} " "
                <button class="link" on:click=move |_| lesson.open(OWN, connection.gradebook().map_or(1, Gradebook::reported_step))>{t!(return_to_assignment)}</button>
            </p>
        </When>
    }
}

/// It shows only once the platform has accepted the work and its server has answered.
#[component]
pub fn SavedConfirmation() -> impl IntoView {
    let (lesson, gradebook) =
        (expect_context::<LessonContext>(), expect_context::<CourseContext>().connection.gradebook());
    let is_saved = move || gradebook.is_some_and(|gradebook| gradebook.status.get() == SaveStatus::Saved);
    view! {
        <When is=move || is_saved() && *lesson.name.read() == OWN>
            <p class="caption" role="status">{t!(saved_to_platform)}</p>
        </When>
    }
}
