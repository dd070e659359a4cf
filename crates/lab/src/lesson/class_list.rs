//! Parses pasted text, either hand-in codes or a roster, into a list of students.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Lesson;
use super::code_search::find_codes;
use super::hand_in::{CodeError, HandIn};
use crate::i18n::{Msg, msg, quote_text};
use crate::settings::Key;
use crate::t;

pub const MAX_STUDENTS: usize = 2000;
pub const MAX_TEXT_BYTES: usize = 5_000_000;
/// Further skipped lines are only counted.
const MAX_LISTED_LINES: usize = 25;

/// The kind of text that the teacher has pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassInputKind {
    Codes,
    /// One name on each line.
    Roster,
}

pub struct ClassList {
    pub input_kind: ClassInputKind,
    /// Each distinct hand-in, in the order of the text.
    pub hand_ins: Vec<HandIn>,
    /// Messages about skipped lines, duplicate students and exceeded limits.
    pub warnings: Vec<String>,
}

/// A line's index, and its hand-in or the reason to skip it.
type Entry = (usize, Result<HandIn, Msg>);

impl ClassList {
    /// A roster must be in Unicode's NFC, as a name that a student types is.
    /// A roster must be in NFC, as the name that a student types is.
    pub fn parse(text: &str, kind: ClassInputKind, lesson: &Lesson) -> Self {
        let without_students = |messages| Self { input_kind: kind, hand_ins: Vec::new(), warnings: messages };
        let reject = |reason: String| without_students(vec![reason]);
        if text.len() > MAX_TEXT_BYTES {
            return reject(t!(class_text_too_long, megabytes = MAX_TEXT_BYTES / 1_000_000));
        }
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let entries = match kind {
            ClassInputKind::Codes => parse_codes(&lines, lesson),
            ClassInputKind::Roster => parse_roster(&lines, lesson),
        };
        let (mut list, mut skipped_count) = (without_students(Vec::new()), 0);
        let (mut seen_entries, mut seen_students) = (HashSet::new(), HashSet::new());
        for (index, entry) in entries {
            // The seed without an attempt is the same for every spelling of a name.
            let identify_student = |hand_in: HandIn| {
                Ok((lesson.assign_homework(&hand_in.student, 0).compute_seed().ok_or(msg::not_a_name)?, hand_in))
            };
            let line_number = || (index + 1).to_string();
            let to_entry_text = |hand_in: &HandIn| match kind {
                ClassInputKind::Codes => hand_in.encode(lesson),
                ClassInputKind::Roster => lines[index].to_owned(),
            };
            match entry.and_then(identify_student) {
                Ok((student, hand_in)) if seen_entries.insert(to_entry_text(&hand_in)) => {
                    if !seen_students.insert(student.to_string()) {
                        list.warnings.push(t!(
                            student_twice,
                            line = line_number(),
                            name = quote_text(&hand_in.student)
                        ));
                    }
                    list.hand_ins.push(hand_in);
                }
                Ok(_) => {}
                Err(reason) => {
                    skipped_count += 1;
                    if skipped_count <= MAX_LISTED_LINES {
                        let text = quote_text(lines[index]);
                        list.warnings.push(t!(line_skipped, line = line_number(), text = text, reason = reason.text()));
                    }
                }
            }
            if seen_students.len() > MAX_STUDENTS {
                return reject(t!(too_many_students, most = MAX_STUDENTS));
            }
        }
        if skipped_count > MAX_LISTED_LINES {
            list.warnings.push(t!(more_lines_skipped, lines = skipped_count - MAX_LISTED_LINES));
        }
        list
    }
}

/// Lines without a code come last, so that an email's prose cannot use up `MAX_LISTED_LINES` before a damaged code.
fn parse_codes(lines: &[&str], lesson: &Lesson) -> Vec<Entry> {
    let mut is_unmatched: Vec<bool> = lines.iter().map(|line| line.contains(char::is_alphanumeric)).collect();
    let mut entries = Vec::new();
    for code_match in find_codes(lines) {
        is_unmatched[code_match.lines.clone()].fill(false);
        let hand_in = code_match.code.ok_or(CodeError::Damaged).and_then(|code| code.check_lesson(lesson));
        let describe_error = |error| match error {
            CodeError::Damaged => msg::code_damaged,
            CodeError::OtherLesson => msg::code_of_other_lesson,
        };
        entries.push((code_match.lines.start, hand_in.map_err(describe_error)));
    }
    entries.extend((0..lines.len()).filter(|&index| is_unmatched[index]).map(|index| (index, Err(msg::code_absent))));
    entries
}

fn parse_roster(lines: &[&str], lesson: &Lesson) -> Vec<Entry> {
    let mut is_name: Vec<bool> = lines.iter().map(|line| Key::Student.parse(line).is_ok()).collect();
    for code_match in find_codes(lines).into_iter().filter(|code_match| code_match.code.is_some()) {
        is_name[code_match.lines].fill(false);
    }
    let parse_line = |index: usize| is_name[index].then(|| HandIn::new(lesson, lines[index], 0)).ok_or(msg::not_a_name);
    (0..lines.len()).filter(|&index| !lines[index].is_empty()).map(|index| (index, parse_line(index))).collect()
}
