//! Semantic colours. Their values come from the style sheet's tokens.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ink {
    Card,
    Text,
    Muted,
    Faint,
    Train,
    Validation,
    Test,
    /// For a second series that has no role.
    Accent,
    Class(usize),
}

/// Distinct from the role colours, and with enough contrast against the card background in both themes.
const CLASS_COLOURS: [u32; 10] =
    [0x25_9494, 0xe0_6a10, 0x8b_5cd6, 0x5c_9c24, 0x8a_8f9c, 0xa8_7a58, 0xd1_4545, 0x9c_9400, 0x2a_9fd0, 0xc4_60c4];

impl Ink {
    /// The CSS custom property, and the CSS class, of each ink.
    pub const NAMES: [&str; 8] = ["card", "text", "muted", "faint", "train", "validation", "test", "accent"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self.get_token_index()]
    }

    fn get_token_index(self) -> usize {
        match self {
            Self::Card => 0,
            Self::Text => 1,
            Self::Muted | Self::Class(_) => 2,
            Self::Faint => 3,
            Self::Train => 4,
            Self::Validation => 5,
            Self::Test => 6,
            Self::Accent => 7,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Palette([[u8; 3]; Ink::NAMES.len()]);

impl Palette {
    /// `get_token` returns an ink's `#rgb` or `#rrggbb` by name.
    pub fn from_tokens(get_token: impl Fn(&str) -> String) -> Self {
        Self(Ink::NAMES.map(|name| {
            let text = get_token(name);
            let digits = text.trim().trim_start_matches('#');
            let value = u32::from_str_radix(digits, 16).unwrap_or(0x80_8080);
            match digits.len() {
                3 => [8, 4, 0].map(|shift| (value >> shift & 0xf) as u8 * 17),
                _ => [16, 8, 0].map(|shift| (value >> shift) as u8),
            }
        }))
    }

    /// Linear interpolation from `ink` to `other` by `weight`, from 0 to 1.
    pub fn mix(&self, ink: Ink, other: Ink, weight: f64) -> [u8; 3] {
        let (base, other) = (self.get_rgb(ink), self.get_rgb(other));
        [0, 1, 2].map(|channel| {
            (f64::from(base[channel]) * (1.0 - weight) + f64::from(other[channel]) * weight).round() as u8
        })
    }

    pub fn get_rgb(&self, ink: Ink) -> [u8; 3] {
        if let Ink::Class(class) = ink {
            [16, 8, 0].map(|shift| (CLASS_COLOURS[class] >> shift) as u8)
        } else {
            self.0[ink.get_token_index()]
        }
    }
}
