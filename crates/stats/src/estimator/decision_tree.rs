//! One decision tree, grown on all training rows and all features.

use super::scaler::{Scaler, standardise_row};
use super::tree::{NodeContent, Tree, TreeBuilder};
use crate::budget::WorkBudget;
use crate::dataset::{Features, Task};
use crate::splitter::TrainingSet;

#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTree {
    task: Task,
    scalers: Vec<Scaler>,
    tree: Tree,
}

/// scikit-learn's trees round features to `f32`, which decides the side of a row that lies on a threshold.
fn round_row<'a>(scalers: &'a [Scaler], row: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    standardise_row(scalers, row).map(|value| f64::from(value as f32))
}

impl DecisionTree {
    pub(super) async fn fit(training: &TrainingSet, max_depth: usize, budget: &WorkBudget) -> Self {
        let (scalers, task, width) = (Scaler::fit_columns(training, budget).await, training.task(), training.x().width);
        let x = Features { values: training.x().rows().flat_map(|row| round_row(&scalers, row)).collect(), width };
        let mut builder = TreeBuilder::new(&x, training.y(), task, budget).await.select_all_rows();
        Self { task, tree: builder.build_tree(max_depth, width, budget).await, scalers }
    }

    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        let (mut predicted, mut rounded) = (vec![0.0; x.row_count() * self.task.output_count()], Vec::new());
        for (row, outputs) in x.rows().zip(predicted.chunks_exact_mut(self.task.output_count())) {
            rounded.clear();
            rounded.extend(round_row(&self.scalers, row));
            self.tree.add_prediction(&rounded, outputs);
            budget.yield_if_due(60 + 4 * x.width).await;
        }
        predicted
    }

    pub fn split_count(&self) -> usize {
        self.tree.split_count()
    }

    /// The node with this `index`, where 0 is the root. A threshold is in the feature's own unit.
    pub fn get_node(&self, index: usize) -> NodeContent<'_> {
        let mut node = self.tree.get_node(index, self.task.output_count());
        if let NodeContent::Split { column, threshold, .. } = &mut node {
            *threshold = self.scalers[*column].mean + self.scalers[*column].sd * *threshold;
        }
        node
    }
}
