//! The ranges of hyperparameters that depend on the data. Sealed rows take no part.

use stats::estimator::EstimatorParams;
use stats::estimator::penalty::{compute_l2_range, compute_penalty_range};
use stats::summary::argsort;

use crate::descriptor::param_range::{DataLimits, ParamRange, SweepRequest};
use crate::experiment::SplitDataset;
use crate::settings::Side;
use crate::task::{Pending, TaskCache};
use crate::views::ViewInputs;

/// `None` for an estimator without a penalty.
pub fn load_penalty_range(
    cache: &TaskCache,
    split_data: &SplitDataset,
    params: EstimatorParams,
) -> Result<Option<[f64; 2]>, Pending> {
    let EstimatorParams::Lasso { degree, .. } = params else {
        return Ok(compute_l2_range(
            params,
            split_data.split.unsealed().count(),
            split_data.data().has_single_numeric_feature(),
        ));
    };
    let task = cache.run((split_data.clone(), degree), async |(split_data, degree), task| {
        task.budget().yield_if_due(10 * split_data.data().x.values.len()).await;
        let training = split_data.split.create_refit_training_set(split_data.data());
        compute_penalty_range(EstimatorParams::Lasso { degree, penalty: 0.0 }, &training, task.budget()).await
    });
    task.get_final().copied()
}

/// One less than the number of distinct x in the first fold's training rows. `None` unless `params` has terms.
pub fn find_interpolation_threshold(split_data: &SplitDataset, params: EstimatorParams) -> Option<usize> {
    let EstimatorParams::Cosine { .. } = params else { return None };
    let x = split_data.split.create_training_set(split_data.data(), 0).x().column(0);
    argsort(&x).chunk_by(|&a, &b| x[a] == x[b]).count().checked_sub(1)
}

impl ViewInputs {
    /// The sweep of the model of `side`.
    pub(super) fn load_range(
        &self,
        cache: &TaskCache,
        split_data: &SplitDataset,
        side: Side,
        request: SweepRequest,
    ) -> Result<ParamRange, Pending> {
        let params = self.settings.get_model(side.to_slot());
        let limits = DataLimits {
            feature_count: Some(self.settings.count_features()),
            penalty_range: load_penalty_range(cache, split_data, params)?,
            interpolation_threshold: find_interpolation_threshold(split_data, params),
        };
        Ok(ParamRange::new(params, self.settings.get_task_kind(), request, limits))
    }
}
