//! Finds rows that sum the others up, by their numbers and in any language.

use std::ops::Range;

use crate::column::Column;
use crate::layout::Table;
use crate::values::is_missing;
use crate::{Cause, Corrections, Guess, Kind, ParseWarning};

/// These lower the bar for numbers that are too rounded to prove anything. They never decide alone.
const TELLING_LABELS: [&str; 8] = ["total", "sum", "average", "mean", "suma", "razem", "promedio", "media"];
const MAX_AT_THE_END: usize = 8;
/// So many columns are evidence enough.
const MAX_COMPARED: usize = 4;
/// A match this unlikely, beside a label, leaves no doubt.
const CERTAIN: f64 = 1e-4;
/// A sum that lies beyond every row is this unlikely at least, however few its digits.
const CHANCE_OF_A_SUM: f64 = 1.5e-3;
/// In a shorter table of small numbers, the last row is often the sum of the others by accident.
const MIN_ROWS_WITHOUT_LABEL: usize = 6;

/// What a row's other cells say about it, from the most suspect.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Label {
    /// A word where numbers belong, or a telling one.
    Misplaced,
    /// A word that no other row has, or none where they have one.
    Unique,
    Absent,
    /// A class that other rows have too.
    Shared,
}

impl Label {
    /// A match counts only if an ordinary row would have it less often than this.
    fn most_chance(self) -> f64 {
        match self {
            Self::Misplaced => f64::INFINITY,
            Self::Unique => 2e-3,
            Self::Absent => 1e-6,
            Self::Shared => 0.0,
        }
    }
}

struct Finder<'a> {
    table: &'a Table,
    columns: &'a [Column],
}

/// The summary rows in order, unless the user has said that they are data.
pub fn find(table: &Table, columns: &[Column], corrections: &Corrections) -> (Vec<usize>, Option<ParseWarning>) {
    let (finder, count) = (Finder { table, columns }, table.rows.len());
    let mut ends =
        (1..=MAX_AT_THE_END.min(count.saturating_sub(3))).rev().map(|rows| (count - rows..count, 0..count - rows));
    let found = finder.subtotals().map(|rows| (rows, false)).or_else(|| {
        let sums_up =
            |(rows, body): (Range<usize>, Range<usize>)| Some((rows.clone().collect(), finder.sums_up(rows, body)?));
        ends.find_map(sums_up).or_else(|| (count > 3).then(|| sums_up((0..1, 1..count)))?)
    });
    let Some((rows, is_certain)): Option<(Vec<usize>, bool)> = found else { return (Vec::new(), None) };
    let is_reversed = corrections.reversed.contains(&Guess::Summary);
    let cause = Cause::Guess { guess: Guess::Summary, is_reversed };
    let doubt = (is_reversed || !is_certain)
        .then(|| ParseWarning::on_line(cause, table.line(rows[0]), table.excerpt(table.rows[rows[0]])));
    (if is_reversed { Vec::new() } else { rows }, doubt)
}

