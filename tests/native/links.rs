//! Links, and the constraints between settings.

use lab::settings::{Action, Key, Setting, Settings, TableColumns};
use lab::summary::errors;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

/// Values that many keys accept, and arbitrary text that none does.
fn any_value() -> impl Strategy<Value = String> {
    let names: Vec<&str> = Key::ALL.iter().flat_map(|key| key.list_options()).map(|choice| choice.name).collect();
    prop_oneof![
        select(names).prop_map(String::from),
        "[01]",
        "[0-9]{1,2}",
        "-?[0-4]\\.[0-9]{1,17}",
        "poly:1?[0-5](:0\\.0?[1-9])?",
        "logistic|(knn|forest|net):[1-9](:[1-9])?",
        "(n|noise|a)(,split)?",
        "\\PC{0,12}",
    ]
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn settings_round_trip_through_a_link(changes in prop::collection::vec((select(Key::ALL), any_value()), 0..150)) {
        let mut settings = Settings::default();
        for (key, value) in changes {
            settings = key.parse(&value).and_then(|setting| settings.apply(setting)).unwrap_or(settings);
        }
        prop_assert_eq!(Settings::from_link(&settings.to_short_link()), (settings.clone(), Default::default()));
        // A shared link names no copy of a file and no experiment to return to, since only this tab has them.
        let shared = settings.apply([Setting::Copy(None), Setting::Own(String::new())]).unwrap();
        prop_assert_eq!(Settings::from_link(&settings.to_full_link()), (shared, Default::default()));
    }

    #[test]
    fn any_text_parses_as_a_link_and_each_error_names_its_key(pairs in prop::collection::vec((select(Key::ALL), any_value()), 0..12), suffix in "\\PC*") {
        let link: String = pairs.iter().map(|(key, value)| format!("{}={value}&", key.name())).collect();
        let (settings, errors) = Settings::from_link(&(link + &suffix));
        prop_assert!(errors.rejected.iter().all(|error| errors::describe_link_value_error(error).contains(error.key.name())));
        prop_assert_eq!(Settings::from_link(&settings.to_short_link()).0, settings);
    }
}

#[test]
fn an_invalid_value_falls_back_to_the_default_and_is_reported() {
    for link in [
        "n=3",
        "n=20.5",
        "n=",
        "noise=0.255",
        "noise=NaN",
        "slope=inf",
        "slope=1e999",
        "seed=4294967296",
        "seed=0x10",
        "a=poly:16",
        "a=poly",
        "split=KFOLD",
        "seal=yes",
    ] {
        let (settings, errors) = Settings::from_link(link);
        assert_eq!(settings, Settings::default(), "{link}");
        assert_eq!(errors.rejected[0].key.name(), link.split('=').next().unwrap());
    }
    let message = errors::describe_link_value_error(&Settings::from_link("n=3").1.rejected[0]);
    assert!(message.contains("n accepts a whole number from 4 to 10,000"), "{message}");
}

#[test]
fn a_repeated_key_takes_its_last_value() {
    assert_eq!(parse_link("n=oops&n=50&n=60").data().n, 60);
}

#[test]
fn a_full_link_lists_every_key_that_affects_a_score() {
    let expected = "data=line&n=20&noise=0.25&slope=1&intercept=0&useless=0&seed=111&a=poly:1&b=poly:5&split=holdout&test=30&shuffle=1&stratify=0&state=42";
    assert_eq!(Settings::default().to_full_link(), expected);
    assert_eq!(Settings::default().to_short_link(), "");
}

#[test]
fn the_docs_list_every_key() {
    let docs = include_str!("../../docs/links.md");
    for key in Key::ALL {
        assert!(docs.contains(&format!("| `{}` |", key.name())), "{key:?}");
    }
}

#[test]
fn models_follow_the_task_kind_unless_a_link_sets_them() {
    let list_models = |settings: &Settings| [Key::A, Key::B].map(|key| settings.get(key).to_text());
    assert_eq!(list_models(&parse_link("data=patients")), ["logistic", "knn:1"]);
    assert_eq!(list_models(&parse_link("data=patients&a=poly:1")), ["poly:1", "knn:1"]);
    let mut settings = parse_link("a=forest:9&b=poly:7");
    set_key(&mut settings, Key::Data, "patients");
    assert_eq!(list_models(&settings), ["forest:9", "knn:1"]);
    set_key(&mut settings, Key::Data, "sine");
    assert_eq!(list_models(&settings), ["forest:9", "poly:5"]);
}

#[test]
fn a_contest_keeps_its_entries_and_reopens_on_other_data() {
    for (key, value) in [(Key::Noise, "0.3"), (Key::State, "1"), (Key::Public, "20")] {
        let mut contest = parse_link("view=contest&entries=poly:3&closed=1");
        set_key(&mut contest, key, value);
        assert_eq!((contest.contest().closed, contest.contest().entries.len()), (false, 1), "{key:?}");
    }
}

#[test]
fn new_features_preserve_the_look_count_and_view_changes_preserve_the_split() {
    let mut opened = parse_link("view=select&open=1&looks=1");
    set_key(&mut opened, Key::Useless, "2");
    assert_eq!((opened.final_test().open, opened.final_test().looks), (false, 1));

    let mut navigated = parse_link("split=kfold&shuffle=0&stratify=1&seal=1&open=1");
    let config = navigated.get_split_config();
    ["leaks", "contest", "compare"].into_iter().for_each(|view| set_key(&mut navigated, Key::View, view));
    assert_eq!(navigated.get_split_config(), config);
}

#[test]
fn an_out_of_range_value_rejects_the_whole_action() {
    assert_eq!(Settings::default().apply([Setting::Noise(0.5), Setting::N(0)]).unwrap_err().key, Key::N);
}

#[test]
fn a_new_file_reopens_the_contest_with_its_entries_but_an_awaited_one_keeps_its_link() {
    for (link, awaited) in [("data=sine&n=40", false), ("data=file&file=a.csv", true)] {
        let before = parse_link(&format!("view=contest&entries=poly:3&closed=1&{link}"));
        let columns = TableColumns { x: vec!["x".into()], y: "y".into(), ..TableColumns::default() };
        let table = Box::new(before.create_table_settings("a.csv", 1, awaited));
        let after = before.apply(Action::OpenFile { table, columns, awaited }).unwrap();
        assert_eq!((after.contest().closed, after.contest().entries.len()), (awaited, 1), "{link}");
    }
}
