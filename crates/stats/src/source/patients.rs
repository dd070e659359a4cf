//! Simulated people. The model is invented for teaching, and says nothing about real health.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::population::POPULATION_SIZE;
use crate::dataset::Features;
use crate::random::RandomState;
use crate::summary::normal_cdf;

/// The mean and standard deviation of weight in kg, and of blood glucose in mg/dL.
const WEIGHT: [f64; 2] = [80.0, 12.0];
const GLUCOSE: [f64; 2] = [105.0, 15.0];

/// A patient has hypertension if their risk plus Gaussian noise exceeds `threshold`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patients {
    pub threshold: f64,
    /// The standard deviation of that noise.
    pub noise_sd: f64,
    /// The number of rows per patient.
    pub visits: usize,
}

/// The risk due to `weight`, a z-score. The z-score of glucose adds to the risk with coefficient 1.
fn compute_weight_risk(weight: f64) -> f64 {
    0.5 * weight + 0.6 * weight * weight
}

fn unstandardise([weight, glucose]: [f64; 2]) -> [f64; 2] {
    [WEIGHT[0] + WEIGHT[1] * weight, GLUCOSE[0] + GLUCOSE[1] * glucose]
}

/// Pairs of standard normal values on a Fibonacci spiral, which covers the plane more evenly than a random sample.
static SPIRAL_POINTS: LazyLock<Vec<[f64; 2]>> = LazyLock::new(|| {
    let create_point = |index: f64| {
        let radius = (-2.0 * ((index + 0.5) / POPULATION_SIZE as f64).ln()).sqrt();
        let angle = PI * (3.0 - 5_f64.sqrt()) * index;
        [radius * angle.cos(), radius * angle.sin()]
    };
    (0..POPULATION_SIZE).map(|index| create_point(index as f64)).collect()
});

impl Patients {
    /// The standard deviation of a visit's measurements around the patient's true values, as a z-score.
    pub const VISIT_NOISE_SD: f64 = 0.02;

    /// Finds by bisection the threshold at which the fraction of positive patients is `prevalence`.
    pub fn new(prevalence: f64, noise: f64, visits: usize) -> Self {
        let noise_sd = 2.0 * noise;
        let compute_prevalence = |threshold: f64| -> f64 {
            let integrand = |weight: f64| {
                let density = (-weight * weight / 2.0).exp() / TAU.sqrt();
                density * normal_cdf((compute_weight_risk(weight) - threshold) / (1.0 + noise_sd * noise_sd).sqrt())
            };
            (-56..=56).map(|step| integrand(f64::from(step) / 8.0) / 8.0).sum()
        };
        let (mut low, mut high) = (-2.0, 14.0);
        for _halving in 0..45 {
            let middle = (low + high) / 2.0;
            *if compute_prevalence(middle) > prevalence { &mut low } else { &mut high } = middle;
        }
        Self { threshold: low, noise_sd, visits }
    }

    fn compute_margin(self, [weight, glucose]: [f64; 2]) -> f64 {
        compute_weight_risk(weight) + glucose - self.threshold
    }

    /// The glucose level at which the probability of hypertension is 0.5 for this `weight`.
    pub(super) fn compute_boundary(self, weight: f64) -> f64 {
        GLUCOSE[0] - GLUCOSE[1] * self.compute_margin([(weight - WEIGHT[0]) / WEIGHT[1], 0.0])
    }

    pub(super) fn generate_rows(
        self,
        n: usize,
        seed: u32,
        feature_random: &mut RandomState,
        noise: &mut RandomState,
    ) -> (Features, Vec<f64>) {
        let (mut rows, mut y, mut visit_noise) =
            (Vec::with_capacity(n), Vec::with_capacity(n), RandomState::from_stream(seed, 100));
        while rows.len() < n {
            let patient = [feature_random.normal(), feature_random.normal()];
            let is_positive = self.compute_margin(patient) + self.noise_sd * noise.normal() > 0.0;
            for _ in 0..self.visits.min(n - rows.len()) {
                rows.push(if self.visits > 1 {
                    patient.map(|value| value + Self::VISIT_NOISE_SD * visit_noise.normal())
                } else {
                    patient
                });
                y.push(f64::from(is_positive));
            }
        }
        (Self::to_features(&rows), y)
    }

    fn to_features(patients: &[[f64; 2]]) -> Features {
        Features { values: patients.iter().copied().flat_map(unstandardise).collect(), width: 2 }
    }

    fn compute_probabilities(self) -> impl Iterator<Item = f64> {
        SPIRAL_POINTS.iter().map(move |&patient| normal_cdf(self.compute_margin(patient) / self.noise_sd.max(1e-12)))
    }

    /// The features of the patients that represent the population, and each one's probability of hypertension.
    pub(super) fn create_population(self) -> (Features, Vec<f64>) {
        (Self::to_features(&SPIRAL_POINTS), self.compute_probabilities().collect())
    }
}
