//! Penalties, trees, cosines and the bootstrap.

use lab::export::rows::write_csv;
use lab::settings::{Key, Settings};
use lab::view_model::Block;
use lab::views::compare::Body;
use proptest::prelude::*;
use stats::budget::{WorkBudget, block_on};
use stats::dataset::{Dataset, Features, Task};
use stats::estimator::penalty::{compute_penalty_range, list_penalties};
use stats::estimator::{EstimatorParams, FittedEstimator, Term, Trainer};
use stats::random::RandomState;
use stats::summary::mean;

use crate::support::*;

fn fit_model(trainer: &mut Trainer, params: EstimatorParams) -> FittedEstimator {
    block_on(trainer.fit(params, &WorkBudget::default())).unwrap().model
}

/// The cells of the table of coefficients of the model at `index`.
fn list_coefficient_cells(link: &str, index: usize) -> Vec<Vec<String>> {
    let body: Body = compute_body(&parse_link(link));
    let Block::Cards(cards) = &body.parameters[0] else { panic!("{link} has no cards") };
    let Block::Table(table) = &cards[index][0] else { panic!("{link} has no table") };
    table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.content.text.clone()).collect()).collect()
}

#[test]
fn scores_bias_and_variance_match_scikit_learn() {
    for case in load_fixture("complexity.json") {
        let link = case["link"].as_str().unwrap();
        let actual = compute_scores(&parse_link(link));
        for (path, expected) in case["scores"].as_object().unwrap() {
            let context = format!("{link} {path}");
            assert_close(actual.find(path).expect(&context).value, expected.as_f64().unwrap(), &context);
        }
    }
}

#[test]
fn the_default_lasso_zeroes_the_two_highest_powers() {
    let scaled: Vec<String> =
        list_coefficient_cells("b=lasso:5:0.01&coefficients=1", 1).into_iter().map(|row| row[2].clone()).collect();
    assert!(scaled[4..] == ["0", "0"] && scaled[1] != "0", "{scaled:?}");
    assert!((compute_scores(&parse_link("b=lasso:5:0.01")).find("b.true").unwrap().value - 0.070).abs() < 5e-4);
}

#[test]
fn coefficients_and_their_bootstrap_errors_match_the_published_ones() {
    // An Introduction to Statistical Learning, section 5.3.4: 39.94 and −0.1578, with bootstrap errors of 0.84 and 0.0073.
    let cells = list_coefficient_cells("data=auto&split=bootstrap&repeats=1000&b=poly:2", 0);
    assert_eq!([&cells[0][1], &cells[1][1]], ["39.9", "−0.158"]);
    for (row, published) in cells.iter().zip([0.84, 0.0073]) {
        assert!((row[3].parse::<f64>().unwrap() / published - 1.0).abs() < 0.07, "{row:?}");
    }
}

#[test]
fn a_network_that_continues_its_training_equals_a_new_one() {
    let data = build_split(&parse_link("data=sine&n=230")).unwrap().data().clone();
    let mut shared = create_trainer(&data);
    for epochs in [1, 7, 30, 7] {
        let params = EstimatorParams::Network { units: 5, epochs };
        assert_eq!(fit_model(&mut shared, params), fit_model(&mut create_trainer(&data), params));
    }
}

