//! A prefilter that rejects rows one block at a time, in `f32`. It allows for rounding error, so it never rejects a
//! true neighbour. The exact distance is then computed for the remaining rows.

use wide::f32x4;

use crate::dataset::Features;
use crate::estimator::scaler::{Scaler, standardise_row};

pub const MIN_FEATURES: usize = 4;
pub const BLOCK_SIZE: usize = 32;
type BlockColumn = [f32x4; BLOCK_SIZE / 4];

/// For each block: the squared norms of its rows, followed by each of their features.
#[derive(Clone, Debug, Default)]
pub struct Prefilter(Vec<BlockColumn>);

/// The query point. A squared distance is |row|² − 2 row·point + |point|², and `factors` is −2·point.
#[derive(Default)]
pub struct Query {
    factors: Vec<f32x4>,
    squared_norm: f64,
}

/// The squared norm, reduced by more than the maximum rounding error of a distance.
fn compute_squared_norm(scalers: &[Scaler], features: &[f64]) -> f64 {
    let tolerance = 4.0 * (features.len() + 4) as f64 * f64::from(f32::EPSILON);
    (1.0 - tolerance) * standardise_row(scalers, features).map(|value| value * value).sum::<f64>()
}

impl Query {
    pub fn set_point(&mut self, point: &[f64], scalers: &[Scaler]) {
        self.factors.clear();
        self.factors.extend(standardise_row(scalers, point).map(|value| f32x4::splat(-2.0 * value as f32)));
        self.squared_norm = compute_squared_norm(scalers, point);
    }
}

impl Prefilter {
    /// Appends `rows`, and returns the index of their first block.
    pub fn add_rows(&mut self, x: &Features, scalers: &[Scaler], rows: &[usize]) -> usize {
        let first_block = self.0.len() / (x.width + 1);
        for rows in rows.chunks(BLOCK_SIZE) {
            let mut block = vec![[[0.0; 4]; BLOCK_SIZE / 4]; x.width + 1];
            for (index, &row) in rows.iter().enumerate() {
                let values =
                    [compute_squared_norm(scalers, x.row(row))].into_iter().chain(standardise_row(scalers, x.row(row)));
                block.iter_mut().zip(values).for_each(|(column, value)| column[index / 4][index % 4] = value as f32);
            }
            self.0.extend(block.into_iter().map(|column| column.map(f32x4::new)));
        }
        first_block
    }

    /// Returns a bit mask of the rows of `block` that may be within `squared_radius` of `query`.
    #[inline]
    pub fn find_candidates(&self, block: usize, query: &Query, squared_radius: f64) -> u32 {
        let block = &self.0[block * (query.factors.len() + 1)..][..=query.factors.len()];
        let mut sums = block[0];
        for (column, factor) in block[1..].iter().zip(&query.factors) {
            sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += *value * *factor);
        }
        let limit = f32x4::splat(((squared_radius - query.squared_norm) as f32).next_up());
        !sums.iter().rev().fold(0, |rejected, sum| rejected << 4 | sum.simd_gt(limit).to_bitmask())
    }
}
