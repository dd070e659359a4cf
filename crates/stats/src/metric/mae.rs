//! The mean absolute error.

use super::{Formula, Loss};

pub const FORMULA: Formula =
    Formula { scikit_learn_name: "mean_absolute_error", loss: Loss::Absolute, ..Formula::MEAN_LOSS };
