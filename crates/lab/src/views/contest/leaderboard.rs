//! The entrants of a contest, and their ranks.

use stats::budget::WorkBudget;
use stats::estimator::{EstimatorParams, FitError};
use stats::evaluation::{EvaluationOptions, Interval, Scores};
use stats::metric::Metric;
use stats::summary::argmin;

use crate::experiment::lead::ROUNDING_TOLERANCE;
use crate::experiment::sweep::Sweep;
use crate::experiment::{Scope, Score, ScoreList, ScoreName};
use crate::views::contest::setup::Contest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entrant {
    /// The learner's entries, counted from 1.
    Learner(usize),
    /// Submits every candidate, and keeps the one with the best public score.
    Chaser,
    /// Submits only the candidate with the best cross-validation score.
    Validator,
    /// Submits the candidate with the best training score.
    Memoriser,
    /// Submits the simplest candidate.
    Simpleton,
}

impl Entrant {
    /// The names of the public and the private score, for the bots that lessons refer to.
    pub fn get_score_names(self) -> Option<[ScoreName; 2]> {
        match self {
            Self::Chaser => Some([ScoreName::ChaserPublic, ScoreName::ChaserPrivate]),
            Self::Validator => Some([ScoreName::ValidatorPublic, ScoreName::ValidatorPrivate]),
            Self::Learner(_) | Self::Memoriser | Self::Simpleton => None,
        }
    }
}

pub const BOTS: [Entrant; 4] = [Entrant::Chaser, Entrant::Validator, Entrant::Memoriser, Entrant::Simpleton];

pub type Entry = (Entrant, EstimatorParams);

/// The learner's entries, and then the bots'.
pub fn list_entries(learner_params: &[EstimatorParams], bot_entries: &[Entry]) -> Vec<Entry> {
    let learner_entries =
        learner_params.iter().enumerate().map(|(index, params)| (Entrant::Learner(index + 1), *params));
    learner_entries.chain(bot_entries.iter().copied()).collect()
}

pub fn list_scores(metric: Metric, standings: &[Standing]) -> ScoreList {
    let list_entrant_scores = |standing: &Standing| {
        let named = standing.entrant.get_score_names()?.into_iter().zip([Some(standing.public), standing.private]);
        Some(named.filter_map(|(name, ranking)| Some(Score::new(name, metric, ranking?.error))))
    };
    ScoreList::with_scope(Scope::Page, standings.iter().filter_map(list_entrant_scores).flatten())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranking {
    pub error: f64,
    pub interval: Option<Interval>,
    /// Equal scores share a rank.
    pub rank: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub entrant: Entrant,
    pub params: EstimatorParams,
    pub public: Ranking,
    /// Known once the contest is closed.
    pub private: Option<Ranking>,
}

impl Standing {
    pub fn get_ranking(&self) -> Ranking {
        self.private.unwrap_or(self.public)
    }
}

/// An entry without a rank, and the reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnrankedEntry {
    pub entrant: Entrant,
    pub params: EstimatorParams,
    /// `None` if the model was fitted, but the metric is undefined.
    pub fit_error: Option<FitError>,
    /// Known where only the private score is undefined.
    pub public_error: Option<f64>,
}

pub struct Leaderboard {
    /// Sorted by ascending rank.
    pub standings: Vec<Standing>,
    pub unranked: Vec<UnrankedEntry>,
}

/// Equal ranks are in the order of their entrants.
pub fn sort_standings(mut standings: Vec<Standing>) -> Vec<Standing> {
    standings.sort_by_key(|standing| (standing.get_ranking().rank, standing.entrant));
    standings
}

impl Contest {
    /// Selects each bot's model by running its strategy on `candidates`.
    pub async fn select_bot_entries(&self, candidates: &[EstimatorParams], budget: &WorkBudget) -> Vec<Entry> {
        budget.expect_fits(candidates.len() * (self.labelled.split.fit_count() + 1));
        let public_sweep = Sweep::run_basic(&self.all_rows, candidates, budget).await;
        let validation_sweep = Sweep::run_basic(&self.labelled, candidates, budget).await;
        let selected_indices = [
            public_sweep.find_best_index(),
            validation_sweep.find_best_index(),
            argmin(public_sweep.collect_errors(|scores| scores.train)),
            public_sweep.list_scores().iter().position(Option::is_some),
        ];
        BOTS.into_iter()
            .zip(selected_indices)
            .filter_map(|(entrant, index)| Some((entrant, candidates[index?])))
            .collect()
    }

    pub async fn rank_entries(&self, entries: &[Entry], is_closed: bool, budget: &WorkBudget) -> Leaderboard {
        budget.expect_fits(entries.len());
        let (split_data, estimators): (_, Vec<_>) =
            (self.reveal_if(is_closed), entries.iter().map(|entry| entry.1).collect());
        let options = EvaluationOptions { final_scores: true, intervals: true, ..EvaluationOptions::HELD_OUT };
        let outcomes = split_data.create_evaluator(options, budget).run(&estimators).await;
        let all_scores =
            || outcomes.iter().flatten().map(|evaluation| &evaluation.scores).filter(|scores| scores.heldout.is_some());
        let compute_ranking = |get_error: fn(&Scores) -> Option<f64>, scores: &Scores, interval: Option<Interval>| {
            let error = get_error(scores)?;
            Some(Ranking {
                error,
                interval,
                rank: 1 + all_scores()
                    .filter_map(get_error)
                    .filter(|other| *other < (1.0 - ROUNDING_TOLERANCE) * error)
                    .count(),
            })
        };
        let (mut standings, mut unranked) = (Vec::new(), Vec::new());
        for (&(entrant, params), outcome) in entries.iter().zip(&outcomes) {
            let scores = outcome.as_ref().map(|evaluation| evaluation.scores).unwrap_or_default();
            let private = compute_ranking(|scores| scores.final_test, &scores, scores.final_interval);
            match compute_ranking(|scores| scores.heldout, &scores, scores.interval) {
                Some(public) if private.is_some() || !split_data.open => {
                    standings.push(Standing { entrant, params, public, private })
                }
                _ => unranked.push(UnrankedEntry {
                    entrant,
                    params,
                    fit_error: outcome.as_ref().err().copied(),
                    public_error: scores.heldout,
                }),
            }
        }
        Leaderboard { standings: sort_standings(standings), unranked }
    }
}
