//! Classifiers, forests and networks against scikit-learn and against naive implementations, and the contest.

use lab::descriptor::estimator::AnyModel;
use lab::experiment::classes::ClassDistribution;
use lab::settings::Domain;
use lab::views::contest::leaderboard::Entrant;
use lab::views::contest::setup::{Contest, ContestRules};
use proptest::prelude::*;
use stats::budget::{WorkBudget, block_on};
use stats::dataset::{Dataset, Features, Task};
use stats::estimator::{EstimatorParams, FitError};
use stats::evaluation::Evaluator;
use stats::metric::Scoring;

use crate::support::*;

#[test]
fn forests_and_networks_match_scikit_learn_within_tolerance() {
    for case in load_fixture("learners.json") {
        let read_numbers = |name: &str| -> Vec<f64> { serde_json::from_value(case[name].clone()).unwrap() };
        let (x, y, classes) = (read_numbers("x"), read_numbers("y"), case["classes"].as_u64().unwrap() as usize);
        let task = if classes > 0 { Task::Classification { classes } } else { Task::Regression };
        let (data, budget) =
            (&Dataset::new(Features { width: x.len() / y.len(), values: x }, y, task), &WorkBudget::default());
        let split = &block_on(parse_link("split=kfold").get_split_config().split(data, budget)).unwrap();
        for (model, expected) in case["scores"].as_object().unwrap() {
            let (params, expected) = (AnyModel.parse(model).unwrap(), expected.as_f64().unwrap());
            let error = block_on(Evaluator::with_defaults(data, split, budget).run(&[params]))
                .remove(0)
                .unwrap()
                .scores
                .heldout
                .unwrap();
            let (deviation, tolerance) = match params {
                EstimatorParams::Logistic { .. } => (1.0 - error - expected, 1e-9),
                _ if task.classifies() => (1.0 - error - expected, 0.02),
                _ => (error / expected - 1.0, 0.2),
            };
            assert!(deviation.abs() <= tolerance, "{} {model}: off by {deviation}", case["name"]);
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(100))]

    /// Coarse values make many exact ties, which the tree and its prefilter must break as a stable sort does.
    #[test]
    fn equidistant_neighbours_are_ordered_by_row_index(seed: u32, rows in 9..400_usize, width in 1..14_usize, levels in 1..7_u8, k in 1..9_usize, origin in 0..2) {
        let mut random = stats::random::RandomState::new(seed);
        let mut draw_features = |rows: usize, step: f64| {
            let value = |_| 1e6 * f64::from(origin) + step * (random.uniform() * f64::from(levels) / step).floor();
            Features { values: (0..rows * width).map(value).collect(), width }
        };
        // Each row's target is unique, so the mean identifies the selected neighbours.
        let data = Dataset::new(draw_features(rows, 1.0), (0..rows).map(|row| (row as f64).sqrt()).collect(), Task::Regression);
        let (points, budget) = (draw_features(12, 0.5), &WorkBudget::default());
        let scales: Vec<f64> = (0..width).map(|column| {
            let (values, mut moments) = (data.x.column(column), stats::summary::Moments::default());
            values.iter().for_each(|value| moments.add(value - values[0]));
            if moments.sd() > 0.0 { moments.sd() } else { 1.0 }
        }).collect();
        let fit_model = || block_on(create_trainer(&data).fit(EstimatorParams::Neighbours { k }, budget)).unwrap().model;
        for (index, actual) in block_on(fit_model().predict(&points, budget)).into_iter().enumerate() {
            let distance = |row: &[f64]| row.iter().zip(points.row(index)).zip(&scales).map(|((own, other), scale)| ((own - other) / scale).powi(2)).sum::<f64>();
            let order = stats::summary::argsort(&data.x.rows().map(|row| (distance(row) * 1e9).round()).collect::<Vec<_>>());
            let single_prediction = block_on(fit_model().predict(&points.select_rows(&[index]), budget))[0];
            assert_close(actual, single_prediction, "with and without the tree");
            if width <= 2 && origin == 0 {
                assert_close(actual, order[..k].iter().map(|&row| data.y[row]).sum::<f64>() / k as f64, "brute-force search");
            }
        }
    }
}

