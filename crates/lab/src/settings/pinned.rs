//! The split described by the row roles in an exported file.

use reader::Pinned;
use stats::splitter::{SplitConfig, Strategy, compute_subset_size};

use super::{Domain, Key, SPLITS};
use crate::descriptor::splitter;

const SEALED_SUFFIX: &str = "_sealed";

/// The name of the split strategy in an exported file.
pub fn format_strategy_name(config: SplitConfig) -> String {
    SPLITS.format(&config.strategy) + if config.seal && config.strategy.resamples { SEALED_SUFFIX } else { "" }
}

/// The contest in an exported file: its labelled rows come first, then the public ones, and then the private ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedContest {
    pub labelled_count: usize,
    pub public_count: usize,
    /// Whether the labelled rows are cross-validated forward in time.
    pub is_forward: bool,
    /// The `random_state` of that cross-validation. Version 2 files lack it.
    state: Option<u32>,
}

impl SavedContest {
    /// The public rows are its validation set, and the private rows its final test.
    pub const STRATEGY: Strategy = Strategy::ThreeWay;

    pub fn from_roles(pinned: &Pinned, row_count: usize) -> Option<Self> {
        let labelled_count = row_count.checked_sub(pinned.held.len())?;
        let public_count = pinned.held.iter().take_while(|(_, fold)| *fold == 1).count();
        let roles = Self::list_roles(labelled_count, public_count, row_count);
        let validation = pinned.contest.as_ref().and_then(|text| text.split_once(':'));
        (SPLITS.parse(&pinned.strategy) == Some(Self::STRATEGY) && public_count > 0 && pinned.held == roles).then(
            || Self {
                labelled_count,
                public_count,
                is_forward: validation
                    .is_some_and(|(split, _)| SPLITS.parse(split).is_some_and(|strategy| strategy.is_time_ordered)),
                state: validation.and_then(|(_, state)| state.parse().ok()),
            },
        )
    }

    /// The inverse of [`Self::from_roles`]. `validation` is the split of the labelled rows.
    pub fn pin_roles(labelled_count: usize, public_count: usize, row_count: usize, validation: SplitConfig) -> Pinned {
        Pinned {
            strategy: SPLITS.format(&Self::STRATEGY),
            held: Self::list_roles(labelled_count, public_count, row_count),
            is_test_blank: false,
            contest: Some(format!("{}:{}", SPLITS.format(&validation.strategy), validation.random_state)),
        }
    }

    fn list_roles(labelled_count: usize, public_count: usize, row_count: usize) -> Vec<(u32, u32)> {
        (labelled_count..row_count).map(|row| (row as u32, u32::from(row < labelled_count + public_count))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PinnedSplit {
    pub(super) contest: Option<SavedContest>,
    strategy: Strategy,
    seal: bool,
    fold_count: usize,
    row_count: usize,
    /// The row counts of the final test and of the first fold's held-out set.
    sizes: [usize; 2],
}

impl PinnedSplit {
    pub fn from_roles(pinned: &Pinned, row_count: usize) -> Option<Self> {
        let name = pinned.strategy.trim_end_matches(SEALED_SUFFIX);
        let iter_folds = || pinned.held.iter().map(|(_, fold)| *fold as usize);
        Some(Self {
            contest: SavedContest::from_roles(pinned, row_count),
            strategy: SPLITS.parse(name)?,
            seal: name != pinned.strategy,
            fold_count: iter_folds().max().unwrap_or(0),
            row_count,
            sizes: [0, 1].map(|index| iter_folds().filter(|fold| *fold == index).count()),
        })
    }

    /// Returns `config` with the minimal changes that make it describe this split.
    pub fn apply_to(self, mut config: SplitConfig) -> SplitConfig {
        let [sealed_count, held_out_count] = self.sizes;
        let fit_share = |percent: &mut usize, count: usize, total: usize, max_percent: usize| {
            if compute_subset_size(*percent, total) != count {
                *percent = (100 * count / total.max(1)).clamp(1, max_percent);
            }
        };
        config.strategy = self.strategy;
        config.random_state = self.contest.and_then(|contest| contest.state).unwrap_or(config.random_state);
        if self.strategy.resamples {
            config.seal = self.seal;
        }
        if config.has_final_test() {
            fit_share(&mut config.final_percent, sealed_count, self.row_count, 45);
        }
        for key in splitter::describe(self.strategy).keys {
            match key {
                Key::Test => {
                    fit_share(&mut config.test_percent, held_out_count, self.row_count.saturating_sub(sealed_count), 90)
                }
                Key::Val => fit_share(&mut config.validation_percent, held_out_count, self.row_count, 45),
                Key::Repeats => config.repeats = self.fold_count.clamp(1, 1000),
                Key::K => config.fold_count = self.fold_count.clamp(2, 20),
                _ => {}
            }
        }
        config
    }
}
