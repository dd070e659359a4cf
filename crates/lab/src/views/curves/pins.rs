//! Validation curves that stay in the chart while the data or the split changes.

use std::sync::Arc;

use stats::estimator::EstimatorParams;
use stats::evaluation::EvaluationOptions;

use crate::experiment::sweep::Sweep;
use crate::figure::Ink;
use crate::i18n::join_non_empty;
use crate::settings::{Key, PIN_KEYS, Settings};
use crate::summary::names::{format_setting, format_strategy};
use crate::task::TaskCache;
use crate::views::{Incomplete, ViewInputs};

pub struct PinnedCurve {
    pub label: String,
    pub ink: Ink,
    /// Empty if the data cannot be split, and until the sweep is final.
    pub sweep: Arc<Sweep>,
}

/// The inputs of each pin. Empty where pins have no effect.
pub fn list_pinned_inputs(inputs: &ViewInputs) -> Vec<ViewInputs> {
    let pins = inputs.settings.curves().pins.iter().filter(|_| inputs.settings.is_key_active(Key::Pins));
    pins.map(|pin| ViewInputs::new(inputs.settings.with_pin(pin), inputs.table.clone())).collect()
}

/// Names the settings in which `pinned` differs from one of `others`.
fn format_label(pinned: &Settings, others: &[&Settings]) -> String {
    let differs = |key: Key| others.iter().any(|other| other.is_key_active(key) && other.get(key) != pinned.get(key));
    let keys = PIN_KEYS.into_iter().filter(|key| pinned.is_key_active(*key) && differs(*key));
    let values: Vec<String> = keys.map(|key| format_setting(&pinned.get(key))).collect();
    let names_split = values.is_empty() || differs(Key::Split);
    let strategy = names_split.then(|| format_strategy(pinned.get_split_config().strategy));
    join_non_empty(&strategy.into_iter().chain(values).collect::<Vec<_>>(), ", ")
}

pub fn load_pinned_curves(inputs: &ViewInputs, cache: &TaskCache, estimators: &[EstimatorParams]) -> Vec<PinnedCurve> {
    let pinned = list_pinned_inputs(inputs);
    let all_settings: Vec<&Settings> = pinned.iter().chain([inputs]).map(|inputs| &*inputs.settings).collect();
    let load_sweep = |inputs: &ViewInputs| -> Result<Arc<Sweep>, Incomplete> {
        let task =
            cache.run((inputs.load_split(cache)?, estimators.to_vec()), async |(split_data, estimators), task| {
                Sweep::run(&split_data, estimators, EvaluationOptions::HELD_OUT, task.budget(), &drop).await
            });
        Ok(task.into_final()?)
    };
    let create_curve = |(index, inputs): (usize, &ViewInputs)| PinnedCurve {
        label: format_label(&inputs.settings, &all_settings),
        ink: Ink::Class(index),
        sweep: load_sweep(inputs).unwrap_or_default(),
    };
    pinned.iter().enumerate().map(create_curve).collect()
}
