//! Invariants that hold for any data and any split.

use lab::descriptor::estimator::expand_grid;
use lab::descriptor::families::FAMILIES;
use lab::settings::{Key, Settings};
use proptest::prelude::*;
use proptest::sample::select;
use stats::budget::{WorkBudget, block_on};
use stats::estimator::{EstimatorParams, Trainer};
use stats::evaluation::{EvaluationOptions, Evaluator};
use stats::splitter::{Fold, RowSet, Split};

use crate::support::*;

/// Link parameters for categorical and numeric features, both with missing values.
pub const PREPROCESSING_PARAMS: &str = "&data=penguins&x=sex&x=bill_length_mm&x=island&y=year&gaps=fill";

pub fn any_option(key: Key) -> impl Strategy<Value = &'static str> {
    select(key.list_options().iter().map(|choice| choice.name).collect::<Vec<_>>())
}

prop_compose! {
    pub fn any_experiment()(
        split in any_option(Key::Split), data in select(vec!["line", "parabola", "sine", "step"]),
        n in 4..70, seed: u32, state: u32, k in 2..9, test in 1..=90, flags in [0..2, 0..2, 0..2],
    ) -> Settings {
        let [shuffle, stratify, seal] = flags;
        parse_link(&format!("split={split}&data={data}&n={n}&seed={seed}&state={state}&k={k}&test={test}&repeats=3&shuffle={shuffle}&stratify={stratify}&seal={seal}"))
    }
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn folds_partition_the_rows(settings in any_experiment()) {
        // A forward fold excludes the rows that are later than its test rows.
        let split_data = assume_value!(build_split(&settings).ok().filter(|_| settings.get(Key::Split).to_text() != "forward"));
        let (split, all_rows) = (&split_data.split, (0..settings.data().n).collect::<Vec<_>>());
        let sort_rows = |mut rows: Vec<usize>| { rows.sort_unstable(); rows };
        for fold in 0..split.fold_count() {
            prop_assert_eq!(&sort_rows([split.train_rows(fold).rows(), split.test_rows(fold).rows(), split.sealed().rows()].concat()), &all_rows);
        }
        if matches!(settings.get(Key::Split).to_text().as_str(), "kfold" | "loo") {
            let test_rows = (0..split.fold_count()).flat_map(|fold| split.test_rows(fold).rows());
            prop_assert_eq!(sort_rows(test_rows.chain(split.sealed().rows()).collect()), all_rows);
        }
    }

    #[test]
    fn corrupting_held_out_rows_never_changes_the_fit(settings in any_experiment(), data in select(vec!["", "&useless=2", "&data=patients", PREPROCESSING_PARAMS]), grid_index in 0..4_usize) {
        let settings = parse_link(&(settings.to_short_link() + data));
        let split_data = assume_value!(build_split(&settings));
        let (split, estimators) = (&split_data.split, FAMILIES.iter().map(|family| expand_grid(family.get_default_params())).map(|grid| grid[grid_index % grid.len()]));
        for fold in 0..split.fold_count().min(4) {
            let mut corrupt = split_data.data().clone();
            for row in [split.test_rows(fold).rows(), split.sealed().rows()].concat() {
                corrupt.x.values[row * corrupt.x.width..][..corrupt.x.width].fill(if corrupt.kinds.is_complete_numeric() { -1e6 * row as f64 } else { 50.0 });
                corrupt.y[row] = if corrupt.task.classifies() { 1.0 - corrupt.y[row] } else { 1e9 };
            }
            for params in estimators.clone() {
                let fit = |data| block_on(Trainer::new(split.create_training_set(data, fold), split_data.scoring).fit(params, &WorkBudget::default())).map(|fit| fit.model);
                prop_assert_eq!(fit(split_data.data()), fit(&corrupt));
            }
        }
    }

    #[test]
    fn training_error_never_rises_with_degree(settings in any_experiment()) {
        let split_data = assume_value!(build_split(&settings));
        let estimators: Vec<EstimatorParams> = (0..=15).map(EstimatorParams::from_degree).collect();
        let outcomes = block_on(split_data.create_evaluator(EvaluationOptions::default(), &WorkBudget::default()).run(&estimators));
        let errors: Vec<f64> = outcomes.iter().map_while(|outcome| outcome.as_ref().ok()?.scores.train).collect();
        prop_assert!(errors.windows(2).all(|pair| pair[1] <= pair[0] * (1.0 + 1e-9)), "{errors:?}");
    }

    #[test]
    fn the_leave_one_out_shortcut_equals_refitting(n in 5..40_usize, seed: u32, degree in 0..=15_usize) {
        let split_data = build_split(&parse_link(&format!("split=loo&data=sine&n={n}&seed={seed}"))).unwrap();
        let (estimators, budget) = ([EstimatorParams::from_degree(degree.min(n - 2))], &WorkBudget::default());
        let shortcut = block_on(split_data.create_evaluator(EvaluationOptions { details: true, ..EvaluationOptions::default() }, budget).run(&estimators)).remove(0).unwrap();
        for (row, fold) in shortcut.details.folds.iter().enumerate() {
            let split = &Split::from_test_rows(n, &[row]);
            let evaluator = Evaluator { split, ..split_data.create_evaluator(EvaluationOptions::default(), budget) };
            let refit = block_on(evaluator.run(&estimators)).remove(0).unwrap().scores;
            assert_close(fold.heldout.unwrap(), refit.heldout.unwrap(), "held out");
            assert_close(fold.train.unwrap(), refit.train.unwrap(), "train");
        }
    }

    #[test]
    fn raising_n_adds_points_and_moves_none(n in 4..50_usize, extra_count in 1..50_usize, seed: u32) {
        let [few, many] = [n, n + extra_count].map(|n| build_split(&parse_link(&format!("split=none&n={n}&seed={seed}"))).unwrap());
        prop_assert_eq!(few.data(), &many.data().select_rows(&(0..n).collect::<Vec<_>>()));
    }
}

#[test]
fn a_fold_fits_only_its_training_rows() {
    // The line through the first two points is y = x, so the last has a residual of 2. The third is in neither set.
    let data = &create_dataset(&[0.0, 1.0, 2.0, 3.0], &[0.0, 1.0, 1e9, 5.0]);
    let fold = Fold::new(RowSet::new(4, &[0, 1]), RowSet::new(4, &[3]));
    let (split, budget) = (&Split::from_folds(4, &[], vec![fold], false), &WorkBudget::default());
    let evaluator = Evaluator::with_defaults(data, split, budget);
    assert_close(
        block_on(evaluator.run(&[EstimatorParams::from_degree(1)])).remove(0).unwrap().scores.heldout.unwrap(),
        4.0,
        "held out",
    );
}
