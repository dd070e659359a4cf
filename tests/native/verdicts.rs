//! The views' sentences, checked against the scores that they rest on.

use lab::experiment::{Scope, ScoreName};
use lab::i18n::{capitalize, split_headline, strip_markup};
use lab::settings::{Action, Key, Settings, Side, View};
use lab::summary::names;
use lab::summary::score::{format_metric_name, format_score};
use lab::view_model::ViewModel;
use lab::views::compare::evidence::{MissingEvidence, PairedInterval};
use lab::views::compare::verdict::{Comparison, HeldOut, Verdict};
use lab::views::{compare, leaks};
use proptest::prelude::*;
use stats::metric::{Metric, Unit};
use stats::random::RandomState;
use stats::splitter::Strategy;

use crate::findings::{any_comparison, is_tie};
use crate::support::*;

/// Lists each number in `text` that is directly followed by `unit`.
fn list_numbers(text: &str, unit: &str) -> Vec<f64> {
    let parse_end = |(end, _): (usize, &str)| {
        let number = text[..end].rsplit([' ', '(']).next()?;
        number.replace('−', "-").replace(',', "").parse().ok()
    };
    text.match_indices(unit).filter_map(parse_end).collect()
}

/// Asserts that the summary has no impossible number, and no winner against the scores of `model`.
pub fn check_sentences(settings: &Settings, model: &ViewModel) {
    let (text, headline) = (strip_markup(&model.summary.text), split_headline(&model.summary.text).0);
    let context = format!("{}: {text}", settings.to_short_link());
    assert!(headline.ends_with('.') && headline.split(' ').count() >= 3, "{context}");
    assert!(!["NaN", "inf ", "{", "  "].iter().any(|fragment| text.contains(fragment)), "{context}");
    let shares = [list_numbers(&text, "%"), list_numbers(&text, " percentage point")].concat();
    assert!(shares.iter().all(|share| (0.0..=100.0).contains(share)), "{context}");
    assert!(list_numbers(&text, " times").iter().all(|ratio| *ratio > 0.0), "{context}");
    let Some((_, score)) = model.scores.0.iter().find(|(_, score)| score.name != ScoreName::Inner) else { return };
    let metric = score.metric;
    assert!(metric.unit != Unit::Magnitude || !text.contains(" −"), "{context}");
    let quotes_score = model.scores.0.iter().any(|(_, score)| {
        [ScoreName::Heldout, ScoreName::True, ScoreName::Optimistic].contains(&score.name)
            && text.contains(&format!(" {}", format_score(*score)))
            && format_score(*score).len() > 3
    });
    let metric_stem = format_metric_name(metric).trim_end_matches('y').to_lowercase();
    assert!(!quotes_score || text.to_lowercase().contains(&metric_stem), "{context}");
    if settings.view() == View::Compare {
        check_winner(settings, model, metric, &context);
    }
}

