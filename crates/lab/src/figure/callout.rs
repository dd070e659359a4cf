//! Automatic label placement: each callout is next to its anchor and overlaps no mark.

use serde::{Deserialize, Serialize};

use super::frame::{LINE_HEIGHT, estimate_text_width};
use super::{Bounds, Figure, Frame, Ink, Mark, Point};

/// Above this count, stems are closer together than a label is wide, so a sample of them blocks the same area.
const MAX_STEMS: usize = 600;
/// The side of an [`OccupancyGrid`] cell, in CSS pixels.
const CELL_SIZE: f64 = 3.0;
/// Only this many curves of a mark block labels. A label may overlap the rest.
const MAX_CURVES: usize = 24;
/// Offsets from an anchor to a label's centre, in half label sizes: right, left, above, below, then the diagonals.
const DIRECTIONS: [Point; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [0.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Callout {
    pub text: String,
    pub ink: Ink,
    /// Candidate anchor points, in order of preference.
    pub anchors: Vec<Point>,
    /// The distance from the anchor, in CSS pixels.
    pub gap: f64,
}

/// One line of a callout, in pixels.
pub struct PlacedLine<'a> {
    pub text: &'a str,
    pub ink: Ink,
    pub centre: Point,
}

impl Figure {
    pub fn add_callout(&mut self, anchors: Vec<Point>, text: String, ink: Ink) {
        self.callouts.push(Callout { text, ink, anchors, gap: 10.0 });
    }

    /// Labels a line. The anchors are the vertices of `path` in order, then the midpoints of its segments.
    pub fn add_line_callout(&mut self, path: &[Point], text: String, ink: Ink) {
        let midpoints = path.windows(2).map(|pair| {
            let midpoint = |axis: &super::Axis, index: usize| {
                axis.denormalize((axis.normalize(pair[0][index]) + axis.normalize(pair[1][index])) / 2.0)
            };
            [midpoint(&self.x, 0), midpoint(&self.y, 1)]
        });
        let anchors = path.iter().copied().chain(midpoints).collect();
        self.callouts.push(Callout { text, ink, anchors, gap: 9.0 });
    }

    /// Adds a note about the whole chart, in an unoccupied corner.
    pub fn add_note(&mut self, text: String) {
        self.add_corner_callout(text, Ink::Muted);
    }

    /// Names what the chart is of, in an unoccupied corner.
    pub fn add_heading(&mut self, text: String) {
        self.add_corner_callout(text, Ink::Text);
    }

    fn add_corner_callout(&mut self, text: String, ink: Ink) {
        let anchors = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0]]
            .map(|[x, y]| [self.x.denormalize(x), self.y.denormalize(y)]);
        self.callouts.insert(0, Callout { text, ink, anchors: anchors.into(), gap: 7.0 });
    }
}

/// Omits any callout that has no unoccupied position.
pub fn place_callouts<'a>(frame: &Frame<'a>) -> Vec<PlacedLine<'a>> {
    let mut placed = Vec::new();
    if frame.figure.callouts.is_empty() {
        return placed;
    }
    let mut grid = OccupancyGrid::from_marks(frame);
    for callout in &frame.figure.callouts {
        if let Some((lines, area)) = find_position(frame, &grid, callout) {
            grid.occupy(area);
            let centre =
                |line: usize| [(area.low[0] + area.high[0]) / 2.0, area.low[1] + LINE_HEIGHT * (line as f64 + 0.5)];
            placed.extend(lines.into_iter().enumerate().map(|(line, text)| PlacedLine {
                text,
                ink: callout.ink,
                centre: centre(line),
            }));
        }
    }
    placed
}

