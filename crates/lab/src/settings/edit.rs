//! The user's edits to the points, in link syntax: `m3:0.1:-0.2`, `a0.5:0.3`, `d7`.

use super::domain::{Domain, parse_decimal};
use crate::t;

pub const MAX_EDITS: usize = 500;
/// A point's id is its row index before any edit. Added points get consecutive ids from this one.
pub const FIRST_ADDED_ID: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Stores an offset, not a position, so that a link does not disclose a file's values.
    Move {
        id: usize,
        by: [f64; 2],
    },
    Add {
        at: [f64; 2],
        class: usize,
    },
    Delete {
        id: usize,
    },
}

pub struct AnyEdit;

impl Domain<Edit> for AnyEdit {
    fn parse(&self, text: &str) -> Option<Edit> {
        let parse_number = |part: &str| parse_decimal(part).filter(|value| value.abs() <= reader::LARGEST_NUMBER);
        let to_index = |value: f64| (value >= 0.0 && value.fract() == 0.0 && value < 1e7).then_some(value as usize);
        let numbers: Vec<f64> = text.get(1..)?.split(':').map(parse_number).collect::<Option<_>>()?;
        match (text.as_bytes()[0], &numbers[..]) {
            (b'm', &[id, dx, dy]) => Some(Edit::Move { id: to_index(id)?, by: [dx, dy] }),
            (b'a', &[x, y]) => Some(Edit::Add { at: [x, y], class: 0 }),
            (b'a', &[x, y, class]) => Some(Edit::Add { at: [x, y], class: to_index(class)? }),
            (b'd', &[id]) => Some(Edit::Delete { id: to_index(id)? }),
            _ => None,
        }
    }

    fn format(&self, edit: &Edit) -> String {
        match *edit {
            Edit::Move { id, by: [dx, dy] } => format!("m{id}:{dx}:{dy}"),
            Edit::Add { at: [x, y], class: 0 } => format!("a{x}:{y}"),
            Edit::Add { at: [x, y], class } => format!("a{x}:{y}:{class}"),
            Edit::Delete { id } => format!("d{id}"),
        }
    }

    fn describe_values(&self) -> String {
        t!(accepts_edit)
    }
}