fn check_winner(settings: &Settings, model: &ViewModel, metric: Metric, context: &str) {
    let (text, subjects) = (
        strip_markup(&model.summary.text),
        names::format_subjects(settings.get_model_pair(), settings.get_task_kind()),
    );
    let get_pair = |name: ScoreName| {
        let [a, b] = Side::BOTH.map(|side| model.scores.get(Scope::Panel(side), name));
        // `Metric::score` is its own inverse.
        Some([metric.score(a?.value), metric.score(b?.value)])
    };
    let is_named = |index: usize| {
        ["generalizes better", "has the higher"]
            .iter()
            .any(|verb| text.starts_with(&format!("{} {verb}", capitalize(&subjects[index]))))
    };
    let Some(winner) = model.summary.winner.map(Side::index) else {
        assert!(!is_named(0) && !is_named(1), "{context}");
        return assert!(
            !text.starts_with("The two models tie")
                || get_pair(ScoreName::True).or(get_pair(ScoreName::Heldout)).is_some_and(is_tie),
            "{context}"
        );
    };
    let (truth, held_out, train) =
        (get_pair(ScoreName::True), get_pair(ScoreName::Heldout), get_pair(ScoreName::Train));
    let is_ahead = |errors: Option<[f64; 2]>| errors.is_some_and(|errors| errors[winner] < errors[1 - winner]);
    assert!(is_named(winner) && is_ahead(truth.or(held_out)), "{context}");
    assert!(is_ahead(held_out) || text.contains("The true scores decide"), "{context}");
    assert!(
        !text.contains("true scores decide") || text.contains("unlimited new data") || text.contains("real future"),
        "{context}"
    );
    assert!(!text.contains(" overfits") || !is_ahead(train), "{context}");
    assert!(!text.contains(" underfits") || is_ahead(train), "{context}");
    let is_far_ahead = held_out.is_some_and(|errors| errors[1 - winner] > 1.4 * errors[winner]);
    assert!(!text.contains("extrapolates badly") || is_far_ahead, "{context}");
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn compare_names_no_winner_against_its_scores(settings in any_comparison()) {
        let model = compute_view(&settings);
        prop_assume!(!model.has_error);
        check_sentences(&settings, &model);
    }
}

fn get_interval(link: &str) -> Result<PairedInterval, MissingEvidence> {
    match evaluate_verdict(link) {
        (Verdict::Compared(Comparison { held_out: HeldOut::Scored { interval, .. }, .. }), _) => interval,
        (_, text) => panic!("{link}: {text}"),
    }
}

/// A table of 60 rows whose class is whether a standard normal value, independent of the features, exceeds `cutoff`.
fn create_random_table(seed: u32, cutoff: f64) -> String {
    let mut random = RandomState::from_stream(seed, 0);
    let format_row = |_| {
        let [x, z, latent] = [(); 3].map(|()| random.normal());
        format!("%0A{x:.3},{z:.3},{}", if latent > cutoff { "yes" } else { "no" })
    };
    format!("csv=x,z,y{}&x=x&x=z&y=y&task=classification", (0..60).map(format_row).collect::<String>())
}

#[test]
fn random_labels_get_a_winner_in_at_most_one_table_in_ten() {
    const TABLE_COUNT: u32 = 100;
    // The cutoffs give a prevalence of 50% and of 25%.
    let metrics = ["accuracy", "balanced", "precision", "recall", "f1", "auc"];
    for (cutoff, split) in [0.0, 0.6745]
        .into_iter()
        .flat_map(|cutoff| Key::Split.list_options().into_iter().map(move |split| (cutoff, split.name)))
    {
        for metric in metrics {
            let has_winner = |seed: &u32| {
                let settings =
                    parse_link(&format!("{}&split={split}&metric={metric}", create_random_table(*seed, cutoff)));
                let split_data = build_split(&settings).unwrap();
                let outcomes = evaluate_models(&split_data, &settings);
                let verdict =
                    compare::verdict::compute_verdict(&split_data, settings.get_model_pair(), outcomes.each_ref());
                matches!(verdict, Verdict::Compared(Comparison { winner: Some(_), .. }))
            };
            let winner_count = (0..TABLE_COUNT).filter(has_winner).count();
            println!("{cutoff} {split} {metric}: {winner_count}");
            assert!(10 * winner_count <= TABLE_COUNT as usize, "{cutoff} {split} {metric}: {winner_count}");
        }
    }
}

#[test]
fn the_interval_of_an_mse_is_a_ratio() {
    // NumPy's jackknife of the logarithm, over scikit-learn's five `TimeSeriesSplit` folds.
    let (_, text) = evaluate_verdict("data=walk&n=200&split=forward&seal=1");
    assert!(text.starts_with("The line generalizes better.") && text.contains("4.7 to 430,000 times"), "{text}");
    // The lesson how-sure says that this interval includes 1.
    assert_eq!(get_interval("n=60&seed=89&split=kfold").map(PairedInterval::find_winner), Ok(None));
}

