//! The settings that define the dataset.

use std::sync::Arc;

use stats::budget::{WorkBudget, block_on};
use stats::source::Source;
use stats::splitter::SplitConfig;

use super::dataset::{BeforeEdits, NamedDataset, Names};
use super::edits::EditedDataset;
use crate::experiment::time_blocks::TimeBlocks;
use crate::settings::{Edit, SavedContest, Settings, format_strategy_name};

#[derive(Clone, Debug)]
pub enum Origin {
    Generated { source: Source, n: usize, seed: u32 },
    Table(Arc<NamedDataset>),
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(left), Self::Table(right)) => Arc::ptr_eq(left, right),
            _ => self.generator() == other.generator(),
        }
    }
}

impl Origin {
    pub fn generator(&self) -> Option<(Source, usize, u32)> {
        if let Self::Generated { source, n, seed } = *self { Some((source, n, seed)) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DataDefinition {
    pub origin: Origin,
    pub edits: Vec<Edit>,
    /// The number of edits made before the last reshuffle.
    pub reshuffle_index: usize,
    /// The forward split whose time blocks constrain the later edits.
    pub time_split: Option<SplitConfig>,
    keeps_imported_roles: bool,
}

impl DataDefinition {
    /// `None` if the settings require a table and `table` is `None`.
    pub fn from_settings(settings: &Settings, table: Option<Arc<NamedDataset>>) -> Option<Self> {
        let (data, edits) = (settings.data(), settings.edits());
        let origin = match &settings.get_source().generator {
            Some(generator) => {
                let source = Source { shape: (generator.create_shape)(data), noise: data.noise, useless: data.useless };
                Origin::Generated { source, n: data.n, seed: data.seed }
            }
            None => Origin::Table(table?),
        };
        let matches_imported_split = |table: &NamedDataset| {
            table
                .imported_roles
                .as_ref()
                .is_some_and(|imported| imported.strategy == format_strategy_name(settings.get_split_config()))
        };
        let keeps_imported_roles = settings.table().pinned
            && !settings.overrides_split()
            && matches!(&origin, Origin::Table(table) if matches_imported_split(table));
        // An added row forms a new group, which a pinned group split would not contain.
        let config = settings.get_split_config();
        let settled = if config.keeps_groups() || (config.by_time && !config.strategy.is_time_ordered) {
            edits.list.len()
        } else {
            edits.settled
        };
        let time_split = Some(config).filter(|config| config.strategy.is_time_ordered && settled < edits.list.len());
        Some(Self { origin, edits: edits.list.clone(), reshuffle_index: settled, time_split, keeps_imported_roles })
    }

    pub fn with_seed_offset(&self, offset: u32) -> Self {
        let Origin::Generated { source, n, seed } = self.origin else { return self.clone() };
        Self { origin: Origin::Generated { source, n, seed: seed.wrapping_add(offset) }, ..self.clone() }
    }

    /// A copy in which no role is pinned across an edit.
    pub fn to_reshuffled(&self) -> Self {
        Self { reshuffle_index: self.edits.len(), time_split: None, ..self.clone() }
    }

    /// The definition with `n` rows, which start with the same rows. `None` for a table or for edited data.
    pub fn with_row_count(&self, n: usize) -> Option<Self> {
        let (source, _, seed) = self.origin.generator().filter(|_| self.edits.is_empty())?;
        Some(Self { origin: Origin::Generated { source, n, seed }, ..self.clone() })
    }

    pub fn build_extended_dataset(&self, n: usize) -> Option<Arc<NamedDataset>> {
        Some(self.with_row_count(n)?.build_dataset())
    }

    /// The unedited table, with its roles, if Contest exported it.
    pub fn find_saved_contest(&self) -> Option<(&Arc<NamedDataset>, SavedContest)> {
        let Origin::Table(table) = &self.origin else { return None };
        let roles = table.imported_roles.as_ref().filter(|_| self.edits.is_empty())?;
        Some((table, SavedContest::from_roles(roles, table.data.row_count())?))
    }

    /// The data before any edit.
    pub fn build_original(&self) -> Arc<NamedDataset> {
        match &self.origin {
            Origin::Generated { source, n, seed } => {
                Arc::new(NamedDataset::new(source.generate(*n, *seed), Names::from_source(*source)))
            }
            Origin::Table(dataset) if self.keeps_imported_roles || dataset.imported_roles.is_none() => {
                Arc::clone(dataset)
            }
            Origin::Table(dataset) => Arc::new(dataset.without_imported_roles()),
        }
    }

    pub fn build_dataset(&self) -> Arc<NamedDataset> {
        if self.edits.is_empty() { self.build_original() } else { Arc::new(self.apply_edits(&mut |_, _| ())) }
    }

    /// `observe` gets the index of each edit that has an effect, and the row that it changed.
    pub fn apply_edits(&self, observe: &mut dyn FnMut(usize, usize)) -> NamedDataset {
        let original = Arc::unwrap_or_clone(self.build_original());
        let (mut edited, mut before) = (EditedDataset::new(original.data.clone()), None);
        for (index, edit) in self.edits.iter().enumerate() {
            if index == self.reshuffle_index {
                let data = before.insert(edited.data.clone());
                let split = |config| block_on(original.split_rows(data, config, &WorkBudget::default())).ok();
                edited.pin_roles(self.time_split.and_then(split).map(|split| TimeBlocks::new(data, &split)));
            }
            if let Some(row) = edited.apply(*edit) {
                observe(index, row);
            }
        }
        let before_edits = before.map(|data| BeforeEdits { data, rows: edited.origins });
        NamedDataset { data: edited.data, ids: edited.ids, before_edits, ..original }
    }

    /// The edits, with the last one clamped to its time block. A link then keeps the point there after a new split.
    pub fn constrain_last_edit(&self) -> Vec<Edit> {
        let mut edits = self.edits.clone();
        let Some((last, earlier)) = edits.split_last_mut().filter(|_| self.time_split.is_some()) else { return edits };
        let [before, after] = [Self { edits: earlier.into(), ..self.clone() }.build_dataset(), self.build_dataset()];
        let find_time = |dataset: &NamedDataset, id: usize| Some(dataset.data.x.row(dataset.find_row(id)?)[0]);
        match last {
            Edit::Move { id, by } => {
                if let Some((from, to)) =
                    find_time(&before, *id).zip(find_time(&after, *id)).filter(|(from, to)| from + by[0] != *to)
                {
                    by[0] = to - from;
                }
            }
            Edit::Add { at, .. } => at[0] = after.data.x.row(after.data.row_count() - 1)[0],
            Edit::Delete { .. } => {}
        }
        edits
    }

    /// The number of feature values, before any edit.
    pub fn count_values(&self) -> usize {
        match &self.origin {
            Origin::Generated { source, n, .. } => n * (1 + source.useless),
            Origin::Table(dataset) => dataset.data.x.values.len(),
        }
    }
}
