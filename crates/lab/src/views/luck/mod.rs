//! Luck: the experiment repeated, with new data or a new split.

pub mod coverage;
mod figure;
pub mod repeats;
mod script;
pub mod strategies;
pub mod summary;
mod variance;

use std::sync::Arc;

pub(super) use script::write_script;
use serde::{Deserialize, Serialize};
use stats::metric::Metric;

pub(super) use super::compare::select_rows;
use crate::experiment::repeat::Repeater;
use crate::experiment::{Scope, ScoreName};
use crate::i18n::number::format_count;
use crate::i18n::{format_if, msg};
use crate::settings::{Key, ModelSlot, Part, Section, Settings, Side, create_choice};
use crate::summary::names;
use crate::summary::score::{Definition, create_definition, format_metric_name, format_score_or_dash};
use crate::t;
use crate::task::{ByAddress, TaskCache};
use crate::view_model::{Block, Plot, ScoreText, Table, TableRow, Tips, ViewModel, or_working};
use crate::views::descriptor::find_hidden;
use crate::views::fit_chart::ChartGroup;
use crate::views::luck::figure::{compute_margin_range, draw_margins};
use crate::views::luck::repeats::{RepeatErrors, compute_held_out_errors};
use crate::views::luck::summary::{describe_repeat_error, describe_wins};
use crate::views::{Incomplete, ViewBody, ViewDescriptor, ViewInputs};

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    chart_models: [Some(ModelSlot::A), Some(ModelSlot::B)],
    has_model_panels: true,
    find_hiding_part: |scope, name, hidden| match (scope, name) {
        (Scope::Panel(side), ScoreName::Wins | ScoreName::Median) => find_hidden(&[Part::Panel(side)], hidden),
        _ => None,
    },
    ..ViewDescriptor::new(create_choice("luck", msg::view_luck, msg::luck_question), |settings| {
        settings.list_experiment_keys().with(&[Key::A, Key::B]).with_if(!settings.is_table(), &[Key::Vary])
    })
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Whether there is anything to repeat.
    pub has_repeats: bool,
    /// The winning margin of each repeat. A hit point's `id` is the repeat index.
    pub margins: Plot,
    pub panels: [Panel; 2],
    pub variance: Vec<Block>,
    pub coverage: Vec<Block>,
    pub strategies: Vec<Block>,
    pub table: Table,
}

/// One model's held-out scores over all repeats.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// The model's win share and median score.
    pub scores: Vec<(Definition, ScoreText)>,
    pub is_final: bool,
    /// A sentence that gives the number of repeats without a score.
    pub failures: String,
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    let repeater = &inputs.load_repeater(cache)?;
    let group = ChartGroup::new(inputs, cache, &repeater.first);
    let mut model = ViewModel { scales: group.get_scales(), ..inputs.create_base_model(cache, &repeater.first) };
    let mut body = Body::default();
    match repeater.find_error() {
        Some(error) => model.summary.text = describe_repeat_error(error),
        None => add_repeats(inputs, cache, repeater, &mut model, &mut body),
    }
    if inputs.is_expanded(Section::Variance) {
        body.variance = variance::create_section(&group, repeater);
    }
    if inputs.is_expanded(Section::Coverage) {
        let scores;
        (body.coverage, scores) = coverage::create_section(inputs, cache, repeater);
        model.scores.0.extend(scores.0);
    }
    if inputs.is_expanded(Section::Strategies) {
        body.strategies = strategies::create_section(inputs, cache, repeater);
    }
    Ok(ViewModel { leakage_notice: inputs.describe_leakage(cache, &repeater.first), body: body.into_body(), ..model })
}

fn add_repeats(inputs: &ViewInputs, cache: &TaskCache, repeater: &Repeater, model: &mut ViewModel, body: &mut Body) {
    let (settings, metric) = (&inputs.settings, repeater.first.metric());
    let task = cache.run((repeater.clone(), settings.get_model_pair()), async |(repeater, estimators), task| {
        compute_held_out_errors(&repeater, estimators, task.budget(), &|draft| task.publish(draft)).await
    });
    let (latest, subjects) =
        (task.get_latest().ok(), names::format_subjects(settings.get_model_pair(), settings.get_task_kind()));
    let scores = latest.map(|errors| errors.list_scores(metric)).unwrap_or_default();
    let margin_range =
        inputs.display.frozen_scales.margin_range.or(latest.map(|errors| compute_margin_range(metric, errors)));
    model.summary.text = or_working(task.get_final().map(|errors| describe_wins(metric, errors, subjects.clone())));
    model.scales.margin_range = margin_range;

    body.has_repeats = true;
    let figure = latest.zip(margin_range).map(|(errors, range)| draw_margins(metric, errors, range, subjects));
    body.margins = inputs.create_plot(&t!(term_sampling), &model.summary.text, figure);
    body.panels = Side::BOTH.map(|side| {
        let [wins, median] = [ScoreName::Wins, ScoreName::Median]
            .map(|name| ScoreText::new(scores.get(Scope::Panel(side), name), task.is_final));
        let failure_count = task.get_final().map_or(0, |errors| errors.count_failures(side.index()));
        let failures = format_if(failure_count > 0, || t!(luck_failures, repeats = failure_count));
        let scores = vec![
            (create_definition(msg::wins, msg::wins_help), wins),
            (Definition { label: t!(median, metric = format_metric_name(metric)), help: t!(median_help) }, median),
        ];
        Panel { scores, is_final: task.is_final, failures }
    });
    let Ok(errors) = task.into_final() else { return };
    model.scores = scores;
    if inputs.is_expanded(Section::Numbers) {
        body.table = create_table(inputs, &errors, metric);
    }
    let tips = cache
        .run_supplementary((Arc::clone(settings), ByAddress(errors), metric), async |(settings, errors, metric), _| {
            create_tips(&settings, &errors, metric)
        });
    body.margins.tips = tips.into_final().unwrap_or_default();
}

fn create_tips(settings: &Settings, errors: &RepeatErrors, metric: Metric) -> Tips {
    let tags = settings.get_model_pair().map(|params| names::format_tag(params, settings.get_task_kind()));
    let describe = |repeat: usize| {
        let seed = settings.get_repeat_seed(repeat);
        let [a, b] = [0, 1].map(|side| {
            t!(column_of, model = tags[side], column = format_score_or_dash(metric, Some(errors.0[side][repeat])))
        });
        [t!(repeat_tip, repeat = repeat, key = seed.key().label().text(), seed = seed.to_text()), a, b].join("\n")
    };
    Tips::Texts((0..errors.count()).map(describe).collect())
}

fn create_table(inputs: &ViewInputs, errors: &RepeatErrors, metric: Metric) -> Table {
    let settings = &inputs.settings;
    let headers = [[t!(repeat), settings.get_repeat_seed(0).key().label().text()], inputs.format_titles()].concat();
    inputs.create_table(t!(luck_table), headers, errors.count(), &|repeat| {
        let [a, b] = errors.0.each_ref().map(|errors| format_score_or_dash(metric, Some(errors[repeat])));
        TableRow::from_iter([format_count(repeat), settings.get_repeat_seed(repeat).to_text(), a, b])
    })
}
