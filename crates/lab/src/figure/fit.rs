//! The chart of a model over its data.

use stats::estimator::FittedEstimator;

use super::{Axes, Axis, Figure, Glyph, HitPoint, Ink, Layout, Mark, Pen, Point, Swatch, Symbol};
use crate::experiment::fit::ChartPredictions;
use crate::experiment::{Role, SplitDataset};
use crate::i18n::capitalize;
use crate::summary::names;
use crate::t;

pub const MAX_DRAWN_POINTS: usize = 10_000;
/// The maximum number of points that remain individually distinguishable.
pub(super) const MAX_SPARSE_POINTS: usize = 120;
/// More squares than this would only tint the chart, so an even sample is drawn.
const MAX_SQUARES: usize = 300;
pub(super) const FIT_PEN: Pen = Pen::solid(Ink::Text, 2.6);

pub struct FitChart<'a> {
    pub split_data: &'a SplitDataset,
    pub axes: &'a Axes,
    pub roles: &'a [Role],
    /// `None` while the model is being fitted, or if it cannot be.
    pub predictions: Option<&'a ChartPredictions>,
    /// Other fits to draw translucently, as their predictions at the probes.
    pub overlay: &'a [Vec<f64>],
    /// For classification; see [`crate::experiment::classes::confusion`].
    pub confusion: &'a [usize],
    pub shows_errors: bool,
    pub shows_squares: bool,
    pub shows_truth: bool,
}

