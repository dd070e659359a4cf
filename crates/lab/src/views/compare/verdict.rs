//! Classifies the result of comparing two models' scores.

use stats::budget::{WorkBudget, block_on};
use stats::dataset::select_values;
use stats::estimator::{EstimatorParams, Trainer};
use stats::evaluation::{Evaluation, Outcome, Scores};
use stats::metric::Scoring;
use stats::summary::extent;

use crate::experiment::SplitDataset;
use crate::experiment::lead::{Diagnosis, Lead, TIE_TOLERANCE, beats, is_underfitting};
use crate::views::compare::evidence::{MissingEvidence, PairedInterval, compute_paired_interval};

/// A model extrapolates badly only if its error is at least this many times the other model's.
const MIN_EXTRAPOLATION_RATIO: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    NoFit,
    OnlyOneFits { side: usize },
    SameModel,
    Compared(Comparison),
}

/// The true errors decide if they are shown, and otherwise the paired interval does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub true_errors: Option<[f64; 2]>,
    pub held_out: HeldOut,
    pub winner: Option<usize>,
    /// Why the other model loses.
    pub diagnosis: Option<Diagnosis>,
}

/// The result on the held-out rows alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldOut {
    /// No row is held out. `best_on_train` is the side with the lower training error.
    NoRows {
        best_on_train: Option<usize>,
    },
    /// The metric is undefined for a model.
    Undefined,
    Scored {
        errors: [f64; 2],
        interval: Result<PairedInterval, MissingEvidence>,
    },
}

impl HeldOut {
    pub fn find_winner(self) -> Option<usize> {
        if let Self::Scored { interval: Ok(interval), .. } = self { interval.find_winner() } else { None }
    }
}

pub fn compute_verdict(
    split_data: &SplitDataset,
    estimators: [EstimatorParams; 2],
    outcomes: [&Outcome; 2],
) -> Verdict {
    let fits = match outcomes {
        [Ok(a), Ok(b)] => [a, b],
        [Err(_), Err(_)] => return Verdict::NoFit,
        [a, _] => return Verdict::OnlyOneFits { side: usize::from(a.is_err()) },
    };
    if estimators[0] == estimators[1] {
        return Verdict::SameModel;
    }
    let get_errors = |score: fn(&Scores) -> Option<f64>| Some([score(&fits[0].scores)?, score(&fits[1].scores)?]);
    let (true_errors, held_out_errors) = (get_errors(|scores| scores.truth), get_errors(|scores| scores.heldout));
    let held_out = match held_out_errors {
        Some(errors) => HeldOut::Scored { errors, interval: compute_paired_interval(split_data, fits) },
        None if split_data.split.collect_held_out_rows().count() > 0 => HeldOut::Undefined,
        None => HeldOut::NoRows {
            best_on_train: get_errors(|scores| scores.train).and_then(Lead::from_errors).map(|lead| lead.winner),
        },
    };
    let winner = match true_errors {
        Some(errors) => Lead::from_errors(errors).map(|lead| lead.winner),
        None => held_out.find_winner(),
    };
    // A lead within the tie tolerance is too small to have a cause.
    let lead = winner.and(true_errors.or(held_out_errors)).and_then(Lead::from_errors);
    // A learner's line is not trained, so it can neither overfit nor underfit.
    let diagnosis = lead
        .filter(|_| !estimators.iter().any(|params| matches!(params, EstimatorParams::FixedLine { .. })))
        .and_then(|lead| diagnose_loser(split_data, estimators[lead.loser()], fits, lead));
    Verdict::Compared(Comparison { true_errors, held_out, winner, diagnosis })
}

fn diagnose_loser(
    split_data: &SplitDataset,
    params: EstimatorParams,
    fits: [&Evaluation; 2],
    lead: Lead,
) -> Option<Diagnosis> {
    let (loser, winner) = (&fits[lead.loser()].scores, &fits[lead.winner].scores);
    let is_far_worse = |[own, other]: [Option<f64>; 2]| own > other.map(|error| MIN_EXTRAPOLATION_RATIO * error);
    let may_extrapolate =
        is_far_worse([loser.heldout, winner.heldout]) && is_far_worse([lead.loser_error, lead.winner_error].map(Some));
    if !split_data.metric().measures_fit {
        None
    } else if is_underfitting(split_data, loser, winner) && is_misspecified(split_data, params) {
        Some(Diagnosis::Underfits)
    } else if lead.loser_error <= split_data.compute_negligible_error() {
        None
    } else if may_extrapolate
        && (split_data.config.strategy.extrapolates() || loses_by_extrapolation(split_data, fits, lead.loser()))
    {
        Some(Diagnosis::Extrapolates)
    } else {
        beats(loser.train?, winner.train?).then_some(Diagnosis::Overfits)
    }
}

/// Whether the model cannot fit the source even without noise. Returns `true` if there is no fast check.
fn is_misspecified(split_data: &SplitDataset, params: EstimatorParams) -> bool {
    let is_fast = matches!(params, EstimatorParams::Polynomial { .. }) && split_data.data().x.width == 1;
    let Some(source) = split_data.data().stationary_source().filter(|_| is_fast) else { return true };
    let noise_free = source.remove_noise(split_data.data());
    let training_set = split_data.split.create_displayed_training_set(&noise_free);
    let (mut trainer, budget) = (Trainer::new(training_set, split_data.scoring), &WorkBudget::default());
    let fit = block_on(trainer.fit(params, budget));
    fit.is_ok_and(|fit| {
        block_on(trainer.compute_train_error(&fit, Scoring::default_for_dataset(&noise_free), budget))
            > Some(TIE_TOLERANCE * source.noise.powi(2))
    })
}

/// Whether the `loser` of a single split loses only because of rows outside its training range.
fn loses_by_extrapolation(split_data: &SplitDataset, fits: [&Evaluation; 2], loser: usize) -> bool {
    let data = split_data.data();
    if split_data.split.resamples() || data.x.width > 1 || !data.kinds.is_complete_numeric() {
        return false;
    }
    let (low, high) = extent(&select_values(&data.x.values, &split_data.split.train_rows(0).rows()));
    let mut rows_in_range = split_data.split.test_rows(0).rows();
    rows_in_range.retain(|&row| (low..=high).contains(&data.x.values[row]));
    let sum_loss = |evaluation: &Evaluation| {
        rows_in_range
            .iter()
            .filter_map(|&row| Some(split_data.scoring.loss(evaluation.details.prediction(row)?, data.y[row])))
            .sum()
    };
    Lead::from_errors(fits.map(sum_loss)).is_none_or(|lead| lead.winner == loser)
}