#[test]
fn an_interval_needs_five_of_the_rows_that_its_metric_rests_on() {
    let link = "data=patients&n=100&seed=2&rare=5&stratify=1&test=40";
    // Five of these 100 patients are ill, so a stratified 40% holds two.
    for metric in ["recall", "f1", "auc", "balanced"] {
        assert_eq!(
            get_interval(&format!("{link}&metric={metric}")),
            Err(MissingEvidence::TooFewOfClass(1)),
            "{metric}"
        );
    }
    assert_eq!(get_interval("data=patients&n=200&split=loo&metric=auc"), Err(MissingEvidence::BiasedRanking));
}

#[test]
fn a_headline_that_the_truth_decides_quotes_the_truth() {
    let link = "data=patients&n=200&split=kfold";
    let (text, scores) = (evaluate_verdict(link).1, compute_scores(&parse_link(link)));
    for path in ["a.true", "b.true"] {
        assert!(text.contains(&format_score(scores.find(path).unwrap())), "{text}");
    }
    assert!(text.contains("The true scores decide"), "{text}");
}

fn summarize(link: &str) -> String {
    strip_markup(&compute_view(&parse_link(link)).summary.text)
}

#[test]
fn a_tie_is_told_as_a_tie() {
    // Every polynomial fits flat data without noise exactly.
    let flat = summarize("view=curves&slope=0&noise=0");
    assert!(flat.starts_with("All the models tie") && flat.contains("tie for best"), "{flat}");
    // Degrees 2 and 3 both fit a parabola exactly.
    let select = summarize("view=select&data=parabola&noise=0&candidates=poly:1,poly:2,poly:3");
    assert!(select.starts_with("2 models tie on validation."), "{select}");
    let contest = summarize("view=contest&closed=1&entries=poly:1");
    assert!(contest.contains("entries tie for first place"), "{contest}");
}

#[test]
fn the_contest_tab_opens_on_a_public_leader_that_loses() {
    let opened = Settings::default().apply(Action::OpenView(View::Contest)).unwrap();
    assert!(summarize(&format!("{}&closed=1", opened.to_short_link())).contains("overtakes the public leader."));
    assert_eq!(parse_link("n=30").apply(Action::OpenView(View::Contest)).unwrap(), parse_link("n=30&view=contest"));
}

#[test]
fn choosing_the_forward_split_leaves_both_models_fittable() {
    for row_count in 12..=60 {
        let action = Action::ChooseSplit { strategy: Strategy::Forward, row_count };
        let settings = parse_link(&format!("n={row_count}")).apply(action).unwrap();
        assert!(compute_scores(&settings).find("b.heldout").is_some(), "{row_count}");
    }
}

#[test]
fn ties_at_the_threshold_and_pooled_counts_are_explained() {
    let get_remark = |link: &str| compute_body::<compare::Body>(&parse_link(link)).remark;
    // Two neighbours give probabilities of 0, 1/2 or 1, and three never give 1/2.
    assert!(get_remark("data=patients&n=200&b=knn:2").contains("predicted as “Healthy”"));
    assert_eq!(get_remark("data=patients&n=200&b=knn:3"), "");
    assert!(
        get_remark("data=patients&n=200&split=kfold&round=2").contains("show fold 2. The scores and counts pool all 5")
    );
}

#[test]
fn a_covered_leak_states_its_procedures_and_not_their_outcome() {
    for leak in Key::Leak.list_options() {
        let settings = parse_link(&format!("view=leaks&leak={}&projector=1&cover=1", leak.name));
        let labels = compute_body::<leaks::Body>(&settings).medians.into_iter().map(|(term, _)| term.label);
        let text = labels.chain([compute_view(&settings).summary.premise]).collect::<Vec<_>>().join(" ").to_lowercase();
        assert!(!["leak", "honest", "recognis", "noise", "mistake"].iter().any(|word| text.contains(word)), "{text}");
    }
}
