//! Selects a hyperparameter by cross-validation on the training rows, as `GridSearchCV` does.

use serde::{Deserialize, Serialize};

use super::penalty::{compute_penalty_range, list_penalties};
use super::{EstimatorParams, FitError};
use crate::budget::WorkBudget;
use crate::evaluation::{EvaluationOptions, Evaluator, Outcome};
use crate::metric::Scoring;
use crate::splitter::{INNER_FOLDS, TrainingSet};
use crate::summary::{argmin, mean};

/// The relative tolerance within which mean errors differ only by rounding, and count as tied.
const TIE_TOLERANCE: f64 = 1e-11;
/// The error of a fold whose score is undefined: that of a score of 0.
const UNDEFINED_ERROR: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tunable {
    Polynomial,
    Ridge { degree: usize },
    Lasso { degree: usize },
    Neighbours,
    Tree,
}

impl Tunable {
    /// The estimator whose tuned hyperparameter is `value`.
    fn create_params(self, value: f64) -> EstimatorParams {
        match self {
            Self::Polynomial => EstimatorParams::from_degree(value as usize),
            Self::Ridge { degree } => EstimatorParams::Polynomial { degree, ridge: value },
            Self::Lasso { degree } => EstimatorParams::Lasso { degree, penalty: value },
            Self::Neighbours => EstimatorParams::Neighbours { k: value as usize },
            Self::Tree => EstimatorParams::Tree { depth: value as usize },
        }
    }

    /// An estimator that is compatible with the same data as the tuned one.
    pub fn get_base_params(self) -> EstimatorParams {
        self.create_params(1.0)
    }

    /// The values to try; a tie is resolved in favour of the first. Empty for a penalty, whose values depend on the data.
    pub fn list_fixed_values(self) -> &'static [f64] {
        match self {
            Self::Polynomial => &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            Self::Neighbours => &[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0],
            Self::Tree => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0],
            Self::Ridge { .. } | Self::Lasso { .. } => &[],
        }
    }

    async fn create_grid(self, training: &TrainingSet, budget: &WorkBudget) -> Vec<EstimatorParams> {
        let values = match self.list_fixed_values() {
            [] => compute_penalty_range(self.get_base_params(), training, budget)
                .await
                .map(list_penalties)
                .unwrap_or_default(),
            values => values.into(),
        };
        values.into_iter().map(|value| self.create_params(value)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub best_params: EstimatorParams,
    /// The mean error of `best_params` over the inner folds.
    pub inner_error: f64,
}

pub async fn tune(
    training: &TrainingSet,
    family: Tunable,
    scoring: Scoring,
    budget: &WorkBudget,
) -> Result<Tuning, FitError> {
    let ((data, config), grid) = (training.to_inner_cross_validation(), family.create_grid(training, budget).await);
    let split = config.split(&data, budget).await.map_err(|_| FitError::TooFewToTune { fold_count: INNER_FOLDS })?;
    let options = EvaluationOptions { details: true, ..EvaluationOptions::HELD_OUT };
    let evaluator = Evaluator { data: &data, split: &split, scoring, options, budget };
    // The inner fits together count as the one fit of this model.
    let outcomes = budget.run_uncounted(evaluator.run(&grid)).await;
    let compute_mean_error = |outcome: &Outcome| {
        let folds = &outcome.as_ref().ok()?.details.folds;
        Some(mean(&folds.iter().map(|fold| fold.heldout.unwrap_or(UNDEFINED_ERROR)).collect::<Vec<_>>()))
    };
    let errors: Vec<Option<f64>> = outcomes.iter().map(compute_mean_error).collect();
    let min_error = argmin(errors.iter().copied()).and_then(|best| errors[best]).ok_or(FitError::Overflow)?;
    let accept_if_best = |(params, error): (EstimatorParams, Option<f64>)| {
        Some(Tuning {
            best_params: params,
            inner_error: error.filter(|error| *error <= min_error * (1.0 + TIE_TOLERANCE))?,
        })
    };
    grid.into_iter().zip(errors).find_map(accept_if_best).ok_or(FitError::Overflow)
}
