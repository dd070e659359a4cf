//! Typed messages, and how their slots are filled.

use super::{Language, capitalised, catalogue, number};

/// One item for each message of `en.toml`, written by `build.rs`.
#[allow(non_camel_case_types, non_upper_case_globals)]
pub mod msg {
    use super::{Msg, Slot, fill};
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// Each message's name and English text, in the order of their indices. Two long strings compress better than a table.
pub(super) fn english() -> impl Iterator<Item = (&'static str, &'static str)> {
    let [names, texts] = msg::ENGLISH;
    names.split('\u{1e}').zip(texts.split('\u{1e}'))
}

/// A message in the current language: `t!(round_of, round = 2, rounds = 5)`.
#[macro_export]
macro_rules! t {
    ($name:ident) => { $crate::i18n::msg::$name.text() };
    ($name:ident, $($slot:ident = $value:expr),+ $(,)?) => { $crate::i18n::msg::$name { $($slot: &$value),+ }.text() };
}

/// A message without slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Msg(u16);

impl Msg {
    pub fn text(self) -> String {
        fill(self.0, &[])
    }
}

pub trait Slot {
    fn text(&self) -> String;

    /// The number that chooses a plural form.
    fn amount(&self) -> usize {
        0
    }
}

impl Slot for usize {
    fn text(&self) -> String {
        number::count(*self)
    }

    fn amount(&self) -> usize {
        *self
    }
}

impl Slot for String {
    fn text(&self) -> String {
        self.clone()
    }

    /// A number that is already written, such as "1" or "5.2". A fraction takes the form of zero.
    fn amount(&self) -> usize {
        self.parse().unwrap_or(0)
    }
}

impl Slot for &str {
    fn text(&self) -> String {
        (*self).to_owned()
    }
}

fn fill(message: u16, slots: &[(&str, &dyn Slot)]) -> String {
    let template = catalogue::template(message.into());
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (slot, after) in pieces.filter_map(|piece| piece.split_once('}')) {
        let mut parts = slot.trim_start_matches('^').split('|');
        let name = parts.next().unwrap_or_default();
        if let Some((_, value)) = slots.iter().find(|(known, _)| *known == name) {
            match parts.nth((Language::current().plural_form)(value.amount())) {
                Some(form) => text += form,
                None if slot.starts_with('^') => text += &capitalised(&value.text()),
                None => text += &value.text(),
            }
        }
        text += after;
    }
    text
}