#[test]
fn the_prevalence_and_irreducible_error_of_patients_match_a_large_sample() {
    let source = build_split(&parse_link("data=patients&rare=12&noise=0.4")).unwrap().data().source.unwrap();
    let data = source.generate(400_000, 1);
    assert!((stats::summary::mean(&data.y) - 0.12).abs() < 0.002);
    let bayes_predictions: Vec<f64> =
        data.x.rows().map(|row| f64::from(row[1] > source.shape.evaluate(row[0]))).collect();
    let scoring = Scoring::default_for_dataset(&data);
    assert!(
        (scoring.compute_error(&bayes_predictions, &[], &data.y).unwrap()
            - source.compute_irreducible_error(scoring).unwrap())
        .abs()
            < 0.002
    );
}

#[test]
fn an_incompatible_estimator_returns_the_specific_fit_error() {
    for (link, expected) in [
        ("data=patients&a=poly:1", FitError::RequiresRegression),
        ("a=logistic", FitError::RequiresClassification),
        ("useless=1&a=poly:2&split=loo", FitError::RequiresOneFeature),
        ("a=knn:15", FitError::TooFewRows { required: 15, found: 14 }),
    ] {
        let settings = parse_link(link);
        assert_eq!(evaluate_models(&build_split(&settings).unwrap(), &settings)[0].as_ref().unwrap_err(), &expected);
    }
}

#[test]
fn the_confusion_matrix_pools_every_held_out_prediction() {
    let settings = parse_link("data=patients&n=50&split=subsample&repeats=7");
    let fit = evaluate_models(&build_split(&settings).unwrap(), &settings)[1].clone().unwrap();
    let counts = &fit.details.confusion;
    assert_eq!(counts.iter().sum::<usize>(), 7 * 15);
    assert_close((counts[1] + counts[2]) as f64 / 105.0, fit.scores.heldout.unwrap(), "error rate");
}

#[test]
fn stratified_folds_never_lack_a_class_that_has_a_row_for_each() {
    let mut fixed_count = 0;
    for seed in 0..40 {
        let count_classes = |stratify| {
            ClassDistribution::from_split(
                &build_split(&parse_link(&format!(
                    "data=patients&n=80&rare=8&split=kfold&seed={seed}&stratify={stratify}"
                )))
                .unwrap(),
            )
        };
        if count_classes(0).0[0].counts[1] >= 5 {
            assert_eq!(count_classes(1).list_incomplete_sets(), []);
            fixed_count += usize::from(!count_classes(0).list_incomplete_sets().is_empty());
        }
    }
    assert!(fixed_count > 5);
}

#[test]
fn bots_follow_their_strategies_and_private_scores_are_hidden_until_the_contest_closes() {
    let (settings, budget) = (parse_link("view=contest&data=sine&n=40"), &WorkBudget::default());
    let contest =
        block_on(Contest::new(&define_data(&settings), &ContestRules::from_settings(&settings), budget)).unwrap();
    assert_eq!(contest.labelled.data().y, build_split(&settings).unwrap().data().y);
    let candidates = settings.get_task_kind().list_contest_candidates();
    let bot_entries = block_on(contest.select_bot_entries(&candidates, budget));
    let entries: Vec<_> =
        candidates.iter().map(|params| (Entrant::Learner(1), *params)).chain(bot_entries.clone()).collect();
    let open = block_on(contest.rank_entries(&entries, false, budget)).standings;
    assert!(open.iter().all(|standing| standing.private.is_none()));
    assert_eq!(open.iter().find(|standing| standing.entrant == Entrant::Chaser).unwrap().public.rank, 1);

    // The error on 1,000 private rows approximates the true error.
    let line = block_on(contest.rank_entries(&[(Entrant::Learner(1), EstimatorParams::from_degree(1))], true, budget))
        .standings[0];
    let unsplit = parse_link("data=sine&n=40&split=none");
    let truth = evaluate_models(&build_split(&unsplit).unwrap(), &unsplit)[0].as_ref().unwrap().scores.truth.unwrap();
    assert!((line.private.unwrap().error / truth - 1.0).abs() < 0.1);
}
