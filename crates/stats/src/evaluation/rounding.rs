//! Distinguishes floating-point rounding error, which is reported as 0, from a small real error.

use crate::dataset::{Dataset, select_values};
use crate::metric::Metric;
use crate::splitter::Split;
use crate::summary::mean;

/// The relative error that a few floating-point operations can add to a target.
const RELATIVE_TOLERANCE: f64 = 32.0 * f64::EPSILON;
/// Outside its training rows, an exact fit amplifies rounding error up to this fraction of the target variance.
const AMPLIFIED_TOLERANCE: f64 = 1e-20;

#[derive(Clone, Copy)]
pub struct RoundingTolerance {
    tolerance: f64,
    amplified: f64,
}

impl RoundingTolerance {
    /// Ignores the sealed targets.
    pub fn new(data: &Dataset, split: &Split, metric: Metric) -> Self {
        let sealed = split.sealed();
        let unsealed = (sealed.count() > 0).then(|| select_values(&data.y, &split.unsealed().rows()));
        let y = unsealed.as_deref().unwrap_or(&data.y);
        let target_mean = mean(y);
        let variance = y.iter().map(|y| (y - target_mean) * (y - target_mean)).sum::<f64>() / y.len() as f64;
        let compute_error =
            |squared_residual: f64| metric.compute_error_from_residual(squared_residual.sqrt(), variance);
        Self {
            tolerance: compute_error(RELATIVE_TOLERANCE * RELATIVE_TOLERANCE * (target_mean * target_mean + variance)),
            amplified: compute_error(AMPLIFIED_TOLERANCE * variance),
        }
    }

    /// Returns 0 if `error` is within tolerance. `train_error` is the training error of the same fit.
    pub fn snap_to_zero(self, error: f64, train_error: f64) -> f64 {
        if error < self.tolerance || (train_error < self.tolerance && error < self.amplified) { 0.0 } else { error }
    }
}
