//! The families that predict from a weighted sum of features, powers or cosines.

use stats::estimator::{EstimatorParams, MAX_DEGREE, MAX_TERMS};

use super::{Parameter, create_hyperparameter, format_fixed_names};
use crate::descriptor::estimator::{EstimatorNames, Family, Hyperparameter, PipelineInput, SweepValues};
use crate::i18n::msg;
use crate::i18n::number::format_compact;
use crate::settings::{NumberKind, TaskKind};
use crate::summary::equation::format_terms;
use crate::t;

/// The largest absolute intercept or slope of a line placed by hand.
pub const MAX_COEFFICIENT: f64 = 1e30;
const MAX_PENALTY: f64 = 1e12;

pub(super) const DEGREE: Hyperparameter = create_hyperparameter(
    Parameter::Degree,
    [0.0, MAX_DEGREE as f64],
    NumberKind::Integer,
    1.0,
    SweepValues::Listed(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]),
);

const fn create_penalty(parameter: Parameter, range: [f64; 2], default: f64) -> Hyperparameter {
    create_hyperparameter(parameter, range, NumberKind::Logarithmic, default, SweepValues::Penalties)
}

/// The pipeline that gives `solver` the powers of one feature, or several standardised features.
fn format_linear_pipeline(degree: f64, solver: &str, input: &PipelineInput) -> String {
    match degree {
        0.0 => "DummyRegressor()".into(),
        _ if !input.is_univariate => input.standardize(solver),
        _ => input.format_pipeline(
            "MinMaxScaler((-1, 1))",
            &format!("PolynomialFeatures({degree}, include_bias=False), {solver}"),
        ),
    }
}

pub(super) static POLYNOMIAL: Family = Family {
    name: "poly",
    label: msg::family_polynomial,
    help: msg::term_polynomial_help,
    hyperparameters: &[DEGREE, create_penalty(Parameter::Ridge, [0.0, MAX_PENALTY], 0.0)],
    grid: &[&[1.0, 3.0, 5.0, 9.0], &[0.0, 0.001, 0.1, 10.0]],
    build: |values| EstimatorParams::Polynomial { degree: values[0] as usize, ridge: values[1] },
    rank_complexity: |values| [0.0, values[0], -values[1]],
    format_names: |values, task| {
        format_polynomial_names(values[0] as usize, values[1], task == TaskKind::MultipleRegression)
    },
    format_scikit_learn: |values, input| {
        let solver = match values[1] {
            0.0 if input.is_univariate => "LinearRegression(**EXACT)".into(),
            0.0 => "LinearRegression()".into(),
            penalty => format!("Ridge({penalty}, solver=\"svd\")"),
        };
        format_linear_pipeline(values[0], &solver, input)
    },
    is_linear_smoother: true,
    is_polynomial: true,
    has_coefficients: true,
    ..Family::DEFAULT
};

fn format_polynomial_names(degree: usize, ridge: f64, has_several_features: bool) -> EstimatorNames {
    let (penalty, is_penalized) = (format_compact(ridge, 3), ridge > 0.0);
    let (title, subject) = match (degree, has_several_features, is_penalized) {
        (0, true, _) => (t!(title_mean), t!(the_mean)),
        (0, false, _) => (t!(title_constant), t!(the_constant)),
        (1, true, false) => (t!(title_linear), t!(the_linear)),
        (1, true, true) => (t!(title_linear_ridge, penalty = penalty), t!(the_linear)),
        (1, false, false) => (t!(title_line), t!(the_line)),
        (1, false, true) => (t!(title_ridge, degree = degree, penalty = penalty), t!(the_line)),
        (_, _, false) => (t!(title_polynomial, degree = degree), t!(the_polynomial)),
        (_, _, true) => (t!(title_ridge, degree = degree, penalty = penalty), t!(the_polynomial)),
    };
    let full_subject = match degree {
        0 | 1 if !is_penalized => subject.clone(),
        1 if has_several_features => t!(the_linear_ridge, penalty = penalty),
        _ if has_several_features => t!(the_model, title = title),
        _ if is_penalized => t!(the_ridge, degree = degree, penalty = penalty),
        _ => t!(the_degree, degree = degree),
    };
    let tag = match degree {
        _ if is_penalized || has_several_features => title.clone(),
        1 => t!(tag_line),
        _ => t!(tag_degree, degree = degree),
    };
    EstimatorNames { title, tag, subject, full_subject }
}

