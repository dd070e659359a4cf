//! Tables that run sideways, as textbooks print them: a line for each variable, with its name first.

use std::collections::HashSet;

use crate::grid::Grid;
use crate::values::{is_missing, is_period, is_value};
use crate::{Cause, Format, MAX_COLUMNS, ParseWarning, ROLE_COLUMN, Refusal};

/// Read upright, so few lines would be the names and two rows at most.
const FEW_LINES: usize = 3;

/// One line, read as a variable.
struct Variable<'a> {
    line: usize,
    name: String,
    entries: Vec<&'a str>,
}

/// Turns the grid if it runs sideways, and says so wherever it could. `answer` is the user's word on that.
pub fn settle(mut grid: Grid, format: &Format, answer: Option<bool>) -> Result<Grid, Refusal> {
    let is_spaced = matches!(format, Format::Text { separator: ' ', .. });
    let variables = variables(&grid, is_spaced);
    if answer == Some(true) || are_plausible(&variables) {
        let is_turned = answer.unwrap_or_else(|| variables.len() <= FEW_LINES || !variables[0].could_be_names());
        if is_turned {
            let mut turned = turned(&variables, is_spaced)?;
            turned.doubts = grid.doubts;
            grid = turned;
        }
        grid.doubts.push(ParseWarning::on_line(Cause::Sideways { is_turned }, 0, String::new()));
    }
    Ok(grid)
}

/// The lines but for ruled ones, and for the short ones above and below, which are titles and notes.
fn variables(grid: &Grid, is_spaced: bool) -> Vec<Variable<'_>> {
    let widest = (0..grid.count()).map(|row| grid.width(row)).max().unwrap_or(0);
    let is_long = |row: &usize| 2 * grid.width(*row) > widest;
    let (first, last) = ((0..grid.count()).find(is_long), (0..grid.count()).rfind(is_long));
    let lines = first.into_iter().zip(last).flat_map(|(first, last)| first..=last);
    // One more than a table may have is enough to refuse it.
    let rows: Vec<usize> = lines.filter(|&row| !grid.is_ruled(row)).take(MAX_COLUMNS + 2).collect();
    let margin = usize::from(rows.iter().all(|&row| grid.cell(row, 0).is_empty()));
    rows.iter().map(|&row| Variable::of(grid.line(row), grid.cells(row).skip(margin).collect(), is_spaced)).collect()
}

impl<'a> Variable<'a> {
    fn of(line: usize, mut entries: Vec<&'a str>, is_spaced: bool) -> Self {
        let first_value = entries.iter().position(|cell| is_value(cell));
        let is_word = |cell: &&&str| !is_missing(cell) || [":", "="].contains(cell);
        // Where spaces part the cells, a name may be several of them.
        let words =
            first_value.filter(|_| is_spaced).map_or(1, |end| entries[..end].iter().take_while(is_word).count());
        let mut name: Vec<&str> = entries.drain(..words.max(1).min(entries.len())).collect();
        // As in "x: 1, 2, 3".
        if let Some(last) = name.last_mut().filter(|last| !is_value(last))
            && let Some((word, value)) = last.split_once([':', '=']).filter(|(_, value)| is_value(value.trim()))
        {
            *last = word;
            entries.insert(0, value.trim());
        }
        Self { line, name: name.join(" ").trim_end_matches([' ', ':', '=']).into(), entries }
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().copied().filter(|cell| !is_missing(cell))
    }

    fn share_of_values(&self) -> f64 {
        self.filled().filter(|cell| is_value(cell)).count() as f64 / self.filled().count().max(1) as f64
    }

    fn could_be_names(&self) -> bool {
        self.filled().all(|cell| !is_value(cell) || is_period(cell))
    }
}

/// Whether the table is wider than tall, and each line is a name of its own before entries of one sort.
fn are_plausible(variables: &[Variable]) -> bool {
    let (longest, mut names) = (variables.iter().map(|variable| variable.entries.len()).max(), HashSet::new());
    // The corner may be empty.
    let is_named = |(index, Variable { name, .. }): (usize, &Variable)| {
        (index == 0 || !is_missing(name)) && !is_value(name) && names.insert(name.clone())
    };
    let shares = || variables.iter().map(Variable::share_of_values);
    (2..longest.unwrap_or(0)).contains(&variables.len())
        && variables.iter().enumerate().all(is_named)
        && !shares().any(|share| (0.2..0.8).contains(&share))
        && shares().any(|share| share > 0.5)
        && !variables[0].entries.contains(&ROLE_COLUMN)
}

/// The names become line 1, and each further column a line.
fn turned(variables: &[Variable], is_spaced: bool) -> Result<Grid, Refusal> {
    let longest = variables.iter().map(|variable| variable.entries.len()).max().unwrap_or(0);
    // Spaces cannot show where a gap is, so a short line would pair the wrong values.
    if let Some(short) = variables.iter().find(|variable| is_spaced && variable.entries.len() < longest) {
        return Err(Refusal::Ragged { line: short.line, cells: short.entries.len() + 1, expected: longest + 1 });
    }
    let mut grid = Grid::default();
    grid.push_row(1, variables.iter().map(|variable| if variable.name.is_empty() { "x" } else { &variable.name }))?;
    for place in 0..longest {
        grid.push_row(place + 2, variables.iter().map(|variable| variable.entries.get(place).copied().unwrap_or("")))?;
    }
    Ok(grid)
}
