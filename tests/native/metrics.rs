//! Every metric and its interval, against scikit-learn and against their definitions.

use lab::experiment::fit::evaluate_estimator;
use lab::experiment::sweep::Sweep;
use lab::i18n::strip_markup;
use lab::settings::{Key, Settings};
use lab::views::curves::finding::{ComplexityFinding, describe_finding};
use lab::views::luck::coverage::Coverage;
use proptest::prelude::*;
use proptest::sample::select;
use stats::budget::{WorkBudget, block_on};
use stats::estimator::EstimatorParams;
use stats::evaluation::PredictionCache;

use crate::properties::any_experiment;
use crate::support::*;

const SCORE_NAMES: [&str; 11] =
    ["train", "heldout", "se", "low", "high", "fold-mean", "fold-sd", "final", "true", "baseline", "difference"];

#[test]
fn every_metric_and_its_interval_match_scikit_learn_under_every_split() {
    for case in load_fixture("metrics.json") {
        let link = case["link"].as_str().unwrap();
        let actual = compute_scores(&parse_link(&format!("{link}&open=1")));
        for (scope, name) in ["a", "b", "both"].into_iter().flat_map(|scope| SCORE_NAMES.map(|name| (scope, name))) {
            let context = format!("{link} {scope}.{name}");
            match (actual.find(&format!("{scope}.{name}")), case[scope][name].as_f64()) {
                (Some(actual), Some(expected)) => assert_close(actual.value, expected, &context),
                (actual, expected) => assert_eq!(actual.map(|score| score.value), expected, "{context}"),
            }
        }
    }
}

prop_compose! {
    fn any_classification()(base in any_experiment(), metric in select(vec!["accuracy", "balanced", "precision", "recall", "f1", "auc"]), k in 1..9) -> Settings {
        parse_link(&format!("{}&data=patients&a=logistic&b=knn:{k}&metric={metric}&open=1", base.to_short_link()))
    }
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn cached_predictions_match_a_refit_at_a_new_threshold(mut settings in any_classification(), threshold in select(vec![1, 20, 25, 33, 60, 99])) {
        let before = assume_value!(build_split(&settings));
        set_key(&mut settings, Key::Threshold, &threshold.to_string());
        let (after, budget) = (build_split(&settings).unwrap(), &WorkBudget::default());
        for (params, fresh) in settings.get_model_pair().into_iter().zip(evaluate_models(&after, &settings)) {
            let cache = PredictionCache::default();
            let Ok(_) = block_on(evaluate_estimator(&before, params, Some(&cache), budget, &drop)) else { continue };
            // `k = 500` exceeds the row count, so a refit would fail.
            let cached = block_on(evaluate_estimator(&after, EstimatorParams::Neighbours { k: 500 }, Some(&cache), budget, &drop)).unwrap();
            let fresh = fresh.unwrap();
            prop_assert_eq!((cached.scores, cached.details), (fresh.scores, fresh.details));
        }
    }
}

#[test]
fn the_verdict_reports_false_negatives_that_accuracy_hides() {
    let link = "data=patients&n=2000&rare=5&noise=0.1&split=kfold&stratify=1&a=knn:200&b=knn:5";
    let (_, sentence) = evaluate_verdict(link);
    for expected in ["Accuracy hides the false negatives. Of 94 held-out", "finds 0 and", "finds 63."] {
        assert!(sentence.contains(expected), "{sentence}");
    }
    assert!(
        evaluate_verdict(&format!("{link}&metric=recall"))
            .1
            .starts_with("The 5-neighbour model has the higher recall.")
    );
    assert!(
        evaluate_verdict(&format!("{link}&metric=precision"))
            .1
            .contains("undefined where no row is predicted as positive")
    );
    assert!(!evaluate_verdict("data=patients&n=2000&rare=30").1.contains("hides"));
}

#[test]
fn without_a_true_error_the_confidence_interval_decides() {
    for (link, prefix) in [
        ("data=engel&split=loo&a=poly:0&b=poly:1", "The line generalizes better. The flat line underfits"),
        ("data=engel&split=loo&a=poly:1&b=poly:2", "The result is too close to call."),
        ("split=threeway", "These rows cannot tell which model is better."),
    ] {
        assert!(evaluate_verdict(link).1.starts_with(prefix), "{link}: {}", evaluate_verdict(link).1);
    }
}

#[test]
fn the_simplest_model_within_one_standard_error_is_named() {
    let sentence =
        strip_markup(&compute_view(&parse_link("view=curves&data=parabola&n=200&split=kfold&seed=3")).summary.text);
    assert!(sentence.starts_with("Degree 2 "), "{sentence}");
}

#[test]
fn no_model_is_reported_as_best_when_all_scores_are_equal() {
    // With fewer than 5 positive rows, a majority vote of k ≥ 9 neighbours never predicts the positive class.
    let settings =
        parse_link("view=select&data=patients&n=40&rare=5&split=kfold&metric=recall&candidates=knn:9,knn:15");
    let split_data = build_split(&settings).unwrap();
    assert!((1..5).contains(&split_data.data().y.iter().filter(|class| **class == 1.0).count()));
    let sweep = block_on(Sweep::run_basic(&split_data, &settings.list_candidates(), &WorkBudget::default()));
    let finding = ComplexityFinding::compute(&split_data, &sweep);
    assert_eq!((finding.best.len(), finding.simplest), (0, None));
    for sentence in [describe_finding(&split_data, &sweep, &finding), compute_view(&settings).summary.text] {
        assert!(
            strip_markup(&sentence).starts_with("All the models tie on validation.") && sentence.contains("0.0%"),
            "{sentence}"
        );
    }
}

#[test]
fn the_confidence_interval_of_the_line_has_the_documented_coverage() {
    let settings = Settings::default();
    let coverage = block_on(Coverage::measure(
        &create_repeater(&settings),
        settings.get_model_pair(),
        &WorkBudget::default(),
        &drop,
    ));
    let shares: Vec<f64> = coverage.0.iter().map(|size| size.compute_coverage(0).unwrap()).collect();
    for (actual, expected) in shares.into_iter().zip(load_fixture("coverage.json")) {
        assert_close(actual, expected.as_f64().unwrap(), "coverage");
    }
    assert!(coverage.0.is_sorted_by(|small, large| small.compute_median_width(0) > large.compute_median_width(0)));
}
