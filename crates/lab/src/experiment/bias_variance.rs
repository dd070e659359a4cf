//! The decomposition of the expected true MSE into bias², variance and the irreducible error.
//!
//! The training x stay fixed, the noise is drawn again, and both terms are averaged over all x in [0, 1]. They are exact
//! for an estimator that is linear in the targets. For any other, they are those of `REFIT_COUNT` fits.

use stats::budget::WorkBudget;
use stats::dataset::{Dataset, Features};
use stats::estimator::{EstimatorParams, Trainer};
use stats::source::Source;
use stats::summary::{Moments, mean};

use super::SplitDataset;
use super::repeat::Repeater;
use crate::descriptor::estimator::get_family;

pub const REFIT_COUNT: usize = 100;
pub const GRID_SIZE: usize = 1000;
/// A squared error below this, times the factor by which the fit amplifies noise, is floating-point rounding.
pub const ROUNDING_FLOOR: f64 = 1e-24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorDecomposition {
    pub bias_squared: f64,
    pub variance: f64,
    pub noise: f64,
}

impl ErrorDecomposition {
    pub fn expected_error(&self) -> f64 {
        self.bias_squared + self.variance + self.noise
    }
}

/// The source of the data, if the decomposition can be computed and may be shown.
pub fn find_decomposable_source(split_data: &SplitDataset) -> Option<Source> {
    let data = split_data.data();
    data.stationary_source().filter(|_| data.x.width == 1 && !data.task.classifies() && !split_data.is_sealed())
}

/// Trains on the rows of `data` that the first fold trains on. A bootstrap's copies would share their noise, so there
/// it trains on all unsealed rows.
fn create_trainer(split_data: &SplitDataset, data: &Dataset) -> Trainer {
    let split = &split_data.split;
    let training = if split.has_replacement() {
        split.create_refit_training_set(data)
    } else {
        split.create_training_set(data, 0)
    };
    Trainer::new(training, split_data.scoring)
}

pub fn count_fixed_rows(split_data: &SplitDataset) -> usize {
    create_trainer(split_data, split_data.data()).training().y().len()
}

async fn predict_grid(
    trainer: &mut Trainer,
    params: EstimatorParams,
    grid: &Features,
    budget: &WorkBudget,
) -> Option<Vec<f64>> {
    Some(trainer.fit(params, budget).await.ok()?.model.predict(grid, budget).await)
}

/// `None` for an estimator that cannot be fitted. Refit i draws its noise from `seed` + i.
pub async fn decompose_errors(
    split_data: &SplitDataset,
    seed: u32,
    estimators: &[EstimatorParams],
    budget: &WorkBudget,
) -> Vec<Option<ErrorDecomposition>> {
    let Some(source) = find_decomposable_source(split_data) else { return vec![None; estimators.len()] };
    let grid = &Features::from_column((0..GRID_SIZE).map(|index| (index as f64 + 0.5) / GRID_SIZE as f64).collect());
    let (noise, is_exact) = (source.noise.powi(2), |params: EstimatorParams| get_family(params).is_linear_smoother);
    budget.expect_fits(estimators.iter().map(|&params| if is_exact(params) { 1 } else { REFIT_COUNT }).sum());
    let create_decomposition = |mean_fit: Vec<f64>, variance: f64, amplification: f64| {
        let squares: Vec<f64> =
            mean_fit.iter().zip(&grid.values).map(|(fit, &x)| (fit - source.shape.evaluate(x)).powi(2)).collect();
        let snap_to_zero = |error: f64| if error < ROUNDING_FLOOR * amplification.max(1.0) { 0.0 } else { error };
        Some(ErrorDecomposition { bias_squared: snap_to_zero(mean(&squares)), variance: snap_to_zero(variance), noise })
            .filter(|parts| parts.expected_error().is_finite())
    };

    let mut predictions: Vec<_> =
        estimators.iter().map(|&params| (!is_exact(params)).then(|| vec![Moments::default(); GRID_SIZE])).collect();
    for refit in 0..REFIT_COUNT as u32 {
        if predictions.iter().all(Option::is_none) {
            break;
        }
        budget.yield_if_due(10_000 + 50 * split_data.data().row_count()).await;
        let mut trainer =
            create_trainer(split_data, &source.resample_noise(split_data.data(), seed.wrapping_add(refit)));
        for (&params, entry) in estimators.iter().zip(&mut predictions) {
            let Some(moments) = entry else { continue };
            match predict_grid(&mut trainer, params, grid, budget).await {
                Some(values) => moments.iter_mut().zip(values).for_each(|(moments, value)| moments.add(value)),
                None => *entry = None,
            }
        }
    }

    let (mut trainer, mut decompositions) =
        (create_trainer(split_data, &source.remove_noise(split_data.data())), Vec::new());
    for (&params, moments) in estimators.iter().zip(predictions) {
        decompositions.push(match moments {
            Some(moments) => {
                let variances: Vec<f64> = moments.iter().map(|moments| moments.sd().powi(2)).collect();
                create_decomposition(moments.iter().map(|moments| moments.mean).collect(), mean(&variances), 1.0)
            }
            None if is_exact(params) => {
                let mean_fit = predict_grid(&mut trainer, params, grid, budget).await;
                let factor = trainer.compute_variance_factor(params, grid, budget).await;
                mean_fit
                    .zip(factor)
                    .and_then(|(mean_fit, factor)| create_decomposition(mean_fit, noise * factor, factor))
            }
            None => None,
        });
    }
    decompositions
}

/// Predictions at a chart's probes.
#[derive(Clone, Default)]
pub struct Refits {
    /// The fits to redrawn noise or, without a true function, those of the repeats.
    pub curves: Vec<Vec<f64>>,
    /// Empty until all are fitted.
    pub mean_fit: Vec<f64>,
}

pub async fn compute_refits(
    repeater: &Repeater,
    params: EstimatorParams,
    probes: &Features,
    budget: &WorkBudget,
    publish_draft: &dyn Fn(Refits),
) -> Refits {
    let (first, mut refits) = (&repeater.first, Refits::default());
    let generator = repeater.definition.origin.generator().filter(|(source, ..)| source.is_stationary());
    budget.expect_fits(REFIT_COUNT);
    for repeat in 0..REFIT_COUNT {
        budget.yield_if_due(10_000 + 50 * first.data().row_count()).await;
        let trainer = match generator {
            Some((source, _, seed)) => {
                Some(create_trainer(first, &source.resample_noise(first.data(), seed.wrapping_add(repeat as u32))))
            }
            None => (repeater.build_repeat(repeat, budget).await)
                .map(|other| Trainer::new(other.split.create_training_set(other.data(), 0), other.scoring)),
        };
        if let Some(mut trainer) = trainer {
            refits.curves.extend(predict_grid(&mut trainer, params, probes, budget).await);
        }
        if budget.take_draft_request() {
            publish_draft(refits.clone());
        }
    }
    refits.mean_fit = match generator.filter(|_| get_family(params).is_linear_smoother) {
        Some((source, ..)) => {
            let mut trainer = create_trainer(first, &source.remove_noise(first.data()));
            predict_grid(&mut trainer, params, probes, budget).await.unwrap_or_default()
        }
        None => {
            let compute_mean =
                |probe: usize| refits.curves.iter().map(|curve| curve[probe]).sum::<f64>() / refits.curves.len() as f64;
            (0..refits.curves.first().map_or(0, Vec::len)).map(compute_mean).collect()
        }
    };
    refits
}
