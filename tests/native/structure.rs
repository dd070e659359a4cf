//! Grouped, time-ordered and nested cross-validation.

use std::collections::BTreeSet;

use lab::experiment::SplitDataset;
use lab::experiment::leakage::LeakageKind;
use lab::settings::{Key, Settings, View};
use lab::views::contest::setup::{Contest, ContestRules};
use lab::views::leaks::create_repair;
use proptest::prelude::*;
use proptest::sample::select;
use stats::budget::{WorkBudget, block_on};
use stats::dataset::Dataset;
use stats::random::RandomState;
use stats::splitter::{RowSet, Split};

use crate::properties::any_experiment;
use crate::support::*;

#[test]
fn grouped_forward_and_nested_scores_match_scikit_learn() {
    for case in load_fixture("structure.json") {
        let link = case["link"].as_str().unwrap();
        let actual = compute_scores(&parse_link(&format!("{link}&open=1")));
        for side in ["a", "b"] {
            for (name, expected) in case[side].as_object().unwrap() {
                let (path, context) = (format!("{side}.{name}"), format!("{link} {side}.{name}"));
                assert_close(actual.find(&path).expect(&context).value, expected.as_f64().unwrap(), &context);
            }
        }
    }
}

/// Calls `check` on each fold of `split`, and on each fold of the inner cross-validation of a tuned model.
fn check_each_fold(data: &Dataset, split: &Split, check: impl Fn(&Dataset, [RowSet; 3])) {
    let check_fold = |data: &Dataset, split: &Split, fold: usize| {
        check(data, [split.train_rows(fold), split.test_rows(fold), split.sealed().clone()])
    };
    for fold in 0..split.fold_count() {
        check_fold(data, split, fold);
        let (data, config) = split.create_training_set(data, fold).to_inner_cross_validation();
        if let Ok(inner) = block_on(config.split(&data, &WorkBudget::default())) {
            (0..inner.fold_count()).for_each(|fold| check_fold(&data, &inner, fold));
        }
    }
}

pub fn assert_groups_are_disjoint(split_data: &SplitDataset) {
    check_each_fold(split_data.data(), &split_data.split, |data, sets| {
        let groups = sets.map(|set| BTreeSet::from_iter(data.select_groups(&set.rows())));
        assert_eq!(groups.iter().map(BTreeSet::len).sum::<usize>(), data.find_distinct_groups().count());
    });
}

pub fn assert_folds_are_chronological(split_data: &SplitDataset) {
    check_each_fold(split_data.data(), &split_data.split, |data, sets| {
        let mut times = sets.map(|set| data.x.select_rows(&set.rows()).column(0));
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        assert!(times.concat().is_sorted(), "{times:?}");
    });
}

const EDITS: [&str; 3] = ["", "d1,m2:0.3:0.1", "a0.2:0.5,d3"];

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn groups_never_overlap_between_sets(base in any_experiment(), visits in 1..8, edits in select(&EDITS[..2])) {
        let settings = parse_link(&format!("{}&data=patients&visits={visits}&group=person&edits={edits}", base.to_short_link()));
        let split_data = assume_value!(build_split(&settings).ok().filter(|split_data| split_data.config.keeps_groups()));
        assert_groups_are_disjoint(&split_data);
    }

    #[test]
    fn no_forward_fold_trains_on_later_rows(base in any_experiment(), data in select(vec!["walk", "sine"]), edits in select(&EDITS[..])) {
        let split_data = assume_value!(build_split(&parse_link(&format!("{}&data={data}&split=forward&edits={edits}", base.to_short_link()))));
        assert_folds_are_chronological(&split_data);
    }
}

/// Creates a link to an inline table of `row_count` rows, each written by `format_row`.
fn create_table_link(header: &str, row_count: usize, format_row: impl FnMut(usize) -> String, params: &str) -> String {
    let csv = [header.to_owned()].into_iter().chain((0..row_count).map(format_row)).collect::<Vec<_>>().join("%0A");
    format!("data=file&{params}&csv={csv}")
}

#[test]
fn group_leakage_with_random_labels_is_detected_and_repaired() {
    let mut random = RandomState::new(1);
    let people: Vec<(f64, &str)> =
        (0..40).map(|person| (f64::from(person), if random.uniform() < 0.5 { "ill" } else { "well" })).collect();
    let format_row =
        |row: usize| format!("P{},{:.3},{}", row / 10, people[row / 10].0 + 0.01 * random.normal(), people[row / 10].1);
    let link =
        create_table_link("code,level,label", 400, format_row, "x=level&y=label&task=classification&split=kfold");
    let sentence = evaluate_verdict(&link).1;
    assert!(
        sentence.starts_with("Data leakage may make these scores optimistic. Rows with the same “code”"),
        "{sentence}"
    );
    let compute_accuracy = |link: &str| compute_scores(&parse_link(link)).find("b.heldout").unwrap().value;
    let repaired = format!("{link}&group=code");
    assert!(compute_accuracy(&link) == 1.0 && compute_accuracy(&repaired) < 0.7);
    assert!(!evaluate_verdict(&repaired).1.contains("too good"));
}

