//! The entry point of `benches/peers.js`.

use std::sync::Arc;

use lab::experiment::{DataDefinition, SplitDataset, take_dataset};
use lab::settings::Settings;
use stats::budget::{WorkBudget, block_on};
use stats::evaluation::EvaluationOptions;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Splits the data of `link` and scores its candidates, `run_count` times. `file` is the link's table, if it has one.
/// Returns the milliseconds of one run, and then the held-out errors.
#[wasm_bindgen]
pub fn time_candidates(link: &str, file: &[u8], run_count: usize) -> Option<Vec<f64>> {
    stats::estimator::enable_engine_estimators();
    let (settings, budget) = (Settings::from_link(link).0, &WorkBudget::default());
    let table =
        settings.get_table_query().and_then(|query| take_dataset(&mut reader::read(file, &query.request).ok()?));
    let dataset = DataDefinition::from_settings(&settings, table.map(Arc::new))?.build_dataset();
    let options = EvaluationOptions { intervals: settings.display().intervals, ..EvaluationOptions::HELD_OUT };
    let (start_ms, mut outcomes) = (now(), Vec::new());
    for _ in 0..run_count {
        let (config, scoring) = (settings.get_split_config(), dataset.create_scoring(settings.scoring()));
        let split_data = block_on(SplitDataset::new(Arc::clone(&dataset), config, scoring, false, budget)).ok()?;
        outcomes = block_on(split_data.create_evaluator(options, budget).run(&settings.models().candidates));
    }
    let errors = outcomes.into_iter().map(|outcome| outcome.ok()?.scores.heldout);
    [Some((now() - start_ms) / run_count as f64)].into_iter().chain(errors).collect()
}

fn main() {}
