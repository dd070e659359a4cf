//! The area under the ROC curve: how often a positive row gets a higher probability than a negative row.

use super::{Baseline, Formula, Loss, Support, Unit};

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "roc_auc_score",
    unit: Unit::Coefficient,
    loss: Loss::Ranking,
    // For predictions without probabilities, such as the baseline's. Probabilities are scored by `Ranking`.
    error: |totals| {
        Some((1.0 - totals.confusion_counts().recall()? + totals.confusion_counts().false_positive_rate()?) / 2.0)
    },
    baseline: Baseline::Positive,
    support: Support::PositivesAndNegatives,
    ..Formula::MEAN_LOSS
};
