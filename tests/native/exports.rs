//! Exported files, compared with the experiment that they were exported from.

use std::sync::Arc;

use lab::experiment::{NamedDataset, ScoreList, SplitDataset, take_dataset};
use lab::export::links::format_inline_table;
use lab::export::rows::write_csv;
use lab::export::slide::Slide;
use lab::figure::{Figure, Palette};
use lab::settings::{Action, Key, Setting, Settings, TableColumns};
use lab::views::{
    ViewInputs, {self},
};
use proptest::prelude::*;
use proptest::sample::select;
use stats::budget::{WorkBudget, block_on};

use crate::edits::{any_edits, apply_edits};
use crate::properties::{PREPROCESSING_PARAMS, any_experiment};
use crate::support::*;

fn export_csv(settings: &Settings) -> String {
    run_to_completion(&create_inputs(settings), write_csv).unwrap()
}

/// Opens `file` with the settings `initial`.
fn open_file(initial: &Settings, file: &str) -> (Settings, Arc<NamedDataset>) {
    let mut parsed = reader::read(file.as_bytes(), &Default::default()).unwrap();
    let (table, columns) =
        (Box::new(initial.create_table_settings("holdout.csv", 1, false)), TableColumns::from_parsed(&parsed));
    let settings = initial.apply(Action::OpenFile { table, columns, awaited: false }).unwrap();
    (settings, Arc::new(take_dataset(&mut parsed).unwrap()))
}

/// Opens `file` with the default settings.
fn import_csv(file: &str, opens_test: bool) -> SplitDataset {
    let (settings, table) = open_file(&Settings::default(), file);
    split_table(&settings.apply(Setting::Open(opens_test)).unwrap(), Some(table)).unwrap()
}

fn score_table(settings: Settings, table: Arc<NamedDataset>) -> ScoreList {
    block_on(views::compute_scores(&ViewInputs::new(settings, Some(table)), &WorkBudget::default())).unwrap().scores
}

#[test]
fn a_contest_file_reloads_with_the_same_leaderboard() {
    for data in [
        "n=30&state=7&public=12",
        "data=walk&n=90&state=3",
        "data=engel&state=5",
        "edits=m3:0.1:-0.4,d7&n=40",
        "data=patients&n=60&visits=3&group=person&public=11&state=9",
        "data=penguins&x=bill_length_mm&x=island&y=sex&task=classification",
    ] {
        for closed in [false, true] {
            let original = parse_link(&format!("view=contest&{data}&closed={}", u8::from(closed)));
            let (reopened, table) = open_file(&parse_link("view=contest"), &export_csv(&original));
            // A file without private targets must stay open, whatever its link says.
            let actual = score_table(reopened.apply(Setting::Closed(true)).unwrap(), table);
            assert_eq!(actual, compute_scores(&original), "{data}, closed: {closed}");
        }
    }
}

#[test]
fn a_version_2_contest_file_keeps_its_roles() {
    let original = parse_link("view=contest&n=30&closed=1");
    let remove_column = |line: &str| line.replace(",holdout_contest", "").replace(",kfold:42", "") + "\n";
    let file: String = export_csv(&original).lines().map(remove_column).collect();
    assert!(file.starts_with("x,y,holdout_role,pinned_threeway,predicted_next,") && !file.contains("kfold"));
    let (reopened, table) = open_file(&parse_link("view=contest"), &file);
    assert_eq!(score_table(reopened.apply(Setting::Closed(true)).unwrap(), table), compute_scores(&original));
}

#[test]
fn classes_keep_their_order_through_a_file_and_through_a_link() {
    let mut settings = parse_link("x=hours&y=passed&task=classification&a=logistic&b=knn:2");
    set_key(&mut settings, Key::Csv, &std::fs::read_to_string("tests/fixtures/tables/mixed-case-class.csv").unwrap());
    let original = build_split(&settings).unwrap().dataset;
    assert_eq!(original.names.classes, ["no", "Yes"]);
    let shared = settings.with_inline_table(format_inline_table(&define_data(&settings)).unwrap());
    for actual in [import_csv(&export_csv(&settings), false).dataset, build_split(&shared).unwrap().dataset] {
        assert_eq!((&actual.names, &actual.data.y), (&original.names, &original.data.y));
    }
}

