//! Estimators that differ in one hyperparameter.

use stats::estimator::penalty::list_penalties;
use stats::estimator::{EstimatorParams, MAX_TERMS};

use super::estimator::{Hyperparameter, SweepValues, get_family, with_hyperparameter};
use super::families::{Parameter, decompose};
use crate::i18n::Msg;
use crate::settings::{AxisScale, TaskKind};

/// A chosen range with more integers than this is sampled.
const MAX_VALUE_COUNT: usize = 25;
const TERM_COUNTS: [usize; 24] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 25, 30, 40, 50, 70, 100, 140, 200, 300, 500, 700, 1000];

/// What the default values of a sweep depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DataLimits {
    /// Caps `Parameter::Features`, if it is known.
    pub feature_count: Option<usize>,
    pub penalty_range: Option<[f64; 2]>,
    /// The fewest terms with which a fit passes through every training row.
    pub interpolation_threshold: Option<usize>,
}

/// The user's choices. Each `None` selects a default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SweepRequest {
    pub parameter: Option<Parameter>,
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub scale: Option<AxisScale>,
}

/// It is empty for a family without hyperparameters.
#[derive(Clone, Debug, PartialEq)]
pub struct ParamRange {
    pub parameter: Option<Parameter>,
    pub label: Msg,
    /// From the simplest estimator to the most complex.
    pub values: Vec<f64>,
    pub estimators: Vec<EstimatorParams>,
    pub sets_complexity: bool,
    pub is_penalty: bool,
    /// `None` where the values are evenly spaced, whatever they are.
    pub scale: Option<AxisScale>,
    pub interpolation_threshold: Option<usize>,
}

/// The hyperparameters of `params` that Curves offers to vary, each with its index.
pub fn list_sweepable(params: EstimatorParams, task: TaskKind) -> Vec<(usize, &'static Hyperparameter)> {
    let family = get_family(params);
    let entries = family.list_adjustable(task).into_iter().map(|index| (index, &family.hyperparameters[index]));
    entries.filter(|(_, entry)| entry.sweep != SweepValues::Listed(&[])).collect()
}

/// `requested` if the family has it, and otherwise the first hyperparameter that sets the complexity of `params`.
pub fn find_swept(
    params: EstimatorParams,
    task: TaskKind,
    requested: Option<Parameter>,
) -> Option<(usize, &'static Hyperparameter)> {
    let mut entries = list_sweepable(params, TaskKind::SimpleRegression).into_iter();
    (entries.find(|(_, entry)| Some(entry.parameter) == requested))
        .or_else(|| list_sweepable(params, task).into_iter().find(|(_, entry)| entry.sets_complexity))
}

fn list_default_values(entry: &Hyperparameter, limits: DataLimits) -> Vec<f64> {
    match entry.sweep {
        SweepValues::Listed(values) | SweepValues::Logarithmic(values) => values.into(),
        SweepValues::Penalties => limits.penalty_range.map(list_penalties).unwrap_or_default(),
        SweepValues::PastInterpolation => {
            // A threshold that cannot be passed by far enough would only make the sweep slow.
            let max_count = match limits.interpolation_threshold {
                Some(threshold) if 2 * threshold <= MAX_TERMS => (15 * threshold).max(200),
                _ => 100,
            };
            TERM_COUNTS.into_iter().filter(|count| *count <= max_count).map(|count| count as f64).collect()
        }
    }
}

/// Ascending values from `low` to `high`.
fn list_values_between(entry: &Hyperparameter, [low, high]: [f64; 2], scale: Option<AxisScale>) -> Vec<f64> {
    if entry.sweep == SweepValues::Penalties {
        // Round penalties are positive, so a sweep from 0 has six decades of them.
        let mut values =
            if high > 0.0 { list_penalties([if low > 0.0 { low } else { 1e-6 * high }, high]) } else { Vec::new() };
        values.retain(|value| low < *value && *value < high);
        return [low].into_iter().chain(values.into_iter().rev()).chain([high]).collect();
    }
    let (low, high) = (low.round(), high.round());
    let is_even = scale == Some(AxisScale::Linear) || high - low < MAX_VALUE_COUNT as f64;
    let interpolate = |step: usize| {
        let fraction = step as f64 / (MAX_VALUE_COUNT - 1) as f64;
        if is_even { low + fraction * (high - low) } else { low.max(1.0) * (high / low.max(1.0)).powf(fraction) }
            .round()
    };
    (0..MAX_VALUE_COUNT).map(interpolate).collect()
}

impl ParamRange {
    /// The value of the varied hyperparameter in `params`.
    pub fn get_value(&self, params: EstimatorParams) -> Option<f64> {
        let (family, values) = decompose(params);
        Some(values[family.hyperparameters.iter().position(|entry| Some(entry.parameter) == self.parameter)?])
    }

    /// The default sweep of `params`.
    pub fn from_params(params: EstimatorParams, task: TaskKind, penalty_range: Option<[f64; 2]>) -> Self {
        Self::new(params, task, SweepRequest::default(), DataLimits { penalty_range, ..DataLimits::default() })
    }

    pub fn new(params: EstimatorParams, task: TaskKind, request: SweepRequest, limits: DataLimits) -> Self {
        let Some((index, entry)) = find_swept(params, task, request.parameter) else {
            let (label, values, estimators) = (get_family(params).label, Vec::new(), Vec::new());
            return Self {
                parameter: None,
                label,
                values,
                estimators,
                sets_complexity: false,
                is_penalty: false,
                scale: None,
                interpolation_threshold: None,
            };
        };
        let (mut values, is_penalty) = (list_default_values(entry, limits), entry.sweep == SweepValues::Penalties);
        let is_descending = is_penalty || values.first() > values.last();
        let mut scale =
            request.scale.or((!matches!(entry.sweep, SweepValues::Listed(_))).then_some(AxisScale::Logarithmic));
        // 0 features per split means the default number, and is no point on an axis.
        let (min, max) = match (entry.parameter, limits.feature_count) {
            (Parameter::Features, count) => (1.0, count.map_or(entry.range.max, |count| count as f64)),
            _ => (entry.range.min, entry.range.max),
        };
        if request.from.or(request.to).is_some() && !values.is_empty() {
            let (low, high) = stats::summary::extent(&values);
            let [from, to] =
                [request.from.unwrap_or(low), request.to.unwrap_or(high)].map(|bound| bound.clamp(min, max));
            values = list_values_between(entry, [from.min(to), from.max(to)], scale);
        } else if is_descending {
            values.reverse();
        }
        if let Some(threshold) = limits.interpolation_threshold {
            let insertion_index = values.partition_point(|value| *value < threshold as f64);
            if (1..values.len()).contains(&insertion_index) {
                values.insert(insertion_index, threshold as f64);
            }
        }
        values.iter_mut().for_each(|value| *value = value.clamp(min, max));
        values.dedup();
        // A log axis cannot show 0.
        if values.first() == Some(&0.0) && scale == Some(AxisScale::Logarithmic) {
            match request.scale.is_some() && values.len() > 1 {
                true => _ = values.remove(0),
                false => scale = None,
            }
        }
        if is_descending {
            values.reverse();
        }
        Self {
            parameter: Some(entry.parameter),
            label: entry.get_choice().label,
            estimators: values.iter().map(|&value| with_hyperparameter(params, index, value)).collect(),
            values,
            sets_complexity: entry.sets_complexity,
            is_penalty,
            scale,
            interpolation_threshold: limits.interpolation_threshold,
        }
    }
}
