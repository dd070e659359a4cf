//! Analyzes a sweep over complexity, for the summary, the shading and the marks of Curves.

use stats::estimator::EstimatorParams;
use stats::evaluation::Scores;

use crate::experiment::SplitDataset;
use crate::experiment::lead::{
    Diagnosis, ROUNDING_TOLERANCE, TIE_TOLERANCE, beats, get_ranking_error, is_underfitting,
};
use crate::experiment::sweep::Sweep;
use crate::i18n::number::format_compact;
use crate::i18n::{format_if, format_list, join_sentences};
use crate::settings::TaskKind;
use crate::summary::names;
use crate::summary::score::{describe_missing_scores, format_metric_name, format_score_or_dash};
use crate::t;

/// Models are identified by their index in the sweep, which starts at the simplest.
#[derive(Clone, Debug, PartialEq)]
pub struct ComplexityFinding {
    /// The models that tie for the best training error.
    pub best_on_train: Vec<usize>,
    /// The models that tie for the best held-out error. Empty if all do.
    pub best: Vec<usize>,
    /// The simplest within one standard error of the best.
    pub simplest: Option<usize>,
    /// `simplest`, unless the shading contradicts it; then the first of `best`.
    pub recommended: Option<usize>,
    /// The models that tie for the best true error.
    pub best_by_true_error: Vec<usize>,
    pub diagnoses: Vec<Option<Diagnosis>>,
}

impl ComplexityFinding {
    pub fn compute(split_data: &SplitDataset, sweep: &Sweep) -> Self {
        let (scores, best_by_true_error) =
            (sweep.list_scores(), sweep.list_lowest(|scores| scores.truth, TIE_TOLERANCE));
        let best = if sweep.is_all_tied() { Vec::new() } else { sweep.list_best_indices() };
        let (has_truth, simplest) = (!best_by_true_error.is_empty(), best.first().and(sweep.find_simplest_near_best()));
        // Without a true error, a model within one standard error of the best may be as good.
        let is_known_to_lose =
            |index: usize| split_data.metric().measures_fit && (has_truth || !sweep.is_near_best(index));
        // Only a model that is more complex than an adequate one can overfit, and only a simpler one can underfit.
        let adequate = best_by_true_error.first().copied().or(simplest).or(best.first().copied());
        let is_in_order = |index: usize, diagnosis: Diagnosis| {
            adequate.is_none_or(|adequate| (diagnosis == Diagnosis::Overfits) == (index > adequate))
        };
        let diagnoses: Vec<_> = (0..scores.len())
            .map(|index| {
                diagnose_model(split_data, &scores, index)
                    .filter(|diagnosis| is_known_to_lose(index) && is_in_order(index, *diagnosis))
            })
            .collect();
        let agrees_with_shading =
            |&index: &usize| diagnoses[index].is_none() && !diagnoses[..index].contains(&Some(Diagnosis::Overfits));
        Self {
            best_on_train: sweep.list_lowest(|scores| scores.train, ROUNDING_TOLERANCE),
            recommended: simplest.filter(agrees_with_shading).or(best.first().copied()),
            best,
            simplest,
            best_by_true_error,
            diagnoses,
        }
    }

    /// Whether the recommended model is among the best by true error.
    pub fn is_confirmed(&self) -> bool {
        self.recommended.is_some_and(|index| self.best_by_true_error.contains(&index))
    }
}

/// A model overfits if it loses to one with a higher training error, and underfits if it loses and `is_underfitting`
/// holds. Returns `None` if both apply, against different models, because Compare could report either.
fn diagnose_model(split_data: &SplitDataset, scores: &[Option<Scores>], index: usize) -> Option<Diagnosis> {
    let model_scores = scores[index]?;
    let error = get_ranking_error(&model_scores).filter(|error| *error > split_data.compute_negligible_error())?;
    let list_winners =
        || scores.iter().flatten().filter(|other| get_ranking_error(other).is_some_and(|other| beats(other, error)));
    match (
        list_winners().any(|winner| model_scores.train.is_some() && model_scores.train < winner.train),
        list_winners().any(|winner| is_underfitting(split_data, &model_scores, winner)),
    ) {
        (true, false) => Some(Diagnosis::Overfits),
        (false, true) => Some(Diagnosis::Underfits),
        _ => None,
    }
}

