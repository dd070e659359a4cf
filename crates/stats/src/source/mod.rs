//! Data-generating processes. The true error can be computed only if the process is known.

mod patients;
mod population;
pub mod walk;

use std::f64::consts::TAU;

pub use patients::Patients;
pub use population::Population;

use crate::dataset::{Dataset, Features, Task};
use crate::estimator::FittedEstimator;
use crate::metric::{Loss, Scoring};
use crate::random::RandomState;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Line {
        slope: f64,
        intercept: f64,
    },
    Parabola,
    Sine,
    Step,
    Patients(Patients),
    /// A random walk. Its true error is measured on its continuation, which depends on `n` and `seed`.
    Walk {
        n: usize,
        seed: u32,
    },
}

impl Shape {
    /// The true function, or the true decision boundary, at `x`. A random walk has neither, and its mean is 0.
    pub fn evaluate(self, x: f64) -> f64 {
        match self {
            Self::Line { slope, intercept } => intercept + slope * x,
            Self::Parabola => 4.0 * (x - 0.5) * (x - 0.5),
            Self::Sine => (TAU * x).sin(),
            Self::Step => f64::from(x >= 0.5),
            Self::Patients(patients) => patients.compute_boundary(x),
            Self::Walk { .. } => 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub shape: Shape,
    /// The standard deviation of the noise.
    pub noise: f64,
    /// The number of additional features that are independent of the target.
    pub useless: usize,
}

impl Source {
    /// Features and noise use separate random streams, so increasing `n` appends rows and changes no existing row.
    pub fn generate(mut self, n: usize, seed: u32) -> Dataset {
        let (mut feature_random, mut noise) = (RandomState::from_stream(seed, 0), RandomState::from_stream(seed, 1));
        let (x, y) = match self.shape {
            Shape::Patients(patients) => patients.generate_rows(n, seed, &mut feature_random, &mut noise),
            Shape::Walk { .. } => {
                self.shape = Shape::Walk { n, seed };
                walk::generate_series(n, seed, self.noise)
            }
            curve => {
                let x: Vec<f64> = (0..n).map(|_| feature_random.uniform()).collect();
                let y = x.iter().map(|&x| curve.evaluate(x) + self.noise * noise.normal()).collect();
                (Features::from_column(x), y)
            }
        };
        let x = if self.useless > 0 { self.append_noise_features(x, seed, 2) } else { x };
        let groups = if let Shape::Patients(patients) = self.shape {
            (0..n).map(|row| (row / patients.visits) as u32).collect()
        } else {
            Vec::new()
        };
        Dataset { groups, source: Some(self), ..Dataset::new(x, y, self.task()) }
    }

    /// Whether new rows have the same distribution as earlier ones, so that a true function or boundary exists.
    pub fn is_stationary(self) -> bool {
        !matches!(self.shape, Shape::Walk { .. })
    }

    /// The rows that follow the first `n` of a random walk. Returns `None` for other shapes.
    pub fn generate_future(self) -> Option<Dataset> {
        let Shape::Walk { n, seed } = self.shape else { return None };
        let length = walk::compute_total_length(n);
        Some(self.generate(length, seed).select_rows(&(n..length).collect::<Vec<_>>()))
    }

    pub fn task(self) -> Task {
        if let Shape::Patients(_) = self.shape { Task::Classification { classes: 2 } } else { Task::Regression }
    }

    fn append_noise_features(self, x: Features, seed: u32, first_stream: u32) -> Features {
        if self.useless == 0 {
            return x;
        }
        let mut streams: Vec<_> =
            (first_stream..).take(self.useless).map(|stream| RandomState::from_stream(seed, stream)).collect();
        let mut values = Vec::with_capacity(x.row_count() * (x.width + self.useless));
        for row in x.rows() {
            values.extend_from_slice(row);
            values.extend(streams.iter_mut().map(RandomState::uniform));
        }
        Features { values, width: x.width + self.useless }
    }

    /// The irreducible error, for a metric that has such a lower bound.
    pub fn compute_irreducible_error(self, scoring: Scoring) -> Option<f64> {
        let population = (scoring.metric.is_bounded_by_truth && self.is_stationary())
            .then(|| Population::new(Self { useless: 0, ..self }, false))?;
        population.compute_error(&population.predict_optimal(scoring), scoring)
    }

    /// Returns the regression `data` with noise-free targets.
    pub fn remove_noise(self, data: &Dataset) -> Dataset {
        let y = data.x.rows().map(|row| self.shape.evaluate(row[0])).collect();
        Dataset { y, source: Some(Self { noise: 0.0, ..self }), ..data.clone() }
    }

    /// Returns the regression `data` with its noise resampled from `seed`.
    pub fn resample_noise(self, data: &Dataset, seed: u32) -> Dataset {
        let mut noise = RandomState::from_stream(seed, 1);
        let y = data.x.rows().map(|row| self.shape.evaluate(row[0]) + self.noise * noise.normal()).collect();
        Dataset { y, ..data.clone() }
    }

    /// The weighted rows on which the true error of `model` is computed.
    pub fn create_population(self, model: &FittedEstimator, scoring: Scoring) -> Population {
        Population::new(
            self,
            matches!(model.estimator(), FittedEstimator::Polynomial(_))
                && self.useless == 0
                && scoring.metric.loss == Loss::Squared,
        )
    }
}
