//! The two models' learning curves, and whether more rows help each.

use std::sync::Arc;

use stats::evaluation::Scores;
use stats::summary::extent;

use super::learning::{LearningStep, load_learning_curve};
use super::{Body, COLUMNS, Content, format_headers};
use crate::experiment::lead::{beats, get_ranking_error};
use crate::experiment::{Scope, Score, ScoreList, ScoreName, SplitDataset};
use crate::figure::scores::{add_score_curves, create_curve_axis};
use crate::figure::{Axis, Figure};
use crate::i18n::number::format_count;
use crate::i18n::{join_sentences, msg};
use crate::settings::Side;
use crate::summary::names;
use crate::summary::score::{format_error_as_score, format_metric_name, format_score_or_dash};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Plot, Summary, Table, Tips, or_working};
use crate::views::{ViewError, ViewInputs};

/// The two sizes that the summary compares: the data on screen and the largest or, where those are close, half the
/// largest and the largest.
fn select_steps<'a>(split_data: &SplitDataset, steps: &'a [LearningStep]) -> Option<[&'a LearningStep; 2]> {
    let last = steps.last()?;
    let max_rows = split_data.split.unsealed().count().min(last.rows / 2);
    Some([steps.iter().rfind(|step| step.rows <= max_rows)?, last])
}

/// Whether the error falls by more than a tie allows and, if it is estimated, to below its 95% interval.
fn is_improvement(before: &Scores, after: &Scores) -> Option<bool> {
    let (earlier, later) = (get_ranking_error(before)?, get_ranking_error(after)?);
    let is_certain = before.truth.is_some() || before.interval.is_some_and(|interval| later < interval.low);
    Some(beats(later, earlier) && is_certain)
}

