//! Accumulates the fold results of one estimator.

use super::pool::{MAX_PROBABILITIES, Pool};
use super::{Details, Evaluator, FoldScore, RoundingTolerance, Scores, Spread};
use crate::dataset::{Dataset, select_values};
use crate::estimator::{Coefficient, Tuning};
use crate::metric::{Scoring, Totals};
use crate::summary::{Moments, mean};

/// The leave-one-out closed form divides by 1 − leverage and subtracts near-equal sums. Below this relative size,
/// either has lost too much precision, and the fold is refitted.
const CLOSED_FORM_TOLERANCE: f64 = 1e-6;

/// The per-fold errors. Their mean is undefined if any of them is undefined.
#[derive(Clone, Copy, Default)]
struct FoldErrors {
    moments: Moments,
    has_undefined: bool,
}

impl FoldErrors {
    fn add(&mut self, error: Option<f64>) {
        match error {
            Some(error) => self.moments.add(error),
            None => self.has_undefined = true,
        }
    }

    fn to_moments(self) -> Option<Moments> {
        (self.moments.count > 0 && !self.has_undefined).then_some(self.moments)
    }
}

#[derive(Clone)]
pub struct Accumulator {
    scoring: Scoring,
    train: FoldErrors,
    heldout: FoldErrors,
    inner: FoldErrors,
    pool: Pool,
    baseline: Option<Totals>,
    details: Details,
}

impl Accumulator {
    pub fn new(&Evaluator { data, split, scoring, options, .. }: &Evaluator) -> Self {
        let keeps_probabilities =
            options.details && data.task.classifies() && split.prediction_count() <= MAX_PROBABILITIES;
        Self {
            scoring,
            train: FoldErrors::default(),
            heldout: FoldErrors::default(),
            inner: FoldErrors::default(),
            pool: Pool::new(scoring, data.row_count(), options.intervals, keeps_probabilities),
            baseline: None,
            details: if options.details {
                Details::new(split.fold_count(), data.row_count(), data.task)
            } else {
                Details::default()
            },
        }
    }

    /// `predictions` has the predicted values and the probabilities for `test_rows`.
    pub fn add_fold(
        &mut self,
        data: &Dataset,
        fold: usize,
        train: Option<f64>,
        test_rows: &[usize],
        predictions: [&[f64]; 2],
    ) {
        let [predicted, probabilities] = predictions;
        let heldout = self.pool.add(data, test_rows, predicted, probabilities);
        self.train.add(train);
        if !test_rows.is_empty() {
            self.heldout.add(heldout);
        }
        if let Some(score) = self.details.folds.get_mut(fold) {
            *score = FoldScore { train, heldout, tuning: None };
            test_rows.iter().zip(predicted).for_each(|(&row, &value)| self.details.add(row, value, data.y[row]));
        }
    }

    pub fn add_tuning(&mut self, fold: usize, tuning: Tuning) {
        self.inner.add(Some(tuning.inner_error));
        if let Some(score) = self.details.folds.get_mut(fold) {
            score.tuning = Some(tuning);
        }
    }

    pub fn add_coefficients(&mut self, coefficients: &[Coefficient]) {
        self.details.sample_coefficients.extend((!coefficients.is_empty()).then(|| coefficients.into()));
    }

    /// `best_constant` is the best constant prediction for the fold's training rows.
    pub fn add_baseline(&mut self, data: &Dataset, best_constant: f64, rows: &[usize]) {
        let (scoring, prediction) = (self.scoring, self.scoring.predict_baseline(best_constant));
        for &row in rows {
            let totals = self.baseline.get_or_insert_with(|| scoring.create_totals(data.y[row]));
            totals.add(data.y[row], 1.0, scoring.loss(prediction, data.y[row]));
        }
    }

    /// Scores leave-one-out from one least-squares fit to all `rows`. Returns the folds that still need a fit.
    pub fn add_from_leverages(
        &mut self,
        data: &Dataset,
        rows: &[usize],
        residuals: &[f64],
        leverages: &[f64],
    ) -> Vec<usize> {
        let (mut pending_folds, train_count, targets) =
            (Vec::new(), (rows.len() - 1) as f64, select_values(&data.y, rows));
        let (rss, target_mean) = (residuals.iter().map(|residual| residual * residual).sum::<f64>(), mean(&targets));
        let has_variance = targets.iter().any(|target| *target != targets[0]);
        let tss: f64 =
            if has_variance { targets.iter().map(|target| (target - target_mean).powi(2)).sum() } else { 0.0 };
        for (fold, &row) in rows.iter().enumerate() {
            let (leverage_complement, offset) =
                (1.0 - leverages[fold], if has_variance { data.y[row] - target_mean } else { 0.0 });
            let test_residual = residuals[fold] / leverage_complement;
            let (train_rss, train_tss) =
                (rss - residuals[fold] * test_residual, tss - offset * offset * (train_count + 1.0) / train_count);
            if leverage_complement < CLOSED_FORM_TOLERANCE
                || train_rss < CLOSED_FORM_TOLERANCE * rss
                || train_tss < CLOSED_FORM_TOLERANCE * tss
            {
                pending_folds.push(fold);
                continue;
            }
            let train =
                (self.scoring.metric.error)(&Totals::from_means(train_rss / train_count, train_tss / train_count));
            self.add_fold(data, fold, train, &[row], [&[data.y[row] - test_residual], &[]]);
            if data.has_baseline() {
                self.add_baseline(data, target_mean - offset / train_count, &[row]);
            }
        }
        pending_folds
    }

    /// `model_scores` has the scores of the displayed model, which the folds do not provide.
    pub fn finish(self, evaluator: &Evaluator, model_scores: Scores, rounding: RoundingTolerance) -> (Scores, Details) {
        let Self { mut details, pool, .. } = self;
        let train = self.train.to_moments().map(|train| train.mean);
        let snap_to_zero = |error: f64| rounding.snap_to_zero(error, train.unwrap_or(error));
        for fold in &mut details.folds {
            *fold = FoldScore { train: fold.train.map(snap_to_zero), heldout: fold.heldout.map(snap_to_zero), ..*fold };
        }
        let mut estimate = pool.estimate(evaluator.data, evaluator.split.cluster_ids());
        let (heldout, final_test) = (estimate.error.map(snap_to_zero), model_scores.final_test.map(snap_to_zero));
        // An error that is only floating-point rounding has no variance.
        if heldout == Some(0.0) {
            estimate.jackknife_replicates.fill(0.0);
        }
        if evaluator.options.details {
            (details.jackknife_replicates, details.probabilities) =
                (estimate.jackknife_replicates, pool.probabilities.unwrap_or_default());
        }
        let folds = self.heldout.to_moments().filter(|_| evaluator.split.resamples());
        let baseline = self.baseline.and_then(|totals| (self.scoring.metric.error)(&totals));
        let scores = Scores {
            train: train.map(snap_to_zero),
            heldout,
            interval: estimate.interval.filter(|_| heldout != Some(0.0)),
            folds: folds.map(|folds| Spread { mean: snap_to_zero(folds.mean), sd: snap_to_zero(folds.sd()) }),
            final_test,
            final_interval: model_scores.final_interval.filter(|_| final_test != Some(0.0)),
            truth: model_scores.truth.map(snap_to_zero),
            inner: self.inner.to_moments().map(|inner| inner.mean),
            baseline: baseline.map(|error| rounding.snap_to_zero(error, error)),
        };
        (scores, details)
    }
}
