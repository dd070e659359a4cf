//! Assigns rows to training and test sets. Only this module can construct a [`TrainingSet`].

mod bootstrap;
mod config;
mod folds;
mod pinned;
mod row_set;
mod strategy;
mod train_test;
mod training;

pub use config::{SplitConfig, compute_subset_size};
pub use row_set::RowSet;
pub use strategy::{RowOrder, Splitter, Strategy};
pub use training::{INNER_FOLDS, TrainingSet};

use crate::dataset::Dataset;
use crate::summary::extent;

/// The maximum number of folds that a leakage check reads.
pub const MAX_CHECKED_FOLDS: usize = 100;

/// An invalid split, which scikit-learn also rejects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitError {
    EmptyTrainingSet,
    MoreFoldsThanRows {
        fold_count: usize,
        rows: usize,
    },
    MoreFoldsThanAnyStratum {
        fold_count: usize,
        largest: usize,
    },
    SetSmallerThanStrata {
        rows: usize,
        strata: usize,
    },
    SingletonStratum,
    MoreFoldsThanGroups {
        fold_count: usize,
        groups: usize,
    },
    /// `by_group` is set, but the dataset has no groups.
    NoGroups,
}

/// The training and test rows of one fit. A row may be in neither set.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub train_rows: RowSet,
    pub test_rows: RowSet,
    /// Bit k of the number of copies beyond the first, as the set of training rows that have it. Empty without copies.
    extra_copy_bits: Vec<RowSet>,
}

impl Fold {
    pub fn new(train_rows: RowSet, test_rows: RowSet) -> Self {
        Self { train_rows, test_rows, extra_copy_bits: Vec::new() }
    }

