//! Axis ranges and ticks. Every range is sanitized here, so callers never get a zero or infinite span.

use serde::{Deserialize, Serialize};

use crate::i18n::Language;
use crate::i18n::number::{format_compact, magnitude};
use crate::t;

/// Above this absolute value, arithmetic on a span could overflow.
const MAX_ABS_VALUE: f64 = 1e300;
/// Ticks whose spacing relative to their value is below this would get identical labels.
const MIN_RELATIVE_SPAN: f64 = 1e-13;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub min: f64,
    pub max: f64,
    pub log: bool,
    pub ticks: Vec<(f64, String)>,
    pub title: String,
}

impl Default for Axis {
    fn default() -> Self {
        Self::without_ticks(0.0, 1.0)
    }
}

fn sanitize_range(low: f64, high: f64) -> (f64, f64) {
    if low.is_nan() || high.is_nan() || low > high {
        return (0.0, 1.0);
    }
    let (low, high) = (low.clamp(-MAX_ABS_VALUE, MAX_ABS_VALUE), high.clamp(-MAX_ABS_VALUE, MAX_ABS_VALUE));
    let max_abs = low.abs().max(high.abs());
    match max_abs {
        ..1e-280 => (-1.0, 1.0),
        _ if high - low <= MIN_RELATIVE_SPAN * max_abs => (low - max_abs / 2.0, high + max_abs / 2.0),
        _ => (low, high),
    }
}

/// The smallest of 1, 2, 2.5 and 5 times a power of ten that is at least `min_step`.
fn compute_tick_step(min_step: f64) -> f64 {
    let unit = 10f64.powi(magnitude(min_step));
    [1.0, 2.0, 2.5, 5.0]
        .into_iter()
        .map(|step| step * unit)
        .find(|step| *step >= min_step * 0.999)
        .unwrap_or(10.0 * unit)
}

/// Rounds `value` to a power of ten that is at most 1/1000 of `span`.
pub(super) fn round_to_resolution(value: f64, span: f64) -> f64 {
    let exponent = magnitude(span) - 3;
    // Parsing the decimal string yields the `f64` nearest to the rounded value.
    format!("{}e{exponent}", (value / 10f64.powi(exponent)).round()).parse().map_or(value, |rounded: f64| rounded + 0.0)
}

impl Axis {
    /// No ticks and no title.
    pub fn without_ticks(low: f64, high: f64) -> Self {
        let (min, max) = sanitize_range(low, high);
        Self { min, max, log: false, ticks: Vec::new(), title: String::new() }
    }

    /// Covers `low` to `high`, widened to round numbers.
    pub fn linear(low: f64, high: f64) -> Self {
        let (low, high) = sanitize_range(low, high);
        let step = compute_tick_step((high - low) / 4.5);
        Self::with_step((low / step + 1e-9).floor() * step, (high / step - 1e-9).ceil() * step, step)
    }

    /// Covers `low` to `high` with a small margin. The ends are multiples of a minor step, so that they seldom change.
    pub fn fitted(low: f64, high: f64) -> Self {
        let (low, high) = sanitize_range(low, high);
        let (margin, step) = (0.04 * (high - low), compute_tick_step((high - low) / 25.0));
        Self::exact(((low - margin) / step).floor() * step, ((high + margin) / step).ceil() * step)
    }

    /// From exactly `low` to `high`.
    pub fn exact(low: f64, high: f64) -> Self {
        let (low, high) = sanitize_range(low, high);
        Self::with_step(low, high, compute_tick_step((high - low) / 5.5))
    }

    fn with_step(min: f64, max: f64, step: f64) -> Self {
        let first = (min / step - 1e-6).ceil();
        let digits = (magnitude(min.abs().max(max.abs())) - magnitude(step) + 2).clamp(1, 16) as usize;
        let values = (0..12).map(|index| (first + f64::from(index)) * step);
        // Four-digit values are often years, so they get no thousands separator.
        let separator = Some(Language::current().group_mark).filter(|_| min.abs().max(max.abs()) < 1e4);
        let format_label = |value: f64| {
            format_compact(value, digits).chars().filter(|character| Some(*character) != separator).collect()
        };
        let ticks = values.filter(|value| *value <= max + 1e-6 * step).map(|value| (value, format_label(value)));
        Self { ticks: ticks.collect(), ..Self::without_ticks(min, max) }
    }

    /// Covers `low` to `high` on a log scale. Falls back to a linear axis if the range is not positive.
    pub fn logarithmic(low: f64, high: f64) -> Self {
        if !(low > 1e-270 && high >= low) {
            return Self::linear(low.min(0.0), high);
        }
        let high = high.min(MAX_ABS_VALUE);
        let low = low.min(high);
        if high < 5.0 * low {
            let Self { ticks, .. } = Self::exact(low / 1.1, high * 1.1);
            return Self { log: true, ticks, ..Self::without_ticks(low / 1.1, high * 1.1) };
        }
        let decades = magnitude(high) - magnitude(low) + 1;
        let multiples: &[f64] = match high / low {
            ..40.0 => &[1.0, 2.0, 5.0],
            ..1000.0 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let (min, max) = (low / 1.25, high * 1.25);
        let powers = (magnitude(min)..=magnitude(max)).step_by(1 + decades as usize / 7);
        let values = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)));
        let ticks = values.filter(|value| (min..=max).contains(value)).map(|value| (value, format_compact(value, 2)));
        Self { min, max, log: true, ticks: ticks.collect(), title: String::new() }
    }

    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The title as it is drawn, which says if the scale is logarithmic. `None` if it is empty.
    pub fn format_title(&self) -> Option<String> {
        (!self.title.is_empty()).then(|| if self.log { t!(axis_log, title = self.title) } else { self.title.clone() })
    }

    /// Maps `min` to 0 and `max` to 1. On a log axis, a `value` of zero or less maps far below 0.
    #[inline]
    pub fn normalize(&self, value: f64) -> f64 {
        match self.log {
            true if value <= 0.0 => -1e3,
            true => (value / self.min).ln() / (self.max / self.min).ln(),
            false => (value - self.min) / (self.max - self.min),
        }
    }

    /// The inverse of [`Self::normalize`].
    pub fn denormalize(&self, fraction: f64) -> f64 {
        match self.log {
            true => self.min * ((self.max / self.min).ln() * fraction).exp(),
            false => self.min + (self.max - self.min) * fraction,
        }
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }
}
