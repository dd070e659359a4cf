//! Builds decision trees. With one-hot targets, the squared-error criterion equals the Gini criterion.

use std::ops::Range;

use crate::budget::WorkBudget;
use crate::dataset::{Features, Task};
use crate::random::RandomState;
use crate::summary::{argmax, argsort, mean};

const LEAF: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Node {
    threshold: f64,
    feature: u32,
    /// The index of the first of two children or, for a leaf, the offset of its values in `Tree::values`.
    next: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Each leaf's mean of the one-hot targets.
    values: Vec<f64>,
}

pub enum NodeContent<'a> {
    /// Rows up to `threshold` go to `first_child`, and the others to the node after it.
    Split { column: usize, threshold: f64, first_child: usize },
    /// The mean target, or each class's probability.
    Leaf(&'a [f64]),
}

impl Tree {
    pub fn split_count(&self) -> usize {
        self.nodes.len() / 2
    }

    /// The node with this `index`, where 0 is the root.
    pub fn get_node(&self, index: usize, output_count: usize) -> NodeContent<'_> {
        match self.nodes[index] {
            Node { feature: LEAF, next, .. } => NodeContent::Leaf(&self.values[next as usize..][..output_count]),
            Node { feature, threshold, next } => {
                NodeContent::Split { column: feature as usize, threshold, first_child: next as usize }
            }
        }
    }

    #[inline]
    pub fn add_prediction(&self, row: &[f64], sums: &mut [f64]) {
        let mut node = &self.nodes[0];
        while node.feature != LEAF {
            node = &self.nodes[node.next as usize + usize::from(row[node.feature as usize] > node.threshold)];
        }
        sums.iter_mut().zip(&self.values[node.next as usize..]).for_each(|(sum, value)| *sum += value);
    }
}

/// A row in one feature's sort order. Rows with equal values have the same `rank`.
#[derive(Clone, Copy, Default)]
struct SortedRow {
    rank: u32,
    row: u32,
}

#[derive(Clone, Copy)]
struct Target {
    /// The number of times that the row occurs in the bootstrap sample.
    weight: f64,
    value: f64,
    output: usize,
}

#[derive(Clone, Copy)]
struct NodeSplit {
    gain: f64,
    feature: usize,
    /// The index of the first entry of the right child.
    index: usize,
}

/// Sorts the rows once for all trees. A node is the same range in each feature's order.
pub struct TreeBuilder<'a> {
    x: &'a Features,
    task: Task,
    /// Subtracted from regression targets, so that sums of squares keep their precision.
    centre: f64,
    targets: Vec<Target>,
    sorted_rows: Vec<Vec<SortedRow>>,
    sampled: Vec<Vec<SortedRow>>,
    goes_right: Vec<bool>,
    scratch: Vec<SortedRow>,
    random: RandomState,
}

impl<'a> TreeBuilder<'a> {
    pub async fn new(x: &'a Features, y: &[f64], task: Task, budget: &WorkBudget) -> Self {
        let (mut sorted_rows, row_count) = (Vec::new(), y.len());
        for feature in 0..x.width {
            let values = x.column(feature);
            let order = argsort(&values);
            let runs = order.chunk_by(|&a, &b| values[a] == values[b]).zip(0..);
            sorted_rows.push(
                runs.flat_map(|(run, rank)| run.iter().map(move |&row| SortedRow { rank, row: row as u32 })).collect(),
            );
            budget.yield_if_due(80 * row_count).await;
        }
        let centre = if task.classifies() { 0.0 } else { mean(y) };
        let create_target = |&y: &f64| {
            let (output, value) = task.encode_one_hot(y);
            Target { weight: 1.0, value: value - centre, output }
        };
        Self {
            x,
            task,
            centre,
            targets: y.iter().map(create_target).collect(),
            sorted_rows,
            sampled: vec![Vec::new(); x.width],
            goes_right: vec![false; row_count],
            scratch: vec![SortedRow::default(); row_count],
            random: RandomState::new(0),
        }
    }

