//! Parses a number that the user typed or copied from the page.

use super::Language;
use super::number::SUPERSCRIPTS;

const MULTIPLICATION_SIGNS: [char; 7] = ['×', 'x', 'X', '*', '·', '⋅', '∙'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedNumber {
    /// 76.1 for `76.1%`.
    pub number: f64,
    pub is_percentage: bool,
}

impl TypedNumber {
    /// Every valid interpretation of `text`. Either separator may be the decimal one, so 2,361 has two. The current
    /// language's comes first.
    pub fn parse_candidates(text: &str) -> Vec<Self> {
        let text = convert_to_ascii_notation(text);
        let (text, is_percentage) = text.strip_suffix('%').map_or((text.as_str(), false), |text| (text, true));
        let text = convert_power_of_ten(text).unwrap_or_else(|| text.into());
        let prefers_comma = Language::current().decimal_mark == ',' && text.contains(',');
        let separators = if prefers_comma { [[',', '.'], ['.', ',']] } else { [['.', ','], [',', '.']] };
        let numbers = separators.into_iter().filter_map(|separators| parse_with_separators(&text, separators));
        numbers.map(|number| Self { number, is_percentage }).collect()
    }
}

/// Removes white space, and writes minus signs as `-` and exponents after `^`.
fn convert_to_ascii_notation(text: &str) -> String {
    let mut converted = String::new();
    for character in text.replace("**", "^").chars().filter(|character| !character.is_whitespace()) {
        let digit = SUPERSCRIPTS.iter().position(|superscript| *superscript == character);
        if (digit.is_some() || character == '⁻') && !converted.contains('^') {
            converted.push('^');
        }
        converted.push(match (digit, character) {
            (Some(digit), _) => char::from(b'0' + digit as u8),
            (None, '−' | '⁻' | '–') => '-',
            _ => character,
        });
    }
    converted
}

/// `3.32x10^9` as `3.32e9`. `None` if `text` has no power of ten.
fn convert_power_of_ten(text: &str) -> Option<String> {
    let (factor, exponent) = text.split_once("10^")?;
    let exponent = exponent.trim_start_matches(['(', '{']).trim_end_matches([')', '}']);
    Some(match factor {
        "" | "-" | "+" => format!("{factor}1e{exponent}"),
        _ => format!("{}e{exponent}", factor.strip_suffix(MULTIPLICATION_SIGNS)?),
    })
}

fn parse_with_separators(text: &str, [decimal, thousands]: [char; 2]) -> Option<f64> {
    let (integer_part, fraction) = text.split_at(text.find([decimal, 'e', 'E']).unwrap_or(text.len()));
    let mut groups = integer_part.trim_start_matches(['-', '+']).split(thousands);
    let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3);
    if fraction.contains(thousands) || (integer_part.contains(thousands) && !is_grouped) {
        return None;
    }
    text.replace(thousands, "").replace(decimal, ".").parse().ok().filter(|number: &f64| number.is_finite())
}