pub(super) static LASSO: Family = Family {
    name: "lasso",
    label: msg::family_lasso,
    help: msg::term_lasso_help,
    // The penalty is in the target's unit.
    hyperparameters: &[DEGREE, create_penalty(Parameter::Penalty, [0.0, MAX_COEFFICIENT], 0.01)],
    written_value_count: 2,
    leading_index: 1,
    grid: &[&[1.0, 3.0, 5.0, 9.0], &[0.001, 0.01, 0.1, 1.0]],
    build: |values| EstimatorParams::Lasso { degree: values[0] as usize, penalty: values[1] },
    format_names: |values, task| {
        let (degree, penalty) = (values[0] as usize, format_compact(values[1], 3));
        let (title, full_subject) = match task == TaskKind::MultipleRegression && degree == 1 {
            true => (t!(title_lasso, penalty = penalty), t!(the_lasso_with, penalty = penalty)),
            false => (
                t!(title_lasso_degree, degree = degree, penalty = penalty),
                t!(the_lasso_degree, degree = degree, penalty = penalty),
            ),
        };
        EstimatorNames { tag: title.clone(), title, subject: t!(the_lasso), full_subject }
    },
    format_scikit_learn: |values, input| {
        // LassoLars is exact, but stops early on one-hot columns, which are linearly dependent.
        let solver = match input.needs_preprocessing && !input.is_univariate {
            true => format!("Lasso({}, tol=1e-12, max_iter=100_000)", values[1]),
            false => format!("LassoLars({}, max_iter=10_000)", values[1]),
        };
        format_linear_pipeline(values[0], &solver, input)
    },
    is_linear_smoother: false,
    ..POLYNOMIAL
};

pub(super) static LOGISTIC: Family = Family {
    name: "logistic",
    label: msg::family_logistic,
    help: msg::term_logistic_help,
    hyperparameters: &[create_penalty(Parameter::Penalty, [1e-6, MAX_PENALTY], 1.0)],
    written_value_count: 0,
    grid: &[&[0.01, 1.0, 10.0, 100.0]],
    build: |values| EstimatorParams::Logistic { penalty: values[0] },
    rank_complexity: |values| [0.0, 1.0, -values[0]],
    format_names: |values, _| {
        let (names, penalty) = (
            format_fixed_names(msg::family_logistic, msg::tag_logistic, msg::the_logistic),
            format_compact(values[0], 3),
        );
        if values[0] == 1.0 {
            return names;
        }
        let title = t!(title_logistic_penalty, penalty = penalty);
        EstimatorNames { tag: title.clone(), title, full_subject: t!(the_logistic_with, penalty = penalty), ..names }
    },
    format_scikit_learn: |values, input| {
        input.standardize(&format!("LogisticRegression(C=1 / {}, tol=1e-10, max_iter=10_000)", values[0]))
    },
    has_coefficients: true,
    ..Family::DEFAULT
};

pub(super) static COSINE: Family = Family {
    name: "cosine",
    label: msg::family_cosine,
    help: msg::term_cosine_help,
    hyperparameters: &[create_hyperparameter(
        Parameter::Terms,
        [1.0, MAX_TERMS as f64],
        NumberKind::Count,
        3.0,
        SweepValues::PastInterpolation,
    )],
    grid: &[&[1.0, 3.0, 10.0, 30.0, 100.0]],
    build: |values| EstimatorParams::Cosine { terms: values[0] as usize },
    rank_complexity: |values| [0.25, values[0], 0.0],
    format_names: |values, _| {
        let (terms, subject) = (values[0] as usize, t!(the_cosine));
        let title = t!(title_cosine, terms = terms);
        EstimatorNames { tag: title.clone(), title, subject, full_subject: t!(the_cosine_with, terms = terms) }
    },
    format_scikit_learn: |values, input| input.impute(format!("CosineSeries({})", values[0])),
    scikit_learn_caveat: Some(
        "# With about as many cosines as rows the fit is ill-conditioned, so its scores agree only in order of size.",
    ),
    is_linear_smoother: true,
    ..Family::DEFAULT
};

const fn create_coefficient(parameter: Parameter) -> Hyperparameter {
    let range = [-MAX_COEFFICIENT, MAX_COEFFICIENT];
    Hyperparameter {
        sets_complexity: false,
        ..create_hyperparameter(parameter, range, NumberKind::Real, 0.0, SweepValues::Listed(&[]))
    }
}

pub(super) static FIXED_LINE: Family = Family {
    name: "line",
    label: msg::family_hand_line,
    help: msg::term_hand_line_help,
    hyperparameters: &[create_coefficient(Parameter::Intercept), create_coefficient(Parameter::Slope)],
    build: |values| EstimatorParams::FixedLine { intercept: values[0], slope: values[1] },
    rank_complexity: |_| [-1.0, 0.0, 0.0],
    format_names: |values, _| EstimatorNames {
        full_subject: t!(the_hand_line_at, equation = format!("ŷ = {}", format_terms(values, "x", 6))),
        ..format_fixed_names(msg::title_hand_line, msg::title_hand_line, msg::the_hand_line)
    },
    format_scikit_learn: |values, input| input.impute(format!("FixedLine({:?}, {:?})", values[0], values[1])),
    is_polynomial: true,
    written_value_count: 2,
    ..Family::DEFAULT
};
