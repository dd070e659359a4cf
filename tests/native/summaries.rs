//! Summary text and number formatting.

use lab::i18n::number::{format_compact, format_mse};
use lab::summary::equation::format_equation;
use lab::views::compare::verdict::Verdict;
use stats::budget::{WorkBudget, block_on};
use stats::estimator::{EstimatorParams, FittedEstimator};

use crate::support::*;

fn format_fitted_equation(x: &[f64], y: &[f64], degree: usize) -> String {
    let FittedEstimator::Polynomial(fitted) = block_on(
        create_trainer(&create_dataset(x, y)).fit(EstimatorParams::from_degree(degree), &WorkBudget::default()),
    )
    .unwrap()
    .model
    else {
        panic!("not a polynomial")
    };
    format_equation(&fitted).replace('\u{a0}', " ")
}

#[test]
fn verdicts_distinguish_the_diagnoses() {
    for (link, prefix) in [
        ("", "The line generalizes better. The polynomial overfits"),
        ("data=sine&n=200", "The polynomial generalizes better. The line underfits"),
        ("seed=1524&split=extrapolate", "The line generalizes better. The polynomial extrapolates badly"),
        ("seed=1524&split=none", "The line generalizes better."),
        ("data=engel&split=none", "Generalization cannot be measured here. No row is held out."),
        ("n=5000", "The two models tie."),
        ("noise=0", "The two models tie."),
        ("noise=0&data=parabola", "The polynomial generalizes better. The line underfits"),
        ("b=poly:15", "Only the line can be fitted"),
        ("a=poly:5", "Both panels show the same model."),
    ] {
        let (_, sentence) = evaluate_verdict(link);
        assert!(sentence.starts_with(prefix), "{link}: {sentence}");
    }
}

#[test]
fn on_linear_data_the_line_never_underfits_and_the_polynomial_wins_by_luck() {
    let (mut misleading_count, mut conclusive_count) = (0, 0);
    for seed in 111..1111 {
        let (verdict, sentence) = evaluate_verdict(&format!("seed={seed}"));
        assert!(!sentence.contains("NaN") && !sentence.contains("line underfits"), "{seed}: {sentence}");
        let Verdict::Compared(comparison) = verdict else { panic!("{seed}: {sentence}") };
        misleading_count += usize::from(sentence.contains("by chance, the polynomial"));
        conclusive_count += usize::from(comparison.winner == Some(1));
    }
    // The polynomial has the lower held-out error on 211 seeds, ties included, and the lower true error on 3.
    assert!(
        (150..=211).contains(&misleading_count) && conclusive_count <= 3,
        "{misleading_count} misleading, {conclusive_count} conclusive"
    );
}

#[test]
fn formatted_numbers_keep_their_significant_digits() {
    let formatted = [0.04391, 141.6512, 24.23151, -0.00304, 0.0, 295_323.04, 1.1204e7, 7.02e-5].map(format_mse);
    assert_eq!(formatted, ["0.0439", "142", "24.2", "−0.0030", "0", "295,323", "1.12×10⁷", "7.02×10⁻⁵"]);
    assert_eq!(
        [format_compact(9.9996e9, 3), format_compact(-1e-9, 2), format_compact(1500.0, 4)],
        ["10¹⁰", "−1×10⁻⁹", "1,500"]
    );
}

#[test]
fn an_equation_reproduces_its_curve() {
    assert_eq!(format_fitted_equation(&[1.0, 5.0, 10.0], &[50.0, 0.0, 50.0], 2), "ŷ = 2.5x² − 27.5x + 75");
    let years: Vec<f64> = (1960..=2020).map(f64::from).collect();
    let y: Vec<f64> = years.iter().map(|year| 2.0 * ((year - 1990.0) / 30.0).powi(5) + 7.0).collect();
    assert_eq!(format_fitted_equation(&years, &y, 5), "ŷ = 2u⁵ + 7, where u = (x − 1,990) / 30");
}

#[test]
fn the_verdict_reports_a_baseline_level_model_and_an_unlearnable_class() {
    for (link, expected) in [
        ("data=patients&n=1000&rare=5&b=knn:200&metric=balanced", "better than the baseline"),
        ("data=penguins&y=species&task=classification&split=kfold&k=2&shuffle=0", "A whole class is held out"),
        ("data=patients&n=200&split=extrapolate", "accuracy is 78.3%, against 58.3%"),
    ] {
        let (_, sentence) = evaluate_verdict(link);
        assert!(sentence.contains(expected) && !sentence.contains("by chance"), "{link}: {sentence}");
    }
}

#[test]
fn a_negligible_error_is_not_diagnosed_as_underfitting() {
    let (_, sentence) = evaluate_verdict("data=sine&a=poly:9&b=poly:11&noise=0");
    assert!(sentence.starts_with("Degree 11 generalizes better. On"), "{sentence}");
}

#[test]
fn noise_on_a_large_target_is_not_mistaken_for_rounding() {
    let compute_held_out_errors = |offset: f64| {
        let rows: String = (0..20).map(|row| format!("%0A{row},{}", offset + [0.3, -0.3][row % 2])).collect();
        let settings = parse_link(&format!("csv=x,y{rows}"));
        evaluate_models(&build_split(&settings).unwrap(), &settings)
            .map(|outcome| outcome.unwrap().scores.heldout.unwrap())
    };
    // Least squares is invariant to a shift of y. At 1.7e10, an `f64` is accurate to 2e-6.
    for (shifted, unshifted) in compute_held_out_errors(1.7e10).into_iter().zip(compute_held_out_errors(0.0)) {
        assert!((shifted / unshifted - 1.0).abs() < 1e-3, "{shifted}, expected {unshifted}");
    }
}
