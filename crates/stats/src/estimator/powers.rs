//! Penalised regression on the powers t, t², … of x scaled to [−1, 1]. The intercept is not penalised.

use nalgebra::{DMatrix, DVector};

use super::basis::Basis;
use super::least_squares::LeastSquares;
use super::polynomial::{Polynomial, RecurrenceStep, Scale};

/// The powers up to one degree, in the orthonormal basis of the training rows.
pub struct Powers {
    scale: Scale,
    /// The mean target, followed by the mean of each power.
    means: Vec<f64>,
    /// The centred powers and targets.
    pub problem: LeastSquares,
}

impl Powers {
    /// `basis.degree()` may be below `degree` if x has few distinct values: the penalty makes the solution unique.
    pub fn new(basis: &Basis, degree: usize) -> Self {
        let rank = basis.degree().min(degree) + 1;
        let get_shift = |k: usize| basis.steps.get(k).map_or(basis.next_shift, |step| step.shift);
        let (mut columns, norm) = (DMatrix::zeros(rank, degree + 1), (basis.row_count as f64).sqrt());
        columns[(0, 0)] = norm;
        for power in 1..=degree {
            for k in 0..rank {
                let lower_term = if k > 0 { basis.steps[k - 1].norm * columns[(k - 1, power - 1)] } else { 0.0 };
                let upper_term = if k + 1 < rank { basis.steps[k].norm * columns[(k + 1, power - 1)] } else { 0.0 };
                columns[(k, power)] = lower_term + get_shift(k) * columns[(k, power - 1)] + upper_term;
            }
        }
        // The first basis vector is constant, so dropping its row centres every column.
        let first_row = [basis.coefficients[0]].into_iter().chain((1..=degree).map(|power| columns[(0, power)]));
        Self {
            scale: basis.scale,
            means: first_row.map(|value| value / norm).collect(),
            problem: LeastSquares::new(
                DMatrix::from_fn(rank - 1, degree, |row, column| columns[(row + 1, column + 1)]),
                DVector::from_column_slice(&basis.coefficients[1..rank]),
                basis.rss[rank - 1],
            ),
        }
    }

    /// The ridge weights for `targets`, by QR of the matrix extended with √`penalty` times the identity.
    pub fn solve_ridge(&self, targets: &[f64], penalty: f64) -> Option<Vec<f64>> {
        let (matrix, (row_count, width)) = (&self.problem.matrix, self.problem.matrix.shape());
        if width == 0 {
            return Some(Vec::new());
        }
        let get_entry = |row: usize, column: usize| match row.checked_sub(row_count) {
            None => matrix[(row, column)],
            Some(row) => f64::from(row == column) * penalty.sqrt(),
        };
        let factors = DMatrix::from_fn(row_count + width, width, get_entry).qr();
        let mut targets = DVector::from_fn(row_count + width, |row, _| *targets.get(row).unwrap_or(&0.0));
        factors.q_tr_mul(&mut targets);
        let mut weights = DVector::from_column_slice(&targets.as_slice()[..width]);
        factors.unpack_r().solve_upper_triangular_mut(&mut weights).then(|| weights.data.into())
    }

    /// The polynomial with `weights` whose mean over the training rows is that of the targets.
    pub fn create_polynomial(&self, weights: &[f64]) -> Polynomial {
        self.create_centred_polynomial(self.means[0], weights)
    }

    pub fn create_centred_polynomial(&self, mean: f64, weights: &[f64]) -> Polynomial {
        let constant = mean - weights.iter().zip(&self.means[1..]).map(|(weight, mean)| weight * mean).sum::<f64>();
        let steps = vec![RecurrenceStep { shift: 0.0, beta: 0.0, norm: 1.0 }; weights.len()];
        Polynomial::new(self.scale, &steps, [constant].into_iter().chain(weights.iter().copied()))
    }
}
