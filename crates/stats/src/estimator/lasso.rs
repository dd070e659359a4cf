//! The exact lasso path, by least angle regression (Efron, Hastie, Johnstone and Tibshirani, 2004).
//!
//! The weights minimise ‖b − A·w‖² / 2 + λ·‖w‖₁, and are piecewise linear in λ. Givens rotations keep the active
//! columns of A upper triangular, so the normal equations, which lose half the digits, are never formed.

use nalgebra::DMatrix;

use super::least_squares::LeastSquares;
use crate::budget::WorkBudget;
use crate::summary::argmax;

/// A column whose component outside the active columns is below this fraction of its norm cannot enter.
const DEPENDENCE_TOLERANCE: f64 = 1e-10;
/// Bounds the number of knots, as a multiple of the column count, in case rounding makes the path cycle.
const MAX_KNOTS_PER_COLUMN: usize = 200;

#[derive(Clone, Copy)]
enum Event {
    /// A column becomes active, with this sign.
    Enter(usize, f64),
    /// The weight at this index of `LassoPath::active` reaches zero.
    Leave(usize),
}

/// The path from the largest useful λ downwards. It is extended only as far as it is requested.
pub struct LassoPath {
    /// The rotated columns of A, followed by b.
    rotated: DMatrix<f64>,
    /// Each active column with the sign of its weight. The k-th is zero below row k.
    active: Vec<(usize, f64)>,
    /// λ and the weights at each knot, by descending λ.
    knots: Vec<(f64, Vec<f64>)>,
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

impl LassoPath {
    pub fn new(LeastSquares { matrix, targets, .. }: &LeastSquares) -> Self {
        let width = matrix.ncols();
        let values = [matrix.as_slice(), targets.as_slice()].concat();
        let correlations: Vec<f64> = matrix.tr_mul(targets).iter().map(|value| value.abs()).collect();
        Self {
            rotated: DMatrix::from_vec(matrix.nrows(), width + 1, values),
            active: Vec::new(),
            knots: vec![(correlations.get(argmax(&correlations)).copied().unwrap_or(0.0), vec![0.0; width])],
        }
    }

    /// The weights at `lambda`. `None` if the path does not end.
    pub async fn solve(&mut self, lambda: f64, budget: &WorkBudget) -> Option<Vec<f64>> {
        while self.knots.last()?.0 > lambda {
            if self.knots.len() > MAX_KNOTS_PER_COLUMN * self.rotated.ncols() {
                return None;
            }
            budget.yield_if_due(200 + 12 * self.rotated.len()).await;
            self.add_knot();
        }
        let index = self.knots.partition_point(|knot| knot.0 > lambda);
        let ((high, sparser), (low, denser)) = (&self.knots[index.saturating_sub(1)], &self.knots.get(index)?);
        let fraction = if high > low { (high - lambda) / (high - low) } else { 0.0 };
        Some(sparser.iter().zip(denser).map(|(from, to)| from + fraction * (to - from)).collect())
    }

    fn get_column(&self, column: usize) -> &[f64] {
        &self.rotated.as_slice()[column * self.rotated.nrows()..][..self.rotated.nrows()]
    }

    /// Follows the path to its next event, or to λ = 0.
    fn add_knot(&mut self) {
        let (rank, width) = (self.active.len(), self.rotated.ncols() - 1);
        let (current, targets) = (self.knots[self.knots.len() - 1].0, self.get_column(width));
        // With R the active triangle, `direction` is R⁻ᵀ·signs. The residual is λ·direction, then b below row `rank`.
        let mut direction = Vec::with_capacity(rank);
        for (index, &(column, sign)) in self.active.iter().enumerate() {
            let column = self.get_column(column);
            direction.push((sign - dot(column, &direction)) / column[index]);
        }
        // The active weights are `limit` − λ·`slope`.
        let [limit, slope] = [&targets[..rank], &direction].map(|values| self.back_substitute(values));

        let (mut lambda, mut event) = (0.0, None);
        let mut propose = |candidate: f64, proposed: Event| {
            if candidate > lambda {
                (lambda, event) = (candidate, Some(proposed));
            }
        };
        for (index, &(_, sign)) in self.active.iter().enumerate() {
            if sign * slope[index] < 0.0 {
                propose(limit[index] / slope[index], Event::Leave(index));
            }
        }
        for index in 0..width {
            // An active column is zero below row `rank`, and so counts as dependent.
            let (inside, outside) = self.get_column(index).split_at(rank);
            if dot(outside, outside) > DEPENDENCE_TOLERANCE.powi(2) * dot(inside, inside) {
                // Its correlation with the residual is `offset` + λ·`gain`. It enters where that reaches ±λ.
                let (offset, gain) = (dot(outside, &targets[rank..]), dot(inside, &direction));
                if offset.signum() * gain < 1.0 {
                    propose(offset.abs() / (1.0 - offset.signum() * gain), Event::Enter(index, offset.signum()));
                }
            }
        }

        let (lambda, mut weights) = (lambda.min(current), vec![0.0; width]);
        for (index, &(column, _)) in self.active.iter().enumerate() {
            weights[column] = limit[index] - lambda * slope[index];
        }
        match event {
            Some(Event::Enter(column, sign)) => {
                (rank + 1..self.rotated.nrows()).for_each(|row| self.eliminate_entry(column, rank, row));
                self.active.push((column, sign));
            }
            Some(Event::Leave(index)) => {
                weights[self.active.remove(index).0] = 0.0;
                (index..rank - 1).for_each(|row| self.eliminate_entry(self.active[row].0, row, row + 1));
            }
            None => {}
        }
        self.knots.push((lambda, weights));
    }

    /// Solves R·w = `values`.
    fn back_substitute(&self, values: &[f64]) -> Vec<f64> {
        let mut weights = values.to_vec();
        for (index, &(column, _)) in self.active.iter().enumerate().rev() {
            let column = self.get_column(column);
            weights[index] /= column[index];
            (0..index).for_each(|row| weights[row] -= column[row] * weights[index]);
        }
        weights
    }

    /// Rotates the rows `pivot` and `row` so that `column` is zero in `row`.
    fn eliminate_entry(&mut self, column: usize, pivot: usize, row: usize) {
        let (kept, removed) = (self.rotated[(pivot, column)], self.rotated[(row, column)]);
        if removed != 0.0 {
            let (norm, row_count) = (kept.hypot(removed), self.rotated.nrows());
            let (cos, sin) = (kept / norm, removed / norm);
            for values in self.rotated.as_mut_slice().chunks_exact_mut(row_count) {
                (values[pivot], values[row]) =
                    (cos * values[pivot] + sin * values[row], cos * values[row] - sin * values[pivot]);
            }
            self.rotated[(row, column)] = 0.0;
        }
    }
}