#[test]
fn an_exported_bootstrap_opens_with_the_same_samples() {
    for options in ["", "&seal=1", "&edits=d3,a0.5:2"] {
        let settings = parse_link(&format!("split=bootstrap&state=9&repeats=6&n=30&b=poly:2{options}"));
        let csv = run_to_completion(&create_inputs(&settings), write_csv).unwrap();
        let mut opened = parse_link("split=bootstrap&repeats=6&b=poly:2&x=x&y=y");
        set_key(&mut opened, Key::Seal, &settings.get(Key::Seal).to_text());
        set_key(&mut opened, Key::Csv, &csv);
        set_key(&mut opened, Key::Pinned, "1");
        let [expected, actual] =
            [&settings, &opened].map(|settings| compute_scores(settings).find("b.heldout").unwrap().value);
        assert_close(actual, expected, options);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    /// The Karush–Kuhn–Tucker conditions prove a lasso solution optimal. The columns are correlated or dependent.
    #[test]
    fn the_lasso_is_optimal_along_its_whole_path(seed: u32, row_count in 2..40_usize, width in 2..20_usize, has_copy: bool) {
        let mut random = RandomState::new(seed);
        let (mut values, mut y) = (Vec::new(), Vec::new());
        for _ in 0..row_count {
            let shared = random.normal();
            let mut row: Vec<f64> = (0..width).map(|_| (2.0 * shared + random.normal()).round()).collect();
            row[0] = if has_copy { -row[1] } else { row[0] };
            y.push((row[0] - 2.0 * row[width - 1] + random.normal()).round());
            values.extend(row);
        }
        let (data, budget) = (Dataset::new(Features { values, width }, y, Task::Regression), WorkBudget::default());
        let mut trainer = create_trainer(&data);
        let range = block_on(compute_penalty_range(EstimatorParams::Lasso { degree: 1, penalty: 0.0 }, trainer.training(), &budget)).unwrap();
        for (index, penalty) in list_penalties(range).into_iter().enumerate() {
            let model = fit_model(&mut trainer, EstimatorParams::Lasso { degree: 1, penalty });
            let residuals: Vec<f64> = block_on(model.predict(&data.x, &budget)).iter().zip(&data.y).map(|(predicted, y)| y - predicted).collect();
            for coefficient in model.list_coefficients() {
                let Term::Feature(feature) = coefficient.term else { continue };
                let column = data.x.column(feature);
                let centred: Vec<f64> = column.iter().map(|value| value - mean(&column)).collect();
                let sd = mean(&centred.iter().map(|value| value * value).collect::<Vec<_>>()).sqrt().max(1e-9);
                let correlation = mean(&centred.iter().zip(&residuals).map(|(x, residual)| x * residual / sd).collect::<Vec<_>>());
                prop_assert!(correlation.abs() <= penalty + 1e-9, "{correlation} exceeds {penalty}");
                prop_assert!(coefficient.scaled.abs() < 1e-9 || (correlation - penalty * coefficient.scaled.signum()).abs() < 1e-9);
                prop_assert!(index > 0 || coefficient.scaled.abs() < 1e-12, "the strongest penalty must zero every coefficient");
            }
        }
    }

    #[test]
    fn a_bootstrap_draws_whole_groups_and_keeps_copies_together_in_inner_folds(state: u32, n in 40..90_usize, has_groups: bool, seal in 0..2) {
        let group = if has_groups { "&group=person" } else { "" };
        let settings: Settings = parse_link(&format!("data=patients&visits=2&n={n}&split=bootstrap&repeats=2&state={state}&seal={seal}{group}"));
        let split_data = build_split(&settings).unwrap();
        let (data, split) = (split_data.data(), &split_data.split);
        let counts: Vec<u8> = (0..n).filter_map(|row| split.count_copies(1, row)).collect();
        for (row, &count) in counts.iter().enumerate() {
            prop_assert_eq!(count == 0, split.test_rows(1).contains(row) || split.sealed().contains(row));
            prop_assert!(!has_groups || count == counts[row / 2 * 2]);
        }
        prop_assert!(has_groups || split.list_training_rows(1).len() == split.unsealed().count());
        let (inner_data, config) = split.create_training_set(data, 1).to_inner_cross_validation();
        let inner = block_on(config.split(&inner_data, &WorkBudget::default())).unwrap();
        for fold in 0..inner.fold_count() {
            let training = inner.train_rows(fold).rows();
            for test in inner.test_rows(fold).rows() {
                prop_assert!(training.iter().all(|&row| inner_data.x.row(row) != inner_data.x.row(test)));
            }
        }
    }
}
