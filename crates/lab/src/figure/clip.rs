//! Clips paths to the plot area, in floating point.
//!
//! plotters clamps an out-of-range vertex to the border instead, which would distort a diverging curve.

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// Extends `half_size` from the centre in each direction.
    pub fn from_centre([x, y]: Point, half_size: Point) -> Self {
        Self { low: [x - half_size[0], y - half_size[1]], high: [x + half_size[0], y + half_size[1]] }
    }

    /// False for NaN.
    #[inline]
    pub fn contains(&self, [x, y]: Point) -> bool {
        x >= self.low[0] && x <= self.high[0] && y >= self.low[1] && y <= self.high[1]
    }

    pub fn clamp(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].max(self.low[axis]).min(self.high[axis]))
    }

    /// The polylines of `path` that lie inside the bounds. A non-finite vertex splits the path.
    pub fn clip(&self, path: &[Point]) -> Vec<Vec<Point>> {
        let mut polylines: Vec<Vec<Point>> = Vec::new();
        for pair in path.windows(2) {
            let Some([from, to]) = self.clip_segment(pair[0], pair[1]) else { continue };
            match polylines.last_mut() {
                Some(polyline) if polyline.last() == Some(&from) => polyline.push(to),
                _ => polylines.push(vec![from, to]),
            }
        }
        polylines
    }

    fn clip_segment(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let mut ends = [from, to];
        if self.contains(from) && self.contains(to) {
            return Some(ends);
        }
        if !ends.as_flattened().iter().all(|value| value.is_finite()) {
            return None;
        }
        for (axis, other_axis) in [(0, 1), (1, 0)] {
            let (low, high) = (self.low[axis], self.high[axis]);
            if ends.iter().all(|end| end[axis] < low) || ends.iter().all(|end| end[axis] > high) {
                return None;
            }
            for index in 0..2 {
                let (outer, inner) = (ends[index], ends[1 - index]);
                let edge = outer[axis].clamp(low, high);
                if edge != outer[axis] {
                    // Interpolates from `inner`, so that a very large `outer` does not cause loss of precision.
                    let fraction = (edge - inner[axis]) / (outer[axis] - inner[axis]);
                    ends[index][axis] = edge;
                    ends[index][other_axis] = inner[other_axis] + fraction * (outer[other_axis] - inner[other_axis]);
                }
            }
        }
        Some(ends.map(|end| self.clamp(end)))
    }
}
