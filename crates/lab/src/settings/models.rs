//! The default and compatible models for each task kind.

use serde::{Deserialize, Serialize};
use stats::estimator::{EstimatorParams, MAX_DEGREE};

use super::{Key, Setting, Settings};
use crate::descriptor::families::MAX_DEPTH;

/// One of the two panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn to_slot(self) -> ModelSlot {
        match self {
            Self::A => ModelSlot::A,
            Self::B => ModelSlot::B,
        }
    }
}

/// A model that the user can edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelSlot {
    A,
    B,
    /// The next candidate or contest entry.
    Next,
}

impl ModelSlot {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::Next];

    pub fn key(self) -> Key {
        match self {
            Self::A => Key::A,
            Self::B => Key::B,
            Self::Next => Key::Next,
        }
    }

    pub fn create_setting(self, params: EstimatorParams) -> Setting {
        match self {
            Self::A => Setting::A(params),
            Self::B => Setting::B(params),
            Self::Next => Setting::Next(Some(params)),
        }
    }
}

/// The target type and, for regression, the number of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// Regression on one numeric feature.
    SimpleRegression,
    /// Regression on several features or a categorical one.
    MultipleRegression,
    Classification,
}

fn create_knn(k: usize) -> EstimatorParams {
    EstimatorParams::Neighbours { k }
}

fn create_forest(trees: usize, depth: usize) -> EstimatorParams {
    EstimatorParams::Forest { trees, depth, features: 0 }
}

impl TaskKind {
    /// The defaults of `a` and `b`: a simple model and a flexible one.
    pub fn get_default_models(self) -> [EstimatorParams; 2] {
        match self {
            Self::SimpleRegression => [EstimatorParams::from_degree(1), EstimatorParams::from_degree(5)],
            Self::MultipleRegression => [EstimatorParams::from_degree(1), create_knn(1)],
            Self::Classification => [EstimatorParams::LOGISTIC, create_knn(1)],
        }
    }

    pub fn supports(self, params: EstimatorParams) -> bool {
        params
            .check_compatibility(self == Self::Classification, if self == Self::SimpleRegression { 1 } else { 2 })
            .is_ok()
    }

    /// Select's default candidates.
    pub fn list_default_candidates(self) -> Vec<EstimatorParams> {
        let [small, large] = [4, 16].map(|units| EstimatorParams::Network { units, epochs: 200 });
        match self {
            Self::SimpleRegression => [0, 1, 2, 3, 5, 9].map(EstimatorParams::from_degree).into(),
            _ => vec![
                self.get_default_models()[0],
                create_forest(50, 3),
                create_forest(50, 6),
                create_forest(50, MAX_DEPTH),
                small,
                large,
            ],
        }
    }

    /// Fast models in order of increasing complexity, for experiments that repeat model selection many times.
    pub fn list_fast_candidates(self) -> Vec<EstimatorParams> {
        match self {
            Self::SimpleRegression => (1..=MAX_DEGREE).map(EstimatorParams::from_degree).collect(),
            _ => [self.get_default_models()[0]]
                .into_iter()
                .chain([25, 17, 11, 7, 5, 4, 3, 2, 1].map(create_knn))
                .collect(),
        }
    }

    /// The candidate models of the contest's simulated competitors.
    pub fn list_contest_candidates(self) -> Vec<EstimatorParams> {
        let others = match self {
            Self::SimpleRegression => [9, 6, 4, 3, 2, 1].map(create_knn),
            _ => [2, 3, 4, 6, 10, MAX_DEPTH].map(|depth| create_forest(10, depth)),
        };
        let single_trees = [1, 2, 3, 4, 6, MAX_DEPTH].map(|depth| create_forest(1, depth));
        [self.list_fast_candidates(), others.into(), single_trees.into()].concat()
    }
}

impl Settings {
    pub fn get_task_kind(&self) -> TaskKind {
        match self.is_table() {
            true if self.table.classify == Some(true) => TaskKind::Classification,
            true if self.count_features() > 1 || self.table.x.iter().any(|name| self.table.words.contains(name)) => {
                TaskKind::MultipleRegression
            }
            false if self.is_generated_with(|generator| generator.classifies) => TaskKind::Classification,
            false if self.count_features() > 1 => TaskKind::MultipleRegression,
            _ => TaskKind::SimpleRegression,
        }
    }

    pub fn get_model_pair(&self) -> [EstimatorParams; 2] {
        [self.models.a, self.models.b]
    }

    pub fn get_model(&self, slot: ModelSlot) -> EstimatorParams {
        match slot {
            ModelSlot::A => self.models.a,
            ModelSlot::B => self.models.b,
            ModelSlot::Next => self.models.next.unwrap_or(self.models.b),
        }
    }

    pub fn count_features(&self) -> usize {
        match &self.get_source().generator {
            Some(generator) => generator.feature_count + self.data.useless,
            None => self.table.x.len().max(self.list_default_columns().len().saturating_sub(1)).max(1),
        }
    }

    /// Select's candidates, deduplicated and including the chosen model.
    pub fn list_candidates(&self) -> Vec<EstimatorParams> {
        let listed = if self.models.candidates.is_empty() {
            self.get_task_kind().list_default_candidates()
        } else {
            self.models.candidates.clone()
        };
        let mut estimators = Vec::new();
        for params in listed.into_iter().chain(self.models.choice) {
            if !estimators.contains(&params) {
                estimators.push(params);
            }
        }
        estimators
    }

    /// Replaces each model that equals its default for the `previous` task kind with the current default.
    pub(super) fn update_default_models(&mut self, previous: TaskKind) {
        let (old, new) = (previous.get_default_models(), self.get_task_kind().get_default_models());
        self.models.a = if self.models.a == old[0] { new[0] } else { self.models.a };
        self.models.b = if self.models.b == old[1] { new[1] } else { self.models.b };
    }

    /// After a data change, replaces the models that are incompatible with the new task kind.
    pub(super) fn replace_incompatible_models(&mut self, previous: TaskKind) {
        let task_kind = self.get_task_kind();
        if task_kind != previous {
            self.update_default_models(previous);
            let [a, b] = task_kind.get_default_models();
            self.models.a = if task_kind.supports(self.models.a) { self.models.a } else { a };
            self.models.b = if task_kind.supports(self.models.b) { self.models.b } else { b };
            (self.models.candidates, self.models.choice, self.models.next) = Default::default();
            self.scoring.metric = self.scoring.metric.filter(|metric| self.supports_metric(*metric));
        }
    }
}
