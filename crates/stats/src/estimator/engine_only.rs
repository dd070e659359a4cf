//! The estimators that only the engine fits.
//!
//! They are reached through function pointers that the page never sets, so the linker leaves their code out of the
//! page's module. There such a fit stays pending, and the page passes the view to the engine as it does any long work.

use std::sync::OnceLock;

use super::forest::Forest;
use super::trainer::Penalty;
use super::{DecisionTree, EstimatorParams, Fit, FitError, FittedEstimator, Trainer, tuning};
use crate::budget::{Budgeted, WorkBudget};
use crate::dataset::Features;

pub(super) struct Functions {
    pub fit: for<'a> fn(EstimatorParams, &'a mut Trainer, &'a WorkBudget) -> Budgeted<'a, Result<Fit, FitError>>,
    pub predict: for<'a> fn(&'a FittedEstimator, &'a Features, &'a WorkBudget) -> Budgeted<'a, Vec<f64>>,
}

static FUNCTIONS: OnceLock<Functions> = OnceLock::new();

/// A WebAssembly module must call this before it fits any of these estimators. A native program need not.
pub fn enable_engine_estimators() {
    FUNCTIONS.get_or_init(|| Functions {
        fit: |params, trainer, budget| Box::pin(fit_estimator(params, trainer, budget)),
        predict: predict_rows,
    });
}

pub(super) async fn load_functions(budget: &WorkBudget) -> &'static Functions {
    if cfg!(not(target_arch = "wasm32")) {
        enable_engine_estimators();
    }
    loop {
        match FUNCTIONS.get() {
            Some(functions) => return functions,
            None => budget.yield_if_due(usize::MAX).await,
        }
    }
}

fn predict_rows<'a>(model: &'a FittedEstimator, x: &'a Features, budget: &'a WorkBudget) -> Budgeted<'a, Vec<f64>> {
    match model {
        FittedEstimator::Cosine(model) => Box::pin(model.predict(x, budget)),
        FittedEstimator::Tree(model) => Box::pin(model.predict(x, budget)),
        FittedEstimator::Forest(model) => Box::pin(model.predict(x, budget)),
        FittedEstimator::Network(model) => Box::pin(model.predict(x, budget)),
        _ => model.predict(x, budget),
    }
}

async fn fit_estimator(params: EstimatorParams, trainer: &mut Trainer, budget: &WorkBudget) -> Result<Fit, FitError> {
    let training = trainer.training();
    let model = match params {
        EstimatorParams::Polynomial { degree, ridge } => {
            return trainer.fit_features(degree, Penalty::Ridge(ridge), budget).await;
        }
        EstimatorParams::Lasso { degree, penalty } if training.is_univariate() => {
            return trainer.fit_lasso_powers(degree, penalty, budget).await;
        }
        EstimatorParams::Lasso { degree, penalty } => {
            return trainer.fit_features(degree, Penalty::Lasso(penalty), budget).await;
        }
        EstimatorParams::Cosine { terms } => {
            FittedEstimator::Cosine(trainer.create_cosine_system(terms, budget).await?.fit())
        }
        EstimatorParams::Tree { depth } => FittedEstimator::Tree(DecisionTree::fit(training, depth, budget).await),
        EstimatorParams::Forest { trees, depth, features } => {
            FittedEstimator::Forest(Forest::fit(training, trees, depth, features, budget).await)
        }
        EstimatorParams::Network { units, epochs } => {
            FittedEstimator::Network(trainer.fit_network(units, epochs, budget).await)
        }
        EstimatorParams::Tuned(family) => {
            let tuning = tuning::tune(training, family, trainer.scoring(), budget).await?;
            let fit = trainer.fit(tuning.best_params, budget).await?;
            return Ok(Fit { model: FittedEstimator::Tuned(Box::new((tuning, fit.model))), ..fit });
        }
        _ => return params.fit(trainer, budget).await,
    };
    Ok(trainer.add_preprocessor(Fit { model, train_mse: None }))
}
