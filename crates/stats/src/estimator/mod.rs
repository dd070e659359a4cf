//! Estimators before fitting ([`EstimatorParams`]) and after ([`FittedEstimator`]).

mod basis;
mod coefficients;
mod cosine;
mod decision_tree;
mod engine_only;
mod forest;
mod lasso;
mod least_squares;
mod linear;
mod logistic;
mod neighbours;
mod network;
pub mod penalty;
mod polynomial;
mod powers;
mod preprocessor;
mod scaler;
mod trainer;
mod tree;
mod tuning;
mod variance;

pub use coefficients::{Coefficient, Term};
use cosine::CosineSeries;
pub use cosine::MAX_TERMS;
pub use decision_tree::DecisionTree;
pub use engine_only::enable_engine_estimators;
pub use forest::{Forest, MAX_BOOTSTRAP_ROWS};
pub use linear::Weights;
use logistic::Logistic;
use neighbours::Neighbours;
pub use network::LEARNING_RATE;
use network::Network;
pub use polynomial::{MAX_DEGREE, Polynomial};
pub use preprocessor::Preprocessor;
use serde::{Deserialize, Serialize};
pub use trainer::{Fit, Trainer};
pub use tree::NodeContent;
pub use tuning::{Tunable, Tuning};

use crate::budget::{Budgeted, WorkBudget};
use crate::dataset::Features;

/// An estimator's type and hyperparameters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EstimatorParams {
    Polynomial {
        degree: usize,
        ridge: f64,
    },
    /// `intercept + slope * x`, whatever the training targets are.
    FixedLine {
        intercept: f64,
        slope: f64,
    },
    /// scikit-learn's `Lasso(alpha=penalty)`, on the features that ridge gets.
    Lasso {
        degree: usize,
        penalty: f64,
    },
    Cosine {
        terms: usize,
    },
    /// `penalty` is scikit-learn's 1 / C.
    Logistic {
        penalty: f64,
    },
    Tree {
        depth: usize,
    },
    Neighbours {
        k: usize,
    },
    /// If `features` is 0, each split considers all features in regression, and √(feature count) in classification.
    Forest {
        trees: usize,
        depth: usize,
        features: usize,
    },
    Network {
        units: usize,
        epochs: usize,
    },
    /// Selects its hyperparameter by inner cross-validation.
    Tuned(Tunable),
}

impl EstimatorParams {
    /// Logistic regression with scikit-learn's default penalty.
    pub const LOGISTIC: Self = Self::Logistic { penalty: 1.0 };

    pub const fn from_degree(degree: usize) -> Self {
        Self::Polynomial { degree, ridge: 0.0 }
    }

    pub fn is_tuned(self) -> bool {
        matches!(self, Self::Tuned(_))
    }

    /// The fewest training rows with which a fit can succeed.
    pub fn count_required_rows(self) -> usize {
        match self {
            Self::Polynomial { degree, ridge: 0.0 } => degree + 1,
            Self::Neighbours { k } => k,
            Self::Cosine { .. } => 2,
            Self::Tuned(_) => crate::splitter::INNER_FOLDS + 1,
            _ => 1,
        }
    }

    async fn fit(self, trainer: &mut Trainer, budget: &WorkBudget) -> Result<Fit, FitError> {
        let training = trainer.training();
        self.check_compatibility(training.task().classifies(), training.x().width + training.indicator_count())?;
        let (required, found) = (if let Self::Neighbours { k } = self { k } else { 1 }, training.y().len());
        if found < required {
            return Err(FitError::TooFewRows { required, found });
        }
        let model = match self {
            Self::Polynomial { degree, ridge } if training.is_univariate() => {
                return trainer.fit_ridge_powers(degree, ridge, budget).await;
            }
            Self::FixedLine { intercept, slope } => {
                FittedEstimator::Polynomial(Polynomial::from_line(intercept, slope, &training.x().values))
            }
            Self::Logistic { penalty } => FittedEstimator::Logistic(Logistic::fit(training, penalty, budget).await?),
            Self::Neighbours { k } => FittedEstimator::Neighbours(Neighbours::fit(training, k, budget).await),
            _ => return (engine_only::load_functions(budget).await.fit)(self, trainer, budget).await,
        };
        Ok(trainer.add_preprocessor(Fit { model, train_mse: None }))
    }

