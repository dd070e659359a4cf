//! The split diagram: one line per fold, with the role of each row.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use stats::budget::{WorkBudget, block_on};
use stats::summary::argsort;

use crate::experiment::leakage::find_overlapping_groups;
use crate::experiment::{Role, SplitDataset};

/// Above this fold count, the folds are paginated and the last line is the next-page button.
const MAX_LINES: usize = 6;

/// Adjacent cells: one group's rows, or all rows if there are no groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub roles: Vec<Role>,
    /// How often a bootstrap sample has each row. Empty for other splits.
    pub copies: Vec<u8>,
    /// For a group, whether it has both training and held-out rows.
    pub is_overlapping: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoleGrid {
    /// The zero-based indices of the folds on this page.
    pub folds: Range<usize>,
    /// The rows that have a column, in the columns' order.
    pub rows: Vec<usize>,
    /// For each of those folds, the role of each of those rows.
    pub lines: Vec<Vec<Run>>,
}

/// Scans every row.
pub fn shows_groups(split_data: &SplitDataset) -> bool {
    split_data.dataset.has_groups() && split_data.config.strategy.can_keep_groups()
}

impl RoleGrid {
    /// The page that contains `fold`. If there are more than `column_count` rows, about that many are sampled.
    pub fn from_fold(split_data: &SplitDataset, fold: usize, column_count: usize) -> Self {
        let fold_count = split_data.split.fold_count();
        let page_size = if fold_count > MAX_LINES { MAX_LINES - 1 } else { fold_count.max(1) };
        let first_fold = fold.min(fold_count.saturating_sub(1)) / page_size * page_size;
        let folds = first_fold..fold_count.min(first_fold + page_size);
        let rows = if shows_groups(split_data) {
            sample_group_rows(split_data, folds.clone(), column_count)
        } else {
            sample_rows(split_data, first_fold, column_count)
        };
        let grid = Self { folds, rows, lines: Vec::new() };
        let create_line = |fold: usize| {
            let copies = |row: usize| split_data.split.count_copies(fold, row);
            grid.create_runs(
                split_data,
                &split_data.list_roles(Some(fold)),
                &copies,
                &find_overlapping_groups(split_data, fold),
            )
        };
        Self { lines: grid.folds.clone().map(create_line).collect(), ..grid }
    }

    /// The inner cross-validation folds of a tuned model within `fold`. Rows outside its training set are unused.
    pub fn create_inner_lines(&self, split_data: &SplitDataset, fold: usize) -> Vec<Vec<Run>> {
        let ((data, config), rows) = (
            split_data.split.create_training_set(split_data.data(), fold).to_inner_cross_validation(),
            split_data.split.list_training_rows(fold),
        );
        let Ok(inner) = block_on(config.split(&data, &WorkBudget::default())) else { return Vec::new() };
        let create_line = |fold: usize| {
            let mut roles = vec![Role::Unused; split_data.data().row_count()];
            for (set, role) in [(inner.train_rows(fold), Role::Train), (inner.test_rows(fold), Role::Validation)] {
                set.rows().into_iter().for_each(|index| roles[rows[index]] = role);
            }
            self.create_runs(split_data, &roles, &|_| None, &[])
        };
        (0..inner.fold_count()).map(create_line).collect()
    }

    fn create_runs(
        &self,
        split_data: &SplitDataset,
        roles: &[Role],
        count_copies: &dyn Fn(usize) -> Option<u8>,
        overlapping: &[bool],
    ) -> Vec<Run> {
        let groups = if shows_groups(split_data) { &split_data.data().groups[..] } else { &[] };
        let get_group = |row: usize| groups.get(row);
        let create_run = |rows: &[usize]| Run {
            roles: rows.iter().map(|&row| roles[row]).collect(),
            copies: rows.iter().filter_map(|&row| count_copies(row)).collect(),
            is_overlapping: get_group(rows[0]).map(|&group| overlapping.get(group as usize) == Some(&true)),
        };
        self.rows.chunk_by(|&a, &b| get_group(a) == get_group(b)).map(create_run).collect()
    }
}

/// The first rows of a few groups, among them one that each of the `folds` holds out.
fn sample_group_rows(split_data: &SplitDataset, folds: Range<usize>, column_count: usize) -> Vec<usize> {
    let (groups, max_group_rows) = (&split_data.data().groups, (column_count / folds.len().max(4)).clamp(1, 10));
    let held_out = folds.filter_map(|fold| split_data.split.test_rows(fold).rows().first().copied());
    let mut chosen: Vec<Vec<usize>> = Vec::new();
    for row in held_out.chain(0..groups.len()) {
        if chosen.iter().map(Vec::len).sum::<usize>() >= column_count * 9 / 10 {
            break;
        }
        if chosen.iter().all(|rows| groups[rows[0]] != groups[row]) {
            chosen.push((0..groups.len()).filter(|&other| groups[other] == groups[row]).take(max_group_rows).collect());
        }
    }
    let first_rows: Vec<f64> = chosen.iter().map(|rows| rows[0] as f64).collect();
    argsort(&first_rows).into_iter().flat_map(|index| chosen[index].clone()).collect()
}

/// Samples each set in proportion to its size, with at least one row per set.
fn sample_rows(split_data: &SplitDataset, first_fold: usize, column_count: usize) -> Vec<usize> {
    let (split, row_count) = (&split_data.split, split_data.split.row_count());
    if split_data.config.strategy.is_time_ordered {
        let (by_time, sample_size) = (argsort(&split_data.data().x.column(0)), column_count.min(row_count));
        return (0..sample_size).map(|column| by_time[(2 * column + 1) * row_count / (2 * sample_size)]).collect();
    }
    if row_count <= column_count {
        return (0..row_count).collect();
    }
    if split.leaves_one_out() {
        let held_out = split.test_rows(first_fold).rows().first().copied().unwrap_or(0);
        let start = (held_out / (column_count / 2) * (column_count / 2)).min(row_count - column_count);
        return (start..start + column_count).collect();
    }
    let parts = match split_data.config.strategy.partitions && !split_data.config.strategy.leaves_one_out {
        true => (0..split.fold_count()).map(|fold| split.test_rows(fold)).collect(),
        false => vec![split.train_rows(first_fold), split.test_rows(first_fold)],
    };
    let mut chosen = vec![false; row_count];
    for rows in parts.iter().chain([split.sealed()]).map(|part| part.rows()) {
        let sample_size = ((rows.len() * column_count + row_count / 2) / row_count).max(1).min(rows.len());
        (0..sample_size).for_each(|index| chosen[rows[(2 * index + 1) * rows.len() / (2 * sample_size)]] = true);
    }
    (0..row_count).filter(|&row| chosen[row]).collect()
}
