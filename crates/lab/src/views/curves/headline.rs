//! The summary of a validation curve. Some sweeps have a finding of their own, which replaces the general one.

use stats::estimator::{EstimatorParams, Term};
use stats::evaluation::Scores;
use stats::summary::argmin;

use super::finding::{ComplexityFinding, describe_finding, describe_true_error};
use super::path::{CoefficientPath, count_nonzero};
use crate::descriptor::families::Parameter;
use crate::descriptor::param_range::ParamRange;
use crate::experiment::SplitDataset;
use crate::experiment::lead::get_ranking_error;
use crate::experiment::sweep::Sweep;
use crate::i18n::join_sentences;
use crate::i18n::number::format_compact;
use crate::summary::score::{format_error_as_score, format_metric_name};
use crate::t;

/// The peak of a double descent is at least this many times the errors on both sides of it.
const MIN_PEAK_RATIO: f64 = 2.0;

pub fn describe_sweep(
    split_data: &SplitDataset,
    range: &ParamRange,
    sweep: &Sweep,
    finding: &ComplexityFinding,
) -> String {
    let specific = match range.parameter {
        Some(Parameter::Terms) => describe_double_descent(range, sweep),
        Some(Parameter::Epochs) => describe_early_stopping(range, sweep, finding),
        Some(Parameter::Penalty) => describe_sparsity(range, sweep, finding),
        _ => None,
    };
    match specific {
        Some(text) if range.parameter == Some(Parameter::Terms) => text,
        Some(text) => join_sentences(&[text, describe_true_error(split_data, sweep, finding)]),
        None => describe_finding(split_data, sweep, finding),
    }
}

/// The indices of the lowest error before the highest one, of that peak, and of the last estimator. `None` unless the
/// last is beyond the interpolation threshold, and the errors on both sides are far below the peak.
fn find_double_descent(range: &ParamRange, errors: &[Option<f64>]) -> Option<[usize; 3]> {
    let peak = argmin(errors.iter().map(|error| Some(-(*error)?)))?;
    let (valley, last) = (argmin(errors[..peak].iter().copied())?, errors.len() - 1);
    let is_far_below = |index: usize| errors[index].is_some_and(|error| Some(MIN_PEAK_RATIO * error) < errors[peak]);
    (range.values[last] > range.interpolation_threshold? as f64 && is_far_below(valley) && is_far_below(last))
        .then_some([valley, peak, last])
}

fn describe_double_descent(range: &ParamRange, sweep: &Sweep) -> Option<String> {
    let (errors, metric) = (sweep.collect_errors(get_ranking_error), format_metric_name(sweep.metric));
    let indices = find_double_descent(range, &errors)?;
    let [before, peak, after] =
        indices.map(|index| format_error_as_score(sweep.metric, errors[index].unwrap_or_default()));
    let [few, critical, many] = indices.map(|index| range.values[index] as usize);
    let score = if sweep.find_true_best_index().is_some() {
        t!(score_true, metric = metric)
    } else {
        t!(score_validation, metric = metric)
    };
    Some(join_sentences(&[
        if sweep.metric.higher_is_better() { t!(descent_recovers) } else { t!(descent_falls_again) },
        t!(
            descent_scores,
            score = score,
            before = before,
            few = few,
            peak = peak,
            critical = critical,
            after = after,
            many = many
        ),
    ]))
}

fn describe_early_stopping(range: &ParamRange, sweep: &Sweep, finding: &ComplexityFinding) -> Option<String> {
    let (&[best], last) = (&finding.best[..], range.values.len() - 1) else { return None };
    let format_score = |index: usize, get_error: fn(&Scores) -> Option<f64>| {
        Some(format_error_as_score(sweep.metric, get_error(&sweep.get_scores(index)?)?))
    };
    let (metric, epochs, score) =
        (format_metric_name(sweep.metric), range.values[best] as usize, format_score(best, |scores| scores.heldout)?);
    if best == last {
        return Some(t!(stop_not_reached, metric = metric, epochs = epochs, score = score));
    }
    let (final_score, final_epochs) = (format_score(last, |scores| scores.heldout)?, range.values[last] as usize);
    Some(t!(stop_early, metric = metric, epochs = epochs, score = score, later = final_score, many = final_epochs))
}

/// Where the one-standard-error rule picks a lasso that drops some of its coefficients.
fn describe_sparsity(range: &ParamRange, sweep: &Sweep, finding: &ComplexityFinding) -> Option<String> {
    let (&[best], Some(chosen)) = (&finding.best[..], finding.recommended) else { return None };
    let slopes = CoefficientPath::from_sweep(sweep).0.swap_remove(chosen);
    let (count, all) = (count_nonzero(&slopes), slopes.len());
    if !matches!(sweep.estimators[chosen], EstimatorParams::Lasso { .. })
        || chosen == best
        || !(1..all).contains(&count)
    {
        return None;
    }
    let format_score = |index: usize| Some(format_error_as_score(sweep.metric, sweep.get_scores(index)?.heldout?));
    let headline = match slopes.iter().all(|slope| matches!(slope.term, Term::Feature(_))) {
        true => t!(sparse_features, count = count, all = all),
        false => t!(sparse_coefficients, count = count, all = all),
    };
    let (penalty, metric) = (format_compact(range.values[chosen], 3), format_metric_name(sweep.metric));
    Some(join_sentences(&[
        headline,
        t!(
            sparse_scores,
            penalty = penalty,
            metric = metric,
            score = format_score(chosen)?,
            best = format_score(best)?
        ),
    ]))
}
