//! Transient variants of a figure: with one role highlighted, or interpolated from the previous figure.

use super::{Figure, Ink, Mark, Pen, Point, Symbol};
use crate::experiment::Role;

const DIMMED_OPACITY: f64 = 0.15;

/// The marks that a score or a phrase refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Role(Role),
    Truth,
}

impl Figure {
    /// `None` if no mark matches `highlight`. A point's glyph identifies its role, also in classification charts.
    pub fn with_highlight(&self, highlight: Highlight) -> Option<Self> {
        let style = if let Highlight::Role(role) = highlight { Some(role.get_style()) } else { None };
        let is_highlighted = |mark: &Mark| match (mark, style) {
            (Mark::Points { symbol, .. }, Some((glyph, ink))) => {
                symbol.glyph == glyph && (symbol.ink == ink || matches!(symbol.ink, Ink::Class(_)))
            }
            (Mark::Stems { ink: actual, .. } | Mark::Lines { pen: Pen { ink: actual, .. }, .. }, Some((_, ink))) => {
                *actual == ink
            }
            (Mark::Curves { pen, .. }, None) => pen.dashed,
            _ => false,
        };
        let mut figure = self.marks.iter().any(is_highlighted).then(|| self.clone())?;
        figure.marks.retain(|mark| is_highlighted(mark) || !matches!(mark, Mark::Stems { .. }));
        for mark in &mut figure.marks {
            match (is_highlighted(mark), mark) {
                (true, Mark::Points { symbol, .. }) => (symbol.radius, symbol.opacity) = (1.15 * symbol.radius, 1.0),
                (false, Mark::Points { symbol, .. }) => symbol.opacity *= DIMMED_OPACITY,
                (true, Mark::Curves { pen, .. }) => *pen = Pen { width: 2.5, opacity: 1.0, ..*pen },
                _ => {}
            }
        }
        Some(figure)
    }

    /// `progress` runs from 0 to 1. Curves are interpolated; a point's old symbol shrinks while its new one grows.
    pub fn interpolate_from(&self, previous: &Self, progress: f64) -> Self {
        let mut figure = Self { marks: Vec::new(), callouts: Vec::new(), ..self.clone() };
        let mut previous_curves = previous.marks.iter().filter(|mark| matches!(mark, Mark::Curves { .. }));
        for mut mark in self.marks.iter().cloned() {
            match &mut mark {
                Mark::Curves { values, .. } => {
                    if let (Some(Mark::Curves { values: previous_values, .. }), [values]) =
                        (previous_curves.next(), &mut values[..])
                    {
                        values
                            .iter_mut()
                            .zip(&previous_values[0])
                            .for_each(|(value, from)| *value = from + progress * (*value - from));
                    }
                }
                Mark::Stems { spans, .. } | Mark::Squares { spans, .. } => {
                    spans.iter_mut().for_each(|[_, y, prediction]| *prediction = *y + progress * (*prediction - *y))
                }
                Mark::Points { at, symbol } => {
                    let entering = previous.create_missing_points(at, *symbol, progress);
                    at.retain(|point| previous.has_point(*point, *symbol));
                    figure.marks.push(entering);
                }
                _ => {}
            }
            figure.marks.push(mark);
        }
        for mark in &previous.marks {
            if let Mark::Points { at, symbol } = mark {
                figure.marks.push(self.create_missing_points(at, *symbol, 1.0 - progress));
            }
        }
        figure
    }

    fn has_point(&self, point: Point, expected: Symbol) -> bool {
        self.marks
            .iter()
            .any(|mark| matches!(mark, Mark::Points { at, symbol } if *symbol == expected && at.contains(&point)))
    }

    /// A mark of the points in `at` that this figure lacks, with the radius multiplied by `scale`.
    fn create_missing_points(&self, at: &[Point], symbol: Symbol, scale: f64) -> Mark {
        let at = at.iter().copied().filter(|point| !self.has_point(*point, symbol)).collect();
        Mark::Points { at, symbol: Symbol { radius: scale * symbol.radius, ..symbol } }
    }
}
