//! A step's question, and its correct answers for one student.

use lessons::{StepScript, Tolerance};
use serde::{Deserialize, Serialize};

use super::{Condition, Observation};
use crate::experiment::{Score, ScoreList, ScoreName};
use crate::i18n::{TypedNumber, quote_text};
use crate::settings::parse_decimal;
use crate::summary::score;
use crate::t;

const DEFAULT_TOLERANCE: Tolerance = Tolerance { amount: 1.0, is_percent: true };

#[derive(Clone)]
pub enum Question {
    /// The step is a task without a question.
    None,
    /// The name of the option that is correct for every student.
    Fixed(String),
    /// Each option's name, and the conditions under which it is correct.
    Choice(Vec<(String, Vec<Condition>)>),
    Number {
        score: String,
        tolerance: Tolerance,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnswerKey {
    Options(Vec<String>),
    Number(Score, Tolerance),
    /// This student's data has no correct answer, so any answer gets the points.
    Void,
}

impl Question {
    pub(super) fn from_script(script: &StepScript) -> Result<Self, String> {
        let parse_option = |(name, conditions): (&String, &Vec<String>)| {
            Ok((name.clone(), conditions.iter().map(|text| Condition::parse(text)).collect::<Result<_, String>>()?))
        };
        match [script.answer.is_empty(), script.right.is_empty(), script.number.is_empty()] {
            [false, true, true] => Ok(Self::Fixed(script.answer.clone())),
            [true, false, true] => script.right.iter().map(parse_option).collect::<Result<_, _>>().map(Self::Choice),
            [true, true, false] if ScoreList::is_valid_path(&script.number) => Ok(Self::Number {
                score: script.number.clone(),
                tolerance: script.tolerance.unwrap_or(DEFAULT_TOLERANCE),
            }),
            [true, true, false] => Err(t!(fault_unknown_score, name = quote_text(&script.number))),
            [true, true, true] if !script.goal.is_empty() && script.points.unwrap_or(0) == 0 => Ok(Self::None),
            _ => Err(t!(fault_one_question)),
        }
    }

    pub(super) fn list_option_names(&self) -> Vec<&String> {
        match self {
            Self::Fixed(name) => vec![name],
            Self::Choice(options) => options.iter().map(|(name, _)| name).collect(),
            Self::None | Self::Number { .. } => Vec::new(),
        }
    }

    /// The names of the scores that determine the answer.
    pub(super) fn list_score_names(&self) -> Vec<&str> {
        match self {
            Self::None | Self::Fixed(_) => Vec::new(),
            Self::Choice(options) => {
                options.iter().flat_map(|(_, conditions)| conditions).flat_map(Condition::list_score_names).collect()
            }
            Self::Number { score, .. } => vec![score],
        }
    }

    /// Whether each score that determines the answer has the same value in `displayed` as in `solved`.
    pub fn is_answerable(&self, displayed: &ScoreList, solved: &ScoreList) -> bool {
        let is_equal = |name: &str| {
            solved.find(name).is_none_or(|solved| {
                displayed
                    .find(name)
                    .is_some_and(|displayed| (displayed.value - solved.value).abs() <= 1e-9 * solved.value.abs())
            })
        };
        self.list_score_names().into_iter().all(is_equal)
    }

    pub fn compute_answer_key(&self, solved: &Observation) -> AnswerKey {
        match self {
            Self::None => AnswerKey::Options(Vec::new()),
            Self::Fixed(name) => AnswerKey::Options(vec![name.clone()]),
            Self::Choice(options) => {
                let correct_options =
                    options.iter().filter(|(_, conditions)| conditions.iter().all(|condition| condition.holds(solved)));
                let names: Vec<String> = correct_options.map(|(name, _)| name.clone()).collect();
                if names.is_empty() { AnswerKey::Void } else { AnswerKey::Options(names) }
            }
            Self::Number { score, tolerance } => {
                solved.scores.find(score).map_or(AnswerKey::Void, |score| AnswerKey::Number(score, *tolerance))
            }
        }
    }
}

/// Each interpretation of a typed number, as a hand-in code stores it: with a decimal point, and any percent sign.
pub fn encode_readings(text: &str) -> Vec<String> {
    let encode = |typed: TypedNumber| format!("{}{}", typed.number, if typed.is_percentage { "%" } else { "" });
    TypedNumber::parse_candidates(text).into_iter().map(encode).collect()
}

/// 0.761 for `76.1%`. Shifting the exponent avoids the rounding error of a division.
pub fn parse_percentage(answer: &str) -> Option<f64> {
    parse_decimal(&format!("{}e-2", answer.strip_suffix('%')?))
}

fn parse_answer(answer: &str) -> Option<f64> {
    parse_percentage(answer).or_else(|| parse_decimal(answer))
}

impl AnswerKey {
    /// `answer` is an option's name, or a number as [`encode_readings`] writes it.
    pub fn accepts(&self, answer: &str) -> bool {
        match self {
            _ if answer.is_empty() => false,
            Self::Void => true,
            Self::Options(names) => names.iter().any(|name| name == answer),
            Self::Number(score, Tolerance { amount, is_percent }) => {
                let max_error = if *is_percent { amount / 100.0 * score.value.abs() } else { *amount };
                // The displayed value, or the same with more decimals, is accepted even beyond the tolerance.
                let text = match score.name {
                    ScoreName::Gap | ScoreName::Difference => score::format_metric_value(score.metric, score.value),
                    _ => score::format_score(*score),
                };
                let displayed = encode_readings(&text).into_iter().next().unwrap_or_default();
                let is_rounding = |number: f64| {
                    parse_answer(&displayed).is_some_and(|displayed| {
                        let rounds_to = |decimals: usize| parse_decimal(&format!("{:.decimals$}", score.value));
                        number == displayed
                            || ((number - score.value).abs() < (displayed - score.value).abs()
                                && (0..=6).any(|decimals| rounds_to(decimals) == Some(number)))
                    })
                };
                let is_correct =
                    |number: f64| (number - score.value).abs() <= max_error * (1.0 + 1e-9) || is_rounding(number);
                // If the score is displayed as a percentage, `answer` may omit the percent sign.
                let as_percentage = || parse_percentage(&format!("{answer}%")).filter(|_| displayed.ends_with('%'));
                parse_answer(answer).is_some_and(is_correct) || as_percentage().is_some_and(is_correct)
            }
        }
    }

    /// The first accepted entry of `readings`, or else the first entry, since a student has only one attempt.
    pub fn select_reading(&self, readings: &[String]) -> Option<String> {
        readings.iter().find(|answer| self.accepts(answer)).or(readings.first()).cloned()
    }

    /// Formats the answer for the CSV file of marks.
    pub fn to_csv_value(&self) -> String {
        match self {
            Self::Options(names) => names.join(" "),
            Self::Number(score, _) => score.value.to_string(),
            Self::Void => String::new(),
        }
    }
}
