//! R²: the fraction of the target variance that the predictions explain.

use super::{Formula, Unit};

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "r2_score",
    unit: Unit::Coefficient,
    error: |totals| Some(totals.mean_loss()? / totals.variance()?),
    ..Formula::MEAN_LOSS
};
