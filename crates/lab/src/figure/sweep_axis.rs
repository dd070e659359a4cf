//! The x axis of a sweep, which runs from the simplest model to the most complex whichever way its values do.

use stats::estimator::EstimatorParams;
use stats::summary::extent;

use super::{Axis, Figure, HitPoint, Ink, Pen, Point};
use crate::descriptor::param_range::ParamRange;
use crate::i18n::number::format_compact;
use crate::settings::AxisScale;
use crate::t;

pub struct SweepAxis<'a> {
    range: &'a ParamRange,
    /// The x of each value, in ascending order.
    pub positions: Vec<f64>,
    pub axis: Axis,
}

impl<'a> SweepAxis<'a> {
    pub fn new(range: &'a ParamRange) -> Self {
        let mut sweep = Self { range, positions: Vec::new(), axis: Axis::default() };
        sweep.positions = range.values.iter().filter_map(|&value| sweep.to_position(value)).collect();
        let ((low, high), (first, last)) = (extent(&range.values), extent(&sweep.positions));
        let margin = if range.scale.is_some() && last > first { 0.03 * (last - first) } else { 0.5 };
        sweep.axis = Axis::without_ticks(first - margin, last + margin);
        let mut ticks = match range.scale.filter(|_| high > low) {
            None => range.values.iter().map(|&value| (value, format_compact(value, 4))).collect(),
            Some(AxisScale::Linear) => Axis::exact(low, high).ticks,
            Some(AxisScale::Logarithmic) => Axis::logarithmic(low, high).ticks,
        };
        ticks.retain(|(value, _)| range.is_penalty || value.fract() == 0.0);
        if sweep.is_reversed() && range.scale.is_some() {
            ticks.reverse();
        }
        let ticks = ticks.into_iter().filter_map(|(value, label)| Some((sweep.find_position(value)?, label))).collect();
        let title = if range.is_penalty { t!(axis_penalty, penalty = range.label.text()) } else { range.label.text() };
        let title = if range.scale == Some(AxisScale::Logarithmic) { t!(axis_log, title = title) } else { title };
        sweep.axis = Axis { ticks, title, ..sweep.axis };
        sweep
    }

    fn is_reversed(&self) -> bool {
        self.range.values.first() > self.range.values.last()
    }

    /// On an evenly spaced axis, a value between two of the range's is interpolated.
    fn to_position(&self, value: f64) -> Option<f64> {
        let (values, sign) = (&self.range.values, if self.is_reversed() { -1.0 } else { 1.0 });
        match self.range.scale {
            Some(AxisScale::Linear) => Some(sign * value),
            Some(AxisScale::Logarithmic) => Some(sign * value.log10()),
            None => match values.iter().position(|other| sign * other >= sign * value)? {
                index if values[index] == value => Some(index as f64),
                index => Some(index as f64 - (values[index] - value) / (values[index] - values[index.checked_sub(1)?])),
            },
        }
    }

    /// `None` if `value` is outside the axis.
    pub fn find_position(&self, value: f64) -> Option<f64> {
        self.to_position(value).filter(|position| (self.axis.min..=self.axis.max).contains(position))
    }

    /// The x halfway between the values at `index` − 1 and `index`, or else the end of the axis.
    pub fn find_boundary(&self, index: usize) -> f64 {
        match (index.checked_sub(1), self.positions.get(index)) {
            (None, _) => self.axis.min,
            (_, None) => self.axis.max,
            (Some(before), Some(position)) => self.positions[before].midpoint(*position),
        }
    }

    /// An empty chart with its cursor at `shown`, and the interpolation threshold if the axis has it.
    pub fn create_figure(&self, y: Axis, shown: EstimatorParams) -> Figure {
        let cursor = self.range.get_value(shown).and_then(|value| self.find_position(value));
        let mut figure = Figure { cursor, nearest_along: Some(0), ..Figure::new(self.axis.clone(), y) };
        if let Some(x) = self.range.interpolation_threshold.and_then(|threshold| self.find_position(threshold as f64)) {
            let line: Vec<Point> =
                (0..=10).map(|step| [x, figure.y.denormalize(1.0 - f64::from(step) / 10.0)]).collect();
            figure.add_callout(line.clone(), t!(callout_interpolation), Ink::Text);
            figure.add_line(line, Pen::dashed(Ink::Text));
        }
        figure
    }
}

impl Figure {
    /// Makes each value of a sweep selectable at its vertex of `path`. One without a y is near the bottom.
    pub fn set_sweep_points(&mut self, path: &[Point]) {
        let get_height = |y: f64| if y.is_nan() { self.y.denormalize(0.04) } else { self.y.clamp(y) };
        self.hit_points =
            path.iter().enumerate().map(|(id, &[x, y])| HitPoint { at: [x, get_height(y)], id }).collect();
    }
}
