//! Looks at the final test.
//!
//! A look is a final-test score that has not been seen before on the same data. All the new scores that one change
//! produces count as one look.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;
use stats::metric::{DEFAULT_THRESHOLD, Scoring};

use super::{DataDefinition, Origin, SplitDataset};
use crate::descriptor::estimator::AnyModel;
use crate::i18n::format_if;
use crate::settings::{Domain, MAX_LOOKS};

/// The capacity of the log. Beyond it, the least recently accessed dataset is evicted.
const MAX_DATASETS: usize = 200;

fn compute_hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A fast hash of `values`.
fn hash_floats<'a>(values: impl IntoIterator<Item = &'a f64>) -> u64 {
    values.into_iter().fold(0, |digest: u64, value| {
        (digest.rotate_left(29) ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1)
    })
}

/// Identifies a dataset by its targets before any edit. Selecting other features leaves the same targets sealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataId(u64);

impl DataId {
    /// Each `owner`, such as a student, has a separate look count.
    pub fn new(definition: &DataDefinition, owner: impl Hash) -> Self {
        Self(match &definition.origin {
            Origin::Table(table) => compute_hash((hash_floats(&table.data.y), owner)),
            Origin::Generated { seed, .. } => {
                compute_hash((hash_floats(&definition.build_original().data.y), seed, owner))
            }
        })
    }
}

/// Identifies a final-test score by its inputs: the model, its training rows and the test rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalScoreId(u64);

impl FinalScoreId {
    pub fn compute_all(split_data: &SplitDataset, estimators: &[EstimatorParams]) -> Vec<Self> {
        if estimators.is_empty() {
            return Vec::new();
        }
        let (data, split) = (split_data.data(), &split_data.split);
        let (training, test) = (split.create_displayed_training_set(data), data.select_rows(&split.sealed().rows()));
        let row_hashes = [&training.x().values[..], training.y(), &test.x.values, &test.y].map(hash_floats);
        // The threshold is part of the model. The metric only summarizes the same predictions, unless it tunes the model.
        let Scoring { threshold, positive, metric, .. } = split_data.scoring;
        let decision_rule =
            (split_data.scoring.has_threshold() && threshold != DEFAULT_THRESHOLD).then_some((threshold, positive));
        let identify = |params: &EstimatorParams| {
            let criterion = format_if(params.is_tuned(), || {
                format!(" {metric:?} {}", positive * usize::from(metric.has_positive()))
            });
            Self(compute_hash((AnyModel.format(params) + &criterion, decision_rule, row_hashes)))
        };
        estimators.iter().map(identify).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
struct LogEntry {
    data: DataId,
    looks: usize,
    scores: Vec<FinalScoreId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookLog {
    datasets: Vec<LogEntry>,
    /// The change that was last counted as a look.
    last_counted_change: Option<usize>,
}

/// The final-test scores that are displayed at one time.
pub struct TestAccess {
    pub data: DataId,
    pub scores: Vec<FinalScoreId>,
    pub is_open: bool,
    /// The look count in the link, which is a lower bound.
    pub min_look_count: usize,
    /// The sequence number of the user's change. A whole drag is one change.
    pub change_id: usize,
}

impl LookLog {
    /// Parses the output of [`Self::serialize`]. Malformed lines are skipped.
    pub fn parse(text: &str) -> Self {
        let parse_line = |line: &str| {
            let numbers: Vec<u64> =
                line.split(' ').map(|token| u64::from_str_radix(token, 16).ok()).collect::<Option<_>>()?;
            let ([data, looks], scores) = numbers.split_first_chunk()?;
            let looks = usize::try_from(*looks).ok().filter(|looks| *looks <= MAX_LOOKS)?;
            Some(LogEntry { data: DataId(*data), looks, scores: scores.iter().copied().map(FinalScoreId).collect() })
        };
        Self { datasets: text.lines().filter_map(parse_line).collect(), last_counted_change: None }
    }

    /// One line for each dataset: its id, its look count and its score ids, in hexadecimal.
    pub fn serialize(&self) -> String {
        let format_line = |entry: &LogEntry| {
            let numbers =
                [entry.data.0, entry.looks as u64].into_iter().chain(entry.scores.iter().map(|score| score.0));
            numbers.map(|number| format!("{number:x}")).collect::<Vec<_>>().join(" ")
        };
        self.datasets.iter().map(format_line).collect::<Vec<_>>().join("\n")
    }

    pub fn is_empty(&self) -> bool {
        self.datasets.is_empty()
    }

    /// Records `access`, and returns the look count of its dataset.
    pub fn record(&mut self, access: &TestAccess) -> usize {
        let entry_index = self.datasets.iter().position(|entry| entry.data == access.data);
        let mut entry = entry_index
            .map_or(LogEntry { data: access.data, looks: 0, scores: Vec::new() }, |index| self.datasets.remove(index));
        let previous_count = entry.scores.len();
        for score in &access.scores {
            if !entry.scores.contains(score) {
                entry.scores.push(*score);
            }
        }
        if entry.scores.len() > previous_count
            && self.last_counted_change.replace(access.change_id) != Some(access.change_id)
        {
            entry.looks = MAX_LOOKS.min(entry.looks + 1);
        }
        let looks = entry.looks.max(access.min_look_count);
        // A link with an open test already counts its initial score, which may not be displayed yet.
        if !(access.is_open && access.scores.is_empty()) {
            entry.looks = looks;
        }
        self.datasets.extend((entry.looks > 0).then_some(entry));
        self.datasets.drain(..self.datasets.len().saturating_sub(MAX_DATASETS));
        looks
    }
}
