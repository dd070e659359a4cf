//! Cuts a text file into cells.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::{ReaderBuilder, StringRecord};

use crate::grid::Grid;
use crate::values::is_value;
use crate::{Cause, Corrections, Format, Guess, MAX_COLUMNS, ParseWarning, Refusal, separator};

pub fn cells(file: &[u8], corrections: &Corrections) -> Result<(Grid, Format), Refusal> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(file);
    if text.contains('\0') {
        return Err(Refusal::NotATable);
    }
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(Refusal::Empty);
    }
    let (separator, width) = declared(&text).or_else(|| separator::detect(&text)).ok_or(Refusal::NotATable)?;
    let text = match separator {
        ' ' => text.replace('\t', " "),
        // In `a, "b, c"` the quote still opens a cell.
        ',' | ';' => text.replace(&format!("{separator} \""), &format!("{separator}\"")),
        _ => text,
    };
    let cutter = Cutter { separator, width, trusts_quotes: corrections.reversed.contains(&Guess::Quotes) };
    Ok((cutter.cut(&text)?, Format::Text { separator, encoding: encoding.name().into() }))
}

/// Excel's `sep=;` line.
fn declared(text: &str) -> Option<(char, usize)> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next()?.trim_matches('"').to_ascii_lowercase();
    let separator = first.strip_prefix("sep=")?.chars().next().filter(char::is_ascii)?;
    Some((separator, separator::cut(lines.next()?, separator).len()))
}

struct Cutter {
    separator: char,
    width: usize,
    trusts_quotes: bool,
}

impl Cutter {
    fn records<'a>(&self, text: &'a str) -> csv::Reader<&'a [u8]> {
        ReaderBuilder::new()
            .delimiter(self.separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes())
    }

    fn cut(&self, mut text: &str) -> Result<Grid, Refusal> {
        let (mut grid, mut record, mut records, mut lines_before) =
            (Grid::default(), StringRecord::new(), self.records(text), 0);
        while records.read_record(&mut record).map_err(|_| Refusal::NotATable)? {
            let (from, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let start = text.len() - text[from..].trim_start_matches('\n').len();
            let (line, raw) = (
                lines_before + line + start - from,
                text[start..records.position().byte() as usize].trim_end_matches('\n'),
            );
            if let Some((first, _)) = raw.split_once('\n') {
                let swallows_rows = raw.lines().all(|line| self.is_like_a_row(line));
                if swallows_rows && grid.doubts.is_empty() {
                    let cause = Cause::Guess { guess: Guess::Quotes, is_reversed: self.trusts_quotes };
                    grid.doubts.push(ParseWarning::on_line(cause, line, String::new()));
                }
                if raw.starts_with('#') || (swallows_rows && !self.trusts_quotes) {
                    // The quotation ends with its line, and reading starts afresh on the next.
                    self.records(first).read_record(&mut record).map_err(|_| Refusal::NotATable)?;
                    (text, lines_before) = (&text[start + first.len() + 1..], line);
                    records = self.records(text);
                } else if raw.matches('"').count() % 2 == 1 && !swallows_rows {
                    return Err(Refusal::UnclosedQuote { line });
                }
            }
            let cells = record.iter().filter(|cell| !(self.separator == ' ' && cell.is_empty()));
            grid.push_row(line, cells.take(if raw.starts_with('#') { MAX_COLUMNS } else { usize::MAX }))?;
        }
        Ok(grid)
    }

    fn is_like_a_row(&self, line: &str) -> bool {
        let cells = separator::cut(line, self.separator);
        line.is_empty() || (cells.len() >= self.width && cells.into_iter().any(is_value))
    }
}
