//! F1: the harmonic mean of precision and recall.

use super::totals::compute_fraction;
use super::{Baseline, ConfusionCounts, Formula};

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "f1_score",
    error: |totals| {
        let ConfusionCounts { true_positives, false_negatives, false_positives, .. } = totals.confusion_counts();
        compute_fraction(false_negatives + false_positives, 2.0 * true_positives)
    },
    baseline: Baseline::Positive,
    ..Formula::ONE_VS_REST
};
