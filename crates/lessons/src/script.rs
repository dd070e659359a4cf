//! What `steps.toml` and a language's file hold.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::prose::Prose;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    pub homework: Option<u32>,
    pub step: Vec<StepScript>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StepScript {
    pub name: String,
    pub link: String,
    pub controls: Vec<String>,
    pub answer: String,
    pub goal: Vec<String>,
    pub solution: String,
    pub claims: Vec<String>,
    /// The score that is asked for.
    pub number: String,
    pub tolerance: Option<Tolerance>,
    /// Each option's name, and when it is the right one.
    pub right: BTreeMap<String, Vec<String>>,
    pub points: Option<u16>,
    pub hide: Vec<String>,
    pub omit: Vec<String>,
    /// The score that the step shows beside its task.
    pub meter: String,
}

/// Written as a number, or as a text such as `"2%"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub amount: f64,
    pub is_percent: bool,
}

impl Serialize for Tolerance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.amount, self.is_percent).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tolerance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(f64),
            Text(String),
        }
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(|(amount, is_percent)| Self { amount, is_percent });
        }
        let (amount, is_percent) = match Written::deserialize(deserializer) {
            Ok(Written::Number(amount)) => (Some(amount), false),
            Ok(Written::Text(text)) => (text.strip_suffix('%').and_then(|percent| percent.trim().parse().ok()), true),
            Err(_) => (None, false),
        };
        let amount = amount.filter(|amount| (0.0..f64::INFINITY).contains(amount));
        Ok(Self {
            amount: amount.ok_or_else(|| D::Error::custom("expected a tolerance such as 0.01 or \"2%\""))?,
            is_percent,
        })
    }
}

/// A lesson's words in one language.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonText {
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub recap: Prose,
    #[serde(default)]
    pub step: BTreeMap<String, StepText>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StepText {
    pub title: String,
    pub ask: Prose,
    pub task: Prose,
    pub explain: Prose,
    pub options: Vec<Guess>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guess {
    pub name: String,
    pub text: Prose,
    #[serde(default)]
    pub feedback: Prose,
}
