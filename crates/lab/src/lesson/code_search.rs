//! Finds hand-in codes in pasted text, where an email client may have wrapped or quoted them.
//!
//! The search joins all Base64 characters of the text, and a code's checksum confirms where it ends.

use std::ops::Range;

use super::hand_in::{DecodedCode, PREFIX};

/// How often a code's Base64 may contain [`PREFIX`] by chance. The bound keeps the search linear in time.
const MAX_INNER_PREFIXES: usize = 2;

pub struct CodeMatch {
    /// The indices of the lines that the code covers. For a damaged code, that is its first line.
    pub lines: Range<usize>,
    /// `None` for a damaged code.
    pub code: Option<DecodedCode>,
}

pub fn find_codes(lines: &[&str]) -> Vec<CodeMatch> {
    let (mut joined, mut line_ends) = (String::new(), Vec::with_capacity(lines.len()));
    for line in lines {
        joined.extend(line.chars().filter(|character| character.is_ascii_alphanumeric() || "-_".contains(*character)));
        line_ends.push(joined.len());
    }
    let find_line = |offset: usize| line_ends.partition_point(|end| *end <= offset);
    let has_prefix: Vec<bool> = lines.iter().map(|line| line.contains(PREFIX)).collect();
    let starts: Vec<usize> = joined.match_indices(PREFIX).map(|(start, _)| start).collect();
    let (mut matches, mut previous_end) = (Vec::new(), 0);
    for (index, &start) in starts.iter().enumerate() {
        let limit = starts.get(index + 1 + MAX_INNER_PREFIXES).copied().unwrap_or(joined.len());
        let (code, line) = (DecodedCode::from_prefix_of(&joined[start..limit]), find_line(start));
        // A prefix inside the previous code, or one formed only by joining the text, is not a damaged code.
        if code.is_some() || (start + PREFIX.len() > previous_end && has_prefix[line]) {
            previous_end = start + code.as_ref().map_or(1, |code| code.length);
            matches.push(CodeMatch { lines: line..find_line(previous_end - 1) + 1, code });
        }
    }
    matches
}
