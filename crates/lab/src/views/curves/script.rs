//! The exports of Curves.

use std::sync::Arc;

use askama::Template;
use stats::estimator::EstimatorParams;

use super::learning::{MIN_POOL_ROWS, create_subset_config, load_learning_curve};
use super::pins::list_pinned_inputs;
use crate::experiment::bias_variance::find_decomposable_source;
use crate::experiment::{DataDefinition, SplitDataset};
use crate::export::python;
use crate::export::python::{Definitions, LabelledModels, Preamble, TestedModels};
use crate::export::rows::RowExport;
use crate::settings::{CurveKind, Key, Side, SideChart};
use crate::task::TaskCache;
use crate::views::{Incomplete, ViewError, ViewInputs, bias_variance};

#[derive(Template)]
#[template(path = "views/curves/pin.py.j2")]
struct PinScript<'a> {
    /// One-based.
    number: usize,
    preamble: Preamble<'a>,
}

#[derive(Template)]
#[template(path = "views/curves/learning.py.j2")]
struct LearningScript<'a> {
    preamble: &'a Preamble<'a>,
    /// Defines the split of a subset.
    subset: Preamble<'a>,
    /// Each size, with the labels of the models that can be fitted on it.
    steps: Vec<(usize, Vec<&'static str>)>,
    /// The number of rows to which generated data is extended.
    extended_count: Option<usize>,
}

pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let (settings, split_data, definition) = (&inputs.settings, inputs.load_split(cache)?, inputs.define_data()?);
    if settings.curves().kind == CurveKind::Learning {
        return write_learning_script(inputs, cache, &split_data, &definition);
    }
    let (shown, swept) =
        (settings.models().b, inputs.load_range(cache, &split_data, Side::B, settings.curves().sweep)?.estimators);
    let estimators: Vec<EstimatorParams> =
        swept.iter().copied().chain((!swept.contains(&shown)).then_some(shown)).collect();
    let models = python::retain_fittable(cache, &split_data, python::label_by_params(estimators));
    // Every pin's tasks are requested before any is awaited, since a task that is not requested is dropped.
    let pinned_inputs = list_pinned_inputs(inputs);
    let pins: Vec<_> = pinned_inputs.iter().map(|inputs| load_pin(inputs, cache, &swept)).collect();
    let preamble = &Preamble::new(settings, &definition, &split_data, models?);
    let mut sections = vec![preamble.create_score_once(TestedModels::Only(Some(shown))).to_string()];
    if settings.curves().kind == CurveKind::Variance && find_decomposable_source(&split_data).is_some() {
        sections.push(bias_variance::Script { preamble }.to_string());
    }
    if settings.is_key_active(Key::Beside) && settings.curves().side_chart == SideChart::Path {
        sections.push(python::CoefficientScript { preamble }.to_string());
    }
    for (index, (inputs, pin)) in pinned_inputs.iter().zip(pins).enumerate() {
        let (split_data, definition, models) = match pin {
            Err(Incomplete::Failed(ViewError::Split(_))) => continue,
            pin => pin?,
        };
        let preamble = Preamble {
            definitions: Definitions::DataAndSplit,
            ..Preamble::new(&inputs.settings, &definition, &split_data, models)
        };
        sections.push(PinScript { number: index + 1, preamble }.to_string());
    }
    Ok(preamble.render_script(&sections.join("\n\n"))?)
}

fn load_pin(
    inputs: &ViewInputs,
    cache: &TaskCache,
    estimators: &[EstimatorParams],
) -> Result<(SplitDataset, DataDefinition, LabelledModels), Incomplete> {
    let split_data = inputs.load_split(cache)?;
    let models = python::retain_fittable(cache, &split_data, python::label_by_params(estimators.into()))?;
    Ok((split_data, inputs.define_data()?, models))
}

fn write_learning_script(
    inputs: &ViewInputs,
    cache: &TaskCache,
    split_data: &SplitDataset,
    definition: &DataDefinition,
) -> Result<String, Incomplete> {
    let (settings, task) = (&inputs.settings, load_learning_curve(inputs, cache, split_data)?);
    let list_labels = |scores: [Option<_>; 2]| {
        ["a", "b"].into_iter().zip(scores).filter_map(|(label, scores)| scores.and(Some(label))).collect()
    };
    let steps = task.get_final()?.iter().map(|step| (step.rows, list_labels(step.scores))).collect();
    let mut models = python::label_pair(settings);
    models.retain(|(_, params)| split_data.task_kind().supports(*params));
    let subset_data = SplitDataset {
        dataset: Arc::new(split_data.dataset.to_unpinned()),
        config: create_subset_config(split_data.config),
        ..split_data.clone()
    };
    let preamble = &Preamble::new(settings, definition, split_data, models);
    let extended_count = MIN_POOL_ROWS.max(split_data.data().row_count());
    Ok(preamble.render_script(&LearningScript {
        preamble,
        subset: Preamble {
            definitions: Definitions::Split,
            ..Preamble::new(settings, definition, &subset_data, Vec::new())
        },
        steps,
        extended_count: definition.with_row_count(extended_count).map(|_| extended_count),
    })?)
}

pub fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
    Ok(RowExport { split_data: inputs.load_split(cache)?, models: vec![("b", inputs.settings.models().b)] })
}