fn find_position<'a>(frame: &Frame, grid: &OccupancyGrid, callout: &'a Callout) -> Option<(Vec<&'a str>, Bounds)> {
    let text = callout.text.as_str();
    let split_index =
        text.match_indices(' ').map(|(index, _)| index).min_by_key(|index| index.abs_diff(text.len() / 2));
    let wrapped = split_index.filter(|_| text.len() > 16).map(|index| vec![&text[..index], &text[index + 1..]]);
    let measure = |lines: Vec<&'a str>| {
        let width = lines.iter().map(|line| estimate_text_width(line)).fold(0.0, f64::max);
        ([width / 2.0, LINE_HEIGHT * lines.len() as f64 / 2.0], lines)
    };
    let layouts: Vec<_> = [vec![text]].into_iter().chain(wrapped).map(measure).collect();
    // The larger gap is tried only after the default gap has failed at every anchor.
    let anchors = || callout.anchors.iter().filter_map(|&anchor| frame.to_visible_pixel(anchor));
    for (anchor, gap) in
        [1.0, 1.8].into_iter().flat_map(|factor| anchors().map(move |anchor| (anchor, factor * callout.gap)))
    {
        for (half_size, lines) in &layouts {
            for direction in DIRECTIONS {
                let gap = gap / direction[0].hypot(direction[1]);
                let centre = [0, 1].map(|axis| anchor[axis] + direction[axis] * (half_size[axis] + gap));
                let area = Bounds::from_centre(centre, *half_size);
                if frame.plot.contains(area.low) && frame.plot.contains(area.high) && grid.is_free(area) {
                    return Some((lines.clone(), area));
                }
            }
        }
    }
    None
}

/// Records which cells of a frame are covered by a mark or a label.
struct OccupancyGrid {
    column_count: usize,
    row_count: usize,
    occupied: Vec<bool>,
}

impl OccupancyGrid {
    fn from_marks(frame: &Frame) -> Self {
        let [column_count, row_count] = frame.size.map(|side| (side / CELL_SIZE) as usize + 1);
        let mut grid = Self { column_count, row_count, occupied: vec![false; column_count * row_count] };
        for mark in &frame.figure.marks {
            match mark {
                Mark::Points { at, symbol } => {
                    let half_size = [1.15 * frame.scale_radius(symbol.radius); 2];
                    at.iter()
                        .filter_map(|&at| frame.to_visible_pixel(at))
                        .for_each(|at| grid.occupy(Bounds::from_centre(at, half_size)));
                }
                Mark::Lines { paths, .. } => paths.iter().for_each(|path| grid.occupy_path(frame, path)),
                Mark::Curves { values, .. } => {
                    values
                        .iter()
                        .take(MAX_CURVES)
                        .for_each(|values| grid.occupy_path(frame, &frame.figure.compute_vertices(values)));
                }
                Mark::Stems { spans, .. } => {
                    for [left, top, bottom] in
                        spans.iter().step_by(1 + spans.len() / MAX_STEMS).filter_map(|&span| frame.project_stem(span))
                    {
                        grid.occupy(Bounds { low: [left, top], high: [left, bottom] });
                    }
                }
                Mark::Label { at, text, align, .. } => grid.occupy(frame.compute_label_bounds(*at, text, *align)),
                Mark::Boxes { .. } | Mark::Squares { .. } | Mark::Band { .. } | Mark::Regions { .. } => {}
            }
        }
        grid
    }

    /// The indices of the cells that `area` overlaps, as one range per row.
    fn list_cells(&self, area: Bounds) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> + use<> {
        let to_cell = |pixels: f64, cell_count: usize| ((pixels / CELL_SIZE) as usize).min(cell_count - 1);
        let (left, right) = (to_cell(area.low[0], self.column_count), to_cell(area.high[0], self.column_count));
        let (top, bottom) = (to_cell(area.low[1], self.row_count), to_cell(area.high[1], self.row_count));
        let column_count = self.column_count;
        (top..=bottom).map(move |row| row * column_count + left..=row * column_count + right)
    }

    fn occupy(&mut self, area: Bounds) {
        self.list_cells(area).for_each(|cells| self.occupied[cells].fill(true));
    }

    fn occupy_path(&mut self, frame: &Frame, path: &[Point]) {
        for polyline in frame.project_path(path) {
            for pair in polyline.windows(2) {
                let [dx, dy] = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
                let step_count = (dx.abs().max(dy.abs()) / CELL_SIZE) as usize + 1;
                for fraction in (0..=step_count).map(|step| step as f64 / step_count as f64) {
                    self.occupy(Bounds::from_centre(
                        [pair[0][0] + fraction * dx, pair[0][1] + fraction * dy],
                        [1.0; 2],
                    ));
                }
            }
        }
    }

    fn is_free(&self, area: Bounds) -> bool {
        self.list_cells(area).all(|cells| !self.occupied[cells].contains(&true))
    }
}
