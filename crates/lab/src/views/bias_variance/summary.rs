//! The sentences on bias and variance.

use stats::estimator::EstimatorParams;
use stats::metric::Metric;
use stats::summary::argmin;

use crate::descriptor::param_range::ParamRange;
use crate::experiment::bias_variance::{ErrorDecomposition, REFIT_COUNT, count_fixed_rows};
use crate::experiment::lead::{Lead, ROUNDING_TOLERANCE};
use crate::experiment::repeat::Repeater;
use crate::i18n::join_sentences;
use crate::settings::{TaskKind, Vary};
use crate::summary::names::format_full_subject;
use crate::summary::score::format_error_as_score;
use crate::t;

/// Compares the bias² of `params` with its variance, and names the estimator of `range` with the lowest sum.
pub fn describe_decomposition(
    task: TaskKind,
    params: EstimatorParams,
    parts: Option<ErrorDecomposition>,
    range: &ParamRange,
    sweep: &[Option<ErrorDecomposition>],
) -> String {
    let (model, format) = (format_full_subject(params, task), |error: f64| format_error_as_score(Metric::Mse, error));
    let headline = match parts.map(|parts| [parts.bias_squared, parts.variance]) {
        None => t!(parts_unfitted, model = model),
        Some([0.0, 0.0]) => t!(parts_none, model = model),
        Some(errors) => match (Lead::from_errors(errors).map(Lead::loser), errors.map(format)) {
            (Some(0), [bias, variance]) => t!(parts_bias, model = model, bias = bias, variance = variance),
            (Some(_), [bias, variance]) => t!(parts_variance, model = model, bias = bias, variance = variance),
            (None, [bias, variance]) => t!(parts_balanced, model = model, bias = bias, variance = variance),
        },
    };
    let sums: Vec<Option<f64>> =
        sweep.iter().map(|parts| parts.as_ref().map(ErrorDecomposition::expected_error)).collect();
    let lowest = argmin(sums.clone()).and_then(|index| Some((index, sums[index]?))).map(|(index, lowest)| {
        let (model, score) = (format_full_subject(range.estimators[index], task), format(lowest));
        match sums.iter().flatten().filter(|sum| **sum <= lowest * (1.0 + ROUNDING_TOLERANCE)).count() {
            1 => t!(parts_lowest, model = model, score = score),
            count => t!(parts_lowest_tied, count = count, score = score),
        }
    });
    join_sentences(&[headline, lowest.unwrap_or_default()])
}

/// Says what differs between the refitted curves.
pub fn describe_method(repeater: &Repeater) -> String {
    match repeater.vary {
        _ if repeater.first.data().stationary_source().is_some() => {
            t!(parts_method, curves = REFIT_COUNT, rows = count_fixed_rows(&repeater.first))
        }
        Vary::Data => t!(parts_method_series, curves = REFIT_COUNT),
        Vary::Split => t!(parts_method_table, curves = REFIT_COUNT),
    }
}
