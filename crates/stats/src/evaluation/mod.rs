//! The one evaluation loop, for every model, strategy, metric and task.

mod accumulator;
mod cache;
mod interval;
mod pool;
mod rounding;
mod scores;

use std::sync::Arc;

use accumulator::Accumulator;
pub use cache::PredictionCache;
use cache::{DisplayedModel, FoldResult, TrainError};
pub use interval::{Interval, MIN_CLUSTERS, NORMAL_QUANTILE};
use pool::Pool;
pub use pool::{MAX_PROBABILITIES, Probabilities};
pub use rounding::RoundingTolerance;
pub use scores::{Details, Difference, Evaluation, FoldScore, Outcome, Scores, Spread};

use crate::budget::{Budgeted, WorkBudget};
use crate::dataset::{Dataset, Features};
use crate::estimator::{EstimatorParams, Fit, FitError, FittedEstimator, Trainer};
use crate::metric::{Loss, Predictions, Scoring};
use crate::splitter::Split;

/// What to compute in addition to the train and held-out scores.
#[derive(Clone, Copy, Default)]
pub struct EvaluationOptions {
    /// The displayed model, which under resampling requires a refit.
    pub model: bool,
    /// Its true error and its final test score. Never set this while a test is sealed.
    pub final_scores: bool,
    pub intervals: bool,
    pub details: bool,
    /// Skips the train score, which for nearest neighbours is most of the work.
    pub skips_train: bool,
}

impl EvaluationOptions {
    pub const HELD_OUT: Self =
        Self { model: false, final_scores: false, intervals: false, details: false, skips_train: true };
    pub const ALL: Self = Self { model: true, final_scores: true, intervals: true, details: true, skips_train: false };
}

/// Fits and scores models under one split.
pub struct Evaluator<'a> {
    pub data: &'a Dataset,
    pub split: &'a Split,
    pub scoring: Scoring,
    pub options: EvaluationOptions,
    pub budget: &'a WorkBudget,
}

#[derive(Clone)]
struct Candidate<'a> {
    params: EstimatorParams,
    cache: Option<&'a PredictionCache>,
    accumulator: Accumulator,
    error: Option<FitError>,
    model: Option<Arc<FittedEstimator>>,
    /// The true and final scores of the displayed model.
    model_scores: Scores,
    /// The folds that still need a fit after the leave-one-out closed form has scored the others.
    pending_folds: Option<Vec<usize>>,
}

impl Candidate<'_> {
    fn needs_fold(&self, fold: usize) -> bool {
        self.error.is_none() && self.pending_folds.as_ref().is_none_or(|folds| folds.binary_search(&fold).is_ok())
    }
}

/// A fold's rows, which all candidates share.
struct FoldRows {
    trainer: Trainer,
    test_rows: Vec<usize>,
    test_x: Features,
    /// The best constant prediction for the training rows, where the data has a baseline.
    best_constant: Option<f64>,
}

impl<'a> Evaluator<'a> {
    /// For the train and held-out scores alone, with the default metric.
    pub fn with_defaults(data: &'a Dataset, split: &'a Split, budget: &'a WorkBudget) -> Self {
        Self { data, split, scoring: Scoring::default_for_dataset(data), options: EvaluationOptions::default(), budget }
    }

    pub fn run<'r>(&'r self, estimators: &'r [EstimatorParams]) -> Budgeted<'r, Vec<Outcome>> {
        self.run_with_drafts(estimators, None, None)
    }

