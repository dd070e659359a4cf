//! Gives every row of a grid its part: data, the names, or a reason to be left out.

use crate::grid::{Grid, commonest};
use crate::profile::Profile;
use crate::values::is_value;
use crate::{Cause, Corrections, Format, Guess, MAX_COLUMNS, MAX_ROWS, ParseWarning, Refusal, Skip, header};

const LONGEST_NAME: usize = 80;
/// Fewer rows above the names are facts about the file, such as its year.
const MIN_LOST_ROWS: usize = 3;

#[derive(Default)]
pub struct Table {
    pub grid: Grid,
    /// The rows of the grid that hold the names, and the data.
    pub header: Option<usize>,
    pub rows: Vec<usize>,
    pub skipped: Vec<(usize, Skip)>,
    /// Each column's name and its place in the grid. Empty columns are left out.
    pub columns: Vec<(String, usize)>,
    /// The header as it stands, with the names of empty columns too.
    pub names: Vec<String>,
    pub doubts: Vec<ParseWarning>,
}

impl Table {
    pub fn cell(&self, row: usize, place: usize) -> &str {
        self.grid.cell(self.rows[row], place)
    }

    pub fn line(&self, row: usize) -> usize {
        self.grid.line(self.rows[row])
    }

    pub fn column(&self, place: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |&row| self.grid.cell(row, place))
    }

    /// How a row of the grid starts.
    pub fn excerpt(&self, row: usize) -> String {
        excerpt(&self.grid, row)
    }
}

fn excerpt(grid: &Grid, row: usize) -> String {
    tidy(&grid.cells(row).take(LONGEST_NAME / 3).map(tidy).collect::<Vec<_>>().join(" | "))
}

/// Text fit for a label: one short line, less the apostrophe that keeps a spreadsheet from running it as a formula.
pub fn tidy(text: &str) -> String {
    let text = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text);
    let words = text.split(|sign: char| sign.is_whitespace() || sign.is_control()).filter(|word| !word.is_empty());
    let start: String = words.take(LONGEST_NAME).collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect();
    start.trim_end().into()
}

pub fn find_table(mut grid: Grid, format: &Format, corrections: &Corrections) -> Result<Table, Refusal> {
    let table = Table { doubts: std::mem::take(&mut grid.doubts), ..Table::default() };
    let mut layout = Layout { profile: Profile::of(&grid, format), corrections, table };
    let starts = header::starts(&layout.profile);
    let start = layout.find_start(&starts)?;
    let end = layout.find_end(&starts, start);
    layout.sort_rows(start, end);
    if layout.table.rows.len() > MAX_ROWS {
        return Err(Refusal::TooManyRows);
    }
    layout.name_columns(matches!(format, Format::Text { .. }))?;
    let table = layout.table;
    Ok(Table { grid, ..table })
}

struct Layout<'a> {
    profile: Profile<'a>,
    corrections: &'a Corrections,
    /// All but its grid.
    table: Table,
}

