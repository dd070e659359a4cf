//! Edited points.

use lab::experiment::fit::fit_fold;
use lab::settings::{Key, Settings};
use proptest::prelude::*;
use stats::budget::{WorkBudget, block_on};

use crate::properties::any_experiment;
use crate::support::*;

pub fn any_edits() -> impl Strategy<Value = String> {
    let edit = "m[0-9]:-?0\\.[1-9]:-?[0-3]\\.[1-9]|a0\\.[0-9]{2}:[0-2]|d[0-9]";
    prop::collection::vec(edit, 1..5).prop_map(|edits| edits.join(","))
}

pub fn apply_edits(settings: &Settings, edits: &str) -> Settings {
    let mut settings = settings.clone();
    set_key(&mut settings, Key::Edits, edits);
    settings
}

proptest! {
#![proptest_config(create_proptest_config(200))]

#[test]
fn edits_preserve_every_role(settings in any_experiment(), edits in any_edits()) {
    let before = assume_value!(build_split(&settings).ok());
    let after = build_split(&apply_edits(&settings, &edits)).unwrap();
    for row in 0..after.data().row_count() {
        let original_id = Some(after.dataset.get_id(row)).filter(|id| *id < settings.data().n);
        prop_assert_eq!(after.split.sealed().contains(row), original_id.is_some_and(|original_id| before.split.sealed().contains(original_id)));
        prop_assert_eq!(after.split.count_copies(0, row), before.split.count_copies(0, original_id.unwrap_or(0)).map(|count| if original_id.is_some() { count } else { 1 }));
        // Under a forward split, an added row joins the block of its time.
        if !after.split.leaves_one_out() && (original_id.is_some() || !after.config.respects_time_order()) {
            prop_assert_eq!(after.split.find_test_folds(row), original_id.map(|original_id| before.split.find_test_folds(original_id)).unwrap_or_default());
        }
    }
}

}

#[test]
fn moving_a_held_out_point_never_changes_the_fit() {
    for link in ["", "split=extrapolate", "stratify=1&n=40", "split=forward"] {
        let settings = parse_link(link);
        let before = build_split(&settings).unwrap();
        let test_row = before.split.test_rows(0).rows()[0];
        let after = build_split(&apply_edits(&settings, &format!("m{test_row}:-0.9:5"))).unwrap();
        let [before, after] = [before, after].map(|split_data| {
            let model =
                block_on(fit_fold(&split_data, settings.get_model_pair()[0], 0, &WorkBudget::default())).unwrap();
            (model, evaluate_models(&split_data, &settings)[0].as_ref().unwrap().scores.heldout)
        });
        assert!(before.0 == after.0 && before.1 != after.1, "{link}");
    }
}

#[test]
fn a_reshuffle_includes_added_points() {
    let mut settings = apply_edits(&parse_link("n=10&test=50"), "a0.1:0,a0.2:0");
    assert_eq!(build_split(&settings).unwrap().split.test_rows(0).count(), 5);
    set_key(&mut settings, Key::State, "1");
    assert_eq!(build_split(&settings).unwrap().split.test_rows(0).count(), 6);
}

#[test]
fn a_fold_whose_held_out_points_are_deleted_has_no_score() {
    let settings = parse_link("split=kfold&shuffle=0&edits=d0,d1,d2,d3");
    let [line, _] = evaluate_models(&build_split(&settings).unwrap(), &settings).map(Result::unwrap);
    let scores: Vec<_> = line.details.folds.iter().map(|fold| fold.heldout).collect();
    assert_eq!(scores[0], None);
    assert_close(line.scores.folds.unwrap().mean, scores.iter().flatten().sum::<f64>() / 4.0, "mean of the folds");
}
