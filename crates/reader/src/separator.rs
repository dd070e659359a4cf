//! Finds the separator: the one that cuts the most lines into the same number of clean cells.

use crate::grid::commonest;
use crate::values::{is_missing, is_value};

/// In order of trust, which settles ties. A space stands for any run of spaces and tabs.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];
const SAMPLE_LINES: usize = 400;
/// Fewer lines without a number are more likely prose.
const MIN_LINES_OF_WORDS: usize = 4;

/// The separator, and how many cells it gives a row.
pub fn detect(text: &str) -> Option<(char, usize)> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let mut sample: Vec<String> =
        lines().filter(|line| !line.starts_with('#')).take(SAMPLE_LINES).map(masked).collect();
    if sample.len() < 2 {
        sample = lines().take(SAMPLE_LINES).map(masked).collect();
    }
    let fits = SEPARATORS.into_iter().rev().filter_map(|separator| Some((separator, fit(&sample, separator)?)));
    let is_list = || 2 * sample.iter().filter(|line| is_value(line.trim())).count() > sample.len();
    fits.max_by_key(|(_, fit)| fit.rank)
        .map(|(separator, fit)| (separator, fit.width))
        .or_else(|| is_list().then_some(('\t', 1)))
}

/// Each quoted cell becomes a plain word or number, so that no separator is found inside it.
fn masked(line: &str) -> String {
    if line.matches('"').count() % 2 == 1 {
        return line.replace('"', "");
    }
    let part = |(index, part)| match (index % 2, part) {
        (0, part) | (_, part @ "") => part,
        (_, quoted) if is_value(quoted) => "0",
        _ => "word",
    };
    line.split('"').enumerate().map(part).collect()
}

pub fn cut(line: &str, separator: char) -> Vec<&str> {
    if separator == ' ' {
        line.split([' ', '\t']).filter(|cell| !cell.is_empty()).collect()
    } else {
        line.split(separator).map(str::trim).collect()
    }
}

struct Fit {
    width: usize,
    /// Points for the lines of that width, and whether they hold nothing but values.
    rank: (usize, bool),
}

fn fit(lines: &[String], separator: char) -> Option<Fit> {
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| cut(line, separator)).collect();
    // Titles and reports come first, so the later rows tell the most.
    let later = &rows[rows.len() / 2..];
    let has_values = |row: &&Vec<&str>| row.len() > 1 && row.iter().any(|cell| is_value(cell));
    let width = commonest(later.iter().filter(has_values).map(Vec::len));
    let (width, needed) = match width {
        Some(width) if separator == ' ' => (width, 0.6),
        Some(width) => (width, 0.25),
        None if separator == ' ' || rows.len() < MIN_LINES_OF_WORDS => return None,
        None => (commonest(later.iter().map(Vec::len)).filter(|width| *width > 1)?, 0.9),
    };
    let agreeing = || later.iter().filter(|row| row.len() == width);
    let is_word = |cell: &&str| !is_value(cell) && !is_missing(cell);
    // Prose has a space after each comma. Any other separator left inside a word suggests a wrong cut.
    let has_separator = |cell: &str| {
        cell.contains(['\t', ';', '|'])
            || cell.replace(", ", "").contains(',')
            || (cell.contains(' ') && !cell.contains(char::is_alphabetic))
    };
    let is_miscut = |cell: &&str| has_separator(cell) && is_word(cell);
    // Spaces cut titles too, so they must do clearly better.
    let points = |row: &Vec<&str>| if row.iter().any(is_miscut) { 1 } else { 3 - usize::from(separator == ' ') };
    let rank = (rows.iter().filter(|row| row.len() == width).map(points).sum(), !agreeing().flatten().any(is_word));
    (agreeing().count() as f64 >= needed * later.len() as f64).then_some(Fit { width, rank })
}
