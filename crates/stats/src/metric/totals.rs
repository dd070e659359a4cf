//! The sufficient statistics of a metric. Rows can be subtracted, which makes the jackknife fast.

const MAX_CLASSES: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// Indexed by actual class. Regression uses index 0.
    rows: [f64; MAX_CLASSES],
    losses: [f64; MAX_CLASSES],
    /// The positive class; `None` for regression.
    positive: Option<usize>,
    /// Targets are summed relative to this offset, so that large values keep their precision.
    origin: f64,
    sum: f64,
    squares: f64,
}

/// The confusion matrix of the positive class against all other classes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ConfusionCounts {
    pub true_positives: f64,
    pub false_negatives: f64,
    pub false_positives: f64,
    pub true_negatives: f64,
}

/// `part / (part + rest)`; `None` unless the sum is positive.
pub(super) fn compute_fraction(part: f64, rest: f64) -> Option<f64> {
    (part + rest > 0.0).then(|| part / (part + rest))
}

impl ConfusionCounts {
    pub fn precision(self) -> Option<f64> {
        compute_fraction(self.true_positives, self.false_positives)
    }

    pub fn recall(self) -> Option<f64> {
        compute_fraction(self.true_positives, self.false_negatives)
    }

    pub fn false_positive_rate(self) -> Option<f64> {
        compute_fraction(self.false_positives, self.true_negatives)
    }
}

impl Totals {
    pub(super) fn new(positive: Option<usize>, origin: f64) -> Self {
        Self { positive, origin, ..Self::default() }
    }

    /// For regression targets whose mean loss and variance are known already.
    pub fn from_means(loss: f64, variance: f64) -> Self {
        let mut totals = Self { squares: variance, ..Self::default() };
        (totals.rows[0], totals.losses[0]) = (1.0, loss);
        totals
    }

    /// Adds the target `actual` `count` times, with a total of `loss`. Negative values remove it.
    #[inline]
    pub fn add(&mut self, actual: f64, count: f64, loss: f64) {
        let class = if self.positive.is_some() { actual as usize } else { 0 };
        self.rows[class] += count;
        self.losses[class] += loss;
        self.sum += count * (actual - self.origin);
        self.squares += count * (actual - self.origin) * (actual - self.origin);
    }

    /// Counts each target once, with its loss.
    #[inline]
    pub fn add_all(&mut self, rows: impl Iterator<Item = (f64, f64)>) {
        if self.positive.is_some() {
            return rows.for_each(|(actual, loss)| self.add(actual, 1.0, loss));
        }
        // With no class to look up, the sums can stay in registers.
        let sums = [self.rows[0], self.losses[0], self.sum, self.squares];
        [self.rows[0], self.losses[0], self.sum, self.squares] =
            rows.fold(sums, |[count, losses, sum, squares], (actual, loss)| {
                let offset = actual - self.origin;
                [count + 1.0, losses + loss, sum + offset, squares + offset * offset]
            });
    }

    /// Adds the totals of `other`, whose `origin` may differ.
    pub fn merge(&mut self, other: &Self) {
        for class in 0..self.class_count() {
            self.rows[class] += other.rows[class];
            self.losses[class] += other.losses[class];
        }
        let (rows, shift) = (other.row_count(), other.origin - self.origin);
        self.squares += other.squares + shift * (2.0 * other.sum + rows * shift);
        self.sum += other.sum + rows * shift;
    }

    #[inline]
    fn class_count(&self) -> usize {
        if self.positive.is_some() { MAX_CLASSES } else { 1 }
    }

    #[inline]
    pub fn row_count(&self) -> f64 {
        self.rows[..self.class_count()].iter().sum()
    }

    pub fn mean_loss(&self) -> Option<f64> {
        // Subtracting a loss can leave a rounding error below zero.
        let (loss, rows) = (self.losses[..self.class_count()].iter().sum::<f64>(), self.row_count());
        (rows > 0.0).then(|| if loss < 0.0 { 0.0 } else { loss / rows })
    }

    /// `None` if the targets are all equal.
    pub fn variance(&self) -> Option<f64> {
        let squared_deviations = self.squares - self.sum * self.sum / self.row_count();
        (squared_deviations > 1e-12 * self.squares.abs()).then(|| squared_deviations / self.row_count())
    }

    /// The mean loss of each class that has rows.
    pub fn class_losses(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().zip(&self.losses).filter(|(rows, _)| **rows > 0.0).map(|(rows, loss)| loss / rows)
    }

    /// Requires a one-vs-rest loss.
    pub fn confusion_counts(&self) -> ConfusionCounts {
        let positive = self.positive.unwrap_or(0);
        let sum_negatives =
            |by_class: &[f64]| by_class[..positive].iter().chain(&by_class[positive + 1..]).sum::<f64>();
        let (false_negatives, false_positives) = (self.losses[positive], sum_negatives(&self.losses));
        ConfusionCounts {
            true_positives: self.rows[positive] - false_negatives,
            false_negatives,
            false_positives,
            true_negatives: sum_negatives(&self.rows) - false_positives,
        }
    }
}
