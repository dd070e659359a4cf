//! The callouts of a fit's chart, and the overlay of two fits for narrow screens.

use stats::summary::{argmax, argsort};

use super::fit::{FIT_PEN, MAX_SPARSE_POINTS};
use super::{Figure, Ink, Mark, Pen, Point, Swatch};
use crate::experiment::Role;
use crate::i18n::capitalize;
use crate::i18n::number::format_compact;
use crate::t;

impl Figure {
    /// Labels one point of each role, preferring the most isolated one so that the label is unambiguous.
    pub fn label_roles(&mut self) {
        if self.hit_points.len() > MAX_SPARSE_POINTS {
            return;
        }
        let names = [
            (Role::Train, t!(callout_train)),
            (Role::Validation, t!(callout_validation)),
            (Role::Test, t!(callout_test)),
            (Role::Unused, t!(callout_unused)),
        ];
        for (role, text) in names {
            let points = self.marks.iter().find_map(|mark| match mark {
                Mark::Points { at, symbol } if (symbol.glyph, symbol.ink) == role.get_style() => Some(at),
                _ => None,
            });
            if let Some(points) = points {
                let negated_distances: Vec<f64> =
                    points.iter().map(|&point| -self.compute_neighbour_distance(point)).collect();
                let anchors = argsort(&negated_distances).into_iter().map(|index| points[index]).collect();
                self.add_callout(anchors, text, role.get_style().1);
            }
        }
    }

    fn compute_neighbour_distance(&self, point: Point) -> f64 {
        let distance_to = |other: Point| {
            (self.x.normalize(other[0]) - self.x.normalize(point[0]))
                .hypot(self.y.normalize(other[1]) - self.y.normalize(point[1]))
        };
        self.hit_points.iter().map(|other| distance_to(other.at)).filter(|distance| *distance > 0.0).fold(1.0, f64::min)
    }

    /// Replaces the other callouts, which the adjacent panel already shows.
    pub fn label_max_residual(&mut self) {
        let largest = self.marks.iter().find_map(|mark| match mark {
            Mark::Stems { spans, ink } if *ink != Ink::Train => {
                let residuals: Vec<f64> = spans.iter().map(|[_, y, prediction]| (y - prediction).abs()).collect();
                Some((*spans.get(argmax(&residuals))?, *ink))
            }
            _ => None,
        });
        if let Some(([x, y, prediction], ink)) =
            largest.filter(|([_, y, prediction], _)| (y - prediction).abs() > 0.01 * (self.y.max - self.y.min))
        {
            self.callouts.clear();
            self.add_callout(vec![[x, y]], t!(callout_miss, miss = format_compact(y - prediction, 2)), ink);
        }
    }

    /// The residual that each square of the chart stands for, with its point.
    pub fn list_squared_residuals(&self) -> Vec<(Point, f64)> {
        let spans = self
            .marks
            .iter()
            .filter_map(|mark| if let Mark::Squares { spans, .. } = mark { Some(spans) } else { None });
        spans.flatten().map(|&[x, y, prediction]| ([x, y], y - prediction)).collect()
    }

    /// Labels the largest square with its residual and its area. Returns `false` if there is no square.
    pub fn label_max_square(&mut self) -> bool {
        let residuals = self.list_squared_residuals();
        let sizes: Vec<f64> = residuals.iter().map(|(_, residual)| residual.abs()).collect();
        let ink =
            self.marks.iter().find_map(|mark| if let Mark::Squares { ink, .. } = mark { Some(*ink) } else { None });
        let Some((&([x, y], residual), ink)) = residuals.get(argmax(&sizes)).zip(ink) else { return false };
        if residual.abs() > 0.01 * (self.y.max - self.y.min) {
            let (text, square) = (format_compact(residual, 3), format_compact(residual * residual, 3));
            self.add_callout(
                vec![[x, y], [x, y - residual / 2.0]],
                t!(callout_square, residual = text, square = square),
                ink,
            );
        }
        true
    }

    fn find_fit(&self) -> Option<&Vec<f64>> {
        self.marks.iter().find_map(|mark| match mark {
            Mark::Curves { values, pen } if *pen == FIT_PEN => values.first(),
            _ => None,
        })
    }

    /// Evenly spaced points of a curve, from the left.
    pub(super) fn sample_curve(&self, values: &[f64]) -> Vec<Point> {
        let last_index = (values.len() - 1) as f64;
        (0..values.len()).step_by(8).map(|step| [self.x.denormalize(step as f64 / last_index), values[step]]).collect()
    }

    /// Adds a function of x, sampled as in [`Mark::Curves`].
    pub fn add_labelled_curve(&mut self, values: Vec<f64>, label: String, pen: Pen) {
        self.add_export_entry(Swatch::Line, pen.ink, capitalize(&label));
        self.add_callout(self.sample_curve(&values).into_iter().rev().collect(), label, pen.ink);
        self.marks.push(Mark::Curves { values: vec![values], pen });
    }

    /// Overlays the fit of `other`, which has the same axes, in grey. Each fit is labelled where they differ most.
    pub fn overlay_fit(&mut self, other: &Self, [other_name, own_name]: [String; 2]) {
        let fits =
            [(self.find_fit().cloned(), own_name, Ink::Text), (other.find_fit().cloned(), other_name, Ink::Muted)];
        let negated_distances: Vec<f64> = match &fits {
            [(Some(own_values), ..), (Some(other_values), ..)] => {
                own_values.iter().zip(other_values).step_by(8).map(|(a, b)| -(a - b).abs()).collect()
            }
            _ => Vec::new(),
        };
        self.legend.retain(|entry| (entry.swatch, entry.ink) != (Swatch::Line, Ink::Text));
        let existing_callouts = std::mem::take(&mut self.callouts);
        for (values, name, ink) in fits {
            let Some(values) = values else { continue };
            let path = self.sample_curve(&values);
            let anchors = if negated_distances.is_empty() {
                path
            } else {
                argsort(&negated_distances).into_iter().map(|step| path[step]).collect()
            };
            self.add_export_entry(Swatch::Line, ink, name.clone());
            self.add_callout(anchors, name, ink);
            if ink == Ink::Muted {
                let index = self.marks.iter().position(|mark| matches!(mark, Mark::Curves { .. })).unwrap_or(0);
                self.marks
                    .insert(index, Mark::Curves { values: vec![values], pen: Pen { ink, opacity: 0.75, ..FIT_PEN } });
            }
        }
        self.callouts.extend(existing_callouts);
    }

    /// Ends the fitted curve at the last training point, to hide its extrapolation.
    pub fn hide_extrapolation(&mut self) {
        let training = self.marks.iter().filter_map(|mark| match mark {
            Mark::Points { at, symbol } if symbol.ink == Ink::Train => Some(at),
            _ => None,
        });
        let end = training.flatten().map(|point| self.x.normalize(point[0])).fold(0.0, f64::max);
        for mark in &mut self.marks {
            if let Mark::Curves { values, pen: FIT_PEN } = mark {
                let kept_count = (end * values[0].len() as f64) as usize;
                values[0].iter_mut().skip(kept_count).for_each(|value| *value = f64::NAN);
            }
        }
    }
}
