//! The columns that Holdout adds to a file that it exports: the rows' roles, and the models' misses.

use crate::categories::Categories;
use crate::column::Column;
use crate::layout::Table;
use crate::{CLASS_COLUMN, CONTEST_COLUMN, PINNED_COLUMN, Pinned, ROLE_COLUMN, WRONG_COLUMN};

/// The round that stands for the final test.
const FINAL: u32 = 0;

pub struct Exported<'a> {
    table: &'a Table,
    /// The place of the column that names each row's role.
    roles: Option<usize>,
    /// The name of the split, and the place of the column that lists each row's rounds.
    pinned: Option<(&'a str, usize)>,
    contest: Option<usize>,
    pub has_classes: bool,
}

fn find_column(columns: &[Column], name: &str) -> Option<usize> {
    columns.iter().find(|column| column.name == name)?.place
}

/// pandas saves the integers of a column with empty cells as `1.0`.
fn parse_integer(cell: &str) -> Option<u32> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

/// Whether this column and all after it describe an export, and so are no features.
pub fn starts_metadata(column: &Column) -> bool {
    [ROLE_COLUMN, CLASS_COLUMN, CONTEST_COLUMN].contains(&column.name.as_str())
}

/// The `classes` of `rows` in the order that [`CLASS_COLUMN`] gives. `None` without that column, or if it numbers the
/// classes of another target.
pub fn restore_class_order(
    table: &Table,
    columns: &[Column],
    rows: &[usize],
    classes: &Categories,
) -> Option<Categories> {
    let column = find_column(columns, CLASS_COLUMN)?;
    let mut indices: Vec<Option<u32>> = vec![None; classes.names.len()];
    for (&row, &code) in rows.iter().zip(&classes.codes) {
        let index = parse_integer(table.cell(row, column))?;
        if *indices.get_mut(code as usize)?.get_or_insert(index) != index {
            return None;
        }
    }
    let mut order: Vec<usize> = (0..indices.len()).collect();
    order.sort_by_key(|&code| indices[code]);
    let recode = |code: &f64| Some(order.iter().position(|old_code| *old_code == *code as usize)? as f64);
    Some(Categories {
        codes: classes.codes.iter().map(recode).collect::<Option<_>>()?,
        names: order.iter().map(|&code| classes.names[code].clone()).collect(),
    })
}

impl<'a> Exported<'a> {
    pub fn find(table: &'a Table, columns: &'a [Column]) -> Option<Self> {
        let [roles, contest] = [ROLE_COLUMN, CONTEST_COLUMN].map(|name| find_column(columns, name));
        let pinned = columns.iter().find_map(|column| Some((column.name.strip_prefix(PINNED_COLUMN)?, column.place?)));
        let has_classes = roles.is_some() && table.names.iter().any(|name| name.starts_with(WRONG_COLUMN));
        (roles.is_some() || pinned.is_some()).then_some(Self { table, roles, pinned, contest, has_classes })
    }

    fn role(&self, row: usize) -> &str {
        self.roles.map_or("", |place| self.table.cell(row, place))
    }

    /// A sealed row's target is empty, and the row is still part of the experiment.
    pub fn is_sealed(&self, row: usize) -> bool {
        self.role(row) == "sealed"
            || self.pinned.is_some_and(|(_, place)| parse_integer(self.table.cell(row, place)) == Some(FINAL))
    }

    /// `kept` are the table's rows that are in use, and `first_feature` has their first x.
    pub fn roles(&self, kept: &[usize], first_feature: &[f64], is_test_blank: bool) -> Pinned {
        let rounds = |list: &str| list.split('+').filter_map(parse_integer).collect::<Vec<u32>>();
        let any = |test: fn(&str) -> bool| kept.iter().any(|&row| test(self.role(row)));
        let (resamples, validates) =
            (any(|role| role.starts_with("fold_")), any(|role| matches!(role, "validation" | "sealed")));
        let held_in = |row: usize| match (self.pinned, self.role(row)) {
            (Some((_, place)), _) => rounds(self.table.cell(row, place)),
            (_, "sealed") => vec![FINAL],
            (_, "test") if resamples || validates => vec![FINAL],
            (_, "test" | "validation") => vec![1],
            (_, role) => rounds(role.strip_prefix("fold_").unwrap_or_default()),
        };
        let each: Vec<Vec<u32>> = kept.iter().map(|&row| held_in(row)).collect();
        let strategy = match self.pinned {
            Some((strategy, _)) => strategy.into(),
            None if resamples => resampling(&each),
            None if validates => "threeway".into(),
            None => single_cut(&each, first_feature).into(),
        };
        let held =
            each.into_iter().zip(0..).flat_map(|(rounds, row)| rounds.into_iter().map(move |round| (row, round)));
        let contest = self.contest.zip(kept.first()).map(|(column, &row)| self.table.cell(row, column).into());
        Pinned { strategy, held: held.collect(), is_test_blank, contest }
    }
}

/// The name of the split in which each row is held out by these rounds.
fn resampling(each: &[Vec<u32>]) -> String {
    let unsealed: Vec<_> = each.iter().filter(|rounds| rounds[..] != [FINAL]).collect();
    let last = unsealed.iter().copied().flatten().max().map_or(0, |last| *last as usize);
    let name = match unsealed.iter().all(|rounds| rounds.len() == 1) {
        true if last == unsealed.len() => "loo",
        true => "kfold",
        false => "subsample",
    };
    format!("{name}{}", if unsealed.len() < each.len() { "_sealed" } else { "" })
}

fn single_cut(each: &[Vec<u32>], first_feature: &[f64]) -> &'static str {
    let of = |held: bool| {
        each.iter().zip(first_feature).filter(move |(rounds, _)| rounds.is_empty() != held).map(|(_, x)| *x)
    };
    match of(true).reduce(f64::min) {
        None => "none",
        Some(first_held) if of(false).all(|x| x <= first_held) => "extrapolate",
        Some(_) => "holdout",
    }
}
