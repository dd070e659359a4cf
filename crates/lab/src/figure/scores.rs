//! Axes and curves for charts of scores.

use stats::evaluation::Scores;
use stats::metric::{Metric, Unit};
use stats::summary::{Sorted, extent};

use super::{Axis, Figure, Ink, Mark, Pen, Point, Swatch};
use crate::experiment::{Role, SplitDataset};
use crate::i18n::capitalize;
use crate::i18n::number::format_percent;
use crate::settings::AxisScale;
use crate::summary::names;
use crate::summary::score::{ScoredRows, describe_direction};
use crate::t;

/// An axis that covers `errors`, converted to scores of `metric`.
pub fn create_score_axis(metric: Metric, errors: &[f64]) -> Axis {
    let (low, high) = extent(errors);
    match metric.unit {
        Unit::Fraction => {
            return create_percent_axis(metric.score(high), metric.score(low).max(0.04))
                .with_title(describe_direction(metric));
        }
        // The axis spans at most 2 units of R², since far lower values are uninformative.
        Unit::Coefficient => {
            return Axis::linear(metric.score(high.min(low + 2.0)), metric.score(low))
                .with_title(describe_direction(metric));
        }
        Unit::Magnitude => {}
    }
    let positive: Vec<f64> = errors.iter().copied().filter(|error| *error > 0.0).collect();
    let axis = if positive.is_empty() { Axis::linear(0.0, 1.0) } else { Axis::logarithmic(extent(&positive).0, high) };
    axis.with_title(describe_direction(metric))
}

pub fn create_percent_axis(low: f64, high: f64) -> Axis {
    let mut axis = Axis::linear(low.min(high - 0.04), high);
    let decimals = usize::from(axis.ticks.iter().any(|(fraction, _)| (200.0 * fraction).round() % 2.0 != 0.0));
    axis.ticks.iter_mut().for_each(|(fraction, label)| *label = format_percent(*fraction, decimals));
    axis
}

/// An axis for score curves. Extremely large or small errors may fall outside it, so that the rest stay legible.
/// `scale` applies to errors in the target's unit, and is logarithmic by default.
pub fn create_curve_axis(split_data: &SplitDataset, scores: &[Option<Scores>], scale: Option<AxisScale>) -> Axis {
    let metric = split_data.metric();
    let is_linear = scale == Some(AxisScale::Linear) && metric.unit == Unit::Magnitude;
    let available = || scores.iter().flatten();
    let mut errors: Vec<f64> =
        available().flat_map(|scores| [scores.train, scores.heldout, scores.truth]).flatten().collect();
    errors.extend(get_irreducible_error(split_data));
    let held_out_errors: Vec<f64> = available().filter_map(|scores| scores.heldout.or(scores.train)).collect();
    if let Some(min_error) = Sorted::from_values(&held_out_errors)
        .quantile(0.0)
        .filter(|error| *error > 0.0 && metric.unit == Unit::Magnitude)
    {
        let max_train = extent(&available().filter_map(|scores| scores.train).collect::<Vec<_>>()).1;
        let [floor, ceiling] =
            if is_linear { [0.0, 5.0] } else { [1.0 / 30.0, 300.0] }.map(|factor| factor * min_error);
        errors.iter_mut().for_each(|error| *error = error.max(floor).min(max_train.max(ceiling)));
    }
    if is_linear {
        return Axis::linear(extent(&errors).0, extent(&errors).1).with_title(describe_direction(metric));
    }
    create_score_axis(metric, &errors)
}

/// The irreducible error, if it is known.
fn get_irreducible_error(split_data: &SplitDataset) -> Option<f64> {
    split_data.data().source?.compute_irreducible_error(split_data.scoring)
}

/// Draws train, held-out and true error at `x_values`, with a one-standard-error band and the irreducible error.
pub fn add_score_curves(figure: &mut Figure, split_data: &SplitDataset, x_values: &[f64], scores: &[Option<Scores>]) {
    let metric = split_data.metric();
    let to_score = |error: f64| metric.score(error);
    let to_path = |score: fn(&Scores) -> Option<f64>| -> Vec<Point> {
        let get_y = |scores: &Option<Scores>| scores.as_ref().and_then(score).map_or(f64::NAN, to_score);
        x_values.iter().zip(scores).map(|(&x, scores)| [x, get_y(scores)]).collect()
    };
    let has_values = |path: &[Point]| path.iter().any(|point| !point[1].is_nan());
    let compute_span = |(&x, scores): (&f64, &Option<Scores>)| {
        let (error, se) = ((*scores)?.heldout?, (*scores)?.interval?.se);
        Some([x, metric.score(error - se), metric.score(error + se)])
    };
    let spans: Vec<[f64; 3]> = x_values.iter().zip(scores).filter_map(compute_span).collect();
    if !spans.is_empty() {
        let ink = split_data.held_out_role().get_style().1;
        figure.marks.push(Mark::Band { spans, ink, opacity: 0.13 });
        figure.add_legend_entry(Swatch::Area, ink, t!(one_standard_error));
    }
    // Each line is labelled at its rightmost unoccupied position.
    let annotate = |figure: &mut Figure, path: &[Point], text: String, ink: Ink, swatch: Swatch| {
        figure.add_export_entry(swatch, ink, capitalize(&text));
        figure.add_line_callout(&path.iter().rev().copied().collect::<Vec<_>>(), text, ink);
    };
    let series =
        [(Role::Train, to_path(|scores| scores.train)), (split_data.held_out_role(), to_path(|scores| scores.heldout))];
    for (role, vertices) in series.iter().rev().filter(|(_, vertices)| has_values(vertices)) {
        annotate(figure, vertices, names::format_role(*role), role.get_style().1, role.to_symbol(1.0).to_swatch());
    }
    let truth = to_path(|scores| scores.truth);
    if has_values(&truth) {
        annotate(figure, &truth, ScoredRows::Truth.format_label(metric), Ink::Muted, Swatch::Line);
        figure.add_line(truth, Pen::solid(Ink::Muted, 2.0));
    }
    if let Some(min_error) = get_irreducible_error(split_data).filter(|error| *error > 0.0) {
        let line: Vec<Point> =
            (0..=8).map(|step| [figure.x.denormalize(f64::from(step) / 8.0), to_score(min_error)]).collect();
        annotate(
            figure,
            &line,
            if metric.higher_is_better() { t!(best_possible) } else { t!(noise_floor) },
            Ink::Muted,
            Swatch::Dashes,
        );
        figure.add_line(line, Pen::dashed(Ink::Muted));
    }
    for (role, vertices) in series.into_iter().filter(|(_, vertices)| has_values(vertices)) {
        figure.add_line(vertices.clone(), Pen::solid(role.get_style().1, 2.0));
        figure.add_points(vertices, role.to_symbol(4.2));
    }
}

/// A categorical y axis with one row per label, from the top down. [`get_row_y`] gives the y of each row.
pub fn create_row_axis(labels: Vec<String>) -> Axis {
    let row_count = labels.len();
    let ticks = labels.into_iter().enumerate().rev().map(|(index, label)| (get_row_y(index), label)).collect();
    Axis { ticks, ..Axis::without_ticks(get_row_y(row_count) + 0.5, 0.5) }
}

pub fn get_row_y(index: usize) -> f64 {
    -(index as f64)
}
