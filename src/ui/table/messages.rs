//! The table's problems and doubts, above the view.

use lab::experiment::TableFailure;
use lab::settings::Key;
use lab::summary::{parse_warnings, parsed_table};
use lab::t;
use leptos::prelude::*;

use crate::state::{SettingsContext, TableContext};
use crate::ui::widgets::{Alert, Styled, When};

/// The rest wait until these are settled or their columns are dropped, and would push the charts off the screen.
const MAX_DOUBTS: usize = 3;

#[component]
pub fn TableMessages() -> impl IntoView {
    let tables = expect_context::<TableContext>();
    let count = move || tables.with_reading(|reading| reading.doubts.len()).unwrap_or(0);
    view! {
        <Alert text=move || tables.current().map(|table| parsed_table::describe_table_error(&table)).unwrap_or_default() />
        <When is=move || tables.failure().is_some_and(|failure| failure != TableFailure::NotChosen)>
            <p>
                <button on:click=move |_| tables.retry()>{t!(try_again)}</button>
            </p>
        </When>
        // Keyed by position, so that the focus stays on a button whose reading has just been reversed.
        <For each=move || 0..count().min(MAX_DOUBTS) key=|index| *index let:index>
            <DoubtNote index />
        </For>
        <When is=move || { count() > MAX_DOUBTS }>
            <details>
                <summary>{move || t!(doubts_more, notes = count().saturating_sub(MAX_DOUBTS))}</summary>
                <For each=move || MAX_DOUBTS..count() key=|index| *index let:index>
                    <DoubtNote index />
                </For>
            </details>
        </When>
    }
}

#[component]
fn DoubtNote(index: usize) -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let doubt = move || tables.with_reading(|reading| reading.doubts.get(index).cloned()).flatten();
    let other = move || doubt().as_ref().map(parse_warnings::describe_alternative).unwrap_or_default();
    // Homework is marked on the reading that its author chose.
    let may_reread = settings.slice(|settings| {
        !settings.page().hides(Key::Reread)
            && (settings.homework().number.is_none() || settings.lesson().name.is_empty())
    });
    let read_the_other_way = move |_| {
        if let Some(doubt) = doubt() {
            settings.dispatch(settings.get().table().with_alternative_parse(doubt));
        }
    };
    view! {
        <p class="note" role="status" translate="no" data-doubt="">
            <Styled text=move || doubt().as_ref().map(parse_warnings::describe_warning).unwrap_or_default() />
            " "
            <When is=move || !other().is_empty() && may_reread.get()>
                <button class="link" data-action="other-reading" on:click=read_the_other_way>{other}</button>
            </When>
        </p>
    }
}
