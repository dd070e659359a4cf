//! Dates, stored as days since 1970-01-01 and formatted as ISO 8601 in every language.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Timelike};

const MS_PER_DAY: f64 = 86_400_000.0;

pub fn to_datetime(days: f64) -> Option<NaiveDateTime> {
    Some(DateTime::from_timestamp_millis((days * MS_PER_DAY).round() as i64)?.naive_utc())
}

/// The first day of a month, in days since 1970. `months` counts from January of year 0.
pub fn compute_month_start(months: i32) -> Option<f64> {
    let date = NaiveDate::from_ymd_opt(months.div_euclid(12), months.rem_euclid(12) as u32 + 1, 1)?;
    Some(f64::from(date.to_epoch_days()))
}

/// Omits the time at midnight, and the seconds if they and the milliseconds are zero.
pub fn format_iso(days: f64) -> String {
    let Some(time) = to_datetime(days) else { return days.to_string() };
    let (millisecond, date) =
        (time.nanosecond() / 1_000_000, format!("{:04}-{:02}-{:02}", time.year(), time.month(), time.day()));
    match (time.hour(), time.minute(), time.second(), millisecond) {
        (0, 0, 0, 0) => date,
        (hour, minute, 0, 0) => format!("{date} {hour:02}:{minute:02}"),
        (hour, minute, second, millisecond) => format!("{date} {hour:02}:{minute:02}:{second:02}.{millisecond:03}"),
    }
}
