//! Messages and number formats in the current language. The messages are in `assets/locales`.

mod catalogue;
pub mod date;
mod language;
mod markup;
mod message;
pub mod number;
mod slots;
mod typed_number;

pub use catalogue::{Catalogue, CatalogueError};
pub use language::{LANGUAGES, Language};
pub use markup::{extract_headline, from_markup, split_headline, split_spans, strip_markup};
pub use message::{Msg, Slot, msg};
pub use typed_number::TypedNumber;

use crate::t;

/// Long enough to identify an invalid value.
const MAX_QUOTED_LENGTH: usize = 40;

pub fn capitalize(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Wraps user text in quotation marks, truncated to [`MAX_QUOTED_LENGTH`] characters.
pub fn quote_text(value: &str) -> String {
    let prefix: String = value.chars().filter(|character| *character >= ' ').take(MAX_QUOTED_LENGTH).collect();
    t!(quoted, text = if value.chars().nth(MAX_QUOTED_LENGTH).is_some() { prefix + "…" } else { prefix })
}

/// Joins the non-empty `sentences` with spaces.
pub fn join_sentences(sentences: &[String]) -> String {
    join_non_empty(sentences, " ")
}

/// Like `join`, but skips empty `parts`.
pub fn join_non_empty(parts: &[String], separator: &str) -> String {
    parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// Returns `text()` if `condition` is true, or else the empty string, which [`join_sentences`] skips.
pub fn format_if(condition: bool, text: impl FnOnce() -> String) -> String {
    if condition { text() } else { String::new() }
}

/// "a, b and c". Items beyond `max_count` are only counted: "a, b and 4 more".
pub fn format_list(items: &[String], max_count: usize) -> String {
    match items {
        [] | [_] => items.concat(),
        _ if items.len() > max_count => {
            let shown_count = (max_count - 1).max(1);
            t!(list_more, first = items[..shown_count].join(", "), more = items.len() - shown_count)
        }
        [first @ .., last] => t!(list_and, first = first.join(", "), last = *last),
    }
}
