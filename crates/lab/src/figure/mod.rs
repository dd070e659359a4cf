//! Charts as lists of marks in data coordinates. [`paint`] draws them on any plotters backend.

mod axes;
mod axis;
pub mod bars;
pub mod callout;
pub mod classes;
mod clip;
mod dates;
pub mod fit;
mod fit_labels;
mod frame;
mod highlight;
mod line_handles;
mod off_scale;
pub mod paint;
mod palette;
pub mod raster;
pub mod scores;
mod sweep_axis;
mod symbol;
mod tree_splits;
mod wide;

pub use axes::{Axes, Layout};
pub use axis::Axis;
pub use callout::Callout;
pub use clip::Bounds;
pub use frame::{Frame, estimate_text_width, truncate_to_width};
pub use highlight::Highlight;
pub use line_handles::LineHandles;
pub use off_scale::Edge;
pub use palette::{Ink, Palette};
use serde::{Deserialize, Serialize};
pub use sweep_axis::SweepAxis;
pub use symbol::{Fill, Glyph, Symbol};

/// An (x, y) pair.
pub type Point = [f64; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub x: Axis,
    pub y: Axis,
    /// From back to front.
    pub marks: Vec<Mark>,
    /// In descending priority.
    pub callouts: Vec<Callout>,
    /// Names in the right margin, each with the y at which its line ends.
    pub end_labels: Vec<(f64, String, Ink)>,
    /// For marks that cannot be labelled directly.
    pub legend: Vec<LegendEntry>,
    /// The points that the pointer and the arrow keys can select.
    pub hit_points: Vec<HitPoint>,
    /// Hit testing uses only this coordinate: 0 for x, 1 for y. With 1, the figure is a list of rows.
    pub nearest_along: Option<usize>,
    /// The x of a vertical line that tracks a control. Exported figures have no control, so they omit it.
    pub cursor: Option<f64>,
    /// Whether the page writes the labels of the y axis beside the chart.
    pub is_labelled_beside: bool,
    /// Further entries for an exported figure, for marks that the page explains by a callout or by its text.
    pub export_legend: Vec<LegendEntry>,
    /// Replaces `x` in an exported figure, where the page draws a control in place of the axis.
    pub export_x: Option<Axis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Points {
        at: Vec<Point>,
        symbol: Symbol,
    },
    Lines {
        paths: Vec<Vec<Point>>,
        pen: Pen,
    },
    /// Functions of x, each sampled at equal steps over the whole x axis.
    Curves {
        values: Vec<Vec<f64>>,
        pen: Pen,
    },
    /// Vertical segments, as (x, start y, end y).
    Stems {
        spans: Vec<[f64; 3]>,
        ink: Ink,
    },
    /// Squares on the screen, each with one vertical side given as in `Stems`.
    Squares {
        spans: Vec<[f64; 3]>,
        ink: Ink,
    },
    /// Filled rectangles, by opposite corners.
    Boxes {
        corners: Vec<[Point; 2]>,
        ink: Ink,
        opacity: f64,
    },
    /// The area between a low and a high value, as (x, low, high).
    Band {
        spans: Vec<[f64; 3]>,
        ink: Ink,
        opacity: f64,
    },
    /// A grid of classes that covers the plot, as in [`pixels::Regions`]. Only [`raster`] can draw it.
    Regions {
        classes: Vec<u8>,
        cuts: Vec<(usize, [Point; 2])>,
    },
    /// Text at a fixed position.
    Label {
        at: Point,
        text: String,
        ink: Ink,
        align: Align,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pen {
    pub ink: Ink,
    /// In CSS pixels.
    pub width: f64,
    pub opacity: f64,
    pub dashed: bool,
}

impl Pen {
    pub const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, width, opacity: 1.0, dashed: false }
    }

    pub const fn dashed(ink: Ink) -> Self {
        Self { ink, width: 1.3, opacity: 0.8, dashed: true }
    }

    /// A translucent pen for one of `count` overlaid curves.
    pub fn faint(count: usize) -> Self {
        Self { opacity: (1.2 / (count.max(1) as f64).sqrt()).clamp(0.05, 0.25), ..Self::solid(Ink::Text, 1.0) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegendEntry {
    pub swatch: Swatch,
    pub ink: Ink,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swatch {
    Glyph(Glyph, Fill),
    Line,
    Dashes,
    Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitPoint {
    pub at: Point,
    /// The row, degree or repeat that the point represents.
    pub id: usize,
}

impl Figure {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub fn add_line(&mut self, path: Vec<Point>, pen: Pen) {
        self.marks.push(Mark::Lines { paths: vec![path], pen });
    }

    pub fn add_label(&mut self, at: Point, text: String, ink: Ink, align: Align) {
        self.marks.push(Mark::Label { at, text, ink, align });
    }

    pub fn add_legend_entry(&mut self, swatch: Swatch, ink: Ink, text: String) {
        self.legend.push(LegendEntry { swatch, ink, text });
    }

    pub fn add_export_entry(&mut self, swatch: Swatch, ink: Ink, text: String) {
        self.export_legend.push(LegendEntry { swatch, ink, text });
    }

    /// A copy that does not depend on the page: it has no cursor, and has its own axes and whole legend.
    pub fn to_standalone(&self) -> Self {
        Self {
            x: self.export_x.as_ref().unwrap_or(&self.x).clone(),
            legend: [&self.legend[..], &self.export_legend].concat(),
            cursor: None,
            is_labelled_beside: false,
            ..self.clone()
        }
    }

    /// The vertices of one of [`Mark::Curves`].
    pub fn compute_vertices(&self, values: &[f64]) -> Vec<Point> {
        let last_index = (values.len() - 1) as f64;
        // Skips vertices that are collinear with both neighbours.
        let is_corner = |step: usize| match (step.checked_sub(1), values.get(step + 1)) {
            (Some(before), Some(after)) => {
                let curvature = values[before] + after - 2.0 * values[step];
                curvature.is_nan() || curvature.abs() > 1e-9 * (self.y.max - self.y.min)
            }
            _ => true,
        };
        (0..values.len())
            .filter(|&step| is_corner(step))
            .map(|step| [self.x.denormalize(step as f64 / last_index), values[step]])
            .collect()
    }
}
