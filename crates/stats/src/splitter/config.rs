//! The parameters of a split, and the steps that all strategies share.

use super::train_test::{
    TrainTestSplit, {self},
};
use super::{Fold, Folds, RowOrder, RowSet, Split, SplitError, Strategy};
use crate::budget::{Budgeted, WorkBudget};
use crate::dataset::Dataset;
use crate::random::RandomState;
use crate::summary::argsort;

/// Set sizes are integer percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitConfig {
    pub strategy: Strategy,
    pub test_percent: usize,
    pub validation_percent: usize,
    pub final_percent: usize,
    pub fold_count: usize,
    pub repeats: usize,
    pub seal: bool,
    pub shuffle: bool,
    pub stratify: bool,
    /// Whether whole groups are assigned instead of rows. They are always shuffled, and never stratified.
    pub by_group: bool,
    /// Whether a strategy that sorts the rows treats the first feature as a time, so inner folds are time-ordered too.
    pub by_time: bool,
    pub random_state: u32,
}

impl Default for SplitConfig {
    fn default() -> Self {
        Self {
            strategy: Strategy::Holdout,
            test_percent: 30,
            validation_percent: 15,
            final_percent: 15,
            fold_count: 5,
            repeats: 10,
            seal: false,
            shuffle: true,
            stratify: false,
            by_group: false,
            by_time: false,
            random_state: 42,
        }
    }
}

/// `percent` of `row_count`, rounded up in integer arithmetic: 7% of 100 is 7, where floating point gives 8.
pub fn compute_subset_size(percent: usize, row_count: usize) -> usize {
    (percent * row_count).div_ceil(100)
}

impl SplitConfig {
    pub fn has_final_test(&self) -> bool {
        self.strategy.always_seals || (self.seal && self.strategy.resamples)
    }

    pub fn stratifies(&self) -> bool {
        self.stratify && self.can_stratify()
    }

    pub fn keeps_groups(&self) -> bool {
        self.by_group && self.strategy.can_keep_groups()
    }

    pub fn respects_time_order(&self) -> bool {
        self.strategy.is_time_ordered || (self.by_time && self.strategy.extrapolates())
    }

    /// Whether the rows' groups or their order in time decide the split.
    pub fn follows_structure(&self) -> bool {
        self.keeps_groups() || self.respects_time_order()
    }

    /// Whether any set is made by scikit-learn's `train_test_split` on unsorted rows.
    pub fn uses_train_test_split(&self) -> bool {
        let is_single_split = self.strategy.row_order == RowOrder::OptionallyShuffled && !self.strategy.resamples;
        is_single_split || (self.has_final_test() && !self.strategy.extrapolates())
    }

    fn has_optional_shuffle(&self) -> bool {
        self.uses_train_test_split() || self.strategy.row_order == RowOrder::OptionallyShuffled
    }

    pub fn can_shuffle(&self) -> bool {
        self.has_optional_shuffle() && !self.keeps_groups()
    }

    pub fn can_stratify(&self) -> bool {
        (self.has_optional_shuffle() || self.strategy.row_order == RowOrder::Shuffled) && !self.keeps_groups()
    }

    /// Whether the split depends on `random_state`.
    pub fn is_random(&self) -> bool {
        matches!(self.strategy.row_order, RowOrder::Shuffled | RowOrder::Sampled)
            || (self.shuffles() && self.has_optional_shuffle())
    }

    /// Whether the split depends on the rows' values, and not only on their number.
    pub fn reads_data(&self) -> bool {
        self.strategy.extrapolates() || self.keeps_groups() || self.stratifies()
    }

    /// The number of fits for one estimator on `unit_count` rows or groups, including the refit.
    pub fn fit_count(&self, unit_count: usize) -> usize {
        let sealed_count = if self.has_final_test() { compute_subset_size(self.final_percent, unit_count) } else { 0 };
        (self.strategy.count_folds)(self, unit_count - sealed_count) + usize::from(self.strategy.resamples)
    }

    /// Cross-validation of `fold_count` folds that inherits grouping, time order and `random_state`.
    pub fn to_cross_validation(self, fold_count: usize) -> Self {
        let strategy = if self.respects_time_order() { Strategy::Forward } else { Strategy::KFold };
        Self { strategy, fold_count, by_group: self.keeps_groups(), random_state: self.random_state, ..Self::default() }
    }

