//! Accuracy: the fraction of rows that are classified correctly.

use super::{Formula, Loss, Unit};

pub const FORMULA: Formula =
    Formula { scikit_learn_name: "accuracy_score", unit: Unit::Fraction, loss: Loss::ZeroOne, ..Formula::MEAN_LOSS };