fn format_model(split_data: &SplitDataset, sweep: &Sweep, index: usize) -> String {
    let is_penalized =
        |params: &EstimatorParams| matches!(params, EstimatorParams::Polynomial { ridge, .. } if *ridge > 0.0);
    let subject = names::format_full_subject(sweep.estimators[index], split_data.task_kind());
    match sweep.estimators[index] {
        EstimatorParams::Polynomial { degree, .. }
            if sweep.is_by_degree() && split_data.task_kind() != TaskKind::MultipleRegression =>
        {
            t!(the_degree, degree = degree)
        }
        EstimatorParams::Polynomial { ridge: 0.0, .. } if sweep.estimators.iter().any(is_penalized) => {
            t!(without_penalty, model = subject)
        }
        EstimatorParams::Logistic { penalty } => t!(the_logistic_with, penalty = format_compact(penalty, 3)),
        _ => subject,
    }
}

fn format_models(split_data: &SplitDataset, sweep: &Sweep, indices: &[usize]) -> String {
    format_list(&indices.iter().map(|&index| format_model(split_data, sweep, index)).collect::<Vec<_>>(), 3)
}

/// Empty without true errors.
pub fn describe_true_error(split_data: &SplitDataset, sweep: &Sweep, finding: &ComplexityFinding) -> String {
    let (metric, format_name) =
        (format_metric_name(sweep.metric), |index: usize| format_model(split_data, sweep, index));
    match (&finding.best_by_true_error[..], finding.recommended) {
        ([], _) => String::new(),
        (_, Some(index)) if finding.is_confirmed() && finding.best.len() == 1 => {
            t!(curves_truth_agrees, metric = metric, model = format_name(index))
        }
        (&[index], _) => t!(curves_truth, metric = metric, model = format_name(index)),
        (tied, _) => t!(curves_truth_tied, metric = metric, models = format_models(split_data, sweep, tied)),
    }
}

pub fn describe_finding(split_data: &SplitDataset, sweep: &Sweep, finding: &ComplexityFinding) -> String {
    let (metric, format_name) =
        (format_metric_name(sweep.metric), |index: usize| format_model(split_data, sweep, index));
    let true_error_note = describe_true_error(split_data, sweep, finding);
    let Some(best_sentence) = sweep.describe_best(&format_name) else {
        return match &finding.best_on_train[..] {
            _ if sweep.estimators.is_empty() => t!(curves_no_parameter),
            [_, ..] if split_data.split.collect_held_out_rows().count() == 0 => {
                let unsplit = t!(
                    curves_unsplit,
                    metric = metric,
                    model = format_models(split_data, sweep, &finding.best_on_train)
                );
                join_sentences(&[unsplit, true_error_note])
            }
            _ => describe_missing_scores(sweep.metric),
        };
    };
    let headline = match (&finding.best[..], finding.simplest) {
        (&[best], Some(simplest)) if simplest != best && finding.recommended == Some(simplest) => {
            let score = format_score_or_dash(sweep.metric, sweep.get_scores(best).and_then(|scores| scores.heldout));
            t!(
                curves_simplest,
                simplest = format_name(simplest),
                metric = metric,
                score = score,
                model = format_name(best)
            )
        }
        (&[best], Some(simplest)) if simplest == best => {
            join_sentences(&[best_sentence, format_if(sweep.has_simpler(best), || t!(also_simplest))])
        }
        (_, Some(simplest)) => join_sentences(&[best_sentence, t!(select_simplest, model = format_name(simplest))]),
        (_, None) => best_sentence,
    };
    let training_note = match finding.best_on_train[..] {
        [index] if true_error_note.is_empty() && !finding.best.is_empty() && !finding.best.contains(&index) => {
            t!(curves_lure, metric = metric, model = format_name(index))
        }
        _ => String::new(),
    };
    join_sentences(&[headline, training_note, true_error_note])
}
