//! Repeats of an experiment, with new data or a new split.

use std::sync::Arc;

use stats::budget::WorkBudget;
use stats::splitter::SplitConfig;

use crate::experiment::{DataDefinition, NamedDataset, SplitDataset};
use crate::settings::Vary;

/// Why a repeat would be uninformative, or would reveal sealed rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepeatError {
    NothingHeldOut,
    SplitIsFixed,
    WouldResplitTest,
}

impl RepeatError {
    pub fn detect(split_data: &SplitDataset, vary: Vary) -> Option<Self> {
        match vary {
            _ if !split_data.config.strategy.holds_out => Some(Self::NothingHeldOut),
            Vary::Split if !split_data.config.is_random() => Some(Self::SplitIsFixed),
            Vary::Split if split_data.is_sealed() => Some(Self::WouldResplitTest),
            _ => None,
        }
    }
}

/// Builds repeat i: exactly what Compare shows with `seed` + i, or with `state` + i.
#[derive(Clone, PartialEq)]
pub struct Repeater {
    pub first: SplitDataset,
    pub definition: DataDefinition,
    pub vary: Vary,
}

impl Repeater {
    pub fn find_error(&self) -> Option<RepeatError> {
        RepeatError::detect(&self.first, self.vary)
    }

    /// Why the repeats' fits cannot be overlaid. Generated data needs no split for that: its noise is redrawn.
    pub fn find_overlay_error(&self) -> Option<RepeatError> {
        self.find_error().filter(|_| self.first.data().stationary_source().is_none())
    }

    /// A repeat's data and its `random_state`.
    pub async fn draw_dataset(&self, repeat: usize, budget: &WorkBudget) -> (Arc<NamedDataset>, u32) {
        let (dataset, state) = (&self.first.dataset, self.first.config.random_state);
        budget.yield_if_due(10_000 + 50 * dataset.data.x.values.len()).await;
        match self.vary {
            Vary::Data => (self.definition.with_seed_offset(repeat as u32).build_dataset(), state),
            // A new split discards the roles imported from an exported file.
            Vary::Split if repeat > 0 && dataset.imported_roles.is_some() => (
                Arc::new(NamedDataset { imported_roles: None, ..(**dataset).clone() }),
                state.wrapping_add(repeat as u32),
            ),
            Vary::Split => (Arc::clone(dataset), state.wrapping_add(repeat as u32)),
        }
    }

    /// `None` where that repeat cannot be split.
    pub async fn build_repeat(&self, repeat: usize, budget: &WorkBudget) -> Option<SplitDataset> {
        let (first, (dataset, state)) = (&self.first, self.draw_dataset(repeat, budget).await);
        if state == first.config.random_state && !first.config.reads_data() {
            return Some(SplitDataset {
                scoring: first.scoring.with_dataset(&dataset.data),
                dataset,
                split: Arc::clone(&first.split),
                ..*first
            });
        }
        first.resplit(dataset, SplitConfig { random_state: state, ..first.config }, budget).await.ok()
    }
}