#[test]
fn only_dates_and_repeated_identifiers_raise_a_leakage_warning() {
    let detect_leakage = |link: &str| LeakageKind::detect(&build_split(&parse_link(link)).unwrap());
    let detect_with_column = |name: &str, format_cell: fn(usize) -> String| {
        detect_leakage(&create_table_link(
            &format!("{name},x,y"),
            120,
            |row| format!("{},{},{}", format_cell(row), row * 7 % 31, row % 11),
            "x=x&y=y",
        ))
    };
    assert_eq!(detect_with_column("Patient no.", |row| (row % 20).to_string()), Some(LeakageKind::OverlappingGroups));
    assert_eq!(detect_with_column("plot", |row| (row / 4 + 1).to_string()), Some(LeakageKind::OverlappingGroups));
    assert_eq!(detect_with_column("id", |row| row.to_string()), None);
    assert_eq!(detect_with_column("patient age", |row| (20 + row % 40).to_string()), None);
    assert_eq!(detect_with_column("year", |row| (1990 + row / 6).to_string()), None);
    assert_eq!(detect_with_column("colour", |row| ["red", "green", "blue"][row / 40].into()), None);
    let dated = create_table_link("day,y", 28, |row| format!("2024-02-{:02},{}", row + 1, row % 5), "x=day&y=y");
    assert_eq!(detect_leakage(&dated), Some(LeakageKind::ShuffledTime));
    for link in [
        &format!("{dated}&split=forward"),
        &format!("{dated}&shuffle=0"),
        "",
        "data=penguins",
        "data=engel",
        "data=patients",
    ] {
        assert_eq!(detect_leakage(link), None, "{link}");
    }
}

#[test]
fn group_and_temporal_leakage_medians_match_scikit_learn() {
    for (link, expected, tolerance) in
        [("leak=groups", [0.997, 0.84, 0.85], 0.005), ("leak=time", [0.14, 1.16, 0.91], 0.005)]
    {
        let scores = compute_scores(&parse_link(&format!("view=leaks&{link}")));
        for (name, expected) in ["page.flattering", "page.honest", "page.true"].into_iter().zip(expected) {
            assert!((scores.find(name).unwrap().value - expected).abs() <= tolerance, "{link} {name}");
        }
    }
}

#[test]
fn each_repair_is_either_advice_or_a_fold_that_compare_shows_without_a_leakage_warning() {
    for leak in Key::Leak.list_options() {
        let leaky = parse_link(&format!("view=leaks&leak={}", leak.name));
        let Some(offer) = create_repair(&leaky, &define_data(&leaky).build_dataset()) else {
            assert!(
                compute_body::<lab::views::leaks::Body>(&leaky).repair_advice.starts_with("To repair it"),
                "{}",
                leak.name
            );
            continue;
        };
        let repaired: Settings = leaky.apply(offer.settings).unwrap();
        assert!(compute_body::<lab::views::compare::Body>(&repaired).fold_table.lines[0].is_current, "{}", leak.name);
        assert_eq!(
            (repaired.view(), LeakageKind::detect(&build_split(&repaired).unwrap())),
            (View::Compare, None),
            "{}",
            leak.name
        );
        assert!(compute_scores(&repaired).find("b.heldout").is_some(), "{}", leak.name);
    }
}

#[test]
fn a_time_series_contest_validates_forward_and_is_scored_on_the_next_fifth() {
    let settings = parse_link("view=contest&data=walk&n=100");
    let contest = block_on(Contest::new(
        &define_data(&settings),
        &ContestRules::from_settings(&settings),
        &WorkBudget::default(),
    ))
    .unwrap();
    assert_eq!(
        (LeakageKind::detect(&contest.labelled), contest.all_rows.split.sealed().rows()),
        (None, (110..130).collect())
    );
    assert_eq!(contest.labelled.config.strategy, stats::splitter::Strategy::Forward);
}

#[test]
fn a_contest_on_repeated_visits_offers_to_keep_each_person_together() {
    let notice = compute_view(&parse_link("view=contest&data=patients&visits=3&n=30")).leakage_notice.unwrap();
    assert_eq!(notice.offer.label, "Keep each person together");
}