    /// Fails if the estimator cannot be fitted to this kind of target, or to `feature_count` features.
    pub fn check_compatibility(self, classifies: bool, feature_count: usize) -> Result<(), FitError> {
        match self {
            Self::Tuned(family) => family.get_base_params().check_compatibility(classifies, feature_count),
            Self::Polynomial { .. } | Self::Lasso { .. } | Self::Cosine { .. } | Self::FixedLine { .. }
                if classifies =>
            {
                Err(FitError::RequiresRegression)
            }
            Self::Polynomial { degree: 2.., .. } | Self::Lasso { degree: 2.., .. } if feature_count > 1 => {
                Err(FitError::RequiresOneFeature)
            }
            Self::FixedLine { .. } | Self::Cosine { .. } if feature_count > 1 => {
                Err(FitError::RequiresOneNumericFeature)
            }
            Self::Logistic { .. } if !classifies => Err(FitError::RequiresClassification),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FittedEstimator {
    Polynomial(Polynomial),
    Linear(Weights),
    Cosine(CosineSeries),
    Logistic(Logistic),
    Tree(DecisionTree),
    Neighbours(Neighbours),
    Forest(Forest),
    Network(Network),
    /// An estimator fitted to the preprocessed features.
    Preprocessed(Box<(Preprocessor, FittedEstimator)>),
    /// The estimator with the hyperparameter that tuning selected.
    Tuned(Box<(Tuning, FittedEstimator)>),
}

impl FittedEstimator {
    /// Returns one value per row in regression, or one probability per row and class in classification.
    pub fn predict<'a>(&'a self, x: &'a Features, budget: &'a WorkBudget) -> Budgeted<'a, Vec<f64>> {
        match self {
            Self::Polynomial(polynomial) => Box::pin(async {
                budget.yield_if_due(200 + x.row_count() * (polynomial.degree() + 4)).await;
                polynomial.evaluate(&x.values)
            }),
            Self::Linear(weights) => Box::pin(budget.map_rows(x, x.width * 4, |row| weights.predict_row(row))),
            Self::Logistic(model) => Box::pin(model.predict(x, budget)),
            Self::Neighbours(model) => Box::pin(model.predict(x, budget)),
            Self::Cosine(_) | Self::Tree(_) | Self::Forest(_) | Self::Network(_) => {
                Box::pin(async { (engine_only::load_functions(budget).await.predict)(self, x, budget).await })
            }
            Self::Tuned(tuned) => tuned.1.predict(x, budget),
            Self::Preprocessed(pipeline) => {
                Box::pin(async { pipeline.1.predict(&pipeline.0.transform(x), budget).await })
            }
        }
    }

    /// The inner estimator, without the `Tuned` and `Preprocessed` wrappers.
    pub fn estimator(&self) -> &Self {
        match self {
            Self::Preprocessed(pipeline) => &pipeline.1,
            Self::Tuned(tuned) => tuned.1.estimator(),
            _ => self,
        }
    }

    /// Whether the estimator calls `WorkBudget::add_fits` itself, in fractions of a fit.
    fn reports_own_progress(&self) -> bool {
        match self {
            Self::Forest(_) | Self::Network(_) | Self::Tuned(_) => true,
            Self::Neighbours(model) => model.reports_progress(),
            Self::Preprocessed(pipeline) => pipeline.1.reports_own_progress(),
            Self::Polynomial(_) | Self::Linear(_) | Self::Cosine(_) | Self::Logistic(_) | Self::Tree(_) => false,
        }
    }

    pub fn tuning(&self) -> Option<Tuning> {
        if let Self::Tuned(tuned) = self { Some(tuned.0) } else { None }
    }
}

/// The reason that fitting failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FitError {
    TooFewDistinct {
        required: usize,
        found: usize,
    },
    /// The x values differ only by rounding.
    IllConditioned,
    /// An error is too large for a floating-point number.
    Overflow,
    TooFewRows {
        required: usize,
        found: usize,
    },
    OneClass,
    RequiresClassification,
    RequiresRegression,
    RequiresOneFeature,
    RequiresOneNumericFeature,
    /// The folds produce more than `MAX_PROBABILITIES` predictions to store for ranking.
    TooManyToRank,
    /// There are too few training rows or groups for `fold_count` inner folds.
    TooFewToTune {
        fold_count: usize,
    },
}
