//! Describes how a file was parsed, or why parsing failed.

use reader::{
    Format, Kind, MAX_BYTES, MAX_CATEGORIES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, ParsedTable,
    ROW_ORDER, Refusal, Skip,
};

use crate::experiment::{LoadedTable, TableFailure};
use crate::i18n::{format_if, join_non_empty, join_sentences, quote_text};
use crate::settings::{ColumnChoice, Settings};
use crate::t;

pub fn describe_table_failure(failure: &TableFailure) -> String {
    match failure {
        TableFailure::NotChosen => String::new(),
        TableFailure::Unreadable => t!(file_unreadable),
        TableFailure::OtherOrigin(path) => t!(src_other_origin, path = quote_text(path)),
        TableFailure::Unavailable(path) => t!(src_failed, path = quote_text(path)),
        TableFailure::Reader => t!(reader_failed),
        TableFailure::Refused(reason) => describe_refusal(reason),
    }
}

pub fn describe_refused_file(name: &str, reason: &TableFailure) -> String {
    t!(file_refused, name = quote_text(name), problem = describe_table_failure(reason))
}

/// Empty if the table has every column that was requested.
pub fn describe_missing_columns(parsed: &ParsedTable) -> String {
    let missing: Vec<String> = parsed.missing.iter().map(|name| quote_text(name)).collect();
    format_if(!missing.is_empty(), || t!(file_lacks_columns, columns = missing.join(", ")))
}

/// Why `table` yields no dataset, or which requested columns it lacks.
pub fn describe_table_error(table: &LoadedTable) -> String {
    match &table.parsed {
        Ok(parsed) => join_sentences(&[
            describe_missing_columns(parsed),
            parsed.rows.as_ref().err().map(describe_refusal).unwrap_or_default(),
        ]),
        Err(reason) => describe_table_failure(reason),
    }
}

fn describe_refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Empty => t!(file_empty),
        Refusal::TooLarge => t!(file_too_large, megabytes = MAX_BYTES >> 20),
        Refusal::TooManyRows => t!(file_too_many_rows, most = MAX_ROWS),
        Refusal::TooManyColumns => t!(file_too_many_columns, most = MAX_COLUMNS),
        Refusal::UnpacksTooLarge => t!(file_unpacks_too_large, megabytes = (MAX_UNPACKED_BYTES >> 20) as usize),
        Refusal::NotATable => t!(file_not_a_table),
        Refusal::NoSuchSheet { sheet } => t!(file_no_such_sheet, sheet = quote_text(sheet)),
        Refusal::BadWorkbook => t!(file_bad_workbook),
        Refusal::UnclosedQuote { line } => t!(file_unclosed_quote, line = line.to_string()),
        Refusal::Ragged { line, cells, expected } => {
            t!(file_ragged, line = line.to_string(), cells = *cells, expected = *expected)
        }
        Refusal::NoColumnsToUse => t!(file_no_columns),
        Refusal::TooManyCategories { column } => {
            t!(file_too_many_categories, column = quote_text(column), most = MAX_CATEGORIES)
        }
        Refusal::TooManyClasses { column } => {
            t!(file_too_many_classes, column = quote_text(column), most = MAX_CLASSES)
        }
        Refusal::TooFewRows { rows } => t!(file_too_few_rows, rows = *rows),
    }
}

/// The file's name, or the sample's title and credit.
pub fn describe_origin(settings: &Settings) -> String {
    match settings.data().kind {
        _ if settings.get_source().is_sample() => {
            format!("{}. {}", settings.get_source().choice.label.text(), settings.get_source().choice.help.text())
        }
        _ => format_if(!settings.table().file.is_empty(), || format!("{}.", settings.table().file)),
    }
}

pub fn describe_file_format(parsed: &ParsedTable) -> String {
    let format = match &parsed.format {
        Format::Workbook { sheet, .. } => t!(read_workbook, sheet = quote_text(sheet)),
        Format::Text { separator, encoding } => {
            let separator = match separator {
                ',' => t!(commas),
                ';' => t!(semicolons),
                '\t' => t!(tabs),
                ' ' => t!(spaces),
                other => quote_text(&other.to_string()),
            };
            t!(read_text, encoding = *encoding, separator = separator)
        }
    };
    let decimal_comma = parsed.rows.as_ref().is_ok_and(|rows| rows.decimal_comma);
    join_sentences(&[
        format,
        if decimal_comma { t!(read_decimal_commas) } else { String::new() },
        format_if(parsed.names_line.is_none(), || t!(read_no_header)),
    ])
}

/// The number of rows used, and why each other line was skipped.
pub fn describe_row_usage(parsed: &ParsedTable) -> String {
    let (Ok(rows), counts) = (&parsed.rows, &parsed.left_out.counts) else { return String::new() };
    let is_row = |reason: &Skip| matches!(reason, Skip::Gap(_) | Skip::OddCell(_) | Skip::Ragged);
    let skipped_row_count: usize = counts.iter().filter(|(reason, _)| is_row(reason)).map(|(_, lines)| lines).sum();
    let skip_reasons: Vec<String> = counts
        .iter()
        .map(|(skip, lines)| t!(lines_for, lines = *lines, reason = describe_skip_reason(parsed, *skip)))
        .collect();
    join_sentences(&[
        match skipped_row_count {
            0 if counts.is_empty() => t!(rows_all, rows = rows.count),
            0 => t!(rows_plain, rows = rows.count),
            _ => t!(rows_some, used = rows.count, rows = rows.count + skipped_row_count),
        },
        format_if(!skip_reasons.is_empty(), || t!(lines_skipped, reasons = join_non_empty(&skip_reasons, "; "))),
        format_if(rows.keeps_incomplete && rows.incomplete > 0, || t!(rows_filled, rows = rows.incomplete)),
    ])
}

pub fn describe_skip_reason(parsed: &ParsedTable, reason: Skip) -> String {
    match reason {
        Skip::Above => t!(skip_above),
        Skip::Below => t!(skip_below),
        Skip::Note => t!(skip_note),
        Skip::Units => t!(skip_units),
        Skip::RepeatedNames => t!(skip_names),
        Skip::Summary => t!(skip_summary),
        Skip::Ragged => t!(skip_ragged),
        Skip::Gap(column) => t!(skip_gap, column = quote_text(&parsed.columns[column].0)),
        Skip::OddCell(column) => t!(skip_odd, column = quote_text(&parsed.columns[column].0)),
    }
}

pub fn format_column_kind(kind: Kind) -> String {
    match kind {
        Kind::Number | Kind::Order => t!(kind_numbers),
        Kind::Date => t!(kind_dates),
        Kind::Time => t!(kind_times),
        Kind::Text => t!(kind_words),
    }
}

pub fn format_column_label(name: String) -> String {
    if name == ROW_ORDER { t!(row_order) } else { name }
}

pub fn format_feature_toggle(columns: &ColumnChoice) -> String {
    match columns.uses_all_features() {
        true => t!(use_one_column, columns = columns.x.len()),
        false => t!(use_all_columns, columns = columns.list_usable_features().len()),
    }
}
