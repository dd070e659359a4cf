//! The guided lessons: their list, and the panel that plays one.

mod exercise;
mod grade;
mod list;
mod markdown;
mod meter;
mod own;
mod saving;
mod step;
mod workshop;

use std::sync::Arc;

use grade::Grade;
use lab::i18n::{format_if, msg, quote_text};
use lab::lesson::LessonError;
use lab::settings::{Action, Settings};
use lab::t;
use leptos::either::Either;
use leptos::html;
use leptos::prelude::*;
use lessons::prose::Prose;
pub use list::LessonList;
use list::{COURSE, lesson_names};
use markdown::Markdown;
use own::{FaultList, PickLessonButton};
pub use own::{LessonInput, LessonPicker, OwnLessonCheck, files_of};
use saving::SavedConfirmation;
pub use saving::SavingNotices;
use step::StepPlayer;

use super::widgets::{Failure, Note, focus_on_mount};
use crate::state::{LessonContext, OWN, OwnLesson, SettingsContext};
use crate::ui::widgets::When;

#[component]
pub fn LessonPanel(
    /// The controls, which a step shows under its task.
    children: ChildrenFn,
) -> impl IntoView {
    let controls = StoredValue::new(children);
    let (settings, lesson) = (expect_context::<SettingsContext>(), expect_context::<LessonContext>());
    // An embed has no list of lessons to come back by.
    let is_embedded = settings.slice(|settings| settings.page().embed);
    let name = move || quote_text(&lesson.name.read());
    let (awaits_student, own) = (settings.slice(Settings::awaits_student), expect_context::<OwnLesson>());
    let is_picked = move || *lesson.name.read() == OWN && !own.is_handed_out;
    let faults = move || lesson.files.lesson.get().and_then(Result::err).unwrap_or_default();
    // The checker lists those of a lesson that has just been picked.
    let listed = move || faults().iter().filter(|_| !is_picked()).map(LessonError::to_string).collect::<Vec<_>>();
    let problem = move || match is_picked() && lesson.files.has_failed() && own.package.read().is_none() {
        true => t!(own_lesson_absent),
        false => format_if(!faults().is_empty(), || t!(lesson_faulty)),
    };
    let student = settings.slice(Settings::compute_student_seed);
    view! {
        <section class="lesson" aria-label=t!(lessons) lang=move || lesson.step.get().map(|place| place.lesson.language.clone())>
            <div class="lesson-head">
                <p class="caption">{move || lesson.step.get().map(|place| place.lesson.title.clone())}</p>
                <button
                    class="icon"
                    hidden=is_embedded
                    aria-label=t!(leave_lesson)
                    on:click=move |_| settings.dispatch(Action::LeaveLesson)
                >
                    "×"
                </button>
            </div>
            <When is=move || lesson.files.has_failed() && problem().is_empty()>
                <Failure text=move || t!(lesson_failed, name = name()) on_retry=move || lesson.files.retry() />
            </When>
            <Note text=problem />
            <FaultList lines=listed />
            <When is=move || is_picked() && !problem().is_empty()><PickLessonButton /></When>
            <When is=awaits_student><p>{t!(name_first)}</p></When>
            <For
                each=move || lesson.step.get().filter(|_| !awaits_student.get())
                key=move |place| (Arc::as_ptr(&place.lesson) as usize, place.number, student.get())
                children=move |place| match place.step().cloned() {
                    Some(step) => Either::Left(view! { <StepPlayer step number=place.number total=place.lesson.steps.len() controls /> }),
                    None => Either::Right(view! { <Ending title=place.lesson.title.clone() recap=place.lesson.recap.clone() has_points=place.lesson.max_points() != 0 /> }),
                }
            />
            <SavedConfirmation />
        </section>
    }
}

/// It takes the focus when the learner has moved on to it.
#[component]
fn StepHeading(text: String) -> impl IntoView {
    let heading = NodeRef::<html::H2>::new();
    if expect_context::<LessonContext>().take_focus_request() {
        focus_on_mount(heading);
    }
    view! { <h2 node_ref=heading tabindex="-1">{text}</h2> }
}

#[component]
fn Ending(title: String, recap: Prose, has_points: bool) -> impl IntoView {
    let (lesson, (_, names)) = (expect_context::<LessonContext>(), lesson_names(COURSE));
    let is_embedded = expect_context::<SettingsContext>().slice(|settings| settings.page().embed);
    let next = move || {
        names
            .get()
            .into_iter()
            .flatten()
            .skip_while(|name| *name != lesson.name.get())
            .nth(1)
            .filter(|_| !is_embedded.get())
    };
    let is_empty = recap.is_empty();
    let heading = match (has_points, is_empty) {
        (true, _) => msg::your_result,
        (false, true) => msg::lesson_done,
        (false, false) => msg::lesson_recap,
    };
    let title = quote_text(&title);
    let farewell = if is_embedded.get_untracked() {
        t!(lesson_done_embedded, title = title)
    } else {
        t!(lesson_done_help, title = title)
    };
    view! {
        <StepHeading text=heading.text() />
        <When is=move || has_points><Grade /></When>
        <div class="prose recap" hidden=is_empty><Markdown prose=recap fill=Callback::new(|text| text) /></div>
        <p class="caption" hidden=has_points>{farewell}</p>
        <When is=move || next().is_some()>
            <button class="primary" on:click=move |_| next().into_iter().for_each(|next| lesson.open(&next, 1))>
                {t!(next_lesson)}
            </button>
        </When>
    }
}
