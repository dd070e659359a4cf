//! Imputes missing values with training means and one-hot encodes categorical features, like a `ColumnTransformer`.

use super::Term;
use crate::dataset::{FeatureKinds, Features};
use crate::summary::mean;

#[derive(Clone, Debug, PartialEq)]
pub struct Preprocessor {
    /// (feature index, imputed value) for each numeric feature.
    means: Vec<(usize, f64)>,
    /// (feature index, category) for each category in the training rows. An unseen category is encoded as all zeros.
    indicators: Vec<(usize, f64)>,
}

impl Preprocessor {
    /// Returns `None` if no feature needs preprocessing.
    pub fn fit(x: &Features, kinds: FeatureKinds) -> Option<Self> {
        if kinds.is_complete_numeric() {
            return None;
        }
        let (mut means, mut indicators) = (Vec::new(), Vec::new());
        for feature in 0..x.width {
            let mut values = x.column(feature);
            if kinds.is_categorical(feature) {
                let seen = values.iter().fold(0_u64, |seen, &category| seen | 1 << category as u32);
                indicators.extend(
                    (0..u64::BITS)
                        .filter(|category| seen >> category & 1 == 1)
                        .map(|category| (feature, category.into())),
                );
            } else {
                values.retain(|value| !value.is_nan());
                means.push((feature, if values.is_empty() { 0.0 } else { mean(&values) }));
            }
        }
        Some(Self { means, indicators })
    }

    /// The number of one-hot columns, which follow the numeric columns.
    pub fn indicator_count(&self) -> usize {
        self.indicators.len()
    }

    /// The term in `column` of the transformed features.
    pub fn get_term(&self, column: usize) -> Term {
        match column.checked_sub(self.means.len()).map(|index| self.indicators[index]) {
            Some((feature, category)) => Term::Category { feature, category: category as usize },
            None => Term::Feature(self.means[column].0),
        }
    }

    pub fn transform(&self, x: &Features) -> Features {
        let width = (self.means.len() + self.indicators.len()).max(1);
        let mut values = Vec::with_capacity(x.row_count() * width);
        for row in x.rows() {
            values.extend(
                self.means.iter().map(|&(feature, mean)| if row[feature].is_nan() { mean } else { row[feature] }),
            );
            values.extend(self.indicators.iter().map(|&(feature, category)| f64::from(row[feature] == category)));
        }
        Features { values, width }
    }
}