impl FitChart<'_> {
    pub fn to_figure(&self) -> Figure {
        match self.axes.layout {
            Layout::Curve if !self.split_data.data().task.classifies() => self.draw_regression(),
            Layout::Curve | Layout::Plane => super::classes::draw_decision_regions(self),
            Layout::Wide(_) => super::wide::draw_figure(self),
        }
    }

    /// The radius for a role with `point_count` points. A role with very few keeps the largest, to stay visible.
    pub(super) fn compute_radius(&self, point_count: usize) -> f64 {
        match if point_count < 5 { 0 } else { self.roles.len() } {
            ..=40 => 5.5,
            41..=120 => 4.2,
            121..=400 => 3.0,
            401..=2500 => 2.2,
            _ => 1.4,
        }
    }

    /// The rows to draw for each role except `Sealed`, positioned by `get_position`.
    ///
    /// Above [`MAX_DRAWN_POINTS`] rows, returns a strided sample plus the first other row in each grid cell,
    /// so that no outlier is lost.
    pub(super) fn collect_hit_points(&self, get_position: &dyn Fn(usize) -> Point) -> [Vec<HitPoint>; 4] {
        const GRID_SIZE: usize = 64;
        let stride = self.roles.len().div_ceil(MAX_DRAWN_POINTS).max(1);
        let (mut hit_points, mut occupied): ([Vec<HitPoint>; 4], _) = (Default::default(), [[0_u64; GRID_SIZE]; 4]);
        let to_cell =
            |axis: &Axis, value: f64| ((axis.normalize(value) * GRID_SIZE as f64) as usize).min(GRID_SIZE - 1);
        for (id, &role) in self.roles.iter().enumerate().filter(|(_, role)| **role != Role::Sealed) {
            let at = get_position(id);
            if id % stride > 0 {
                let (row_bits, bit) =
                    (&mut occupied[role as usize][to_cell(&self.axes.y, at[1])], 1 << to_cell(&self.axes.x, at[0]));
                if std::mem::replace(row_bits, *row_bits | bit) & bit > 0 {
                    continue;
                }
            }
            hit_points[role as usize].push(HitPoint { at, id });
        }
        hit_points
    }

    /// Adds one role's points to the figure, its legend and its hit points.
    pub(super) fn add_points(&self, figure: &mut Figure, role: Role, hit_points: Vec<HitPoint>) {
        if !hit_points.is_empty() {
            let symbol = role.to_symbol(self.compute_radius(hit_points.len()));
            figure.add_legend_entry(symbol.to_swatch(), symbol.ink, capitalize(&names::format_role(role)));
            figure.add_points(hit_points.iter().map(|point| point.at).collect(), symbol);
            figure.hit_points.extend(hit_points);
        }
    }

    pub(super) fn add_truth(&self, figure: &mut Figure, name: String) {
        if let Some(future) = self.split_data.generate_future().filter(|_| self.shows_truth) {
            let at: Vec<Point> = future.x.values.iter().zip(&future.y).map(|(&x, &y)| [x, y]).collect();
            figure.add_callout(
                at.iter().copied().rev().step_by(1 + at.len() / 40).collect(),
                t!(callout_future),
                Ink::Muted,
            );
            let symbol = Symbol::new(Glyph::Square, Ink::Muted, 0.8 * self.compute_radius(usize::MAX));
            figure.add_export_entry(symbol.to_swatch(), Ink::Muted, capitalize(&t!(callout_future)));
            figure.add_points(at, symbol);
        } else if let Some(source) = self.split_data.data().stationary_source().filter(|_| self.shows_truth) {
            let values: Vec<f64> = self.axes.sample_x().map(|x| source.shape.evaluate(x)).collect();
            figure.add_export_entry(Swatch::Dashes, Ink::Muted, capitalize(&name));
            figure.add_callout(figure.sample_curve(&values), name, Ink::Muted);
            figure.marks.push(Mark::Curves { values: vec![values], pen: Pen::dashed(Ink::Muted) });
        }
    }

    pub(super) fn add_tree_splits(&self, figure: &mut Figure) {
        if let Some(FittedEstimator::Tree(tree)) = self.predictions.map(|predictions| predictions.model.estimator()) {
            figure.add_tree_splits(tree);
        }
    }

    fn draw_regression(&self) -> Figure {
        let mut figure = Figure::new(self.axes.x.clone(), self.axes.y.clone());
        self.add_tree_splits(&mut figure);
        let data = self.split_data.data();
        let hit_points = self.collect_hit_points(&|row| [data.x.values[row], data.y[row]]);
        // Sparse points are drawn over the curves, and dense points under them.
        let is_dense = data.row_count() > MAX_SPARSE_POINTS;
        if !is_dense {
            self.add_curves(&mut figure);
        }
        if let Some(predictions) = self.predictions.filter(|_| self.shows_errors || self.shows_squares) {
            let has_no_held_out = hit_points[1].is_empty() && hit_points[2].is_empty();
            for (role, hit_points) in Role::ALL
                .into_iter()
                .zip(&hit_points)
                .filter(|(role, _)| role.is_held_out() || (has_no_held_out && *role == Role::Train))
                .filter(|(_, hit_points)| !hit_points.is_empty())
            {
                let spans: Vec<_> = hit_points
                    .iter()
                    .map(|hit_point| [hit_point.at[0], hit_point.at[1], predictions.at_rows.values[hit_point.id]])
                    .collect();
                let ink = role.get_style().1;
                if self.shows_squares {
                    let sample = spans.iter().copied().step_by(1 + spans.len() / MAX_SQUARES).collect();
                    figure.marks.insert(0, Mark::Squares { spans: sample, ink });
                    figure.add_export_entry(Swatch::Area, ink, t!(squares));
                }
                figure.marks.push(Mark::Stems { spans, ink });
            }
        }
        Role::ALL
            .into_iter()
            .zip(hit_points)
            .for_each(|(role, hit_points)| self.add_points(&mut figure, role, hit_points));
        if is_dense {
            self.add_curves(&mut figure);
        }
        figure
    }

    fn add_curves(&self, figure: &mut Figure) {
        if !self.overlay.is_empty() {
            figure.marks.push(Mark::Curves { values: self.overlay.into(), pen: Pen::faint(self.overlay.len()) });
            figure.add_legend_entry(Swatch::Line, Ink::Faint, t!(legend_other_fits));
        }
        self.add_truth(figure, t!(callout_truth));
        if let Some(predictions) = self.predictions {
            figure.marks.push(Mark::Curves { values: vec![predictions.at_probes.values.clone()], pen: FIT_PEN });
            figure.add_legend_entry(Swatch::Line, Ink::Text, t!(legend_fit));
        }
    }
}
