//! Reads a column's cells as numbers, and says where that could be wrong.

use crate::column::Column;
use crate::layout::{Table, tidy};
use crate::{Cause, Guess, Kind, LARGEST_NUMBER, ParseWarning, date, number};

/// What programs write for a gap.
const NO_VALUE: [&str; 8] = ["", "na", "n/a", "n.a.", "nan", "null", "<na>", "?"];

/// A gap in any column: one of the usual marks, or a spreadsheet's error such as `#N/A` or `#¡DIV/0!`.
pub fn is_blank(cell: &str) -> bool {
    let is_error = |rest: &str| {
        (rest.ends_with(['!', '?']) || rest.contains('/'))
            && !rest.contains(|sign: char| sign.is_lowercase() || sign == ' ')
    };
    NO_VALUE.iter().any(|word| cell.eq_ignore_ascii_case(word)) || cell.strip_prefix('#').is_some_and(is_error)
}

/// A gap among numbers, where a dash or a colon is one too.
pub fn is_missing(cell: &str) -> bool {
    !cell.starts_with(|sign: char| sign.is_ascii_digit())
        && (is_blank(cell) || cell == "None" || (cell != "#" && !cell.contains(char::is_alphanumeric)))
}

fn readings(kind: Kind, cell: &str, first_year: i32) -> [Option<f64>; 2] {
    match kind {
        Kind::Date => date::readings(cell, first_year),
        Kind::Time => [date::hours(cell); 2],
        _ => number::readings(cell),
    }
}

pub fn reads_as(kind: Kind, cell: &str) -> bool {
    readings(kind, cell, date::USUAL_FIRST_YEAR) != [None; 2]
}

pub fn kind_of(cell: &str) -> Option<Kind> {
    [Kind::Number, Kind::Date, Kind::Time].into_iter().find(|kind| reads_as(*kind, cell))
}

pub fn is_value(cell: &str) -> bool {
    kind_of(cell).is_some()
}

/// A year or a date, either of which can name a column.
pub fn is_period(cell: &str) -> bool {
    cell.parse::<u16>().is_ok_and(|year| crate::YEARS.contains(&year))
        || number::first_of_two_years(cell).is_some()
        || kind_of(cell) == Some(Kind::Date)
}

/// How many cells can be read only the first way, and only the second.
pub fn votes(readings: impl Iterator<Item = [Option<f64>; 2]>) -> [usize; 2] {
    readings.fold([0; 2], |[first, second], [a, b]| {
        [first + usize::from(a.is_some() && b.is_none()), second + usize::from(a.is_none() && b.is_some())]
    })
}

/// How to read what can be read two ways. True stands for a decimal comma, or for the day first.
#[derive(Clone, Default)]
pub struct Hints {
    pub answer: Option<bool>,
    /// From the rest of the file.
    pub guess: bool,
    /// Whether the file gives no reason to doubt a decimal point.
    pub is_plain_file: bool,
    pub reversed: Vec<Guess>,
}

pub struct Values {
    /// NaN for a gap, and for a cell that is no usable number.
    pub cells: Vec<f64>,
    pub second_way: bool,
    pub doubts: Vec<ParseWarning>,
}

struct ColumnReader<'a> {
    table: &'a Table,
    column: &'a Column,
    place: usize,
    doubts: Vec<ParseWarning>,
}

impl Values {
    pub fn of(table: &Table, column: &Column) -> Self {
        let Some(place) = column.place else {
            return Self {
                cells: (1..=table.rows.len()).map(|row| row as f64).collect(),
                second_way: false,
                doubts: Vec::new(),
            };
        };
        let mut reader = ColumnReader { table, column, place, doubts: Vec::new() };
        let (mut cells, second_way) = reader.read_one_way();
        if column.kind == Kind::Number {
            reader.match_percentages(&mut cells);
            reader.find_code(&mut cells);
        } else if column.kind == Kind::Time {
            date::count_past_midnight(&mut cells);
        }
        Self { cells, second_way, doubts: reader.doubts }
    }
}

