//! Charts of predicted probabilities: the threshold strip, and the ROC and precision-recall curves.

use stats::evaluation::Probabilities;
use stats::metric::{ConfusionCounts, Ranking};

use crate::experiment::{Role, SplitDataset};
use crate::figure::classes::get_class_fill;
use crate::figure::scores::create_percent_axis;
use crate::figure::{Axis, Figure, Glyph, Ink, Mark, Pen, Point, Swatch, Symbol};
use crate::summary::classes::format_class_name;
use crate::t;

const MAX_DRAWN: usize = 1500;
/// Axis padding beyond 0 and 1. The style sheet accounts for it when it positions the threshold's handle.
const MARGIN: f64 = 0.015;

/// Plots each prediction at its probability: the positive class above, and the negative class below.
pub fn draw_threshold_strip(split_data: &SplitDataset, probabilities: &Probabilities) -> Figure {
    let (scoring, mut figure) =
        (split_data.scoring, Figure::new(Axis::without_ticks(-MARGIN, 1.0 + MARGIN), Axis::without_ticks(0.0, 1.0)));
    let threshold = scoring.threshold as f64 / 100.0;
    for (ends, class, opacity) in
        [([-MARGIN, threshold], 1 - scoring.positive, 0.07), ([threshold, 1.0 + MARGIN], scoring.positive, 0.15)]
    {
        figure.marks.push(Mark::Boxes {
            corners: vec![[[ends[0], 0.0], [ends[1], 1.0]]],
            ink: Ink::Class(class),
            opacity,
        });
    }
    let role = if split_data.config.strategy.holds_out { split_data.held_out_role() } else { Role::Train };
    for (class, height) in [(1 - scoring.positive, 0.14), (scoring.positive, 0.62)] {
        let indices: Vec<usize> = (0..probabilities.rows.len())
            .filter(|&index| split_data.data().y[probabilities.rows[index]] == class as f64)
            .collect();
        let to_point =
            |&index: &usize| [probabilities.values[index], height + 0.24 * (index as f64 * 0.618_034).fract()];
        let at = indices.iter().step_by(indices.len().div_ceil(MAX_DRAWN).max(1)).map(to_point).collect();
        let radius = if probabilities.rows.len() > 400 { 2.4 } else { 4.0 };
        let name = split_data.dataset.names.classes[class].clone();
        figure.add_export_entry(Swatch::Glyph(role.get_style().0, get_class_fill(class)), Ink::Class(class), name);
        figure.marks.push(Mark::Points {
            at,
            symbol: Symbol { ink: Ink::Class(class), fill: get_class_fill(class), ..role.to_symbol(radius) },
        });
    }
    figure.add_line(vec![[threshold, 0.0], [threshold, 1.0]], Pen::solid(Ink::Text, 2.0));
    figure.add_export_entry(Swatch::Line, Ink::Text, t!(threshold));
    let title = t!(axis_chance, class = format_class_name(split_data, scoring.positive));
    figure.export_x = Some(Axis { ticks: create_percent_axis(0.0, 1.0).ticks, title, ..figure.x.clone() });
    figure
}

#[derive(Clone, Copy, PartialEq)]
pub enum Curve {
    Roc,
    PrecisionRecall,
}

impl Curve {
    fn compute_point(self, confusion_counts: ConfusionCounts) -> Option<Point> {
        Some(match self {
            Self::Roc => [confusion_counts.false_positive_rate()?, confusion_counts.recall()?],
            Self::PrecisionRecall => [confusion_counts.recall()?, confusion_counts.precision()?],
        })
    }
}

/// One model's curve, and its operating point at the current threshold.
pub struct ModelCurve<'a> {
    pub name: String,
    pub ranking: &'a Ranking,
    pub operating_point: ConfusionCounts,
}

pub fn draw_curves(curve: Curve, models: [Option<ModelCurve>; 2]) -> Figure {
    let [x, y] = match curve {
        Curve::Roc => [t!(axis_false_alarms), t!(axis_recall)],
        Curve::PrecisionRecall => [t!(axis_recall), t!(axis_precision)],
    };
    let mut figure =
        Figure::new(create_percent_axis(0.0, 1.0).with_title(x), create_percent_axis(0.0, 1.0).with_title(y));
    let Some([negatives, positives]) = models.iter().flatten().map(|model| model.ranking.totals).next() else {
        return figure;
    };
    let baseline_y = |share: f64| if curve == Curve::Roc { share } else { positives / (positives + negatives) };
    let baseline_anchors: Vec<Point> = [0.6, 0.8, 0.4, 0.2].map(|share| [share, baseline_y(share)]).into();
    figure.add_line(vec![[0.0, baseline_y(0.0)], [1.0, baseline_y(1.0)]], Pen::dashed(Ink::Muted));
    for (ModelCurve { name, ranking, operating_point: counts }, ink) in
        models.into_iter().zip([Ink::Accent, Ink::Text]).filter_map(|(model, ink)| Some((model?, ink)))
    {
        let mut path: Vec<Point> = vec![[0.0, if curve == Curve::Roc { 0.0 } else { 1.0 }]];
        for point in ranking.compute_curve().filter_map(|confusion_counts| curve.compute_point(confusion_counts)) {
            // Skips steps that are much smaller than a pixel.
            if path.last().is_none_or(|last| (point[0] - last[0]).abs() + (point[1] - last[1]).abs() > 0.002) {
                // Precision is not linear between two thresholds, so it is drawn as a step function.
                path.extend(path.last().filter(|_| curve == Curve::PrecisionRecall).map(|last| [last[0], point[1]]));
                path.push(point);
            }
        }
        let anchors: Vec<Point> =
            curve.compute_point(counts).into_iter().chain(path.iter().copied().step_by(1 + path.len() / 40)).collect();
        figure.add_export_entry(Swatch::Line, ink, name.clone());
        figure.add_callout(anchors, name, ink);
        figure.add_line(path, Pen::solid(ink, 2.0));
        figure.marks.push(Mark::Points {
            at: curve.compute_point(counts).into_iter().collect(),
            symbol: Symbol::new(Glyph::Square, ink, 6.0),
        });
    }
    figure.add_callout(baseline_anchors, t!(callout_guessing), Ink::Muted);
    figure
}
