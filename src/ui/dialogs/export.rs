//! The Export dialog: the Python script and the rows.

use engine::protocol;
use lab::export::{python, rows};
use lab::i18n::{Msg, format_if, join_sentences, msg};
use lab::settings::{Key, Settings};
use lab::t;
use leptos::prelude::*;

use super::export_charts::ChartExport;
use crate::browser::download;
use crate::state::{Activity, DataContext, Job, SettingsContext, ViewContext};
use crate::ui::widgets::{Copyable, Disclosure, Prose, When};

/// More text than this would stall the page in a `<pre>`.
const MAX_SHOWN_BYTES: usize = 200_000;

/// Whether a contest's private scores are still hidden.
fn is_contest_open(settings: &Settings) -> bool {
    settings.is_key_active(Key::Closed) && !settings.contest().closed
}

#[component]
pub fn ExportPanel() -> impl IntoView {
    let (data, has_error) =
        (expect_context::<DataContext>().properties, expect_context::<ViewContext>().select(|model| model.has_error));
    let has_rows = expect_context::<SettingsContext>().slice(|settings| settings.is_key_active(Key::Data));
    view! {
        <When is=move || !has_rows.get() || (data.read().row_count > 0 && !has_error.get()) fallback=|| view! { <p>{t!(export_nothing)}</p> }>
            <h3>{t!(export_python)}</h3>
            <ScriptExport />
            <When is=has_rows>
                <h3>{t!(export_rows)}</h3>
                <RowsExport />
            </When>
            <h3>{t!(export_charts)}</h3>
            <ChartExport />
        </When>
    }
}

/// An exported text, or why there is none.
type TextJob = Job<Result<String, String>>;

fn get_text(job: TextJob) -> String {
    job.done().and_then(|result| (*result).clone().ok()).unwrap_or_default()
}

#[component]
fn ScriptExport() -> impl IntoView {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    let script = TextJob::new(move || Some(protocol::Job::Script(view.create_request())));
    let text = Memo::new(move |_| get_text(script));
    let help = move || match script.done().as_deref() {
        Some(Err(reason)) => reason.clone(),
        _ => join_sentences(&[
            t!(python_help),
            t!(python_version, version = python::MIN_SCIKIT_LEARN),
            format_if(python::has_scikit_learn_caveat(&text.read()), || t!(python_may_differ)),
            format_if(is_contest_open(&settings.get()), || t!(python_contest_open)),
            format_if(text.read().contains(rows::FILE_NAME), || t!(python_needs_csv, name = rows::FILE_NAME)),
        ]),
    };
    view! {
        <Prose class="caption" text=help />
        <Copyable name="python" label=msg::export_python action=msg::copy_script text>
            <DownloadButton
                action="download-python"
                label=msg::download
                on_save=move || download::save_text("holdout.py", &text.read(), "text/x-python")
            />
        </Copyable>
    }
}

#[component]
fn RowsExport() -> impl IntoView {
    let (view, data) = (expect_context::<ViewContext>(), expect_context::<DataContext>().properties);
    // The predictions take every fit again, so they wait until they are asked for.
    let create_job = move |is_requested: Signal<bool>| {
        TextJob::new(move || is_requested.get().then(|| protocol::Job::Csv(view.create_request())))
    };
    let is_saving = RwSignal::new(false);
    let file = create_job(is_saving.into());
    Effect::new(move || {
        if let Some(file) = file.done() {
            file.iter().for_each(|text| download::save_csv(rows::FILE_NAME, text));
            is_saving.set(false);
        }
    });
    let help = expect_context::<SettingsContext>().derive(move |settings| {
        let is_sealed =
            settings.get_split_config().has_final_test() && (!settings.final_test().open || data.read().is_test_blank);
        join_sentences(&[t!(rows_help), format_if(is_sealed || is_contest_open(settings), || t!(rows_sealed))])
    });
    let render_text = move || {
        let job = create_job(true.into());
        view! { <SelectableText name="csv" label=msg::export_rows text=move || get_text(job) /> }
    };
    view! {
        <Prose class="caption" text=help />
        <div class="row">
            <DownloadButton action="download-csv" label=msg::download_csv on_save=move || is_saving.set(true) />
        </div>
        <Disclosure title=msg::download_blocked>{render_text()}</Disclosure>
    }
}

/// It does nothing while the file is not ready.
#[component]
pub fn DownloadButton(action: &'static str, label: Msg, #[prop(into)] on_save: Callback<()>) -> impl IntoView {
    let is_busy = expect_context::<Activity>().is_busy;
    let save = move |_| {
        if !is_busy.get() {
            on_save.run(());
        }
    };
    view! {
        <button data-action=action aria-disabled=move || is_busy.get().then_some("true") on:click=save>{label.text()}</button>
    }
}

/// The way out where a frame blocks downloads, which it does without telling.
#[component]
pub fn AsText(name: &'static str, label: Msg, #[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <Disclosure title=msg::download_blocked><SelectableText name label text /></Disclosure> }
}

#[component]
fn SelectableText(name: &'static str, label: Msg, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    let is_short = move || text.read().len() <= MAX_SHOWN_BYTES;
    view! {
        <When is=is_short fallback=move || view! { <textarea readonly wrap="off" aria-label=label.text() prop:value=text></textarea> }>
            <Copyable name label action=msg::copy_text text />
        </When>
    }
}