impl ColumnReader<'_> {
    fn doubt(&mut self, cause: Cause, row: usize) {
        let (line, cell) = (self.table.line(row), tidy(self.table.cell(row, self.place)));
        self.doubts.push(ParseWarning { cause, line, column: self.column.name.clone(), cell });
    }

    /// Raises the doubt, and tells whether the user has reversed the guess.
    fn guess(&mut self, guess: Guess, row: usize) -> bool {
        let is_reversed = self.column.hints.reversed.contains(&guess);
        self.doubt(Cause::Guess { guess, is_reversed }, row);
        is_reversed
    }

    fn both_ways(&self) -> Vec<[Option<f64>; 2]> {
        let kind = self.column.kind;
        let read =
            |first_year| self.table.column(self.place).map(|cell| readings(kind, cell, first_year)).collect::<Vec<_>>();
        let both = read(date::USUAL_FIRST_YEAR);
        match (kind == Kind::Date)
            .then(|| date::first_year_of_run(both.iter().filter_map(|[first, second]| first.or(*second))))
        {
            Some(first_year) if first_year != date::USUAL_FIRST_YEAR => read(first_year),
            _ => both,
        }
    }

    fn read_one_way(&mut self) -> (Vec<f64>, bool) {
        let (both, Column { kind, hints, .. }) = (self.both_ways(), self.column);
        let [first, second] = votes(both.iter().copied());
        // Among decimal commas, 28.9 beside 25.461 may be 28.900 whose zeros a spreadsheet has dropped.
        let in_thousands = |value: f64| value.abs() < 1000.0 && (value * 1000.0).round() / 1000.0 == value;
        let clipped = *kind == Kind::Number
            && hints.guess
            && first > 0
            && second == 0
            && both.iter().all(|[point, _]| point.is_none_or(in_thousands));
        let settled = (first == 0) != (second == 0) && !clipped;
        let second_way = match hints.answer {
            Some(answer) if !settled => answer,
            _ if first == second => hints.guess,
            _ => second > first,
        };
        let example =
            both.iter().position(|readings| matches!(readings, [Some(a), Some(b)] if a != b)).filter(|_| !settled);
        match example {
            Some(row) if *kind == Kind::Date => self.doubt(Cause::Date { day_first: second_way }, row),
            Some(row) if !hints.is_plain_file || second_way || self.table.cell(row, self.place).contains(',') => {
                self.doubt(Cause::Decimal { comma: second_way }, row)
            }
            _ => {}
        }
        let way = usize::from(second_way);
        let read = |readings: [Option<f64>; 2]| match readings[0] {
            Some(value) if clipped && second_way && example.is_some() => (value * 1000.0).round(),
            _ => readings[way].or(readings[1 - way]).filter(|value| value.abs() <= LARGEST_NUMBER).unwrap_or(f64::NAN),
        };
        (both.into_iter().map(read).collect(), second_way)
    }

    /// A spreadsheet shows 50% as 0.5 in a cell that has lost its format.
    fn match_percentages(&mut self, cells: &mut [f64]) {
        let is_marked = |row: &usize| self.table.cell(*row, self.place).contains('%');
        if !(0..cells.len()).any(|row| is_marked(&row)) {
            return;
        }
        let bare: Vec<usize> = (0..cells.len()).filter(|row| !is_marked(row) && cells[*row].abs() > 0.0).collect();
        if !bare.is_empty() && bare.iter().all(|&row| cells[row].abs() <= 1.0) && !self.guess(Guess::Percent, bare[0]) {
            bare.into_iter().for_each(|row| cells[row] *= 100.0);
        }
    }

    /// Looks for a whole number that stands for a gap: one that recurs, or is all nines, far from every other value.
    fn find_code(&mut self, cells: &mut [f64]) {
        let extent = |except: f64| {
            let others = cells.iter().filter(|value| **value != except && !value.is_nan());
            others.fold((f64::INFINITY, f64::NEG_INFINITY, 0), |(low, high, count), value| {
                (low.min(*value), high.max(*value), count + 1)
            })
        };
        let (lowest, highest, count) = extent(f64::NAN);
        let is_code = |code: &f64| {
            let (low, high, others) = extent(*code);
            let distance = (low - code).max(code - high);
            let is_nines = [99.0, 999.0, 9999.0, 99_999.0].contains(&code.abs());
            let is_far = if is_nines {
                distance > high - low || (*code < 0.0 && low >= 0.0)
            } else {
                distance > 3.0 * (high - low) && count - others > 1
            };
            is_far && high > low && others >= 8.max(count / 20)
        };
        let code = [lowest, highest].into_iter().filter(|code| code.fract() == 0.0 && code.abs() >= 9.0).find(is_code);
        if let Some(row) = cells.iter().position(|value| Some(*value) == code)
            && self.guess(Guess::Codes, row)
        {
            cells.iter_mut().filter(|value| Some(**value) == code).for_each(|value| *value = f64::NAN);
        }
    }
}
