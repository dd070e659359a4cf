//! The families of estimators.

mod linear;
mod nonlinear;
mod tuned;

pub use linear::MAX_COEFFICIENT;
use linear::{COSINE, FIXED_LINE, LASSO, LOGISTIC, POLYNOMIAL};
pub use nonlinear::MAX_DEPTH;
use nonlinear::{FOREST, NEIGHBOURS, NETWORK, TREE};
use stats::estimator::{EstimatorParams, FittedEstimator, Tunable};
use tuned::{TUNED_LASSO, TUNED_NEIGHBOURS, TUNED_POLYNOMIAL, TUNED_RIDGE, TUNED_TREE};

use super::estimator::{EstimatorNames, Family, Hyperparameter, SweepValues};
use crate::i18n::{Msg, msg};
use crate::settings::{NumberKind, OneOf, create_choice, create_range, one_of};
use crate::summary::equation::format_equation;
use crate::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Degree,
    Ridge,
    Penalty,
    Terms,
    Neighbours,
    Trees,
    Depth,
    Features,
    Units,
    Epochs,
    Intercept,
    Slope,
}

pub const PARAMETERS: OneOf<Parameter> = one_of! {
    Parameter::Degree => create_choice("degree", msg::degree, msg::degree_help),
    Parameter::Ridge => create_choice("ridge", msg::ridge, msg::ridge_help),
    Parameter::Penalty => create_choice("penalty", msg::penalty, msg::penalty_help),
    Parameter::Terms => create_choice("terms", msg::terms, msg::terms_help),
    Parameter::Neighbours => create_choice("neighbours", msg::neighbours, msg::neighbours_help),
    Parameter::Trees => create_choice("trees", msg::trees, msg::trees_help),
    Parameter::Depth => create_choice("depth", msg::depth, msg::depth_help),
    Parameter::Features => create_choice("features", msg::tries, msg::tries_help),
    Parameter::Units => create_choice("units", msg::units, msg::units_help),
    Parameter::Epochs => create_choice("epochs", msg::epochs, msg::epochs_help),
    Parameter::Intercept => create_choice("intercept", msg::intercept, msg::intercept_help),
    Parameter::Slope => create_choice("slope", msg::slope, msg::slope_help),
};

/// Defines the list of families and `decompose` from the same lines, so that an unlisted estimator does not compile.
macro_rules! families {
    ($($family:ident: $pattern:pat => [$($value:ident),*],)+) => {
        pub static FAMILIES: &[&Family] = &[$(&$family,)+];

        /// An estimator's family, and the values of its hyperparameters.
        pub fn decompose(params: EstimatorParams) -> (&'static Family, Vec<f64>) {
            match params {
                $($pattern => (&$family, vec![$($value as f64),*]),)+
            }
        }
    };
}

families! {
    POLYNOMIAL: EstimatorParams::Polynomial { degree, ridge } => [degree, ridge],
    LASSO: EstimatorParams::Lasso { degree, penalty } => [degree, penalty],
    LOGISTIC: EstimatorParams::Logistic { penalty } => [penalty],
    NEIGHBOURS: EstimatorParams::Neighbours { k } => [k],
    TREE: EstimatorParams::Tree { depth } => [depth],
    FOREST: EstimatorParams::Forest { trees, depth, features } => [trees, depth, features],
    NETWORK: EstimatorParams::Network { units, epochs } => [units, epochs],
    COSINE: EstimatorParams::Cosine { terms } => [terms],
    TUNED_POLYNOMIAL: EstimatorParams::Tuned(Tunable::Polynomial) => [],
    TUNED_RIDGE: EstimatorParams::Tuned(Tunable::Ridge { degree }) => [degree],
    TUNED_LASSO: EstimatorParams::Tuned(Tunable::Lasso { degree }) => [degree],
    TUNED_NEIGHBOURS: EstimatorParams::Tuned(Tunable::Neighbours) => [],
    TUNED_TREE: EstimatorParams::Tuned(Tunable::Tree) => [],
    FIXED_LINE: EstimatorParams::FixedLine { intercept, slope } => [intercept, slope],
}

/// Describes the parameters that fitting has learned.
pub fn describe_parameters(model: &FittedEstimator) -> String {
    match model {
        FittedEstimator::Preprocessed(_) | FittedEstimator::Tuned(_) => describe_parameters(model.estimator()),
        FittedEstimator::Polynomial(polynomial) => format_equation(polynomial),
        FittedEstimator::Linear(weights) => t!(learned_weights, weights = weights.weight_count()),
        FittedEstimator::Logistic(model) => t!(learned_weights, weights = model.weight_count()),
        FittedEstimator::Network(model) => t!(learned_weights, weights = model.weight_count()),
        FittedEstimator::Cosine(model) => t!(learned_weights, weights = model.weight_count()),
        FittedEstimator::Tree(model) => t!(learned_splits, splits = model.split_count()),
        FittedEstimator::Neighbours(model) => t!(learned_rows, rows = model.row_count()),
        FittedEstimator::Forest(model) => t!(learned_splits, splits = model.split_count()),
    }
}

const fn create_hyperparameter(
    parameter: Parameter,
    [min, max]: [f64; 2],
    kind: NumberKind,
    default: f64,
    sweep: SweepValues,
) -> Hyperparameter {
    Hyperparameter { parameter, range: create_range(min, max, kind), default, sweep, sets_complexity: true }
}

/// The names of a family without hyperparameters.
fn format_fixed_names(title: Msg, tag: Msg, subject: Msg) -> EstimatorNames {
    EstimatorNames { title: title.text(), tag: tag.text(), subject: subject.text(), full_subject: subject.text() }
}