fn describe_learning(inputs: &ViewInputs, split_data: &SplitDataset, steps: &[LearningStep]) -> Option<String> {
    let ([few, many], metric) = (select_steps(split_data, steps)?, split_data.metric());
    let subjects = names::format_subjects(inputs.settings.get_model_pair(), split_data.task_kind());
    let (mut helped, mut unhelped, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
    for (side, model) in subjects.into_iter().enumerate() {
        let Some((before, after)) = few.scores[side].zip(many.scores[side]) else { continue };
        let Some(is_helped) = is_improvement(&before, &after) else { continue };
        let name = format_metric_name(metric);
        let score =
            if before.truth.is_some() { t!(score_true, metric = name) } else { t!(score_held_out, metric = name) };
        let [first, last] =
            [before, after].map(|scores| format_error_as_score(metric, get_ranking_error(&scores).unwrap_or_default()));
        sentences.push(match sentences.is_empty() {
            true => t!(
                learning_scores,
                model = model,
                score = score,
                first = first,
                last = last,
                few = few.training_rows,
                many = many.training_rows
            ),
            false => t!(learning_other_scores, model = model, first = first, last = last),
        });
        if is_helped { helped.push(model) } else { unhelped.push(model) }
    }
    let headline = match (&helped[..], &unhelped[..]) {
        ([], []) => return None,
        ([_, _], _) => t!(learning_helps_both),
        ([model], _) => t!(learning_helps, model = *model),
        (_, [model]) => t!(learning_no_help, model = *model),
        _ => t!(learning_helps_neither),
    };
    Some(join_sentences(&[vec![headline], sentences].concat()))
}

fn draw_learning_curve(split_data: &SplitDataset, steps: &[LearningStep], side: usize, title: &str, y: Axis) -> Figure {
    let positions: Vec<f64> = steps.iter().map(|step| step.training_rows as f64).collect();
    let ((min_rows, max_rows), scores) =
        (extent(&positions), steps.iter().map(|step| step.scores[side]).collect::<Vec<_>>());
    let mut figure = Figure {
        nearest_along: Some(0),
        ..Figure::new(Axis::logarithmic(min_rows, max_rows).with_title(t!(training_rows)), y)
    };
    let get_height = |scores: Scores| Some(split_data.metric().score(scores.heldout.or(scores.train)?));
    let path = positions.iter().zip(&scores).map(|(&x, scores)| [x, scores.and_then(get_height).unwrap_or(f64::NAN)]);
    figure.set_sweep_points(&path.collect::<Vec<_>>());
    add_score_curves(&mut figure, split_data, &positions, &scores);
    figure.add_heading(title.into());
    figure
}

fn list_scores(split_data: &SplitDataset, steps: &[LearningStep], side: Side) -> ScoreList {
    let current = steps.iter().find(|step| step.rows == split_data.split.unsealed().count());
    let large_names = [ScoreName::LargeTrain, ScoreName::LargeHeldout, ScoreName::LargeTrue];
    let scores = [(current, COLUMNS), (steps.last(), large_names)].into_iter().flat_map(|(step, names)| {
        let errors = COLUMNS.map(|column| column.get_error(&step?.scores[side.index()]?));
        names.into_iter().zip(errors).filter_map(|(name, error)| Some(Score::new(name, split_data.metric(), error?)))
    });
    ScoreList::with_scope(Scope::Panel(side), scores)
}

fn create_table(inputs: &ViewInputs, split_data: &SplitDataset, steps: &[LearningStep]) -> Table {
    let (metric, titles) = (split_data.metric(), inputs.format_titles());
    let format_columns = |model: &String| {
        format_headers(metric, msg::column_held).map(|column| t!(column_of, model = *model, column = column))
    };
    let headers = [t!(points), t!(training_rows)].into_iter().chain(titles.iter().flat_map(format_columns));
    inputs.create_table(t!(term_learning_curve), headers.collect(), steps.len(), &|index| {
        let step = &steps[index];
        let errors = step.scores.iter().flat_map(|scores| COLUMNS.map(|name| name.get_error(scores.as_ref()?)));
        [format_count(step.rows), format_count(step.training_rows)]
            .into_iter()
            .chain(errors.map(|error| format_score_or_dash(metric, error)))
            .collect()
    })
}

pub(super) fn create_content(
    inputs: &ViewInputs,
    cache: &TaskCache,
    split_data: &SplitDataset,
) -> Result<Content, ViewError> {
    let (task, titles) = (load_learning_curve(inputs, cache, split_data)?, inputs.format_titles());
    let sentence = or_working(
        task.get_final()
            .map(|steps| describe_learning(inputs, split_data, steps).unwrap_or_else(|| t!(learning_unknown))),
    );
    let (latest, steps) = (task.get_latest().ok(), task.get_final().map_or(&[][..], Vec::as_slice));
    let score_axis = inputs.display.frozen_scales.score_axis.clone().or_else(|| {
        let scores: Vec<Option<Scores>> = latest?.iter().flat_map(|step| step.scores).collect();
        Some(create_curve_axis(split_data, &scores, inputs.settings.curves().score_scale))
    });
    let [main, side] = [0, 1].map(|side| {
        let figure = latest
            .zip(score_axis.clone())
            .map(|(steps, y)| draw_learning_curve(split_data, steps, side, &titles[side], y));
        let describe = |step: &LearningStep| {
            let (scores, size) = (step.scores[side].unwrap_or_default(), format_count(step.training_rows));
            let scores = names::format_train_and_held_out(split_data, scores.train, scores.heldout);
            format!("{}\n{scores}", t!(column_of, model = t!(training_rows), column = size))
        };
        let tips = Arc::new(Tips::Texts(latest.into_iter().flatten().map(describe).collect()));
        let title = t!(column_of, model = titles[side], column = t!(term_learning_curve));
        Some(Plot { tips, ..inputs.create_plot(&title, &sentence, figure) })
    });
    Ok(Content {
        body: Body { main, side, table: create_table(inputs, split_data, steps), ..Body::default() },
        scores: Side::BOTH.into_iter().map(|side| list_scores(split_data, steps, side)).collect(),
        summary: Summary { question: Some(t!(learning_question)), ..Summary::new(sentence) },
        score_axis,
    })
}
