//! Luck's script, with the sections that are open.

use askama::Template;

use crate::experiment::bias_variance::find_decomposable_source;
use crate::export::python;
use crate::export::python::{Preamble, TestedModels};
use crate::settings::{Section, Vary};
use crate::task::TaskCache;
use crate::views::luck::coverage;
use crate::views::{Incomplete, ViewInputs, bias_variance};

#[derive(Template)]
#[template(path = "views/luck/script.py.j2")]
struct Script<'a> {
    preamble: &'a Preamble<'a>,
    /// The numbers of rows at which coverage is measured, if its section is open.
    coverage_sizes: Vec<usize>,
    bias_variance: Option<bias_variance::Script<'a>>,
}

pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let repeater = inputs.load_repeater(cache)?;
    let split_data = &repeater.first;
    let models = python::retain_fittable(cache, split_data, python::label_pair(&inputs.settings))?;
    let varied = repeater.find_error().is_none().then_some(repeater.vary);
    let preamble = &Preamble { varied, ..Preamble::new(&inputs.settings, &repeater.definition, split_data, models) };
    let has_coverage = inputs.is_expanded(Section::Coverage) && coverage::can_measure(split_data);
    let has_decomposition = inputs.is_expanded(Section::Variance) && find_decomposable_source(split_data).is_some();
    Ok(preamble.render_script(&Script {
        preamble,
        coverage_sizes: if has_coverage { coverage::list_sizes(split_data.data().row_count()) } else { Vec::new() },
        bias_variance: has_decomposition.then_some(bias_variance::Script { preamble }),
    })?)
}
