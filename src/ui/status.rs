//! What the page says about itself: problems, notes and the progress of long work.

use lab::i18n::join_sentences;
use lab::i18n::number::format_percent;
use lab::settings::Settings;
use lab::summary::errors;
use lab::t;
use leptos::prelude::*;

use super::table::TableMessages;
use super::widgets::{Alert, Failure, Note, Styled};
use crate::browser::engine::confirm_long_work;
use crate::state::{Activity, LanguageContext, Notices, SettingsContext, ViewContext, select};
use crate::ui::views::OfferButton;
use crate::ui::widgets::When;

#[component]
pub fn Messages() -> impl IntoView {
    let (view, activity) = (expect_context::<ViewContext>(), expect_context::<Activity>());
    let (notices, language) = (expect_context::<Notices>(), expect_context::<LanguageContext>());
    let problems =
        move || join_sentences(&[notices.error.get(), errors::describe_rejected_values(&notices.link_errors.read())]);
    let view_notes = view.select(|model| model.notes.clone());
    let notes = move || join_sentences(&[errors::describe_unknown_keys(&notices.link_errors.read()), view_notes.get()]);
    view! {
        <When is=language.has_failed>
            <Failure text=t!(language_failed) on_retry=move || language.retry() />
        </When>
        <When is=activity.has_failed>
            <Failure text=t!(engine_failed) on_retry=move || activity.retry.notify() />
        </When>
        <Alert text=problems />
        <Alert text=view.select(|model| model.alert.clone()) />
        <When is={expect_context::<SettingsContext>().slice(Settings::is_table)}><TableMessages /></When>
        <Note text=notes />
        <When is=view.select(|model| model.leakage_notice.is_some())>
            <p class="note" role="status" translate="no">
                <Styled text=view.select(|model| model.leakage_notice.clone().unwrap_or_default().text) /> " "
                <OfferButton offer=view.select(|model| model.leakage_notice.clone().map(|notice| notice.offer)) />
            </p>
        </When>
    }
}

/// A bar while work runs, or a question if it would take long.
#[component]
pub fn Progress() -> impl IntoView {
    let progress = expect_context::<Activity>().progress;
    let fraction = move || progress.get().map_or(0.0, |progress| progress.fraction);
    let question = select(progress, |progress| {
        progress
            .and_then(|progress| Some(errors::describe_long_job(progress.fit_count, progress.unconfirmed_seconds?)))
            .unwrap_or_default()
    });
    let is_refused = select(progress, |progress| {
        progress.and_then(|progress| progress.unconfirmed_seconds) >= Some(errors::MAX_JOB_SECONDS)
    });
    view! {
        <When is=select(progress, |progress| progress.is_some_and(|progress| progress.unconfirmed_seconds.is_none()))>
            <div class="progress" translate="no">
                <progress aria-label=t!(working) value=fraction></progress>
                <span aria-hidden="true">{move || t!(working_share, share = format_percent(fraction(), 0))}</span>
            </div>
        </When>
        <When is=select(question, |question| !question.is_empty())>
            <div class="card consent" role="status">
                <p>{question}</p>
                <button class="primary" data-action="run" hidden=is_refused on:click=|_| confirm_long_work()>{t!(long_job_run)}</button>
            </div>
        </When>
    }
}
