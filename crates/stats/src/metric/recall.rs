//! Recall: the fraction of positive rows that are predicted positive.

use super::Formula;

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "recall_score",
    error: |totals| Some(1.0 - totals.confusion_counts().recall()?),
    measures_fit: false,
    ..Formula::ONE_VS_REST
};
