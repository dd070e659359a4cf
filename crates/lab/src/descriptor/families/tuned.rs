//! The families that select a hyperparameter by inner cross-validation.

use stats::estimator::{EstimatorParams, Tunable};

use super::{NEIGHBOURS, TREE, format_fixed_names, linear};
use crate::descriptor::estimator::{EstimatorNames, Family, Hyperparameter, PipelineInput, format_scikit_learn};
use crate::i18n::{Msg, msg};
use crate::settings::{NumberRange, TaskKind};
use crate::t;

const DEGREE: Hyperparameter =
    Hyperparameter { range: NumberRange { min: 1.0, ..linear::DEGREE.range }, ..linear::DEGREE };

pub(super) static TUNED_POLYNOMIAL: Family = Family {
    name: "tuned:poly",
    label: msg::family_tuned_polynomial,
    help: msg::term_tuned_help,
    build: |_| EstimatorParams::Tuned(Tunable::Polynomial),
    rank_complexity: |_| [0.5, 0.0, 0.0],
    format_names: |_, _| {
        format_fixed_names(msg::family_tuned_polynomial, msg::tag_tuned_polynomial, msg::the_tuned_polynomial)
    },
    format_scikit_learn: |_, input| {
        let scaler = if input.is_univariate { "MinMaxScaler((-1, 1))" } else { "StandardScaler()" };
        let pipeline = input.format_pipeline(scaler, "PolynomialFeatures(), LinearRegression(**EXACT)");
        // Several features allow only the degrees 0 and 1.
        let degrees = &Tunable::Polynomial.list_fixed_values()[..if input.is_univariate { 10 } else { 2 }];
        format_grid_search(&pipeline, "polynomialfeatures__degree", degrees)
    },
    is_polynomial: true,
    has_coefficients: true,
    ..Family::DEFAULT
};

pub(super) static TUNED_RIDGE: Family = Family {
    name: "tuned:ridge",
    label: msg::family_tuned_ridge,
    hyperparameters: &[DEGREE],
    written_value_count: 0,
    build: |values| EstimatorParams::Tuned(Tunable::Ridge { degree: values[0] as usize }),
    rank_complexity: |values| [0.5, values[0], 2.0],
    format_names: |values, task| format_penalized_names(values[0], task, msg::family_tuned_ridge, msg::the_tuned_ridge),
    format_scikit_learn: |values, input| {
        format_last_step_search(Tunable::Ridge { degree: values[0] as usize }, "alpha", input)
    },
    ..TUNED_POLYNOMIAL
};

pub(super) static TUNED_LASSO: Family = Family {
    name: "tuned:lasso",
    label: msg::family_tuned_lasso,
    build: |values| EstimatorParams::Tuned(Tunable::Lasso { degree: values[0] as usize }),
    rank_complexity: |values| [0.5, values[0], 1.0],
    format_names: |values, task| format_penalized_names(values[0], task, msg::family_tuned_lasso, msg::the_tuned_lasso),
    format_scikit_learn: |values, input| {
        format_last_step_search(Tunable::Lasso { degree: values[0] as usize }, "alpha", input)
    },
    ..TUNED_RIDGE
};

pub(super) static TUNED_NEIGHBOURS: Family = Family {
    name: "tuned:knn",
    label: msg::family_tuned_neighbours,
    help: msg::term_tuned_help,
    build: |_| EstimatorParams::Tuned(Tunable::Neighbours),
    rank_complexity: |_| [1.5, 0.0, 0.0],
    format_names: |_, _| {
        format_fixed_names(msg::family_tuned_neighbours, msg::tag_tuned_neighbours, msg::the_tuned_neighbours)
    },
    format_scikit_learn: |_, input| format_last_step_search(Tunable::Neighbours, "n_neighbors", input),
    scikit_learn_caveat: NEIGHBOURS.scikit_learn_caveat,
    ..Family::DEFAULT
};

pub(super) static TUNED_TREE: Family = Family {
    name: "tuned:tree",
    label: msg::family_tuned_tree,
    build: |_| EstimatorParams::Tuned(Tunable::Tree),
    rank_complexity: |_| [1.9, 0.0, 0.0],
    format_names: |_, _| format_fixed_names(msg::family_tuned_tree, msg::family_tuned_tree, msg::the_tuned_tree),
    format_scikit_learn: |_, input| format_last_step_search(Tunable::Tree, "max_depth", input),
    scikit_learn_caveat: TREE.scikit_learn_caveat,
    ..TUNED_NEIGHBOURS
};

fn format_penalized_names(degree: f64, task: TaskKind, label: Msg, subject: Msg) -> EstimatorNames {
    let names = format_fixed_names(label, label, subject);
    if task == TaskKind::MultipleRegression && degree == 1.0 {
        return names;
    }
    let title = t!(title_with_degree, model = names.title, degree = degree as usize);
    EstimatorNames { full_subject: t!(the_model, title = title), tag: title.clone(), title, ..names }
}

/// The search over `parameter` of the last step of the pipeline.
fn format_last_step_search(family: Tunable, parameter: &str, input: &PipelineInput) -> String {
    let pipeline = format_scikit_learn(family.get_base_params(), input);
    let class = pipeline.rsplit('(').nth(1).and_then(|before| before.rsplit(' ').next()).unwrap_or_default();
    format_grid_search(&pipeline, &format!("{}__{parameter}", class.to_ascii_lowercase()), family.list_fixed_values())
}

/// The script's `tune` fills an empty list of `values` with penalties.
fn format_grid_search(pipeline: &str, parameter: &str, values: &[f64]) -> String {
    let values: Vec<usize> = values.iter().map(|&value| value as usize).collect();
    format!("GridSearchCV({pipeline}, {{\"{parameter}\": {values:?}}})")
}
