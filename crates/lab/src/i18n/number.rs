//! Number formatting with the current language's separators.

use super::Language;
use crate::t;

pub(super) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// `value` with a fixed number of decimals. Never "−0".
pub fn format_fixed(value: f64, decimals: usize) -> String {
    let language = Language::current();
    let digits = format!("{:.decimals$}", value.abs());
    let int_len = digits.find('.').unwrap_or(digits.len());
    let is_negative = value < 0.0 && digits.bytes().any(|digit| digit > b'0');
    let mut text = String::from(if is_negative { "−" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && index < int_len && int_len >= language.min_grouped_digits && (int_len - index) % 3 == 0 {
            text.push(language.group_mark);
        }
        text.push(if digit == '.' { language.decimal_mark } else { digit });
    }
    text
}

/// Every digit of `value` and no group separator, so that the text has one reading after an edit.
pub fn format_editable(value: f64) -> String {
    value.to_string().replace('.', &Language::current().decimal_mark.to_string())
}

pub fn format_count(value: usize) -> String {
    format_fixed(value as f64, 0)
}

/// The base-10 exponent of the leading digit.
pub fn magnitude(value: f64) -> i32 {
    if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 }
}

pub fn format_superscript(exponent: i32) -> String {
    exponent
        .to_string()
        .chars()
        .map(|character| character.to_digit(10).map_or('⁻', |digit| SUPERSCRIPTS[digit as usize]))
        .collect()
}

/// Rounds `value` to `digits` significant digits, as (mantissa from 1 to 10, base-10 exponent).
fn to_scientific(value: f64, digits: usize) -> (f64, i32) {
    let exponent = magnitude(value);
    let unit = 10f64.powi(digits as i32 - 1);
    let mantissa = (value / 10f64.powi(exponent) * unit).round() / unit;
    if mantissa.abs() >= 10.0 { (mantissa / 10.0, exponent + 1) } else { (mantissa, exponent) }
}

pub fn round_significant(value: f64, digits: usize) -> f64 {
    let (mantissa, exponent) = to_scientific(value, digits);
    mantissa * 10f64.powi(exponent)
}

fn trim_trailing_zeros(mut text: String) -> String {
    let separator = Language::current().decimal_mark;
    if text.contains(separator) {
        text.truncate(text.trim_end_matches('0').trim_end_matches(separator).len());
    }
    text
}

/// At most `digits` significant digits, without trailing zeros. Extreme magnitudes use scientific notation.
pub fn format_compact(value: f64, digits: usize) -> String {
    if !value.is_normal() {
        return if value.is_finite() { "0".into() } else { t!(number_too_large) };
    }
    let (mantissa, exponent) = to_scientific(value, digits);
    if (-4..(digits as i32).max(7)).contains(&exponent) {
        return trim_trailing_zeros(format_fixed(value, (digits as i32 - 1 - exponent).max(0) as usize));
    }
    match trim_trailing_zeros(format_fixed(mantissa, digits - 1)).as_str() {
        "1" => format!("10{}", format_superscript(exponent)),
        mantissa => format!("{mantissa}×10{}", format_superscript(exponent)),
    }
}

/// Formats an MSE with three significant digits. Values from 0.001 to 1 all get four decimals, so that a column aligns.
pub fn format_mse(value: f64) -> String {
    match magnitude(round_significant(value, 3)) {
        _ if value == 0.0 => "0".into(),
        -3..=-1 => format_fixed(value, 4),
        exponent @ -4..=6 => format_fixed(value, (2 - exponent).max(0) as usize),
        _ => format_compact(value, 3),
    }
}

pub fn format_signed(value: f64, format_value: impl Fn(f64) -> String) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, format_value(value))
}

/// `fraction` runs from 0 to 1.
pub fn format_percent(fraction: f64, decimals: usize) -> String {
    t!(percent, number = format_fixed(100.0 * fraction, decimals))
}

/// Formats the ratio of two errors.
pub fn format_ratio(value: f64) -> String {
    match value {
        ..0.1 => format_compact(value, 2),
        // A ratio is not rounded to 1, which would mean equal errors.
        0.995..1.005 if value != 1.0 => format_fixed(value, (1 - magnitude(value - 1.0)).clamp(3, 9) as usize),
        ..1.5 => format_fixed(value, 2),
        ..10.0 => format_fixed(value, 1),
        _ => format_compact(round_significant(value, 2), 2),
    }
}
