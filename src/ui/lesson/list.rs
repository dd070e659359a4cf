//! The list of lessons.

use lab::i18n::{Msg, msg};
use lab::lesson::progress::LessonProgress;
use lab::settings::Key;
use lab::t;
use leptos::prelude::*;
use texts::FileKind;

use super::workshop::WorkshopPanel;
use crate::state::{LessonContext, OWN, OwnLesson, TextFile, lesson_heading};
use crate::ui::widgets::{DialogHandle, Disclosure, Failure, When};

pub const COURSE: &str = "lessons/index.txt";
pub const ASSIGNMENTS: &str = "lessons/assignments.txt";

/// An index, and the names in each of its parts.
pub fn lesson_names(path: &'static str) -> (TextFile, Memo<Vec<Vec<String>>>) {
    let index = TextFile::new(FileKind::Index, move || Some(path.into()));
    (index, Memo::new(move |_| index.content().and_then(Result::ok).unwrap_or_default()))
}

#[component]
pub fn LessonList() -> impl IntoView {
    let ((index, parts), (_, assignments), own) =
        (lesson_names(COURSE), lesson_names(ASSIGNMENTS), expect_context::<OwnLesson>());
    let handed_out = own.is_handed_out.then(|| lesson_heading(OWN.into()));
    let omitted_title = Signal::derive(move || handed_out?.get().map(|[title, _]| title));
    let part = move |(place, names): (usize, Vec<String>)| {
        let title = [msg::course_basics, msg::course_real_data].get(place).copied().filter(|_| parts.read().len() == 2);
        view! { <Part title names omitted_title /> }
    };
    let own_title = if own.is_handed_out { msg::handed_out_lesson } else { msg::own_lesson };
    let given =
        move || own.package.read().is_some().then(|| view! { <Part title=Some(own_title) names=vec![OWN.into()] /> });
    // It waits for the course, which would otherwise push it from under the finger.
    // A handed-out page lists no other assignment, since one could be an ungraded copy of its own.
    let homework = move || {
        (!own.is_handed_out && (index.content::<Vec<Vec<String>>>().is_some() || index.has_failed()))
            .then(|| view! { <Part title=Some(msg::assignments) names=assignments.get().concat() /> })
    };
    view! {
        <p>{t!(lessons_help)}</p>
        <When is=move || !own.is_handed_out>
            <Disclosure title=msg::for_teachers><WorkshopPanel /></Disclosure>
        </When>
        <When is=move || index.has_failed()>
            <Failure text=t!(lessons_failed) on_retry=move || index.retry() />
        </When>
        <div class="course">{given}</div>
        <div class="course">{move || parts.get().into_iter().enumerate().map(part).collect_view()}</div>
        <div class="course">{homework}</div>
    }
}

#[component]
fn Part(
    title: Option<Msg>,
    names: Vec<String>,
    /// A lesson with this title is left out, as a copy of the handed-out one.
    #[prop(optional)]
    omitted_title: Signal<Option<String>>,
) -> impl IntoView {
    (!names.is_empty()).then(|| {
        view! {
            {title.map(|title| view! { <h3>{title.text()}</h3> })}
            <ol class="lessons">{names.into_iter().map(|name| view! { <LessonItem name omitted_title /> }).collect_view()}</ol>
        }
    })
}

#[component]
fn LessonItem(name: String, omitted_title: Signal<Option<String>>) -> impl IntoView {
    let (lesson, dialog) = (expect_context::<LessonContext>(), expect_context::<DialogHandle>());
    let (step, status) = match lesson.progress_in(&name) {
        Some(LessonProgress::Done) => (1, Some(t!(lesson_finished))),
        Some(LessonProgress::At(step @ 2..)) => (step.min(100), Some(t!(lesson_resume, step = step))),
        _ => (1, None),
    };
    let (heading, name) = (lesson_heading(name.clone()), StoredValue::new(name));
    let is_omitted =
        move || omitted_title.get().is_some_and(|omitted| heading.get().is_some_and(|[title, _]| title == omitted));
    let start = move |_| {
        dialog.close();
        lesson.open(&name.get_value(), step);
    };
    view! {
        <li hidden=is_omitted>
            <button name=Key::Lesson.name() value=name.get_value() on:click=start>
                <b>{move || heading.get().map_or_else(|| name.get_value(), |[title, _]| title)}</b>
                <span class="caption">{move || heading.get().map(|[_, summary]| summary)}</span>
                <em>{status}</em>
            </button>
        </li>
    }
}
