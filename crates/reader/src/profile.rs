//! What a grid's ordinary rows look like, and how any one row compares with them.

use crate::Format;
use crate::grid::{Grid, commonest};
use crate::values::{is_missing, is_period, is_value};

pub struct Profile<'a> {
    pub grid: &'a Grid,
    sample: Vec<usize>,
    /// The places that hold numbers or dates, and those that hold words.
    valued: Vec<usize>,
    worded: Vec<usize>,
    /// Where only spaces part the cells, a gap cannot be written, so every row has this many.
    pub fixed_width: Option<usize>,
    pub has_commas: bool,
}

impl<'a> Profile<'a> {
    pub fn of(grid: &'a Grid, format: &Format) -> Self {
        let mut sample = grid.sample();
        let usual = commonest(sample.iter().map(|&row| grid.width(row)));
        let fixed_width = usual.filter(|_| matches!(format, Format::Text { separator: ' ', .. }));
        sample.retain(|&row| {
            fixed_width.map_or(grid.width(row) > 1 || usual == Some(1), |width| grid.width(row) == width)
        });
        let count =
            |place: usize, test: fn(&str) -> bool| sample.iter().filter(|&&row| test(grid.cell(row, place))).count();
        let places = 0..sample.iter().map(|&row| grid.width(row)).max().unwrap_or(0);
        let (valued, worded) = places
            .filter(|&place| count(place, |cell| !cell.is_empty()) > 0)
            .partition(|&place| 2 * count(place, is_value) >= count(place, |cell| !is_missing(cell)).max(1));
        Self {
            grid,
            sample,
            valued,
            worded,
            fixed_width,
            has_commas: matches!(format, Format::Text { separator: ',', .. }),
        }
    }

    pub fn used(&self) -> usize {
        self.valued.len() + self.worded.len()
    }

    pub fn has_values(&self, row: usize) -> bool {
        self.valued.iter().any(|&place| is_value(self.grid.cell(row, place)))
    }

    /// Whether a word stands where numbers belong.
    pub fn has_words(&self, row: usize) -> bool {
        self.valued.iter().map(|&place| self.grid.cell(row, place)).any(|cell| !is_missing(cell) && !is_value(cell))
    }

    pub fn filled(&self, row: usize) -> usize {
        self.grid.cells(row).filter(|cell| !cell.is_empty()).count()
    }

    /// Whether one of the row's words is a category that other rows have.
    pub fn shares_a_word(&self, row: usize) -> bool {
        let grid = self.grid;
        let shares = |&place: &usize| {
            let cell = grid.cell(row, place);
            !cell.is_empty()
                && self
                    .sample
                    .iter()
                    .any(|&other| grid.cell(other, place) == cell && !grid.cells(other).eq(grid.cells(row)))
        };
        self.worded.iter().any(shares)
    }

    /// A `#` may also start a value, as in a colour's code.
    pub fn is_comment(&self, row: usize) -> bool {
        self.grid.is_marked(row)
            && (self.valued.contains(&0)
                || if self.valued.is_empty() { self.filled(row) < self.used() } else { !self.has_values(row) })
    }

    /// A title or a note in one cell, or a ruled line.
    pub fn is_remark(&self, row: usize) -> bool {
        let is_alone = || {
            self.used() > 1
                && self.filled(row) == 1
                && self.grid.cells(row).any(|cell| cell.contains(char::is_alphabetic) && !is_missing(cell))
        };
        self.is_comment(row) || self.grid.is_ruled(row) || (is_alone() && !self.has_values(row))
    }

    pub fn is_data(&self, row: usize) -> bool {
        let has_content = || if self.valued.is_empty() { self.filled(row) > 1 } else { self.has_values(row) };
        self.fixed_width.is_none_or(|width| self.grid.width(row) == width) && has_content() && !self.is_comment(row)
    }

    /// Whether the row has words, and nothing else, where numbers belong.
    pub fn has_only_words(&self, row: usize) -> bool {
        self.valued.is_empty() || (self.has_words(row) && !self.has_values(row))
    }

    /// Whether the row's values are of another sort than those below: years or dates above amounts, or 1, 2, 3.
    pub fn has_labels(&self, row: usize) -> bool {
        let grid = self.grid;
        let counts_up = |row: usize| {
            let numbers: Vec<i64> =
                self.valued.iter().filter_map(|&place| grid.cell(row, place).parse().ok()).collect();
            // pandas leaves the heading of its index empty.
            (numbers.len() == self.valued.len().max(3)
                || (numbers.starts_with(&[0, 1]) && grid.cell(row, 0).is_empty()))
                && numbers[0] <= 1
                && numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
        };
        let is_rare = |test: &dyn Fn(usize) -> bool| {
            self.sample.len() > 1 && 4 * self.sample.iter().filter(|&&other| test(other)).count() < self.sample.len()
        };
        let is_label = |&place: &usize| {
            !is_value(grid.cell(row, place))
                || (is_period(grid.cell(row, place)) && is_rare(&|other| is_period(grid.cell(other, place))))
        };
        self.has_values(row) && (self.valued.iter().all(is_label) || (counts_up(row) && is_rare(&counts_up)))
    }
}
