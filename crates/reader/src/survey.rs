//! All that is known of a file before any column is chosen.

use crate::column::Column;
use crate::layout::{Table, find_table, tidy};
use crate::{
    Corrections, Format, LeftOut, MAX_BYTES, ParsedTable, Refusal, Request, Skip, choice, column, selection, sideways,
    summary, text, workbook,
};

const PREVIEW_ROWS: usize = 5;
/// The lines that are offered as the row of names.
const TOP_LINES: usize = 30;
const MAX_LISTED: usize = 1000;

pub struct Survey {
    pub table: Table,
    pub columns: Vec<Column>,
    /// The table's rows that sum others up, in order.
    pub summaries: Vec<usize>,
    format: Format,
}

impl Survey {
    pub fn of(file: &[u8], corrections: &Corrections) -> Result<Self, Refusal> {
        let (grid, format) = match file {
            _ if file.len() > MAX_BYTES => return Err(Refusal::TooLarge),
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => workbook::cells(file, &corrections.sheet)?,
            _ => text::cells(file, corrections)?,
        };
        let mut table = find_table(sideways::settle(grid, &format, corrections.sideways)?, &format, corrections)?;
        let columns = column::survey(&table, &format, corrections);
        let (summaries, doubt) = summary::find(&table, &columns, corrections);
        table.doubts.extend(doubt);
        Ok(Self { table, columns, summaries, format })
    }

    pub fn answer(&self, request: &Request) -> ParsedTable {
        let Self { table, columns, .. } = self;
        let (choice, grid) = (choice::choose(table, columns, request), &table.grid);
        let mut remarks = selection::Remarks { skipped: table.skipped.clone(), doubts: table.doubts.clone() };
        remarks.skipped.extend(self.summaries.iter().map(|&row| (table.rows[row], Skip::Summary)));
        let rows = selection::rows(self, &choice, request, &mut remarks);
        let cells =
            |row: usize| columns.iter().filter_map(|column| Some(tidy(table.cell(row, column.place?)))).collect();
        let top = (0..grid.count().min(TOP_LINES)).chain(table.header.filter(|row| *row >= TOP_LINES));
        let names = |columns: &[&Column]| columns.iter().map(|column| column.name.clone()).collect();
        ParsedTable {
            format: self.format.clone(),
            names_line: table.header.map(|row| grid.line(row)),
            top_lines: top.map(|row| (grid.line(row), table.excerpt(row))).collect(),
            columns: columns.iter().map(|column| (column.name.clone(), column.kind)).collect(),
            preview: (0..table.rows.len().min(PREVIEW_ROWS)).map(cells).collect(),
            usable: names(&choice::usable(columns)),
            x: names(&choice.x),
            y: choice.y.map(|column| column.name.clone()).unwrap_or_default(),
            missing: choice.missing,
            left_out: self.left_out(remarks.skipped),
            doubts: remarks.doubts,
            rows,
        }
    }

    fn left_out(&self, mut skipped: Vec<(usize, Skip)>) -> LeftOut {
        skipped.sort_by_key(|(row, _)| *row);
        let mut counts: Vec<(Skip, usize)> = Vec::new();
        for (_, reason) in &skipped {
            match counts.iter_mut().find(|(known, _)| known == reason) {
                Some((_, count)) => *count += 1,
                None => counts.push((*reason, 1)),
            }
        }
        let listed = |&(row, reason): &(usize, Skip)| (self.table.grid.line(row), reason, self.table.excerpt(row));
        LeftOut { counts, lines: skipped.iter().take(MAX_LISTED).map(listed).collect() }
    }
}
