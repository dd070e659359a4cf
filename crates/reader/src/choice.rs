//! Chooses the features and the target: those asked for, and sensible ones for the rest.

use crate::column::Column;
use crate::exported::{Exported, starts_metadata};
use crate::layout::Table;
use crate::{GROUP_COLUMN, Kind, MAX_CATEGORIES, MAX_CLASSES, MAX_FEATURES, ROLE_COLUMN, Request};

const TARGET_NAMES: [&str; 12] = [
    "target",
    "label",
    "class",
    "outcome",
    "objetivo",
    "etiqueta",
    "clase",
    "resultado",
    "cel",
    "etykieta",
    "klasa",
    "wynik",
];

pub struct Choice<'a> {
    pub x: Vec<&'a Column>,
    pub y: Option<&'a Column>,
    pub group: Option<&'a Column>,
    pub classify: bool,
    pub missing: Vec<String>,
    /// Whether the rows' order stands in for an x that could not be found.
    pub lacks_x: bool,
}

fn is_among(column: &Column, others: &[&Column]) -> bool {
    others.iter().any(|other| other.place == column.place)
}

fn has_classes(column: &Column) -> bool {
    column.kind == Kind::Text && (2..=MAX_CLASSES).contains(&column.variety)
}

/// The columns that vary and are no identifiers. Words with few values come first if not all fit the limit.
pub fn usable(columns: &[Column]) -> Vec<&Column> {
    // What an exported file has from its roles on gives the target away.
    let own = columns.split(starts_metadata).next().unwrap_or_default();
    let mut usable: Vec<&Column> =
        own.iter().filter(|column| column.variety > 1 && !column.is_identifier && !column.is_mostly_gaps).collect();
    // The sample may have missed a category, and a gap is one more.
    let size = |column: &Column| if column.kind == Kind::Text { column.variety + column.variety / 5 + 1 } else { 0 };
    while usable.iter().map(|column| size(column)).sum::<usize>() > MAX_CATEGORIES {
        usable.remove((0..usable.len()).max_by_key(|&index| size(usable[index])).unwrap_or(0));
    }
    usable
}

pub fn choose<'a>(table: &Table, columns: &'a [Column], request: &Request) -> Choice<'a> {
    // A header that was written as a comment may be asked for without its mark.
    let named = |name: &str| {
        let unmarked = || {
            columns.iter().find(|column| {
                column.name.strip_prefix('#').is_some_and(|rest| rest.trim() == name && !name.is_empty())
            })
        };
        columns.iter().find(|column| column.name == name).or_else(unmarked)
    };
    let missing = request
        .x
        .iter()
        .chain([&request.y])
        .filter(|name| !name.is_empty() && named(name).is_none())
        .cloned()
        .collect();
    let (mut x, mut y): (Vec<&Column>, _) =
        (request.x.iter().filter_map(|name| named(name)).collect(), named(&request.y));
    let mut classify = request.classify;
    // An exported file brings its own groups.
    let group = named(&request.group)
        .or_else(|| named(GROUP_COLUMN).filter(|_| request.group.is_empty() && request.x.is_empty()));

    let exported =
        columns.iter().position(|column| column.name == ROLE_COLUMN).and_then(|end| columns[..end].split_last());
    if let Some((target, features)) = exported {
        if x.is_empty() && y.is_none() {
            (x, y) = (features.iter().collect(), Some(target));
        }
        if y.is_some_and(|y| y.place == target.place)
            && Exported::find(table, columns).is_some_and(|file| file.has_classes)
        {
            classify = classify.or(Some(true));
        }
    }

    let is_target = |column: &&Column| {
        TARGET_NAMES.contains(&column.name.to_lowercase().as_str())
            && !is_among(column, &x)
            && (column.kind == Kind::Number || has_classes(column))
    };
    if y.is_none()
        && let Some(target) = columns.iter().rfind(is_target)
    {
        y = Some(target);
        let is_coded = || target.values(table).cells.iter().all(|value| value.fract() == 0.0 || value.is_nan());
        let has_few = target.variety <= MAX_CLASSES && 3 * target.variety <= table.rows.len();
        classify = classify.or((target.kind == Kind::Number && has_few && is_coded()).then_some(true));
    }
    let all_but = |y: &Column| {
        usable(columns)
            .into_iter()
            .filter(|column| column.place != y.place && !is_among(column, group.as_slice()))
            .take(MAX_FEATURES)
            .collect()
    };
    if x.is_empty() {
        x = match y.filter(is_target) {
            Some(target) => all_but(target),
            None => first_feature(columns, y.or_else(|| named("y")), named("x").is_some()).into_iter().collect(),
        };
    }
    let classes = || best(columns, &x, "y", has_classes);
    y = y
        .or_else(|| (classify == Some(true)).then(classes)?)
        .or_else(|| best(columns, &x, "y", |column| column.kind == Kind::Number))
        .or_else(classes);
    if x.is_empty() && y.is_some_and(has_classes) {
        // A table of words alone usually ends with its class.
        y = named(&request.y).or_else(|| columns.iter().rfind(|column| has_classes(column)));
    }
    if y.is_none() && x.len() == 1 && x[0].kind == Kind::Number && request.x.is_empty() {
        y = x.pop();
    }
    if x.is_empty() {
        x = y.map(all_but).unwrap_or_default();
    }
    let lacks_x = x.is_empty();
    x.extend(columns.iter().find(|column| lacks_x && column.name == crate::ROW_ORDER));
    Choice { classify: classify.unwrap_or(y.is_some_and(|y| y.kind == Kind::Text)), x, y, group, missing, lacks_x }
}

/// The first column that varies at all is the likeliest x, however few its values, unless one is called x.
fn first_feature<'a>(columns: &'a [Column], y: Option<&Column>, has_x: bool) -> Option<&'a Column> {
    let (taken, is_pair) = (Vec::from_iter(y), columns.iter().filter(|column| column.place.is_some()).count() == 2);
    let first = columns
        .iter()
        .find(|column| column.kind != Kind::Text && !column.is_identifier && (column.variety > 1 || is_pair));
    first
        .filter(|first| !is_among(first, &taken) && !has_x)
        .or_else(|| best(columns, &taken, "x", |column| column.kind != Kind::Text))
}

/// The one with the `liked` name, or else the first with many values.
fn best<'a>(columns: &'a [Column], taken: &[&Column], liked: &str, fits: fn(&Column) -> bool) -> Option<&'a Column> {
    let free = columns
        .iter()
        .filter(|column| (!column.is_identifier || has_classes(column)) && !is_among(column, taken) && fits(column));
    free.min_by_key(|column| {
        (
            !column.name.eq_ignore_ascii_case(liked),
            column.is_identifier,
            column.variety <= MAX_CLASSES,
            column.variety < 2,
        )
    })
}
