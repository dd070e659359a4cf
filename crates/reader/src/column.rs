//! What each column holds.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::layout::Table;
use crate::values::{Hints, Values, is_blank, is_missing, reads_as, votes};
use crate::{Corrections, Format, Kind, ROLE_COLUMN, ROW_ORDER, date, number};

/// Whole numbers cannot show that they only number the rows if some are skipped, so a name can say so.
const IDENTIFIER_WORDS: [&str; 11] = ["#", "id", "index", "row", "rownames", "no", "nr", "lp", "obs", "unnamed", "n°"];
const SERIES_NAMES: [&str; 6] = ["x", "t", "time", "day", "week", "month"];
/// Cells looked at to tell a column's kind.
const SAMPLE: usize = 200;

pub struct Column {
    pub name: String,
    /// In the grid; `None` for the rows' order.
    pub place: Option<usize>,
    pub kind: Kind,
    /// Distinct cells in the sample.
    pub variety: usize,
    pub is_identifier: bool,
    pub is_mostly_gaps: bool,
    pub hints: Hints,
    values: OnceCell<Values>,
}

impl Column {
    /// Read on first use.
    pub fn values(&self, table: &Table) -> &Values {
        self.values.get_or_init(|| Values::of(table, self))
    }

    pub fn cell<'a>(&self, table: &'a Table, row: usize) -> &'a str {
        self.place.map_or("", |place| table.cell(row, place))
    }

    fn new(name: &str, place: Option<usize>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            place,
            kind,
            variety: SAMPLE,
            is_identifier: true,
            is_mostly_gaps: false,
            hints: Hints::default(),
            values: OnceCell::new(),
        }
    }
}

/// Cells from all over the column, or wherever there are any. Also tells whether most are gaps.
fn sample(table: &Table, place: usize) -> (Vec<&str>, bool) {
    // A step that is a round number could keep meeting the same turn of a cycle.
    let rows = table.rows.len();
    let spread = (0..rows.min(SAMPLE))
        .map(|index| if rows <= SAMPLE { index } else { ((index as f64 * 0.618_034).fract() * rows as f64) as usize });
    let mut cells: Vec<&str> = spread.map(|row| table.cell(row, place)).filter(|cell| !is_blank(cell)).collect();
    let is_mostly_gaps = 2 * cells.len() < rows.min(SAMPLE);
    if cells.is_empty() {
        cells.extend(table.column(place).filter(|cell| !is_blank(cell)).take(SAMPLE));
    }
    (cells, is_mostly_gaps)
}

pub fn survey(table: &Table, format: &Format, corrections: &Corrections) -> Vec<Column> {
    let (mut columns, mut file_votes) = (Vec::new(), [0; 2]);
    // Holdout writes its dates with dashes, so its numbers are numbers.
    let is_exported = table.names.iter().any(|name| name == ROLE_COLUMN);
    for (name, place) in &table.columns {
        let (cells, is_mostly_gaps) = sample(table, *place);
        let filled = cells.iter().filter(|cell| !is_missing(cell)).count();
        let mostly = |kind: &Kind| 2 * cells.iter().filter(|cell| reads_as(*kind, cell)).count() > filled;
        let kind = match [&corrections.words, &corrections.numbers].map(|names| names.contains(name)) {
            [true, _] => Kind::Text,
            [_, true] => Kind::Number,
            _ if !is_exported && !names_an_identifier(name) && are_dates_like_numbers(&cells) => Kind::Date,
            _ => [Kind::Number, Kind::Date, Kind::Time].into_iter().find(mostly).unwrap_or(Kind::Text),
        };
        if kind == Kind::Number {
            let found = votes(cells.iter().map(|cell| number::readings(cell)));
            file_votes = [0, 1].map(|way| file_votes[way] + found[way]);
        }
        let distinct: HashSet<String> = cells
            .iter()
            .filter(|cell| kind == Kind::Text || !is_missing(cell))
            .map(|cell| cell.to_lowercase())
            .collect();
        let is_identifier = match kind {
            Kind::Text => 4 * distinct.len() > 3 * cells.len() && distinct.len() > 2,
            _ => kind == Kind::Number && numbers_rows(table, name, *place),
        };
        columns.push(Column {
            variety: distinct.len(),
            is_identifier,
            is_mostly_gaps,
            ..Column::new(name, Some(*place), kind)
        });
    }
    let semicolons = matches!(format, Format::Text { separator: ';', .. });
    for column in &mut columns {
        let has_commas = (0..table.rows.len().min(SAMPLE)).any(|row| column.cell(table, row).contains(','));
        let (answer, guess) = match column.kind {
            Kind::Date => (corrections.day_first, true),
            _ if file_votes == [0; 2] => (corrections.decimal_comma, semicolons && has_commas),
            _ => (corrections.decimal_comma, file_votes[1] > file_votes[0]),
        };
        let is_plain_file = file_votes[1] == 0 && (file_votes[0] > 0 || !semicolons);
        column.hints = Hints { answer, guess, is_plain_file, reversed: corrections.reversed.clone() };
    }
    if columns.iter().all(|column| column.name != ROW_ORDER) {
        columns.push(Column::new(ROW_ORDER, None, Kind::Order));
    }
    columns
}

/// Nobody pads a number as in 01.2023, and few amounts are like 20240131. A date or two may be mistyped.
fn are_dates_like_numbers(cells: &[&str]) -> bool {
    let slips = || cells.iter().filter(|cell| !is_missing(cell) && !reads_as(Kind::Date, cell)).count();
    cells.iter().any(|cell| is_padded(cell) || date::compact(cell).is_some()) && 6 * slips() < cells.len()
}

fn is_padded(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn names_an_identifier(name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.split([' ', '_', '.', ':', '-']).filter(|word| !word.is_empty());
    name.ends_with("Id")
        || match (words.next(), words.next_back()) {
            (Some(word), None | Some("names" | "0")) => IDENTIFIER_WORDS.contains(&word),
            (first, last) => matches!(first, Some("id" | "nr")) || last == Some("id"),
        }
}

/// Whether a column of numbers only tells the rows apart.
fn numbers_rows(table: &Table, name: &str, place: usize) -> bool {
    let cells = || table.column(place).take(SAMPLE).filter(|cell| cell.contains(|sign: char| sign.is_ascii_digit()));
    let Some(numbers) = cells().map(|cell| cell.trim_end_matches('.').parse::<u64>().ok()).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let (lower, is_distinct) = (name.to_lowercase(), numbers.iter().collect::<HashSet<_>>().len() == numbers.len());
    if names_an_identifier(name) || (name.ends_with("ID") && is_distinct) || (name == "#1" && table.header.is_some()) {
        return true;
    }
    // With no other column to put along x, 1, 2, 3… is the feature.
    if table.columns.len() < 3 || SERIES_NAMES.contains(&lower.as_str()) || numbers.len() < 3 {
        return false;
    }
    let counts = numbers[0] <= 1 && numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
    // Amounts vary in length or are round, and months such as 202401 come in order.
    let length = cells().next().map_or(0, str::len);
    let is_code = length >= 5
        && cells().all(|cell| cell.len() == length)
        && 3 * cells().filter(|cell| cell.ends_with('0')).count() < numbers.len()
        && !numbers.is_sorted();
    counts
        || (is_distinct && length >= 5 && cells().any(is_padded))
        || (is_distinct && is_code && numbers.len() >= 10 && place == table.columns[0].1)
}
