//! One page of a table.

use serde::{Deserialize, Serialize};

use crate::experiment::Score;
use crate::view_model::ScoreText;

const ROWS_PER_PAGE: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub caption: String,
    pub headers: Vec<String>,
    /// The number of rows on all pages.
    pub row_count: usize,
    /// The index of the first of `rows`.
    pub first_row: usize,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    /// The first cell heads the row.
    pub cells: Vec<TableCell>,
    /// For the `data-degree` hook.
    pub degree: Option<usize>,
    /// How many rows further down it stood before. The page animates that move.
    pub risen_by: isize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableCell {
    pub content: ScoreText,
    /// An interval, drawn under the number.
    pub whisker: Option<Whisker>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Whisker {
    /// From 0 to 1.
    pub ends: [f64; 2],
    pub label: String,
}

impl From<String> for TableCell {
    fn from(text: String) -> Self {
        Self { content: ScoreText { text, hook: None }, whisker: None }
    }
}

impl From<Option<Score>> for TableCell {
    fn from(score: Option<Score>) -> Self {
        Self { content: ScoreText::new(score, true), whisker: None }
    }
}

impl<C: Into<TableCell>> FromIterator<C> for TableRow {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// The page that the user has turned each table to, by the table's caption.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TablePages(Vec<(String, usize)>);

impl TablePages {
    /// Formats only the rows of the current page.
    pub fn create_table(
        &self,
        caption: String,
        headers: Vec<String>,
        row_count: usize,
        format_row: &dyn Fn(usize) -> TableRow,
    ) -> Table {
        let page = self.0.iter().find(|(other, _)| *other == caption).map_or(0, |(_, page)| *page);
        let first_row = page.min(row_count.saturating_sub(1) / ROWS_PER_PAGE) * ROWS_PER_PAGE;
        let rows = (first_row..row_count.min(first_row + ROWS_PER_PAGE)).map(format_row).collect();
        Table { caption, headers, row_count, first_row, rows }
    }

    /// Goes to the next or the previous page of `table`, and wraps around.
    pub fn turn_page(&mut self, table: &Table, is_forward: bool) {
        let page_count = table.row_count.div_ceil(ROWS_PER_PAGE).max(1);
        let page = (table.first_row / ROWS_PER_PAGE + if is_forward { 1 } else { page_count - 1 }) % page_count;
        self.0.retain(|(caption, _)| *caption != table.caption);
        self.0.push((table.caption.clone(), page));
    }
}
