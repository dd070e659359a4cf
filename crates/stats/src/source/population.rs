//! Quadrature points and weights, which compute an expectation over the data distribution as a finite sum.

use std::f64::consts::{FRAC_2_PI, PI};
use std::sync::LazyLock;

use super::{Shape, Source};
use crate::dataset::Features;
use crate::metric::{DEFAULT_THRESHOLD, Loss, Predictions, Ranking, Scoring, Totals};
use crate::summary::normal_cdf;

/// The number of points that approximate the distribution where no exact quadrature rule applies.
pub const POPULATION_SIZE: usize = 4000;
/// The first random stream of the population's noise features. No data set's noise features use it or a later one.
const FIRST_POPULATION_STREAM: u32 = 100;

pub struct Population {
    pub x: Features,
    /// The true function at each row, or the row's probability of class 1.
    expected: Vec<f64>,
    weights: Vec<f64>,
    noise: f64,
}

impl Population {
    /// With `is_polynomial` (squared error of a polynomial in one feature), far fewer points give the exact result.
    pub(super) fn new(source: Source, is_polynomial: bool) -> Self {
        if let Some(future) = source.generate_future() {
            // `future.y` already includes the noise.
            return Self {
                weights: vec![1.0 / future.row_count() as f64; future.row_count()],
                x: future.x,
                expected: future.y,
                noise: 0.0,
            };
        }
        if !is_polynomial {
            return Self::from_even_points(source);
        }
        let (x, weights) = GAUSS_LEGENDRE.clone();
        Self {
            expected: x.iter().map(|&x| source.shape.evaluate(x)).collect(),
            x: Features::from_column(x),
            weights,
            noise: source.noise,
        }
    }

    fn from_even_points(source: Source) -> Self {
        let (x, expected) = match source.shape {
            Shape::Patients(patients) => patients.create_population(),
            curve => {
                let x: Vec<f64> =
                    (0..POPULATION_SIZE).map(|index| (index as f64 + 0.5) / POPULATION_SIZE as f64).collect();
                (Features::from_column(x.clone()), x.into_iter().map(|x| curve.evaluate(x)).collect())
            }
        };
        let x = source.append_noise_features(x, 0, FIRST_POPULATION_STREAM);
        Self { x, expected, weights: vec![1.0 / POPULATION_SIZE as f64; POPULATION_SIZE], noise: source.noise }
    }

    fn get_probability(&self, index: usize, class: usize) -> f64 {
        if class == 1 { self.expected[index] } else { 1.0 - self.expected[index] }
    }

    /// The Bayes-optimal predictions.
    pub(super) fn predict_optimal(&self, mut scoring: Scoring) -> Predictions {
        scoring.threshold = DEFAULT_THRESHOLD;
        let probabilities =
            (0..self.expected.len()).map(|index| self.get_probability(index, scoring.positive)).collect();
        scoring.apply_threshold(Predictions { values: self.expected.clone(), probabilities })
    }

    /// The expected error on new rows, given the `predictions` for `self.x`.
    pub fn compute_error(&self, predictions: &Predictions, scoring: Scoring) -> Option<f64> {
        let totals = match scoring.metric.loss {
            Loss::Ranking => {
                return Ranking::new(&predictions.probabilities, &|index| {
                    self.get_probability(index, scoring.positive)
                })
                .error();
            }
            Loss::ZeroOne | Loss::OneVsRest => self.sum_classification(&predictions.values, scoring),
            Loss::Squared => {
                self.sum_regression(&predictions.values, &|residual| residual * residual + self.noise * self.noise)
            }
            Loss::Absolute => {
                self.sum_regression(&predictions.values, &|residual| compute_folded_mean(residual, self.noise))
            }
        };
        (scoring.metric.error)(&totals)
    }

    fn sum_classification(&self, predicted: &[f64], scoring: Scoring) -> Totals {
        let mut totals = scoring.create_totals(0.0);
        for (index, &predicted) in predicted.iter().enumerate() {
            for class in 0..2 {
                let probability = self.get_probability(index, class);
                totals.add(class as f64, probability, probability * scoring.loss(predicted, class as f64));
            }
        }
        totals
    }

    /// `loss` maps a residual from the true function to the expected loss over the noise.
    fn sum_regression(&self, predicted: &[f64], loss: &dyn Fn(f64) -> f64) -> Totals {
        let mean = |value_at: &dyn Fn(usize) -> f64| {
            (0..predicted.len()).map(|index| self.weights[index] * value_at(index)).sum::<f64>()
        };
        // Subtracting `expected[0]` makes the variance of a constant function exactly 0.
        let deviation = |index: usize| self.expected[index] - self.expected[0];
        let variance = mean(&|index| deviation(index).powi(2)) - mean(&deviation).powi(2);
        Totals::from_means(
            mean(&|index| loss(predicted[index] - self.expected[index])),
            variance + self.noise * self.noise,
        )
    }
}

/// The mean absolute value of a normal variable with mean `centre` and standard deviation `sd`.
fn compute_folded_mean(centre: f64, sd: f64) -> f64 {
    let z = centre / sd;
    if z.is_finite() {
        sd * FRAC_2_PI.sqrt() * (-z * z / 2.0).exp() + centre * (2.0 * normal_cdf(z) - 1.0)
    } else {
        centre.abs()
    }
}

/// 32 nodes on each side of the step at x = 0.5: exact for the square of any polynomial up to `MAX_DEGREE`.
static GAUSS_LEGENDRE: LazyLock<(Vec<f64>, Vec<f64>)> = LazyLock::new(|| {
    const NODES: usize = 32;
    let (mut x, mut weights) = (Vec::new(), Vec::new());
    for index in 0..NODES {
        let mut node = (PI * (index as f64 + 0.75) / (NODES as f64 + 0.5)).cos();
        let mut slope = 0.0;
        for _newton_step in 0..6 {
            let (mut value, mut previous) = (1.0, 0.0);
            for degree in (0..NODES).map(|degree| degree as f64) {
                (value, previous) = (((2.0 * degree + 1.0) * node * value - degree * previous) / (degree + 1.0), value);
            }
            slope = NODES as f64 * (node * value - previous) / (node * node - 1.0);
            node -= value / slope;
        }
        x.extend([(node + 1.0) / 4.0, (node + 3.0) / 4.0]);
        weights.extend([0.5 / ((1.0 - node * node) * slope * slope); 2]);
    }
    (x, weights)
});
