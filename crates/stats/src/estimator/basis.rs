//! Least squares by polynomials that are orthonormal on the training rows.
//!
//! This is the QR factorisation of the Vandermonde matrix of x, computed column by column with a three-term recurrence
//! (Forsythe, 1957). Each degree costs two passes over the rows, and is reused by every higher degree.

use wide::f64x4;

use super::polynomial::{MAX_DEGREE, Polynomial, RecurrenceStep, Scale};

/// Above this inner product with the constant column, a new column is reorthogonalised against all earlier ones.
const ORTHOGONALITY_TOLERANCE: f64 = 1e-13;
/// A column with a smaller norm is rounding error: the x values are too close to support another degree.
const MIN_NORM: f64 = 1e-14;

pub struct Basis {
    pub row_count: usize,
    pub scale: Scale,
    /// x scaled to [−1, 1]. Like every column, it is zero-padded to a whole number of SIMD vectors.
    scaled: Vec<f64x4>,
    /// The orthonormal columns, in column-major order.
    columns: Vec<f64x4>,
    residuals: Vec<f64x4>,
    /// `steps[k]` computes column k + 1 from column k.
    pub steps: Vec<RecurrenceStep>,
    /// The mean of x weighted by the square of the last column: the shift of the next step.
    pub next_shift: f64,
    /// The targets' inner product with each column.
    pub coefficients: Vec<f64>,
    /// The residual sum of squares at each degree.
    pub rss: Vec<f64>,
    reorthogonalises: bool,
}

/// Packs the transformed `values` into zero-padded SIMD vectors, with capacity for `column_count` such columns.
fn pack_vectors(values: &[f64], column_count: usize, transform: impl Fn(f64x4) -> f64x4) -> Vec<f64x4> {
    let (chunks, remainder) = values.as_chunks::<4>();
    let mut vectors = Vec::with_capacity(column_count * (chunks.len() + 1));
    vectors.extend(chunks.iter().map(|&chunk| transform(f64x4::new(chunk))));
    if !remainder.is_empty() {
        let mut last = [0.0; 4];
        last[..remainder.len()].copy_from_slice(remainder);
        last = transform(f64x4::new(last)).to_array();
        last[remainder.len()..].fill(0.0);
        vectors.push(f64x4::new(last));
    }
    vectors
}

fn dot(first: &[f64x4], second: &[f64x4]) -> f64 {
    first.iter().zip(second).fold(f64x4::ZERO, |sum, (&a, &b)| sum + a * b).reduce_add()
}

impl Basis {
    /// Creates the basis of degree 0, with capacity for `max_degree`.
    pub fn new(x: &[f64], y: &[f64], max_degree: usize) -> Self {
        let scale = Scale::from_values(x);
        // With few rows, reallocating for a later fit would cost more than the fit itself.
        let max_degree = if x.len() < 2000 { MAX_DEGREE } else { max_degree };
        let (scaled, columns) =
            (pack_vectors(x, 1, |x| scale.transform(x)), pack_vectors(x, max_degree + 1, |_| f64x4::ONE));
        let mut basis = Self {
            row_count: x.len(),
            scale,
            residuals: pack_vectors(y, 1, |y| y),
            scaled,
            columns,
            steps: Vec::with_capacity(max_degree),
            next_shift: 0.0,
            coefficients: Vec::with_capacity(max_degree + 1),
            rss: Vec::with_capacity(max_degree + 1),
            reorthogonalises: false,
        };
        let projection = dot(&basis.columns, &basis.residuals);
        basis.normalise_last_column((x.len() as f64).sqrt(), projection);
        // A second pass removes the rounding error left by a large mean.
        let correction = dot(&basis.columns, &basis.residuals);
        basis.coefficients[0] += correction;
        basis.residuals.iter_mut().zip(&basis.columns).for_each(|(residual, &one)| *residual -= one * correction);
        basis.rss[0] = dot(&basis.residuals, &basis.residuals);
        basis
    }

    pub fn degree(&self) -> usize {
        self.steps.len()
    }

