//! A figure with its texts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::experiment::{Names, Role};
use crate::figure::Figure;
use crate::i18n::join_non_empty;
use crate::i18n::number::{format_compact, format_count};
use crate::summary::names;
use crate::t;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// Heads the chart when it is exported.
    pub title: String,
    /// The spoken summary.
    pub description: String,
    /// `None` while it is being computed.
    pub figure: Option<Arc<Figure>>,
    pub tips: Arc<Tips>,
    /// Why the chart has no fit. Empty if it has one.
    pub error: String,
    /// A change of this number is animated.
    pub animation_key: u64,
}

/// The text for each id of a figure's hit points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tips {
    /// Indexed by id.
    Texts(Vec<String>),
    /// Rows are formatted on demand, since a chart can have ten thousand.
    Rows { names: Names, rows: Vec<RowTip> },
}

impl Default for Tips {
    fn default() -> Self {
        Self::Texts(Vec::new())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowTip {
    pub row: usize,
    pub role: Role,
    /// The first two features. With one feature, the second value is 0.
    pub features: [f64; 2],
    pub target: f64,
    pub predicted: Option<f64>,
}

impl Tips {
    /// Empty for an unknown `id`.
    pub fn describe(&self, id: usize) -> String {
        match self {
            Self::Texts(texts) => texts.get(id).cloned(),
            Self::Rows { names, rows } => rows.iter().find(|tip| tip.row == id).map(|tip| tip.describe(names)),
        }
        .unwrap_or_default()
    }
}

impl RowTip {
    fn describe(&self, names: &Names) -> String {
        let prediction = self.predicted.map(|predicted| match names.classes.is_empty() {
            false => t!(point_class, predicted = names::format_target(names, predicted, 4)),
            true => t!(
                point_fit,
                predicted = format_compact(predicted, 4),
                error = format_compact(self.target - predicted, 3)
            ),
        });
        let format_feature = |(column, name): (usize, &String)| {
            format!("{name} = {}; ", names::format_feature(names, column, self.features[column]))
        };
        let features: String = names.x.iter().take(2).enumerate().map(format_feature).collect();
        let values = format!("{features}{} = {}", names.y, names::format_target(names, self.target, 4));
        let title = t!(point_title, row = format_count(self.row + 1), role = names::format_role(self.role));
        join_non_empty(&[title, values, prediction.unwrap_or_default()], "\n")
    }
}
