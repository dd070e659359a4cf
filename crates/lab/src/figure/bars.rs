//! The shared scales of score bars and interval whiskers.

use serde::{Deserialize, Serialize};
use stats::evaluation::Interval;
use stats::metric::{Metric, Unit};
use stats::summary::extent;

use crate::experiment::Score;

/// Above this ratio of `max` to `min`, the smallest bar would be invisible on a linear scale.
const MAX_LINEAR_RATIO: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BarScale {
    /// The smallest score above zero.
    min: f64,
    max: f64,
}

impl BarScale {
    pub fn from_scores(scores: &[f64]) -> Self {
        let positive: Vec<f64> = scores.iter().copied().filter(|score| *score > 0.0).collect();
        let (min, max) = extent(&positive);
        Self { min, max }
    }

    /// Keeps `max` at least `previous.max`, so that bars visibly shrink during a slider drag.
    pub fn extend_to(self, previous: Self) -> Self {
        if self.is_logarithmic() || previous.is_logarithmic() {
            return self;
        }
        let max = self.max.max(previous.max);
        Self { max, min: max }
    }

    pub fn is_logarithmic(self) -> bool {
        self.max > MAX_LINEAR_RATIO * self.min
    }

    /// A bar's length, from 0 to 1.
    pub fn compute_length(self, score: f64) -> f64 {
        if score <= 0.0 {
            0.0
        } else if self.is_logarithmic() {
            0.08 + 0.92 * (score / self.min).ln() / (self.max / self.min).ln()
        } else {
            score / self.max
        }
    }
}

/// The endpoints of `interval`, from 0 to 1, on a scale that spans all `intervals`.
pub fn compute_whisker(metric: Metric, interval: Interval, intervals: &[Interval]) -> [f64; 2] {
    let ends: Vec<f64> = intervals.iter().flat_map(|interval| Score::compute_bounds(metric, *interval)).collect();
    let (min, max) = extent(&ends);
    Score::compute_bounds(metric, interval).map(|end| match metric.unit {
        Unit::Magnitude => BarScale::from_scores(&ends).compute_length(end),
        Unit::Fraction | Unit::Coefficient => (end - min) / (max - min),
    })
}
