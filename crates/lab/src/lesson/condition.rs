//! Evaluates a lesson's goals, claims and `{name}` placeholders against the displayed settings and scores.

use std::cmp::Ordering;
use std::cmp::Ordering::{Equal, Greater, Less};

use crate::descriptor::families::{PARAMETERS, Parameter, decompose};
use crate::experiment::ScoreList;
use crate::i18n::number::format_compact;
use crate::i18n::quote_text;
use crate::settings::{Domain, Key, ModelSlot, NumberRange, Settings, parse_decimal};
use crate::summary::score;
use crate::t;

/// The displayed settings and scores.
pub struct Observation<'a> {
    pub settings: &'a Settings,
    pub scores: &'a ScoreList,
}

enum Value {
    Number(f64),
    Text(String),
}

/// Parses a hyperparameter path such as `b.ridge`.
pub(super) fn parse_hyperparameter_path(name: &str) -> Option<(ModelSlot, Parameter)> {
    let (model, parameter) = name.split_once('.')?;
    let model = [ModelSlot::A, ModelSlot::B, ModelSlot::Next].into_iter().find(|slot| slot.key().name() == model)?;
    Some((model, PARAMETERS.parse(parameter)?))
}

/// The range and the value of `parameter`, or `None` if `model` does not have it.
pub(super) fn find_hyperparameter(
    settings: &Settings,
    model: ModelSlot,
    parameter: Parameter,
) -> Option<(NumberRange, f64)> {
    let (family, values) = decompose(settings.get_model(model));
    family
        .hyperparameters
        .iter()
        .zip(values)
        .find(|(candidate, _)| candidate.parameter == parameter)
        .map(|(candidate, value)| (candidate.range, value))
}

/// Whether `name` is a key, a score or a hyperparameter path.
pub(super) fn is_known_name(name: &str) -> bool {
    Key::from_name(name).is_some() || ScoreList::is_valid_path(name) || parse_hyperparameter_path(name).is_some()
}

/// The name of each `{name}` placeholder in `text`.
pub(super) fn list_placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

impl Observation<'_> {
    /// `None` for a score or a hyperparameter that is not displayed.
    fn get_value(&self, name: &str) -> Option<Value> {
        if let Some((model, parameter)) = parse_hyperparameter_path(name) {
            return find_hyperparameter(self.settings, model, parameter).map(|(_, value)| Value::Number(value));
        }
        if ScoreList::is_valid_path(name) {
            return Some(Value::Number(self.scores.find(name)?.value));
        }
        let text = Key::from_name(name).map_or_else(|| name.into(), |key| self.settings.get_selected_option(key));
        Some(
            parse_decimal(&text)
                .map_or_else(|| Value::Text(if text.is_empty() { "none".into() } else { text }), Value::Number),
        )
    }

    pub(super) fn has_value(&self, name: &str) -> bool {
        self.get_value(name).is_some()
    }

    /// Replaces each `{name}` placeholder in `text` with its value.
    pub fn fill_placeholders(&self, text: &str) -> String {
        let format_placeholder = |name: &str| match (self.scores.find(name), self.get_value(name)) {
            (Some(found_score), _) => score::format_score(found_score),
            (_, Some(Value::Number(value))) => format_compact(value, 10),
            (_, Some(Value::Text(text))) => text,
            (_, None) => score::DASH.into(),
        };
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| match piece.split_once('}') {
            Some((name, after)) => text + &format_placeholder(name) + after,
            None => text + "{" + piece,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(super) text: String,
    /// Each operand's factor and name.
    operands: [(f64, String); 2],
    orderings: &'static [Ordering],
}

const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("=", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    (">=", &[Greater, Equal]),
];

impl Condition {
    /// Parses `text` and validates its names. The error is a localized message.
    pub fn parse(text: &str) -> Result<Self, String> {
        let condition =
            Self::parse_syntax(text).ok_or_else(|| t!(fault_bad_condition, condition = quote_text(text)))?;
        let [(_, left), (_, right)] = &condition.operands;
        for (name, other) in [(left, right), (right, left)] {
            let is_value = Key::from_name(other).is_some_and(|key| name == "none" || key.parse(name).is_ok());
            if !(is_value || is_known_name(name) || parse_decimal(name).is_some()) {
                return Err(match Key::from_name(other) {
                    Some(key) => {
                        t!(
                            fault_bad_value,
                            condition = quote_text(text),
                            key = key.name(),
                            accepted = key.describe_values()
                        )
                    }
                    None => t!(fault_unknown_name, name = quote_text(name)),
                });
            }
        }
        Ok(condition)
    }

    fn parse_syntax(text: &str) -> Option<Self> {
        let tokens: Vec<&str> = text.split_ascii_whitespace().collect();
        let (index, orderings) = OPERATORS
            .iter()
            .find_map(|(operator, orderings)| Some((tokens.iter().position(|token| token == operator)?, *orderings)))?;
        let parse_operand = |tokens: &[&str]| match *tokens {
            [name] => Some((1.0, name.into())),
            [factor, "*", name] => Some((parse_decimal(factor)?, name.into())),
            _ => None,
        };
        Some(Self {
            text: text.into(),
            operands: [parse_operand(&tokens[..index])?, parse_operand(&tokens[index + 1..])?],
            orderings,
        })
    }

    pub(super) fn list_score_names(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().map(|(_, name)| name.as_str()).filter(|name| ScoreList::is_valid_path(name))
    }

    /// The number that this condition compares the score `path` with.
    pub(super) fn find_bound(&self, path: &str) -> Option<f64> {
        let [(factor, name), (other_factor, other)] = &self.operands;
        parse_decimal(other).filter(|_| name == path).map(|bound| other_factor * bound / factor)
    }

    /// The key that the left operand refers to.
    pub(super) fn find_key(&self) -> Option<Key> {
        Key::from_name(&self.operands[0].1).or_else(|| Some(parse_hyperparameter_path(&self.operands[0].1)?.0.key()))
    }

    pub fn holds(&self, observation: &Observation) -> bool {
        let [(left_factor, left), (right_factor, right)] = &self.operands;
        // In `vary = split`, `split` is an option of `vary`, and not the key of that name.
        let is_option =
            Key::from_name(left).is_some_and(|key| key.list_options().iter().any(|option| option.name == right));
        let ordering = match (
            observation.get_value(left),
            if is_option { Some(Value::Text(right.clone())) } else { observation.get_value(right) },
        ) {
            (Some(Value::Number(left)), Some(Value::Number(right))) => {
                (left_factor * left).partial_cmp(&(right_factor * right))
            }
            (Some(Value::Text(left)), Some(Value::Text(right))) => Some(left.cmp(&right)),
            _ => None,
        };
        ordering.is_some_and(|ordering| self.orderings.contains(&ordering))
    }
}
