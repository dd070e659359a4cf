//! The glossary: every concept on the page, and the terms of the current controls.

use super::score::{Definition, create_definition};
use crate::descriptor::families::FAMILIES;
use crate::i18n::{Msg, capitalize, msg};
use crate::settings::{Key, Settings};

/// The terms of sentences, scores and charts, each with its definition.
const CONCEPTS: &[(Msg, Msg)] = &[
    (msg::term_generalization, msg::term_generalization_help),
    (msg::gap, msg::gap_help),
    (msg::overfits, msg::term_overfitting_help),
    (msg::underfits, msg::term_underfitting_help),
    (msg::model, msg::term_model_help),
    (msg::x, msg::x_help),
    (msg::y, msg::y_help),
    (msg::task, msg::task_help),
    (msg::term_training_set, msg::term_training_set_help),
    (msg::term_validation_set, msg::term_validation_set_help),
    (msg::term_test_set, msg::term_test_set_help),
    (msg::term_held_out, msg::term_held_out_help),
    (msg::residual, msg::term_residual_help),
    (msg::term_least_squares, msg::term_least_squares_help),
    (msg::term_true_score, msg::term_true_score_help),
    (msg::truth, msg::truth_help),
    (msg::noise_floor, msg::noise_part_help),
    (msg::baseline, msg::term_baseline_help),
    (msg::term_cross_validation, msg::term_cross_validation_help),
    (msg::round, msg::round_help),
    (msg::interval, msg::term_interval_help),
    (msg::standard_error, msg::term_standard_error_help),
    (msg::term_one_se_rule, msg::term_one_se_rule_help),
    (msg::term_validation_curve, msg::term_validation_curve_help),
    (msg::term_learning_curve, msg::term_learning_curve_help),
    (msg::term_hyperparameter, msg::hyperparameters_help),
    (msg::term_regularization, msg::term_regularization_help),
    (msg::term_coefficient, msg::term_coefficient_help),
    (msg::term_path, msg::term_path_help),
    (msg::term_bias_variance, msg::term_bias_variance_help),
    (msg::term_double_descent, msg::term_double_descent_help),
    (msg::term_interpolation, msg::term_interpolation_help),
    (msg::term_early_stopping, msg::term_early_stopping_help),
    (msg::term_sampling, msg::term_sampling_help),
    (msg::term_selection, msg::term_selection_help),
    (msg::term_optimism, msg::term_optimism_help),
    (msg::section_curse, msg::term_curse_help),
    (msg::term_leakage, msg::term_leakage_help),
    (msg::term_leaderboard, msg::term_leaderboard_help),
    (msg::bias, msg::bias_help),
    (msg::variance, msg::variance_help),
    (msg::looks, msg::looks_help),
    (msg::legend_median, msg::median_help),
    (msg::term_probability, msg::term_probability_help),
    (msg::positive, msg::positive_help),
    (msg::threshold, msg::threshold_help),
    (msg::term_boundary, msg::term_boundary_help),
    (msg::term_confusion, msg::term_confusion_help),
    (msg::found, msg::term_true_positives_help),
    (msg::missed, msg::term_false_negatives_help),
    (msg::false_alarms, msg::term_false_positives_help),
    (msg::cleared, msg::term_true_negatives_help),
    (msg::axis_false_alarms, msg::term_false_positive_rate_help),
    (msg::section_roc, msg::term_roc_help),
    (msg::term_missing_value, msg::term_missing_value_help),
    (msg::fill_gaps, msg::fill_gaps_help),
    (msg::kind_words, msg::term_categorical_help),
    (msg::stratify, msg::stratify_help),
];

/// In alphabetical order.
pub fn list_terms(settings: &Settings) -> Vec<Definition> {
    let parameters = FAMILIES.iter().flat_map(|family| family.hyperparameters).map(|entry| entry.get_choice());
    let choices = [Key::Split, Key::Metric].into_iter().flat_map(Key::list_options).chain(parameters);
    let keys = settings.list_controls().into_iter().filter(|key| ![key.label(), msg::model_help].contains(&key.help()));
    let messages = (CONCEPTS.iter().copied())
        .chain(FAMILIES.iter().map(|family| (family.label, family.help)))
        .chain(choices.map(|choice| (choice.label, choice.help)))
        .chain(keys.map(|key| (key.label(), key.help())));
    let mut terms: Vec<Definition> = Vec::new();
    for (label, help) in messages {
        let term = Definition { label: capitalize(&label.text()), ..create_definition(label, help) };
        if let Err(index) = terms.binary_search_by_key(&to_sort_key(&term.label), |other| to_sort_key(&other.label)) {
            terms.insert(index, term);
        }
    }
    terms
}

fn to_sort_key(label: &str) -> String {
    label.chars().flat_map(char::to_uppercase).collect()
}
