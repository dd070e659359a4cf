//! Curves, Luck and Select, against scikit-learn and against theory.

use lab::descriptor::param_range::ParamRange;
use lab::experiment::SplitDataset;
use lab::experiment::repeat::RepeatError;
use lab::experiment::sweep::Sweep;
use lab::settings::Settings;
use lab::views::contest::repeats::ContestRepeats;
use lab::views::contest::setup::{Contest, ContestRules};
use lab::views::curves;
use lab::views::curves::learning::compute_learning_curve;
use lab::views::luck::repeats::compute_held_out_errors;
use lab::views::luck::strategies;
use lab::views::select::curse;
use stats::budget::{WorkBudget, block_on};
use stats::estimator::EstimatorParams;
use stats::evaluation::EvaluationOptions;

use crate::support::*;

fn run_sweep(settings: &Settings) -> Sweep {
    let (estimators, options) = (
        ParamRange::from_params(settings.get_model_pair()[1], settings.get_task_kind(), None).estimators,
        EvaluationOptions { final_scores: true, ..EvaluationOptions::default() },
    );
    block_on(Sweep::run(&build_split(settings).unwrap(), estimators, options, &WorkBudget::default(), &drop))
}

#[test]
fn the_degree_sweep_matches_scikit_learn() {
    for case in load_fixture("curves.json") {
        let link = case["link"].as_str().unwrap();
        for (scores, expected) in
            run_sweep(&parse_link(link)).list_scores().into_iter().skip(1).zip(case["degrees"].as_array().unwrap())
        {
            assert_scores(scores, expected, link);
        }
    }
}

#[test]
fn a_learning_curve_matches_compare_at_each_size_and_never_reads_a_sealed_row() {
    let compute_curve = |split_data: &SplitDataset, settings: &Settings| {
        block_on(compute_learning_curve(
            split_data,
            &define_data(settings),
            settings.get_model_pair(),
            &WorkBudget::default(),
            &drop,
        ))
    };
    let unsealed = parse_link("split=kfold");
    for step in compute_curve(&build_split(&unsealed).unwrap(), &unsealed) {
        let resized = parse_link(&format!("split=kfold&n={}", step.rows));
        assert_eq!(
            step.scores,
            evaluate_models(&build_split(&resized).unwrap(), &resized).map(|outcome| Some(outcome.ok()?.scores))
        );
    }
    let sealed = parse_link("split=threeway");
    let last = compute_curve(&build_split(&sealed).unwrap(), &sealed).pop().unwrap();
    assert_eq!((last.rows, last.scores[0].unwrap().truth), (1000 - 3, None));
}

#[test]
fn repeats_match_scikit_learn() {
    for case in load_fixture("luck.json") {
        let settings = parse_link(case["link"].as_str().unwrap());
        let errors = block_on(compute_held_out_errors(
            &create_repeater(&settings),
            settings.get_model_pair(),
            &WorkBudget::default(),
            &drop,
        ));
        for (side, name) in ["a", "b"].into_iter().enumerate() {
            let actual = [
                errors.to_sorted(side).median(),
                errors.compute_win_share(side),
                errors.to_sorted(side).interquartile_range(),
            ];
            for (actual, statistic) in actual.into_iter().zip(["median", "wins", "middle"]) {
                assert_close(actual.unwrap(), case[name][statistic].as_f64().unwrap(), statistic);
            }
        }
    }
}

#[test]
fn invalid_repeat_configurations_are_rejected() {
    for (link, expected) in [
        ("split=none", Some(RepeatError::NothingHeldOut)),
        ("vary=split&split=loo", Some(RepeatError::SplitIsFixed)),
        ("vary=split&split=extrapolate", Some(RepeatError::SplitIsFixed)),
        ("vary=split&shuffle=0", Some(RepeatError::SplitIsFixed)),
        ("vary=split&split=threeway", Some(RepeatError::WouldResplitTest)),
        ("split=threeway", None),
    ] {
        assert_eq!(create_repeater(&parse_link(link)).find_error(), expected, "{link}");
    }
}

