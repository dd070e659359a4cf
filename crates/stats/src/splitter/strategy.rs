//! The split strategies. Each describes itself with a [`Splitter`].

use super::config::{FoldRequest, compute_subset_size};
use super::{Fold, Folds, RowSet, SplitConfig, SplitError, bootstrap, folds, train_test};
use crate::budget::Budgeted;
use crate::random::RandomState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    None,
    Holdout,
    Extrapolate,
    ThreeWay,
    Subsample,
    KFold,
    LeaveOneOut,
    Forward,
    Bootstrap,
}

impl std::ops::Deref for Strategy {
    type Target = Splitter;

    fn deref(&self) -> &Splitter {
        match self {
            Self::None => &NONE,
            Self::Holdout => &HOLDOUT,
            Self::Extrapolate => &EXTRAPOLATE,
            Self::ThreeWay => &THREE_WAY,
            Self::Subsample => &SUBSAMPLE,
            Self::KFold => &K_FOLD,
            Self::LeaveOneOut => &LEAVE_ONE_OUT,
            Self::Forward => &FORWARD,
            Self::Bootstrap => &BOOTSTRAP,
        }
    }
}

/// How a strategy orders the rows before it assigns them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowOrder {
    /// The order has no effect on the folds.
    Irrelevant,
    /// The rows are shuffled if `SplitConfig::shuffle` is set.
    OptionallyShuffled,
    Shuffled,
    /// The rows are drawn at random, with replacement.
    Sampled,
    /// The rows are sorted by the first feature.
    Sorted,
}

/// What a strategy supports, and how it assigns rows to folds.
pub struct Splitter {
    pub row_order: RowOrder,
    /// Whether any row is held out.
    pub holds_out: bool,
    /// Whether the folds only estimate the error of a model that is then fitted on all unsealed rows.
    pub resamples: bool,
    /// Whether it seals a final test regardless of `SplitConfig::seal`.
    pub always_seals: bool,
    /// Whether every unsealed row is held out exactly once.
    pub partitions: bool,
    /// Whether each row or group is a fold of its own.
    pub leaves_one_out: bool,
    /// Whether each fold trains only on rows that precede its test rows in time.
    pub is_time_ordered: bool,
    /// The number of folds for a number of unsealed rows or groups.
    pub count_folds: fn(&SplitConfig, usize) -> usize,
    pub(super) assign_folds: for<'a> fn(&'a FoldRequest) -> Budgeted<'a, Result<Folds, SplitError>>,
}

const NONE: Splitter = Splitter {
    row_order: RowOrder::Irrelevant,
    holds_out: false,
    assign_folds: |request| Box::pin(async { Ok(Folds::Listed(vec![request.create_fold(&[])])) }),
    ..HOLDOUT
};

const HOLDOUT: Splitter = Splitter {
    row_order: RowOrder::OptionallyShuffled,
    holds_out: true,
    resamples: false,
    always_seals: false,
    partitions: false,
    leaves_one_out: false,
    is_time_ordered: false,
    count_folds: |_, _| 1,
    assign_folds: |request| Box::pin(async { request.create_single_fold(request.config.test_percent) }),
};

const EXTRAPOLATE: Splitter = Splitter { row_order: RowOrder::Sorted, ..HOLDOUT };

const THREE_WAY: Splitter = Splitter {
    always_seals: true,
    assign_folds: |request| Box::pin(async { request.create_single_fold(request.config.validation_percent) }),
    ..HOLDOUT
};

/// scikit-learn's `ShuffleSplit`.
const SUBSAMPLE: Splitter = Splitter {
    row_order: RowOrder::Shuffled,
    resamples: true,
    count_folds: |config, _| config.repeats,
    assign_folds: |request| {
        Box::pin(async {
            let FoldRequest { config, units, strata, .. } = request;
            let (mut random, test_count) =
                (RandomState::new(config.random_state), compute_subset_size(config.test_percent, units.len()));
            let mut folds = Vec::with_capacity(config.repeats);
            for _ in 0..config.repeats {
                folds.push(
                    request
                        .create_fold(&train_test::split_shuffled(units, test_count, *strata, &mut random)?.test_rows),
                );
                request.budget.yield_if_due(20 * request.row_count).await;
            }
            Ok(Folds::Listed(folds))
        })
    },
    ..HOLDOUT
};

const BOOTSTRAP: Splitter = Splitter {
    row_order: RowOrder::Sampled,
    assign_folds: |request| Box::pin(async { Ok(bootstrap::assign_folds(request).await) }),
    ..SUBSAMPLE
};

const K_FOLD: Splitter = Splitter {
    resamples: true,
    partitions: true,
    count_folds: |config, _| config.fold_count,
    assign_folds: |request| {
        Box::pin(async {
            let FoldRequest { config, units, strata, .. } = request;
            if config.keeps_groups() && config.fold_count > units.len() {
                return Err(SplitError::MoreFoldsThanGroups { fold_count: config.fold_count, groups: units.len() });
            }
            let test_units = folds::assign_folds(units, config.fold_count, *strata, config.create_random_state())?;
            Ok(Folds::Listed(test_units.iter().map(|units| request.create_fold(units)).collect()))
        })
    },
    ..HOLDOUT
};

const LEAVE_ONE_OUT: Splitter = Splitter {
    row_order: RowOrder::Irrelevant,
    leaves_one_out: true,
    count_folds: |_, unit_count| unit_count,
    assign_folds: |request| {
        Box::pin(async {
            match request.units.len() {
                ..2 => Err(SplitError::EmptyTrainingSet),
                _ if request.config.keeps_groups() => Ok(Folds::LeaveOneGroupOut(request.units.clone())),
                _ => Ok(Folds::LeaveOneOut(request.unsealed.rows())),
            }
        })
    },
    ..K_FOLD
};

/// scikit-learn's `TimeSeriesSplit`: test blocks of one size, with the remainder in the first training set.
const FORWARD: Splitter = Splitter {
    row_order: RowOrder::Sorted,
    partitions: false,
    is_time_ordered: true,
    assign_folds: |request| {
        Box::pin(async {
            let (rows, fold_count) = (&request.units, request.config.fold_count);
            let block_size = rows.len() / (fold_count + 1);
            if block_size == 0 {
                return Err(SplitError::MoreFoldsThanRows { fold_count: fold_count + 1, rows: rows.len() });
            }
            let create_fold = |remaining_blocks: usize| {
                let (past, future) = rows.split_at(rows.len() - remaining_blocks * block_size);
                let [train_rows, test_rows] =
                    [past, &future[..block_size]].map(|rows| RowSet::new(request.row_count, rows));
                Fold::new(train_rows, test_rows)
            };
            Ok(Folds::Listed((1..=fold_count).rev().map(create_fold).collect()))
        })
    },
    ..K_FOLD
};

impl Splitter {
    pub fn can_keep_groups(&self) -> bool {
        self.holds_out && self.row_order != RowOrder::Sorted
    }

    /// Whether every test row lies beyond the training rows on the first feature.
    pub fn extrapolates(&self) -> bool {
        self.row_order == RowOrder::Sorted
    }

    /// Whether a fold can train on several copies of a row.
    pub fn has_replacement(&self) -> bool {
        self.row_order == RowOrder::Sampled
    }

    /// Whether a row can be held out in several folds.
    pub fn repeats_rows(&self) -> bool {
        self.resamples && !self.partitions && !self.is_time_ordered
    }
}
