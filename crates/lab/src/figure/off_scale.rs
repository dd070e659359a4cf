//! Points outside an axis range are drawn as arrowheads on the plot's edge, so that none is omitted or misread.

use serde::{Deserialize, Serialize};

use super::{Figure, Glyph, Ink, Mark, Point, Symbol};
use crate::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edge {
    Left,
    Right,
    Bottom,
    Top,
}

impl Figure {
    /// The edge that the point lies beyond, or `None` if it is within both axis ranges.
    pub fn find_exceeded_edge(&self, [x, y]: Point) -> Option<Edge> {
        let sides = [(&self.x, x, [Edge::Left, Edge::Right]), (&self.y, y, [Edge::Bottom, Edge::Top])];
        sides.into_iter().find_map(|(axis, value, [low, high])| match axis.normalize(value) {
            ..-1e-9 => Some(low),
            fraction => (fraction > 1.0 + 1e-9).then_some(high),
        })
    }

    pub fn clamp_point(&self, [x, y]: Point) -> Point {
        [self.x.clamp(x), self.y.clamp(y)]
    }

    pub fn add_points(&mut self, at: Vec<Point>, symbol: Symbol) {
        let (inside, outside): (Vec<_>, Vec<_>) =
            at.into_iter().partition(|point| self.find_exceeded_edge(*point).is_none());
        self.marks.push(Mark::Points { at: inside, symbol });
        for edge in [Edge::Left, Edge::Right, Edge::Bottom, Edge::Top] {
            let at = outside
                .iter()
                .filter(|point| self.find_exceeded_edge(**point) == Some(edge))
                .map(|point| self.clamp_point(*point));
            self.add_arrows(at.collect(), edge, symbol.ink, symbol.radius);
        }
    }

    pub fn add_arrows(&mut self, at: Vec<Point>, edge: Edge, ink: Ink, radius: f64) {
        if at.is_empty() {
            return;
        }
        let (text, anchors) = (t!(off_scale), at.iter().copied().take(20).collect());
        if self.callouts.iter().all(|callout| callout.text != text) {
            self.add_callout(anchors, text, Ink::Muted);
        }
        self.marks.push(Mark::Points { at, symbol: Symbol::new(Glyph::Arrow(edge), ink, radius.max(3.5)) });
    }
}
