//! Bias and variance of one model: a chart of Curves, and a section of Luck.

mod figure;
mod script;
mod summary;

use std::sync::Arc;

pub use script::Script;
use stats::estimator::EstimatorParams;
use stats::metric::Metric;

use crate::descriptor::param_range::ParamRange;
use crate::experiment::bias_variance::{
    ErrorDecomposition, compute_refits, decompose_errors, find_decomposable_source,
};
use crate::experiment::repeat::Repeater;
use crate::experiment::{Scope, Score, ScoreList, ScoreName};
use crate::figure::Layout;
use crate::i18n::number::format_compact;
use crate::i18n::{Msg, join_sentences, msg, strip_markup};
use crate::settings::{AxisScale, Side};
use crate::summary::names;
use crate::summary::score::{Definition, create_definition, format_score_or_dash};
use crate::t;
use crate::view_model::{Plot, ScoreText, Table, Tips, or_working};
use crate::views::fit_chart::ChartGroup;
use crate::views::luck::summary::describe_repeat_error;

const PARTS: [(ScoreName, Msg, Msg); 4] = [
    (ScoreName::Bias, msg::bias, msg::bias_help),
    (ScoreName::Variance, msg::variance, msg::variance_help),
    (ScoreName::Noise, msg::noise_floor, msg::noise_part_help),
    (ScoreName::Expected, msg::expected_error, msg::expected_error_help),
];

/// In the order of `PARTS`.
fn list_values(parts: &ErrorDecomposition) -> [f64; 4] {
    [parts.bias_squared, parts.variance, parts.noise, parts.expected_error()]
}

fn list_scores(parts: &ErrorDecomposition) -> impl Iterator<Item = Score> + use<> {
    PARTS.into_iter().zip(list_values(parts)).map(|((name, ..), value)| Score::new(name, Metric::Mse, value))
}

#[derive(Default)]
pub struct BiasVariance {
    /// A headline and its reasons.
    pub sentence: String,
    /// What the faint curves are. Empty if there are none.
    pub method: String,
    pub refits: Option<Plot>,
    /// `None` where there is no true function, or no hyperparameter to vary.
    pub trade_off: Option<Plot>,
    pub table: Table,
    pub parts: Vec<(Definition, ScoreText)>,
    pub scores: ScoreList,
}

impl BiasVariance {
    /// For the model of `side`, and the estimators of `range`. `scale` is that of the errors' axis.
    pub fn new(
        group: &ChartGroup,
        repeater: &Repeater,
        side: Side,
        range: &ParamRange,
        scale: Option<AxisScale>,
    ) -> Self {
        let (ChartGroup { inputs, cache, split_data, axes, .. }, settings) = (group, &group.inputs.settings);
        let params = settings.get_model(side.to_slot());
        let title = names::format_title(params, settings.get_task_kind());
        if axes.layout != Layout::Curve || axes.classifies {
            return Self { sentence: t!(parts_need_curve), ..Self::default() };
        }
        let mut result = Self { sentence: t!(parts_unknown), ..Self::default() };
        if find_decomposable_source(split_data).is_some() {
            result = Self::decompose(group, side, range, scale);
        } else if split_data.data().stationary_source().is_some() {
            result.sentence = t!(parts_sealed);
        }
        if let Some(error) = repeater.find_overlay_error() {
            return Self { method: strip_markup(&describe_repeat_error(error)), ..result };
        }
        let task = cache.run_supplementary(
            (repeater.clone(), params, axes.clone()),
            async |(repeater, params, axes), task| {
                compute_refits(&repeater, params, &axes.create_probes(), task.budget(), &|draft| task.publish(draft))
                    .await
            },
        );
        let (figure, method) = (
            task.get_latest().ok().map(|refits| figure::draw_refits(group, refits)),
            summary::describe_method(repeater),
        );
        Self {
            refits: Some(inputs.create_plot(
                &title,
                &join_sentences(&[method.clone(), result.sentence.clone()]),
                figure,
            )),
            method,
            ..result
        }
    }

    fn decompose(group: &ChartGroup, side: Side, range: &ParamRange, scale: Option<AxisScale>) -> Self {
        let (ChartGroup { inputs, cache, split_data, .. }, settings) = (group, &group.inputs.settings);
        let params = settings.get_model(side.to_slot());
        let run = |estimators: Vec<EstimatorParams>| {
            cache.run(
                ((*split_data).clone(), settings.data().seed, estimators),
                async |(split_data, seed, estimators), task| {
                    decompose_errors(&split_data, seed, &estimators, task.budget()).await
                },
            )
        };
        // A model within the sweep needs no fits of its own.
        let (sweep, index) =
            (run(range.estimators.clone()), range.estimators.iter().position(|other| *other == params));
        let own = match index {
            Some(index) => sweep.get_final().map(|sweep| sweep[index]),
            None => run(vec![params]).get_final().map(|own| own[0]),
        };
        let sentence = or_working(own.and_then(|own| {
            Ok(summary::describe_decomposition(settings.get_task_kind(), params, own, range, sweep.get_final()?))
        }));
        let (own, sweep) = (own.ok().flatten(), sweep.get_final().ok());
        let figure = sweep.map(|sweep| figure::draw_trade_off(range, sweep, params, scale));
        let title = t!(
            column_of,
            model = names::format_title(params, settings.get_task_kind()),
            column = t!(parts_by_complexity)
        );
        let sweep = sweep.map_or(&[][..], Vec::as_slice);
        let format_cells = |index: usize| {
            let values = sweep[index].map_or([None; 4], |parts| list_values(&parts).map(Some));
            [format_compact(range.values[index], 6)]
                .into_iter()
                .chain(values.map(|value| format_score_or_dash(Metric::Mse, value)))
        };
        let headers: Vec<String> =
            [range.label].into_iter().chain(PARTS.map(|(_, label, _)| label)).map(Msg::text).collect();
        let describe = |index: usize| {
            let lines = headers
                .iter()
                .zip(format_cells(index))
                .map(|(header, cell)| t!(column_of, model = *header, column = cell));
            lines.collect::<Vec<_>>().join("\n")
        };
        let tips = Arc::new(Tips::Texts((0..sweep.len()).map(describe).collect()));
        let create_part =
            |((_, label, help), score)| (create_definition(label, help), ScoreText::new(Some(score), true));
        Self {
            trade_off: (!range.estimators.is_empty())
                .then(|| Plot { tips, ..inputs.create_plot(&title, &sentence, figure) }),
            table: inputs.create_table(t!(parts_by_complexity), headers.clone(), sweep.len(), &|index| {
                format_cells(index).collect()
            }),
            parts: PARTS.into_iter().zip(own.iter().flat_map(list_scores)).map(create_part).collect(),
            scores: ScoreList::with_scope(Scope::Panel(side), own.iter().flat_map(list_scores)),
            sentence,
            ..Self::default()
        }
    }
}
