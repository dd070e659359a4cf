//! The interface of a family of estimators, and the operations built on it: link syntax and grids.
//!
//! A link writes an estimator as its family's name and then its hyperparameters: `poly:15:0.01`.

use stats::estimator::EstimatorParams;
use stats::estimator::penalty::list_penalties;

use super::families::{FAMILIES, PARAMETERS, Parameter, decompose};
use crate::i18n::{Msg, msg};
use crate::settings::{Choice, Domain, NumberKind, NumberRange, TaskKind};
use crate::t;

/// Each function takes the values of `hyperparameters`, in their order.
pub struct Family {
    pub name: &'static str,
    pub label: Msg,
    pub help: Msg,
    pub hyperparameters: &'static [Hyperparameter],
    /// How many values a link writes even at their defaults. If it is 0, the name alone is accepted too.
    pub(super) written_value_count: usize,
    /// The index of the hyperparameter whose slider comes first, and which Curves varies by default.
    pub(super) leading_index: usize,
    /// The values that a grid tries for each hyperparameter.
    pub(super) grid: &'static [&'static [f64]],
    pub(super) build: fn(&[f64]) -> EstimatorParams,
    /// A key that sorts the estimators of all families from the simplest.
    pub(super) rank_complexity: fn(&[f64]) -> [f64; 3],
    pub(super) format_names: fn(&[f64], TaskKind) -> EstimatorNames,
    pub(super) format_scikit_learn: fn(&[f64], &PipelineInput) -> String,
    /// A Python comment on why scikit-learn's scores can differ.
    pub scikit_learn_caveat: Option<&'static str>,
    /// Whether fitting is slow and cannot fail on any rows.
    pub is_slow: bool,
    /// Whether its predictions are linear in the targets, which gives bias and variance a closed form.
    pub is_linear_smoother: bool,
    /// Whether it is a polynomial on one feature, whose true squared error is an exact integral.
    pub is_polynomial: bool,
    /// Whether its fit has a coefficient for each feature or power.
    pub has_coefficients: bool,
}

/// The values that Curves tries, from the simplest estimator to the most complex.
#[derive(Clone, Copy, PartialEq)]
pub enum SweepValues {
    /// Evenly spaced on the axis. Empty for a value that is never swept.
    Listed(&'static [f64]),
    /// On a log axis.
    Logarithmic(&'static [f64]),
    /// The penalties that change the fit to the data.
    Penalties,
    /// Numbers of terms, to well beyond the number of training rows.
    PastInterpolation,
}

pub struct Hyperparameter {
    pub parameter: Parameter,
    pub range: NumberRange,
    pub default: f64,
    pub sweep: SweepValues,
    /// False if it changes an ensemble's variance or diversity, but not its flexibility.
    pub(super) sets_complexity: bool,
}

impl Hyperparameter {
    pub fn get_choice(&self) -> Choice {
        PARAMETERS.get_choice(self.parameter)
    }

    /// The stops of its slider. A penalty's cover `penalty_range`, where that is given.
    pub fn list_stops(&self, penalty_range: Option<[f64; 2]>) -> Vec<f64> {
        match penalty_range.filter(|_| self.sweep == SweepValues::Penalties) {
            Some(range) => {
                let penalties = list_penalties(range).into_iter().rev().filter(|penalty| *penalty <= self.range.max);
                (self.range.min == 0.0).then_some(0.0).into_iter().chain(penalties).collect()
            }
            // The interpolation threshold of a small data set is a single term wide.
            None if self.sweep == SweepValues::PastInterpolation => {
                (1..30).map(f64::from).chain(self.range.list_stops().into_iter().filter(|stop| *stop >= 30.0)).collect()
            }
            None => self.range.list_stops(),
        }
    }
}

/// An estimator's display names, in the current language.
#[derive(Default)]
pub struct EstimatorNames {
    /// A heading: "Degree-5 polynomial".
    pub title: String,
    /// A short label for a list or an axis.
    pub tag: String,
    /// The subject of a sentence: "the polynomial".
    pub subject: String,
    /// The subject with its hyperparameters.
    pub full_subject: String,
}

/// The data that a scikit-learn pipeline is written for.
pub struct PipelineInput {
    pub classifies: bool,
    pub is_univariate: bool,
    /// Whether there are missing values or categorical features.
    pub needs_preprocessing: bool,
    pub training_row_count: usize,
    /// After one-hot encoding.
    pub feature_count: usize,
}

impl PipelineInput {
    pub(super) fn get_class_suffix(&self) -> &'static str {
        if self.classifies { "Classifier" } else { "Regressor" }
    }

    pub(super) fn format_pipeline(&self, scaler: &str, steps: &str) -> String {
        match self.needs_preprocessing {
            true => format!("make_pipeline(preparation({scaler}), {steps})"),
            false => format!("make_pipeline({scaler}, {steps})"),
        }
    }

    /// `estimator` on the unscaled feature, whose missing values are imputed.
    pub(super) fn impute(&self, estimator: String) -> String {
        if self.needs_preprocessing { self.format_pipeline("\"passthrough\"", &estimator) } else { estimator }
    }

    pub(super) fn standardize(&self, estimator: &str) -> String {
        self.format_pipeline("StandardScaler()", estimator)
    }
}

pub fn get_family(params: EstimatorParams) -> &'static Family {
    decompose(params).0
}

