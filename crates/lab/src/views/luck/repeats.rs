//! Both models' held-out errors over many repeats, and their win shares.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Outcome};
use stats::metric::Metric;
use stats::summary::Sorted;

use crate::experiment::repeat::Repeater;
use crate::experiment::{Scope, Score, ScoreList, ScoreName};
use crate::settings::Side;

pub const REPEATS: usize = 1000;

/// The minimum win share for `WinPattern::Decisive`, which also requires that the model never loses.
const MIN_DECISIVE_SHARE: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LuckVerdict {
    /// No repeat has both scores.
    Unfitted { fits: Option<usize> },
    /// `wins`, `losses` and `ties` are the leader's shares of all repeats.
    Contested { leader: usize, wins: f64, losses: f64, ties: f64, pattern: WinPattern },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinPattern {
    MostlyUnscored,
    NeverWins,
    MostlyTied,
    Decisive,
    NeverLoses,
    NearlyEven,
    UsuallyWins,
}

/// One error for each model in each repeat so far; NaN where it has none.
#[derive(Clone, Default)]
pub struct RepeatErrors(pub [Vec<f64>; 2]);

impl RepeatErrors {
    pub fn count(&self) -> usize {
        self.0[0].len()
    }

    pub(super) fn push_outcomes(
        &mut self,
        outcomes: &[Outcome],
        get_error: fn(&stats::evaluation::Scores) -> Option<f64>,
    ) {
        for (side, errors) in self.0.iter_mut().enumerate() {
            errors.push(
                outcomes.get(side).and_then(|outcome| get_error(&outcome.as_ref().ok()?.scores)).unwrap_or(f64::NAN),
            );
        }
    }

    pub fn to_sorted(&self, side: usize) -> Sorted {
        Sorted::from_values(&self.0[side])
    }

    pub fn wins(&self, side: usize, repeat: usize) -> bool {
        self.0[side][repeat] < self.0[1 - side][repeat]
    }

    /// Equal errors on the same rows, which is common with accuracies.
    pub fn is_tie(&self, repeat: usize) -> bool {
        self.0[0][repeat] == self.0[1][repeat]
    }

    pub fn compute_tie_share(&self) -> f64 {
        self.compute_share(|repeat| self.is_tie(repeat))
    }

    fn has_both_scores(&self, repeat: usize) -> bool {
        !(self.0[0][repeat] + self.0[1][repeat]).is_nan()
    }

    /// The share of repeats in which a model has no score, so that neither wins.
    pub fn compute_unscored_share(&self) -> f64 {
        self.compute_share(|repeat| !self.has_both_scores(repeat))
    }

    fn compute_share(&self, predicate: impl Fn(usize) -> bool) -> f64 {
        (0..self.count()).filter(|&repeat| predicate(repeat)).count() as f64 / self.count().max(1) as f64
    }

    pub fn compute_verdict(&self) -> LuckVerdict {
        let (Some(first), Some(second)) = (self.compute_win_share(0), self.compute_win_share(1)) else {
            return LuckVerdict::Unfitted {
                fits: [0, 1].into_iter().find(|&side| self.count_failures(side) < self.count()),
            };
        };
        let (wins, losses, ties) = (first.max(second), first.min(second), self.compute_tie_share());
        let pattern = match losses {
            _ if self.compute_unscored_share() > wins.max(ties) => WinPattern::MostlyUnscored,
            _ if wins == 0.0 => WinPattern::NeverWins,
            _ if ties >= wins => WinPattern::MostlyTied,
            0.0 if wins >= MIN_DECISIVE_SHARE => WinPattern::Decisive,
            0.0 => WinPattern::NeverLoses,
            _ if wins < 1.25 * losses => WinPattern::NearlyEven,
            _ => WinPattern::UsuallyWins,
        };
        LuckVerdict::Contested { leader: usize::from(second > first), wins, losses, ties, pattern }
    }

    /// The share of strict wins; `None` if no repeat has both scores.
    pub fn compute_win_share(&self, side: usize) -> Option<f64> {
        (0..self.count())
            .any(|repeat| self.has_both_scores(repeat))
            .then(|| self.compute_share(|repeat| self.wins(side, repeat)))
    }

    pub fn list_scores(&self, metric: Metric) -> ScoreList {
        let list_side_scores = |side: Side| {
            let median =
                self.to_sorted(side.index()).median().map(|median| Score::new(ScoreName::Median, metric, median));
            let wins = self.compute_win_share(side.index()).map(|share| Score::new(ScoreName::Wins, metric, share));
            ScoreList::with_scope(Scope::Panel(side), median.into_iter().chain(wins))
        };
        Side::BOTH.into_iter().map(list_side_scores).collect()
    }

    pub fn count_failures(&self, side: usize) -> usize {
        self.0[side].iter().filter(|error| error.is_nan()).count()
    }
}

pub async fn compute_held_out_errors(
    repeater: &Repeater,
    estimators: [EstimatorParams; 2],
    budget: &WorkBudget,
    draft: &dyn Fn(RepeatErrors),
) -> RepeatErrors {
    budget.expect_fits(REPEATS * 2 * repeater.first.split.fit_count());
    let mut errors = RepeatErrors::default();
    for repeat in 0..REPEATS {
        let outcomes = match repeater.build_repeat(repeat, budget).await {
            Some(split_data) => split_data.create_evaluator(EvaluationOptions::HELD_OUT, budget).run(&estimators).await,
            None => Vec::new(),
        };
        errors.push_outcomes(&outcomes, |scores| scores.heldout);
        if budget.take_draft_request() {
            draft(errors.clone());
        }
    }
    errors
}
