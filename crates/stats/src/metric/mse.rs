//! The mean squared error.

use super::Formula;

pub const FORMULA: Formula = Formula { scikit_learn_name: "mean_squared_error", ..Formula::MEAN_LOSS };
