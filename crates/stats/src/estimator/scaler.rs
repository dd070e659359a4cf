//! Standardisation, as in scikit-learn's `StandardScaler`.

use crate::budget::WorkBudget;
use crate::splitter::TrainingSet;
use crate::summary::mean;

/// A column's mean and standard deviation on the training rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaler {
    pub mean: f64,
    pub sd: f64,
}

impl Scaler {
    pub fn fit(values: &[f64]) -> Self {
        let (mean, count) = (mean(values), values.len() as f64);
        let sd = (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
        // A column that varies only by rounding is left unscaled.
        Self { mean, sd: if sd <= (count * mean * f64::EPSILON).abs() { 1.0 } else { sd } }
    }

    /// Fits one scaler per column. One-hot columns are centred but not scaled.
    pub async fn fit_columns(training: &TrainingSet, budget: &WorkBudget) -> Vec<Self> {
        let (x, mut scalers) = (training.x(), Vec::new());
        for column in 0..x.width {
            let scaler = Self::fit(&x.column(column));
            scalers.push(if column + training.indicator_count() < x.width {
                scaler
            } else {
                Self { sd: 1.0, ..scaler }
            });
            budget.yield_if_due(6 * x.row_count()).await;
        }
        scalers
    }

    #[inline]
    pub fn transform(self, value: f64) -> f64 {
        (value - self.mean) / self.sd
    }
}

/// Returns the z-scores of `row`.
pub fn standardise_row<'a>(scalers: &'a [Scaler], row: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    scalers.iter().zip(row).map(|(scaler, &value)| scaler.transform(value))
}
