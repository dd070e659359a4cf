//! The root of the mean squared error, which has the target's own unit.

use super::Formula;

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "root_mean_squared_error",
    error: |totals| totals.mean_loss().map(f64::sqrt),
    ..Formula::MEAN_LOSS
};
