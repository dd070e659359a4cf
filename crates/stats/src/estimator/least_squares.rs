//! A least-squares problem, reduced by QR to at most as many rows as it has columns.

use std::cell::OnceCell;

use nalgebra::{DMatrix, DVector, Dyn, SymmetricEigen};

use crate::budget::WorkBudget;

/// The minimum number of rows in each update of the QR factorisation.
const MIN_BLOCK_SIZE: usize = 256;
/// Singular values below this fraction of the largest count as zero, as in scikit-learn's `LinearRegression`.
const RANK_TOLERANCE: f64 = 1e-6;
const REFINEMENT_STEPS: usize = 4;

/// For any weights w, the residual sum of squares is ‖`targets` − `matrix`·w‖² + `min_rss`.
pub struct LeastSquares {
    pub matrix: DMatrix<f64>,
    pub targets: DVector<f64>,
    pub min_rss: f64,
    /// The eigendecomposition of the normal equations, which all ridge penalties share.
    eigen: OnceCell<Option<SymmetricEigen<f64, Dyn>>>,
}

impl LeastSquares {
    pub fn new(matrix: DMatrix<f64>, targets: DVector<f64>, min_rss: f64) -> Self {
        Self { matrix, targets, min_rss, eigen: OnceCell::new() }
    }

    /// `write_row` fills a row's `width` features followed by its target, so that the same orthogonal transformations
    /// apply to both.
    pub async fn from_rows(
        row_count: usize,
        width: usize,
        write_row: &dyn Fn(usize, &mut [f64]),
        budget: &WorkBudget,
    ) -> Self {
        let (size, block_size) = (width + 1, MIN_BLOCK_SIZE.max(2 * width));
        let (mut factor, mut values) = (DMatrix::<f64>::zeros(0, size), vec![0.0; size]);
        for start in (0..row_count).step_by(block_size) {
            let (offset, block_rows) = (factor.nrows(), block_size.min(row_count - start));
            let steps = (2 * (offset + block_rows) * size).saturating_mul(size.min(offset + block_rows));
            budget.yield_if_due(steps).await;
            factor = factor.resize_vertically(offset + block_rows, 0.0);
            for row in 0..block_rows {
                write_row(start + row, &mut values);
                values.iter().enumerate().for_each(|(column, &value)| factor[(offset + row, column)] = value);
            }
            factor = factor.qr().unpack_r();
        }
        let kept_rows = factor.nrows().min(width);
        Self::new(
            DMatrix::from_fn(kept_rows, width, |row, column| factor[(row, column)]),
            DVector::from_fn(kept_rows, |row, _| factor[(row, width)]),
            factor.get((width, width)).map_or(0.0, |corner| corner * corner),
        )
    }

    /// The residual and the total sum of squares. Columns beyond `weights` have weight 0.
    pub fn compute_sums_of_squares(&self, weights: &[f64]) -> [f64; 2] {
        let weights = DVector::from_fn(self.matrix.ncols(), |column, _| *weights.get(column).unwrap_or(&0.0));
        [&(&self.targets - &self.matrix * weights), &self.targets].map(|values| values.norm_squared() + self.min_rss)
    }

    /// The weights under a ridge `penalty`, or those of minimum norm without one.
    ///
    /// nalgebra's SVD can be wrong for linearly dependent columns, such as one-hot columns (its issue 1172). So this
    /// eigendecomposes the normal equations, and recovers the precision lost in squaring by iterative refinement.
    pub async fn solve_ridge(&self, penalty: f64, budget: &WorkBudget) -> Option<Vec<f64>> {
        let (matrix, width) = (&self.matrix, self.matrix.ncols());
        let steps_per_entry = if self.eigen.get().is_some() { 30 } else { 30 * width };
        budget.yield_if_due((width * width).saturating_mul(steps_per_entry)).await;
        let eigen =
            self.eigen.get_or_init(|| matrix.tr_mul(matrix).try_symmetric_eigen(f64::EPSILON, 10_000)).as_ref()?;
        let cutoff = RANK_TOLERANCE * RANK_TOLERANCE * eigen.eigenvalues.max();
        let mut weights = DVector::zeros(width);
        for _ in 0..REFINEMENT_STEPS {
            let gradient = matrix.tr_mul(&(&self.targets - matrix * &weights)) - &weights * penalty;
            let projection = eigen.eigenvectors.tr_mul(&gradient);
            weights += &eigen.eigenvectors
                * projection.zip_map(&eigen.eigenvalues, |projection, eigenvalue| {
                    if eigenvalue + penalty > cutoff { projection / (eigenvalue + penalty) } else { 0.0 }
                });
        }
        Some(weights.data.into())
    }
}
