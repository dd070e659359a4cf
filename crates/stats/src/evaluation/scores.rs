//! The results of an evaluation.

use std::sync::Arc;

use super::{Interval, Probabilities};
use crate::dataset::Task;
use crate::estimator::{Coefficient, FitError, FittedEstimator, Tuning};
use crate::summary::Moments;

/// Errors, so lower is better. `Metric::score` converts each to the displayed score. An undefined error is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    pub train: Option<f64>,
    /// Pooled over all held-out predictions.
    pub heldout: Option<f64>,
    pub interval: Option<Interval>,
    pub folds: Option<Spread>,
    pub final_test: Option<f64>,
    pub final_interval: Option<Interval>,
    pub truth: Option<f64>,
    /// For a tuned model, the mean of the folds' best inner errors.
    pub inner: Option<f64>,
    /// The error of a constant prediction.
    pub baseline: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
}

impl Scores {
    /// The generalization gap: positive if the held-out error exceeds the training error.
    pub fn gap(&self) -> Option<f64> {
        Some(self.heldout? - self.train?)
    }
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub scores: Scores,
    pub model: Option<Arc<FittedEstimator>>,
    pub details: Details,
    /// False for a draft of the folds completed so far.
    pub has_all_folds: bool,
}

pub type Outcome = Result<Evaluation, FitError>;

/// How much larger one model's held-out error is than another's, on the same rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub error: f64,
    pub interval: Option<Interval>,
}

impl Evaluation {
    /// The interval requires the `details` of both evaluations.
    pub fn compute_difference(&self, other: &Self) -> Option<Difference> {
        let error = self.scores.heldout? - other.scores.heldout?;
        Some(Difference { error, interval: self.compute_paired_interval(other, |left, right| left - right) })
    }

    /// The bounds of the ratio of this held-out error to that of `other`, from the jackknife of its logarithm. `None`
    /// if an error or a replicate is 0.
    pub fn compute_ratio_bounds(&self, other: &Self) -> Option<[f64; 2]> {
        let Interval { low, high, .. } = self.compute_paired_interval(other, |left, right| left.ln() - right.ln())?;
        Some([low.exp(), high.exp()])
    }

    fn compute_paired_interval(&self, other: &Self, contrast: fn(f64, f64) -> f64) -> Option<Interval> {
        let pairs = self.details.jackknife_replicates.iter().zip(&other.details.jackknife_replicates);
        let replicates: Vec<f64> = pairs.map(|(left, right)| contrast(*left, *right)).collect();
        let estimate = contrast(self.scores.heldout?, other.scores.heldout?);
        Interval::from_jackknife(estimate, &replicates, [f64::MIN, f64::MAX])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FoldScore {
    pub train: Option<f64>,
    /// Also `None` if edits have deleted all of its held-out rows.
    pub heldout: Option<f64>,
    pub tuning: Option<Tuning>,
}

/// Per-fold and per-row results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub folds: Vec<FoldScore>,
    /// The pooled held-out confusion matrix in row-major order, indexed by actual and then predicted class.
    pub confusion: Vec<usize>,
    /// The held-out probabilities; empty if there are more than `MAX_PROBABILITIES`.
    pub probabilities: Probabilities,
    /// The held-out error with each jackknife cluster left out.
    pub(super) jackknife_replicates: Vec<f64>,
    /// The coefficients of the fit to each bootstrap sample.
    pub(super) sample_coefficients: Vec<Vec<Coefficient>>,
    task: Task,
    /// The sum of each row's one-hot predictions.
    prediction_sums: Vec<f64>,
    held_out_counts: Vec<u16>,
}

impl Details {
    pub(super) fn new(fold_count: usize, row_count: usize, task: Task) -> Self {
        Self {
            folds: vec![FoldScore::default(); fold_count],
            confusion: vec![0; task.output_count().pow(2)],
            task,
            prediction_sums: vec![0.0; row_count * task.output_count()],
            held_out_counts: vec![0; row_count],
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn add(&mut self, row: usize, predicted: f64, actual: f64) {
        let (outputs, (output, amount)) = (self.task.output_count(), self.task.encode_one_hot(predicted));
        self.prediction_sums[row * outputs + output] += amount;
        self.confusion[self.task.encode_one_hot(actual).0 * outputs + output] += 1;
        self.held_out_counts[row] += 1;
    }

    /// The bootstrap standard error of `coefficient`: its sample standard deviation, where a fit without its term
    /// counts as 0. `None` with fewer than two samples.
    pub fn compute_standard_error(&self, coefficient: &Coefficient) -> Option<f64> {
        let mut values = Moments::default();
        for sample in &self.sample_coefficients {
            let found = sample.iter().find(|other| (other.term, other.class) == (coefficient.term, coefficient.class));
            values.add(found.map_or(0.0, |other| other.value));
        }
        (values.count > 1).then(|| values.sd() * (values.count as f64 / (values.count - 1) as f64).sqrt())
    }

    /// A row's held-out prediction: the mean or the most frequent class, if several folds held it out.
    pub fn prediction(&self, row: usize) -> Option<f64> {
        let (count, outputs) = (*self.held_out_counts.get(row)?, self.task.output_count());
        (count > 0)
            .then(|| self.task.predict_from_sums(&self.prediction_sums[row * outputs..][..outputs], count.into()))
    }
}
