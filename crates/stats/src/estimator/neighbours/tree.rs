//! A k-d tree: each branch partitions its rows by the feature with the largest range.

use std::ops::Range;

use super::Search;
use super::prefilter::{BLOCK_SIZE, MIN_FEATURES, Prefilter, Query};
use crate::budget::WorkBudget;
use crate::dataset::Features;
use crate::estimator::scaler::Scaler;

#[derive(Clone, Debug)]
enum Node {
    /// `feature` is ≤ `threshold` in the rows of node `first_child`, and ≥ `threshold` in those of `first_child + 1`.
    Branch {
        feature: usize,
        threshold: f64,
        first_child: usize,
    },
    Leaf {
        indices: Range<usize>,
        first_block: usize,
    },
}

#[derive(Clone, Debug)]
pub struct KdTree {
    nodes: Vec<Node>,
    /// The row indices in leaf order. `x` holds their features.
    rows: Vec<u32>,
    x: Features,
    prefilter: Option<Prefilter>,
}

impl KdTree {
    pub async fn new(x: &Features, scalers: &[Scaler], k: usize, budget: &WorkBudget) -> Self {
        let mut prefilter = (x.width >= MIN_FEATURES).then(Prefilter::default);
        // With many features a branch seldom prunes any rows, and the prefilter is faster.
        let leaf_size = if prefilter.is_some() { BLOCK_SIZE * (x.width / 3).min(16) } else { 12 };
        let (mut order, mut nodes) =
            ((0..x.row_count()).collect::<Vec<_>>(), vec![Node::Leaf { indices: 0..0, first_block: 0 }]);
        let (mut leaf_rows, mut stack) = (Vec::with_capacity(x.row_count()), vec![(0, 0..order.len())]);
        while let Some((node, range)) = stack.pop() {
            let rows = &mut order[range.clone()];
            budget.yield_if_due((20 + 2 * x.width) * rows.len()).await;
            let is_large = rows.len() > leaf_size;
            if let Some(feature) = is_large.then(|| find_widest_feature(x, scalers, rows)).flatten() {
                let ((threshold, lower_count), first_child) =
                    (partition_rows(rows, |row| x.row(row)[feature]), nodes.len());
                nodes[node] = Node::Branch { feature, threshold, first_child };
                nodes.resize(first_child + 2, Node::Leaf { indices: 0..0, first_block: 0 });
                stack.extend([
                    (first_child + 1, range.start + lower_count..range.end),
                    (first_child, range.start..range.start + lower_count),
                ]);
                continue;
            }
            // Of identical rows, only the `k` with the lowest indices can be among the nearest.
            let rows = if is_large && rows.len() > k { rows.select_nth_unstable(k).0 } else { rows };
            let first_block = prefilter.as_mut().map_or(0, |prefilter| prefilter.add_rows(x, scalers, rows));
            nodes[node] = Node::Leaf { indices: leaf_rows.len()..leaf_rows.len() + rows.len(), first_block };
            leaf_rows.extend_from_slice(rows);
        }
        Self {
            nodes,
            x: x.select_rows(&leaf_rows),
            rows: leaf_rows.into_iter().map(|row| row as u32).collect(),
            prefilter,
        }
    }

    pub(super) fn search(&self, search: &mut Search, query: &mut Query) {
        if self.prefilter.is_some() {
            query.set_point(search.point, search.scalers);
        }
        self.search_node(0, search, query);
    }

    fn search_node(&self, node: usize, search: &mut Search, query: &Query) {
        match (&self.nodes[node], &self.prefilter) {
            (&Node::Branch { feature, threshold, first_child }, _) => {
                let offset = (threshold - search.point[feature]) / search.scalers[feature].sd;
                let near = usize::from(offset <= 0.0);
                self.search_node(first_child + near, search, query);
                if offset * offset <= search.squared_radius {
                    self.search_node(first_child + 1 - near, search, query);
                }
            }
            (Node::Leaf { indices, .. }, None) => {
                indices.clone().for_each(|index| search.visit_row(self.rows[index], self.x.row(index)))
            }
            (Node::Leaf { indices, first_block }, Some(prefilter)) => {
                search.operation_count += indices.len() * self.x.width / 4;
                for (block, start) in (*first_block..).zip(indices.clone().step_by(BLOCK_SIZE)) {
                    let mut candidates = prefilter.find_candidates(block, query, search.squared_radius);
                    while candidates != 0 {
                        let index = start + candidates.trailing_zeros() as usize;
                        candidates &= candidates - 1;
                        if index < indices.end {
                            search.visit_row(self.rows[index], self.x.row(index));
                        }
                    }
                }
            }
        }
    }
}

/// Returns `None` if all `rows` are identical.
fn find_widest_feature(x: &Features, scalers: &[Scaler], rows: &[usize]) -> Option<usize> {
    let (mut lows, mut highs) = (x.row(rows[0]).to_vec(), x.row(rows[0]).to_vec());
    for &row in rows {
        for ((low, high), &value) in lows.iter_mut().zip(&mut highs).zip(x.row(row)) {
            (*low, *high) = (if value < *low { value } else { *low }, if value > *high { value } else { *high });
        }
    }
    let compute_range = |feature: usize| (highs[feature] - lows[feature]) / scalers[feature].sd;
    (0..x.width)
        .filter(|&feature| lows[feature] < highs[feature])
        .max_by(|&a, &b| compute_range(a).total_cmp(&compute_range(b)))
}

/// Partitions `rows` near the median, with equal values on one side. Returns the threshold and the lower side's size.
fn partition_rows(rows: &mut [usize], get_value: impl Fn(usize) -> f64) -> (f64, usize) {
    // Full blocks leave none of the prefilter's SIMD lanes unused.
    let half = if rows.len() > 2 * BLOCK_SIZE { rows.len() / 2 / BLOCK_SIZE * BLOCK_SIZE } else { rows.len() / 2 };
    let threshold = get_value(*rows.select_nth_unstable_by(half, |&a, &b| get_value(a).total_cmp(&get_value(b))).1);
    let move_to_front = |rows: &mut [usize], is_lower: &dyn Fn(f64) -> bool| {
        let mut count = 0;
        for index in 0..rows.len() {
            if is_lower(get_value(rows[index])) {
                rows.swap(count, index);
                count += 1;
            }
        }
        count
    };
    let lower_count = move_to_front(&mut rows[..half], &|value| value < threshold);
    (threshold, if lower_count > 0 { lower_count } else { move_to_front(rows, &|value| value <= threshold) })
}
