//! Asks whose homework this is.

use lab::i18n::{format_if, quote_text};
use lab::settings::{Key, Settings};
use lab::t;
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

use super::widgets::{Note, Prose};
use crate::browser::text::normalize_nfc;
use crate::state::{Answers, CourseContext, Drafts, LessonContext, SettingsContext, SettingsHistory};

#[component]
pub fn HomeworkCard() -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let (student, seed) = (settings.text_of(Key::Student), settings.slice(Settings::compute_student_seed));
    let history = expect_context::<SettingsHistory>();
    let is_changing = RwSignal::new(false);
    let (lesson, answers) = (expect_context::<LessonContext>(), expect_context::<Answers>());
    let has_fixed_student = expect_context::<CourseContext>().has_fixed_student;
    let draft = expect_context::<Drafts>().bind_field(Key::Student.name());
    let field_text = move || {
        let student = student.get();
        Some(draft.get_untracked()).filter(|draft| !draft.is_empty()).unwrap_or(student)
    };
    // A lesson has no room for the card once it knows its student.
    let is_settled = move || lesson.is_open() && (has_fixed_student || (seed.get().is_some() && !is_changing.get()));
    let name = NodeRef::<html::Input>::new();
    // Not a form, which a sandboxed frame would not let submit.
    let submit = move || {
        if let Some(name) = name.get() {
            is_changing.set(false);
            draft.set(String::new());
            let student = normalize_nfc(name.value().trim());
            if lesson.is_open() { answers.start_as(student) } else { history.start_homework(student) }
        }
    };
    let submit_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            submit();
        }
    };
    let help = move || {
        seed.get().map_or_else(
            || if lesson.is_open() { t!(homework_ask_graded) } else { t!(homework_ask) },
            |seed| t!(homework_seed, seed = seed.to_string()),
        )
    };
    view! {
        <p class="caption student" hidden=move || !is_settled() translate="no">
            {move || t!(working_as, name = quote_text(&student.read()))} " "
            <button class="link" hidden=has_fixed_student on:click=move |_| is_changing.set(true)>{t!(change_name)}</button>
        </p>
        <div class="card row homework" hidden=is_settled>
            <label class="field">
                {t!(student)}
                <input
                    node_ref=name
                    name=Key::Student.name()
                    autocomplete="off"
                    maxlength="50"
                    prop:value=field_text
                    on:input:target=move |event| draft.set(event.target().value())
                    on:keydown=submit_on_enter
                />
            </label>
            <button class="primary" on:click=move |_| submit()>{t!(homework_start)}</button>
            <Prose class="caption" role="status" text=help />
        </div>
        <Note text=settings.slice(|settings| format_if(!settings.differs_by_student() && settings.lesson().name.is_empty(), || t!(homework_same))) />
    }
}
