//! An axis of dates, with its ticks on whole years, months, days or hours.

use chrono::Datelike;

use super::Axis;
use crate::i18n::date::{compute_month_start, format_iso, to_datetime};

const MAX_TICKS: f64 = 5.0;

pub fn with_date_ticks(axis: Axis) -> Axis {
    let Some(start) = to_datetime(axis.min) else { return axis };
    let min_step = (axis.max - axis.min) / MAX_TICKS;
    let ticks: Vec<(f64, String)> = match [1.0 / 1440.0, 1.0 / 144.0, 1.0 / 24.0, 0.25, 1.0, 2.0, 7.0, 14.0]
        .into_iter()
        .find(|days| *days >= min_step)
    {
        Some(step) => (0..7)
            .map(|index| ((axis.min / step).ceil() + f64::from(index)) * step)
            .map(|day| (day, format_iso(day)))
            .collect(),
        None => {
            let step = [1, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000]
                .into_iter()
                .find(|months| f64::from(*months) * 30.5 >= min_step)
                .unwrap_or(24_000);
            let days = (0..8).filter_map(|index| {
                compute_month_start(((12 * start.year() + start.month0() as i32) / step + index) * step)
            });
            days.map(|day| (day, format_iso(day).chars().take(if step < 12 { 7 } else { 4 }).collect())).collect()
        }
    };
    Axis { ticks: ticks.into_iter().filter(|(day, _)| (axis.min..=axis.max).contains(day)).collect(), ..axis }
}
