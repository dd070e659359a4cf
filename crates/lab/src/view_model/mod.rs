//! View models: plain data in the current language, which the page renders and the engine can send.

mod plot;
mod table;

pub use plot::{Plot, RowTip, Tips};
use serde::{Deserialize, Serialize};
pub use table::{Table, TableCell, TablePages, TableRow, Whisker};

use crate::experiment::looks::FinalScoreId;
use crate::experiment::{Score, ScoreList, ScoreName};
use crate::figure::bars::BarScale;
use crate::figure::{Axes, Axis};
use crate::settings::{Setting, Side};
use crate::summary::score;
use crate::summary::score::{DASH, Definition};
use crate::t;
use crate::task::Pending;
use crate::views::Body;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewModel {
    pub summary: Summary,
    /// Whether `summary` is of a [`crate::views::ViewError`].
    pub has_error: bool,
    /// The cause of that error, where `summary` does not give it.
    pub alert: String,
    /// Remarks on the settings and the data.
    pub notes: String,
    pub leakage_notice: Option<Notice>,
    /// The final scores, which lessons read.
    pub scores: ScoreList,
    /// The final-test scores that are shown. Each new one is a look.
    pub tested: Vec<FinalScoreId>,
    /// The status of the final test, where the view shows it as a sentence.
    pub final_test_status: Option<String>,
    pub fold_count: usize,
    /// For each `ModelSlot` with a penalty, the range in which that changes the fit.
    pub penalty_ranges: [Option<[f64; 2]>; 3],
    pub scales: Scales,
    /// `None` until the data has been split, and after an error.
    pub body: Option<Body>,
}

impl ViewModel {
    /// The model of a view that is waiting for its data or its split.
    pub fn create_pending() -> Self {
        Self { summary: Summary::new(t!(working)), ..Self::default() }
    }
}

/// The head of a view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Replaces the view's default question.
    pub question: Option<String>,
    /// How to read the scores.
    pub aside: String,
    /// The headline in bold, and then the reasons.
    pub text: String,
    /// What the question needs, which replaces `text` while the answer is covered.
    pub premise: String,
    pub offer: Option<Offer>,
    /// In Compare, the model that the headline names as better.
    pub winner: Option<Side>,
}

impl Summary {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// A sentence, or "Working…" while its task is unfinished.
pub fn or_working(sentence: Result<String, Pending>) -> String {
    sentence.unwrap_or_else(|_| t!(working))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    pub offer: Offer,
}

/// A suggested change. It is offered only where the key of its first setting has a control.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    pub settings: Vec<Setting>,
}

/// The scales of a view. During a drag, the page passes them back as inputs, so that they stay the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scales {
    pub data_axes: Option<Axes>,
    pub score_axis: Option<Axis>,
    pub margin_range: Option<[f64; 2]>,
    pub bars: Option<BarScale>,
}

/// A formatted score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreText {
    pub text: String,
    /// The name and the full-precision value for the markup hook. `None` unless the score is final.
    pub hook: Option<(ScoreName, f64)>,
}

impl Default for ScoreText {
    fn default() -> Self {
        Self { text: DASH.into(), hook: None }
    }
}

impl ScoreText {
    pub fn new(score: Option<Score>, is_final: bool) -> Self {
        let format = |score: Score| Self {
            text: score::format_score(score),
            hook: is_final.then_some((score.name, score.value)),
        };
        score.map(format).unwrap_or_default()
    }
}

/// A part of a section that has no controls of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    Caption(String),
    Note(String),
    Plot(Plot),
    Table(Table),
    /// A chart's table twin, in a disclosure.
    CollapsedTable(Table),
    Scores(Vec<(Definition, ScoreText)>),
    /// Cards side by side.
    Cards(Vec<Vec<Block>>),
}

impl Block {
    /// A card for each of the two models, headed by its title. `create_blocks` gets the model's index and title.
    pub fn create_model_cards(titles: &[String; 2], create_blocks: &dyn Fn(usize, &String) -> Vec<Self>) -> Self {
        let create_card =
            |(side, title): (usize, &String)| [vec![Self::Heading(title.clone())], create_blocks(side, title)].concat();
        Self::Cards(titles.iter().enumerate().map(create_card).collect())
    }
}
