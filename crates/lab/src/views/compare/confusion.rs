//! Confusion counts and predicted probabilities for the positive class.

use std::borrow::Cow;

use stats::evaluation::{Details, Probabilities};
use stats::metric::{ConfusionCounts, Metric, Scoring};

use crate::experiment::fit::ChartPredictions;
use crate::experiment::{Score, ScoreName, SplitDataset};

/// A class is rare if its size is at most this fraction of the mean class size: with two classes, 20% of the rows.
const MAX_RARE_RATIO: f64 = 0.4;
/// The minimum number of held-out positives for a meaningful recall.
const MIN_POSITIVES: f64 = 3.0;

/// `confusion` is a row-major matrix with a row per actual class and a column per predicted class.
pub fn compute_confusion_counts(confusion: &[usize], positive: usize) -> ConfusionCounts {
    let (class_count, mut counts) = (confusion.len().isqrt(), [[0.0; 2]; 2]);
    for (cell, &rows) in confusion.iter().enumerate() {
        counts[usize::from(cell / class_count == positive)][usize::from(cell % class_count == positive)] += rows as f64;
    }
    let [[cleared, false_alarms], [missed, found]] = counts;
    ConfusionCounts {
        true_positives: found,
        false_negatives: missed,
        false_positives: false_alarms,
        true_negatives: cleared,
    }
}

pub fn list_count_scores(scoring: Scoring, confusion: &[usize]) -> [Score; 4] {
    let ConfusionCounts {
        true_positives: found,
        false_negatives: missed,
        false_positives: false_alarms,
        true_negatives: cleared,
    } = compute_confusion_counts(confusion, scoring.positive);
    [
        (ScoreName::TruePositives, found),
        (ScoreName::FalseNegatives, missed),
        (ScoreName::FalsePositives, false_alarms),
        (ScoreName::TrueNegatives, cleared),
    ]
    .map(|(name, rows)| Score::new(name, scoring.metric, rows))
}

/// The pooled held-out probabilities, or those of the training rows if no row is held out.
pub fn select_probabilities<'a>(
    split_data: &SplitDataset,
    details: &'a Details,
    predictions: &ChartPredictions,
) -> Cow<'a, Probabilities> {
    match split_data.config.strategy.holds_out {
        true => Cow::Borrowed(&details.probabilities),
        false => Cow::Owned(Probabilities {
            values: predictions.at_rows.probabilities.clone(),
            rows: (0..split_data.data().row_count()).collect(),
        }),
    }
}

/// A rare class on which a model's recall is below 50%, which its accuracy does not show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LowRecall {
    pub class: usize,
    /// Held-out rows of the class.
    pub positive_count: usize,
    /// Each model's true positive count.
    pub true_positives: [usize; 2],
}

impl LowRecall {
    pub fn detect(split_data: &SplitDataset, details: [&Details; 2]) -> Option<Self> {
        let class = (split_data.metric() == Metric::Accuracy)
            .then(|| Scoring::default_for_dataset(split_data.data()).positive)?;
        let [first, second] = details.map(|details| compute_confusion_counts(&details.confusion, class));
        let positives = first.true_positives + first.false_negatives;
        let mean_class_size =
            (positives + first.false_positives + first.true_negatives) / split_data.data().task.output_count() as f64;
        ((MIN_POSITIVES..=MAX_RARE_RATIO * mean_class_size).contains(&positives)
            && 2.0 * first.true_positives.min(second.true_positives) < positives)
            .then_some(Self {
                class,
                positive_count: positives as usize,
                true_positives: [first.true_positives as usize, second.true_positives as usize],
            })
    }
}
