//! The charts of bias and variance.

use stats::estimator::EstimatorParams;
use stats::summary::{argsort, extent};

use crate::descriptor::param_range::ParamRange;
use crate::experiment::bias_variance::{ErrorDecomposition, Refits};
use crate::figure::fit::FitChart;
use crate::figure::{Axis, Figure, Glyph, Ink, Pen, Point, Swatch, SweepAxis, Symbol};
use crate::settings::AxisScale;
use crate::t;
use crate::views::fit_chart::ChartGroup;

pub fn draw_refits(group: &ChartGroup, refits: &Refits) -> Figure {
    let chart = FitChart {
        split_data: group.split_data,
        axes: &group.axes,
        roles: &[],
        predictions: None,
        overlay: &refits.curves,
        confusion: &[],
        shows_errors: false,
        shows_squares: false,
        shows_truth: true,
    };
    let mut figure = chart.to_figure();
    if !refits.mean_fit.is_empty() {
        figure.add_labelled_curve(refits.mean_fit.clone(), t!(callout_mean_fit), Pen::solid(Ink::Accent, 2.6));
    }
    figure
}

/// A linear axis shows the simplest model and the region of the lowest sum. Far larger sums are off the scale.
fn create_error_axis(sweep: &[Option<ErrorDecomposition>], scale: Option<AxisScale>) -> Axis {
    let sums: Vec<f64> = sweep.iter().flatten().map(ErrorDecomposition::expected_error).collect();
    let (low, high) = extent(&sums);
    match scale {
        _ if high <= 0.0 => Axis::linear(0.0, 1.0),
        Some(AxisScale::Logarithmic) => Axis::logarithmic(if low > 0.0 { low / 300.0 } else { high * 1e-6 }, high),
        _ => Axis::linear(0.0, high.min((4.0 * low).max(sums[0]))),
    }
    .with_title(t!(metric_mse))
}

/// The vertices of the path at `index`, starting with those farthest from the other paths.
fn sort_by_isolation(y: &Axis, paths: &[Vec<Point>], index: usize) -> Vec<Point> {
    let compute_closeness = |vertex: usize| {
        let get_height = |path: usize| y.normalize(paths[path][vertex][1]).min(1.0);
        let distances =
            (0..paths.len()).filter(|other| *other != index).map(|other| (get_height(other) - get_height(index)).abs());
        -distances.fold(f64::INFINITY, f64::min)
    };
    argsort(&(0..paths[index].len()).map(compute_closeness).collect::<Vec<_>>())
        .into_iter()
        .map(|vertex| paths[index][vertex])
        .collect()
}

pub fn draw_trade_off(
    range: &ParamRange,
    sweep: &[Option<ErrorDecomposition>],
    shown: EstimatorParams,
    scale: Option<AxisScale>,
) -> Figure {
    let axis = SweepAxis::new(range);
    let mut figure = axis.create_figure(create_error_axis(sweep, scale), shown);
    let create_path = |get_part: fn(&ErrorDecomposition) -> f64| -> Vec<Point> {
        axis.positions.iter().zip(sweep).map(|(&x, parts)| [x, parts.as_ref().map_or(f64::NAN, get_part)]).collect()
    };
    let parts: [fn(&ErrorDecomposition) -> f64; 4] =
        [ErrorDecomposition::expected_error, |parts| parts.variance, |parts| parts.bias_squared, |parts| parts.noise];
    let paths = parts.map(create_path);
    figure.set_sweep_points(&paths[0]);
    let styles = [
        (t!(expected_error), Pen::solid(Ink::Text, 2.6), Some(Glyph::Circle)),
        (t!(variance), Pen::solid(Ink::Class(1), 1.8), Some(Glyph::Cross)),
        (t!(bias), Pen::solid(Ink::Class(0), 1.8), Some(Glyph::Square)),
        (t!(noise_floor), Pen::dashed(Ink::Muted), None),
    ];
    for (index, (label, pen, glyph)) in styles.into_iter().enumerate() {
        let path = &paths[index];
        let symbol = glyph.map(|glyph| Symbol::new(glyph, pen.ink, 3.6));
        figure.add_export_entry(symbol.map_or(Swatch::Dashes, Symbol::to_swatch), pen.ink, label.clone());
        figure.add_callout(sort_by_isolation(&figure.y, &paths, index), label, pen.ink);
        figure.add_line(path.clone(), pen);
        symbol.into_iter().for_each(|symbol| figure.add_points(path.clone(), symbol));
    }
    figure
}
