//! Linear models on several standardised features.

use super::least_squares::LeastSquares;
use super::scaler::{Scaler, standardise_row};
use crate::budget::WorkBudget;
use crate::splitter::TrainingSet;
use crate::summary::mean;

/// An intercept, and a weight for each standardised feature.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub(super) scalers: Vec<Scaler>,
    pub intercept: f64,
    pub(super) slopes: Vec<f64>,
}

impl Weights {
    pub fn predict_row(&self, row: &[f64]) -> f64 {
        self.intercept
            + standardise_row(&self.scalers, row).zip(&self.slopes).map(|(value, slope)| value * slope).sum::<f64>()
    }

    pub fn weight_count(&self) -> usize {
        1 + self.slopes.len()
    }
}

/// The standardised features and the centred targets of one training set, which all linear fits to it share.
pub struct Design {
    /// The fit with no slopes.
    pub intercept_only: Weights,
    pub problem: LeastSquares,
}

impl Design {
    pub async fn new(training: &TrainingSet, budget: &WorkBudget) -> Self {
        let (x, y) = (training.x(), training.y());
        let (scalers, intercept) = (Scaler::fit_columns(training, budget).await, mean(y));
        let write_row = |row: usize, values: &mut [f64]| {
            let entries = standardise_row(&scalers, x.row(row)).chain([y[row] - intercept]);
            values.iter_mut().zip(entries).for_each(|(value, entry)| *value = entry);
        };
        let problem = LeastSquares::from_rows(y.len(), x.width, &write_row, budget).await;
        Self { intercept_only: Weights { scalers, intercept, slopes: Vec::new() }, problem }
    }
}
