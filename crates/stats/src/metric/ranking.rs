//! Rows sorted by probability, for the ROC curve and its area.

use super::ConfusionCounts;
use crate::summary::argsort;

/// The row counts at one probability and below it. Each pair is `[negatives, positives]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    pub probability: f64,
    pub counts: [f64; 2],
    pub counts_below: [f64; 2],
}

pub struct Ranking {
    /// In ascending order of probability.
    pub levels: Vec<Level>,
    /// Each row's index in `levels`.
    pub level_indices: Vec<u32>,
    pub totals: [f64; 2],
}

impl Ranking {
    /// `positive_weight(row)` is the row's weight in the positive class, from 0 to 1.
    pub fn new(probabilities: &[f64], positive_weight: &dyn Fn(usize) -> f64) -> Self {
        let mut ranking = Self { levels: Vec::new(), level_indices: vec![0; probabilities.len()], totals: [0.0; 2] };
        for rows in argsort(probabilities).chunk_by(|&a, &b| probabilities[a] == probabilities[b]) {
            let positives: f64 = rows.iter().map(|&row| positive_weight(row)).sum();
            let counts = [rows.len() as f64 - positives, positives];
            rows.iter().for_each(|&row| ranking.level_indices[row] = ranking.levels.len() as u32);
            ranking.levels.push(Level { probability: probabilities[rows[0]], counts, counts_below: ranking.totals });
            ranking.totals = [0, 1].map(|class| ranking.totals[class] + counts[class]);
        }
        ranking
    }

    /// The number of rows of the opposite class that are misordered relative to a row at `level`. A tie counts half.
    pub fn count_inversions_at(&self, level: &Level, is_positive: bool) -> f64 {
        match is_positive {
            true => self.totals[0] - level.counts_below[0] - level.counts[0] / 2.0,
            false => level.counts_below[1] + level.counts[1] / 2.0,
        }
    }

    /// The number of misordered positive-negative pairs.
    pub fn count_inversions(&self) -> f64 {
        self.levels.iter().map(|level| level.counts[0] * self.count_inversions_at(level, false)).sum()
    }

    /// One minus the AUC.
    pub fn error(&self) -> Option<f64> {
        Self::compute_error(self.count_inversions(), self.totals)
    }

    pub fn compute_error(inversions: f64, [negatives, positives]: [f64; 2]) -> Option<f64> {
        (negatives * positives > 0.0).then(|| inversions / (negatives * positives))
    }

    /// The confusion counts at each threshold, from only the highest level predicted positive to all levels.
    pub fn compute_curve(&self) -> impl Iterator<Item = ConfusionCounts> {
        self.levels.iter().rev().map(|&Level { counts_below: [true_negatives, false_negatives], .. }| ConfusionCounts {
            true_positives: self.totals[1] - false_negatives,
            false_negatives,
            false_positives: self.totals[0] - true_negatives,
            true_negatives,
        })
    }
}
