//! The jackknife 95% confidence interval.

use crate::summary::{extent, mean};

/// The minimum number of jackknife clusters (rows, groups or folds) for an interval.
pub const MIN_CLUSTERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The standard error.
    pub se: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// `replicates` has the estimate with each cluster left out in turn. `None` if they are too few or all equal.
    pub fn from_jackknife(estimate: f64, replicates: &[f64], [lower_bound, upper_bound]: [f64; 2]) -> Option<Self> {
        let (count, replicate_mean, (min, max)) = (replicates.len() as f64, mean(replicates), extent(replicates));
        let squares: f64 = replicates.iter().map(|value| (value - replicate_mean) * (value - replicate_mean)).sum();
        let se = ((count - 1.0) / count * squares).sqrt();
        let margin = compute_t_quantile(replicates.len().checked_sub(MIN_CLUSTERS)? + MIN_CLUSTERS - 1) * se;
        (se > 1e-12 * max.max(-min) && se.is_finite()).then(|| Self {
            se,
            low: (estimate - margin).max(lower_bound),
            high: (estimate + margin).min(upper_bound),
        })
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// The 97.5% quantile of the standard normal distribution.
pub const NORMAL_QUANTILE: f64 = 1.959_963_985;

/// The 97.5% quantile of Student's t distribution, for `degrees_of_freedom` ≥ 4.
fn compute_t_quantile(degrees_of_freedom: usize) -> f64 {
    #[rustfmt::skip]
    const QUANTILES_FROM_FOUR: [f64; 27] = [
        2.77644511, 2.57058184, 2.44691185, 2.36462425, 2.30600414, 2.26215716, 2.22813885, 2.20098516, 2.17881283,
        2.16036866, 2.14478669, 2.13144955, 2.11990530, 2.10981558, 2.10092204, 2.09302405, 2.08596345, 2.07961384,
        2.07387307, 2.06865761, 2.06389856, 2.05953855, 2.05552944, 2.05183052, 2.04840714, 2.04522964, 2.04227246,
    ];
    // Beyond the table, the series in 1 / degrees_of_freedom is accurate to 10⁻⁹ (Cornish and Fisher).
    const SERIES: [f64; 6] = [NORMAL_QUANTILE, 2.372_271_230, 2.822_498_616, 2.555_849_680, 1.589_534_053, 0.732_898];
    let series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term);
    QUANTILES_FROM_FOUR.get(degrees_of_freedom - 4).copied().unwrap_or_else(series)
}
