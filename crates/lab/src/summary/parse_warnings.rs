//! Describes the parse warnings of a table, and the alternative interpretation of each.

use reader::{Cause, Guess, ParseWarning};

use crate::i18n::{join_sentences, quote_text};
use crate::t;

pub fn describe_warning(warning: &ParseWarning) -> String {
    let (line, column, cell) = (warning.line.to_string(), quote_text(&warning.column), quote_text(&warning.cell));
    match warning.cause {
        Cause::Decimal { .. } | Cause::Date { .. } => {
            t!(doubt, cell = cell, column = column, way = describe_interpretation(warning.cause, false))
        }
        Cause::Guess { guess, is_reversed } => {
            let cause = match guess {
                Guess::Summary => t!(doubt_summary, line = line, cell = cell),
                Guess::Quotes => t!(doubt_quotes, line = line),
                Guess::End => t!(doubt_end, line = line, cell = cell),
                Guess::Percent => t!(doubt_percent, column = column, cell = cell),
                Guess::Codes => t!(doubt_codes, column = column, cell = cell),
            };
            join_sentences(&[cause, t!(doubt_read, way = describe_heuristic(guess, is_reversed))])
        }
        Cause::Sideways { .. } => {
            join_sentences(&[t!(doubt_sideways), t!(doubt_read, way = describe_interpretation(warning.cause, false))])
        }
        Cause::NamesLikeData => t!(doubt_names, line = line, cell = cell),
        Cause::RowsAbove => t!(doubt_above, line = line),
        Cause::NamesBelow => t!(doubt_below, line = line, cell = cell),
        Cause::OtherSheet => t!(doubt_sheet, sheet = column, other = cell),
        Cause::OddCells(cells) => t!(doubt_odd, line = line, cell = cell, column = column, cells = cells),
        Cause::Ragged(lines) => t!(doubt_ragged, line = line, cell = cell, lines = lines),
        Cause::RowOrder => t!(doubt_row_order),
    }
}

/// The label of the button that selects the alternative interpretation; empty if there is none.
pub fn describe_alternative(warning: &ParseWarning) -> String {
    let interpretation = match warning.cause {
        Cause::Decimal { .. } | Cause::Date { .. } | Cause::Sideways { .. } => {
            describe_interpretation(warning.cause, true)
        }
        Cause::Guess { guess, is_reversed } => describe_heuristic(guess, !is_reversed),
        Cause::NamesLikeData => t!(as_data),
        Cause::RowsAbove | Cause::NamesBelow => t!(from_line, line = warning.line.to_string()),
        Cause::OtherSheet => t!(from_sheet, sheet = quote_text(&warning.cell)),
        Cause::OddCells(_) => t!(as_words),
        Cause::Ragged(_) | Cause::RowOrder => return String::new(),
    };
    t!(doubt_other, way = interpretation)
}

fn describe_interpretation(cause: Cause, is_alternative: bool) -> String {
    match cause {
        Cause::Decimal { comma } if comma != is_alternative => t!(with_decimal_comma),
        Cause::Decimal { .. } => t!(with_decimal_point),
        Cause::Sideways { is_turned } if is_turned != is_alternative => t!(with_names_down),
        Cause::Sideways { .. } => t!(with_names_across),
        Cause::Date { day_first } if day_first != is_alternative => t!(with_day_first),
        _ => t!(with_month_first),
    }
}

fn describe_heuristic(guess: Guess, is_reversed: bool) -> String {
    match (guess, is_reversed) {
        (Guess::Summary, false) => t!(as_summary),
        (Guess::Summary, true) => t!(as_data),
        (Guess::Quotes, false) => t!(as_rows),
        (Guess::Quotes, true) => t!(as_one_cell),
        (Guess::End, false) => t!(as_the_end),
        (Guess::End, true) => t!(as_one_table),
        (Guess::Percent, false) => t!(as_percent),
        (Guess::Codes, true) => t!(as_gap),
        (Guess::Percent, true) | (Guess::Codes, false) => t!(as_written),
    }
}
