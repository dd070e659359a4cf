//! The groups of settings, and their defaults. `docs/links.md` explains each key.

use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;

use super::{DataKind, Edit, Hideable, Leak, Section, Theme, Vary};
use crate::i18n::Language;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataSettings {
    pub kind: DataKind,
    pub n: usize,
    pub noise: f64,
    pub slope: f64,
    pub intercept: f64,
    pub rare: usize,
    pub visits: usize,
    pub useless: usize,
    pub seed: u32,
}

impl Default for DataSettings {
    fn default() -> Self {
        Self {
            kind: DataKind::Line,
            n: 20,
            noise: 0.25,
            slope: 1.0,
            intercept: 0.0,
            rare: 30,
            visits: 1,
            useless: 0,
            seed: 111,
        }
    }
}

/// A table's source and parse options. The reader infers the options that are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableSettings {
    pub file: String,
    /// Distinguishes files with the same name that were opened in one browser tab.
    pub copy: Option<u32>,
    pub src: String,
    pub csv: String,
    pub x: Vec<String>,
    pub y: String,
    pub classify: Option<bool>,
    pub sideways: Option<bool>,
    pub header: Option<bool>,
    pub decimal_comma: Option<bool>,
    pub day_first: Option<bool>,
    pub sheet: String,
    pub names_line: Option<usize>,
    pub words: Vec<String>,
    pub numbers: Vec<String>,
    pub reversed: Vec<reader::Guess>,
    pub impute_missing: bool,
    /// The group column: rows with equal values stay on one side of a split. Simulated patients have one too.
    pub group: String,
    /// Whether the rows keep the roles that an exported file lists.
    pub pinned: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditSettings {
    pub list: Vec<Edit>,
    /// The number of edits made before the last reshuffle.
    pub settled: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModelSettings {
    pub a: EstimatorParams,
    pub b: EstimatorParams,
    /// Empty for Select's default candidates.
    pub candidates: Vec<EstimatorParams>,
    pub choice: Option<EstimatorParams>,
    /// The model in the editor of Select or Contest.
    pub next: Option<EstimatorParams>,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self {
            a: EstimatorParams::from_degree(1),
            b: EstimatorParams::from_degree(5),
            candidates: Vec::new(),
            choice: None,
            next: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FinalTestSettings {
    pub open: bool,
    pub looks: usize,
    /// Whether Select shows its choice refitted on all rows.
    pub refit: bool,
}

/// The parameters of Luck and Leaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StudySettings {
    pub vary: Vary,
    pub leak: Leak,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContestSettings {
    pub public: usize,
    pub entries: Vec<EstimatorParams>,
    pub closed: bool,
}

impl Default for ContestSettings {
    fn default() -> Self {
        Self { public: 10, entries: Vec::new(), closed: false }
    }
}

/// Display options, which affect no score.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplaySettings {
    /// 1-based; 0 is the refit on all rows.
    pub fold: usize,
    pub overlay: bool,
    pub zoom: bool,
    pub errors: bool,
    pub squares: bool,
    pub truth: bool,
    pub intervals: bool,
    pub equation: bool,
    pub coefficients: bool,
    pub table: bool,
    pub edit: bool,
    pub more: Vec<Section>,
}

impl DisplaySettings {
    pub fn set_expanded(&mut self, section: Section, is_expanded: bool) {
        if is_expanded != self.more.contains(&section) {
            self.more.retain(|other| *other != section);
            self.more.extend(is_expanded.then_some(section));
        }
    }
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self {
            fold: 0,
            overlay: false,
            zoom: false,
            errors: true,
            squares: false,
            truth: true,
            intervals: false,
            equation: false,
            coefficients: false,
            table: false,
            edit: false,
            more: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonSettings {
    /// Empty outside a lesson.
    pub name: String,
    /// 1-based.
    pub step: usize,
    pub guess: String,
}

impl Default for LessonSettings {
    fn default() -> Self {
        Self { name: String::new(), step: 1, guess: String::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HomeworkSettings {
    pub number: Option<u32>,
    pub student: String,
    /// Identifies one attempt in a course platform, and is part of the seed. 0 means none.
    pub attempt: u32,
}

/// Page-level settings, which Reset and lesson steps preserve.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageSettings {
    pub projector: bool,
    pub cover: bool,
    pub language: Option<&'static Language>,
    pub theme: Option<Theme>,
    pub embed: bool,
    pub hide: Vec<Hideable>,
}