    /// Adds one degree. Returns `false` if the x values cannot support it.
    pub fn add_degree(&mut self) -> bool {
        let (stride, start) = (self.scaled.len(), self.columns.len());
        let (shift, beta) = (self.next_shift, self.steps.last().map_or(0.0, |step| step.norm));
        self.columns.resize(start + stride, f64x4::ZERO);
        let (earlier, new) = self.columns.split_at_mut(start);
        let (last, before_last) = (&earlier[start - stride..], &earlier[start.saturating_sub(2 * stride)..][..stride]);
        let (scaled, residuals) = (&self.scaled[..stride], &self.residuals[..stride]);
        let (mut sum, mut squares, mut projection) = (f64x4::ZERO, f64x4::ZERO, f64x4::ZERO);
        for index in 0..stride {
            let value = (scaled[index] - shift) * last[index] - before_last[index] * beta;
            new[index] = value;
            sum += value;
            squares += value * value;
            projection += value * residuals[index];
        }
        let (mut norm, mut projection) = (squares.reduce_add().sqrt(), projection.reduce_add());
        self.reorthogonalises |=
            norm < 0.01 || sum.reduce_add().abs() > ORTHOGONALITY_TOLERANCE * norm * (self.row_count as f64).sqrt();
        if self.reorthogonalises {
            for column in earlier.chunks_exact(stride).chain(earlier.chunks_exact(stride)) {
                let component = dot(column, new);
                new.iter_mut().zip(column).for_each(|(value, &entry)| *value -= entry * component);
            }
            (norm, projection) = (dot(new, new).sqrt(), dot(new, residuals));
        }
        if norm < MIN_NORM || norm.is_nan() {
            self.columns.truncate(start);
            return false;
        }
        self.steps.push(RecurrenceStep { shift, beta, norm });
        self.normalise_last_column(norm, projection);
        true
    }

    /// Normalises the last column, and subtracts its component from the residuals.
    fn normalise_last_column(&mut self, norm: f64, projection: f64) {
        let (start, coefficient, inverse_norm) =
            (self.columns.len() - self.scaled.len(), projection / norm, 1.0 / norm);
        let (mut squares, mut shift) = (f64x4::ZERO, f64x4::ZERO);
        for ((value, residual), &x) in self.columns[start..].iter_mut().zip(&mut self.residuals).zip(&self.scaled) {
            *value *= f64x4::splat(inverse_norm);
            *residual -= *value * coefficient;
            squares += *residual * *residual;
            shift += x * *value * *value;
        }
        self.next_shift = shift.reduce_add();
        self.coefficients.push(coefficient);
        self.rss.push(squares.reduce_add());
    }

    /// The least-squares polynomial of `degree`, which must not exceed `self.degree()`.
    pub fn to_polynomial(&self, degree: usize) -> Polynomial {
        self.combine_columns(&self.coefficients[..=degree])
    }

    /// The sum of the first columns, weighted by `coefficients`, as a polynomial.
    pub fn combine_columns(&self, coefficients: &[f64]) -> Polynomial {
        let first_column = (self.row_count as f64).sqrt().recip();
        let weights = coefficients.iter().map(|coefficient| coefficient * first_column);
        Polynomial::new(self.scale, &self.steps[..coefficients.len() - 1], weights)
    }

    /// Each row's residual and leverage under the fit of `degree`, in row order.
    pub fn compute_influence(&self, degree: usize) -> (Vec<f64>, Vec<f64>) {
        let mut residuals = self.residuals.clone();
        let mut leverages = vec![f64x4::ZERO; residuals.len()];
        for (k, column) in self.columns.chunks_exact(residuals.len()).enumerate() {
            if k <= degree {
                leverages.iter_mut().zip(column).for_each(|(leverage, &value)| *leverage += value * value);
            } else {
                residuals.iter_mut().zip(column).for_each(|(sum, &value)| *sum += value * self.coefficients[k]);
            }
        }
        let unpack = |vectors: Vec<f64x4>| vectors.into_iter().flat_map(f64x4::to_array).take(self.row_count).collect();
        (unpack(residuals), unpack(leverages))
    }
}