#[test]
fn strategies_pick_the_line_as_often_as_scikit_learn_does() {
    let settings = Settings::default();
    let comparison = block_on(strategies::compare_strategies(
        &create_repeater(&settings),
        settings.get_model_pair(),
        &WorkBudget::default(),
        &drop,
    ));
    assert_eq!(
        comparison.estimates.each_ref().map(|errors| (100.0 * errors.compute_win_share(0).unwrap()).round()),
        [79.0, 98.0, 94.0, 92.0]
    );
    assert_eq!(comparison.fit_counts, [1, 10, 5, 20]);
}

#[test]
fn optimism_bias_starts_at_zero_and_grows_with_more_candidates_and_smaller_validation_sets() {
    let split_data = build_split(&Settings::default()).unwrap();
    let candidates: Vec<EstimatorParams> = (1..9).map(EstimatorParams::from_degree).collect();
    let [few, some, many] = block_on(curse::measure_optimism_bias(
        split_data.data().source.unwrap(),
        split_data.scoring,
        111,
        30,
        &candidates,
        &WorkBudget::default(),
        &drop,
    ))
    .ratios;
    // One candidate's validation error is unbiased; the standard error of this mean is √(2/5/1000) = 0.02.
    assert!((few[0] - 1.0).abs() < 0.06, "{}", few[0]);
    assert!(few[7] < few[2] && few[2] < few[0] && few[7] < some[7] && some[7] < many[7]);
}

#[test]
fn a_deterministic_leave_one_out_is_reported_and_not_ranked() {
    let settings = parse_link("view=luck&vary=split&more=strategies");
    let comparison = block_on(strategies::compare_strategies(
        &create_repeater(&settings),
        settings.get_model_pair(),
        &WorkBudget::default(),
        &drop,
    ));
    let sentence = strategies::describe_strategies(settings.get_metric(), &comparison, ["A", "B"].map(String::from));
    assert_eq!(comparison.estimates[3].to_sorted(0).interquartile_range(), Some(0.0));
    assert!(
        sentence.contains("Nothing is random in “Leave-one-out”") && sentence.contains("Among the others"),
        "{sentence}"
    );
}

#[test]
fn one_win_among_ties_is_not_reported_as_decisive() {
    let settings = parse_link("view=luck&data=patients&n=200&rare=3&a=knn:15&b=knn:25");
    assert!(compute_view(&settings).summary.text.contains("The models tie in 99.9% of 1,000 repeats."));
}

#[test]
fn repeated_contests_are_the_contests_of_the_next_seeds() {
    let (base, budget) = (parse_link("view=contest&n=60"), &WorkBudget::default());
    let candidates = base.get_task_kind().list_contest_candidates();
    let repeats =
        block_on(ContestRepeats::run(&define_data(&base), &ContestRules::from_settings(&base), &candidates, budget));
    let third = parse_link("view=contest&n=60&seed=114&state=45");
    let contest = block_on(Contest::new(&define_data(&third), &ContestRules::from_settings(&third), budget)).unwrap();
    for standing in
        block_on(contest.rank_entries(&block_on(contest.select_bot_entries(&candidates, budget)), true, budget))
            .standings
    {
        let record = repeats.0.iter().find(|record| record.bot == standing.entrant).unwrap();
        assert_eq!((record.private_errors.len(), record.private_errors[2]), (100, standing.get_ranking().error));
    }
    assert!(repeats.0.iter().map(|record| record.win_count).sum::<usize>() >= 100);
}

#[test]
fn a_sweep_of_the_ridge_penalty_matches_compare_at_each_penalty() {
    let sweep_settings = parse_link("view=curves&b=poly:9&sweep=ridge");
    let (estimators, split_data) =
        (compute_body::<curves::Body>(&sweep_settings).estimators, build_split(&sweep_settings).unwrap());
    let sweep = block_on(Sweep::run_basic(&split_data, &estimators, &WorkBudget::default()));
    for (index, params) in estimators.iter().enumerate() {
        let EstimatorParams::Polynomial { ridge: penalty, .. } = params else { panic!("{params:?}") };
        let [_, outcome] = evaluate_models(&split_data, &parse_link(&format!("b=poly:9:{penalty}")));
        assert_eq!(sweep.get_scores(index).unwrap().heldout, outcome.unwrap().scores.heldout, "{penalty}");
    }
    // A smaller penalty can only fit the training rows more closely.
    assert!(sweep.collect_errors(|scores| scores.train).is_sorted_by(|before, after| before > after));
}
