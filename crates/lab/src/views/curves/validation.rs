//! The validation curve, with its pinned curves and the coefficient path beside it.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Scores};

use super::figure::{ValidationChart, draw_validation_curve};
use super::finding::ComplexityFinding;
use super::headline::describe_sweep;
use super::path::{CoefficientPath, count_nonzero, list_slopes};
use super::pins::{PinnedCurve, load_pinned_curves};
use super::{Body, COLUMNS, Content, format_headers};
use crate::descriptor::param_range::ParamRange;
use crate::experiment::sweep::Sweep;
use crate::experiment::{Scope, Score, ScoreList, ScoreName, SplitDataset};
use crate::figure::scores::create_curve_axis;
use crate::i18n::msg;
use crate::i18n::number::format_compact;
use crate::settings::{Side, SideChart};
use crate::summary::score::{DASH, format_metric_value, format_score_or_dash};
use crate::t;
use crate::task::TaskResult;
use crate::view_model::{Block, Plot, Summary, Table, TableCell, TableRow};
use crate::views::ViewInputs;
use crate::views::fit_chart::{ChartFit, ChartGroup};

/// Scores models of growing complexity. With `keeps_models`, the sweep has each displayed model.
pub async fn compute_validation_curve(
    split_data: &SplitDataset,
    estimators: Vec<EstimatorParams>,
    keeps_models: bool,
    budget: &WorkBudget,
    publish_draft: &dyn Fn(Sweep),
) -> Sweep {
    let options =
        EvaluationOptions { model: keeps_models, final_scores: true, intervals: true, ..EvaluationOptions::default() };
    Sweep::run(split_data, estimators, options, budget, publish_draft).await
}

pub(super) fn load_sweep(group: &ChartGroup, range: &ParamRange) -> TaskResult<Sweep> {
    let input = (group.split_data.clone(), range.estimators.clone(), range.is_penalty);
    group.cache.run(input, async |(split_data, estimators, keeps_models), task| {
        compute_validation_curve(&split_data, estimators, keeps_models, task.budget(), &|draft| task.publish(draft))
            .await
    })
}

pub(super) fn create_content(group: &ChartGroup, fit: &ChartFit, range: &ParamRange) -> Content {
    let (ChartGroup { inputs, cache, split_data, .. }, options) = (group, group.inputs.settings.curves());
    let (task, pins) = (load_sweep(group, range), load_pinned_curves(inputs, cache, &range.estimators));
    let latest = task.get_latest().ok().map(|sweep| (sweep, ComplexityFinding::compute(split_data, sweep)));
    let sentence = match &latest {
        Some((sweep, finding)) if task.is_final => describe_sweep(split_data, range, sweep, finding),
        _ => t!(working),
    };
    let create_axis = |sweep: &Sweep| {
        let pinned = pins.iter().flat_map(|pin| pin.sweep.collect_errors(|scores| scores.heldout));
        let pinned = pinned.map(|heldout| Some(Scores { heldout, ..Scores::default() }));
        create_curve_axis(
            split_data,
            &sweep.list_scores().into_iter().chain(pinned).collect::<Vec<_>>(),
            options.score_scale,
        )
    };
    let score_axis = inputs.display.frozen_scales.score_axis.clone().or_else(|| Some(create_axis(latest.as_ref()?.0)));
    let chart = ValidationChart { split_data, options, range, pins: &pins, shown: fit.params };
    let figure = latest
        .as_ref()
        .zip(score_axis.clone())
        .map(|((sweep, finding), y)| draw_validation_curve(&chart, sweep, finding, y));
    let tips = latest.as_ref().map(|(sweep, _)| sweep.create_tips(split_data)).unwrap_or_default();
    let mut body = Body {
        main: (!range.estimators.is_empty())
            .then(|| Plot { tips: tips.clone(), ..inputs.create_plot(&t!(term_validation_curve), &sentence, figure) }),
        table: task.get_final().map(|sweep| create_table(inputs, sweep, range, &pins)).unwrap_or_default(),
        pin_labels: pins.iter().map(|pin| pin.label.clone()).collect(),
        ..Body::default()
    };
    let (scope, evaluation) = (Scope::Panel(Side::B), fit.get_final());
    let mut scores: ScoreList = evaluation
        .iter()
        .map(|fit| ScoreList::from_scores(scope, &COLUMNS, split_data.metric(), &fit.scores))
        .collect();
    if range.is_penalty && options.side_chart == SideChart::Path {
        let (names, slopes) =
            (group.translate_names(), evaluation.and_then(|fit| fit.model.as_deref()).map(list_slopes));
        let path = latest.map(|(sweep, _)| CoefficientPath::from_sweep(sweep));
        let figure =
            path.as_ref().map(|path| path.draw(&names, range, fit.params, slopes.as_deref().unwrap_or_default()));
        let count = slopes.map(|slopes| (count_nonzero(&slopes), slopes.len()));
        let description =
            count.map_or_else(|| t!(term_path), |(count, all)| t!(path_summary, count = count, all = all));
        body.side = Some(Plot { tips, ..inputs.create_plot(&t!(term_path), &description, figure) });
        body.tables = path.map(|path| Block::Table(path.create_table(inputs, &names, range))).into_iter().collect();
        scores
            .0
            .extend(count.map(|(count, _)| (scope, Score::new(ScoreName::Nonzero, split_data.metric(), count as f64))));
    }
    scores.0.extend(task.get_final().map(Sweep::to_score_list).unwrap_or_default().0);
    let question = range.is_penalty.then(|| t!(regularization_question));
    Content { summary: Summary { question, ..Summary::new(sentence) }, body, scores, score_axis }
}

pub(super) fn create_table(inputs: &ViewInputs, sweep: &Sweep, range: &ParamRange, pins: &[PinnedCurve]) -> Table {
    let column_count = 2 + usize::from(sweep.find_true_best_index().is_some());
    let score_headers = format_headers(sweep.metric, msg::column_validation).into_iter().take(column_count);
    let headers = [range.label.text()].into_iter().chain(score_headers).chain([t!(standard_error)]);
    let headers = headers.chain(pins.iter().map(|pin| pin.label.clone())).collect();
    inputs.create_table(t!(curves_table), headers, sweep.estimators.len(), &|index| {
        let (scores, value) = (sweep.get_scores(index), range.values[index]);
        let create_cell = |name: &ScoreName| match (scores, name) {
            (None, ScoreName::Train) => TableCell::from(t!(cannot_be_fitted)),
            _ => scores.and_then(|scores| Score::from_scores(*name, sweep.metric, &scores)).into(),
        };
        let standard_error = scores
            .and_then(|scores| scores.interval)
            .map_or(DASH.into(), |interval| format_metric_value(sweep.metric, interval.se));
        let cells =
            [format_compact(value, 6).into()].into_iter().chain(COLUMNS[..column_count].iter().map(create_cell));
        let pinned = pins.iter().map(|pin| {
            format_score_or_dash(sweep.metric, pin.sweep.get_scores(index).and_then(|scores| scores.heldout))
        });
        TableRow {
            degree: sweep.is_by_degree().then_some(value as usize),
            ..cells.chain([standard_error].into_iter().chain(pinned).map(TableCell::from)).collect()
        }
    })
}
