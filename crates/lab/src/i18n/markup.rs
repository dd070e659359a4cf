//! Bold and coloured spans in a message.
//!
//! Tags become control characters before a message's slots are filled, so user text is never parsed as a tag.

/// Each tag and its CSS class. A tag's control character is its index plus one; U+0000 ends a span.
const STYLES: [(&str, &str); 4] = [("b", "strong"), ("train", "train"), ("validation", "validation"), ("test", "test")];

pub fn from_markup(markup: &str) -> String {
    if !markup.contains('<') {
        return markup.into();
    }
    STYLES.iter().zip('\u{1}'..).fold(markup.into(), |text, ((tag, _), marker)| {
        text.replace(&format!("<{tag}>"), &marker.to_string()).replace(&format!("</{tag}>"), "\0")
    })
}

/// Splits `text` into spans, each with its CSS class.
pub fn split_spans(text: &str) -> Vec<(Option<&'static str>, &str)> {
    let (mut segments, mut class, mut start) = (Vec::new(), None, 0);
    for (index, marker) in text.bytes().map(usize::from).enumerate().filter(|(_, byte)| *byte <= STYLES.len()) {
        segments.push((class, &text[start..index]));
        (class, start) = (marker.checked_sub(1).map(|style| STYLES[style].1), index + 1);
    }
    segments.push((class, &text[start..]));
    segments.retain(|(_, segment)| !segment.is_empty());
    segments
}

/// Splits a view's summary into its leading bold headline and the remaining text.
pub fn split_headline(text: &str) -> (&str, &str) {
    let (headline, rest) = text.strip_prefix('\u{1}').and_then(|text| text.split_once('\0')).unwrap_or((text, ""));
    (headline, rest.trim_start())
}

/// `text` without its style control characters.
pub fn strip_markup(text: &str) -> String {
    split_spans(text).into_iter().map(|(_, segment)| segment).collect()
}

/// The bold headline of a summary, without the remaining text.
pub fn extract_headline(text: &str) -> String {
    format!("\u{1}{}\0", split_headline(text).0)
}
