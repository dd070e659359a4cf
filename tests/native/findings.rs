//! Each view's summary, checked against the numbers and marks that the view shows beside it.

use std::sync::Arc;

use lab::experiment::SplitDataset;
use lab::experiment::classes::ClassDistribution;
use lab::experiment::lead::Diagnosis;
use lab::experiment::sweep::Sweep;
use lab::figure::{Figure, Glyph, Ink, Mark};
use lab::i18n::number::format_percent;
use lab::i18n::strip_markup;
use lab::settings::{Key, Settings};
use lab::views::compare::class_coverage::{ClassCoverage, SplitFix, describe_shares, find_unlearnable_class};
use lab::views::compare::verdict::{Comparison, Verdict, compute_verdict};
use lab::views::curves::finding::{ComplexityFinding, describe_finding};
use lab::views::curves::learning::compute_learning_curve;
use lab::views::leaks::mistakes::LeakErrors;
use lab::views::luck::repeats::RepeatErrors;
use lab::views::luck::summary::describe_wins;
use lab::views::{curves, leaks, select};
use proptest::prelude::*;
use proptest::sample::select as one_of;
use stats::budget::{WorkBudget, block_on};
use stats::metric::Metric;

use crate::properties::any_experiment;
use crate::support::*;

prop_compose! {
    pub fn any_comparison()(
        base in any_experiment(), noise in one_of(vec![0.0, 0.01, 0.25, 1.0]), degrees in [0..12, 0..12],
        other in one_of(vec!["", "", "", "&slope=0", "&a=knn:1&b=knn:3", "&data=patients&a=logistic&b=knn:3", "&data=engel"]),
        metric in one_of(Key::Metric.list_options().iter().map(|choice| choice.name).chain([""; 10]).collect::<Vec<_>>()),
    ) -> Settings {
        parse_link(&format!("{}&noise={noise}&a=poly:{}&b=poly:{}{other}&metric={metric}", base.to_short_link(), degrees[0], degrees[1]))
    }
}

pub fn is_tie([a, b]: [f64; 2]) -> bool {
    a.max(b) <= 1.05 * a.min(b)
}

fn compute_curves(settings: &Settings, split_data: &SplitDataset) -> (Sweep, ComplexityFinding, Arc<Figure>) {
    let body: curves::Body = compute_body(&parse_link(&(settings.to_short_link() + "&view=curves")));
    let sweep = block_on(curves::validation::compute_validation_curve(
        split_data,
        body.estimators,
        false,
        &WorkBudget::default(),
        &drop,
    ));
    let finding = ComplexityFinding::compute(split_data, &sweep);
    (sweep, finding, body.main.unwrap().figure.unwrap())
}

fn is_shaded(figure: &Figure, index: usize) -> bool {
    let covers = |corners: &[[f64; 2]; 2]| (corners[0][0]..corners[1][0]).contains(&figure.hit_points[index].at[0]);
    figure.marks.iter().any(|mark| matches!(mark, Mark::Boxes { corners, .. } if corners.iter().any(covers)))
}

