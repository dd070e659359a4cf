//! k nearest neighbours on standardised features. Ties in distance are resolved by the lower row index.

mod prefilter;
mod tree;

use std::collections::BinaryHeap;
use std::sync::OnceLock;

use tree::KdTree;

use super::scaler::Scaler;
use crate::budget::WorkBudget;
use crate::dataset::{Features, Task};
use crate::splitter::TrainingSet;

/// Squared distances are rounded to a multiple of this, so that 0.3 − 0.2 ties with 0.2 − 0.1.
const RESOLUTION: f64 = 1e-14;
/// For fewer query points, as in a leave-one-out fold, brute-force search is faster than building a tree.
const MIN_TREE_QUERIES: usize = 8;

#[derive(Clone, Debug)]
pub struct Neighbours {
    k: usize,
    task: Task,
    scalers: Vec<Scaler>,
    x: Features,
    y: Vec<f64>,
    tree: OnceLock<KdTree>,
}

/// Ignores `scalers` and `tree`, which are derived from the training rows.
impl PartialEq for Neighbours {
    fn eq(&self, other: &Self) -> bool {
        (self.k, self.task, &self.x, &self.y) == (other.k, other.task, &other.x, &other.y)
    }
}

/// The state of the search for the `k` nearest rows to `point`.
struct Search<'a> {
    k: usize,
    scalers: &'a [Scaler],
    point: &'a [f64],
    /// A max-heap of (the bits of the rounded squared distance, row).
    nearest: BinaryHeap<(u64, u32)>,
    /// No row beyond this squared distance can enter `nearest`.
    squared_radius: f64,
    /// The approximate number of arithmetic operations so far.
    operation_count: usize,
}

impl Search<'_> {
    #[inline]
    fn visit_row(&mut self, row: u32, features: &[f64]) {
        let terms = features.iter().zip(self.point).zip(self.scalers);
        let distance: f64 =
            terms.map(|((value, other), scaler)| (value - other) / scaler.sd).map(|delta| delta * delta).sum();
        self.operation_count += 4 + 2 * features.len();
        if distance <= self.squared_radius {
            let entry = ((distance / RESOLUTION).round_ties_even().to_bits(), row);
            if self.nearest.len() < self.k {
                self.nearest.push(entry);
            } else if let Some(mut farthest) = self.nearest.peek_mut().filter(|farthest| entry < **farthest) {
                *farthest = entry;
            }
            if let Some(farthest) = self.nearest.peek().filter(|_| self.nearest.len() == self.k) {
                self.squared_radius = (f64::from_bits(farthest.0) + 1.0) * RESOLUTION * (1.0 + 1e-15);
            }
        }
    }
}

impl Neighbours {
    pub(super) async fn fit(training: &TrainingSet, k: usize, budget: &WorkBudget) -> Self {
        let scalers = Scaler::fit_columns(training, budget).await;
        Self {
            k,
            task: training.task(),
            scalers,
            x: training.x().clone(),
            y: training.y().into(),
            tree: OnceLock::new(),
        }
    }

    /// With many training rows prediction dominates the run time, so `predict` reports progress. An evaluation predicts
    /// about 1.5 rows for each training row.
    pub(super) fn reports_progress(&self) -> bool {
        self.y.len() > 2000
    }

    pub fn row_count(&self) -> usize {
        self.y.len()
    }

    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        if x.row_count() >= MIN_TREE_QUERIES && self.tree.get().is_none() {
            _ = self.tree.set(Box::pin(KdTree::new(&self.x, &self.scalers, self.k, budget)).await);
        }
        let (mut predicted, mut sums) = (Vec::with_capacity(x.row_count()), vec![0.0; self.task.output_count()]);
        let nearest = BinaryHeap::with_capacity(self.k);
        let mut search =
            Search { k: self.k, scalers: &self.scalers, point: &[], nearest, squared_radius: 0.0, operation_count: 0 };
        let mut query = prefilter::Query::default();
        for point in x.rows() {
            (search.point, search.squared_radius, search.operation_count) = (point, f64::INFINITY, 0);
            match self.tree.get() {
                Some(tree) => tree.search(&mut search, &mut query),
                None => (0..).zip(self.x.rows()).for_each(|(row, features)| search.visit_row(row, features)),
            }
            sums.fill(0.0);
            for (_, row) in search.nearest.drain() {
                let (output, target) = self.task.encode_one_hot(self.y[row as usize]);
                sums[output] += target;
            }
            predicted.extend(sums.iter().map(|sum| sum / self.k as f64));
            budget.add_fits(if self.reports_progress() { 1.0 / (1.5 * self.y.len() as f64) } else { 0.0 });
            budget.yield_if_due(100 + 60 * self.k + search.operation_count).await;
        }
        predicted
    }
}
