//! The two-way projection between data coordinates and CSS pixels (y downwards).

use stats::summary::argsort;

use super::{Align, Axis, Bounds, Figure, HitPoint, Point};

pub const FONT_SIZE: f64 = 13.0;
pub const LINE_HEIGHT: f64 = 16.0;
/// The distance between the plot and a label in its right margin.
pub const END_LABEL_GAP: f64 = super::paint::PLOT_MARGIN + 1.0;

/// Character widths of Inter SemiBold from U+0020 to U+007E, in hundredths of the font size.
#[rustfmt::skip]
const CHARACTER_WIDTHS: [u8; 95] = [
    25, 32, 52, 64, 65, 100, 66, 33, 37, 37, 54, 67, 32, 47, 32, 38, 66, 42, 62, 64, 67, 61, 64, 58, 64, 64, 32, 33, 67,
    67, 67, 54, 100, 73, 66, 74, 72, 61, 59, 75, 75, 28, 58, 70, 57, 92, 76, 77, 65, 77, 65, 65, 66, 74, 73, 102, 72,
    71, 65, 37, 38, 37, 48, 47, 35, 57, 62, 58, 62, 59, 39, 63, 61, 26, 26, 57, 26, 90, 61, 61, 62, 62, 40, 55, 35, 61,
    59, 84, 57, 59, 57, 45, 36, 45, 67,
];

/// An estimate that errs on the wide side. Measuring the text would force a browser layout.
pub fn estimate_text_width(text: &str) -> f64 {
    let width = |character: char| match character {
        ' '..='~' => CHARACTER_WIDTHS[character as usize - 32],
        ..'\u{2e80}' => 70,
        _ => 100,
    };
    text.chars().map(|character| f64::from(width(character))).sum::<f64>() * FONT_SIZE * 0.0102
}

/// Truncates `text` with an ellipsis if it is wider than `max_width`.
pub fn truncate_to_width(text: &str, max_width: f64) -> String {
    if estimate_text_width(text) <= max_width {
        return text.into();
    }
    let ends = text
        .char_indices()
        .map(|(end, _)| end)
        .take_while(|end| estimate_text_width(&text[..*end]) + FONT_SIZE <= max_width);
    format!("{}…", &text[..ends.last().unwrap_or(0)])
}

pub struct Frame<'a> {
    pub figure: &'a Figure,
    pub size: Point,
    /// The plotting area.
    pub plot: Bounds,
    /// A small chart gets smaller marks.
    pub compact: bool,
    /// A chart of small height shows both axis titles on one row at the bottom.
    pub has_single_title_row: bool,
}

fn compute_max_label_width(axis: &Axis) -> f64 {
    axis.ticks.iter().map(|(_, label)| estimate_text_width(label)).fold(0.0, f64::max)
}

impl<'a> Frame<'a> {
    pub fn new(figure: &'a Figure, size: Point) -> Self {
        let (x, y) = (&figure.x, &figure.y);
        let titles = [x, y].map(|axis| axis.format_title().as_deref().map(estimate_text_width));
        let titles_share_a_line = size[1] < 270.0 && matches!(titles, [Some(x), Some(y)] if x + y + 36.0 < size[0]);
        let title_height = |axis: &Axis| if axis.title.is_empty() { 0.0 } else { LINE_HEIGHT };
        let top = if titles_share_a_line { 0.0 } else { title_height(y) };
        let has_y_labels = !y.ticks.is_empty() && !figure.is_labelled_beside;
        let margin = |tick: Option<&(f64, String)>| {
            tick.map_or(0.0, |(_, label)| (estimate_text_width(label) / 2.0 + 1.0).max(7.0))
        };
        let left = if has_y_labels { compute_max_label_width(y).max(24.0) + 9.0 } else { 0.0 };
        let low = [left.max(margin(x.ticks.first())), top + if has_y_labels { 7.0 } else { 0.0 }];
        let label_widths = figure.end_labels.iter().map(|(_, text, _)| estimate_text_width(text) + END_LABEL_GAP);
        let right = label_widths.fold(margin(x.ticks.last()), |right, width| right.max(width.min(0.3 * size[0])));
        let high = [size[0] - right, size[1] - title_height(x) - if x.ticks.is_empty() { 0.0 } else { 21.0 }];
        let plot = Bounds { low, high: [high[0].max(low[0] + 1.0), high[1].max(low[1] + 1.0)] };
        Self {
            figure,
            size,
            plot,
            compact: size[0] < 380.0 || size[1] < 200.0,
            has_single_title_row: titles_share_a_line,
        }
    }