/// Lists each point drawn in `ink`, and whether it is an off-scale arrow.
fn list_drawn_points(figure: &Figure, ink: Ink) -> Vec<([f64; 2], bool)> {
    let list_mark_points = |mark: &Mark| match mark {
        Mark::Points { at, symbol } if symbol.ink == ink => {
            at.iter().map(|at| (*at, matches!(symbol.glyph, Glyph::Arrow(_)))).collect()
        }
        _ => Vec::new(),
    };
    figure.marks.iter().flat_map(list_mark_points).filter(|(at, _)| !(at[0] + at[1]).is_nan()).collect()
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn curves_agrees_with_its_shading_its_marks_and_compare(settings in any_comparison()) {
        let split_data = assume_value!(build_split(&settings));
        let ((sweep, finding, figure), link) = (compute_curves(&settings, &split_data), settings.to_short_link());
        let sentence = strip_markup(&describe_finding(&split_data, &sweep, &finding));
        if sentence.contains("no model clearly beats") {
            prop_assert!(finding.recommended.is_some_and(|model| !is_shaded(&figure, model)), "{link} {sentence}");
        } else if sweep.find_true_best_index().is_none() {
            prop_assert!(sweep.find_best_index().is_none_or(|best| !is_shaded(&figure, best)), "{link} {sentence}");
        }
        prop_assert!(sweep.find_true_best_index().is_none_or(|best| !is_shaded(&figure, best)), "{link}");
        if sentence.contains("is enough") {
            prop_assert!(!finding.diagnoses[..finding.recommended.unwrap()].contains(&Some(Diagnosis::Overfits)), "{link} {sentence}");
        }
        let errors = sweep.collect_errors(|scores| scores.heldout);
        let best_count = sweep.find_best_index().map_or(0, |best| errors.iter().filter(|error| **error == errors[best]).count());
        prop_assert!(best_count < 2 || sentence.contains("tie on validation"), "{link} {sentence}");
        prop_assert!(figure.y.min >= 0.0 || split_data.metric() == Metric::R2, "{link}");
        for ([index, height], is_arrow) in list_drawn_points(&figure, Ink::Train) {
            let score = split_data.metric().score(sweep.get_scores(index as usize).unwrap().train.unwrap());
            prop_assert!(is_arrow || height == score, "{link}");
        }

        let outcomes = evaluate_models(&split_data, &settings);
        if let Verdict::Compared(Comparison { winner: Some(winner), diagnosis: Some(diagnosis), .. }) = compute_verdict(&split_data, settings.get_model_pair(), outcomes.each_ref())
            && let [Some(loser), Some(_)] = [1 - winner, winner].map(|side| sweep.estimators.iter().position(|params| *params == settings.get_model_pair()[side]))
            && diagnosis != Diagnosis::Extrapolates
        {
            prop_assert!(finding.diagnoses[loser].is_none_or(|own| own == diagnosis), "{link}");
        }
    }

    #[test]
    fn select_plots_each_score_at_its_value_or_marks_it_as_off_scale(settings in any_comparison()) {
        let settings = parse_link(&(settings.to_short_link() + "&view=select"));
        let split_data = assume_value!(build_split(&settings));
        let sweep = block_on(Sweep::run_basic(&split_data, &settings.list_candidates(), &WorkBudget::default()));
        let drawn = list_drawn_points(&compute_body::<select::Body>(&settings).candidates.figure.unwrap(), Ink::Validation);
        let scores: Vec<f64> = sweep.collect_errors(|scores| scores.heldout).into_iter().flatten().map(|error| split_data.metric().score(error)).collect();
        prop_assert_eq!(drawn.len(), scores.len());
        prop_assert!(drawn.iter().all(|(at, is_arrow)| *is_arrow || scores.contains(&at[0])), "{}", settings.to_short_link());
    }

    #[test]
    fn the_suggested_split_fix_restores_class_coverage(base in any_experiment(), rare in 1..50) {
        let settings = parse_link(&format!("{}&data=patients&rare={rare}", base.to_short_link()));
        let before = assume_value!(build_split(&settings));
        let coverage = block_on(ClassCoverage::compute(&before, &WorkBudget::default()));
        let sentence = strip_markup(&describe_shares(&before, &coverage));
        let has_every_class = coverage.shares.0.iter().all(|set| set.counts.iter().all(|rows| *rows > 0));
        prop_assert!(!sentence.contains("Every set has every class") || has_every_class, "{sentence}");
        let apply_fix = |fix: SplitFix| {
            let mut settings = settings.clone();
            let keys = [(Key::Stratify, SplitFix::Shuffle), (Key::Shuffle, SplitFix::Stratify)];
            keys.into_iter().filter(|(_, other)| fix != *other).for_each(|(key, _)| set_key(&mut settings, key, "1"));
            build_split(&settings).unwrap()
        };
        if let Some(fix) = coverage.fix {
            prop_assert_eq!(ClassDistribution::from_split(&apply_fix(fix)).list_incomplete_sets(), [], "{}", settings.to_short_link());
        }
        if let Some((_, Some(fix))) = coverage.unlearnable_class {
            prop_assert_eq!(find_unlearnable_class(&apply_fix(fix)), None, "{}", settings.to_short_link());
        }
    }

    #[test]
    fn luck_accounts_for_every_repeat(counts in [0..3_usize, 0..3, 0..3, 0..2], scales in [1..400_usize, 1..400, 1..400, 1..400]) {
        let [wins, losses, ties, unscored] = [0, 1, 2, 3].map(|kind| counts[kind] * scales[kind]);
        let total = wins + losses + ties + unscored;
        prop_assume!(total > unscored);
        let first = [vec![0.0; wins], vec![2.0; losses], vec![1.0; ties], vec![f64::NAN; unscored]].concat();
        let sentence = strip_markup(&describe_wins(Metric::Mse, &RepeatErrors([first, vec![1.0; total]]), ["A", "B"].map(String::from)));
        let format_share = |count: usize| format_percent(count as f64 / total as f64, 1);
        prop_assert_eq!(sentence.contains(&format!("tie in {}", format_share(ties))), ties > 0, "{}", sentence);
        prop_assert!(wins.max(losses) == 0 || sentence.contains(&format!("wins {}", format_share(wins.max(losses)))), "{sentence}");
        let contains_phrase = |phrase: String| sentence.contains(&phrase);
        prop_assert_eq!(contains_phrase(format!("In {} a model has no", format_share(unscored))) || sentence.contains("cannot be judged"), unscored > 0, "{}", sentence);
        prop_assert!(!sentence.contains("never the worse") || wins.min(losses) == 0, "{sentence}");
        prop_assert!(!sentence.contains("not luck") || 20 * wins.max(losses) >= 19 * total, "{sentence}");
    }

    #[test]
    fn a_leak_is_reported_as_small_only_if_its_optimism_bias_is_small(leaky in 0.0..0.5, leak_free in 0.0..0.5, is_classification: bool) {
        let metric = Metric::default_for_task(is_classification);
        let sentence = leaks::summary::describe_result(lab::settings::Leak::Tuning,  &LeakErrors { metric, errors: [vec![leaky], vec![leak_free], Vec::new()] });
        prop_assert_eq!(sentence.contains("little"), is_tie([leaky, leak_free]));
        let with_truth = LeakErrors { metric, errors: [vec![leaky], vec![leak_free], vec![0.6]] };
        prop_assert_eq!(with_truth.compute_optimism_bias().is_some(), sentence.contains("The leak improves"));
        prop_assert_eq!(sentence.contains("The leak improves"), leaky < leak_free && !is_tie([leaky, leak_free]));
    }
}

