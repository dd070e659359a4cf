//! Compare's exports.

use askama::Template;
use stats::metric::Unit;

use super::parameters::shows_parameters;
use crate::export::python;
use crate::export::python::{CoefficientScript, Preamble, ScoreOnce, TestedModels};
use crate::export::rows::RowExport;
use crate::task::TaskCache;
use crate::views::{Incomplete, ViewInputs};

#[derive(Template)]
#[template(path = "views/compare/script.py.j2")]
struct Script<'a> {
    scoring: ScoreOnce,
    coefficients: Option<CoefficientScript<'a>>,
    has_difference: bool,
    has_ratio: bool,
}

pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let (split_data, definition) = (inputs.load_split(cache)?, inputs.define_data()?);
    let models = python::retain_fittable(cache, &split_data, python::label_pair(&inputs.settings))?;
    let has_difference = models.len() == 2 && split_data.split.collect_held_out_rows().count() > 0;
    let has_ratio = split_data.metric().unit == Unit::Magnitude;
    let preamble = Preamble::new(&inputs.settings, &definition, &split_data, models);
    Ok(preamble.render_script(&Script {
        scoring: preamble.create_score_once(TestedModels::All),
        coefficients: shows_parameters(&inputs.settings).then_some(CoefficientScript { preamble: &preamble }),
        has_difference,
        has_ratio,
    })?)
}

pub fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
    let models = ["a", "b"].into_iter().zip(inputs.settings.get_model_pair()).collect();
    Ok(RowExport { split_data: inputs.load_split(cache)?, models })
}
