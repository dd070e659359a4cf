//! Takes the cells of a workbook's sheet: the one asked for, or else the largest visible table.

use std::io::{Cursor, Read, sink};

use calamine::{Data, Dimensions, Ods, Reader, SheetVisible, Sheets, Xls, Xlsx};

use crate::grid::Grid;
use crate::values::is_value;
use crate::{Cause, Format, MAX_COLUMNS, MAX_UNPACKED_BYTES, ParseWarning, Refusal};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

fn damaged<E>(_: E) -> Refusal {
    Refusal::BadWorkbook
}

pub fn cells(file: &[u8], wanted: &str) -> Result<(Grid, Format), Refusal> {
    let mut workbook = open(file)?;
    let sheets: Vec<(String, bool)> = workbook
        .sheets_metadata()
        .iter()
        .map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible))
        .collect();
    let (sheet, grid) = match wanted {
        "" => largest_table(&mut workbook, &sheets)?,
        _ if sheets.iter().any(|(name, _)| name == wanted) => (wanted.into(), read_sheet(&mut workbook, wanted)?),
        _ => return Err(Refusal::NoSuchSheet { sheet: wanted.into() }),
    };
    Ok((grid, Format::Workbook { sheet, sheets }))
}

fn open(file: &[u8]) -> Result<Workbook<'_>, Refusal> {
    let source = Cursor::new(file);
    if !file.starts_with(b"PK") {
        return Xls::new(source).map(Sheets::Xls).map_err(damaged);
    }
    check_unpacked_size(file)?;
    Xlsx::new(source.clone()).map(Sheets::Xlsx).or_else(|_| Ods::new(source).map(Sheets::Ods)).map_err(damaged)
}

fn largest_table(workbook: &mut Workbook, sheets: &[(String, bool)]) -> Result<(String, Grid), Refusal> {
    let (mut largest, mut sizes) = (None, Vec::new());
    for (name, _) in sheets.iter().filter(|(_, is_hidden)| !is_hidden) {
        let grid = match read_sheet(workbook, name) {
            // A sheet that is only a chart has no cells.
            Err(Refusal::BadWorkbook) if sheets.len() > 1 => continue,
            grid => grid?,
        };
        let has_values = grid.sample().into_iter().any(|row| grid.cells(row).any(is_value));
        // Notes can be long, so any sheet with numbers comes first.
        let size = (has_values, (0..grid.count()).map(|row| grid.width(row)).filter(|width| *width > 1).sum::<usize>());
        if sizes.iter().all(|(other, _)| size > *other) {
            sizes.push((size, name));
            largest = Some((name.clone(), grid));
        } else if has_values && grid.count() > 3 {
            sizes.push((size, name));
        }
    }
    let (sheet, mut grid) = largest.ok_or(Refusal::NotATable)?;
    let runner_up =
        sizes.into_iter().filter(|((has_values, cells), name)| *has_values && *cells > 6 && **name != sheet).max();
    grid.doubts.extend(runner_up.map(|(_, name)| ParseWarning {
        cause: Cause::OtherSheet,
        line: 0,
        column: sheet.clone(),
        cell: name.clone(),
    }));
    Ok((sheet, grid))
}

fn read_sheet(workbook: &mut Workbook, name: &str) -> Result<Grid, Refusal> {
    let merged = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged)?,
        _ => Vec::new(),
    };
    let mut sheet = SheetBuilder::new(merged);
    if let Sheets::Xlsx(workbook) = workbook {
        // Streamed, because one cell far down a sheet would make a dense range enormous.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.add(cell.get_position(), written(&cell.get_value().clone().into()))?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), written(value))?;
        }
    }
    sheet.end_row()?;
    Ok(sheet.grid)
}

/// Takes cells in reading order. A cell that is merged down several rows stands in each of them.
struct SheetBuilder {
    grid: Grid,
    line: u32,
    row: Vec<String>,
    /// The merged regions still to come, with the first last.
    merged: Vec<Dimensions>,
    /// For each column, the last line of the region that it is in, and that region's text.
    carried: Vec<(u32, String)>,
}

impl SheetBuilder {
    fn new(mut merged: Vec<Dimensions>) -> Self {
        merged.sort_unstable_by_key(|region| std::cmp::Reverse(region.start));
        let columns = MAX_COLUMNS + 1;
        Self { grid: Grid::default(), line: 0, row: Vec::new(), merged, carried: vec![Default::default(); columns] }
    }

    fn add(&mut self, at @ (line, place): (u32, u32), text: String) -> Result<(), Refusal> {
        let place = place as usize;
        if text.is_empty() {
            return Ok(());
        } else if place > MAX_COLUMNS {
            return Err(Refusal::TooManyColumns);
        } else if line != self.line {
            self.end_row()?;
            self.line = line;
        }
        while let Some(region) = self.merged.pop_if(|region| region.start <= at) {
            if region.start == at {
                self.carried[place] = (region.end.0, text.clone());
            }
        }
        self.put(place, text);
        Ok(())
    }

    fn put(&mut self, place: usize, text: String) {
        self.row.resize(self.row.len().max(place + 1), String::new());
        self.row[place] = text;
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        for place in 0..self.carried.len() {
            if self.carried[place].0 >= self.line && !self.carried[place].1.is_empty() {
                self.put(place, self.carried[place].1.clone());
            }
        }
        self.grid.push_row(self.line as usize + 1, self.row.iter().map(String::as_str))?;
        self.row.clear();
        // One shared string can fill any number of cells.
        if self.grid.bytes() as u64 > MAX_UNPACKED_BYTES { Err(Refusal::UnpacksTooLarge) } else { Ok(()) }
    }
}

/// The declared sizes refuse an honest giant at once. They can lie, so the parts are then really unpacked.
fn check_unpacked_size(file: &[u8]) -> Result<(), Refusal> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(Refusal::UnpacksTooLarge);
    }
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut part.take(room + 1), &mut sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(Refusal::UnpacksTooLarge)?;
    }
    Ok(())
}

fn written(value: &Data) -> String {
    match value {
        Data::Int(number) => number.to_string(),
        // A fourth decimal keeps 1.234 from looking like a number with a thousands mark.
        Data::Float(number) => match number.to_string() {
            text if text.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) => text + "0",
            text => text,
        },
        Data::String(text) | Data::DateTimeIso(text) => text.clone(),
        // OpenDocument writes 8:30 as PT08H30M00S.
        Data::DurationIso(text) => text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":"),
        Data::Bool(flag) => flag.to_string(),
        Data::DateTime(moment) if moment.is_duration() || !(0.0..3e6).contains(&moment.as_f64()) => {
            format!("{:e}", moment.as_f64())
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
            let (date, time) =
                (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}.{milli:03}"));
            match moment.as_f64() {
                ..1.0 => time,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {time}"),
            }
        }
        Data::Error(_) => "#N/A".into(),
        Data::Empty => String::new(),
    }
}
