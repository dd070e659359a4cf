//! The range in which a penalty changes a fit, and round values that cover it.

use super::EstimatorParams;
use super::polynomial::Scale;
use super::scaler::{Scaler, standardise_row};
use crate::budget::WorkBudget;
use crate::splitter::TrainingSet;
use crate::summary::{extent, mean};

/// The mantissas of a decade, in tenths, from the finest series to the coarsest.
pub const SERIES: [&[u8]; 4] = [&[10, 12, 16, 20, 25, 32, 40, 50, 63, 80], &[10, 16, 25, 40, 63], &[10, 30], &[10]];
/// The finest series that covers a range in this many steps is used.
pub const MAX_STEP_COUNT: f64 = 26.0;
/// Each further power of a feature in [−1, 1] multiplies the smallest eigenvalue of the powers by about (√2 − 1)².
const EIGENVALUE_RATIO: f64 = 0.17;

/// The range of a ridge or logistic penalty, which competes with eigenvalues that grow with `row_count`. `None` for
/// other estimators.
pub fn compute_l2_range(params: EstimatorParams, row_count: usize, is_univariate: bool) -> Option<[f64; 2]> {
    let factors = match params {
        EstimatorParams::Polynomial { degree, .. } if is_univariate => {
            [0.01 * EIGENVALUE_RATIO.powi(degree.max(1) as i32), 10.0]
        }
        EstimatorParams::Polynomial { .. } => [0.003, 100.0],
        EstimatorParams::Logistic { .. } => [1e-4, 10.0],
        _ => return None,
    };
    Some(factors.map(|factor| factor * row_count as f64))
}

/// The range of the penalty of `params`, if it has one. A lasso's ends at the penalty that zeroes every coefficient.
pub async fn compute_penalty_range(
    params: EstimatorParams,
    training: &TrainingSet,
    budget: &WorkBudget,
) -> Option<[f64; 2]> {
    let (x, y) = (training.x(), training.y());
    let EstimatorParams::Lasso { degree, .. } = params else {
        return compute_l2_range(params, y.len(), training.is_univariate());
    };
    let (scale, scalers, target_mean) =
        (Scale::from_values(&x.values), Scaler::fit_columns(training, budget).await, mean(y));
    let mut products = vec![0.0; if training.is_univariate() { degree.max(1) } else { x.width }];
    for (row, target) in x.rows().zip(y) {
        if training.is_univariate() {
            let scaled = (row[0] - scale.centre) / scale.half_width;
            products.iter_mut().zip(1..).for_each(|(sum, power)| *sum += scaled.powi(power) * (target - target_mean));
        } else {
            products
                .iter_mut()
                .zip(standardise_row(&scalers, row))
                .for_each(|(sum, value)| *sum += value * (target - target_mean));
        }
        budget.yield_if_due(5 * products.len()).await;
    }
    let (low, high) = extent(&products);
    let max_penalty = Some(high.max(-low) / y.len() as f64).filter(|penalty| penalty.is_normal()).unwrap_or(1.0);
    Some([max_penalty * if degree > 1 { 1e-4 } else { 1e-3 }, max_penalty])
}

/// Round penalties in descending order, from the first at or above `high` to the last at or above `low`.
pub fn list_penalties([low, high]: [f64; 2]) -> Vec<f64> {
    let decade_count = (high / low).log10();
    let mantissas =
        SERIES.into_iter().find(|series| series.len() as f64 * decade_count <= MAX_STEP_COUNT).unwrap_or(SERIES[3]);
    let mut penalties = Vec::new();
    for exponent in low.log10().floor() as i32 - 1..=high.log10().ceil() as i32 {
        // Parsing gives the `f64` nearest to the decimal, which a link then writes in few digits.
        let values = mantissas.iter().filter_map(|mantissa| format!("{mantissa}e{exponent}").parse::<f64>().ok());
        penalties.extend(values.filter(|penalty| *penalty >= low));
    }
    penalties.truncate(penalties.partition_point(|penalty| *penalty < high) + 1);
    penalties.reverse();
    penalties
}
