//! Caches one estimator's predictions, so that a threshold change needs no refit.

use std::sync::{Arc, Mutex, OnceLock};

use crate::estimator::{Coefficient, FittedEstimator, Tuning};
use crate::metric::{Predictions, Scoring};
use crate::source::Population;

/// Valid for one estimator, dataset, split and metric. A tuned estimator also depends on the threshold.
#[derive(Default)]
pub struct PredictionCache {
    pub(super) displayed: OnceLock<Arc<DisplayedModel>>,
    /// The results of the first folds, in order.
    folds: Mutex<Vec<Arc<FoldResult>>>,
}

/// The displayed model, and its predictions for the true error and the final test.
pub(super) struct DisplayedModel {
    pub model: Arc<FittedEstimator>,
    /// Present if the source is known, so that the true error can be computed.
    pub population_predictions: Option<(Population, Predictions)>,
    pub sealed_predictions: Predictions,
}

pub(super) struct FoldResult {
    pub train: TrainError,
    pub tuning: Option<Tuning>,
    /// Empty unless the fold is a bootstrap sample.
    pub coefficients: Vec<Coefficient>,
    pub test_predictions: Predictions,
    /// The best constant prediction for the training rows, where the data has a baseline.
    pub best_constant: Option<f64>,
}

pub(super) enum TrainError {
    Fixed(Option<f64>),
    ByThreshold(Vec<Option<f64>>),
}

impl TrainError {
    pub fn get_error(&self, scoring: Scoring) -> Option<f64> {
        match self {
            Self::Fixed(error) => *error,
            Self::ByThreshold(errors) => errors[scoring.threshold - 1],
        }
    }
}

impl PredictionCache {
    pub fn model(&self) -> Option<Arc<FittedEstimator>> {
        Some(Arc::clone(&self.displayed.get()?.model))
    }

    pub(super) fn get_fold(&self, fold: usize) -> Option<Arc<FoldResult>> {
        self.folds.lock().ok()?.get(fold).cloned()
    }

    pub(super) fn insert_fold(&self, fold: usize, result: FoldResult) {
        if let Some(mut folds) = self.folds.lock().ok().filter(|folds| folds.len() == fold) {
            folds.push(Arc::new(result));
        }
    }
}
