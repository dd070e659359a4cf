//! NumPy and scikit-learn scripts that print the scores on screen. A view's script is a [`Preamble`] and a template of
//! its own.

mod draw;
mod imports;
mod preamble;

pub use draw::{Draw, ScoreOnce, TestedModels};
pub use imports::add_imports;
pub use preamble::{CoefficientScript, Definitions, InnerFolds, Preamble};
use stats::estimator::EstimatorParams;

use crate::descriptor::estimator::{AnyModel, get_family};
use crate::descriptor::families::FAMILIES;
use crate::experiment::SplitDataset;
use crate::experiment::sweep::Sweep;
use crate::settings::{Domain, Settings};
use crate::task::{Pending, TaskCache};

/// Google Colab's version, which the tests run the scripts on.
pub const MIN_SCIKIT_LEARN: &str = "1.6.1";

/// Estimators with their labels in the script's output.
pub type LabelledModels = Vec<(String, EstimatorParams)>;

pub fn label_by_params(estimators: Vec<EstimatorParams>) -> LabelledModels {
    estimators.into_iter().map(|params| (AnyModel.format(&params), params)).collect()
}

pub fn label_pair(settings: &Settings) -> LabelledModels {
    ["a", "b"].map(String::from).into_iter().zip(settings.get_model_pair()).collect()
}

/// Drops the models that are underdetermined on the training rows, for which scikit-learn would still print a number.
pub fn retain_fittable(
    cache: &TaskCache,
    split_data: &SplitDataset,
    models: LabelledModels,
) -> Result<LabelledModels, Pending> {
    let task = cache.run((split_data.clone(), models), async |(split_data, mut models), task| {
        let needs_check = |params: &EstimatorParams| !get_family(*params).is_slow;
        let estimators: Vec<_> = models.iter().map(|(_, params)| *params).filter(needs_check).collect();
        task.budget().expect_fits(estimators.len() * split_data.split.fit_count());
        let mut outcomes = Sweep::run_basic(&split_data, &estimators, task.budget()).await.outcomes.into_iter();
        models.retain(|(_, params)| !needs_check(params) || outcomes.next().is_some_and(|outcome| outcome.is_ok()));
        models
    });
    task.get_final().cloned()
}

/// Whether `script` has a model whose score in scikit-learn may differ from the displayed one.
pub fn has_scikit_learn_caveat(script: &str) -> bool {
    FAMILIES.iter().filter_map(|family| family.scikit_learn_caveat).any(|caveat| script.contains(caveat))
}
