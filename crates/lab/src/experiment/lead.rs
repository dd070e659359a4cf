//! Decides whether one error is lower than another, and why. Every view uses this module, so all views agree.

use stats::evaluation::Scores;

use super::SplitDataset;

/// Errors within this relative tolerance of each other are a tie.
pub const TIE_TOLERANCE: f64 = 0.05;
/// Errors within this relative tolerance differ only by floating-point rounding.
pub const ROUNDING_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// 0 for the first of the two, 1 for the second.
    pub winner: usize,
    pub winner_error: f64,
    pub loser_error: f64,
}

impl Lead {
    /// `None` for a tie.
    pub fn from_errors(errors: [f64; 2]) -> Option<Self> {
        Some(Self::without_tolerance(errors)).filter(|lead| beats(lead.winner_error, lead.loser_error))
    }

    pub fn without_tolerance(errors: [f64; 2]) -> Self {
        let winner = usize::from(errors[1] < errors[0]);
        Self { winner, winner_error: errors[winner], loser_error: errors[1 - winner] }
    }

    pub fn loser(self) -> usize {
        1 - self.winner
    }
}

pub fn beats(error: f64, other: f64) -> bool {
    other > (1.0 + TIE_TOLERANCE) * error
}

/// Why a model has the higher error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    Overfits,
    Underfits,
    Extrapolates,
}

/// The error by which models are ranked: the true error where it is shown, and otherwise the held-out error.
pub fn get_ranking_error(scores: &Scores) -> Option<f64> {
    scores.truth.or(scores.heldout)
}

/// Whether `loser` has a higher error than `winner` because it underfits.
///
/// Its training error must be visible on a chart and exceed that of `winner`. If its error on unseen rows is at least
/// 3 times its training error, underfitting is not the cause.
pub fn is_underfitting(split_data: &SplitDataset, loser: &Scores, winner: &Scores) -> bool {
    loser.train.zip(winner.train).is_some_and(|(loser_train, winner_train)| {
        beats(winner_train, loser_train)
            && loser.heldout.or(loser.truth).is_some_and(|unseen_error| unseen_error < 3.0 * loser_train)
            && loser_train > split_data.compute_negligible_error()
    })
}
