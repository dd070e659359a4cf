//! Precision: the fraction of positive predictions that are correct.

use super::{Baseline, Formula, Support};

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "precision_score",
    error: |totals| Some(1.0 - totals.confusion_counts().precision()?),
    baseline: Baseline::Positive,
    measures_fit: false,
    support: Support::PredictedPositives,
    ..Formula::ONE_VS_REST
};
