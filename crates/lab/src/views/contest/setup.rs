//! A contest: labelled training rows, a few hidden ones for a public score, and many for a private one.

use std::sync::Arc;

use reader::Pinned;
use stats::budget::WorkBudget;
use stats::source::walk;
use stats::splitter::{Split, SplitConfig, Strategy, compute_subset_size};
use stats::summary::argsort;

use crate::experiment::{DataDefinition, NamedDataset, SplitDataset};
use crate::settings::{SavedContest, ScoringSettings, Settings};

const PRIVATE_ROWS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct ContestRules {
    pub config: SplitConfig,
    /// How many hidden rows give the public score.
    pub public_count: usize,
    pub scoring: ScoringSettings,
    /// Whether a file that Contest exported keeps its labelled, public and private rows.
    pub keeps_file_roles: bool,
}

impl ContestRules {
    pub fn from_settings(settings: &Settings) -> Self {
        Self {
            config: settings.get_split_config(),
            public_count: settings.contest().public,
            scoring: settings.scoring().clone(),
            keeps_file_roles: settings.table().pinned,
        }
    }
}

pub struct Contest {
    /// The labelled rows alone, under cross-validation.
    pub labelled: SplitDataset,
    /// All the rows. The public ones are held out, and the private ones are its final test.
    pub all_rows: SplitDataset,
    /// The dataset's row at each index of `all_rows`, where they differ.
    pub row_order: Option<Vec<usize>>,
}

impl Contest {
    /// Generated data is all labelled, and its hidden rows are the next from the same seed. Other data is halved,
    /// unless it is a contest's exported file.
    pub async fn new(definition: &DataDefinition, rules: &ContestRules, budget: &WorkBudget) -> Option<Self> {
        let &ContestRules { config, public_count: requested_count, keeps_file_roles, .. } = rules;
        let (table, saved) = definition.find_saved_contest().filter(|_| keeps_file_roles).unzip();
        let original = table.map_or_else(|| definition.build_dataset(), Clone::clone);
        let scoring = original.create_scoring(&rules.scoring);
        let original_count = original.data.row_count();
        // A time series is tested on its near future, and validated forward in time.
        let is_series = original.data.has_future() || config.by_time || saved.is_some_and(|saved| saved.is_forward);
        let config = if is_series { SplitConfig { strategy: Strategy::Forward, ..config } } else { config };
        let private_count = if is_series {
            compute_subset_size(walk::FUTURE_PERCENT, original_count).max(requested_count)
        } else {
            PRIVATE_ROWS
        };
        let copy_cost = 10 * original.data.x.values.len();
        budget.yield_if_due(copy_cost).await;
        let (mut dataset, labelled_count, public_count, row_order) =
            match (saved, definition.build_extended_dataset(original_count + requested_count + private_count)) {
                (Some(saved), _) => (Arc::unwrap_or_clone(original), saved.labelled_count, saved.public_count, None),
                (None, Some(extended)) => (Arc::unwrap_or_clone(extended), original_count, requested_count, None),
                (None, None) => {
                    let order = if is_series {
                        argsort(&original.data.x.column(0))
                    } else {
                        original.data.shuffle_rows(config)
                    };
                    let reordered = NamedDataset::new(original.data.select_rows(&order), original.names.clone());
                    (reordered, original_count / 2, requested_count.min(original_count / 4).max(1), Some(order))
                }
            };
        // The generating process is hidden from the entrants.
        dataset.data.source = None;
        let (row_count, groups) = (dataset.data.row_count(), &dataset.data.groups);
        // Each set ends at a group boundary.
        let find_group_boundary = |row: usize| {
            (row.max(1)..row_count).find(|&row| !config.keeps_groups() || groups.get(row) != groups.get(row - 1))
        };
        let labelled_count = find_group_boundary(labelled_count)?;
        let public_count = find_group_boundary(labelled_count + public_count).unwrap_or(row_count) - labelled_count;
        budget.yield_if_due(copy_cost).await;
        let labelled_split = SplitDataset::from_cross_validation(
            dataset.select_rows(&(0..labelled_count).collect::<Vec<_>>()),
            config,
            scoring,
            budget,
        )
        .await?;
        let config = SplitConfig { strategy: SavedContest::STRATEGY, by_group: config.keeps_groups(), ..config };
        let roles = SavedContest::pin_roles(labelled_count, public_count, row_count, labelled_split.config);
        // An entry's inner tuning uses the same config as in its cross-validated estimate.
        let split = Arc::new(
            Split::from_assignments(&dataset.data, config, &roles.held)
                .with_config(labelled_split.config, &dataset.data),
        );
        dataset.imported_roles = Some(Pinned { is_test_blank: dataset.is_test_blank(), ..roles });
        Some(Self {
            row_order,
            labelled: labelled_split,
            all_rows: SplitDataset::with_split(Arc::new(dataset), config, split, scoring, false),
        })
    }

    /// False for a file that was exported while its contest was open, since it lacks the private targets.
    pub fn can_close(&self) -> bool {
        !self.all_rows.dataset.is_test_blank()
    }

    /// All the rows, with the private ones revealed if the contest is `closed` and can be.
    pub fn reveal_if(&self, closed: bool) -> SplitDataset {
        SplitDataset { open: closed && self.can_close(), ..self.all_rows.clone() }
    }
}
