//! The display names of models and roles.

use stats::estimator::{Coefficient, EstimatorParams, Term};
use stats::splitter::Strategy;

use super::score::{DASH, format_error_as_score, format_metric_name, format_score_or_dash};
use crate::descriptor::estimator::format_names;
use crate::experiment::{Names, Role, SplitDataset};
use crate::i18n::format_if;
use crate::i18n::number::{format_compact, format_percent, format_superscript};
use crate::settings::{NumberKind, SPLITS, Setting, TaskKind, parse_decimal};
use crate::t;

pub fn format_title(params: EstimatorParams, task: TaskKind) -> String {
    format_names(params, task).title
}

pub fn format_tag(params: EstimatorParams, task: TaskKind) -> String {
    format_names(params, task).tag
}

pub fn format_full_subject(params: EstimatorParams, task: TaskKind) -> String {
    format_names(params, task).full_subject
}

/// The subjects of a sentence, with their hyperparameters only where those are needed to tell them apart.
pub fn format_subjects(estimators: [EstimatorParams; 2], task: TaskKind) -> [String; 2] {
    let [a, b] = estimators.map(|params| format_names(params, task));
    if a.subject == b.subject { [a.full_subject, b.full_subject] } else { [a.subject, b.subject] }
}

pub fn format_role(role: Role) -> String {
    match role {
        Role::Train => t!(role_train),
        Role::Validation => t!(role_validation),
        Role::Test => t!(role_test),
        Role::Unused => t!(role_unused),
        Role::Sealed => t!(role_sealed),
    }
}

/// "14 train · 6 test", in the roles' colours.
pub fn format_role_counts(split_data: &SplitDataset, fold: usize) -> String {
    let (split, mut counts) = (&split_data.split, [0; Role::ALL.len()]);
    for (role, rows) in [
        (Role::Train, &split.train_rows(fold)),
        (split_data.held_out_role(), &split.test_rows(fold)),
        (split_data.final_role(), split.sealed()),
    ] {
        counts[role as usize] += rows.count();
    }
    let present = Role::ALL.into_iter().zip(counts).filter(|(_, count)| *count > 0);
    present.map(|(role, count)| format_role_count(role, count)).collect::<Vec<_>>().join(" · ")
}

fn format_role_count(role: Role, count: usize) -> String {
    match role {
        Role::Train => t!(count_train, count = count),
        Role::Validation => t!(count_validation, count = count),
        Role::Test => t!(count_test, count = count),
        Role::Unused | Role::Sealed => t!(count_sealed, count = count),
    }
}

/// The size that a tuned model chose: "degree 3".
pub fn format_complexity(selected: EstimatorParams) -> String {
    match selected {
        EstimatorParams::Polynomial { degree, ridge: 0.0 } => t!(the_size_degree, degree = degree),
        EstimatorParams::Polynomial { ridge: penalty, .. } | EstimatorParams::Lasso { penalty, .. } => {
            t!(the_size_penalty, penalty = format_compact(penalty, 3))
        }
        EstimatorParams::Neighbours { k } => format!("k\u{a0}=\u{a0}{k}"),
        EstimatorParams::Tree { depth } => t!(the_size_depth, depth = depth),
        _ => String::new(),
    }
}

/// "bmi", "x³" or "island = Dream".
pub fn format_term(names: &Names, term: Term) -> String {
    match term {
        Term::Intercept => t!(intercept),
        Term::Power(power) => format!("{}{}", names.x[0], format_if(power > 1, || format_superscript(power as i32))),
        Term::Feature(feature) => names.x[feature].clone(),
        Term::Category { feature, category } => {
            format!("{} = {}", names.x[feature], format_feature(names, feature, category as f64))
        }
    }
}

/// The term of `coefficient`, with its class where each class has coefficients of its own.
pub fn format_coefficient(names: &Names, coefficient: &Coefficient) -> String {
    match (coefficient.class.filter(|_| names.classes.len() > 2), format_term(names, coefficient.term)) {
        (Some(class), term) => t!(column_of, model = names.classes[class], column = term),
        (None, term) => term,
    }
}

/// A target or a prediction, as a class's name or a number.
pub fn format_target(names: &Names, value: f64, digits: usize) -> String {
    names.classes.get(value as usize).cloned().unwrap_or_else(|| format_compact(value, digits))
}

/// A number or a flag after its key's label: "Folds 10".
pub fn format_setting(setting: &Setting) -> String {
    let (key, text) = (setting.key(), setting.to_text());
    let value = match key.get_range().map(|range| range.kind).zip(parse_decimal(&text)) {
        Some((NumberKind::Percent, value)) => format_percent(value / 100.0, 0),
        Some((NumberKind::Hundredths, value)) => format_compact(value, 2),
        Some(_) => text,
        None if text == "1" => t!(yes),
        None => t!(no),
    };
    format!("{} {value}", key.label().text())
}

pub fn format_strategy(strategy: Strategy) -> String {
    SPLITS.get_choice(strategy).label.text()
}

/// "train 0.04 · test 0.12", in the roles' colours.
pub fn format_train_and_held_out(split_data: &SplitDataset, train: Option<f64>, held_out: Option<f64>) -> String {
    let metric = split_data.metric();
    let name = format_metric_name(metric);
    match (format_score_or_dash(metric, train), held_out.map(|error| format_error_as_score(metric, error))) {
        (train, None) => t!(scores_train, metric = name, train = train),
        (train, Some(held_out)) if split_data.held_out_role() == Role::Test => {
            t!(scores_test, metric = name, train = train, held = held_out)
        }
        (train, Some(held_out)) => t!(scores_validation, metric = name, train = train, held = held_out),
    }
}

/// A feature value, as a number, a date or a category label.
pub fn format_feature(names: &Names, column: usize, value: f64) -> String {
    match names.get_category(column, value) {
        Some(category) if !category.is_empty() => category.clone(),
        category if category.is_some() || value.is_nan() => DASH.into(),
        _ if names.dates.contains(&column) => crate::i18n::date::format_iso(value),
        _ => format_compact(value, 6),
    }
}
