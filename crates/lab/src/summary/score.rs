//! Formats scores for display.

use serde::{Deserialize, Serialize};
use stats::evaluation::Interval;
use stats::metric::{Baseline, Metric, Unit};

use crate::descriptor::metric::get_undefined_reason;
use crate::experiment::{Score, ScoreName};
use crate::i18n::number::{format_compact, format_count, format_fixed, format_mse, format_percent, format_signed};
use crate::i18n::{Language, Msg, join_sentences};
use crate::settings::METRICS;
use crate::t;

pub const DASH: &str = "–";

/// A score, a difference or a spread, in the metric's unit.
pub fn format_metric_value(metric: Metric, value: f64) -> String {
    match metric.unit {
        Unit::Magnitude => format_mse(value),
        Unit::Fraction => format_percent(value, 1),
        Unit::Coefficient if value.abs() < 100.0 => format_fixed(value, 3),
        Unit::Coefficient => format_compact(value, 3),
    }
}

/// An error, as the metric's score.
pub fn format_error_as_score(metric: Metric, error: f64) -> String {
    format_metric_value(metric, metric.score(error))
}

pub fn format_gap(metric: Metric, gap: f64) -> String {
    format_signed(gap, |gap| match metric.unit {
        Unit::Fraction => t!(points_short, points = format_fixed(100.0 * gap, 1)),
        _ => format_metric_value(metric, gap),
    })
}

/// Two errors as scores, with more decimals if they differ and would otherwise look equal.
pub fn format_distinct_scores(metric: Metric, errors: [f64; 2]) -> [String; 2] {
    let texts = errors.map(|error| format_error_as_score(metric, error));
    let format_with = |decimals: usize| {
        errors.map(|error| match metric.unit {
            Unit::Fraction => format_percent(metric.score(error), decimals),
            _ => format_fixed(metric.score(error), decimals),
        })
    };
    let is_distinct = |[first, second]: &[String; 2]| first != second;
    let min_decimals = texts[0].rsplit_once(Language::current().decimal_mark).map_or(0, |(_, digits)| digits.len());
    match is_distinct(&texts) {
        true => texts,
        false => (min_decimals..=15).map(format_with).find(is_distinct).unwrap_or(texts),
    }
}

/// Like [`format_error_as_score`], but a dash if `error` is `None` or NaN.
pub fn format_score_or_dash(metric: Metric, error: Option<f64>) -> String {
    error.filter(|error| !error.is_nan()).map_or(DASH.into(), |error| format_error_as_score(metric, error))
}

pub fn format_score(Score { name, metric, value }: Score) -> String {
    use ScoreName::*;
    match name {
        Gap | Difference => format_gap(metric, value),
        Wins | Coverage | LargeCoverage => format_percent(value, 1),
        IncompleteSets | Nonzero | TruePositives | FalseNegatives | FalsePositives | TrueNegatives => {
            format_count(value as usize)
        }
        _ => format_metric_value(metric, value),
    }
}

/// "0.0120 to 0.0698".
pub fn format_interval(metric: Metric, interval: Interval) -> String {
    let [low, high] = Score::compute_bounds(metric, interval).map(|bound| format_metric_value(metric, bound));
    t!(from_to, low = low, high = high)
}

/// The uncertainty of a score, as a sentence.
pub fn describe_uncertainty(metric: Metric, interval: Option<Interval>) -> String {
    match interval {
        Some(interval) => {
            t!(interval_is, range = format_interval(metric, interval), se = format_metric_value(metric, interval.se))
        }
        None => t!(interval_unmeasured),
    }
}

/// The metric's name as used inside a sentence: "recall".
pub fn format_metric_name(metric: Metric) -> String {
    METRICS.get_choice(metric).label.text()
}

/// Why `metric` can be undefined; empty for a metric that is defined on any rows.
pub fn describe_undefined_metric(metric: Metric) -> String {
    get_undefined_reason(metric).map(Msg::text).unwrap_or_default()
}

/// The summary of a view in which no model has a score.
pub fn describe_missing_scores(metric: Metric) -> String {
    get_undefined_reason(metric)
        .map_or_else(|| t!(nothing_fits), |reason| join_sentences(&[t!(nothing_scored), reason.text()]))
}

/// "MSE: lower is better".
pub fn describe_direction(metric: Metric) -> String {
    let score = format_metric_name(metric);
    if metric.higher_is_better() { t!(higher_is_better, score = score) } else { t!(lower_is_better, score = score) }
}

/// A label and its one-line explanation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Definition {
    pub label: String,
    pub help: String,
}

pub fn create_definition(label: Msg, help: Msg) -> Definition {
    Definition { label: label.text(), help: help.text() }
}

/// The rows that a score is computed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScoredRows {
    Train,
    Test,
    Validation,
    Pooled,
    /// The folds on which a tuned model chose its size.
    Inner,
    FinalTest,
    Truth,
    Baseline,
}

impl ScoredRows {
    /// In some languages, metrics that are proportions have a different grammatical gender from the others.
    pub fn format_label(self, metric: Metric) -> String {
        let name = format_metric_name(metric);
        match (self, metric.unit == Unit::Fraction) {
            (Self::Train, false) => t!(train_score, metric = name),
            (Self::Train, true) => t!(train_share_score, metric = name),
            (Self::Test | Self::FinalTest, false) => t!(test_score, metric = name),
            (Self::Test | Self::FinalTest, true) => t!(test_share_score, metric = name),
            (Self::Validation, false) => t!(validation_score, metric = name),
            (Self::Validation, true) => t!(validation_share_score, metric = name),
            (Self::Pooled, false) => t!(pooled_score, metric = name),
            (Self::Pooled, true) => t!(pooled_share_score, metric = name),
            (Self::Truth, false) => t!(true_score, metric = name),
            (Self::Truth, true) => t!(true_share_score, metric = name),
            (Self::Inner, _) => t!(inner_score, metric = name),
            (Self::Baseline, _) => t!(baseline),
        }
    }

    pub fn to_definition(self, metric: Metric) -> Definition {
        let rows = match self {
            Self::Train => t!(on_train),
            Self::Test => t!(on_test),
            Self::Validation => t!(on_validation),
            Self::Pooled if metric == Metric::R2 => join_sentences(&[t!(on_pooled), t!(pooled_r2)]),
            Self::Pooled => t!(on_pooled),
            Self::Inner => t!(on_inner),
            Self::FinalTest => t!(on_final),
            Self::Truth => t!(on_truth),
            Self::Baseline => t!(baseline_help, answer = describe_baseline(metric)),
        };
        Definition {
            label: self.format_label(metric),
            help: join_sentences(&[METRICS.get_choice(metric).help.text(), rows]),
        }
    }
}

/// "always guessing the commonest class".
pub fn describe_baseline(metric: Metric) -> String {
    match metric.baseline {
        Baseline::Positive => t!(always_positive),
        Baseline::BestConstant if metric.classifies() => t!(always_commonest),
        Baseline::BestConstant => t!(always_mean),
    }
}

/// A score's interval in words, with its explanation.
pub fn describe_interval(metric: Metric, interval: Option<Interval>) -> Definition {
    let label = interval
        .map_or_else(|| t!(no_interval), |interval| t!(interval_short, range = format_interval(metric, interval)));
    Definition { label, help: describe_uncertainty(metric, interval) }
}
