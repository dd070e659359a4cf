//! Dates as people write them, read as days since 1970, and times of day, read as hours.

use chrono::{DateTime, NaiveDate, NaiveTime};

/// In English, Spanish and both Polish cases. Three letters or more of any will do.
const MONTHS: [&str; 12] = [
    "january enero styczeń stycznia",
    "february febrero luty lutego",
    "march marzo marzec marca",
    "april abril kwiecień kwietnia",
    "may mayo maja",
    "june junio czerwiec czerwca",
    "july julio lipiec lipca",
    "august agosto sierpień sierpnia",
    "september septiembre setiembre wrzesień września",
    "october octubre październik października pazdziernik",
    "november noviembre listopada",
    "december diciembre grudzień grudnia",
];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
const MS_PER_DAY: f64 = 86_400_000.0;
/// Two-digit years count from here, unless their column shows that they run across it.
pub const USUAL_FIRST_YEAR: i32 = 1950;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// One or two digits.
    Short {
        value: u32,
        is_padded: bool,
    },
    Year(i32),
    Month(u32),
    /// The M of 2021M03, or the Q of 2021Q1: how many months the period has.
    Period(u32),
}

/// The value with the month first, and with the day first. Two-digit years lie in the century from `first_year`.
pub fn readings(cell: &str, first_year: i32) -> [Option<f64>; 2] {
    if !(6..=48).contains(&cell.len()) || !cell.contains(|sign: char| sign.is_ascii_digit()) {
        return [None; 2];
    }
    if let Ok(moment) = DateTime::parse_from_rfc3339(cell) {
        return [Some(moment.timestamp_millis() as f64 / MS_PER_DAY); 2];
    }
    let bare = cell.split(" GMT").next().unwrap_or(cell).trim_end_matches(" UTC").trim_end_matches(" r.");
    let Some((date, time)) = date_and_time(bare.split_once("day, ").map_or(bare, |(_weekday, date)| date)) else {
        return [None; 2];
    };
    let days = |date: NaiveDate| date.and_time(time).and_utc().timestamp_millis() as f64 / MS_PER_DAY;
    dates(date, first_year).unwrap_or_default().map(|date| date.map(days))
}

pub fn hours(cell: &str) -> Option<f64> {
    let time = cell.starts_with(|sign: char| sign.is_ascii_digit()).then(|| time(cell))??;
    Some((time - NaiveTime::MIN).num_milliseconds() as f64 / 3_600_000.0)
}

fn time(text: &str) -> Option<NaiveTime> {
    text.contains(':').then(|| TIMES.iter().find_map(|format| NaiveTime::parse_from_str(text, format).ok()))?
}

fn date_and_time(cell: &str) -> Option<(&str, NaiveTime)> {
    if let Some(colon) = cell.find(':') {
        let end = cell[..colon].rfind([' ', 'T'])?;
        return Some((&cell[..end], time(&cell[end + 1..])?));
    }
    let dotted = |(date, time)| Some((date, NaiveTime::parse_from_str(time, "%H.%M.%S").ok()?));
    cell.rsplit_once(' ').and_then(dotted).or(Some((cell, NaiveTime::MIN)))
}

fn parts(text: &str) -> Option<Vec<Part>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|sign: char| !sign.is_alphanumeric() || sign.is_ascii_digit() != first.is_ascii_digit());
        let (run, after) = rest.split_at(end.unwrap_or(rest.len()).max(first.len_utf8()));
        match (run.parse::<u32>(), run.len()) {
            (Ok(value), 1 | 2) => parts.push(Part::Short { value, is_padded: run.len() == 2 }),
            (Ok(year @ 1000..), 4) => parts.push(Part::Year(year as i32)),
            _ if " -/.,'".contains(first) => {}
            _ => match &run.to_lowercase()[..] {
                "de" | "del" | "r" => {}
                "m" => parts.push(Part::Period(1)),
                "q" | "t" | "k" | "kw" => parts.push(Part::Period(3)),
                word => {
                    let is_named = |names: &&str| word.len() > 2 && names.split(' ').any(|name| name.starts_with(word));
                    parts.push(Part::Month(MONTHS.iter().position(is_named)? as u32 + 1));
                }
            },
        }
        rest = after;
    }
    Some(parts)
}

