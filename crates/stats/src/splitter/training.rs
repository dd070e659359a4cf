//! The data that an estimator is fitted on.

use super::SplitConfig;
use crate::dataset::{Dataset, FeatureKinds, Features, Task, select_values};
use crate::estimator::Preprocessor;

pub const INNER_FOLDS: usize = 5;

/// A copy of the training rows alone, in row order. An estimator has no access to other rows.
pub struct TrainingSet {
    x: Features,
    y: Vec<f64>,
    task: Task,
    /// The fitted preprocessor that produced `x`, and the raw features.
    preprocessor: Option<(Preprocessor, Features)>,
    kinds: FeatureKinds,
    /// What inner folds keep together: each row's group, or the row of which it is a copy.
    groups: Vec<u32>,
    /// The config of the split that selected these rows.
    outer: SplitConfig,
}

impl TrainingSet {
    pub(super) fn new(data: &Dataset, rows: &[usize], outer: SplitConfig) -> Self {
        let raw = data.x.select_rows(rows);
        let (x, preprocessor) = match Preprocessor::fit(&raw, data.kinds) {
            Some(preprocessor) => (preprocessor.transform(&raw), Some((preprocessor, raw))),
            None => (raw, None),
        };
        let groups = match outer {
            _ if outer.keeps_groups() => data.select_groups(rows),
            _ if outer.strategy.has_replacement() => rows.iter().map(|&row| row as u32).collect(),
            _ => Vec::new(),
        };
        Self { x, y: select_values(&data.y, rows), task: data.task, preprocessor, kinds: data.kinds, groups, outer }
    }

    /// These rows as a dataset, and the config for inner cross-validation, which inherits grouping and time order
    /// from the outer split.
    pub fn to_inner_cross_validation(&self) -> (Dataset, SplitConfig) {
        let x = self.preprocessor.as_ref().map_or(&self.x, |(_, raw)| raw).clone();
        let data =
            Dataset { kinds: self.kinds, groups: self.groups.clone(), ..Dataset::new(x, self.y.clone(), self.task) };
        (data, SplitConfig { by_group: !self.groups.is_empty(), ..self.outer.to_cross_validation(INNER_FOLDS) })
    }

    pub fn preprocessor(&self) -> Option<&Preprocessor> {
        self.preprocessor.as_ref().map(|(preprocessor, _)| preprocessor)
    }

    /// The number of trailing features that are one-hot indicators.
    pub fn indicator_count(&self) -> usize {
        self.preprocessor().map_or(0, Preprocessor::indicator_count)
    }

    /// Whether the task is regression on one numeric feature.
    pub fn is_univariate(&self) -> bool {
        self.x.width == 1 && self.indicator_count() == 0 && !self.task.classifies()
    }

    pub fn x(&self) -> &Features {
        &self.x
    }

    pub fn y(&self) -> &[f64] {
        &self.y
    }

    pub fn task(&self) -> Task {
        self.task
    }
}
