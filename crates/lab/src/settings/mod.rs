//! The complete page state, serializable as a link. It changes only through [`Settings::apply`].

mod action;
mod choices;
mod columns;
mod corrections;
mod curves;
mod domain;
mod edit;
mod groups;
mod homework;
mod key_set;
mod keys;
mod leaks;
mod link;
mod models;
mod openings;
mod parts;
mod pinned;
mod rules;
mod scoring;
mod table;
mod visibility;

pub use action::{Action, Rejected};
pub use choices::*;
pub use columns::ColumnChoice;
pub use curves::{AxisScale, CurveKind, CurveSettings, MAX_PINS, PIN_KEYS, Pin, SideChart};
pub(crate) use domain::one_of;
pub use domain::{Choice, Domain, NumberKind, NumberRange, OneOf, create_choice, create_range, parse_decimal};
pub use edit::{Edit, FIRST_ADDED_ID, MAX_EDITS};
pub use groups::*;
pub use homework::{FNV_OFFSET, compute_fnv_hash, update_fnv_hash};
pub use key_set::KeySet;
pub use keys::{Key, KeyKind, MAX_CANDIDATES, MAX_GENERATED_ROWS, MAX_INLINE_BYTES, MAX_LOOKS, SWEEP_BOUNDS, Setting};
pub use leaks::PATIENT_GROUP_COLUMN;
pub use link::LinkErrors;
pub use models::{ModelSlot, Side, TaskKind};
pub use parts::{Hideable, PARTS, Part};
pub use pinned::{SavedContest, format_strategy_name};
pub use scoring::ScoringSettings;
use stats::estimator::EstimatorParams;
use stats::splitter::SplitConfig;
pub use table::{TableColumns, TableQuery, TableSource};

pub use crate::descriptor::metric::METRICS;
use crate::descriptor::source;
pub use crate::descriptor::source::{DATA, DataKind};
use crate::descriptor::source::{Generator, SourceDescriptor};
pub use crate::descriptor::splitter::SPLITS;
use crate::views;
use crate::views::ViewDescriptor;
pub use crate::views::{VIEWS, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    view: View,
    data: DataSettings,
    table: TableSettings,
    edits: EditSettings,
    models: ModelSettings,
    scoring: ScoringSettings,
    split: SplitConfig,
    final_test: FinalTestSettings,
    /// The models whose final-test scores were last shown, while a view that shows none is open.
    seen_models: Vec<EstimatorParams>,
    curves: CurveSettings,
    study: StudySettings,
    /// The link of the user's own experiment, saved while Leaks shows an example instead.
    own_link: String,
    contest: ContestSettings,
    display: DisplaySettings,
    lesson: LessonSettings,
    homework: HomeworkSettings,
    page: PageSettings,
}

macro_rules! getters {
    ($($group:ident: $type:ty,)+) => {
        $(pub fn $group(&self) -> &$type {
            &self.$group
        })+
    };
}

impl Settings {
    getters! {
        scoring: ScoringSettings,
        data: DataSettings,
        table: TableSettings,
        edits: EditSettings,
        models: ModelSettings,
        final_test: FinalTestSettings,
        curves: CurveSettings,
        study: StudySettings,
        contest: ContestSettings,
        display: DisplaySettings,
        lesson: LessonSettings,
        homework: HomeworkSettings,
        page: PageSettings,
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn get_view_descriptor(&self) -> &'static ViewDescriptor {
        views::describe(self.view)
    }

    pub fn get_source(&self) -> &'static SourceDescriptor {
        source::describe(self.data.kind)
    }

    pub fn is_table(&self) -> bool {
        self.get_source().generator.is_none()
    }

    /// Whether the data is generated, by a generator for which `property` holds.
    pub fn is_generated_with(&self, property: fn(&Generator) -> bool) -> bool {
        self.get_source().generator.as_ref().is_some_and(property)
    }

    /// Whether the view overrides the user's split config.
    pub fn overrides_split(&self) -> bool {
        self.get_view_descriptor().adapt_split.is_some()
    }

    /// The split config that the view uses.
    pub fn get_split_config(&self) -> SplitConfig {
        let by_group = match &self.get_source().generator {
            Some(generator) => generator.has_groups && self.table.group == PATIENT_GROUP_COLUMN,
            None => !self.table.group.is_empty(),
        };
        let can_be_series = self.is_table() || self.is_generated_with(|generator| generator.is_series);
        let by_time = self.split.strategy.is_time_ordered && can_be_series;
        let config = SplitConfig { by_group, by_time, ..self.split };
        self.get_view_descriptor().adapt_split.map_or(config, |adapt_split| adapt_split(self, config))
    }

    /// Whether Luck's repeats vary the data seed or the split seed.
    pub fn get_varied_seed(&self) -> Vary {
        if self.is_table() { Vary::Split } else { self.study.vary }
    }

    /// The data seed or split seed of Luck's repeat with index `repeat`.
    pub fn get_repeat_seed(&self, repeat: usize) -> Setting {
        match self.get_varied_seed() {
            Vary::Data => Setting::Seed(self.data.seed.wrapping_add(repeat as u32)),
            Vary::Split => Setting::State(self.split.random_state.wrapping_add(repeat as u32)),
        }
    }
}
