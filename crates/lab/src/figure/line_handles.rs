//! The two handles of a line placed by hand, and the conversion between their heights and its coefficients.

use stats::estimator::EstimatorParams;

use super::axis::round_to_resolution;
use super::{Axis, Point};
use crate::descriptor::families::MAX_COEFFICIENT;

/// The handles' positions along the x axis, from 0 to 1.
const HANDLE_FRACTIONS: [f64; 2] = [0.11, 0.87];

pub struct LineHandles<'a> {
    pub x: &'a Axis,
    pub y: &'a Axis,
}

impl LineHandles<'_> {
    /// A handle stays within the y axis, so that a line which is off the scale can be brought back.
    pub fn compute_points(&self, params: EstimatorParams) -> Option<[Point; 2]> {
        let EstimatorParams::FixedLine { intercept, slope } = params else { return None };
        Some(self.list_x().map(|x| [x, self.y.clamp(intercept + slope * x)]))
    }

    /// The line through handles at `heights`. Its coefficients are rounded to less than a pixel, for a short link.
    pub fn create_line(&self, heights: [f64; 2]) -> EstimatorParams {
        let ([left, right], [left_y, right_y]) = (self.list_x(), heights.map(|height| self.y.clamp(height)));
        let y_span = self.y.max - self.y.min;
        let slope = round_to_resolution((right_y - left_y) / (right - left), y_span / (right - left));
        let intercept = round_to_resolution(left_y - slope * left, y_span);
        let [intercept, slope] = [intercept, slope].map(|value| value.clamp(-MAX_COEFFICIENT, MAX_COEFFICIENT));
        EstimatorParams::FixedLine { intercept, slope }
    }

    fn list_x(&self) -> [f64; 2] {
        HANDLE_FRACTIONS.map(|fraction| self.x.denormalize(fraction))
    }
}
