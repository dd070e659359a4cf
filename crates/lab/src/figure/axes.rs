//! The axes of a model's chart, and the inputs at which the model is evaluated to draw it.

use serde::{Deserialize, Serialize};
use stats::dataset::{Dataset, Features, select_values};
use stats::summary::extent;

use super::axis::round_to_resolution;
use super::classes::{MAX_LABEL_LENGTH, create_class_axis};
use super::{Axis, Point};
use crate::experiment::SplitDataset;
use crate::i18n::msg;
use crate::t;

/// Samples per curve: about one per two pixels at laptop width.
const CURVE_SAMPLE_COUNT: usize = 241;

/// The axes that both panels share. Their ranges depend on the visible data, never on a fitted curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axes {
    pub x: Axis,
    pub y: Axis,
    pub layout: Layout,
    pub classifies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// The target over one feature.
    Curve,
    /// Classes on two features.
    Plane,
    /// Too many features to draw. Holds the feature count.
    Wide(usize),
}

impl Layout {
    pub fn from_dataset(data: &Dataset) -> Self {
        match data.x.width {
            // Categorical features and missing values have no position on an axis.
            width if !data.kinds.is_complete_numeric() => Self::Wide(width),
            1 => Self::Curve,
            2 if data.task.classifies() => Self::Plane,
            width => Self::Wide(width),
        }
    }
}

impl Axes {
    pub fn from_split_data(split_data: &SplitDataset, zoomed_out: bool) -> Self {
        let (data, rows, names) = (split_data.data(), split_data.list_visible_rows(), &split_data.dataset.names);
        let layout = Layout::from_dataset(data);
        let mut axes = if layout == Layout::Curve && !data.task.classifies() {
            let (mut x, mut y) = (select_values(&data.x.values, &rows), select_values(&data.y, &rows));
            if let Some(future) = split_data.generate_future() {
                x.extend(future.x.values);
                y.extend(future.y);
            }
            x.extend(data.source.iter().flat_map(|_| [0.0, 1.0]));
            let [(left, right), (bottom, top)] = [extent(&x), extent(&y)];
            // Generated x values cover a known range, which needs no margin.
            let x_axis = if data.source.is_some() { Axis::exact(left, right) } else { Axis::fitted(left, right) };
            [x_axis.with_title(&names.x[0]), Axis::fitted(bottom, top).with_title(&names.y)]
        } else {
            create_other_axes(split_data, &rows)
        };
        for (index, axis) in axes.iter_mut().enumerate() {
            let is_feature = index < data.x.width && !matches!(layout, Layout::Wide(_));
            if zoomed_out && (is_feature || (layout == Layout::Curve && !data.task.classifies())) {
                let margin = if is_feature { 0.5 } else { 1.0 };
                *axis = Axis::exact(axis.denormalize(-margin), axis.denormalize(1.0 + margin)).with_title(&axis.title);
            }
            if is_feature && names.dates.contains(&index) {
                *axis = super::dates::with_date_ticks(axis.clone());
            }
        }
        for (axis, (letter, title)) in axes.iter_mut().zip([("x", msg::axis_feature), ("y", msg::axis_target)]) {
            if axis.title == letter && !data.task.classifies() {
                axis.title = title.text();
            }
        }
        let [x, y] = axes;
        Self { x, y, layout, classifies: data.task.classifies() }
    }

    /// Rounds to about 1/1000 of each axis range, which exceeds pointer precision and keeps edits short in a link.
    pub fn snap_point(&self, [x, y]: Point) -> Point {
        [(&self.x, x), (&self.y, y)].map(|(axis, value)| round_to_resolution(value, axis.max - axis.min))
    }

    /// The feature values at which a model is evaluated to draw its curve or decision regions.
    pub fn create_probes(&self) -> Features {
        match self.layout {
            Layout::Curve if !self.classifies => Features::from_column(self.sample_x().collect()),
            Layout::Curve => super::classes::create_grid(self, 1),
            Layout::Plane => super::classes::create_grid(self, 2),
            Layout::Wide(width) => Features { values: Vec::new(), width },
        }
    }

    pub(super) fn sample_x(&self) -> impl Iterator<Item = f64> {
        (0..CURVE_SAMPLE_COUNT).map(|step| self.x.denormalize(step as f64 / (CURVE_SAMPLE_COUNT - 1) as f64))
    }
}

/// The axes for every case except regression on one numeric feature.
fn create_other_axes(split_data: &SplitDataset, rows: &[usize]) -> [Axis; 2] {
    let (data, names) = (split_data.data(), &split_data.dataset.names);
    let create_padded_axis = |values: Vec<f64>| {
        let (low, high) = extent(&values);
        Axis::exact(low - 0.05 * (high - low), high + 0.05 * (high - low))
    };
    let create_feature_axis = |column: usize| {
        create_padded_axis(rows.iter().map(|&row| data.x.row(row)[column]).collect()).with_title(&names.x[column])
    };
    match data.x.width {
        _ if !data.task.classifies() => {
            let targets = create_padded_axis(rows.iter().map(|&row| data.y[row]).collect());
            [targets.clone().with_title(t!(actual_of, name = names.y)), targets.with_title(t!(predicted))]
        }
        1 => [create_feature_axis(0), create_class_axis(&names.classes, MAX_LABEL_LENGTH).with_title(&names.y)],
        _ => [create_feature_axis(0), create_feature_axis(1)],
    }
}
