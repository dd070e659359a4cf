//! Finds the row of names, and lines the names up with the columns.

use crate::grid::Grid;
use crate::layout::tidy;
use crate::profile::Profile;
use crate::values::is_value;

/// Rows weighed when one block is compared with another.
const ENOUGH_ROWS: usize = 1000;

/// Rows of names that each start a table of their own, in order.
pub fn starts(profile: &Profile) -> Vec<usize> {
    let grid = profile.grid;
    let follows_blank = |row: usize| row > 0 && grid.line(row) > grid.line(row - 1) + 1;
    // Some files have a blank line after every row.
    let blanks_matter = 2 * (0..grid.count().min(ENOUGH_ROWS)).filter(|&row| follows_blank(row)).count()
        < grid.count().min(ENOUGH_ROWS)
        || grid.count() < 8;
    let (mut starts, mut has_seen_data) = (Vec::<usize>::new(), false);
    for row in 0..grid.count() {
        let is_apart = row > 0 && ((blanks_matter && follows_blank(row)) || profile.is_remark(row - 1));
        let is_candidate = (is_apart || !has_seen_data) && could_be_names(profile, row);
        match starts.last_mut().filter(|last| **last + 1 == row && !is_apart) {
            // Of two such rows the upper has the names and the lower their units, unless the upper only groups them.
            Some(last) if is_candidate && profile.filled(row) > profile.filled(*last) => *last = row,
            None if is_candidate => starts.push(row),
            _ => has_seen_data = has_seen_data || profile.is_data(row) || !starts.is_empty() && is_candidate,
        }
    }
    starts
}

fn could_be_names(profile: &Profile, row: usize) -> bool {
    let grid = profile.grid;
    let first = grid.cell(row, 0);
    let is_full = match profile.fixed_width {
        Some(width) => (width - 1..=width).contains(&(grid.width(row) - usize::from(has_lead(grid, row, width)))),
        None => {
            3 * (profile.filled(row) + usize::from(first.is_empty())) >= 2 * profile.used()
                && !first.ends_with(':')
                && (profile.filled(row) > 1 || profile.used() == 1 || first.is_empty())
        }
    };
    let is_units = || grid.cells(row).all(|cell| cell.is_empty() || cell.starts_with(['(', '[']));
    let is_placed = || {
        !profile.is_comment(row)
            || (row + 1 < grid.count()
                && profile.is_data(row + 1)
                && !profile.has_only_words(row + 1)
                && !profile.has_labels(row + 1))
    };
    is_full
        && (profile.has_only_words(row) || profile.has_labels(row))
        && !is_units()
        && !profile.shares_a_word(row)
        && is_placed()
}

/// Whether the next row could be the names as well, and does not look like units.
pub fn could_be_title(profile: &Profile, row: usize) -> bool {
    let is_unit = |cell: &str| {
        !matches!(cell, "x" | "y")
            && (cell.chars().count() <= 3
                || cell.contains(|sign: char| !sign.is_alphanumeric() && !" _.".contains(sign)))
    };
    row + 1 < profile.grid.count()
        && !profile.is_data(row + 1)
        && could_be_names(profile, row + 1)
        && !profile.grid.cells(row + 1).all(is_unit)
}

/// As in `# x y` or `Data: y x`.
fn has_lead(grid: &Grid, row: usize, width: usize) -> bool {
    grid.width(row) > width && (grid.cell(row, 0) == "#" || grid.cell(row, 0).ends_with(':'))
}

pub fn are_same(grid: &Grid, row: usize, other: usize) -> bool {
    grid.cells(row).eq(grid.cells(other))
}

/// The start with the most data under it. `None` if that is the data above them all.
pub fn best(profile: &Profile, starts: &[usize]) -> Option<usize> {
    let grid = profile.grid;
    let size = |start: &Option<usize>| {
        let is_other = |other: &&usize| start.is_none_or(|start| **other > start && !are_same(grid, start, **other));
        let end = starts.iter().find(is_other).map_or(grid.count(), |end| *end);
        (start.map_or(0, |start| start + 1)..end).take(ENOUGH_ROWS).filter(|&row| profile.is_data(row)).count()
    };
    let named = starts.iter().take(ENOUGH_ROWS / 10).copied().map(Some);
    named.chain([None]).rev().max_by_key(size).flatten()
}

/// The names, lined up with `rows`; none if they cannot be.
pub fn names(profile: &Profile, header: usize, rows: &[usize], width: usize) -> Vec<String> {
    let grid = profile.grid;
    let mut names: Vec<&str> = grid.cells(header).collect();
    let unmarked = names[0].trim_start_matches('#').trim_start();
    if profile.fixed_width.is_some() && has_lead(grid, header, width) {
        names.remove(0);
    } else if !unmarked.bytes().all(|sign| sign.is_ascii_digit())
        && (!unmarked.contains(' ') || (header > 0 && profile.is_comment(header - 1)))
    {
        // A header written as a comment loses its mark, but "#", "#1" and "# of hours" are names.
        names[0] = unmarked;
    }
    // R writes row names without a heading: words, or the numbers that the rows once had.
    let labels: Vec<&str> = rows.iter().take(99).map(|&row| grid.cell(row, 0)).collect();
    let numbers: Option<Vec<u64>> = labels.iter().map(|label| label.parse().ok()).collect();
    let labels_rows = match numbers {
        // Between commas, a cell too many is more likely a decimal comma.
        Some(numbers) if profile.has_commas => numbers.into_iter().eq(1..=labels.len() as u64),
        Some(numbers) => (1..numbers.len()).all(|index| !numbers[..index].contains(&numbers[index])),
        None => !labels.iter().any(|label| is_value(label)),
    };
    if names.len() + 1 == width && labels_rows {
        names.insert(0, "");
    }
    if profile.fixed_width.is_some() && names.len() != width {
        Vec::new()
    } else {
        names.into_iter().map(tidy).collect()
    }
}
