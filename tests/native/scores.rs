//! Scores against scikit-learn, and against closed-form results.

use stats::budget::{WorkBudget, block_on};
use stats::dataset::Dataset;
use stats::estimator::{EstimatorParams, FitError};
use stats::evaluation::{Evaluator, Outcome};

use crate::support::*;

fn fit_degree(data: &Dataset, link: &str, degree: usize) -> Outcome {
    let budget = &WorkBudget::default();
    let split = &block_on(parse_link(link).get_split_config().split(data, budget)).unwrap();
    block_on(Evaluator::with_defaults(data, split, budget).run(&[EstimatorParams::from_degree(degree)])).remove(0)
}

#[test]
fn every_strategy_matches_scikit_learn() {
    for case in load_fixture("compare.json") {
        let link = case["link"].as_str().unwrap();
        let settings = parse_link(&format!("{link}&open=1"));
        let actual = build_split(&settings).ok().map(|split_data| evaluate_models(&split_data, &settings));
        for (side, name) in ["a", "b"].into_iter().enumerate() {
            let scores = actual.as_ref().and_then(|outcomes| Some(outcomes[side].as_ref().ok()?.scores));
            assert_scores(scores, &case[name], &format!("{link} {name}"));
        }
    }
}

#[test]
fn a_sealed_test_gives_no_score_and_no_true_error() {
    for link in ["split=threeway", "split=kfold&seal=1", "split=loo&seal=1", "split=subsample&seal=1"] {
        let settings = parse_link(link);
        for outcome in evaluate_models(&build_split(&settings).unwrap(), &settings) {
            let scores = outcome.unwrap().scores;
            assert_eq!((scores.final_test, scores.truth), (None, None), "{link}");
        }
    }
}

#[test]
fn a_line_requires_two_distinct_x_values() {
    let data = create_dataset(&[2.0; 3], &[1.0, 3.0, 5.0]);
    assert_eq!(fit_degree(&data, "split=none", 1).unwrap_err(), FitError::TooFewDistinct { required: 2, found: 1 });
    assert_close(fit_degree(&data, "split=none", 0).unwrap().scores.train.unwrap(), 8.0 / 3.0, "the variance");
}

#[test]
fn leaving_out_the_only_distinct_x_is_a_fit_error() {
    let data = create_dataset(&[8.0, 8.0, 19.0, 8.0, 8.0], &[6.0, 5.0, 12.0, 7.0, 8.0]);
    assert_eq!(fit_degree(&data, "split=loo", 1).unwrap_err(), FitError::TooFewDistinct { required: 2, found: 1 });
}

#[test]
fn rounding_error_is_reported_as_zero() {
    let x: Vec<f64> = (0..10).map(f64::from).collect();
    let scores = fit_degree(&create_dataset(&x, &[0.1; 10]), "split=kfold", 3).unwrap().scores;
    assert_eq!((scores.train, scores.heldout, scores.gap()), (Some(0.0), Some(0.0), Some(0.0)));
}

#[test]
fn shifting_and_scaling_x_changes_no_score() {
    let steps: Vec<f64> = (0..20).map(f64::from).collect();
    let y: Vec<f64> = steps.iter().map(|step| step * step + (step * 7.0).sin()).collect();
    let dates: Vec<f64> = steps.iter().map(|step| 1.7e12 + 86_400_000.0 * step).collect();
    for degree in [1, 5, 12] {
        let [original, dated] =
            [&steps, &dates].map(|x| fit_degree(&create_dataset(x, &y), "split=loo", degree).unwrap().scores);
        assert_close(dated.heldout.unwrap(), original.heldout.unwrap(), "held out");
    }
}

#[test]
fn an_extreme_outlier_in_x_causes_no_loss_of_precision() {
    // The outlier is interpolated exactly, so the other rows get approximately a fit of one degree less.
    let mut x: Vec<f64> = (0..40).map(|step| f64::from(step) / 40.0).collect();
    let mut y: Vec<f64> = x.iter().map(|x| (37.0 * x * x).sin()).collect();
    let base_sse = 40.0 * fit_degree(&create_dataset(&x, &y), "split=none", 9).unwrap().scores.train.unwrap();
    x.push(1e5);
    y.push(0.0);
    let outlier_sse = 41.0 * fit_degree(&create_dataset(&x, &y), "split=none", 10).unwrap().scores.train.unwrap();
    assert!((outlier_sse / base_sse - 1.0).abs() < 1e-4, "{outlier_sse} against {base_sse}");
}
