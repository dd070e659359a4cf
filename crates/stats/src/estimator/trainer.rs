//! Fits models to one training set.

use super::basis::Basis;
use super::cosine::CosineSystem;
use super::lasso::LassoPath;
use super::least_squares::LeastSquares;
use super::linear::Design;
use super::network::{Network, TrainingRun};
use super::powers::Powers;
use super::{EstimatorParams, FitError, FittedEstimator, MAX_DEGREE, Weights};
use crate::budget::{Budgeted, WorkBudget};
use crate::metric::{Loss, Scoring, Totals};
use crate::splitter::TrainingSet;

pub struct Fit {
    pub model: FittedEstimator,
    /// The MSE on the training rows and the variance of their targets, if fitting computed them as a by-product.
    pub(super) train_mse: Option<[f64; 2]>,
}

#[derive(Clone, Copy)]
pub(super) enum Penalty {
    Ridge(f64),
    Lasso(f64),
}

/// Fits estimators to one training set. Estimators that differ in degree, penalty or epochs share their work.
pub struct Trainer {
    training: TrainingSet,
    /// What a tuned model selects by.
    scoring: Scoring,
    basis: Option<Basis>,
    /// The number of distinct x values, counted only up to the highest requested degree + 1.
    distinct_count: usize,
    design: Option<Box<Design>>,
    /// The latest lasso path, with its degree.
    lasso_path: Option<(usize, LassoPath)>,
    network_run: Option<Box<TrainingRun>>,
}

impl Trainer {
    pub fn new(training: TrainingSet, scoring: Scoring) -> Self {
        Self { training, scoring, basis: None, distinct_count: 0, design: None, lasso_path: None, network_run: None }
    }

    pub(super) fn scoring(&self) -> Scoring {
        self.scoring
    }

    pub fn training(&self) -> &TrainingSet {
        &self.training
    }

