//! The user's corrections to how a table is parsed.

use reader::{Cause, Kind, ParseWarning};

use super::{Action, Setting, TableSettings};

fn with_membership<T: Clone + PartialEq>(list: &[T], item: T, is_member: bool) -> Vec<T> {
    let others: Vec<T> = list.iter().filter(|other| **other != item).cloned().collect();
    others.into_iter().chain(is_member.then_some(item)).collect()
}

/// Sets the header options and clears the column selection, since the column names will change.
fn list_header_settings(header: Option<bool>, names_line: Option<usize>) -> Vec<Setting> {
    vec![
        Setting::X(Vec::new()),
        Setting::Y(String::new()),
        Setting::Task(None),
        Setting::Header(header),
        Setting::Names(names_line),
    ]
}

impl TableSettings {
    /// `line = None` means that the table has no header.
    pub fn with_header_line(line: Option<usize>) -> Action {
        Action::from(list_header_settings(line.is_none().then_some(false), line))
    }

    pub fn with_sheet(sheet: String) -> Action {
        Action::from([list_header_settings(None, None), vec![Setting::Sheet(sheet), Setting::Sideways(None)]].concat())
    }

    /// `kind = None` lets the reader infer the column's kind.
    pub fn with_kind(&self, column: String, kind: Option<Kind>) -> Action {
        let classify = if column == self.y { (kind == Some(Kind::Text)).then_some(true) } else { self.classify };
        let categorical = with_membership(&self.words, column.clone(), kind == Some(Kind::Text));
        [
            Setting::Words(categorical),
            Setting::Numbers(with_membership(&self.numbers, column, kind == Some(Kind::Number))),
            Setting::Task(classify),
        ]
        .into()
    }

    pub fn with_alternative_parse(&self, warning: ParseWarning) -> Action {
        match warning.cause {
            Cause::Decimal { comma } => Setting::Decimal(Some(!comma)).into(),
            Cause::Date { day_first } => Setting::Dates(Some(!day_first)).into(),
            Cause::Guess { guess, is_reversed } => {
                Setting::Reread(with_membership(&self.reversed, guess, !is_reversed)).into()
            }
            Cause::Sideways { is_turned } => {
                Action::from([list_header_settings(None, None), vec![Setting::Sideways(Some(!is_turned))]].concat())
            }
            Cause::NamesLikeData => Self::with_header_line(None),
            Cause::RowsAbove | Cause::NamesBelow => Self::with_header_line(Some(warning.line)),
            Cause::OtherSheet => Self::with_sheet(warning.cell),
            Cause::OddCells(_) => self.with_kind(warning.column, Some(Kind::Text)),
            Cause::Ragged(_) | Cause::RowOrder => Action::All(Vec::new()),
        }
    }
}