    /// Builds a tree on the sampled rows, considering `max_features` features at each split.
    pub async fn build_tree(&mut self, depth: usize, max_features: usize, budget: &WorkBudget) -> Tree {
        let mut tree = Tree { nodes: vec![Node::default()], values: Vec::new() };
        // Pure leaves, which are the majority, share these one-hot values.
        let output_count = self.task.output_count();
        tree.values.extend((0..output_count * output_count).map(|index| f64::from(index % (output_count + 1) == 0)));
        let (mut totals, mut left) = (vec![0.0; output_count], vec![0.0; output_count]);
        let mut order: Vec<usize> = (0..self.x.width).collect();
        let mut stack = vec![(0, 0..self.sampled[0].len(), depth)];
        while let Some((node, range, depth)) = stack.pop() {
            let (weight, is_impure) = self.sum_targets(range.clone(), &mut totals);
            let mut best = None;
            // As in scikit-learn, a feature that is constant in this node does not count towards `max_features`.
            let mut remaining = if is_impure && depth > 0 { max_features } else { 0 };
            for position in 0..order.len() {
                if remaining == 0 {
                    break;
                }
                order.swap(position, position + self.random.sample_integer(self.x.width - 1 - position));
                if let Some(split) = self.find_best_split(order[position], range.clone(), &totals, weight, &mut left) {
                    best = best.filter(|best: &NodeSplit| best.gain >= split.gain).or(Some(split));
                    remaining -= 1;
                }
            }
            tree.nodes[node] = match best {
                Some(split) => {
                    let next = tree.nodes.len();
                    tree.nodes.extend([Node::default(); 2]);
                    stack.extend([
                        (next + 1, split.index..range.end, depth - 1),
                        (next, range.start..split.index, depth - 1),
                    ]);
                    Node {
                        threshold: self.partition(split, range.clone()),
                        feature: split.feature as u32,
                        next: next as u32,
                    }
                }
                None if !is_impure && self.task.classifies() => {
                    Node { threshold: 0.0, feature: LEAF, next: (argmax(&totals) * output_count) as u32 }
                }
                None => {
                    tree.values.extend(totals.iter().map(|total| total / weight + self.centre));
                    Node { threshold: 0.0, feature: LEAF, next: (tree.values.len() - totals.len()) as u32 }
                }
            };
            budget.yield_if_due(50 + range.len() * (3 * self.x.width + 5 * max_features)).await;
        }
        tree.nodes.shrink_to_fit();
        tree.values.shrink_to_fit();
        tree
    }

    /// Samples every row once.
    pub fn select_all_rows(mut self) -> Self {
        self.sampled = std::mem::take(&mut self.sorted_rows);
        self
    }

    pub async fn draw_bootstrap(&mut self, sample_size: usize, budget: &WorkBudget) {
        let row_count = self.targets.len();
        self.targets.iter_mut().for_each(|target| target.weight = 0.0);
        (0..sample_size).for_each(|_| self.targets[self.random.sample_integer(row_count - 1)].weight += 1.0);
        for (sampled, sorted) in self.sampled.iter_mut().zip(&self.sorted_rows) {
            let mut count = 0;
            for &entry in sorted {
                self.scratch[count] = entry;
                count += usize::from(self.targets[entry.row as usize].weight > 0.0);
            }
            self.scratch[..count].clone_into(sampled);
            budget.yield_if_due(8 * row_count).await;
        }
    }

    /// Fills `totals`, and returns the total weight of the rows and whether their targets differ.
    fn sum_targets(&self, range: Range<usize>, totals: &mut [f64]) -> (f64, bool) {
        totals.fill(0.0);
        let entries = &self.sampled[0][range];
        let (first, mut weight, mut is_impure) = (self.targets[entries[0].row as usize], 0.0, false);
        for entry in entries {
            let target = self.targets[entry.row as usize];
            totals[target.output] += target.weight * target.value;
            weight += target.weight;
            is_impure |= (target.output != first.output) | (target.value != first.value);
        }
        (weight, is_impure)
    }

    /// Finds the split that maximises the sum, over both children, of squared totals divided by weight.
    fn find_best_split(
        &self,
        feature: usize,
        range: Range<usize>,
        totals: &[f64],
        weight: f64,
        left: &mut [f64],
    ) -> Option<NodeSplit> {
        left.fill(0.0);
        let (mut left_squares, mut right_squares) = (0.0, totals.iter().map(|total| total * total).sum::<f64>());
        let (mut left_weight, mut best) = (0.0, NodeSplit { gain: f64::NEG_INFINITY, feature, index: 0 });
        for (pair, index) in self.sampled[feature][range.clone()].windows(2).zip(range.start + 1..) {
            let target = self.targets[pair[0].row as usize];
            let (moved, before) = (target.weight * target.value, left[target.output]);
            left_squares += moved * (2.0 * before + moved);
            right_squares -= moved * (2.0 * (totals[target.output] - before) - moved);
            left[target.output] += moved;
            left_weight += target.weight;
            let right_weight = weight - left_weight;
            let gain = (left_squares * right_weight + right_squares * left_weight) / (left_weight * right_weight);
            if gain > best.gain && pair[0].rank != pair[1].rank {
                best = NodeSplit { gain, feature, index };
            }
        }
        (best.index > 0).then_some(best)
    }

    /// Partitions the other features' sort orders by `split`, and returns its threshold.
    fn partition(&mut self, split: NodeSplit, range: Range<usize>) -> f64 {
        for (entry, index) in self.sampled[split.feature][range.clone()].iter().zip(range.start..) {
            self.goes_right[entry.row as usize] = index >= split.index;
        }
        for feature in (0..self.x.width).filter(|&feature| feature != split.feature) {
            let (entries, mut left, mut right) = (&mut self.sampled[feature][range.clone()], 0, 0);
            // Writing to both sides avoids an unpredictable branch.
            for index in 0..entries.len() {
                let entry = entries[index];
                let goes_right = usize::from(self.goes_right[entry.row as usize]);
                (entries[left], self.scratch[right]) = (entry, entry);
                (left, right) = (left + 1 - goes_right, right + goes_right);
            }
            entries[left..].copy_from_slice(&self.scratch[..right]);
        }
        let [below, above] = [split.index - 1, split.index]
            .map(|index| self.x.row(self.sampled[split.feature][index].row as usize)[split.feature]);
        Some(below.midpoint(above)).filter(|middle| *middle < above).unwrap_or(below)
    }
}
