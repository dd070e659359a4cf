//! How predictions are scored.
//!
//! The evaluation loop works in errors, where lower is always better. A metric converts an error to its
//! conventional score. Each metric is a [`Formula`] in a file of its own.

mod accuracy;
mod auc;
mod balanced;
mod f1;
mod mae;
mod mse;
mod precision;
mod r2;
mod ranking;
mod recall;
mod rmse;
mod scoring;
mod totals;

pub use ranking::{Level, Ranking};
pub use scoring::{DEFAULT_THRESHOLD, Predictions, Scoring};
use serde::{Deserialize, Serialize};
pub use totals::{ConfusionCounts, Totals};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    #[default]
    Mse,
    Rmse,
    Mae,
    R2,
    Accuracy,
    Balanced,
    Precision,
    Recall,
    F1,
    Auc,
}

#[derive(Debug)]
pub struct Formula {
    /// Its function in `sklearn.metrics`.
    pub scikit_learn_name: &'static str,
    pub unit: Unit,
    pub loss: Loss,
    /// `None` where the metric is undefined.
    pub error: fn(&Totals) -> Option<f64>,
    pub baseline: Baseline,
    /// Whether it measures goodness of fit. A metric that counts only one type of error does not.
    pub measures_fit: bool,
    /// Whether the source's true function has the best achievable score.
    pub is_bounded_by_truth: bool,
    pub support: Support,
}

/// The rows that determine a score. Its interval is valid only if there are enough of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    AllRows,
    Positives,
    PredictedPositives,
    /// The positive rows, and separately the negative rows.
    PositivesAndNegatives,
    EachClass,
}

/// How a score is formatted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A non-negative number whose scale depends on the target's. Lower is better.
    Magnitude,
    /// A number from 0 to 1, written as a percentage.
    Fraction,
    /// A number of at most 1, written in decimals.
    Coefficient,
}

/// The loss that one prediction adds to the totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Squared,
    Absolute,
    ZeroOne,
    /// A false negative or a false positive, for one class against all others.
    OneVsRest,
    /// The same, but a model is scored by the ranking of its probabilities instead of its predicted classes.
    Ranking,
}

/// The constant prediction of the baseline model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// The training rows' mean, or their most frequent class.
    BestConstant,
    /// The positive class.
    Positive,
}

impl Formula {
    /// The default fields. Each metric overrides only those that differ.
    const MEAN_LOSS: Self = Self {
        scikit_learn_name: "",
        unit: Unit::Magnitude,
        loss: Loss::Squared,
        error: Totals::mean_loss,
        baseline: Baseline::BestConstant,
        measures_fit: true,
        is_bounded_by_truth: true,
        support: Support::AllRows,
    };

    const ONE_VS_REST: Self = Self {
        unit: Unit::Fraction,
        loss: Loss::OneVsRest,
        is_bounded_by_truth: false,
        support: Support::Positives,
        ..Self::MEAN_LOSS
    };
}

impl std::ops::Deref for Metric {
    type Target = Formula;

    fn deref(&self) -> &Formula {
        match self {
            Self::Mse => &mse::FORMULA,
            Self::Rmse => &rmse::FORMULA,
            Self::Mae => &mae::FORMULA,
            Self::R2 => &r2::FORMULA,
            Self::Accuracy => &accuracy::FORMULA,
            Self::Balanced => &balanced::FORMULA,
            Self::Precision => &precision::FORMULA,
            Self::Recall => &recall::FORMULA,
            Self::F1 => &f1::FORMULA,
            Self::Auc => &auc::FORMULA,
        }
    }
}

impl Metric {
    pub fn default_for_task(classifies: bool) -> Self {
        if classifies { Self::Accuracy } else { Self::Mse }
    }

    pub fn classifies(self) -> bool {
        !matches!(self.loss, Loss::Squared | Loss::Absolute)
    }

    /// Whether it scores a positive class against all other classes.
    pub fn has_positive(self) -> bool {
        matches!(self.loss, Loss::OneVsRest | Loss::Ranking)
    }

    /// Whether it trades false positives against false negatives, as the threshold does.
    pub fn is_one_vs_rest(self) -> bool {
        self.loss == Loss::OneVsRest
    }

    pub fn uses_ranking(self) -> bool {
        self.loss == Loss::Ranking
    }

    pub fn higher_is_better(self) -> bool {
        self.unit != Unit::Magnitude
    }

    pub fn score(self, error: f64) -> f64 {
        if self.higher_is_better() { 1.0 - error } else { error }
    }

    pub fn worst_error(self) -> f64 {
        if self.classifies() { 1.0 } else { f64::INFINITY }
    }

    /// The error if every target is off by `residual` and the targets have this `variance`. 0 for classification.
    pub fn compute_error_from_residual(self, residual: f64, variance: f64) -> f64 {
        let loss = match self.loss {
            Loss::Squared => residual * residual,
            Loss::Absolute => residual,
            Loss::ZeroOne | Loss::OneVsRest | Loss::Ranking => return 0.0,
        };
        (self.error)(&Totals::from_means(loss, variance)).unwrap_or(0.0)
    }
}
