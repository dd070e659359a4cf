//! The coefficient path: each coefficient against the penalty.

use stats::estimator::{Coefficient, EstimatorParams, FittedEstimator, Term};
use stats::summary::{argsort, extent};

use crate::descriptor::param_range::ParamRange;
use crate::experiment::Names;
use crate::experiment::sweep::Sweep;
use crate::figure::{Axis, Figure, Ink, Pen, Point, SweepAxis};
use crate::i18n::number::format_compact;
use crate::summary::names::format_coefficient;
use crate::summary::score::DASH;
use crate::t;
use crate::view_model::Table;
use crate::views::ViewInputs;

/// Only the largest coefficients are named in the chart.
const MAX_LABEL_COUNT: usize = 12;

/// The coefficients of `model`, apart from intercepts.
pub fn list_slopes(model: &FittedEstimator) -> Vec<Coefficient> {
    model.list_coefficients().into_iter().filter(|coefficient| coefficient.term != Term::Intercept).collect()
}

pub fn count_nonzero(slopes: &[Coefficient]) -> usize {
    slopes.iter().filter(|slope| slope.scaled != 0.0).count()
}

/// The slopes of the displayed model of each estimator of a sweep. They are empty for one that cannot be fitted.
pub struct CoefficientPath(pub Vec<Vec<Coefficient>>);

impl CoefficientPath {
    pub fn from_sweep(sweep: &Sweep) -> Self {
        let models = sweep.outcomes.iter().map(|outcome| outcome.as_ref().ok()?.model.as_deref());
        Self(models.map(|model| model.map(list_slopes).unwrap_or_default()).collect())
    }

    /// The slopes at the weakest penalty.
    fn get_last_slopes(&self) -> &[Coefficient] {
        self.0.iter().rfind(|slopes| !slopes.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// Emphasizes the coefficients that are not zero among `shown_slopes`, which belong to `shown`.
    pub fn draw(
        &self,
        names: &Names,
        range: &ParamRange,
        shown: EstimatorParams,
        shown_slopes: &[Coefficient],
    ) -> Figure {
        let (axis, last) = (SweepAxis::new(range), self.get_last_slopes());
        let (low, high) = extent(&self.0.iter().flatten().map(|slope| slope.scaled).chain([0.0]).collect::<Vec<_>>());
        let has_powers = last.first().is_some_and(|slope| matches!(slope.term, Term::Power(_)));
        let title = if has_powers { t!(axis_coefficient_powers) } else { t!(axis_coefficient) };
        let mut figure = axis.create_figure(Axis::fitted(low, high).with_title(title), shown);
        figure.set_sweep_points(&axis.positions.iter().map(|&x| [x, 0.0]).collect::<Vec<_>>());
        let by_size = argsort(&last.iter().map(|slope| slope.scaled.abs()).collect::<Vec<_>>());
        for (rank, &index) in by_size.iter().enumerate() {
            let get_vertex =
                |(&x, slopes): (&f64, &Vec<Coefficient>)| [x, slopes.get(index).map_or(f64::NAN, |slope| slope.scaled)];
            let path: Vec<Point> = axis.positions.iter().zip(&self.0).map(get_vertex).collect();
            let is_active = shown_slopes.get(index).is_some_and(|slope| slope.scaled != 0.0);
            let pen = if is_active { Pen::solid(Ink::Accent, 2.0) } else { Pen::solid(Ink::Muted, 1.0) };
            figure.add_line(path, pen);
            if last.len() - rank <= MAX_LABEL_COUNT {
                figure.end_labels.push((last[index].scaled, format_coefficient(names, &last[index]), pen.ink));
            }
        }
        if matches!(shown, EstimatorParams::Lasso { .. }) && !shown_slopes.is_empty() {
            figure.add_note(t!(path_nonzero, count = count_nonzero(shown_slopes), all = shown_slopes.len()));
        }
        figure
    }

    pub fn create_table(&self, inputs: &ViewInputs, names: &Names, range: &ParamRange) -> Table {
        let last = self.get_last_slopes();
        let headers = [range.label.text()].into_iter().chain(last.iter().map(|slope| format_coefficient(names, slope)));
        inputs.create_table(t!(term_path), headers.collect(), self.0.len(), &|row| {
            let format_slope =
                |index: usize| self.0[row].get(index).map_or(DASH.into(), |slope| format_compact(slope.scaled, 3));
            [format_compact(range.values[row], 6)].into_iter().chain((0..last.len()).map(format_slope)).collect()
        })
    }
}
