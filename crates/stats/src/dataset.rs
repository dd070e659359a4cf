//! Rows of features with one target each.

use crate::random::RandomState;
use crate::source::Source;
use crate::splitter::{RowSet, SplitConfig};

/// Feature values in row-major order.
#[derive(Clone, Debug)]
pub struct Features {
    pub values: Vec<f64>,
    pub width: usize,
}

/// Compares bitwise, so that a missing value (NaN) equals itself.
impl PartialEq for Features {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width
            && self.values.iter().map(|value| value.to_bits()).eq(other.values.iter().map(|value| value.to_bits()))
    }
}

/// The preprocessing that a table's features need before fitting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeatureKinds {
    /// A bit mask of the categorical features, whose values are category indices from 0 to 63.
    pub categorical_mask: u32,
    /// Whether any other feature has a missing value (NaN).
    pub has_missing_values: bool,
}

impl FeatureKinds {
    pub fn is_categorical(self, feature: usize) -> bool {
        self.categorical_mask.checked_shr(feature as u32).is_some_and(|mask| mask & 1 == 1)
    }

    pub fn is_complete_numeric(self) -> bool {
        self == Self::default()
    }
}

impl Features {
    pub fn from_column(values: Vec<f64>) -> Self {
        Self { values, width: 1 }
    }

    pub fn row_count(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width)
    }

    pub fn column(&self, column: usize) -> Vec<f64> {
        self.rows().map(|row| row[column]).collect()
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        if self.width == 1 {
            return Self::from_column(select_values(&self.values, rows));
        }
        let mut values = Vec::with_capacity(rows.len() * self.width);
        // Consecutive rows are copied together, which costs about the same as copying one short row.
        for run in rows.chunk_by(|row, next| row + 1 == *next) {
            values.extend_from_slice(&self.values[run[0] * self.width..][..run.len() * self.width]);
        }
        Self { values, width: self.width }
    }
}

pub fn select_values(values: &[f64], rows: &[usize]) -> Vec<f64> {
    rows.iter().map(|&row| values[row]).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    #[default]
    Regression,
    /// Targets are class indices, from 0.
    Classification { classes: usize },
}

impl Task {
    /// The width of an encoded target: 1 for regression, or the number of classes.
    pub fn output_count(self) -> usize {
        if let Self::Classification { classes } = self { classes } else { 1 }
    }

    /// The one-hot encoding of `target`, as an output index and the value at that index.
    #[inline]
    pub fn encode_one_hot(self, target: f64) -> (usize, f64) {
        if self.classifies() { (target as usize, 1.0) } else { (0, target) }
    }

    /// The prediction from the `sums` of `count` encoded targets: their mean, or the first most frequent class.
    pub fn predict_from_sums(self, sums: &[f64], count: f64) -> f64 {
        if self.classifies() { crate::summary::argmax(sums) as f64 } else { sums[0] / count }
    }

    /// The best constant prediction for `targets`.
    pub fn compute_best_constant(self, targets: &[f64]) -> f64 {
        let mut sums = vec![0.0; self.output_count()];
        targets.iter().map(|&target| self.encode_one_hot(target)).for_each(|(output, amount)| sums[output] += amount);
        self.predict_from_sums(&sums, targets.len() as f64)
    }

    pub fn classifies(self) -> bool {
        self != Self::Regression
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub x: Features,
    pub y: Vec<f64>,
    pub task: Task,
    pub kinds: FeatureKinds,
    /// The group ID of each row; empty if the dataset has no groups.
    pub groups: Vec<u32>,
    /// Known for generated data only.
    pub source: Option<Source>,
}

impl Dataset {
    /// A dataset with complete numeric features, no groups and no source.
    pub fn new(x: Features, y: Vec<f64>, task: Task) -> Self {
        Self { x, y, task, kinds: FeatureKinds::default(), groups: Vec::new(), source: None }
    }

    /// Whether scores are compared with a constant baseline: for classification, and where the true error is unknown.
    pub fn has_baseline(&self) -> bool {
        self.task.classifies() || self.source.is_none()
    }

    /// Whether there is one feature, and it is numeric.
    pub fn has_single_numeric_feature(&self) -> bool {
        self.x.width == 1 && self.kinds.categorical_mask == 0
    }

    pub fn row_count(&self) -> usize {
        self.y.len()
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self { x: self.x.select_rows(rows), y: select_values(&self.y, rows), groups: self.select_groups(rows), ..*self }
    }

    /// The source, if it is stationary and so has a true function or decision boundary.
    pub fn stationary_source(&self) -> Option<Source> {
        self.source.filter(|source| source.is_stationary())
    }

    /// Whether it is a generated series, whose true error is measured on its future rows.
    pub fn has_future(&self) -> bool {
        self.source.is_some_and(|source| !source.is_stationary())
    }

    pub fn select_groups(&self, rows: &[usize]) -> Vec<u32> {
        rows.iter().map_while(|&row| self.groups.get(row).copied()).collect()
    }

    /// The row indices in random order. Rows of one group are adjacent if `config` keeps groups.
    pub fn shuffle_rows(&self, config: SplitConfig) -> Vec<usize> {
        let mut random = RandomState::new(config.random_state);
        let Some(max_group) = self.groups.iter().max().filter(|_| config.keeps_groups()) else {
            return random.permutation(self.row_count());
        };
        let ranks = random.permutation(*max_group as usize + 1);
        crate::summary::argsort(&self.groups.iter().map(|&group| ranks[group as usize] as f64).collect::<Vec<_>>())
    }

    /// The number of rows or groups that `config` assigns to folds.
    pub fn unit_count(&self, config: SplitConfig) -> usize {
        if config.keeps_groups() { self.find_distinct_groups().count() } else { self.row_count() }
    }

    /// The IDs of the groups that have rows.
    pub fn find_distinct_groups(&self) -> RowSet {
        let groups: Vec<usize> = self.groups.iter().map(|&group| group as usize).collect();
        RowSet::new(groups.iter().max().map_or(0, |max_group| max_group + 1), &groups)
    }

    /// The stratum of each row: its class, or its target's quartile.
    pub fn compute_strata(&self) -> Vec<usize> {
        if self.task.classifies() {
            return self.y.iter().map(|&class| class as usize).collect();
        }
        let mut quartiles = vec![0; self.row_count()];
        for (rank, row) in crate::summary::argsort(&self.y).into_iter().enumerate() {
            quartiles[row] = 4 * rank / self.row_count();
        }
        quartiles
    }
}
