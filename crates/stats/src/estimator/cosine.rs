//! Minimum-norm least squares on cos(π·j·t) / j for j = 1, 2, …, with t the feature scaled to [0, 1].

use std::f64::consts::PI;

use nalgebra::{DMatrix, DVector, Dyn, PermutationSequence};

use super::least_squares::LeastSquares;
use crate::budget::WorkBudget;
use crate::dataset::Features;
use crate::splitter::TrainingSet;
use crate::summary::{extent, mean};

pub const MAX_TERMS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
struct CosineBasis {
    /// The training range of x.
    min: f64,
    span: f64,
    /// The mean of each term over the training rows.
    means: Vec<f64>,
}

impl CosineBasis {
    /// The centred terms at `x`. Each is one rotation from the previous one.
    fn expand(&self, x: f64) -> impl Iterator<Item = f64> {
        let ((step_sin, step_cos), mut angle) = ((PI * (x - self.min) / self.span).sin_cos(), (1.0, 0.0));
        self.means.iter().zip(1..).map(move |(mean, frequency): (&f64, u32)| {
            angle = (angle.0 * step_cos - angle.1 * step_sin, angle.1 * step_cos + angle.0 * step_sin);
            angle.0 / f64::from(frequency) - mean
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CosineSeries {
    basis: CosineBasis,
    intercept: f64,
    weights: Vec<f64>,
}

impl CosineSeries {
    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        let predict_row = |row: &[f64]| {
            self.intercept
                + self.basis.expand(row[0]).zip(&self.weights).map(|(term, weight)| term * weight).sum::<f64>()
        };
        budget.map_rows(x, 30 + 5 * self.weights.len(), predict_row).await
    }

    pub fn weight_count(&self) -> usize {
        1 + self.weights.len()
    }
}

/// A complete orthogonal decomposition of the centred terms. As in NumPy's `lstsq`, directions that are only rounding
/// error are dropped.
pub struct CosineSystem {
    basis: CosineBasis,
    intercept: f64,
    /// The components of the targets along an orthonormal basis of the terms' span.
    components: DVector<f64>,
    /// The weights are `permutation`⁻¹ · `row_space` · `triangle`⁻ᵀ · `components`.
    triangle: DMatrix<f64>,
    row_space: DMatrix<f64>,
    permutation: PermutationSequence<Dyn>,
}

impl CosineSystem {
    /// `None` if all training rows have the same x.
    pub async fn new(training: &TrainingSet, term_count: usize, budget: &WorkBudget) -> Option<Self> {
        let (x, y) = (&training.x().values, training.y());
        let ((min, max), intercept) = (Some(extent(x)).filter(|(min, max)| min < max)?, mean(y));
        let (mut basis, mut sums) =
            (CosineBasis { min, span: max - min, means: vec![0.0; term_count] }, vec![0.0; term_count]);
        for &x in x {
            sums.iter_mut().zip(basis.expand(x)).for_each(|(sum, term)| *sum += term);
            budget.yield_if_due(5 * term_count).await;
        }
        basis.means = sums.iter().map(|sum| sum / x.len() as f64).collect();
        let write_row = |row: usize, values: &mut [f64]| {
            let entries = basis.expand(x[row]).chain([y[row] - intercept]);
            values.iter_mut().zip(entries).for_each(|(value, entry)| *value = entry);
        };
        let LeastSquares { matrix, mut targets, .. } =
            LeastSquares::from_rows(x.len(), term_count, &write_row, budget).await;

        let steps = 3 * matrix.nrows() * matrix.len();
        budget.yield_if_due(steps).await;
        let factors = matrix.col_piv_qr();
        factors.q_tr_mul(&mut targets);
        let upper = factors.r();
        let cutoff = f64::EPSILON * x.len().max(term_count) as f64 * upper[(0, 0)].abs();
        let rank = (0..upper.nrows()).take_while(|&index| upper[(index, index)].abs() > cutoff).count();
        budget.yield_if_due(steps).await;
        let (row_space, triangle) =
            DMatrix::from_fn(term_count, rank, |row, column| upper[(column, row)]).qr().unpack();
        let components = DVector::from_column_slice(&targets.as_slice()[..rank]);
        Some(Self { basis, intercept, components, triangle, row_space, permutation: factors.p().clone() })
    }

    fn solve(&self, intercept: f64, mut components: DVector<f64>) -> CosineSeries {
        self.triangle.tr_solve_upper_triangular_unchecked_mut(&mut components);
        let mut weights = &self.row_space * components;
        self.permutation.inv_permute_rows(&mut weights);
        CosineSeries { basis: self.basis.clone(), intercept, weights: weights.data.into() }
    }

    pub fn fit(&self) -> CosineSeries {
        self.solve(self.intercept, self.components.clone())
    }

    pub fn rank(&self) -> usize {
        self.components.len()
    }

    /// The fit to targets that are the basis vector with this `index`.
    pub fn fit_basis_vector(&self, index: usize) -> CosineSeries {
        self.solve(0.0, DVector::from_fn(self.rank(), |row, _| f64::from(row == index)))
    }
}
