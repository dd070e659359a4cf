//! Formats a fitted polynomial as an equation, with enough significant digits to reproduce its curve.

use stats::estimator::Polynomial;
use stats::summary::extent;

use crate::i18n::number::{format_compact, format_superscript, magnitude, round_significant};
use crate::t;

/// The maximum deviation of the formatted equation from the curve, as a fraction of the curve's range.
const TOLERANCE: f64 = 0.002;
const MAX_DIGITS_IN_RAW_X: usize = 7;

pub fn format_equation(polynomial: &Polynomial) -> String {
    if let Some(sum) = format_within_tolerance(polynomial, 0.0, 1.0, "x", MAX_DIGITS_IN_RAW_X) {
        return format!("ŷ = {sum}");
    }
    // Over years or dates, powers of x cancel each other, so x is centred and scaled first.
    let width = round_significant(polynomial.scale.half_width, 2);
    let unit = 10f64.powi(magnitude(width) - 1);
    let centre = (polynomial.scale.centre / unit).round() * unit;
    let sum = format_within_tolerance(polynomial, centre, width, "u", 15).unwrap_or_default();
    let shifted = format!("x {} {}", if centre < 0.0 { '+' } else { '−' }, format_compact(centre.abs(), 15));
    t!(
        equation_where,
        equation = format!("ŷ = {sum}"),
        variable = format!("u = ({shifted}) / {}", format_compact(width, 2))
    )
}

/// The sum of powers of (x − centre) / width with the fewest digits that meet `TOLERANCE`; 15 digits always pass.
fn format_within_tolerance(
    polynomial: &Polynomial,
    centre: f64,
    width: f64,
    variable: &str,
    max_digits: usize,
) -> Option<String> {
    let scale = polynomial.scale;
    let sample_points: Vec<f64> =
        (-16..=16).map(|step| scale.centre + scale.half_width * f64::from(step) / 16.0).collect();
    let curve = polynomial.evaluate(&sample_points);
    let (low, high) = extent(&curve);
    let max_deviation = TOLERANCE * (high - low).max(1e-3 * high.abs());
    let max_abs_input = ((scale.centre - centre).abs() + scale.half_width) / width;
    let exact = polynomial.compute_coefficients(centre, width);
    (3..=max_digits).find_map(|digits| {
        let is_significant =
            |power: usize| (exact[power] * max_abs_input.powi(power as i32)).abs() > 1e-6 * max_deviation;
        let coefficients: Vec<f64> = (0..exact.len())
            .map(|k| if is_significant(k) { round_significant(exact[k], digits) } else { 0.0 })
            .collect();
        let evaluate = |x: f64| coefficients.iter().rev().fold(0.0, |sum, weight| sum * (x - centre) / width + weight);
        let is_accurate = sample_points.iter().zip(&curve).all(|(&x, y)| (evaluate(x) - y).abs() <= max_deviation);
        (is_accurate || digits == 15).then(|| format_terms(&coefficients, variable, digits))
    })
}

/// `weights` starts with the constant term.
pub fn format_terms(weights: &[f64], variable: &str, digits: usize) -> String {
    let mut text = String::new();
    for (power, &weight) in weights.iter().enumerate().rev().filter(|(_, weight)| **weight != 0.0) {
        text += match (text.is_empty(), weight < 0.0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " +\u{a0}",
            (false, true) => " −\u{a0}",
        };
        let abs_weight = format_compact(weight.abs(), digits);
        if abs_weight != "1" || power == 0 {
            text += &abs_weight;
        }
        if power > 0 {
            text += variable;
        }
        if power > 1 {
            text += &format_superscript(power as i32);
        }
    }
    if text.is_empty() { "0".into() } else { text }
}
