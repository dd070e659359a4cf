//! Compare's charts of fits, with their labels and notes.

use stats::summary::argsort;

use crate::descriptor::estimator::get_family;
use crate::i18n::number::{format_compact, magnitude};
use crate::i18n::{format_if, join_sentences};
use crate::settings::{Part, Side};
use crate::summary::names;
use crate::summary::score::{format_error_as_score, format_metric_name};
use crate::t;
use crate::view_model::Plot;
use crate::views::fit_chart::{ChartFit, ChartGroup};

/// More squared residuals than this are not written out.
const MAX_WRITTEN_SQUARES: usize = 10;

/// Both fits in one chart. It has the residuals of the second model, unless the first is placed by hand.
pub fn create_shared_plot(group: &ChartGroup, [a, b]: [&ChartFit; 2]) -> Plot {
    match get_family(a.params).is_set_by_hand() {
        true => create_panel_plot(group, Side::A, a, Some(b)),
        false => create_panel_plot(group, Side::B, b, Some(a)),
    }
}

/// `other_fit` is the other panel's fit, for a chart that shows both.
pub fn create_panel_plot(group: &ChartGroup, side: Side, fit: &ChartFit, other_fit: Option<&ChartFit>) -> Plot {
    let (split_data, task_kind) = (group.split_data, group.inputs.settings.get_task_kind());
    let hides_forecast =
        group.inputs.is_covered() && split_data.config.strategy.extrapolates() && !split_data.split.resamples();
    let copy_figure = |fit: &ChartFit| {
        let mut figure = fit.figure.clone();
        if hides_forecast {
            figure.hide_extrapolation();
        }
        figure
    };
    let mut figure = copy_figure(fit);
    match other_fit {
        Some(other_fit) => figure
            .overlay_fit(&copy_figure(other_fit), [other_fit, fit].map(|fit| names::format_tag(fit.params, task_kind))),
        None if figure.label_max_square() => {}
        None if side == Side::B && !group.inputs.hides(Part::Panel(Side::A)) => figure.label_max_residual(),
        None => figure.label_roles(),
    }
    let tuning = fit.predictions.as_ref().and_then(|predictions| predictions.model.tuning());
    let note = join_sentences(&[
        // A chart of classes has no room for this note, so `Body::remark` has it.
        format_if(split_data.split.resamples() && !group.axes.classifies, || {
            describe_shown_fit(group, other_fit.is_none().then_some(fit))
        }),
        tuning.map(|tuning| t!(remark_tuned, size = names::format_complexity(tuning.best_params))).unwrap_or_default(),
    ]);
    if !note.is_empty() {
        figure.add_note(note);
    }
    group.create_plot(&other_fit.into_iter().chain([fit]).collect::<Vec<_>>(), figure)
}

/// Describes which fit a chart shows under resampling, with the fold's score if the chart has `only_fit`.
fn describe_shown_fit(group: &ChartGroup, only_fit: Option<&ChartFit>) -> String {
    let (split, metric) = (&group.split_data.split, group.split_data.metric());
    let Some(fold) = group.fold else {
        return t!(remark_refit, rows = split.unsealed().count(), rounds = split.fold_count());
    };
    let hides_score =
        group.inputs.is_covered() || [Part::Scores, Part::TestSet].iter().any(|part| group.inputs.hides(*part));
    let (round, rounds) = (fold + 1, split.fold_count());
    match only_fit.filter(|_| !hides_score).and_then(|fit| fit.get_final()?.details.folds.get(fold)?.heldout) {
        _ if group.has_overlay => t!(remark_round_among, round = round, rounds = rounds),
        Some(error) => {
            let score = format_error_as_score(metric, error);
            t!(remark_round_score, round = round, metric = format_metric_name(metric), score = score, rounds = rounds)
        }
        None => t!(remark_round, round = round, rounds = rounds),
    }
}

/// "(74 + 174 + 18) / 3" for the squares in the chart of `fit`, from the left. Empty if it has none, or too many.
pub fn format_square_mean(fit: &ChartFit) -> String {
    let residuals = fit.figure.list_squared_residuals();
    if !(1..=MAX_WRITTEN_SQUARES).contains(&residuals.len()) {
        return String::new();
    }
    let order = argsort(&residuals.iter().map(|([x, _], _)| *x).collect::<Vec<_>>());
    // All terms are rounded to the unit of the third digit of a square that is a third as tall as the chart.
    let span = fit.figure.y.max - fit.figure.y.min;
    let unit = 10f64.powi(magnitude(span * span / 9.0) - 2);
    let format_square = |index: usize| format_compact((residuals[index].1.powi(2) / unit).round() * unit, 6);
    format!("({}) / {}", order.into_iter().map(format_square).collect::<Vec<_>>().join(" + "), residuals.len())
}
