//! Detects a split that leaks test information into training, and scores the corrected split.

use std::sync::Arc;

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::splitter::{MAX_CHECKED_FOLDS, SplitConfig, Strategy};

use super::SplitDataset;
use crate::experiment::sweep::Sweep;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeakageKind {
    /// A group has rows both in the training set and outside it.
    OverlappingGroups,
    /// A fold trains on rows that are later than its test rows.
    ShuffledTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeakageWarning {
    pub kind: LeakageKind,
    /// Each model's held-out error under the corrected split. `None` with a final test, whose rows cannot be resplit.
    pub corrected_errors: [Option<f64>; 2],
}

impl LeakageKind {
    pub fn detect(split_data: &SplitDataset) -> Option<Self> {
        let (config, dataset) = (split_data.config, &split_data.dataset);
        if !config.strategy.can_keep_groups() || config.keeps_groups() {
            return None;
        }
        let mut folds = 0..split_data.split.fold_count().min(MAX_CHECKED_FOLDS);
        if dataset.has_groups() && folds.any(|fold| find_overlapping_groups(split_data, fold).contains(&true)) {
            return Some(Self::OverlappingGroups);
        }
        (dataset.is_series() && !split_data.split.is_chronological(split_data.data())).then_some(Self::ShuffledTime)
    }

    pub fn correct_config(self, config: SplitConfig) -> SplitConfig {
        match self {
            Self::OverlappingGroups => SplitConfig { by_group: true, ..config },
            Self::ShuffledTime => SplitConfig { strategy: Strategy::Forward, seal: config.has_final_test(), ..config },
        }
    }
}

impl LeakageWarning {
    /// Also `None` if the corrected split fails, since there is then no correction to suggest.
    pub async fn compute(
        split_data: &SplitDataset,
        estimators: [EstimatorParams; 2],
        budget: &WorkBudget,
    ) -> Option<Self> {
        let leakage_kind = LeakageKind::detect(split_data)?;
        let dataset = Arc::new(split_data.dataset.to_unpinned());
        let corrected = SplitDataset::new(
            dataset,
            leakage_kind.correct_config(split_data.config),
            split_data.scoring,
            false,
            budget,
        )
        .await
        .ok()?;
        if split_data.config.has_final_test() {
            return Some(Self { kind: leakage_kind, corrected_errors: [None; 2] });
        }
        budget.expect_fits(2 * corrected.split.fit_count());
        let errors = Sweep::run_basic(&corrected, &estimators, budget).await.collect_errors(|scores| scores.heldout);
        Some(Self { kind: leakage_kind, corrected_errors: [errors[0], errors[1]] })
    }
}

/// For each group id, whether the group has rows both in the training set of `fold` and outside it.
pub fn find_overlapping_groups(split_data: &SplitDataset, fold: usize) -> Vec<bool> {
    let (groups, train) = (&split_data.data().groups, split_data.split.train_rows(fold));
    let mut sides = vec![[false; 2]; groups.iter().max().map_or(0, |last| *last as usize + 1)];
    groups.iter().enumerate().for_each(|(row, &group)| sides[group as usize][usize::from(train.contains(row))] = true);
    sides.into_iter().map(|sides| sides == [true; 2]).collect()
}
