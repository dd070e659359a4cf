//! Nearest neighbours, trees and networks.

use reader::MAX_FEATURES;
use stats::estimator::{EstimatorParams, LEARNING_RATE, MAX_BOOTSTRAP_ROWS};

use super::{Parameter, create_hyperparameter};
use crate::descriptor::estimator::{AnyModel, EstimatorNames, Family, Hyperparameter, SweepValues};
use crate::i18n::{format_if, msg};
use crate::settings::{Domain, NumberKind};
use crate::t;

pub const MAX_DEPTH: usize = 30;
const TIE_CAVEAT: &str =
    "# Of two equally near rows Holdout counts the earlier and scikit-learn either, so ties can differ.";
const RNG_CAVEAT: &str =
    "# Forests and networks draw other random numbers here, so their scores differ from those on screen.";

const fn create_depth(default: usize) -> Hyperparameter {
    let sweep = SweepValues::Listed(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 14.0, 20.0, 30.0]);
    create_hyperparameter(Parameter::Depth, [1.0, MAX_DEPTH as f64], NumberKind::Integer, default as f64, sweep)
}

/// The hyperparameters that a link writes explicitly, as `50/3`.
fn join_values(family: &Family, values: &[f64]) -> String {
    AnyModel.format(&(family.build)(values)).split(':').skip(1).collect::<Vec<_>>().join("/")
}

pub(super) static NEIGHBOURS: Family = Family {
    name: "knn",
    label: msg::family_neighbours,
    help: msg::term_neighbours_help,
    hyperparameters: &[create_hyperparameter(
        Parameter::Neighbours,
        [1.0, 500.0],
        NumberKind::Count,
        5.0,
        SweepValues::Listed(&[100.0, 70.0, 50.0, 30.0, 20.0, 14.0, 10.0, 7.0, 5.0, 3.0, 2.0, 1.0]),
    )],
    grid: &[&[1.0, 3.0, 9.0, 25.0]],
    build: |values| EstimatorParams::Neighbours { k: values[0] as usize },
    rank_complexity: |values| [1.0, -values[0], 0.0],
    format_names: |values, _| {
        let k = values[0] as usize;
        EstimatorNames {
            title: t!(title_neighbours, k = k),
            tag: t!(tag_neighbours, k = k),
            subject: t!(the_neighbours),
            full_subject: t!(the_k_neighbours, k = k),
        }
    },
    format_scikit_learn: |values, input| {
        input.standardize(&format!("KNeighbors{}({})", input.get_class_suffix(), values[0]))
    },
    scikit_learn_caveat: Some(TIE_CAVEAT),
    is_linear_smoother: true,
    ..Family::DEFAULT
};

pub(super) static TREE: Family = Family {
    name: "tree",
    label: msg::family_tree,
    help: msg::term_tree_help,
    hyperparameters: &[create_depth(3)],
    grid: &[&[1.0, 2.0, 3.0, 5.0, 10.0]],
    build: |values| EstimatorParams::Tree { depth: values[0] as usize },
    rank_complexity: |values| [1.75, values[0], 0.0],
    format_names: |values, _| {
        let (depth, subject) = (values[0] as usize, t!(the_tree));
        let title = t!(title_tree, depth = depth);
        EstimatorNames { tag: title.clone(), title, subject, full_subject: t!(the_tree_with, depth = depth) }
    },
    format_scikit_learn: |values, input| {
        input.standardize(&format!("DecisionTree{}(max_depth={}, random_state=0)", input.get_class_suffix(), values[0]))
    },
    scikit_learn_caveat: Some(
        "# Of two equally good splits Holdout and scikit-learn may take different ones, so ties can differ.",
    ),
    ..Family::DEFAULT
};

