//! The variance of the predictions of an estimator that is linear in the targets.
//!
//! Noise of variance 1 has independent components of variance 1 along any orthonormal basis. So the variance at x is
//! the sum, over that basis, of the squared prediction of the fit to each basis vector.

use super::{EstimatorParams, Trainer};
use crate::budget::WorkBudget;
use crate::dataset::Features;

fn create_unit_vector(index: usize) -> Vec<f64> {
    (0..=index).map(|other| f64::from(other == index)).collect()
}

impl Trainer {
    /// The mean variance of the predictions at `x`, for noise of variance 1 on distinct training rows of one feature.
    /// `None` for an estimator that is not linear in the targets.
    pub async fn compute_variance_factor(
        &mut self,
        params: EstimatorParams,
        x: &Features,
        budget: &WorkBudget,
    ) -> Option<f64> {
        // The constant basis vector gives the variance of the mean.
        let mut variance = 1.0 / self.training().y().len() as f64;
        let mut add_response =
            |values: Vec<f64>| variance += values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64;
        match params {
            EstimatorParams::Neighbours { k } => return Some(1.0 / k as f64),
            EstimatorParams::Polynomial { degree, ridge: 0.0 } => {
                let basis = self.extend_basis(degree, false, budget).await.ok()?;
                (1..=degree).for_each(|index| {
                    add_response(basis.combine_columns(&create_unit_vector(index)).evaluate(&x.values))
                });
            }
            EstimatorParams::Polynomial { degree, ridge } => {
                let powers = self.create_powers(degree, budget).await.ok()?;
                for index in 0..powers.problem.targets.len() {
                    let weights = powers.solve_ridge(&create_unit_vector(index), ridge)?;
                    add_response(powers.create_centred_polynomial(0.0, &weights).evaluate(&x.values));
                }
            }
            EstimatorParams::Cosine { terms } => {
                let system = self.create_cosine_system(terms, budget).await.ok()?;
                for index in 0..system.rank() {
                    add_response(system.fit_basis_vector(index).predict(x, budget).await);
                }
            }
            _ => return None,
        }
        Some(variance)
    }
}
