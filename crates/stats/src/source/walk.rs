//! A random walk, observed at irregular times.

use crate::dataset::Features;
use crate::random::RandomState;
use crate::splitter::compute_subset_size;

/// The standard deviation of one step.
pub const STEP_SD: f64 = 0.25;
/// The number of future rows on which the true score is computed, as a percentage of `n`.
pub const FUTURE_PERCENT: usize = 20;

/// Generates the first `n` times and observations.
pub fn generate_series(n: usize, seed: u32, noise: f64) -> (Features, Vec<f64>) {
    let [mut intervals, mut errors, mut steps] = [0, 1, 100].map(|stream| RandomState::from_stream(seed, stream));
    let (mut time, mut level) = (0.0, 0.0);
    let (x, y) = (0..n)
        .map(|_| {
            (time, level) = (time + 2.0 * intervals.uniform(), level + STEP_SD * steps.normal());
            (time, level + noise * errors.normal())
        })
        .unzip();
    (Features::from_column(x), y)
}

/// The length of a series of `n` rows plus its future rows.
pub fn compute_total_length(n: usize) -> usize {
    n + compute_subset_size(FUTURE_PERCENT, n)
}
