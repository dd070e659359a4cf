//! Cells as text, in one allocation. Rows with nothing in them are not kept.

use crate::values::is_blank;
use crate::{MAX_COLUMNS, MAX_ROWS, ParseWarning, Refusal};

/// Room for a header, titles and notes beside the most rows allowed.
const SPARE_LINES: usize = 1000;
const SAMPLE_ROWS: usize = 400;

#[derive(Default)]
pub struct Grid {
    text: String,
    /// Where each cell ends in `text`.
    cell_ends: Vec<u32>,
    /// Where each row ends in `cell_ends`, and its line in the file.
    row_ends: Vec<(u32, u32)>,
    /// About how the file was cut into these cells.
    pub doubts: Vec<ParseWarning>,
}

impl Grid {
    pub fn push_row<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
        let (start, mut empty_since) = (self.cell_ends.len(), 0);
        for (place, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            // One to spare, for an empty first column. The table's own width is checked later.
            if place > MAX_COLUMNS {
                return Err(Refusal::TooManyColumns);
            }
            self.cell_ends.extend((empty_since..place).map(|_| self.text.len() as u32));
            self.text += cell;
            self.cell_ends.push(self.text.len() as u32);
            empty_since = place + 1;
        }
        if self.cell_ends.len() > start {
            self.row_ends.push((self.cell_ends.len() as u32, line as u32));
        }
        if self.count() > MAX_ROWS + SPARE_LINES { Err(Refusal::TooManyRows) } else { Ok(()) }
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + 4 * self.cell_ends.len()
    }

    pub fn count(&self) -> usize {
        self.row_ends.len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.row_ends[row].1 as usize
    }

    fn start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before].0 as usize)
    }

    /// Up to the row's last filled cell.
    pub fn width(&self, row: usize) -> usize {
        self.row_ends[row].0 as usize - self.start(row)
    }

    pub fn cell(&self, row: usize, place: usize) -> &str {
        if place >= self.width(row) {
            return "";
        }
        let index = self.start(row) + place;
        &self.text
            [index.checked_sub(1).map_or(0, |before| self.cell_ends[before] as usize)..self.cell_ends[index] as usize]
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.width(row)).map(move |place| self.cell(row, place))
    }

    /// Whether the row starts with the mark of a comment, and not with an error such as `#N/A`.
    pub fn is_marked(&self, row: usize) -> bool {
        self.cell(row, 0).starts_with('#') && !is_blank(self.cell(row, 0))
    }

    /// Whether the row is a line of dashes, as under the names of a Markdown table.
    pub fn is_ruled(&self, row: usize) -> bool {
        self.cells(row).all(|cell| cell.is_empty() || cell.trim_matches(':').starts_with("---"))
    }

    /// Rows that are most likely data: the later half of those near the top, with comments only if there is little else.
    pub fn sample(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.count()).filter(|&row| !self.is_marked(row)).take(SAMPLE_ROWS).collect();
        if rows.len() < 2 {
            rows = (0..self.count().min(SAMPLE_ROWS)).collect();
        }
        rows.split_off(rows.len() / 2)
    }
}

/// The width that most rows have, or the greatest of several.
pub fn commonest(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut widths: Vec<usize> = widths.collect();
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