    /// Trains on all of `rows` that are not in `test_rows`.
    pub fn from_test_rows(test_rows: RowSet, rows: &RowSet) -> Self {
        Self::new(rows.without(&test_rows), test_rows)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Folds {
    Listed(Vec<Fold>),
    /// The one held-out row of each fold; all other unsealed rows train. Listing these would take rows² bits.
    LeaveOneOut(Vec<usize>),
    /// The same for groups, by their IDs in ascending order.
    LeaveOneGroupOut(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    row_count: usize,
    /// The rows that the folds may use.
    unsealed: RowSet,
    /// The final test.
    sealed: RowSet,
    folds: Folds,
    /// The folds only estimate the error: the model itself is fitted on all unsealed rows.
    resamples: bool,
    /// The jackknife cluster of each row: its group or its time-ordered fold. Empty if rows are independent.
    cluster_ids: Vec<u32>,
    /// Inner cross-validation inherits grouping and time order from `config`.
    config: SplitConfig,
}

impl Split {
    /// A single split that tests on `test_rows` and trains on all other rows.
    pub fn from_test_rows(row_count: usize, test_rows: &[usize]) -> Self {
        let fold = Fold::from_test_rows(RowSet::new(row_count, test_rows), &RowSet::all(row_count));
        Self::from_folds(row_count, &[], vec![fold], false)
    }

    /// No fold may use a `sealed` row.
    pub fn from_folds(row_count: usize, sealed: &[usize], folds: Vec<Fold>, resamples: bool) -> Self {
        Self::new(row_count, sealed, Folds::Listed(folds), resamples)
    }

    fn new(row_count: usize, sealed: &[usize], folds: Folds, resamples: bool) -> Self {
        let sealed = RowSet::new(row_count, sealed);
        Self {
            row_count,
            unsealed: RowSet::all(row_count).without(&sealed),
            sealed,
            folds,
            resamples,
            cluster_ids: Vec::new(),
            config: SplitConfig::default(),
        }
    }

    /// Records the `config` that produced this split of `data`, and derives the jackknife clusters from it.
    pub fn with_config(mut self, config: SplitConfig, data: &Dataset) -> Self {
        if config.keeps_groups() {
            self.cluster_ids = data.groups.clone();
        } else if config.strategy.is_time_ordered {
            // The sealed rows are one more block.
            self.cluster_ids = vec![self.fold_count() as u32; self.row_count];
            for fold in 0..self.fold_count() {
                self.test_rows(fold).rows().into_iter().for_each(|row| self.cluster_ids[row] = fold as u32);
            }
        }
        Self { config, ..self }
    }

    pub fn row_count(&self) -> usize {
        self.row_count
    }

    pub fn fold_count(&self) -> usize {
        match &self.folds {
            Folds::Listed(folds) => folds.len(),
            Folds::LeaveOneOut(units) | Folds::LeaveOneGroupOut(units) => units.len(),
        }
    }

    /// The number of held-out predictions, assuming that every fold is as large as the first.
    pub fn prediction_count(&self) -> usize {
        match &self.folds {
            Folds::Listed(folds) => folds.len() * folds.first().map_or(0, |fold| fold.test_rows.count()),
            Folds::LeaveOneOut(_) | Folds::LeaveOneGroupOut(_) => self.unsealed.count(),
        }
    }

    /// The jackknife cluster of each row. `None` where each row is a cluster of its own.
    pub fn cluster_ids(&self) -> Option<&[u32]> {
        Some(&self.cluster_ids[..]).filter(|ids| !ids.is_empty())
    }

    pub fn resamples(&self) -> bool {
        self.resamples
    }

    pub fn leaves_one_out(&self) -> bool {
        matches!(self.folds, Folds::LeaveOneOut(_))
    }

    pub fn sealed(&self) -> &RowSet {
        &self.sealed
    }

    pub fn unsealed(&self) -> &RowSet {
        &self.unsealed
    }

    /// The rows that any fold holds out.
    pub fn collect_held_out_rows(&self) -> RowSet {
        match &self.folds {
            Folds::Listed(folds) => self.unsealed.without(
                &folds.iter().fold(self.unsealed.clone(), |remaining, fold| remaining.without(&fold.test_rows)),
            ),
            Folds::LeaveOneOut(_) | Folds::LeaveOneGroupOut(_) => self.unsealed.clone(),
        }
    }

    pub fn test_rows(&self, fold: usize) -> RowSet {
        match &self.folds {
            Folds::Listed(folds) => folds[fold].test_rows.clone(),
            Folds::LeaveOneOut(rows) => RowSet::new(self.row_count, &[rows[fold]]),
            Folds::LeaveOneGroupOut(groups) => {
                let rows: Vec<usize> =
                    (0..self.row_count).filter(|&row| self.cluster_ids[row] as usize == groups[fold]).collect();
                RowSet::new(self.row_count, &rows)
            }
        }
    }

    pub fn train_rows(&self, fold: usize) -> RowSet {
        match &self.folds {
            Folds::Listed(folds) => folds[fold].train_rows.clone(),
            Folds::LeaveOneOut(_) | Folds::LeaveOneGroupOut(_) => self.unsealed.without(&self.test_rows(fold)),
        }
    }

    /// The folds that hold `row` out.
    pub fn find_test_folds(&self, row: usize) -> Vec<usize> {
        match &self.folds {
            Folds::Listed(folds) => (0..folds.len()).filter(|&fold| folds[fold].test_rows.contains(row)).collect(),
            Folds::LeaveOneOut(rows) => rows.binary_search(&row).into_iter().collect(),
            Folds::LeaveOneGroupOut(groups) => {
                groups.binary_search(&(self.cluster_ids[row] as usize)).into_iter().collect()
            }
        }
    }

    /// Whether no fold trains on a row that is later, by the first feature, than a row that it is tested on.
    pub fn is_chronological(&self, data: &Dataset) -> bool {
        let find_time_range = |rows: &RowSet| extent(&data.x.select_rows(&rows.rows()).column(0));
        let precedes = |past: &RowSet, future: &RowSet| {
            future.count() == 0 || past.count() == 0 || find_time_range(past).1 <= find_time_range(future).0
        };
        (0..self.fold_count().min(MAX_CHECKED_FOLDS))
            .all(|fold| precedes(&self.train_rows(fold), &self.test_rows(fold)))
            && precedes(&self.unsealed, &self.sealed)
    }

    /// The training set of `fold`.
    pub fn create_training_set(&self, data: &Dataset, fold: usize) -> TrainingSet {
        TrainingSet::new(data, &self.list_training_rows(fold), self.config)
    }

    /// The training set of the displayed model: all unsealed rows under resampling, and otherwise that of fold 0.
    pub fn create_displayed_training_set(&self, data: &Dataset) -> TrainingSet {
        if self.resamples { self.create_refit_training_set(data) } else { self.create_training_set(data, 0) }
    }

    /// All unsealed rows.
    pub fn create_refit_training_set(&self, data: &Dataset) -> TrainingSet {
        TrainingSet::new(data, &self.unsealed.rows(), self.config)
    }

    /// The number of fits for one estimator, including the refit.
    pub fn fit_count(&self) -> usize {
        self.fold_count() + usize::from(self.resamples)
    }
}

/// Indices into `rows`, grouped by stratum in ascending order. Absent strata get no group.
fn group_by_stratum(rows: &[usize], strata: &[usize]) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); strata.iter().max().map_or(0, |last| last + 1)];
    rows.iter().enumerate().for_each(|(index, &row)| groups[strata[row]].push(index));
    groups.retain(|group| !group.is_empty());
    groups
}