pub fn format_names(params: EstimatorParams, task: TaskKind) -> EstimatorNames {
    let (family, values) = decompose(params);
    (family.format_names)(&values, task)
}

pub fn format_scikit_learn(params: EstimatorParams, input: &PipelineInput) -> String {
    let (family, values) = decompose(params);
    (family.format_scikit_learn)(&values, input)
}

pub fn rank_complexity(params: EstimatorParams) -> [f64; 3] {
    let (family, values) = decompose(params);
    (family.rank_complexity)(&values)
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Family {
    /// The default fields. Each family overrides those that differ.
    pub(super) const DEFAULT: Self = Self {
        name: "",
        label: msg::model,
        help: msg::model_help,
        hyperparameters: &[],
        written_value_count: 1,
        leading_index: 0,
        grid: &[],
        build: |_| EstimatorParams::from_degree(0),
        rank_complexity: |_| [0.0; 3],
        format_names: |_, _| EstimatorNames::default(),
        format_scikit_learn: |_, _| String::new(),
        scikit_learn_caveat: None,
        is_slow: false,
        is_linear_smoother: false,
        is_polynomial: false,
        has_coefficients: false,
    };

    /// Whether its values are coefficients that the user sets, instead of hyperparameters of a fit.
    pub fn is_set_by_hand(&self) -> bool {
        self.hyperparameters.iter().any(|entry| entry.range.kind == NumberKind::Real)
    }

    /// The indices of the hyperparameters that have a choice of values for `task`, starting with the leading one.
    pub fn list_adjustable(&self, task: TaskKind) -> Vec<usize> {
        let count = self.hyperparameters.len();
        let has_choice = |index: &usize| {
            self.hyperparameters[*index].parameter != Parameter::Degree || task != TaskKind::MultipleRegression
        };
        (0..count).map(|offset| (self.leading_index + offset) % count).filter(has_choice).collect()
    }

    /// The estimator with every hyperparameter at its default.
    pub fn get_default_params(&self) -> EstimatorParams {
        (self.build)(&self.hyperparameters.iter().map(|parameter| parameter.default).collect::<Vec<_>>())
    }
}

/// Returns `params` with the hyperparameter at `index` set to `value`.
pub fn with_hyperparameter(params: EstimatorParams, index: usize, value: f64) -> EstimatorParams {
    let (family, mut values) = decompose(params);
    values[index] = value;
    (family.build)(&values)
}

/// The default estimator of `family`, with the degree of `previous` if both have one.
pub fn switch_family(previous: EstimatorParams, family: &Family) -> EstimatorParams {
    let find_degree =
        |family: &Family| family.hyperparameters.iter().position(|entry| entry.parameter == Parameter::Degree);
    let (params, (previous_family, values)) = (family.get_default_params(), decompose(previous));
    match find_degree(family).zip(find_degree(previous_family)) {
        Some((index, previous_index)) => with_hyperparameter(params, index, values[previous_index].max(1.0)),
        None => params,
    }
}

/// Every combination of the grid of `params`'s family.
pub fn expand_grid(params: EstimatorParams) -> Vec<EstimatorParams> {
    decompose(params).0.grid.iter().enumerate().fold(vec![params], |estimators, (index, values)| {
        estimators
            .into_iter()
            .flat_map(|params| values.iter().map(move |&value| with_hyperparameter(params, index, value)))
            .collect()
    })
}

pub struct AnyModel;

impl Domain<EstimatorParams> for AnyModel {
    fn parse(&self, text: &str) -> Option<EstimatorParams> {
        let (family, rest) = FAMILIES.iter().find_map(|family| Some((*family, text.strip_prefix(family.name)?)))?;
        let mut parts = rest.split(':');
        parts.next().filter(|before| before.is_empty())?;
        let mut values = Vec::new();
        for parameter in family.hyperparameters {
            values.push(match parts.next() {
                Some(part) => parameter.range.parse_number(part)?,
                None if values.is_empty() && family.written_value_count > 0 => return None,
                None => parameter.default,
            });
        }
        parts.next().is_none().then(|| (family.build)(&values))
    }

    /// Trailing hyperparameters at their defaults are left out.
    fn format(&self, params: &EstimatorParams) -> String {
        let (family, mut values) = decompose(*params);
        while values.len() > family.written_value_count
            && values.last() == Some(&family.hyperparameters[values.len() - 1].default)
        {
            values.pop();
        }
        values.iter().fold(family.name.to_owned(), |text, value| format!("{text}:{value}"))
    }

    fn describe_values(&self) -> String {
        t!(accepts_model)
    }
}
