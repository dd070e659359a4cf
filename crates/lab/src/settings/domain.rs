//! The value domains of keys: how each is parsed, formatted and described.

use crate::i18n::number::format_compact;
use crate::i18n::{LANGUAGES, Language, Msg, join_non_empty};
use crate::t;

pub trait Domain<T> {
    fn parse(&self, text: &str) -> Option<T>;
    fn format(&self, value: &T) -> String;
    /// Describes the valid values, to complete the message "… accepts".
    fn describe_values(&self) -> String;

    fn get_range(&self) -> Option<NumberRange> {
        None
    }

    fn list_options(&self) -> Vec<Choice> {
        Vec::new()
    }
}

/// Numbers from `min` to `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    pub min: f64,
    pub max: f64,
    pub kind: NumberKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberKind {
    Integer,
    /// Integers, where 0 selects the model's default.
    IntegerOrDefault,
    Percent,
    /// Integers; the slider's step grows with the value.
    Count,
    Hundredths,
    /// Any decimal; the slider moves in tenths.
    Decimal,
    /// Any decimal; the slider stops at 0 and then at 1 and 3 times each power of ten.
    Logarithmic,
    /// Any decimal, in the units of the data. It is typed, and has no slider.
    Real,
}

pub const fn create_range(min: f64, max: f64, kind: NumberKind) -> NumberRange {
    NumberRange { min, max, kind }
}

/// Parses a finite number such as `-1.5e3`.
pub fn parse_decimal(text: &str) -> Option<f64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    let value: f64 = text.parse().ok()?;
    value.is_finite().then_some(value)
}

impl NumberRange {
    pub fn parse_number(&self, text: &str) -> Option<f64> {
        // Adding zero turns −0 into 0.
        let value = parse_decimal(text.trim())? + 0.0;
        let is_on_grid = match self.kind {
            NumberKind::Integer | NumberKind::IntegerOrDefault | NumberKind::Percent | NumberKind::Count => {
                value.fract() == 0.0
            }
            NumberKind::Hundredths => (value * 100.0).round() / 100.0 == value,
            NumberKind::Decimal | NumberKind::Logarithmic | NumberKind::Real => true,
        };
        (is_on_grid && (self.min..=self.max).contains(&value)).then_some(value)
    }

    /// The stops of a nonlinear slider; empty for a linear one.
    pub fn list_stops(&self) -> Vec<f64> {
        let (per_decade, decades): (&[u8], _) = match self.kind {
            NumberKind::Count => (&[10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90], -1..5),
            NumberKind::Logarithmic => (&[1, 3], -6..4),
            _ => return Vec::new(),
        };
        let mut stops = vec![self.min];
        for power in decades {
            let candidates = per_decade.iter().filter_map(|digits| self.parse_number(&format!("{digits}e{power}")));
            stops.extend(candidates.filter(|stop| *stop > self.min));
        }
        stops
    }

    pub fn get_step(&self) -> f64 {
        match self.kind {
            NumberKind::Hundredths => 0.01,
            NumberKind::Decimal => 0.1,
            _ => 1.0,
        }
    }

    pub fn describe(&self) -> String {
        let (min, max) = (format_compact(self.min, 12), format_compact(self.max, 12));
        match self.kind {
            NumberKind::Hundredths => t!(accepts_hundredths, min = min, max = max),
            NumberKind::Decimal | NumberKind::Logarithmic | NumberKind::Real => {
                t!(accepts_number, min = min, max = max)
            }
            _ => t!(accepts_whole, min = min, max = max),
        }
    }
}

macro_rules! numeric_domain {
    ($($number:ty),+) => {$(
        impl Domain<$number> for NumberRange {
            fn parse(&self, text: &str) -> Option<$number> {
                self.parse_number(text).map(|value| value as $number)
            }

            fn format(&self, value: &$number) -> String {
                value.to_string()
            }

            fn describe_values(&self) -> String {
                self.describe()
            }

            fn get_range(&self) -> Option<NumberRange> {
                Some(*self)
            }
        }
    )+};
}
numeric_domain!(usize, u32, f64);

pub struct Flag;

impl Domain<bool> for Flag {
    fn parse(&self, text: &str) -> Option<bool> {
        matches!(text, "0" | "1").then_some(text == "1")
    }

    fn format(&self, value: &bool) -> String {
        if *value { "1" } else { "0" }.into()
    }

    fn describe_values(&self) -> String {
        t!(accepts_flag)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub label: Msg,
    pub help: Msg,
}

pub const fn create_choice(name: &'static str, label: Msg, help: Msg) -> Choice {
    Choice { name, label, help }
}

/// The values of an enum, each with its [`Choice`]. [`one_of!`] creates one.
pub struct OneOf<T: 'static> {
    pub values: &'static [T],
    pub describe: fn(T) -> Choice,
}

