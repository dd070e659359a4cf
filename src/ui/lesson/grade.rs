//! The end of homework: the points, and how they reach the teacher.

use lab::i18n::msg;
use lab::t;
use leptos::prelude::*;

use crate::state::{Answers, CourseConnection, CourseContext, LessonContext, OWN, SaveStatus};
use crate::ui::widgets::{Copyable, Prose};

#[component]
pub fn Grade() -> impl IntoView {
    let (lesson, answers) = (expect_context::<LessonContext>(), expect_context::<Answers>());
    let work = move || lesson.files.playable().zip(answers.hand_in.get());
    let total = move || {
        Some(t!(
            your_points,
            points = answers.points()?.iter().sum::<usize>(),
            most = lesson.files.playable()?.max_points()
        ))
    };
    let open_step = Memo::new(move |_| work().and_then(|(playing, hand_in)| hand_in.find_unanswered_step(&playing)));
    let code = move || work().map(|(playing, hand_in)| hand_in.encode(&playing)).unwrap_or_default();
    let connection = expect_context::<CourseContext>().connection;
    let is_receipt = move || match connection {
        _ if *lesson.name.read() != OWN => false,
        CourseConnection::Graded(gradebook) => gradebook.status.get() != SaveStatus::Failed,
        CourseConnection::Review { .. } => true,
        CourseConnection::NotExpected | CourseConnection::NoPlatform | CourseConnection::Preview => false,
    };
    view! {
        <Prose class="grade" text=move || total().unwrap_or_default() />
        {move || open_step.get().map(|step| view! { <button on:click=move |_| lesson.go_to(step)>{t!(answer_step, step = step)}</button> })}
        <p>{move || if is_receipt() { t!(hand_in_receipt) } else { t!(hand_in_help) }}</p>
        <Copyable name="code" label=msg::hand_in_code action=msg::copy_code text=code />
    }
}
