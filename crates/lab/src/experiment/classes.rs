//! The class distribution of each set, and the confusion matrix.

use stats::evaluation::Details;
use stats::metric::Metric;

use super::{Role, Score, ScoreName, SplitDataset};

/// The maximum number of folds that are listed.
pub const MAX_FOLDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetName {
    All,
    Role(Role),
    /// The held-out rows of a fold, numbered from 1.
    Fold(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassCounts {
    pub name: SetName,
    /// The row count of each class.
    pub counts: Vec<usize>,
}

/// The first entry counts all visible rows. A sealed test is omitted.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassDistribution(pub Vec<ClassCounts>);

fn count_classes(split_data: &SplitDataset, rows: Vec<usize>) -> Vec<usize> {
    let mut counts = vec![0; split_data.data().task.output_count()];
    rows.into_iter().for_each(|row| counts[split_data.data().y[row] as usize] += 1);
    counts
}

impl ClassDistribution {
    pub fn from_split(split_data: &SplitDataset) -> Self {
        let (split, count_set) =
            (&split_data.split, |name, rows| ClassCounts { name, counts: count_classes(split_data, rows) });
        let mut sets = vec![count_set(SetName::All, split_data.list_visible_rows())];
        if !split.resamples() && split.test_rows(0).count() > 0 {
            sets.push(count_set(SetName::Role(Role::Train), split.train_rows(0).rows()));
            sets.push(count_set(SetName::Role(split_data.held_out_role()), split.test_rows(0).rows()));
        } else if split.resamples() && !split.leaves_one_out() {
            let folds = 0..split.fold_count().min(MAX_FOLDS);
            sets.extend(folds.map(|fold| count_set(SetName::Fold(fold + 1), split.test_rows(fold).rows())));
        }
        if split_data.open && split_data.config.has_final_test() {
            sets.push(count_set(SetName::Role(Role::Test), split.sealed().rows()));
        }
        Self(sets)
    }

    /// The class with the fewest rows, among those that have any.
    pub fn find_rarest_class(&self) -> usize {
        find_min_nonzero_index(&self.0[0].counts)
    }

    /// A class that no visible row has.
    pub fn find_absent_class(&self) -> Option<usize> {
        self.0[0].counts.iter().position(|rows| *rows == 0)
    }

    /// The class of every visible row, if they all have the same.
    pub fn find_only_class(&self) -> Option<usize> {
        (self.0[0].counts.iter().filter(|rows| **rows > 0).count() == 1).then(|| self.find_rarest_class())
    }

    pub fn count_incomplete_sets(&self, metric: Metric) -> Score {
        Score::new(ScoreName::IncompleteSets, metric, self.list_incomplete_sets().len() as f64)
    }

    /// Each set that lacks a class, with the first class that it lacks.
    pub fn list_incomplete_sets(&self) -> Vec<(SetName, usize)> {
        let totals = &self.0[0].counts;
        let find_missing_class = |set: &ClassCounts| {
            Some((set.name, (0..totals.len()).find(|&class| totals[class] > 0 && set.counts[class] == 0)?))
        };
        self.0.iter().filter_map(find_missing_class).collect()
    }
}

/// The visible class with the fewest rows; `None` without classes.
pub fn find_rarest_class(split_data: &SplitDataset) -> Option<usize> {
    split_data
        .data()
        .task
        .classifies()
        .then(|| find_min_nonzero_index(&count_classes(split_data, split_data.list_visible_rows())))
}

fn find_min_nonzero_index(counts: &[usize]) -> usize {
    (0..counts.len()).filter(|&class| counts[class] > 0).min_by_key(|&class| counts[class]).unwrap_or(0)
}

/// The number of held-out rows of `fold` that have the rarest class, and the total number of its held-out rows.
pub fn count_held_out_rarest(split_data: &SplitDataset, fold: usize) -> Option<[usize; 2]> {
    let (class, held_out) = (find_rarest_class(split_data)?, split_data.split.test_rows(fold));
    Some([count_classes(split_data, held_out.rows())[class], held_out.count()])
}

/// A class with fewer rows than there are folds, and its row count.
pub fn find_class_below_fold_count(split_data: &SplitDataset) -> Option<(usize, usize)> {
    let counts = (split_data.config.strategy.partitions
        && !split_data.config.strategy.leaves_one_out
        && split_data.data().task.classifies())
    .then(|| count_classes(split_data, split_data.split.unsealed().rows()))?;
    counts.into_iter().enumerate().find(|(_, rows)| (1..split_data.config.fold_count).contains(rows))
}

/// The confusion matrix (actual by predicted) of the pooled held-out predictions, or of `displayed` if there are none.
pub fn compute_confusion_matrix(split_data: &SplitDataset, details: &Details, displayed: &[f64]) -> Vec<usize> {
    let (mut counts, data) = (details.confusion.clone(), split_data.data());
    if !split_data.config.strategy.holds_out {
        for (actual, predicted) in data.y.iter().zip(displayed) {
            counts[*actual as usize * data.task.output_count() + *predicted as usize] += 1;
        }
    }
    counts
}
