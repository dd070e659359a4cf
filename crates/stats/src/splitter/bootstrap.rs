//! Samples with replacement. Each fold trains on one sample, and tests on the rows that it leaves out.

use super::config::FoldRequest;
use super::{Fold, Folds, RowSet, Split};
use crate::random::RandomState;

/// Each sample draws as many times as there are unsealed rows, or groups.
pub(super) async fn assign_folds(request: &FoldRequest<'_>) -> Folds {
    let FoldRequest { config, row_count, unsealed, groups, .. } = request;
    let get_unit = |row: usize| groups.map_or(row, |groups| groups[row] as usize);
    let (units, mut random, mut folds) =
        (request.to_unit_set(&request.units).rows(), RandomState::new(config.random_state), Vec::new());
    for _ in 0..config.repeats {
        let mut counts = vec![0_u8; units.last().map_or(0, |last| last + 1)];
        (0..units.len()).for_each(|_| counts[units[random.sample_integer(units.len() - 1)]] += 1);
        folds.push(Fold::from_counts(*row_count, unsealed, &|row| counts[get_unit(row)]));
        request.budget.yield_if_due(40 * row_count).await;
    }
    Folds::Listed(folds)
}

impl Fold {
    /// Trains on `get_count` copies of each row of `unsealed`, and tests on those that have none.
    pub(super) fn from_counts(row_count: usize, unsealed: &RowSet, get_count: &dyn Fn(usize) -> u8) -> Self {
        let rows = unsealed.rows();
        let select_rows = |is_selected: &dyn Fn(u8) -> bool| {
            RowSet::new(row_count, &rows.iter().copied().filter(|&row| is_selected(get_count(row))).collect::<Vec<_>>())
        };
        let max_extra = rows.iter().map(|&row| get_count(row).saturating_sub(1)).max().unwrap_or(0);
        let bits = (0..u8::BITS - max_extra.leading_zeros())
            .map(|bit| select_rows(&|count| count.saturating_sub(1) >> bit & 1 == 1));
        Self { extra_copy_bits: bits.collect(), ..Self::from_test_rows(select_rows(&|count| count == 0), unsealed) }
    }

    pub(super) fn count_copies(&self, row: usize) -> u8 {
        let extra = self.extra_copy_bits.iter().rev().fold(0, |count, rows| 2 * count + u8::from(rows.contains(row)));
        extra + u8::from(self.train_rows.contains(row))
    }
}

impl Split {
    pub fn has_replacement(&self) -> bool {
        self.config.strategy.has_replacement()
    }

    /// How often `fold` trains on `row`. `None` unless the split samples with replacement.
    pub fn count_copies(&self, fold: usize, row: usize) -> Option<u8> {
        match &self.folds {
            Folds::Listed(folds) if self.has_replacement() => Some(folds[fold].count_copies(row)),
            _ => None,
        }
    }

    /// The training rows of `fold` in ascending order, each as often as it was drawn.
    pub fn list_training_rows(&self, fold: usize) -> Vec<usize> {
        let (rows, count_copies) =
            (self.train_rows(fold).rows(), |row: usize| self.count_copies(fold, row).unwrap_or(1));
        match self.has_replacement() {
            true => rows.into_iter().flat_map(|row| std::iter::repeat_n(row, count_copies(row).into())).collect(),
            false => rows,
        }
    }

    /// The folds that an exported file lists for `row`: those that hold it out or, under the bootstrap, one for each
    /// time that it was drawn.
    pub fn list_assignments(&self, row: usize) -> Vec<usize> {
        let repeat_fold = |fold: usize| std::iter::repeat_n(fold, self.count_copies(fold, row).unwrap_or(0).into());
        if self.has_replacement() {
            (0..self.fold_count()).flat_map(repeat_fold).collect()
        } else {
            self.find_test_folds(row)
        }
    }
}
