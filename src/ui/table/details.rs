//! A table's preview, where its reading is shown and corrected.

use lab::i18n::{Msg, join_sentences, msg};
use lab::settings::{Key, TableSettings};
use lab::summary::parsed_table;
use lab::t;
use lab::view_model::Table;
use leptos::prelude::*;
use reader::{Format, Kind, ParsedTable};

use super::columns::LabelledDropdown;
use super::intake::WaysIn;
use crate::state::{Notices, SettingsContext, TableContext, ViewContext, derive_signal};
use crate::ui::widgets::{Alert, Checkbox, DataTable, Prose, When};

#[component]
pub fn TableDetails() -> impl IntoView {
    let problem = expect_context::<Notices>().error;
    view! {
        <Alert text=problem />
        <Preview />
        <h3>{t!(another_table)}</h3>
        <WaysIn />
    }
}

#[component]
pub fn Preview() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let summary = move |found: &ParsedTable| {
        join_sentences(&[
            parsed_table::describe_origin(&settings.get()),
            parsed_table::describe_file_format(found),
            parsed_table::describe_row_usage(found),
        ])
    };
    view! {
        <When is=move || tables.has_reading()>
            <Prose text=move || tables.with_reading(summary).unwrap_or_default() />
            <When is=move || tables.with_reading(|reading| reading.left_out.lines.is_empty()) == Some(false)>
                <DataTable table=derive_table(msg::lines_left_out, lines_left_out) attr:data-left-out="" />
            </When>
            <DataTable table=derive_table(msg::first_rows, first_rows) />
            <Corrections />
        </When>
    }
}

#[component]
fn Corrections() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let of_reading =
        move |read: fn(&ParsedTable) -> Vec<(String, String)>| move || tables.with_reading(read).unwrap_or_default();
    let names_line = move || tables.with_reading(|reading| reading.names_line).flatten();
    let first_line = move || tables.with_reading(|reading| Some(reading.top_lines.first()?.0)).flatten();
    let sheet = |reading: &ParsedTable| {
        if let Format::Workbook { sheet, .. } = &reading.format { sheet.clone() } else { String::new() }
    };
    view! {
        <h3>{t!(corrections)}</h3>
        <div class="corrections">
            <When is=move || { of_reading(sheets)().len() > 1 }>
                <LabelledDropdown
                    label=Key::Sheet.label().text()
                    name=Key::Sheet.name()
                    options=of_reading(sheets)
                    value=move || tables.with_reading(sheet).unwrap_or_default()
                    on_pick=move |sheet: String| settings.dispatch(TableSettings::with_sheet(sheet))
                />
            </When>
            <Checkbox
                name=Key::Header.name()
                label=t!(header)
                checked=move || names_line().is_some()
                on_toggle=move || settings.dispatch(TableSettings::with_header_line(first_line().filter(|_| names_line().is_none())))
            />
            <When is=move || names_line().is_some()>
                <LabelledDropdown
                    label=Key::Names.label().text()
                    name=Key::Names.name()
                    options=of_reading(top_lines)
                    value=move || names_line().unwrap_or_default().to_string()
                    on_pick=move |line: String| settings.dispatch(TableSettings::with_header_line(line.parse().ok()))
                />
            </When>
            <For each=move || tables.with_reading(column_names).unwrap_or_default() key=Clone::clone let:column>
                <KindPicker column />
            </For>
        </div>
    }
}

#[component]
fn KindPicker(column: String) -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let column = StoredValue::new(column);
    let kind = move || {
        tables
            .with_reading(|reading| Some(reading.columns.iter().find(|(name, _)| *name == *column.read_value())?.1))
            .flatten()
    };
    // Dates and times cannot be asked for, since any column that holds them is found to.
    let options = move || {
        let kinds = [
            ("found", t!(kind_automatic, kind = kind().map(parsed_table::format_column_kind).unwrap_or_default())),
            ("numbers", t!(kind_numbers)),
            ("words", t!(kind_words)),
        ];
        kinds.map(|(value, label)| (value.to_owned(), label)).to_vec()
    };
    let value = move || match settings.get().table() {
        table if table.words.contains(&column.read_value()) => "words".to_owned(),
        table if table.numbers.contains(&column.read_value()) => "numbers".into(),
        _ => "found".into(),
    };
    let on_pick = move |value: String| {
        let kind = (value != "found").then_some(if value == "words" { Kind::Text } else { Kind::Number });
        settings.dispatch(settings.get().table().with_kind(column.get_value(), kind));
    };
    view! { <LabelledDropdown label=column.get_value() name="kind" options value on_pick attr:translate="no" /> }
}

fn sheets(reading: &ParsedTable) -> Vec<(String, String)> {
    let Format::Workbook { sheets, .. } = &reading.format else { return Vec::new() };
    let option = |(name, is_hidden): &(String, bool)| {
        (name.clone(), if *is_hidden { t!(sheet_hidden, sheet = *name) } else { name.clone() })
    };
    sheets.iter().map(option).collect()
}

fn top_lines(reading: &ParsedTable) -> Vec<(String, String)> {
    reading.top_lines.iter().map(|(line, start)| (line.to_string(), format!("{line}: {start}"))).collect()
}

/// The file's own columns.
fn column_names(reading: &ParsedTable) -> Vec<String> {
    reading.columns.iter().filter(|(_, kind)| *kind != Kind::Order).map(|(name, _)| name.clone()).collect()
}

/// The headers and the rows.
type Cells = (Vec<String>, Vec<Vec<String>>);

fn first_rows(reading: &ParsedTable) -> Cells {
    (column_names(reading), reading.preview.clone())
}

fn lines_left_out(reading: &ParsedTable) -> Cells {
    let lines = reading.left_out.lines.iter().map(|(line, reason, start)| {
        vec![line.to_string(), parsed_table::describe_skip_reason(reading, *reason), start.clone()]
    });
    (vec![t!(line), t!(reason), t!(line_start)], lines.collect())
}

fn derive_table(caption: Msg, list_cells: fn(&ParsedTable) -> Cells) -> ReadSignal<Table> {
    let (tables, pages) = (expect_context::<TableContext>(), expect_context::<ViewContext>().table_pages);
    derive_signal(move || {
        let (headers, rows) = tables.with_reading(list_cells).unwrap_or_default();
        pages.read().create_table(caption.text(), headers, rows.len(), &|row| rows[row].iter().cloned().collect())
    })
}
