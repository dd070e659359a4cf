//! Turns the chosen columns into rows of numbers, and notes every row that is left out.

use crate::categories::Categories;
use crate::choice::Choice;
use crate::column::Column;
use crate::exported::{Exported, restore_class_order, starts_metadata};
use crate::layout::{Table, tidy};
use crate::survey::Survey;
use crate::values::{is_blank, is_missing, is_value};
use crate::{Cause, Kind, MAX_CATEGORIES, MAX_CLASSES, ParseWarning, Refusal, Request, Rows, Skip, groups};

pub struct Remarks {
    /// By the row of the grid.
    pub skipped: Vec<(usize, Skip)>,
    pub doubts: Vec<ParseWarning>,
}

pub fn rows(survey: &Survey, choice: &Choice, request: &Request, remarks: &mut Remarks) -> Result<Rows, Refusal> {
    let Survey { table, columns, summaries, .. } = survey;
    let (x, y) = (&choice.x, choice.y.filter(|_| !choice.x.is_empty()).ok_or(Refusal::NoColumnsToUse)?);
    let exported = Exported::find(table, columns);
    let observed: Vec<usize> = (0..table.rows.len()).filter(|row| summaries.binary_search(row).is_err()).collect();
    // An exported file has only rows that were in use.
    let mut rows =
        Rows { keeps_incomplete: request.fill_gaps || (exported.is_some() && request.x.is_empty()), ..Rows::default() };
    remarks.doubts.extend(choice.lacks_x.then(|| ParseWarning::on_line(Cause::RowOrder, 0, String::new())));

    let mut gaps_in = |column: &Column, as_words: bool| {
        if as_words && column.kind == Kind::Text {
            return (0..table.rows.len()).map(|row| is_blank(column.cell(table, row))).collect();
        }
        let values = column.values(table);
        rows.decimal_comma |= values.second_way && column.kind == Kind::Number;
        remarks.doubts.extend(values.doubts.iter().cloned().chain(odd_cells(table, column, &observed)));
        values.cells.iter().map(|value| value.is_nan()).collect::<Vec<bool>>()
    };
    let gaps: Vec<Vec<bool>> = x.iter().map(|column| gaps_in(column, true)).collect();
    let no_target = gaps_in(y, choice.classify);

    let mut kept = Vec::with_capacity(observed.len());
    for row in observed {
        let lacks_target = no_target[row] && !exported.as_ref().is_some_and(|file| file.is_sealed(row));
        let lacking = gaps.iter().position(|gaps| gaps[row]).map(|feature| x[feature]);
        rows.incomplete += usize::from(lacking.is_some() && !lacks_target);
        let ungrouped = choice.group.filter(|column| groups::is_gap(table, column, row));
        match lacking.filter(|_| !rows.keeps_incomplete).or(lacks_target.then_some(y)).or(ungrouped) {
            None => kept.push(row),
            Some(column) => {
                let index = columns.iter().position(|other| other.place == column.place).unwrap_or(0);
                let reason = if is_missing(column.cell(table, row)) { Skip::Gap(index) } else { Skip::OddCell(index) };
                remarks.skipped.push((table.rows[row], reason));
            }
        }
    }
    let labelled: Vec<usize> = kept.iter().copied().filter(|&row| !no_target[row]).collect();
    if labelled.len() < 2 {
        return Err(Refusal::TooFewRows { rows: labelled.len() });
    }

    (rows.x, rows.categories) = features(table, x, &kept)?;
    let targets = match choice.classify {
        true => Categories::of(table, y, &labelled, MAX_CLASSES)
            .ok_or_else(|| Refusal::TooManyClasses { column: y.name.clone() })?,
        false => numbers(table, y, &labelled),
    };
    let targets = restore_class_order(table, columns, &labelled, &targets).unwrap_or(targets);
    let mut codes = targets.codes.into_iter();
    rows.y = kept.iter().filter_map(|&row| if no_target[row] { Some(0.0) } else { codes.next() }).collect();
    (rows.count, rows.classes) = (kept.len(), targets.names);
    let first_feature = || rows.x.iter().copied().step_by(x.len()).collect::<Vec<_>>();
    let unused = columns
        .iter()
        .filter(|column| column.place.is_some() && !x.iter().chain([&y]).any(|used| used.place == column.place));
    let groups = match choice.group {
        Some(column) => Some(groups::of(table, column, &kept)),
        None if request.group.is_empty() => {
            // The usual features of a table of classes are all of its columns, an identifier included.
            let identifiers = x.iter().copied().filter(|column| x.len() > 1 && groups::is_named_like_one(&column.name));
            groups::suspect(table, unused.take_while(|column| !starts_metadata(column)).chain(identifiers), &kept)
        }
        None => None,
    };
    rows.pinned = exported.map(|file| file.roles(&kept, &first_feature(), labelled.len() < kept.len()));
    Ok(Rows { groups, ..rows })
}

fn numbers(table: &Table, column: &Column, rows: &[usize]) -> Categories {
    let cells = &column.values(table).cells;
    Categories { codes: rows.iter().map(|&row| cells[row]).collect(), names: Vec::new() }
}

fn features(table: &Table, x: &[&Column], rows: &[usize]) -> Result<(Vec<f64>, Vec<Vec<String>>), Refusal> {
    let (mut values, mut categories, mut room) = (vec![0.0; rows.len() * x.len()], Vec::new(), MAX_CATEGORIES);
    for (index, column) in x.iter().enumerate() {
        let Categories { codes, names } = match column.kind {
            Kind::Text => Categories::of(table, column, rows, room)
                .ok_or_else(|| Refusal::TooManyCategories { column: column.name.clone() })?,
            _ => numbers(table, column, rows),
        };
        values[index..].iter_mut().step_by(x.len()).zip(codes).for_each(|(value, code)| *value = code);
        room -= names.len();
        categories.push(names);
    }
    Ok((values, categories))
}

/// A plain word such as "absent" is surely a gap. One with a number in it, such as ">25", says something that is lost.
fn odd_cells(table: &Table, column: &Column, rows: &[usize]) -> Option<ParseWarning> {
    let values = &column.values(table).cells;
    let is_lost = |cell: &str| match crate::number::readings(cell) {
        [Some(value), _] | [_, Some(value)] if column.kind == Kind::Number => value.abs() > crate::LARGEST_NUMBER,
        _ => !is_missing(cell) && (is_value(cell) || cell.contains(|sign: char| sign.is_ascii_digit())),
    };
    let mut odd = rows.iter().copied().filter(|&row| values[row].is_nan() && is_lost(column.cell(table, row)));
    let first = odd.next()?;
    let (line, cell) = (table.line(first), tidy(column.cell(table, first)));
    Some(ParseWarning { cause: Cause::OddCells(1 + odd.count()), line, column: column.name.clone(), cell })
}
