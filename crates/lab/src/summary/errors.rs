//! Error messages: what failed, and what to change.

use stats::estimator::FitError;
use stats::splitter::SplitError;

use crate::i18n::number::round_significant;
use crate::i18n::{format_if, join_sentences, quote_text};
use crate::settings::{LinkErrors, Rejected};
use crate::t;

pub fn describe_link_value_error(Rejected { key, value }: &Rejected) -> String {
    t!(bad_link_value, key = key.name(), value = quote_text(value), accepted = key.describe_values())
}

pub fn describe_rejected_values(errors: &LinkErrors) -> String {
    join_sentences(&errors.rejected.iter().map(describe_link_value_error).collect::<Vec<_>>())
}

pub fn describe_unknown_keys(errors: &LinkErrors) -> String {
    let keys: Vec<String> = errors.unknown.iter().map(|name| quote_text(name)).collect();
    format_if(!keys.is_empty(), || t!(unknown_keys, keys = keys.join(", ")))
}

pub fn describe_input_error(Rejected { key, value }: &Rejected) -> String {
    t!(bad_typed_value, key = key.label().text(), value = quote_text(value), accepted = key.describe_values())
}

pub fn describe_split_error(error: SplitError) -> String {
    match error {
        SplitError::EmptyTrainingSet => t!(split_nothing_to_train_on),
        SplitError::MoreFoldsThanRows { fold_count, rows } => t!(split_too_many_folds, folds = fold_count, rows = rows),
        SplitError::MoreFoldsThanAnyStratum { fold_count, largest } => {
            t!(split_folds_exceed_strata, folds = fold_count, largest = largest)
        }
        SplitError::SetSmallerThanStrata { rows, strata } => t!(split_set_too_small, rows = rows, strata = strata),
        SplitError::MoreFoldsThanGroups { fold_count, groups } => {
            t!(split_too_few_groups, folds = fold_count, groups = groups)
        }
        SplitError::NoGroups => t!(split_no_groups),
        SplitError::SingletonStratum => t!(split_stratum_of_one),
    }
}

pub fn describe_fit_error(error: FitError) -> String {
    match error {
        FitError::TooFewDistinct { required: needed, found } => t!(fit_too_few, needed = needed, found = found),
        FitError::IllConditioned => t!(fit_too_close),
        FitError::Overflow => t!(fit_overflow),
        FitError::TooFewRows { required: needed, found } => t!(fit_too_few_rows, needed = needed, found = found),
        FitError::TooManyToRank => t!(fit_too_many_to_rank, most = stats::evaluation::MAX_PROBABILITIES),
        FitError::TooFewToTune { fold_count } => t!(fit_too_few_to_tune, folds = fold_count),
        FitError::OneClass => t!(fit_one_class),
        FitError::RequiresClassification => t!(fit_needs_classes),
        FitError::RequiresRegression => t!(fit_needs_numbers),
        FitError::RequiresOneFeature => t!(fit_needs_one_feature),
        FitError::RequiresOneNumericFeature => t!(fit_needs_plain_feature),
    }
}

/// A job with an estimated duration of one day or more is refused.
pub const MAX_JOB_SECONDS: f64 = 86_400.0;

/// The estimated duration of a job, in seconds, minutes, hours or days.
pub fn describe_long_job(fits: usize, seconds: f64) -> String {
    let convert_to_unit = |unit: f64| round_significant((seconds / unit).round(), 2).round() as usize;
    let time = match seconds {
        ..90.0 => t!(seconds, seconds = convert_to_unit(1.0)),
        ..5400.0 => t!(minutes, minutes = convert_to_unit(60.0)),
        ..MAX_JOB_SECONDS => t!(hours, hours = convert_to_unit(3600.0)),
        _ => return t!(long_job_refused, fits = fits, days = convert_to_unit(MAX_JOB_SECONDS)),
    };
    t!(long_job_question, fits = fits, time = time)
}
