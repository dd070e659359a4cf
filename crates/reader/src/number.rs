//! Numbers as people write them, with either decimal mark.

use unicode_normalization::UnicodeNormalization;

const CURRENCIES: [&str; 8] = ["$", "€", "£", "¥", "zł", "USD", "EUR", "PLN"];

/// The value with a point, and with a comma, as the decimal mark. A reading that makes no sense is `None`.
pub fn readings(cell: &str) -> [Option<f64>; 2] {
    // Most cells are plain, and cannot have thousands marks.
    if cell.bytes().nth_back(3).is_none_or(|sign| sign != b'.')
        && let Ok(value) = cell.parse::<f64>()
    {
        return [Some(value), (!cell.contains('.')).then_some(value)]
            .map(|value| value.filter(|value| !value.is_nan()));
    }
    if cell.contains(|sign| ('０'..='９').contains(&sign)) {
        return readings(&cell.nfkc().collect::<String>());
    }
    if !cell.bytes().any(|sign| sign.is_ascii_digit()) {
        return [cell.trim_start_matches(['-', '+', '−']).parse::<f64>().ok().filter(|value| value.is_infinite()); 2];
    }
    if let Some(year) = first_of_two_years(cell) {
        return [Some(year.into()); 2];
    }
    let (negative, digits) = strip_affixes(cell);
    ['.', ','].map(|mark| with_mark(digits, mark).map(|value| if negative { -value } else { value }))
}

/// The year in which a school year or a season such as 2019/20 starts.
pub fn first_of_two_years(cell: &str) -> Option<u16> {
    let (first, second) = cell.split_once(['/', '-', '–'])?;
    let year = first.parse::<u16>().ok().filter(|year| crate::YEARS.contains(year))?;
    let next = (year + 1).to_string();
    (second == next || second == &next[2..]).then_some(year)
}

/// Takes off the sign, an accountant's brackets, a currency and a percent sign. A lone digit before a minus is a school grade.
fn strip_affixes(cell: &str) -> (bool, &str) {
    let (mut text, mut negative) = (cell.trim_start_matches(['\'', '=']).trim_matches('"'), false);
    for _layer in 0..3 {
        text = text.trim().trim_end_matches('%').trim_start_matches('+');
        text = CURRENCIES
            .iter()
            .find_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)))
            .unwrap_or(text)
            .trim();
        let bracketed = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
        if !negative
            && let Some(bare) = text
                .strip_prefix(['-', '−', '–'])
                .or(bracketed)
                .or(text.strip_suffix('-').filter(|digits| digits.len() > 1))
        {
            (text, negative) = (bare, true);
        }
    }
    (negative, text)
}

fn with_mark(text: &str, mark: char) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
    let well_grouped = match groups[..] {
        [_] => true,
        // India writes 12,34,567.
        [first, ref middle @ .., last] => {
            let even = |size: usize| middle.iter().all(|group| group.len() == size);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && (even(3) || (even(2) && !whole.contains('.')))
        }
        [] => false,
    };
    let digits_only = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|sign| sign.is_ascii_digit()));
    (well_grouped && digits_only)
        .then(|| format!("{}.{fraction}e{}", groups.concat(), exponent.replace('−', "-")).parse().ok())?
}