/// Generates the list and an exhaustive `match` from the same lines, so that an unlisted variant does not compile.
macro_rules! one_of {
    ($($($value:ident)::+ $(($field:path))? => $choice:expr,)+) => {
        $crate::settings::OneOf {
            values: &[$($($value)::+ $(($field))?,)+],
            describe: |value| match value {
                $($($value)::+ $(($field))? => const { $choice },)+
            },
        }
    };
}
pub(crate) use one_of;

impl<T> OneOf<T> {
    pub fn get_choice(&self, value: T) -> Choice {
        (self.describe)(value)
    }
}

impl<T: Copy> Domain<T> for OneOf<T> {
    fn parse(&self, text: &str) -> Option<T> {
        self.values.iter().copied().find(|value| self.get_choice(*value).name == text)
    }

    fn format(&self, value: &T) -> String {
        self.get_choice(*value).name.into()
    }

    fn describe_values(&self) -> String {
        describe_options(&self.list_options())
    }

    fn list_options(&self) -> Vec<Choice> {
        self.values.iter().map(|value| self.get_choice(*value)).collect()
    }
}

fn describe_options(options: &[Choice]) -> String {
    let names: Vec<String> = options.iter().map(|choice| choice.name.into()).collect();
    t!(accepts_one_of, names = join_non_empty(&names, ", "))
}

/// An optional value. The empty string is `None`, which selects the default.
pub struct Optional<D>(pub D);

impl<T, D: Domain<T>> Domain<Option<T>> for Optional<D> {
    fn parse(&self, text: &str) -> Option<Option<T>> {
        if text.is_empty() { Some(None) } else { self.0.parse(text).map(Some) }
    }

    fn format(&self, value: &Option<T>) -> String {
        value.as_ref().map(|value| self.0.format(value)).unwrap_or_default()
    }

    fn describe_values(&self) -> String {
        self.0.describe_values()
    }

    fn list_options(&self) -> Vec<Choice> {
        self.0.list_options()
    }
}

/// Comma-separated values, with a maximum count.
pub struct ListOf<D>(pub D, pub usize);

impl<T, D: Domain<T>> Domain<Vec<T>> for ListOf<D> {
    fn parse(&self, text: &str) -> Option<Vec<T>> {
        let items: Vec<&str> = text.split(',').filter(|item| !item.is_empty()).take(self.1 + 1).collect();
        if items.len() > self.1 {
            return None;
        }
        items.into_iter().map(|item| self.0.parse(item.trim())).collect()
    }

    fn format(&self, values: &Vec<T>) -> String {
        values.iter().map(|value| self.0.format(value)).collect::<Vec<_>>().join(",")
    }

    fn describe_values(&self) -> String {
        t!(accepts_list, most = self.1, item = self.0.describe_values())
    }
}

/// Any text, with a maximum length in bytes.
pub struct Text(pub usize);

impl Domain<String> for Text {
    fn parse(&self, text: &str) -> Option<String> {
        (text.len() <= self.0).then(|| text.into())
    }

    fn format(&self, text: &String) -> String {
        text.clone()
    }

    fn describe_values(&self) -> String {
        t!(accepts_text, most = self.0)
    }
}

/// The name of a lesson directory or of an answer. Path separators and dots are rejected.
pub struct Name;

impl Domain<String> for Name {
    fn parse(&self, text: &str) -> Option<String> {
        Text(80)
            .parse(text)
            .filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)))
    }

    fn format(&self, name: &String) -> String {
        name.clone()
    }

    fn describe_values(&self) -> String {
        t!(accepts_name)
    }
}

pub struct AnyLanguage;

impl Domain<&'static Language> for AnyLanguage {
    fn parse(&self, text: &str) -> Option<&'static Language> {
        Language::find(text)
    }

    fn format(&self, language: &&'static Language) -> String {
        language.code.into()
    }

    fn describe_values(&self) -> String {
        t!(accepts_one_of, names = join_non_empty(&LANGUAGES.each_ref().map(|language| language.code.into()), ", "))
    }
}

/// Column names, one per line. A link repeats the key for each name.
pub struct Lines(pub usize);

impl Domain<Vec<String>> for Lines {
    fn parse(&self, text: &str) -> Option<Vec<String>> {
        let names: Vec<String> = text.split('\n').filter(|name| !name.is_empty()).map(String::from).collect();
        (names.len() <= self.0).then_some(names)
    }

    fn format(&self, names: &Vec<String>) -> String {
        join_non_empty(names, "\n")
    }

    fn describe_values(&self) -> String {
        t!(accepts_names, most = self.0)
    }
}