#[test]
fn the_recommended_model_on_patients_is_confirmed_only_outside_shaded_regions() {
    let settings = parse_link("view=curves&data=patients&n=200");
    let (_, finding, figure) = compute_curves(&settings, &build_split(&settings).unwrap());
    assert_ne!(finding.is_confirmed(), is_shaded(&figure, finding.recommended.unwrap()));
}

#[test]
fn on_a_parabola_only_lower_degrees_underfit() {
    let settings = parse_link("data=parabola&n=200");
    let diagnoses = compute_curves(&settings, &build_split(&settings).unwrap()).1.diagnoses;
    let underfitting: Vec<_> =
        (0..diagnoses.len()).filter(|&degree| diagnoses[degree] == Some(Diagnosis::Underfits)).collect();
    assert_eq!(underfitting, [0, 1]);
}

#[test]
fn errors_of_zero_are_drawn_at_zero() {
    let settings = parse_link("slope=0&noise=0&view=curves");
    let drawn = list_drawn_points(&compute_curves(&settings, &build_split(&settings).unwrap()).2, Ink::Train);
    assert!(drawn.len() > 10 && drawn.iter().all(|(at, is_arrow)| at[1] == 0.0 && !is_arrow), "{drawn:?}");
}

#[test]
fn no_fix_is_suggested_for_a_class_too_rare_to_stratify() {
    let describe_link = |link: &str| {
        let split_data = build_split(&parse_link(link)).unwrap();
        strip_markup(&describe_shares(
            &split_data,
            &block_on(ClassCoverage::compute(&split_data, &WorkBudget::default())),
        ))
    };
    let summary = describe_link("data=patients&n=200&rare=1&split=kfold&stratify=1");
    assert!(summary.contains("lack a class") && !summary.contains("Stratify"), "{summary}");
    assert!(describe_link("data=patients&n=20&rare=1&split=kfold&stratify=1").starts_with("No row is of the class"));
    // Five ill patients and five folds: scikit-learn's `StratifiedKFold` gives each fold one.
    assert!(describe_link("data=patients&n=100&seed=2&rare=5&split=kfold").contains("Turn on Stratify"));
}

#[test]
fn perfect_recall_is_not_reported_as_no_error_and_equal_scores_are_not_contrasted() {
    let (_, recall_text) = evaluate_verdict("data=patients&n=400&metric=recall&threshold=1&b=knn:100");
    assert!(recall_text.contains("recall is 100.0%") && !recall_text.contains("no error"), "{recall_text}");
    let (_, r2_text) = evaluate_verdict("data=sine&noise=0&n=60&metric=r2&a=poly:5&b=poly:9");
    assert!(r2_text.contains("R² is 0.9999") || r2_text.contains("R² is 1.0000"), "{r2_text}");
    assert!(!r2_text.contains("1.000, against 1.000"), "{r2_text}");
}

#[test]
fn the_optimism_bias_of_selection_is_the_same_under_r2_and_mse() {
    let compute_ratios = |link: &str| {
        let split_data = build_split(&parse_link(link)).unwrap();
        let (source, estimators) = (
            split_data.data().stationary_source().unwrap(),
            [1, 2, 3].map(stats::estimator::EstimatorParams::from_degree),
        );
        block_on(lab::views::select::curse::measure_optimism_bias(
            source,
            split_data.scoring,
            1,
            14,
            &estimators,
            &WorkBudget::default(),
            &drop,
        ))
        .ratios
    };
    let r2_ratios = compute_ratios("metric=r2");
    assert!(r2_ratios[0][2] < 1.0 && r2_ratios == compute_ratios("metric=mse"), "{r2_ratios:?}");
}

#[test]
fn a_yearly_table_can_show_temporal_leakage() {
    let can_show = |link| !compute_view(&parse_link(&format!("view=leaks&leak=time&{link}"))).has_error;
    assert_eq!(["data=nile", "data=engel", "data=line"].map(can_show), [true, false, false]);
}

#[test]
fn a_forward_learning_curve_uses_the_mean_training_size_of_the_folds_and_is_sorted_by_it() {
    let settings = parse_link("data=nile&split=forward");
    let (split_data, budget) = (build_split(&settings).unwrap(), &WorkBudget::default());
    let steps = block_on(compute_learning_curve(
        &split_data,
        &define_data(&settings),
        settings.get_model_pair(),
        budget,
        &drop,
    ));
    // `TimeSeriesSplit(5)` trains on 20, 36, 52, 68 and 84 of 100 rows.
    assert_eq!(steps.last().unwrap().training_rows, 52);
    assert!(steps.is_sorted_by_key(|step| step.training_rows));
}