#[test]
fn roles_and_class_order_are_read_from_integers_saved_as_floats() {
    let rows = "1,no,train,,0.0\n2,Yes,train,,1.0\n3,no,train,,0.0\n4,Yes,validation,1.0,1.0\n5,,sealed,0.0,";
    let actual = import_csv(&format!("x,y,holdout_role,pinned_threeway,holdout_class\n{rows}"), false);
    assert_eq!(actual.dataset.names.classes, ["no", "Yes"]);
    assert_eq!([actual.split.test_rows(0).rows(), actual.split.sealed().rows()], [[3], [4]]);
}

#[test]
fn sealed_rows_do_not_change_the_positive_class_on_reload() {
    let mut settings =
        parse_link("x=x&y=kind&task=classification&a=logistic&b=knn:1&split=threeway&final=45&stratify=1");
    let rows: String = (0..40).map(|row| format!("\n{row},{}", if row % 5 < 2 { "ill" } else { "well" })).collect();
    set_key(&mut settings, Key::Csv, &format!("x,kind{rows}"));
    assert_eq!(import_csv(&export_csv(&settings), false).scoring.positive, 0);
}

proptest! {
    #![proptest_config(create_proptest_config(1000))]

    #[test]
    fn an_exported_file_reloads_as_the_same_experiment(
        base in any_experiment(), edits in prop::option::of(any_edits()), open in 0..2,
        view in select(vec!["compare", "curves", "luck", "select"]), data in prop_oneof![50 => select(vec!["", "&useless=2", "&data=patients&rare=40"]), 1 => Just(PREPROCESSING_PARAMS)],
    ) {
        let settings = apply_edits(&parse_link(&format!("{}&view={view}&open={open}{data}", base.to_short_link())), &edits.unwrap_or_default());
        let first = assume_value!(build_split(&settings));
        let visible: Vec<f64> = first.list_visible_rows().into_iter().map(|row| first.data().y[row]).collect();
        // The reader rejects a constant target.
        prop_assume!(visible.len() >= 4 && visible.iter().any(|y| *y != visible[0]));
        let (second, link) = (import_csv(&export_csv(&settings), settings.final_test().open), settings.to_short_link());
        prop_assert_eq!(first.data().task, second.data().task, "{}", link);
        prop_assert_eq!(first.split.sealed().rows(), second.split.sealed().rows(), "{}", link);
        let list_scores = |split_data| evaluate_models(split_data, &settings).map(|outcome| outcome.map(|fit| (fit.scores.train, fit.scores.heldout, fit.scores.final_test)));
        prop_assert_eq!(list_scores(&first), list_scores(&second), "{}", link);
    }
}

#[test]
fn a_sealed_target_is_not_exported_and_stays_sealed() {
    let file = export_csv(&parse_link("split=threeway"));
    let sealed: Vec<_> =
        file.lines().filter(|line| line.contains("sealed")).filter_map(|line| line.split_once(',')).collect();
    assert_eq!(sealed.iter().map(|(_, rest)| *rest).collect::<Vec<_>>(), [",sealed,,,,"; 3]);
    let reloaded = import_csv(&file, true);
    assert!(reloaded.is_sealed() && reloaded.split.sealed().count() == 3);
}

#[test]
fn numeric_class_names_and_a_comment_like_column_name_round_trip() {
    let mut settings = parse_link("x=%231&y=kind&task=classification&a=logistic&b=knn:1");
    let rows: String = (0..20).map(|row| format!("\n{},{}", row * row, row % 2)).collect();
    set_key(&mut settings, Key::Csv, &format!("\"#1\",kind{rows}"));
    let reloaded = import_csv(&export_csv(&settings), false);
    assert_eq!((&reloaded.dataset.names.x[0][..], reloaded.data().task.classifies()), ("#1", true));
}

#[test]
fn an_svg_contains_no_character_that_xml_forbids() {
    let palette = Palette::from_tokens(|_| "#000000".into());
    let svg = Slide::new("a\u{ffff}b\u{1}<c>", &Figure::default()).render_svg(&palette, "", None).unwrap();
    assert!(svg.contains("a\u{fffd}b\u{fffd}&lt;c&gt;"), "{svg}");
}