/// As in 20240131. Outside these two centuries, eight digits are more likely an amount or a code.
pub fn compact(text: &str) -> Option<NaiveDate> {
    let could_be = text.len() == 8 && (text.starts_with("19") || text.starts_with("20"));
    could_be.then(|| NaiveDate::parse_from_str(text, "%Y%m%d").ok())?
}

fn dates(text: &str, first_year: i32) -> Option<[Option<NaiveDate>; 2]> {
    use Part::{Month, Period, Short, Year};
    if let Some(date) = compact(text) {
        return Some([Some(date); 2]);
    }
    let full = |year: Part| match year {
        Year(year) => Some(year),
        Short { value, is_padded: true } => Some(first_year + (value as i32 - first_year).rem_euclid(100)),
        _ => None,
    };
    let on = |year: Part, month: u32, day: u32| NaiveDate::from_ymd_opt(full(year)?, month, day);
    // Digits alone are a date only if a date's signs join them.
    let (is_joined, has_dots) =
        (!text.contains([' ', ',', '\'']) && text.starts_with(|sign: char| sign.is_ascii_digit()), text.contains('.'));
    let date = match parts(text)?[..] {
        [year @ Year(_), Short { value: month, .. }, Short { value: day, .. }] if is_joined => on(year, month, day),
        // Nobody writes the month first with dots.
        [Short { value: day, .. }, Short { value: month, .. }, year] if is_joined && has_dots => on(year, month, day),
        [Short { value: first, .. }, Short { value: second, .. }, year] if is_joined => {
            return Some([on(year, first, second), on(year, second, first)]);
        }
        [year @ Year(_), Short { value: month, is_padded: true }] if is_joined && !has_dots => on(year, month, 1),
        [Short { value: month, is_padded: true }, year @ Year(_)] if is_joined => on(year, month, 1),
        [Short { value: day, .. }, Month(month), year]
        | [Month(month), Short { value: day, .. }, year]
        | [year @ Year(_), Month(month), Short { value: day, .. }] => on(year, month, day),
        [Month(month), year @ Year(_)] | [year @ Year(_), Month(month)] => on(year, month, 1),
        // "Jan 21" is more likely a day.
        [Month(month), year] if text.contains(['-', '/', '\'']) => on(year, month, 1),
        [year @ Year(_), Period(months), Short { value, .. }]
        | [Period(months), Short { value, .. }, year @ Year(_)]
        | [Short { value, .. }, Period(months), year @ Year(_)] => on(year, months * value.checked_sub(1)? + 1, 1),
        _ => None,
    };
    Some([date; 2])
}

/// The first year of the century that makes these days one run. They were read from [`USUAL_FIRST_YEAR`].
pub fn first_year_of_run(days: impl Iterator<Item = f64>) -> i32 {
    let mut years = [false; 100];
    days.for_each(|day| {
        years[((day / 365.2425 + 0.01).floor() as i32 + 1970 - USUAL_FIRST_YEAR).rem_euclid(100) as usize] = true
    });
    let empty_before = |year: usize| (1..100).take_while(|back| !years[(year + 100 - back) % 100]).count();
    match (0..100).rev().filter(|&year| years[year]).max_by_key(|&year| empty_before(year)) {
        Some(first) if years[..first].contains(&true) => USUAL_FIRST_YEAR + first as i32 - 100,
        _ => USUAL_FIRST_YEAR,
    }
}

/// Makes a log that runs through midnight count on from 24.
pub fn count_past_midnight(hours: &mut [f64]) {
    let known: Vec<f64> = hours.iter().copied().filter(|hour| !hour.is_nan()).collect();
    let falls: Vec<f64> = known.windows(2).map(|pair| pair[0] - pair[1]).filter(|fall| *fall > 0.0).collect();
    if falls.iter().all(|fall| *fall > 12.0) && 4 * falls.len() < known.len() {
        let (mut days, mut before) = (0.0, 0.0);
        for hour in hours.iter_mut().filter(|hour| !hour.is_nan()) {
            days += f64::from(*hour < before);
            before = *hour;
            *hour += 24.0 * days;
        }
    }
}