impl Layout<'_> {
    fn doubt(&mut self, cause: Cause, row: usize) {
        let grid = self.profile.grid;
        self.table.doubts.push(ParseWarning::on_line(cause, grid.line(row), excerpt(grid, row)));
    }

    /// Settles the header, and gives the first row after it.
    fn find_start(&mut self, starts: &[usize]) -> Result<usize, Refusal> {
        let (profile, grid) = (&self.profile, self.profile.grid);
        let first_data = (0..grid.count()).find(|&row| profile.is_data(row)).ok_or(Refusal::NotATable)?;
        let given = (0..grid.count()).find(|&row| Some(grid.line(row)) == self.corrections.names_line);
        // Without a row of words, a first row that has some will do.
        let found = header::best(profile, starts).or(profile.has_words(first_data).then_some(first_data));
        let header = match (given, self.corrections.header) {
            (Some(given), _) => Some(given),
            (_, Some(false)) => None,
            (_, Some(true)) => found.or(Some(first_data)),
            (_, None) => found,
        };
        if let Some(row) = header.filter(|_| given.is_none()) {
            let above: Vec<usize> = (0..row).filter(|&row| profile.is_data(row)).collect();
            if profile.has_values(row) && self.corrections.header.is_none() {
                self.doubt(Cause::NamesLikeData, row);
            } else if above.len() >= MIN_LOST_ROWS {
                self.doubt(Cause::RowsAbove, starts.first().map_or(above[0], |first| above[0].min(*first)));
            } else if header::could_be_title(profile, row) {
                self.doubt(Cause::NamesBelow, row + 1);
            }
        }
        self.table.header = header;
        // A first row may have no usable number, and still share its words with the others.
        let first_row =
            (0..first_data).rev().take_while(|&row| self.profile.shares_a_word(row)).last().unwrap_or(first_data);
        Ok(header.map_or(found.unwrap_or(first_row), |row| row + 1))
    }

    /// Other names with data under them start another table.
    fn find_end(&mut self, starts: &[usize], start: usize) -> usize {
        let (profile, grid) = (&self.profile, self.profile.grid);
        let first_data = (start..grid.count()).find(|&row| profile.is_data(row)).unwrap_or(start);
        let is_other = |row: usize| self.table.header.is_none_or(|header| !header::are_same(grid, header, row));
        let has_data = |row: usize| (row + 1..grid.count()).take(2).any(|row| profile.is_data(row));
        let Some(&end) = starts.iter().find(|&&row| row > first_data && is_other(row) && has_data(row)) else {
            return grid.count();
        };
        let is_reversed = self.corrections.reversed.contains(&Guess::End);
        self.doubt(Cause::Guess { guess: Guess::End, is_reversed }, end);
        if is_reversed { grid.count() } else { end }
    }

    fn sort_rows(&mut self, start: usize, end: usize) {
        let (profile, grid, header) = (&self.profile, self.profile.grid, self.table.header);
        let first_data = (start..end).find(|&row| profile.is_data(row)).unwrap_or(start);
        let last_data = (start..end).rfind(|&row| profile.is_data(row)).unwrap_or(end);
        let is_prose = |row: usize| {
            profile.has_words(row)
                && grid.cells(row).any(|cell| cell.contains(|sign: char| sign.is_alphabetic() || "%€$".contains(sign)))
                && !profile.shares_a_word(row)
        };
        for row in (0..grid.count()).filter(|row| Some(*row) != header) {
            let reason = match row {
                _ if row < start => Skip::Above,
                _ if row >= end => Skip::Below,
                _ if profile.is_remark(row) => Skip::Note,
                _ if header.is_some_and(|header| header::are_same(grid, header, row)) => Skip::RepeatedNames,
                _ if row < first_data && header.is_some() && is_prose(row) => Skip::Units,
                _ if row > last_data && is_prose(row) => Skip::Note,
                _ => {
                    self.table.rows.push(row);
                    continue;
                }
            };
            self.table.skipped.push((row, reason));
        }
    }

    fn name_columns(&mut self, is_text: bool) -> Result<(), Refusal> {
        let grid = self.profile.grid;
        let usual = commonest(self.table.rows.iter().take(99).map(|&row| grid.width(row))).unwrap_or(0);
        self.table.names =
            self.table.header.map(|row| header::names(&self.profile, row, &self.table.rows, usual)).unwrap_or_default();
        if self.table.names.is_empty() {
            self.table.skipped.extend(self.table.header.take().map(|row| (row, Skip::Above)));
        }
        if is_text {
            self.set_ragged_rows_aside(Some(self.table.names.len()).filter(|width| *width > 0).unwrap_or(usual))?;
        }
        // A nameless column goes by its number, and a repeated name gets one.
        let Table { rows, names, columns, .. } = &mut self.table;
        let width = rows.iter().map(|&row| grid.width(row)).max().unwrap_or(0);
        for place in (0..width).filter(|&place| rows.iter().any(|&row| !grid.cell(row, place).is_empty())) {
            let base = names
                .get(place)
                .filter(|name| !name.is_empty())
                .cloned()
                .unwrap_or_else(|| format!("#{}", columns.len() + 1));
            let is_free = |name: &String| columns.iter().all(|(taken, _)| taken != name);
            let name = std::iter::once(base.clone()).chain((2..).map(|copy| format!("{base} ({copy})"))).find(is_free);
            columns.push((name.unwrap_or(base), place));
        }
        if columns.len() > MAX_COLUMNS { Err(Refusal::TooManyColumns) } else { Ok(()) }
    }

    /// A row with a cell too many, or a spaced row with one too few, would put values under the wrong names. Where
    /// many are like that, the file cannot be trusted at all.
    fn set_ragged_rows_aside(&mut self, expected: usize) -> Result<(), Refusal> {
        let (grid, is_fixed) = (self.profile.grid, self.profile.fixed_width.is_some());
        let is_ragged = |row: &mut usize| match grid.width(*row) {
            width if is_fixed => width != expected,
            // What lies beyond an empty cell is a note beside the table.
            width => {
                !grid.cell(*row, expected).is_empty() && (expected..width).any(|place| is_value(grid.cell(*row, place)))
            }
        };
        let ragged: Vec<usize> = self.table.rows.extract_if(.., is_ragged).collect();
        let Some(&first) = ragged.first() else { return Ok(()) };
        if 3 * ragged.len() > self.table.rows.len() {
            return Err(Refusal::Ragged { line: grid.line(first), cells: grid.width(first), expected });
        }
        self.doubt(Cause::Ragged(ragged.len()), first);
        self.table.skipped.extend(ragged.into_iter().map(|row| (row, Skip::Ragged)));
        Ok(())
    }
}
