//! A random forest: the mean of trees that are each grown on a bootstrap sample.

use super::tree::{Tree, TreeBuilder};
use crate::budget::WorkBudget;
use crate::dataset::{Features, Task};
use crate::splitter::TrainingSet;

/// The maximum size of a bootstrap sample, which bounds a forest's memory.
pub const MAX_BOOTSTRAP_ROWS: usize = 10_000;
/// The number of rows predicted by one tree before the next, so that the tree stays in the CPU cache.
const BLOCK_SIZE: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    task: Task,
    trees: Vec<Tree>,
}

impl Forest {
    /// The number of features, out of `width`, that each split considers.
    pub fn resolve_max_features(max_features: usize, task: Task, width: usize) -> usize {
        match max_features {
            0 if task.classifies() => width.isqrt(),
            0 => width,
            requested => requested.min(width),
        }
    }

    pub(super) async fn fit(
        training: &TrainingSet,
        tree_count: usize,
        max_depth: usize,
        max_features: usize,
        budget: &WorkBudget,
    ) -> Self {
        let (task, sample_size) = (training.task(), training.y().len().min(MAX_BOOTSTRAP_ROWS));
        let max_features = Self::resolve_max_features(max_features, task, training.x().width);
        let (mut builder, mut trees) = (TreeBuilder::new(training.x(), training.y(), task, budget).await, Vec::new());
        for _ in 0..tree_count {
            builder.draw_bootstrap(sample_size, budget).await;
            trees.push(builder.build_tree(max_depth, max_features, budget).await);
            budget.add_fits(1.0 / tree_count as f64);
        }
        Self { task, trees }
    }

    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        let (mut predicted, output_count) = (Vec::with_capacity(x.row_count()), self.task.output_count());
        for block in x.values.chunks(BLOCK_SIZE * x.width) {
            let mut sums = vec![0.0; block.len() / x.width * output_count];
            for tree in &self.trees {
                block
                    .chunks_exact(x.width)
                    .zip(sums.chunks_exact_mut(output_count))
                    .for_each(|(row, sums)| tree.add_prediction(row, sums));
                budget.yield_if_due(60 * block.len() / x.width).await;
            }
            predicted.extend(sums.iter().map(|sum| sum / self.trees.len() as f64));
        }
        predicted
    }

    pub fn split_count(&self) -> usize {
        self.trees.iter().map(Tree::split_count).sum()
    }
}
