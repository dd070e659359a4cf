//! The controls and view parts that a link can hide.

use serde::{Deserialize, Serialize};

use super::domain::{Domain, OneOf, create_choice, one_of};
use super::{Key, PageSettings, Side};
use crate::i18n::{Msg, msg};
use crate::t;

/// A part of a view other than a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Panel(Side),
    Answer,
    Scores,
    Strip,
    Links,
    TrainScore,
    Gap,
    TrueScore,
    Baseline,
    FoldSpread,
    /// The held-out rows in the charts, their score and the gap.
    TestSet,
    ClassTables,
}

pub const PARTS: OneOf<Part> = one_of! {
    Part::Panel(Side::A) => create_choice("panel-a", msg::part_panel_a, msg::part_panel_a),
    Part::Panel(Side::B) => create_choice("panel-b", msg::part_panel_b, msg::part_panel_b),
    Part::Answer => create_choice("answer", msg::part_answer, msg::part_answer),
    Part::Scores => create_choice("scores", msg::part_scores, msg::part_scores),
    Part::Strip => create_choice("strip", msg::part_strip, msg::part_strip),
    Part::Links => create_choice("links", msg::part_links, msg::part_links),
    Part::TrainScore => create_choice("score-train", msg::part_train_score, msg::part_train_score),
    Part::Gap => create_choice("score-gap", msg::part_gap, msg::part_gap),
    Part::TrueScore => create_choice("score-true", msg::part_true_score, msg::part_true_score),
    Part::Baseline => create_choice("score-baseline", msg::part_baseline, msg::part_baseline),
    Part::FoldSpread => create_choice("score-folds", msg::part_fold_spread, msg::part_fold_spread),
    Part::TestSet => create_choice("test-set", msg::part_test_set, msg::part_test_set),
    Part::ClassTables => create_choice("class-tables", msg::part_class_tables, msg::part_class_tables),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hideable {
    Control(Key),
    Part(Part),
}

impl From<Key> for Hideable {
    fn from(key: Key) -> Self {
        Self::Control(key)
    }
}

impl From<Part> for Hideable {
    fn from(part: Part) -> Self {
        Self::Part(part)
    }
}

impl Hideable {
    pub fn name(self) -> &'static str {
        match self {
            Self::Control(key) => key.name(),
            Self::Part(part) => PARTS.get_choice(part).name,
        }
    }

    pub fn label(self) -> Msg {
        match self {
            Self::Control(key) => key.label(),
            Self::Part(part) => PARTS.get_choice(part).label,
        }
    }
}

impl PageSettings {
    pub fn hides(&self, item: impl Into<Hideable>) -> bool {
        self.hide.contains(&item.into())
    }

    /// Whether the answer is covered in projector mode.
    pub fn is_covered(&self) -> bool {
        self.projector && self.cover
    }
}

pub struct AnyHideable;

impl Domain<Hideable> for AnyHideable {
    fn parse(&self, text: &str) -> Option<Hideable> {
        Key::from_name(text).map(Hideable::Control).or_else(|| PARTS.parse(text).map(Hideable::Part))
    }

    fn format(&self, hidden: &Hideable) -> String {
        hidden.name().into()
    }

    fn describe_values(&self) -> String {
        t!(accepts_key, parts = PARTS.describe_values())
    }
}
