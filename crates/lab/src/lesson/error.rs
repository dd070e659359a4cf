//! An error in a lesson's files, with a localized message for its author.

use std::fmt;

use lessons::{MAX_BYTES, MAX_FILES, PackageFault};
use serde::{Deserialize, Serialize};

use crate::i18n::quote_text;
use crate::t;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonError {
    pub(super) location: String,
    pub(super) message: String,
    /// A warning reports something that may be intentional, and does not prevent exporting the lesson.
    pub is_warning: bool,
}

impl LessonError {
    pub fn in_file(file: &str, message: String) -> Self {
        Self { location: file.into(), message, is_warning: false }
    }

    pub(super) fn at_line(file: &str, error: &texts::Fault) -> Self {
        let message = error.message.chars().filter(|character| *character >= ' ').take(300).collect();
        Self { location: t!(place_line, file = file, line = error.line.to_string()), message, is_warning: false }
    }

    pub(super) fn in_step(file: &str, number: usize, name: &str, message: String) -> Self {
        Self {
            location: t!(place_step, file = file, number = number, name = quote_text(name)),
            message,
            is_warning: false,
        }
    }
}

impl fmt::Display for LessonError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.location, self.message)
    }
}

pub fn describe_package_error(error: &PackageFault) -> String {
    match error {
        PackageFault::TooLarge => t!(package_too_large, files = MAX_FILES, megabytes = MAX_BYTES / 1_000_000),
        PackageFault::BadArchive => t!(package_bad_archive),
        PackageFault::Unreadable(name) => t!(package_unreadable, name = quote_text(name)),
        PackageFault::Twice(name) => t!(package_twice, name = quote_text(name)),
    }
}
