//! A lesson from the user's files: the way in, and what the checker says of it.

use lab::i18n::{format_if, join_sentences};
use lab::lesson::LessonError;
use lab::lesson::check::SAMPLE_STUDENT_COUNT;
use lab::settings::Key;
use lab::t;
use leptos::html;
use leptos::prelude::*;
use web_sys::{File, FileList, HtmlInputElement};

use crate::state::{Job, LessonContext, LessonFiles};
use crate::ui::widgets::Note;

/// Longer lists would hide the page.
const MAX_LISTED: usize = 30;

/// The page's input for a lesson's files, which other buttons press.
#[derive(Clone, Copy, Default)]
pub struct LessonInput(NodeRef<html::Input>);

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

#[component]
pub fn LessonPicker() -> impl IntoView {
    let (lesson, LessonInput(input)) = (expect_context::<LessonContext>(), expect_context());
    let pick = move |input: HtmlInputElement| {
        lesson.open_files(files_of(input.files()));
        // So that the same files can be chosen again after they have been mended.
        input.set_value("");
    };
    view! { <input node_ref=input type="file" name=Key::Lesson.name() multiple hidden on:change:target=move |event| pick(event.target()) /> }
}

#[component]
pub fn PickLessonButton() -> impl IntoView {
    let LessonInput(input) = expect_context();
    view! { <button on:click=move |_| input.get().iter().for_each(|input| input.click())>{t!(pick_lesson)}</button> }
}

/// Absent while there are no lines.
#[component]
pub fn FaultList(#[prop(into)] lines: Signal<Vec<String>>) -> impl IntoView {
    move || {
        let mut lines = Some(lines.get()).filter(|lines| !lines.is_empty())?;
        let more = lines.drain(MAX_LISTED.min(lines.len())..).count();
        lines.extend((more > 0).then(|| t!(and_more, more = more)));
        let items = lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view();
        Some(view! { <div class="alert faults" role="alert" tabindex="0" translate="no"><ul>{items}</ul></div> })
    }
}

#[component]
pub fn CheckReport(files: LessonFiles, faults: Job<Vec<LessonError>>) -> impl IntoView {
    let praise = move || {
        let lesson = files.playable().filter(|_| faults.done().is_some_and(|faults| faults.is_empty()))?;
        Some(join_sentences(&[
            t!(check_passed, steps = lesson.steps.len()),
            format_if(lesson.homework.is_some(), || t!(check_students, students = SAMPLE_STUDENT_COUNT)),
        ]))
    };
    let lines =
        move || faults.done().iter().flat_map(|faults| faults.iter().map(LessonError::to_string)).collect::<Vec<_>>();
    view! {
        <Note text=move || praise().unwrap_or_default() />
        <FaultList lines />
    }
}

/// Its author sees this over the lesson that they have just opened.
#[component]
pub fn OwnLessonCheck() -> impl IntoView {
    let files = expect_context::<LessonContext>().files;
    view! { <CheckReport files faults=files.check() /> }
}