    /// The bounds of a [`super::Mark::Label`], shifted to stay inside the plot if `at` is near an edge.
    pub fn compute_label_bounds(&self, at: Point, text: &str, align: Align) -> Bounds {
        let (half_size, Bounds { low, high }) = ([estimate_text_width(text) / 2.0, LINE_HEIGHT / 2.0], self.plot);
        let [x, y] = self.to_pixel(at);
        let centre = [x + [1.0, 0.0, -1.0][align as usize] * (half_size[0] + 6.0), y];
        Bounds::from_centre(
            [0, 1].map(|axis| {
                centre[axis].min(high[axis] - half_size[axis] - 1.0).max(low[axis] + half_size[axis] + 2.0)
            }),
            half_size,
        )
    }

    /// The height of each of the figure's end labels: as near the end of its line as it can be without an overlap.
    pub fn stack_end_labels(&self) -> Vec<f64> {
        let mut tops: Vec<f64> = self.figure.end_labels.iter().map(|(y, ..)| self.to_pixel([0.0, *y])[1]).collect();
        let (order, spacing) = (argsort(&tops), FONT_SIZE + 1.0);
        let mut limit = self.plot.low[1];
        for &index in &order {
            tops[index] = tops[index].max(limit);
            limit = tops[index] + spacing;
        }
        limit = self.plot.high[1];
        for &index in order.iter().rev() {
            tops[index] = tops[index].min(limit);
            limit = tops[index] - spacing;
        }
        tops
    }

    #[inline]
    pub fn to_pixel(&self, [x, y]: Point) -> Point {
        let Bounds { low, high } = self.plot;
        [
            low[0] + self.figure.x.normalize(x) * (high[0] - low[0]),
            high[1] - self.figure.y.normalize(y) * (high[1] - low[1]),
        ]
    }

    pub fn to_data(&self, [left, top]: Point) -> Point {
        let Bounds { low, high } = self.plot;
        [
            self.figure.x.denormalize((left - low[0]) / (high[0] - low[0])),
            self.figure.y.denormalize((high[1] - top) / (high[1] - low[1])),
        ]
    }

    /// The pixel position of `point`, or `None` if it is outside the plot.
    #[inline]
    pub fn to_visible_pixel(&self, point: Point) -> Option<Point> {
        let (Bounds { low, high }, [x, y]) = (self.plot, self.to_pixel(point));
        (x >= low[0] - 0.5 && x <= high[0] + 0.5 && y >= low[1] - 0.5 && y <= high[1] + 0.5).then_some([x, y])
    }

    /// Projects `path` to pixels and clips it to the plot.
    pub fn project_path(&self, path: &[Point]) -> Vec<Vec<Point>> {
        self.plot.clip(&path.iter().map(|&point| self.to_pixel(point)).collect::<Vec<_>>())
    }

    /// The visible part of a vertical line, as (left, top, bottom).
    #[inline]
    pub fn project_stem(&self, [x, from, to]: [f64; 3]) -> Option<[f64; 3]> {
        let ([left, first], [_, second]) = (self.to_pixel([x, from]), self.to_pixel([x, to]));
        let (top, bottom) = if first < second { (first, second) } else { (second, first) };
        let (top, bottom) = (top.clamp(self.plot.low[1], f64::MAX), bottom.clamp(f64::MIN, self.plot.high[1]));
        (top < bottom && self.plot.contains([left, top])).then_some([left, top, bottom])
    }

    /// The visible part of the square whose side is the vertical line `[x, from, to]`. It extends to the right if it
    /// fits there.
    pub fn project_square(&self, [x, from, to]: [f64; 3]) -> Bounds {
        let ([left, first], [_, second]) = (self.to_pixel([x, from]), self.to_pixel([x, to]));
        let side = (first - second).abs();
        let start = if left + side > self.plot.high[0] && left - side > self.plot.low[0] { left - side } else { left };
        Bounds {
            low: self.plot.clamp([start, first.min(second)]),
            high: self.plot.clamp([start + side, first.max(second)]),
        }
    }

    pub fn scale_radius(&self, radius: f64) -> f64 {
        if self.compact { 0.8 * radius } else { radius }
    }

    /// The hit point nearest to `pixel`, if one is within `max_distance`.
    pub fn find_nearest(&self, pixel: Point, max_distance: f64) -> Option<HitPoint> {
        let mut best = (max_distance * max_distance, None);
        for hit_point in &self.figure.hit_points {
            let [x, y] = self.to_pixel(hit_point.at);
            let squared_deltas = [(x - pixel[0]).powi(2), (y - pixel[1]).powi(2)];
            let squared_distance =
                self.figure.nearest_along.map_or(squared_deltas[0] + squared_deltas[1], |axis| squared_deltas[axis]);
            if squared_distance < best.0 {
                best = (squared_distance, Some(*hit_point));
            }
        }
        best.1
    }
}
