//! Static properties of a view, which the settings and the page read without computing it.

use stats::estimator::EstimatorParams;
use stats::splitter::{SplitConfig, Strategy};

use crate::experiment::{Scope, ScoreName};
use crate::settings::{Choice, KeySet, ModelSlot, Part, Setting, Settings};

pub struct ViewDescriptor {
    /// Its help text is the view's question.
    pub choice: Choice,
    /// The keys that have an effect, beyond those of the page.
    pub list_keys: fn(&Settings) -> KeySet,
    /// The view's default values for the keys that a link omits.
    pub list_defaults: fn(&Settings) -> Vec<Setting>,
    /// Replaces the user's split, in a view that makes its own.
    pub adapt_split: Option<fn(&Settings, SplitConfig) -> SplitConfig>,
    pub needs_final_test: bool,
    /// The models whose final-test scores it shows. `None` is a model that is selected from the data.
    pub list_tested_models: fn(&Settings) -> Vec<Option<EstimatorParams>>,
    /// The model whose controls are shown beside each of the two charts.
    pub chart_models: [Option<ModelSlot>; 2],
    /// A model whose controls are always shown in the column with the other controls.
    pub column_model: Option<ModelSlot>,
    /// Whether each model has a panel, headed by its first hyperparameter.
    pub has_model_panels: bool,
    /// Whether it draws the predicted probabilities along the threshold.
    pub shows_probabilities: bool,
    /// The part among the hidden ones that contains a score, given its scope and its name.
    pub find_hiding_part: fn(Scope, ScoreName, &[Part]) -> Option<Part>,
}

impl ViewDescriptor {
    pub const fn new(choice: Choice, list_keys: fn(&Settings) -> KeySet) -> Self {
        Self {
            choice,
            list_keys,
            list_defaults: |_| Vec::new(),
            adapt_split: None,
            needs_final_test: false,
            list_tested_models: |_| Vec::new(),
            chart_models: [None; 2],
            column_model: None,
            has_model_panels: false,
            shows_probabilities: false,
            find_hiding_part: |_, _, _| None,
        }
    }
}

/// The first of `parts` that is `hidden`.
pub(super) fn find_hidden(parts: &[Part], hidden: &[Part]) -> Option<Part> {
    parts.iter().copied().find(|part| hidden.contains(part))
}

/// The shuffled hold-out of a view that makes its own split. If `config.by_time` is set, it tests on
/// the latest rows instead.
pub(super) fn create_holdout(config: SplitConfig) -> SplitConfig {
    let strategy = if config.by_time { Strategy::Extrapolate } else { Strategy::Holdout };
    SplitConfig { strategy, shuffle: true, ..config }
}