    /// `on_draft` receives the scores of the completed folds whenever the budget requests a draft. `cache` belongs to
    /// the first estimator: cached folds are not fitted again, and missing folds are added.
    pub fn run_with_drafts<'r>(
        &'r self,
        estimators: &'r [EstimatorParams],
        cache: Option<&'r PredictionCache>,
        on_draft: Option<&'r dyn Fn(Vec<Outcome>)>,
    ) -> Budgeted<'r, Vec<Outcome>> {
        Box::pin(self.run_folds(estimators, cache, on_draft))
    }

    async fn run_folds(
        &self,
        estimators: &[EstimatorParams],
        cache: Option<&PredictionCache>,
        on_draft: Option<&dyn Fn(Vec<Outcome>)>,
    ) -> Vec<Outcome> {
        if self.scoring.metric.uses_ranking() && self.split.prediction_count() > MAX_PROBABILITIES {
            return vec![Err(FitError::TooManyToRank); estimators.len()];
        }
        let mut caches = cache.into_iter();
        let mut candidates: Vec<Candidate> =
            estimators.iter().map(|&params| self.create_candidate(params, caches.next())).collect();
        if self.split.resamples() {
            self.refit(&mut candidates).await;
        }
        for fold in 0..self.split.fold_count() {
            if !candidates.iter().any(|candidate| candidate.needs_fold(fold)) {
                continue;
            }
            self.run_fold(&mut candidates, fold).await;
            if let Some(on_draft) = on_draft.filter(|_| self.budget.take_draft_request()) {
                on_draft(self.collect_outcomes(candidates.iter().cloned(), false).await);
            }
        }
        self.collect_outcomes(candidates.into_iter(), true).await
    }

    fn create_candidate<'c>(&self, params: EstimatorParams, cache: Option<&'c PredictionCache>) -> Candidate<'c> {
        let (accumulator, model_scores) = (Accumulator::new(self), Scores::default());
        let mut candidate =
            Candidate { params, cache, accumulator, error: None, model: None, model_scores, pending_folds: None };
        if let Some(displayed) = cache.and_then(|cache| cache.displayed.get()) {
            self.score_displayed_model(&mut candidate, displayed);
        }
        candidate
    }

    fn lacks_model(&self, candidate: &Candidate) -> bool {
        (self.options.model || self.options.final_scores) && candidate.model.is_none()
    }

    /// Fits on all unsealed rows, for the displayed model and for the leave-one-out closed form.
    async fn refit(&self, candidates: &mut [Candidate<'_>]) {
        let has_closed_form = self.split.leaves_one_out() && self.scoring.metric.loss == Loss::Squared;
        if !has_closed_form && !candidates.iter().any(|candidate| self.lacks_model(candidate)) {
            return self.budget.add_fits(candidates.len() as f64);
        }
        let mut trainer = Trainer::new(self.split.create_displayed_training_set(self.data), self.scoring);
        for candidate in candidates {
            if !self.lacks_model(candidate) {
                self.budget.add_fits(1.0);
            } else {
                match trainer.fit(candidate.params, self.budget).await {
                    Ok(fit) => Box::pin(self.set_displayed_model(candidate, fit.model)).await,
                    Err(error) => candidate.error = Some(error),
                }
            }
            if has_closed_form
                && let Some((residuals, leverages)) = trainer.compute_influence(candidate.params, self.budget).await
            {
                let rows = self.split.unsealed().rows();
                let pending_folds = candidate.accumulator.add_from_leverages(self.data, &rows, &residuals, &leverages);
                self.budget.add_fits((rows.len() - pending_folds.len()) as f64);
                candidate.pending_folds = Some(pending_folds);
                self.budget.yield_if_due(80 * rows.len()).await;
            }
        }
    }

    async fn run_fold(&self, candidates: &mut [Candidate<'_>], fold: usize) {
        let mut rows = None;
        for candidate in candidates.iter_mut().filter(|candidate| candidate.needs_fold(fold)) {
            if let Some(cached) = candidate.cache.and_then(|cache| cache.get_fold(fold)) {
                let (test_rows, predictions) =
                    (self.split.test_rows(fold).rows(), self.scoring.apply_threshold(cached.test_predictions.clone()));
                self.add_fold_result(candidate, fold, &test_rows, &cached, &predictions);
                self.budget.add_fits(1.0);
                self.budget.yield_if_due(200 + 30 * test_rows.len()).await;
                continue;
            }
            self.budget.yield_if_due(if rows.is_none() { 1000 + 10 * self.data.x.values.len() } else { 0 }).await;
            let rows = rows.get_or_insert_with(|| self.prepare_fold(fold));
            match rows.trainer.fit(candidate.params, self.budget).await {
                Ok(fit) => {
                    let cache = candidate
                        .cache
                        .filter(|_| self.scoring.has_threshold() && self.split.prediction_count() <= MAX_PROBABILITIES);
                    let result = self.score_fold(&fit, rows, cache.is_some()).await;
                    self.add_fold_result(candidate, fold, &rows.test_rows, &result, &result.test_predictions);
                    if self.lacks_model(candidate) {
                        Box::pin(self.set_displayed_model(candidate, fit.model)).await;
                    }
                    if let Some(cache) = cache {
                        cache.insert_fold(fold, result);
                    }
                }
                Err(error) => {
                    candidate.error = Some(error);
                    self.budget.add_fits((self.split.fold_count() - fold - 1) as f64);
                }
            }
        }
    }

    fn prepare_fold(&self, fold: usize) -> FoldRows {
        let (test_rows, training) =
            (self.split.test_rows(fold).rows(), self.split.create_training_set(self.data, fold));
        FoldRows {
            best_constant: self.data.has_baseline().then(|| self.data.task.compute_best_constant(training.y())),
            trainer: Trainer::new(training, self.scoring),
            test_x: self.data.x.select_rows(&test_rows),
            test_rows,
        }
    }

    async fn score_fold(&self, fit: &Fit, rows: &FoldRows, needs_all_thresholds: bool) -> FoldResult {
        let (scoring, training) = (self.scoring, rows.trainer.training());
        let train = if let Some(train_error) = rows.trainer.get_cached_train_error(fit, scoring) {
            TrainError::Fixed(train_error)
        } else if self.options.skips_train {
            TrainError::Fixed(None)
        } else if needs_all_thresholds && !scoring.metric.uses_ranking() {
            let predictions = scoring.predict(fit.model.estimator(), training.x(), self.budget).await;
            TrainError::ByThreshold(scoring.compute_errors_by_threshold(&predictions.probabilities, training.y()))
        } else {
            TrainError::Fixed(Box::pin(rows.trainer.compute_train_error(fit, scoring, self.budget)).await)
        };
        FoldResult {
            train,
            tuning: fit.model.tuning(),
            coefficients: match self.options.details && self.split.has_replacement() {
                true => fit.model.list_coefficients(),
                false => Vec::new(),
            },
            test_predictions: scoring.predict(&fit.model, &rows.test_x, self.budget).await,
            best_constant: rows.best_constant,
        }
    }

    fn add_fold_result(
        &self,
        candidate: &mut Candidate,
        fold: usize,
        test_rows: &[usize],
        result: &FoldResult,
        predictions: &Predictions,
    ) {
        let (accumulator, train) = (&mut candidate.accumulator, result.train.get_error(self.scoring));
        accumulator.add_fold(self.data, fold, train, test_rows, [&predictions.values, &predictions.probabilities]);
        if let Some(tuning) = result.tuning {
            accumulator.add_tuning(fold, tuning);
        }
        accumulator.add_coefficients(&result.coefficients);
        match result.best_constant {
            // A single split with no test rows scores the baseline on its training rows.
            Some(constant) if test_rows.is_empty() && !self.split.resamples() => {
                accumulator.add_baseline(self.data, constant, &self.split.train_rows(fold).rows());
            }
            Some(constant) => accumulator.add_baseline(self.data, constant, test_rows),
            None => {}
        }
    }

    async fn set_displayed_model(&self, candidate: &mut Candidate<'_>, model: FittedEstimator) {
        let mut displayed = DisplayedModel {
            model: Arc::new(model),
            population_predictions: None,
            sealed_predictions: Predictions::default(),
        };
        if self.options.final_scores {
            if let Some(source) = self.data.source {
                let population = source.create_population(&displayed.model, self.scoring);
                self.budget.yield_if_due(20 * population.x.values.len()).await;
                let predictions = self.scoring.predict(&displayed.model, &population.x, self.budget).await;
                displayed.population_predictions = Some((population, predictions));
            }
            let sealed = self.data.x.select_rows(&self.split.sealed().rows());
            displayed.sealed_predictions = self.scoring.predict(&displayed.model, &sealed, self.budget).await;
        }
        self.score_displayed_model(candidate, &displayed);
        if let Some(cache) = candidate.cache {
            _ = cache.displayed.set(Arc::new(displayed));
        }
    }

    fn score_displayed_model(&self, candidate: &mut Candidate, displayed: &DisplayedModel) {
        let (data, scoring, sealed) = (self.data, self.scoring, self.split.sealed().rows());
        candidate.model = Some(Arc::clone(&displayed.model));
        if let Some((population, predictions)) =
            displayed.population_predictions.as_ref().filter(|_| self.options.final_scores)
        {
            candidate.model_scores.truth =
                population.compute_error(&scoring.apply_threshold(predictions.clone()), scoring);
        }
        if self.options.final_scores && !sealed.is_empty() {
            let mut pool = Pool::new(scoring, data.row_count(), self.options.intervals, false);
            let predictions = scoring.apply_threshold(displayed.sealed_predictions.clone());
            pool.add(data, &sealed, &predictions.values, &predictions.probabilities);
            let estimate = pool.estimate(data, self.split.cluster_ids());
            (candidate.model_scores.final_test, candidate.model_scores.final_interval) =
                (estimate.error, estimate.interval);
        }
    }

    async fn collect_outcomes(
        &self,
        candidates: impl Iterator<Item = Candidate<'_>>,
        has_all_folds: bool,
    ) -> Vec<Outcome> {
        let rounding = RoundingTolerance::new(self.data, self.split, self.scoring.metric);
        let to_outcome = |candidate: Candidate| {
            candidate.error.map_or(Ok(()), Err)?;
            let (scores, details) = candidate.accumulator.finish(self, candidate.model_scores, rounding);
            let errors =
                [scores.train, scores.heldout, scores.folds.map(|folds| folds.sd), scores.final_test, scores.truth];
            match errors.into_iter().flatten().all(f64::is_finite) {
                true => Ok(Evaluation {
                    scores,
                    model: candidate.model.filter(|_| self.options.model),
                    details,
                    has_all_folds,
                }),
                false => Err(FitError::Overflow),
            }
        };
        let mut outcomes = Vec::new();
        for candidate in candidates {
            outcomes.push(to_outcome(candidate));
            self.budget.yield_if_due(if self.options.intervals { 20 * self.data.row_count() } else { 0 }).await;
        }
        outcomes
    }
}
