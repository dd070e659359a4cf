//! The ways in: picking, dropping or pasting a table, or choosing a sample.

use lab::descriptor::source;
use lab::i18n::quote_text;
use lab::settings::{DATA, DataKind, Key, Setting};
use lab::t;
use leptos::prelude::*;
use leptos::{ev, html};
use web_sys::{DataTransfer, Event, File, HtmlInputElement};

use super::details::Preview;
use crate::browser::events::listen_on_window;
use crate::browser::focus;
use crate::browser::lesson_files::is_archive;
use crate::state::{Drafts, LessonContext, SettingsContext, TableContext};
use crate::ui::lesson::files_of;
use crate::ui::widgets::Prose;

/// The page's input for a table, which other buttons press.
#[derive(Clone, Copy, Default)]
pub struct FileInput(NodeRef<html::Input>);

/// It also takes files dropped, a lesson's included, or text pasted, anywhere on the page.
#[component]
pub fn FilePicker() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let lesson = expect_context::<LessonContext>();
    let receive = move |event: &Event, transfer: Option<DataTransfer>| {
        let transfer = transfer.filter(|_| !settings.get_untracked().page().hides(Key::Data))?;
        let files = files_of(transfer.files());
        let is_of_lesson = |file: &File| {
            is_archive(file) || file.name().to_ascii_lowercase().trim_end_matches(".txt").ends_with(".toml")
        };
        let text = transfer.get_data("text/plain").unwrap_or_default();
        if files.iter().any(is_of_lesson) {
            lesson.open_files(files);
        // A spreadsheet offers a picture of its cells too, so text comes before any other file.
        } else if text.trim().contains(['\n', '\r'])
            && !focus::target_matches(event, "input:not([type]), dialog textarea")
        {
            tables.open_text(t!(pasted_table), &text);
        } else {
            tables.open_file(files.into_iter().next()?);
        }
        event.prevent_default();
        Some(())
    };
    listen_on_window(ev::dragover, |event| event.prevent_default());
    listen_on_window(ev::drop, move |event| _ = receive(&event, event.data_transfer()));
    listen_on_window(ev::paste, move |event| _ = receive(&event, event.clipboard_data()));
    let pick = move |input: HtmlInputElement| {
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            tables.open_file(file);
        }
        // So that the same file can be chosen again after it has been mended.
        input.set_value("");
    };
    let FileInput(input) = expect_context();
    view! { <input node_ref=input type="file" hidden on:change:target=move |event| pick(event.target()) /> }
}

/// Stands in for the view while there is no table to show.
#[component]
pub fn IntakeCard() -> impl IntoView {
    let (file, tables) = (expect_context::<SettingsContext>().text_of(Key::File), expect_context::<TableContext>());
    let prompt = move || match file.get() {
        _ if tables.is_reading() => t!(reading_file),
        name if !name.is_empty() && tables.failure().is_some() => t!(intake_awaited, name = quote_text(&name)),
        _ => t!(intake_prompt),
    };
    view! {
        <section class="card intake">
            <h2>{t!(intake_title)}</h2>
            <Prose text=prompt />
            <Preview />
            <WaysIn />
        </section>
    }
}

#[component]
pub fn WaysIn() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let (FileInput(picker), typed) = (expect_context(), expect_context::<Drafts>().bind_field("table"));
    let sample = move |&kind: &DataKind| {
        let choice = DATA.get_choice(kind);
        view! {
            <li>
                <button on:click=move |_| settings.dispatch(Setting::Data(kind))>{choice.label.text()}</button>
                <span class="caption">{choice.help.text()}</span>
            </li>
        }
    };
    view! {
        <div class="drop-zone">
            <button class="primary" on:click=move |_| picker.get().iter().for_each(|picker| picker.click())>{t!(choose_file)}</button>
            <span>{t!(or_drop)}</span>
        </div>
        <div class="row">
            <textarea rows="3" aria-label=t!(paste_here) placeholder=t!(paste_here) bind:value=typed></textarea>
            <button on:click=move |_| tables.open_text(t!(pasted_table), &typed.get())>{t!(use_text)}</button>
        </div>
        <p class="caption">{t!(intake_privacy)}</p>
        <h3>{t!(samples)}</h3>
        <ul class="samples">{DATA.values.iter().filter(|kind| source::describe(**kind).is_sample()).map(sample).collect_view()}</ul>
    }
}