    pub fn fit<'a>(
        &'a mut self,
        params: EstimatorParams,
        budget: &'a WorkBudget,
    ) -> Budgeted<'a, Result<Fit, FitError>> {
        match params {
            // These futures are separate because the general one is large, and polynomials are fitted most often.
            EstimatorParams::Polynomial { degree, ridge: 0.0 } if self.training.is_univariate() => {
                Box::pin(async move {
                    budget.add_fits(1.0);
                    let basis = self.extend_basis(degree, false, budget).await?;
                    let (polynomial, sums) = (basis.to_polynomial(degree), [basis.rss[degree], basis.rss[0]]);
                    Ok(self.create_fit(FittedEstimator::Polynomial(polynomial), sums))
                })
            }
            _ => Box::pin(async move {
                let fit = params.fit(self, budget).await;
                if !fit.as_ref().is_ok_and(|fit| fit.model.reports_own_progress()) {
                    budget.add_fits(1.0);
                }
                fit
            }),
        }
    }

    pub(super) fn add_preprocessor(&self, fit: Fit) -> Fit {
        let Some(preprocessor) = self.training.preprocessor() else { return fit };
        Fit { model: FittedEstimator::Preprocessed(Box::new((preprocessor.clone(), fit.model))), ..fit }
    }

    /// The training error of `fit`, which must come from this trainer, if it is known without predicting. It also shows
    /// how much of a held-out error is rounding error.
    pub fn get_cached_train_error(&self, fit: &Fit, scoring: Scoring) -> Option<Option<f64>> {
        let ([mse, variance], y) = (fit.train_mse.filter(|_| scoring.metric.loss == Loss::Squared)?, self.training.y());
        let variance = if y.iter().all(|target| *target == y[0]) { 0.0 } else { variance };
        Some((scoring.metric.error)(&Totals::from_means(mse, variance)))
    }

    /// The training error of `fit`. Predicts the training rows unless the error is cached.
    pub async fn compute_train_error(&self, fit: &Fit, scoring: Scoring, budget: &WorkBudget) -> Option<f64> {
        if let Some(cached) = self.get_cached_train_error(fit, scoring) {
            return cached;
        }
        let predictions = scoring.predict(fit.model.estimator(), self.training.x(), budget).await;
        scoring.compute_error(&predictions.values, &predictions.probabilities, self.training.y())
    }

    /// Each training row's residual and leverage, for models where they give leave-one-out in closed form.
    pub async fn compute_influence(
        &mut self,
        params: EstimatorParams,
        budget: &WorkBudget,
    ) -> Option<(Vec<f64>, Vec<f64>)> {
        match params {
            // Leaving a row out also changes the mean that imputes missing values.
            EstimatorParams::Polynomial { degree, ridge: 0.0 }
                if self.training.is_univariate() && self.training.preprocessor().is_none() =>
            {
                Some(self.extend_basis(degree, false, budget).await.ok()?.compute_influence(degree))
            }
            _ => None,
        }
    }

    /// `sums` are the residual and the total sum of squares on the training rows.
    fn create_fit(&self, model: FittedEstimator, sums: [f64; 2]) -> Fit {
        self.add_preprocessor(Fit { model, train_mse: Some(sums.map(|sum| sum / self.training.y().len() as f64)) })
    }

    /// Ridge regression on the powers of one feature.
    pub(super) async fn fit_ridge_powers(
        &mut self,
        degree: usize,
        penalty: f64,
        budget: &WorkBudget,
    ) -> Result<Fit, FitError> {
        let powers = self.create_powers(degree, budget).await?;
        self.create_powers_fit(&powers, powers.solve_ridge(powers.problem.targets.as_slice(), penalty))
    }

    pub(super) async fn fit_lasso_powers(
        &mut self,
        degree: usize,
        penalty: f64,
        budget: &WorkBudget,
    ) -> Result<Fit, FitError> {
        let powers = self.create_powers(degree, budget).await?;
        let weights = self.solve_lasso(&powers.problem, degree, penalty, budget).await;
        self.create_powers_fit(&powers, weights)
    }

    fn create_powers_fit(&self, powers: &Powers, weights: Option<Vec<f64>>) -> Result<Fit, FitError> {
        let weights = weights.ok_or(FitError::IllConditioned)?;
        let model = FittedEstimator::Polynomial(powers.create_polynomial(&weights));
        Ok(self.create_fit(model, powers.problem.compute_sums_of_squares(&weights)))
    }

    /// A linear model on several features, or their targets' mean if `degree` is 0.
    pub(super) async fn fit_features(
        &mut self,
        degree: usize,
        penalty: Penalty,
        budget: &WorkBudget,
    ) -> Result<Fit, FitError> {
        let design = match self.design.take() {
            Some(design) => design,
            None => Box::new(Design::new(&self.training, budget).await),
        };
        let slopes = match penalty {
            _ if degree == 0 => Some(Vec::new()),
            Penalty::Ridge(penalty) => design.problem.solve_ridge(penalty, budget).await,
            Penalty::Lasso(penalty) => self.solve_lasso(&design.problem, degree, penalty, budget).await,
        };
        let slopes = slopes.ok_or(FitError::Overflow)?;
        let sums = design.problem.compute_sums_of_squares(&slopes);
        let model = FittedEstimator::Linear(Weights { slopes, ..self.design.insert(design).intercept_only.clone() });
        Ok(self.create_fit(model, sums))
    }

    async fn solve_lasso(
        &mut self,
        problem: &LeastSquares,
        degree: usize,
        penalty: f64,
        budget: &WorkBudget,
    ) -> Option<Vec<f64>> {
        let lambda = penalty * self.training.y().len() as f64;
        self.lasso_path.take_if(|(path_degree, _)| *path_degree != degree);
        self.lasso_path.get_or_insert_with(|| (degree, LassoPath::new(problem))).1.solve(lambda, budget).await
    }

    pub(super) async fn create_powers(&mut self, degree: usize, budget: &WorkBudget) -> Result<Powers, FitError> {
        budget.yield_if_due(20 * degree.pow(3)).await;
        Ok(Powers::new(self.extend_basis(degree, true, budget).await?, degree))
    }

    pub(super) async fn create_cosine_system(
        &self,
        terms: usize,
        budget: &WorkBudget,
    ) -> Result<CosineSystem, FitError> {
        if !self.training.is_univariate() {
            return Err(FitError::RequiresOneNumericFeature);
        }
        CosineSystem::new(&self.training, terms, budget).await.ok_or(FitError::TooFewDistinct { required: 2, found: 1 })
    }

    pub(super) async fn fit_network(&mut self, units: usize, epochs: usize, budget: &WorkBudget) -> Network {
        let run = match self.network_run.take().filter(|run| run.precedes(units, epochs)) {
            Some(run) => run,
            None => Box::new(TrainingRun::new(&self.training, units, budget).await),
        };
        self.network_run.insert(run).continue_to(epochs, budget).await
    }

    /// Extends the basis to `degree` or, if the fit is `penalised`, as far towards it as x allows.
    pub(super) async fn extend_basis(
        &mut self,
        degree: usize,
        penalised: bool,
        budget: &WorkBudget,
    ) -> Result<&Basis, FitError> {
        if self.distinct_count <= degree {
            self.distinct_count = count_distinct(&self.training.x().values, degree + 1);
        }
        if self.distinct_count == 0 || (degree >= self.distinct_count && !penalised) {
            return Err(FitError::TooFewDistinct { required: degree + 1, found: self.distinct_count });
        }
        let (x, y) = (&self.training.x().values, self.training.y());
        let basis = self.basis.get_or_insert_with(|| Basis::new(x, y, degree));
        while basis.degree() < degree.min(self.distinct_count - 1) && basis.add_degree() {
            budget.yield_if_due(100 + 4 * y.len()).await;
        }
        if basis.degree() < degree && !penalised { Err(FitError::IllConditioned) } else { Ok(basis) }
    }
}

fn count_distinct(values: &[f64], limit: usize) -> usize {
    let (mut seen, mut count) = ([0.0; MAX_DEGREE + 1], 0);
    for value in values {
        if count == limit {
            break;
        }
        seen[count] = *value;
        count += usize::from(!seen[..count].contains(value));
    }
    count
}
