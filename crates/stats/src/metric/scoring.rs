//! A metric with its parameters: the positive class and the decision threshold.

use super::{Baseline, Loss, Metric, Ranking, Totals};
use crate::budget::WorkBudget;
use crate::dataset::{Dataset, Features, Task};
use crate::estimator::FittedEstimator;
use crate::summary::argmax;

pub const DEFAULT_THRESHOLD: usize = 50;
const THRESHOLDS: std::ops::RangeInclusive<usize> = 1..=99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scoring {
    pub metric: Metric,
    pub positive: usize,
    /// With two classes, the probability in percent above which a model predicts `positive`.
    pub threshold: usize,
    task: Task,
    /// Whether `positive` defaults to the rarest class, which can differ between datasets.
    is_positive_inferred: bool,
}

/// A model's predictions for a set of rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Predictions {
    /// Regression values or class indices.
    pub values: Vec<f64>,
    /// The probabilities of the positive class; empty for regression.
    pub probabilities: Vec<f64>,
}

/// Ties go to the last class.
fn find_rarest_class(data: &Dataset) -> usize {
    let Task::Classification { classes } = data.task else { return 0 };
    let mut counts = vec![0; classes];
    data.y.iter().for_each(|&class| counts[class as usize] += 1);
    (0..classes).rev().min_by_key(|&class| counts[class]).unwrap_or(0)
}

impl Scoring {
    /// A `metric` that does not match the task is replaced by the default. `positive` defaults to the rarest class.
    pub fn new(data: &Dataset, metric: Option<Metric>, positive: Option<usize>, threshold: usize) -> Self {
        let (task, classifies) = (data.task, data.task.classifies());
        let metric =
            metric.filter(|metric| metric.classifies() == classifies).unwrap_or(Metric::default_for_task(classifies));
        Self {
            metric,
            positive: positive.unwrap_or_else(|| find_rarest_class(data)),
            threshold,
            task,
            is_positive_inferred: positive.is_none(),
        }
    }

    pub fn default_for_dataset(data: &Dataset) -> Self {
        Self::new(data, None, None, DEFAULT_THRESHOLD)
    }

    /// The same parameters, resolved for another sample of the data.
    pub fn with_dataset(self, data: &Dataset) -> Self {
        Self::new(data, Some(self.metric), (!self.is_positive_inferred).then_some(self.positive), self.threshold)
    }

    pub fn has_threshold(self) -> bool {
        self.task == Task::Classification { classes: 2 }
    }

    pub async fn predict(self, model: &FittedEstimator, x: &Features, budget: &WorkBudget) -> Predictions {
        let outputs = model.predict(x, budget).await;
        let Task::Classification { classes } = self.task else {
            return Predictions { values: outputs, probabilities: Vec::new() };
        };
        let rows = || outputs.chunks_exact(classes);
        let values = rows().map(|probabilities| argmax(probabilities) as f64).collect();
        self.apply_threshold(Predictions {
            values,
            probabilities: rows().map(|probabilities| probabilities[self.positive]).collect(),
        })
    }

    /// Recomputes the predicted classes from the probabilities at `self.threshold`.
    pub fn apply_threshold(self, mut predictions: Predictions) -> Predictions {
        if self.has_threshold() {
            predictions
                .values
                .iter_mut()
                .zip(&predictions.probabilities)
                .for_each(|(class, &probability)| *class = self.classify_probability(probability));
        }
        predictions
    }

    /// Whether `probability` equals the threshold within rounding error.
    #[inline]
    pub fn is_at_threshold(self, probability: f64) -> bool {
        (probability - self.threshold as f64 / 100.0).abs() < 5e-13
    }

    /// A `probability` at the threshold gives class 0.
    #[inline]
    fn classify_probability(self, probability: f64) -> f64 {
        match probability > self.threshold as f64 / 100.0 {
            _ if self.is_at_threshold(probability) => 0.0,
            true => self.positive as f64,
            false => (1 - self.positive) as f64,
        }
    }

    #[inline]
    pub fn is_positive(self, class: f64) -> bool {
        class == self.positive as f64
    }

    #[inline]
    pub fn loss(self, predicted: f64, actual: f64) -> f64 {
        match self.metric.loss {
            Loss::Squared => (predicted - actual) * (predicted - actual),
            Loss::Absolute => (predicted - actual).abs(),
            Loss::ZeroOne => f64::from(predicted != actual),
            Loss::OneVsRest | Loss::Ranking => f64::from(self.is_positive(predicted) != self.is_positive(actual)),
        }
    }

    /// `origin` is any one of the targets that will be added.
    pub fn create_totals(self, origin: f64) -> Totals {
        Totals::new(self.task.classifies().then_some(self.positive), origin)
    }

    /// `None` where the metric is undefined.
    pub fn compute_error(self, predicted: &[f64], probabilities: &[f64], actual: &[f64]) -> Option<f64> {
        if self.metric.uses_ranking() {
            return Ranking::new(probabilities, &|row| f64::from(self.is_positive(actual[row]))).error();
        }
        let mut totals = self.create_totals(*actual.first()?);
        self.accumulate_losses(&mut totals, predicted, actual.iter().copied());
        (self.metric.error)(&totals)
    }

    #[inline]
    pub fn accumulate_losses(self, totals: &mut Totals, predicted: &[f64], actual: impl Iterator<Item = f64>) {
        totals.add_all(predicted.iter().zip(actual).map(|(&predicted, actual)| (actual, self.loss(predicted, actual))));
    }

    /// The error at each threshold from 1 to 99, in one pass over the rows.
    pub fn compute_errors_by_threshold(self, probabilities: &[f64], actual: &[f64]) -> Vec<Option<f64>> {
        let with_threshold = |threshold: usize| Self { threshold, ..self };
        // The row counts of each class, by the highest threshold at which they are predicted positive.
        let mut counts = [[0.0; 2]; 100];
        for (&probability, &class) in probabilities.iter().zip(actual) {
            let nearest = ((100.0 * probability + 0.5) as usize).clamp(1, 99);
            let is_positive = self.is_positive(with_threshold(nearest).classify_probability(probability));
            counts[nearest - usize::from(!is_positive)][class as usize] += 1.0;
        }
        let sizes = [0, 1].map(|class| counts.iter().map(|level| level[class]).sum::<f64>());
        let mut positives = sizes;
        let compute_error = |threshold: usize| {
            let mut totals = self.create_totals(0.0);
            for class in 0..2 {
                positives[class] -= counts[threshold - 1][class];
                let error_count =
                    if class == self.positive { sizes[class] - positives[class] } else { positives[class] };
                totals.add(class as f64, sizes[class], error_count);
            }
            (self.metric.error)(&totals)
        };
        THRESHOLDS.map(compute_error).collect()
    }

    /// The baseline's prediction, where `best_constant` is the best constant prediction for the training rows.
    pub fn predict_baseline(self, best_constant: f64) -> f64 {
        match self.metric.baseline {
            Baseline::BestConstant => best_constant,
            Baseline::Positive => self.positive as f64,
        }
    }
}