    pub fn split<'a>(&'a self, data: &'a Dataset, budget: &'a WorkBudget) -> Budgeted<'a, Result<Split, SplitError>> {
        Box::pin(async move {
            // Yields before and after the sort that finds the quartiles, the groups or the time order.
            let row_count = data.row_count();
            budget.yield_if_due(10 * row_count).await;
            let strata = self.stratifies().then(|| data.compute_strata());
            let groups = self.keeps_groups().then_some(&data.groups[..]);
            let units: Vec<usize> = match groups {
                Some([]) => return Err(SplitError::NoGroups),
                Some(_) => data.find_distinct_groups().rows(),
                None if self.strategy.extrapolates() => argsort(&data.x.column(0)),
                None => (0..row_count).collect(),
            };
            budget.yield_if_due(if self.reads_data() { 100 * row_count } else { row_count }).await;

            let (unit_count, unsealed, strata) = (units.len(), RowSet::all(row_count), strata.as_deref());
            let mut request =
                FoldRequest { config: self, row_count, unit_count, units, unsealed, groups, strata, budget };
            let sealed = if self.has_final_test() { request.seal_final_test()? } else { Vec::new() };
            let folds = (self.strategy.assign_folds)(&request).await?;
            budget.yield_if_due(20 * row_count).await;
            Ok(Split::new(row_count, &sealed, folds, self.strategy.resamples).with_config(*self, data))
        })
    }

    fn shuffles(&self) -> bool {
        (self.shuffle || self.keeps_groups()) && !self.strategy.extrapolates()
    }

    /// `None` where the rows keep their order.
    pub(super) fn create_random_state(&self) -> Option<RandomState> {
        self.shuffles().then(|| RandomState::new(self.random_state))
    }
}

/// The input of a strategy. A unit is a row, or a group where groups are kept.
pub(super) struct FoldRequest<'a> {
    pub config: &'a SplitConfig,
    pub row_count: usize,
    /// Includes the sealed units.
    unit_count: usize,
    /// The unsealed units, in the order in which scikit-learn passes them on.
    pub units: Vec<usize>,
    pub unsealed: RowSet,
    pub groups: Option<&'a [u32]>,
    pub strata: Option<&'a [usize]>,
    pub budget: &'a WorkBudget,
}

impl FoldRequest<'_> {
    /// Tests on `test_units`, and trains on all other unsealed units.
    pub fn create_fold(&self, test_units: &[usize]) -> Fold {
        Fold::from_test_rows(self.select_rows(test_units), &self.unsealed)
    }

    /// One fold that holds out `percent` of all units.
    pub fn create_single_fold(&self, percent: usize) -> Result<Folds, SplitError> {
        Ok(Folds::Listed(vec![self.create_fold(&self.split_units(percent)?.test_rows)]))
    }

    /// Removes the final test from `units`, and returns its rows.
    fn seal_final_test(&mut self) -> Result<Vec<usize>, SplitError> {
        let TrainTestSplit { train_rows: train_units, test_rows: test_units } =
            self.split_units(self.config.final_percent)?;
        // scikit-learn's group splitters sort the groups first.
        self.units = if self.groups.is_some() { self.to_unit_set(&train_units).rows() } else { train_units };
        self.unsealed = self.select_rows(&self.units);
        Ok(self.select_rows(&test_units).rows())
    }

    /// An unshuffled split cannot be stratified.
    fn split_units(&self, percent: usize) -> Result<TrainTestSplit, SplitError> {
        let test_count = compute_subset_size(percent, self.unit_count);
        match self.config.create_random_state() {
            Some(mut random) => train_test::split_shuffled(&self.units, test_count, self.strata, &mut random),
            None => train_test::split_in_order(&self.units, test_count),
        }
    }

    pub fn to_unit_set(&self, units: &[usize]) -> RowSet {
        let group_bound = |groups: &[u32]| groups.iter().max().map_or(0, |last| *last as usize + 1);
        RowSet::new(self.groups.map_or(self.row_count, group_bound), units)
    }

    fn select_rows(&self, units: &[usize]) -> RowSet {
        let units = self.to_unit_set(units);
        let Some(groups) = self.groups else { return units };
        let rows: Vec<usize> = (0..self.row_count).filter(|&row| units.contains(groups[row] as usize)).collect();
        RowSet::new(self.row_count, &rows)
    }
}
