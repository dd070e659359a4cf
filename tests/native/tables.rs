//! Real tables, from their bytes to their scores.

use std::sync::Arc;

use lab::experiment::{SplitDataset, take_dataset};
use lab::i18n::strip_markup;
use lab::settings::{ColumnChoice, Settings};
use lab::summary::{names, parse_warnings};
use proptest::prelude::*;
use reader::ParsedTable;
use stats::budget::{WorkBudget, block_on};
use stats::dataset::{Dataset, FeatureKinds, Features, Task};
use stats::estimator::EstimatorParams;
use stats::summary::mean;

use crate::support::*;

fn open_table(file: &[u8], settings: &Settings) -> (ParsedTable, SplitDataset) {
    let mut parsed = reader::read(file, &settings.table().to_query().request).unwrap();
    let dataset = Arc::new(take_dataset(&mut parsed).unwrap());
    (parsed, split_table(settings, Some(dataset)).unwrap())
}

#[test]
fn every_edge_case_table_gives_the_expected_score_by_default_or_with_the_alternative_parse() {
    for case in load_fixture("tables/cases.json") {
        let name = case["file"].as_str().unwrap();
        let file = std::fs::read(format!("tests/fixtures/tables/{name}")).unwrap();
        let mut settings = parse_link(&format!("data=file&{}", case["link"].as_str().unwrap()));
        let (mut parsed, mut split_data) = open_table(&file, &settings);
        if case["rows"].as_u64() != Some(split_data.data().row_count() as u64) {
            assert!(case["doubtful"] == true, "{name}: {} rows", split_data.data().row_count());
            let warning = parsed.doubts.first().unwrap_or_else(|| panic!("{name}: no parse warning")).clone();
            assert!(
                strip_markup(&parse_warnings::describe_warning(&warning)).contains(&warning.cell)
                    && !parse_warnings::describe_alternative(&warning).is_empty()
            );
            if case["rows"].is_null() {
                continue;
            }
            settings = settings.apply(settings.table().with_alternative_parse(warning)).unwrap();
            (parsed, split_data) = open_table(&file, &settings);
        }
        let scores = evaluate_models(&split_data, &settings)[0].as_ref().unwrap().scores;
        match case["train"].as_f64() {
            Some(train) => assert_close(scores.train.unwrap(), train, name),
            None => assert_close(1.0 - scores.heldout.unwrap(), case["heldout"].as_f64().unwrap(), name),
        }
        if let Some(names) = case["names"].as_array() {
            assert_eq!(names, &[&parsed.x[0][..], &parsed.y]);
        }
    }
}

#[test]
fn categorical_encoding_and_imputation_match_scikit_learn() {
    for case in load_fixture("prepared.json") {
        let link = case["link"].as_str().unwrap();
        let settings = parse_link(link);
        let scores = evaluate_models(&build_split(&settings).unwrap(), &settings)[0].as_ref().unwrap().scores;
        assert_close(scores.heldout.unwrap(), case["heldout"].as_f64().unwrap(), link);
        assert_close(scores.baseline.unwrap(), case["baseline"].as_f64().unwrap(), link);
    }
}

#[test]
fn toggling_all_features_selects_and_then_deselects_them() {
    let mut settings = parse_link("data=file&y=body_mass_g&x=flipper_length_mm");
    let file = std::fs::read("assets/samples/penguins.csv").unwrap();
    for (feature_count, title) in [(7, "Linear model"), (1, "Straight line")] {
        let choice = ColumnChoice::new(&settings, &open_table(&file, &settings).0);
        settings = settings.apply(choice.toggle_all_features()).unwrap();
        assert_eq!(open_table(&file, &settings).1.data().x.width, feature_count);
        assert_eq!(names::format_title(settings.get_model_pair()[0], settings.get_task_kind()), title);
    }
}

fn fit_and_predict(data: &Dataset, params: EstimatorParams, features: &Features) -> Vec<f64> {
    let budget = &WorkBudget::default();
    block_on(block_on(create_trainer(data).fit(params, budget)).unwrap().model.predict(features, budget))
}

#[test]
fn neighbours_that_are_equidistant_in_decimal_tie() {
    assert_eq!(
        fit_and_predict(
            &create_dataset(&[0.1, 0.3, 0.9], &[1.0, 2.0, 3.0]),
            EstimatorParams::Neighbours { k: 1 },
            &Features::from_column(vec![0.2])
        ),
        [1.0]
    );
}

proptest! {
    #![proptest_config(create_proptest_config(5000))]

    /// Least squares leaves residuals that sum to zero in every category. With one feature, the minimum-norm weights
    /// also give an unseen category the unweighted mean of the categories' means.
    #[test]
    fn a_linear_model_of_categorical_features_is_least_squares(
        rows in prop::collection::vec(([0..5_u8, 0..2, 0..3], -9..9_i8), 2..25), width in 1..=3_usize,
    ) {
        let x = Features { values: rows.iter().flat_map(|row| &row.0[..width]).map(|category| f64::from(*category)).collect(), width };
        let y = rows.iter().map(|row| f64::from(row.1)).collect();
        let data = &Dataset { kinds: FeatureKinds { categorical_mask: 7, has_missing_values: false }, ..Dataset::new(x, y, Task::Regression) };
        let (fitted, mut means) = (fit_and_predict(data, EstimatorParams::from_degree(1), &data.x), Vec::new());
        for (feature, category) in (0..width).flat_map(|feature| (0..5).map(move |category| (feature, category))) {
            let category_rows: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].0[feature] == category).collect();
            prop_assert!(category_rows.iter().map(|&row| data.y[row] - fitted[row]).sum::<f64>().abs() < 1e-9);
            means.extend(category_rows.first().map(|&row| fitted[row]));
        }
        if width == 1 {
            prop_assert!((fit_and_predict(data, EstimatorParams::from_degree(1), &Features::from_column(vec![9.0]))[0] - mean(&means)).abs() < 1e-9);
        }
    }
}
