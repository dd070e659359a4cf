//! The files of translations, and the index of lessons.
//!
//! They are parsed in a worker, so that the first screen need not carry a TOML parser.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum FileKind {
    /// The lessons' names in each part of the course, as a `Vec<Vec<String>>`.
    Index,
    Messages,
}

/// A translation: each message by its name.
pub type Messages = BTreeMap<String, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub line: usize,
    pub message: String,
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        Fault { line: 1 + before.matches('\n').count(), message: error.message().into() }
    })
}

/// A blank line in an index starts a new part.
pub fn parts(index: &str) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = index.lines().collect();
    let parts = lines.split(|line| line.trim().is_empty()).filter(|part| !part.is_empty());
    parts.map(|part| part.iter().flat_map(|line| line.split_ascii_whitespace()).collect()).collect()
}

/// A `Result` of that kind's type and a [`Fault`], encoded for its way to the page.
pub fn encoded(text: &str, kind: FileKind) -> postcard::Result<Vec<u8>> {
    match kind {
        FileKind::Index => postcard::to_allocvec(&Ok::<_, Fault>(parts(text))),
        FileKind::Messages => postcard::to_allocvec(&parse::<Messages>(text)),
    }
}
