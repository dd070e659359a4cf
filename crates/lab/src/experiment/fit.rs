//! One estimator's scores, and the predictions that its chart shows.

use std::sync::Arc;

use stats::budget::WorkBudget;
use stats::dataset::Features;
use stats::estimator::{EstimatorParams, FittedEstimator, Trainer};
use stats::evaluation::{Details, Evaluation, EvaluationOptions, Outcome, PredictionCache};
use stats::metric::{Predictions, Scoring};

use super::SplitDataset;
use super::boundary::Boundary;

/// The maximum number of overlaid curves; more would add no information.
pub const MAX_OVERLAID: usize = 1000;
const SLOW_KNN_VALUE_COUNT: usize = 50_000;

/// `cache` must belong to the same `params` and `split_data`; its threshold may differ.
pub async fn evaluate_estimator(
    split_data: &SplitDataset,
    params: EstimatorParams,
    cache: Option<&PredictionCache>,
    budget: &WorkBudget,
    on_draft: &dyn Fn(Outcome),
) -> Outcome {
    let send_first_draft = |mut outcomes: Vec<Outcome>| on_draft(outcomes.remove(0));
    let mut on_drafts: Option<&dyn Fn(Vec<Outcome>)> = Some(&send_first_draft);
    budget.expect_fits(split_data.split.fit_count());
    // On large data, k-NN takes several times as long to score its training rows, so held-out scores are sent first.
    let is_slow = matches!(params, EstimatorParams::Neighbours { .. })
        && split_data.data().x.values.len() > SLOW_KNN_VALUE_COUNT
        && !split_data.split.leaves_one_out();
    if is_slow && cache.is_none_or(|cache| cache.model().is_none()) {
        budget.expect_fits(split_data.split.fit_count() * 5 / 4 + 1);
        let evaluator =
            split_data.create_evaluator(EvaluationOptions { intervals: true, ..EvaluationOptions::HELD_OUT }, budget);
        send_first_draft(evaluator.run_with_drafts(&[params], None, on_drafts.take()).await);
    }
    split_data
        .create_evaluator(EvaluationOptions::ALL, budget)
        .run_with_drafts(&[params], cache, on_drafts)
        .await
        .remove(0)
}

/// A model applied to the rows and to the chart's probe points.
#[derive(Clone)]
pub struct ChartPredictions {
    pub model: Arc<FittedEstimator>,
    pub at_rows: Predictions,
    pub at_probes: Predictions,
    /// For classification, where the probes form a grid. Only [`Self::apply_threshold`] computes it.
    pub boundary: Boundary,
}

impl ChartPredictions {
    pub async fn compute(
        model: Arc<FittedEstimator>,
        split_data: &SplitDataset,
        probes: &Features,
        budget: &WorkBudget,
    ) -> Self {
        let at_rows = split_data.scoring.predict(&model, &split_data.data().x, budget).await;
        let at_probes = split_data.scoring.predict(&model, probes, budget).await;
        Self { model, at_rows, at_probes, boundary: Boundary::default() }
    }

    /// The predicted classes at the threshold of `scoring`, and the decision boundary.
    pub async fn apply_threshold(&self, scoring: Scoring, probes: &Features, budget: &WorkBudget) -> Self {
        let [at_rows, at_probes] =
            [&self.at_rows, &self.at_probes].map(|predictions| scoring.apply_threshold(predictions.clone()));
        let boundary = Boundary::trace(&self.model, scoring, probes, &at_probes.values, budget).await;
        Self { model: Arc::clone(&self.model), at_rows, at_probes, boundary }
    }
}

pub async fn fit_fold(
    split_data: &SplitDataset,
    params: EstimatorParams,
    fold: usize,
    budget: &WorkBudget,
) -> Option<FittedEstimator> {
    budget.yield_if_due(10 * split_data.data().row_count()).await;
    Some(
        Trainer::new(split_data.split.create_training_set(split_data.data(), fold), split_data.scoring)
            .fit(params, budget)
            .await
            .ok()?
            .model,
    )
}

/// Each fold's curve at `probes`. With more than [`MAX_OVERLAID`] folds, evenly spaced folds are used.
pub async fn compute_fold_curves(
    split_data: &SplitDataset,
    params: EstimatorParams,
    probes: &Features,
    budget: &WorkBudget,
) -> Vec<Vec<f64>> {
    let fold_count = split_data.split.fold_count();
    let curve_count = fold_count.min(MAX_OVERLAID);
    budget.expect_fits(curve_count);
    let mut curves = Vec::new();
    for index in 0..curve_count {
        if let Some(model) = fit_fold(split_data, params, index * fold_count / curve_count, budget).await {
            curves.push(split_data.scoring.predict(&model, probes, budget).await.values);
        }
    }
    curves
}

/// Each row's prediction: held out under resampling, and otherwise by the displayed model. Sealed rows get none.
pub async fn predict_rows(split_data: &SplitDataset, params: EstimatorParams, budget: &WorkBudget) -> Vec<Option<f64>> {
    let rows = 0..split_data.data().row_count();
    let Ok(Evaluation { model: Some(model), details, .. }) =
        evaluate_estimator(split_data, params, None, budget, &drop).await
    else {
        return vec![None; rows.len()];
    };
    let displayed = split_data.scoring.predict(&model, &split_data.data().x, budget).await.values;
    rows.map(|row| get_row_prediction(split_data, &details, &displayed, row)).collect()
}

/// One element of [`predict_rows`]. `displayed` holds the predictions of the displayed model.
pub fn get_row_prediction(split_data: &SplitDataset, details: &Details, displayed: &[f64], row: usize) -> Option<f64> {
    match split_data.split.sealed().contains(row) {
        true if split_data.is_sealed() => None,
        false if split_data.split.resamples() => details.prediction(row),
        _ => displayed.get(row).copied(),
    }
}