impl Finder<'_> {
    /// The columns in which `row` has a number to compare.
    fn numbers(&self, row: usize) -> impl Iterator<Item = &[f64]> {
        let is_filled = move |column: &&Column| {
            column.kind == Kind::Number && !column.is_identifier && !is_missing(column.cell(self.table, row))
        };
        let columns = self.columns.iter().filter(is_filled).map(|column| &column.values(self.table).cells[..]);
        columns.filter(move |cells| !cells[row].is_nan()).take(MAX_COMPARED)
    }

    fn label(&self, row: usize, body: &Range<usize>) -> Label {
        let label = |column: &Column| {
            let cell = column.cell(self.table, row);
            let is_shared = || body.clone().any(|other| column.cell(self.table, other).eq_ignore_ascii_case(cell));
            match column.kind {
                Kind::Order => None,
                Kind::Text if is_shared() => Some(Label::Shared).filter(|_| !cell.is_empty()),
                Kind::Text
                    if TELLING_LABELS.iter().any(|label| cell.trim_end_matches(':').eq_ignore_ascii_case(label)) =>
                {
                    Some(Label::Misplaced)
                }
                Kind::Text => Some(Label::Unique),
                _ if cell.is_empty() => (!is_shared()).then_some(Label::Unique),
                _ => (cell.contains(char::is_alphabetic)
                    && !cell.contains(|sign: char| sign.is_ascii_digit())
                    && !is_missing(cell)
                    && !is_shared())
                .then_some(Label::Misplaced),
            }
        };
        self.columns.iter().filter_map(label).reduce(|a, b| if a < b { a } else { b }).unwrap_or(Label::Absent)
    }

    /// `None` unless the first of `rows` is a statistic of `body`, and one of them is so beyond chance. True if there is no
    /// doubt. Under a sure one may follow others that are unknown here, such as a mode or a target.
    fn sums_up(&self, rows: Range<usize>, body: Range<usize>) -> Option<bool> {
        let (mut evidence, mut has_strangers) = (Vec::new(), false);
        for row in rows {
            let chances: Option<Vec<f64>> =
                self.numbers(row).map(|cells| chance_of_match(cells[row], &cells[body.clone()])).collect();
            let chance = chances.filter(|chances| !chances.is_empty()).map(|chances| chances.iter().product::<f64>());
            if chance.is_none() && evidence.is_empty() {
                return None;
            }
            match (self.label(row, &body), chance) {
                (Label::Shared, _) | (Label::Absent, None) => return None,
                (Label::Absent, _) if body.len() < MIN_ROWS_WITHOUT_LABEL => return None,
                (label, Some(chance)) => evidence.push((label, chance)),
                (_, None) => has_strangers = true,
            }
        }
        let is_certain = evidence.iter().any(|&(label, chance)| label < Label::Absent && chance <= CERTAIN);
        let is_likely = evidence.iter().any(|(label, chance)| *chance < label.most_chance());
        (if has_strangers { is_certain } else { is_likely }).then_some(is_certain && !has_strangers)
    }

    /// Rows that each close a group with its sums, where such groups and a grand total make up the whole table.
    fn subtotals(&self) -> Option<Vec<usize>> {
        let count = self.table.rows.len();
        let columns: Vec<&[f64]> = self.numbers(count.checked_sub(1)?).collect();
        let (mut found, mut sums, mut totals, mut start) =
            (Vec::new(), vec![0.0; columns.len()], vec![0.0; columns.len()], 0);
        for row in 0..count {
            let equals = |sums: &[f64]| {
                columns
                    .iter()
                    .zip(sums)
                    .all(|(cells, sum)| *sum > cells[start].max(0.0) && is_written(*sum, cells[row]))
            };
            let is_grand_total = row == start
                && row + 1 == count
                && columns.iter().zip(&totals).all(|(cells, total)| is_written(*total, cells[row]));
            if is_grand_total || (row >= start + 2 && equals(&sums) && self.label(row, &(start..row)) < Label::Absent) {
                found.push(row);
                totals.iter_mut().zip(&mut sums).for_each(|(total, sum)| *total += std::mem::take(sum));
                start = row + 1;
            } else {
                sums.iter_mut()
                    .zip(&columns)
                    .filter(|(_, cells)| !cells[row].is_nan())
                    .for_each(|(sum, cells)| *sum += cells[row].abs());
            }
        }
        (!columns.is_empty() && start == count && found.len() > 1 && found[0] + 2 < count).then_some(found)
    }
}

/// Half a unit of the last digit that is written.
fn tolerance(written: f64) -> f64 {
    let is_enough = |unit: &f64| ((written / unit).round() * unit - written).abs() <= 1e-12 * written.abs();
    (0..10).map(|decimals| 0.1_f64.powi(decimals)).find(is_enough).unwrap_or(0.0) * 0.500_001 + 1e-9 * written.abs()
}

fn is_written(exact: f64, written: f64) -> bool {
    (exact - written).abs() <= 0.51 + 1e-9 * written.abs() && (exact - written).abs() <= tolerance(written)
}

/// If `value` is a statistic of `cells`, how often an ordinary row would come as close to it.
fn chance_of_match(value: f64, cells: &[f64]) -> Option<f64> {
    let mut cells: Vec<f64> = cells.iter().copied().filter(|cell| !cell.is_nan()).collect();
    let (rows, count, sum) =
        (Some(cells.len()).filter(|rows| *rows > 1)?, cells.len() as f64, cells.iter().sum::<f64>());
    let (low, high) =
        cells.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), cell| (low.min(*cell), high.max(*cell)));
    let squares: f64 = cells.iter().map(|cell| (cell - sum / count).powi(2)).sum();
    let variances = [squares / (count - 1.0), squares / count];
    if is_written(sum, value) && !(low..=high).contains(&value) {
        return Some(CHANCE_OF_A_SUM.min(2.0 * tolerance(value) / (value.abs() * count)));
    }
    if [sum, sum / count]
        .into_iter()
        .chain(variances)
        .chain(variances.map(f64::sqrt))
        .any(|exact| is_written(exact, value))
    {
        let as_close = cells.iter().filter(|cell| is_written(**cell, value)).count() as f64 / count;
        return Some(as_close.max(2.0 * tolerance(value) / (high - low)).min(1.0));
    }
    // These prove nothing alone: values that rows have, and a total that was typed and not renewed.
    let [below, above] = [(rows - 1) / 2, rows / 2].map(|place| *cells.select_nth_unstable_by(place, f64::total_cmp).1);
    let is_stale_total = (value - sum).abs() < 0.2 * sum && value > 3.0 * high;
    (is_stale_total || [low, high, count, (below + above) / 2.0].into_iter().any(|exact| is_written(exact, value)))
        .then_some(1.0)
}