pub(super) static FOREST: Family = Family {
    name: "forest",
    label: msg::family_forest,
    help: msg::term_forest_help,
    hyperparameters: &[
        Hyperparameter {
            sets_complexity: false,
            ..create_hyperparameter(
                Parameter::Trees,
                [1.0, 300.0],
                NumberKind::Count,
                50.0,
                SweepValues::Listed(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0]),
            )
        },
        create_depth(MAX_DEPTH),
        Hyperparameter {
            sets_complexity: false,
            ..create_hyperparameter(
                Parameter::Features,
                [0.0, MAX_FEATURES as f64],
                NumberKind::IntegerOrDefault,
                0.0,
                SweepValues::Listed(&[1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 32.0]),
            )
        },
    ],
    grid: &[&[10.0, 50.0], &[2.0, 4.0, 8.0, 30.0]],
    build: |values| {
        let [trees, depth, features] = [0, 1, 2].map(|index| values[index] as usize);
        EstimatorParams::Forest { trees, depth, features }
    },
    rank_complexity: |values| [2.0, values[1], values[0]],
    format_names: |values, _| {
        let title = match [0, 1, 2].map(|index| values[index] as usize) {
            [trees, MAX_DEPTH, 0] => t!(title_forest, trees = trees),
            [trees, depth, 0] => t!(title_forest_depth, trees = trees, depth = depth),
            [trees, depth, features] => t!(title_forest_tries, trees = trees, depth = depth, features = features),
        };
        let tag = t!(tag_forest, values = join_values(&FOREST, values));
        EstimatorNames { full_subject: t!(the_model, title = title), title, tag, subject: t!(the_forest) }
    },
    format_scikit_learn: |values, input| {
        let [trees, depth, features] = [0, 1, 2].map(|index| values[index] as usize);
        let limits = [
            format_if(depth < MAX_DEPTH, || format!(", max_depth={depth}")),
            format_if(features > 0, || format!(", max_features={}", features.min(input.feature_count))),
            format_if(input.training_row_count > MAX_BOOTSTRAP_ROWS, || format!(", max_samples={MAX_BOOTSTRAP_ROWS}")),
        ];
        let forest = format!("RandomForest{}({trees}{}, random_state=0)", input.get_class_suffix(), limits.concat());
        if input.needs_preprocessing { input.standardize(&forest) } else { forest }
    },
    scikit_learn_caveat: Some(RNG_CAVEAT),
    is_slow: true,
    ..Family::DEFAULT
};

pub(super) static NETWORK: Family = Family {
    name: "net",
    label: msg::family_network,
    help: msg::term_network_help,
    hyperparameters: &[
        create_hyperparameter(
            Parameter::Units,
            [1.0, 128.0],
            NumberKind::Count,
            16.0,
            SweepValues::Listed(&[1.0, 2.0, 3.0, 4.0, 8.0, 16.0, 32.0, 64.0]),
        ),
        create_hyperparameter(
            Parameter::Epochs,
            [1.0, 3000.0],
            NumberKind::Count,
            200.0,
            SweepValues::Logarithmic(&[
                1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 14.0, 20.0, 30.0, 40.0, 50.0, 70.0, 100.0, 140.0, 200.0, 300.0, 400.0,
                500.0, 700.0, 1000.0,
            ]),
        ),
    ],
    grid: &[&[2.0, 8.0, 32.0], &[20.0, 200.0]],
    build: |values| EstimatorParams::Network { units: values[0] as usize, epochs: values[1] as usize },
    rank_complexity: |values| [3.0, values[0], values[1]],
    format_names: |values, _| {
        let title = t!(title_network, units = values[0] as usize, epochs = values[1] as usize);
        let tag = t!(tag_network, values = join_values(&NETWORK, values));
        EstimatorNames { full_subject: t!(the_model, title = title), title, tag, subject: t!(the_network) }
    },
    format_scikit_learn: |values, input| {
        let (units, epochs, rate) = (values[0], values[1], f64::from(LEARNING_RATE));
        let training = format!("learning_rate_init={rate:.2}, max_iter={epochs}, n_iter_no_change={epochs}");
        let suffix = input.get_class_suffix();
        let network =
            input.standardize(&format!("MLP{suffix}(hidden_layer_sizes={units}, {training}, random_state=0)"));
        if input.classifies {
            network
        } else {
            format!("TransformedTargetRegressor({network}, transformer=StandardScaler())")
        }
    },
    ..FOREST
};
