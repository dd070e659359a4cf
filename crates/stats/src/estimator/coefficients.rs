//! The coefficients of a fitted linear model.

use super::{FittedEstimator, Weights};

/// A column that an estimator is fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Intercept,
    /// A power of the only feature.
    Power(usize),
    Feature(usize),
    /// The one-hot column of a feature's category.
    Category {
        feature: usize,
        category: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficient {
    pub term: Term,
    /// In logistic regression, the class whose logit it is part of.
    pub class: Option<usize>,
    /// Per unit of the term, as the data gives it.
    pub value: f64,
    /// What a penalty acts on: per standard deviation of a feature, or per power of x scaled to [−1, 1].
    pub scaled: f64,
}

impl FittedEstimator {
    /// The term in `column` of the features that the inner estimator gets.
    pub fn get_term(&self, column: usize) -> Term {
        match self {
            Self::Preprocessed(pipeline) => pipeline.0.get_term(column),
            Self::Tuned(tuned) => tuned.1.get_term(column),
            _ => Term::Feature(column),
        }
    }

    /// Empty unless the model is a weighted sum of features or powers.
    pub fn list_coefficients(&self) -> Vec<Coefficient> {
        match self.estimator() {
            Self::Polynomial(polynomial) => {
                let scaled = polynomial.compute_coefficients(polynomial.scale.centre, polynomial.scale.half_width);
                let create_coefficient = |(power, (value, scaled))| {
                    let term = if power == 0 { Term::Intercept } else { Term::Power(power) };
                    Coefficient { term, class: None, value, scaled }
                };
                polynomial
                    .compute_coefficients(0.0, 1.0)
                    .into_iter()
                    .zip(scaled)
                    .enumerate()
                    .map(create_coefficient)
                    .collect()
            }
            Self::Linear(weights) => self.convert_weights(weights, None),
            Self::Logistic(model) => {
                model.list_logits().flat_map(|(class, weights)| self.convert_weights(weights, Some(class))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn convert_weights(&self, weights: &Weights, class: Option<usize>) -> Vec<Coefficient> {
        let value = weights.predict_row(&vec![0.0; weights.slopes.len()]);
        let slopes = weights.slopes.iter().zip(&weights.scalers).enumerate().map(|(column, (&scaled, scaler))| {
            Coefficient { term: self.get_term(column), class, value: scaled / scaler.sd, scaled }
        });
        [Coefficient { term: Term::Intercept, class, value, scaled: weights.intercept }]
            .into_iter()
            .chain(slopes)
            .collect()
    }
}
