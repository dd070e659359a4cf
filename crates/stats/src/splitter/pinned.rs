//! Splits whose row assignments are copied from an earlier split instead of sampled.

use super::{Fold, Folds, RowSet, Split, SplitConfig};
use crate::budget::WorkBudget;
use crate::dataset::Dataset;

const MAX_FOLDS: usize = 1000;

impl Split {
    /// The same assignments on an edited dataset. `old_indices[row]` is the row's index before the edit. A new row is a
    /// training row, and under leave-one-out it also gets its own fold.
    pub async fn remap_rows(&self, old_indices: &[Option<usize>], budget: &WorkBudget) -> Self {
        let remap_rows = |set: &RowSet, includes_new: bool| -> Vec<usize> {
            (0..old_indices.len())
                .filter(|&row| old_indices[row].map_or(includes_new, |old| set.contains(old)))
                .collect()
        };
        let (mut folds, row_count) = (Vec::new(), old_indices.len());
        if let Folds::Listed(listed) = &self.folds {
            for fold in listed {
                let [train_rows, test_rows] = [remap_rows(&fold.train_rows, true), remap_rows(&fold.test_rows, false)]
                    .map(|rows| RowSet::new(row_count, &rows));
                let extra_copy_bits =
                    fold.extra_copy_bits.iter().map(|rows| RowSet::new(row_count, &remap_rows(rows, false)));
                folds.push(Fold { train_rows, test_rows, extra_copy_bits: extra_copy_bits.collect() });
                budget.yield_if_due(10 * row_count).await;
            }
        }
        Self::from_parts(row_count, &remap_rows(&self.sealed, false), folds, self.leaves_one_out(), self.resamples)
    }

    /// Each of `assignments` is a row and a 1-based fold that holds it out or, under the bootstrap, that draws it
    /// once more. Fold 0 is the final test.
    pub fn from_assignments(data: &Dataset, config: SplitConfig, assignments: &[(u32, u32)]) -> Self {
        let row_count = data.row_count();
        let max_fold = if config.strategy.resamples { MAX_FOLDS } else { 1 };
        let mut rows_by_fold = vec![Vec::new(); 2];
        for (row, fold) in assignments.iter().map(|&(row, fold)| (row as usize, fold as usize)) {
            if row < row_count && fold <= max_fold && (fold > 0 || config.has_final_test()) {
                rows_by_fold.resize(rows_by_fold.len().max(fold + 1), Vec::new());
                rows_by_fold[fold].push(row);
            }
        }
        let sealed = RowSet::new(row_count, &rows_by_fold[0]);
        let unsealed = RowSet::all(row_count).without(&sealed);
        // A time-ordered fold trains only on the rows that neither it nor a later fold holds out.
        let (mut folds, mut candidates) = (Vec::new(), unsealed.clone());
        for rows in rows_by_fold[1..].iter().rev() {
            let fold = if config.strategy.has_replacement() {
                let mut counts = vec![0_u8; row_count];
                rows.iter().for_each(|&row| counts[row] = counts[row].saturating_add(1));
                Fold::from_counts(row_count, &unsealed, &|row| counts[row])
            } else {
                Fold::from_test_rows(RowSet::new(row_count, rows).without(&sealed), &candidates)
            };
            if config.strategy.is_time_ordered {
                candidates = fold.train_rows.clone();
            }
            folds.push(fold);
        }
        folds.reverse();
        let mut split = Self::from_parts(
            row_count,
            &rows_by_fold[0],
            folds,
            config.strategy.leaves_one_out,
            config.strategy.resamples,
        )
        .with_config(config, data);
        if split.leaves_one_out() && split.cluster_ids().is_some() {
            split.folds = Folds::LeaveOneGroupOut(data.select_rows(&unsealed.rows()).find_distinct_groups().rows());
        }
        split
    }

    fn from_parts(row_count: usize, sealed: &[usize], folds: Vec<Fold>, leaves_one_out: bool, resamples: bool) -> Self {
        let mut split = Self::from_folds(row_count, sealed, folds, resamples);
        if leaves_one_out {
            split.folds = Folds::LeaveOneOut(split.unsealed.rows());
        }
        if split.fold_count() == 0 {
            split.folds = Folds::Listed(vec![Fold::from_test_rows(RowSet::new(row_count, &[]), &split.unsealed)]);
        }
        split
    }
}
