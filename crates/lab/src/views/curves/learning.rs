//! The learning curve: errors against the number of training rows.

use std::sync::Arc;

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Scores};
use stats::splitter::{SplitConfig, Strategy};

use crate::experiment::{DataDefinition, NamedDataset, SplitDataset};
use crate::task::{TaskCache, TaskResult};
use crate::views::{ViewError, ViewInputs};

/// Generated data is extended to this row count, so that the generalization gap visibly closes.
pub(super) const MIN_POOL_ROWS: usize = 1000;
const MIN_ROWS: usize = 6;
const SIZE_COUNT: usize = 16;

/// Both models' scores on a smaller or larger data set.
#[derive(Clone)]
pub struct LearningStep {
    pub rows: usize,
    pub training_rows: usize,
    pub scores: [Option<Scores>; 2],
}

/// The unsealed rows that a learning curve may use, in the order in which it adds them.
fn create_row_pool(split_data: &SplitDataset, definition: &DataDefinition) -> (Arc<NamedDataset>, Vec<usize>) {
    let original_count = split_data.data().row_count();
    let extended = definition.build_extended_dataset(MIN_POOL_ROWS.max(original_count));
    let order = match &extended {
        Some(dataset) => (0..dataset.data.row_count()).collect(),
        None => split_data.data().shuffle_rows(split_data.config),
    };
    let unsealed =
        order.into_iter().filter(|&row| row >= original_count || !split_data.split.sealed().contains(row)).collect();
    (extended.unwrap_or_else(|| Arc::clone(&split_data.dataset)), unsealed)
}

/// The training set of a time-ordered split grows with each fold, so its mean size is used.
fn count_training_rows(split_data: &SplitDataset) -> usize {
    let fold_count = if split_data.config.strategy.is_time_ordered { split_data.split.fold_count() } else { 1 };
    (0..fold_count).map(|fold| split_data.split.list_training_rows(fold).len()).sum::<usize>() / fold_count
}

/// The split of each subset of the rows, which has no final test.
pub(super) fn create_subset_config(config: SplitConfig) -> SplitConfig {
    match config.strategy.always_seals {
        true => SplitConfig { strategy: Strategy::Holdout, test_percent: config.validation_percent, ..config },
        false => SplitConfig { seal: false, ..config },
    }
}

pub(super) fn load_learning_curve(
    inputs: &ViewInputs,
    cache: &TaskCache,
    split_data: &SplitDataset,
) -> Result<TaskResult<Vec<LearningStep>>, ViewError> {
    let input = (split_data.clone(), inputs.define_data()?, inputs.settings.get_model_pair());
    Ok(cache.run(input, async |(split_data, definition, estimators), task| {
        compute_learning_curve(&split_data, &definition, estimators, task.budget(), &|draft| task.publish(draft)).await
    }))
}

pub async fn compute_learning_curve(
    split_data: &SplitDataset,
    definition: &DataDefinition,
    estimators: [EstimatorParams; 2],
    budget: &WorkBudget,
    publish_draft: &dyn Fn(Vec<LearningStep>),
) -> Vec<LearningStep> {
    let (dataset, order) = create_row_pool(split_data, definition);
    let config = create_subset_config(split_data.config);
    let growth = (order.len() as f64 / MIN_ROWS as f64).ln() / (SIZE_COUNT - 1) as f64;
    let compute_size = |step: usize| (MIN_ROWS as f64 * (growth * step as f64).exp()).round() as usize;
    let mut sizes: Vec<usize> = (0..SIZE_COUNT).map(compute_size).map(|size| size.min(order.len())).collect();
    let unsealed_count = split_data.split.unsealed().count();
    sizes.insert(sizes.partition_point(|size| *size < unsealed_count), unsealed_count);
    sizes.dedup();
    sizes.retain(|size| *size <= order.len());
    budget.expect_fits(sizes.iter().map(|&rows| 2 * config.fit_count(rows)).sum());
    let mut steps = Vec::new();
    for rows in sizes {
        let subset = Arc::new(dataset.select_rows(&order[..rows]));
        let Ok(subset) = SplitDataset::new(subset, config, split_data.scoring, false, budget).await else { continue };
        let training_rows = count_training_rows(&subset);
        // Rounding the folds can give more rows a smaller training set.
        if steps.last().is_some_and(|last: &LearningStep| training_rows < last.training_rows) {
            continue;
        }
        let outcomes = subset
            .create_evaluator(
                EvaluationOptions {
                    final_scores: !split_data.is_sealed() && split_data.data().stationary_source().is_some(),
                    intervals: true,
                    ..EvaluationOptions::default()
                },
                budget,
            )
            .run(&estimators)
            .await;
        let scores = [0, 1].map(|side| Some(outcomes[side].as_ref().ok()?.scores));
        steps.push(LearningStep { rows, training_rows, scores });
        if budget.take_draft_request() {
            publish_draft(steps.clone());
        }
    }
    steps
}
