//! How a point is drawn.

use serde::{Deserialize, Serialize};

use super::{Edge, Ink, Point, Swatch};
use crate::experiment::Role;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    pub glyph: Glyph,
    pub ink: Ink,
    /// In CSS pixels.
    pub radius: f64,
    pub fill: Fill,
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Glyph {
    Circle,
    Triangle,
    Diamond,
    Square,
    Cross,
    /// For points outside the axis ranges.
    Arrow(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fill {
    Hollow,
    Solid,
    Pale,
}

impl Fill {
    /// The opacity of the interior, relative to that of the outline.
    pub fn opacity(self) -> f64 {
        match self {
            Self::Hollow => 0.0,
            Self::Solid => 1.0,
            Self::Pale => 0.35,
        }
    }
}

impl Symbol {
    pub const fn new(glyph: Glyph, ink: Ink, radius: f64) -> Self {
        Self { glyph, ink, radius, fill: Fill::Solid, opacity: 1.0 }
    }

    pub fn to_swatch(self) -> Swatch {
        Swatch::Glyph(self.glyph, self.fill)
    }

    /// The outline width for a fill other than `Solid`.
    pub fn stroke_width(self) -> f64 {
        (0.3 * self.radius).clamp(0.8, 1.3)
    }
}

impl Role {
    /// A role has one shape and one colour everywhere.
    pub fn get_style(self) -> (Glyph, Ink) {
        match self {
            Self::Train => (Glyph::Circle, Ink::Train),
            Self::Validation => (Glyph::Triangle, Ink::Validation),
            Self::Test => (Glyph::Diamond, Ink::Test),
            Self::Unused => (Glyph::Circle, Ink::Faint),
            Self::Sealed => (Glyph::Diamond, Ink::Faint),
        }
    }

    /// The CSS class that applies the role's glyph and colour.
    pub fn css_class(self) -> &'static str {
        ["train", "validation", "test", "unused", "faint"][self as usize]
    }

    pub fn to_symbol(self, radius: f64) -> Symbol {
        let (glyph, ink) = self.get_style();
        Symbol::new(glyph, ink, radius)
    }
}

impl Glyph {
    /// The outline at radius 1, with y downwards; empty for the circle. All glyphs have similar visual weight.
    pub fn corners(self) -> &'static [Point] {
        match self {
            Self::Circle => &[],
            Self::Triangle => &[[0.0, -1.35], [1.25, 0.9], [-1.25, 0.9]],
            Self::Diamond => &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
            Self::Square => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
            Self::Arrow(edge) => &[
                [[-1.1, 0.0], [0.9, -1.2], [0.2, 0.0], [0.9, 1.2]],
                [[1.1, 0.0], [-0.9, -1.2], [-0.2, 0.0], [-0.9, 1.2]],
                [[0.0, 1.1], [-1.2, -0.9], [0.0, -0.2], [1.2, -0.9]],
                [[0.0, -1.1], [-1.2, 0.9], [0.0, 0.2], [1.2, 0.9]],
            ][edge as usize],
            #[rustfmt::skip]
            Self::Cross => &[
                [0.0, -0.4], [0.7, -1.1], [1.1, -0.7], [0.4, 0.0], [1.1, 0.7], [0.7, 1.1],
                [0.0, 0.4], [-0.7, 1.1], [-1.1, 0.7], [-0.4, 0.0], [-1.1, -0.7], [-0.7, -1.1],
            ],
        }
    }
}
