//! The scores of several estimators under one split.

use std::sync::Arc;

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Outcome, Scores};
use stats::metric::Metric;
use stats::summary::argmin;

use crate::descriptor::estimator::rank_complexity;
use crate::experiment::lead::ROUNDING_TOLERANCE;
use crate::experiment::{Scope, ScoreList, ScoreName, SplitDataset};
use crate::i18n::format_list;
use crate::summary::score::{format_error_as_score, format_metric_name};
use crate::summary::{errors, names};
use crate::t;
use crate::view_model::Tips;

/// Several models' scores under one split.
#[derive(Clone, Default)]
pub struct Sweep {
    pub metric: Metric,
    pub estimators: Vec<EstimatorParams>,
    pub outcomes: Vec<Outcome>,
}

impl Sweep {
    pub async fn run(
        split_data: &SplitDataset,
        estimators: Vec<EstimatorParams>,
        options: EvaluationOptions,
        budget: &WorkBudget,
        on_draft: &dyn Fn(Self),
    ) -> Self {
        budget.expect_fits(estimators.len() * split_data.split.fit_count());
        let send_draft =
            |outcomes| on_draft(Self { metric: split_data.metric(), estimators: estimators.clone(), outcomes });
        let outcomes =
            split_data.create_evaluator(options, budget).run_with_drafts(&estimators, None, Some(&send_draft)).await;
        Self { metric: split_data.metric(), estimators, outcomes }
    }

    /// Computes only the train and held-out scores. The caller declares the expected fit count to `budget`.
    pub async fn run_basic(split_data: &SplitDataset, estimators: &[EstimatorParams], budget: &WorkBudget) -> Self {
        Self {
            metric: split_data.metric(),
            estimators: estimators.into(),
            outcomes: split_data.create_evaluator(EvaluationOptions::default(), budget).run(estimators).await,
        }
    }

    pub fn list_scores(&self) -> Vec<Option<Scores>> {
        (0..self.outcomes.len()).map(|index| self.get_scores(index)).collect()
    }

    pub fn get_scores(&self, index: usize) -> Option<Scores> {
        Some(self.outcomes.get(index)?.as_ref().ok()?.scores)
    }

    /// Whether the estimators are polynomials that their degree alone identifies.
    pub fn is_by_degree(&self) -> bool {
        matches!(self.estimators[..], [EstimatorParams::Polynomial { degree: first, .. }, EstimatorParams::Polynomial { degree: second, .. }, ..] if first != second)
    }

    /// The scores of each polynomial, by its degree.
    pub fn to_score_list(&self) -> ScoreList {
        let names = [ScoreName::Train, ScoreName::Heldout, ScoreName::Se, ScoreName::True];
        let list_degree_scores = |(params, scores): (&EstimatorParams, Option<Scores>)| match *params {
            EstimatorParams::Polynomial { degree, .. } if self.is_by_degree() => {
                Some(ScoreList::from_scores(Scope::Degree(degree), &names, self.metric, &scores?))
            }
            _ => None,
        };
        self.estimators.iter().zip(self.list_scores()).filter_map(list_degree_scores).collect()
    }

    pub fn collect_errors(&self, score: fn(&Scores) -> Option<f64>) -> Vec<Option<f64>> {
        self.list_scores().iter().map(|scores| score(scores.as_ref()?)).collect()
    }

    /// The index of the lowest held-out error; the first, if several are equal.
    pub fn find_best_index(&self) -> Option<usize> {
        argmin(self.collect_errors(|scores| scores.heldout))
    }

    /// The indices whose `score` is within the relative `tolerance` of the lowest.
    pub fn list_lowest(&self, score: fn(&Scores) -> Option<f64>, tolerance: f64) -> Vec<usize> {
        let errors = self.collect_errors(score);
        let limit = argmin(errors.clone()).and_then(|best| errors[best]).map(|error| error + tolerance * error);
        (0..errors.len()).filter(|&index| errors[index].is_some() && errors[index] <= limit).collect()
    }

    /// The indices that tie for the lowest held-out error.
    pub fn list_best_indices(&self) -> Vec<usize> {
        self.list_lowest(|scores| scores.heldout, ROUNDING_TOLERANCE)
    }

    /// Whether at least two estimators have a held-out error, and all of those tie.
    pub fn is_all_tied(&self) -> bool {
        let scored_count = self.collect_errors(|scores| scores.heldout).into_iter().flatten().count();
        scored_count > 1 && self.list_best_indices().len() == scored_count
    }

    /// Names the best estimators on validation, or their tie. `None` if no estimator has a held-out error.
    pub fn describe_best(&self, format_name: &dyn Fn(usize) -> String) -> Option<String> {
        let (metric, names) = (
            format_metric_name(self.metric),
            self.list_best_indices().into_iter().map(format_name).collect::<Vec<_>>(),
        );
        let score = format_error_as_score(self.metric, self.get_scores(self.find_best_index()?)?.heldout?);
        Some(match &names[..] {
            _ if self.is_all_tied() => t!(all_tied, metric = metric, score = score),
            [model] => t!(curves_best, model = *model, metric = metric, score = score),
            _ => t!(curves_tied, count = names.len(), metric = metric, score = score, models = format_list(&names, 3)),
        })
    }

    /// The best held-out error plus its standard error.
    pub fn compute_one_se_limit(&self) -> Option<f64> {
        let best = self.get_scores(self.find_best_index()?)?;
        Some(best.heldout? + best.interval?.se)
    }

    pub fn is_near_best(&self, index: usize) -> bool {
        self.get_scores(index)
            .and_then(|scores| scores.heldout)
            .zip(self.compute_one_se_limit())
            .is_some_and(|(error, limit)| error <= limit)
    }

    /// The one-standard-error rule (Hastie, Tibshirani and Friedman, §7.10). `None` without a standard error.
    pub fn find_simplest_near_best(&self) -> Option<usize> {
        let select_simpler = |current: usize, other: usize| {
            if rank_complexity(self.estimators[other]) < rank_complexity(self.estimators[current]) {
                other
            } else {
                current
            }
        };
        (0..self.estimators.len()).filter(|&index| self.is_near_best(index)).reduce(select_simpler)
    }

    pub fn has_simpler(&self, index: usize) -> bool {
        self.estimators.iter().any(|other| rank_complexity(*other) < rank_complexity(self.estimators[index]))
    }

    pub fn find_true_best_index(&self) -> Option<usize> {
        argmin(self.collect_errors(|scores| scores.truth))
    }

    /// The tooltip of each estimator on a chart.
    pub fn create_tips(&self, split_data: &SplitDataset) -> Arc<Tips> {
        let describe = |(params, outcome): (&EstimatorParams, &Outcome)| {
            let detail = match outcome {
                Ok(evaluation) => {
                    names::format_train_and_held_out(split_data, evaluation.scores.train, evaluation.scores.heldout)
                }
                Err(error) => errors::describe_fit_error(*error),
            };
            format!("{}\n{detail}", names::format_title(*params, split_data.task_kind()))
        };
        Arc::new(Tips::Texts(self.estimators.iter().zip(&self.outcomes).map(describe).collect()))
    }
}
