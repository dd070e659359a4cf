//! Summary statistics.

/// The indices that sort `values` in ascending order. The sort is stable.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    // Integer keys sort several times faster than a comparison that looks values up.
    let key = |value: f64| {
        let bits = (value + 0.0).to_bits();
        if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
    };
    let mut keyed: Vec<(u64, usize)> = values.iter().map(|&value| key(value)).zip(0..).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// The smallest and the largest value; (∞, −∞) if `values` is empty. NaN is ignored.
pub fn extent(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A running mean and standard deviation (Welford), dividing by the count as NumPy's `std` does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    pub count: usize,
    pub mean: f64,
    squared_deviations: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let delta = value - self.mean;
        self.mean += delta / self.count as f64;
        self.squared_deviations += delta * (value - self.mean);
    }

    pub fn sd(&self) -> f64 {
        (self.squared_deviations / self.count.max(1) as f64).sqrt()
    }
}

/// The numbers of a sample in ascending order, excluding NaN.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sorted(Vec<f64>);

impl Sorted {
    pub fn from_values(values: &[f64]) -> Self {
        Self(argsort(values).into_iter().map(|index| values[index]).filter(|value| !value.is_nan()).collect())
    }

    /// Interpolates as NumPy's `quantile` does.
    pub fn quantile(&self, fraction: f64) -> Option<f64> {
        let rank = fraction * self.0.len().checked_sub(1)? as f64;
        let (below, above) = (self.0[rank as usize], self.0[rank.ceil() as usize]);
        Some(below + (above - below) * rank.fract())
    }

    pub fn median(&self) -> Option<f64> {
        self.quantile(0.5)
    }

    /// The interquartile range, which is robust to a single outlier.
    pub fn interquartile_range(&self) -> Option<f64> {
        Some(self.quantile(0.75)? - self.quantile(0.25)?)
    }
}

/// The index of the smallest value; the first, if several are equal.
pub fn argmin(values: impl IntoIterator<Item = Option<f64>>) -> Option<usize> {
    let known = values.into_iter().enumerate().filter_map(|(index, value)| Some((index, value?)));
    known.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(index, _)| index)
}

/// The index of the largest value; the first, if several are equal.
pub fn argmax(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, next| if values[next] > values[best] { next } else { best })
}

/// Converts `scores` to probabilities that sum to 1.
#[inline]
pub fn softmax(scores: &mut [f64]) {
    let max_score = extent(scores).1;
    scores.iter_mut().for_each(|score| *score = (*score - max_score).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The cumulative distribution function of the standard normal distribution.
pub fn normal_cdf(value: f64) -> f64 {
    0.5 * libm::erfc(-value / std::f64::consts::SQRT_2)
}
