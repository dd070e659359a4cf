//! The table of link keys, from which links, validation, controls and hiding are derived.

use reader::{Guess, MAX_COLUMNS, MAX_FEATURES};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use stats::estimator::EstimatorParams;
use stats::metric::Metric;
use stats::splitter::Strategy;

use super::choices::*;
use super::curves::{AXIS_SCALES, AnyPin, AxisScale, CURVE_KINDS, CurveKind, MAX_PINS, Pin, SIDE_CHARTS, SideChart};
use super::domain::NumberKind::{Count, Decimal, Hundredths, Integer, Percent, Real};
use super::domain::{
    AnyLanguage, Choice, Domain, Flag, Lines, ListOf, Name, NumberRange, Optional, Text, create_range,
};
use super::edit::{AnyEdit, Edit, MAX_EDITS};
use super::parts::{AnyHideable, Hideable};
use super::{DATA, DataKind, METRICS, Rejected, SPLITS, Settings, View};
use crate::descriptor::estimator::AnyModel;
use crate::descriptor::families::{MAX_COEFFICIENT, PARAMETERS, Parameter};
use crate::i18n::{Language, Msg, msg};
use crate::views::VIEWS;

/// What a key changes. Shared links write keys explicitly, except for the kind `Display`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    Data,
    Points,
    Split,
    Model,
    Display,
}

/// Each line gives a key's variant, link name, kind, field, type, domain, label and help text.
macro_rules! keys {
    ($($key:ident $name:literal $kind:ident $($field:ident).+: $type:ty, $domain:expr, $label:ident $help:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($key,)+
        }

        /// A key with a value.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Setting {
            $($key($type),)+
        }

        impl Setting {
            pub fn key(&self) -> Key {
                match self {
                    $(Self::$key(_) => Key::$key,)+
                }
            }

            /// Formats the value in link syntax.
pub fn to_text(&self) -> String {
                match self {
                    $(Self::$key(value) => Domain::<$type>::format(&$domain, value),)+
                }
            }
        }

        impl Settings {
            pub fn get(&self, key: Key) -> Setting {
                match key {
                    $(Key::$key => Setting::$key(Clone::clone(&self.$($field).+)),)+
                }
            }

            /// Stores a value without validation or dependent updates.
pub(super) fn set_unchecked(&mut self, setting: Setting) {
                match setting {
                    $(Setting::$key(value) => self.$($field).+ = value,)+
                }
            }
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)+];
            const METADATA: &[(&str, KeyKind, Msg, Msg)] = &[$(($name, KeyKind::$kind, msg::$label, msg::$help),)+];

            /// Parses a value from a link or a form control.
            pub fn parse(self, text: &str) -> Result<Setting, Rejected> {
                let setting = match self {
                    $(Self::$key => $domain.parse(text).map(Setting::$key),)+
                };
                setting.ok_or_else(|| Rejected { key: self, value: text.into() })
            }

            /// Describes the valid values, to complete the message "… accepts".
pub fn describe_values(self) -> String {
                match self {
                    $(Self::$key => Domain::<$type>::describe_values(&$domain),)+
                }
            }

pub fn get_range(self) -> Option<NumberRange> {
                match self {
                    $(Self::$key => Domain::<$type>::get_range(&$domain),)+
                }
            }

pub fn list_options(self) -> Vec<Choice> {
                match self {
                    $(Self::$key => Domain::<$type>::list_options(&$domain),)+
                }
            }
        }
    };
}

pub const MAX_GENERATED_ROWS: usize = 10_000;
pub const MAX_LOOKS: usize = 1_000_000;
pub const MAX_CANDIDATES: usize = 32;
/// Keeps generated data within `MAX_FEATURES`, so that any export can be loaded again.
const MAX_NOISE_FEATURES: usize = MAX_FEATURES - 2;
pub const MAX_INLINE_BYTES: usize = 12_000;
/// Enough for a link that holds a table of `MAX_INLINE_BYTES`, all percent-encoded.
const MAX_OWN_LINK_BYTES: usize = 100_000;
const SEEDS: NumberRange = create_range(0.0, u32::MAX as f64, Integer);
pub const SWEEP_BOUNDS: NumberRange = create_range(0.0, MAX_COEFFICIENT, Real);

keys! {
    View "view" Display view: View, VIEWS, view view;

    Data "data" Data data.kind: DataKind, DATA, data data_help;
    N "n" Data data.n: usize, create_range(4.0, MAX_GENERATED_ROWS as f64, Count), points points_help;
    Noise "noise" Data data.noise: f64, create_range(0.0, 1.0, Hundredths), noise noise_help;
    Slope "slope" Data data.slope: f64, create_range(-5.0, 5.0, Decimal), slope slope_help;
    Intercept "intercept" Data data.intercept: f64, create_range(-5.0, 5.0, Decimal), intercept intercept_help;
    Rare "rare" Data data.rare: usize, create_range(1.0, 50.0, Percent), rare rare_help;
    Visits "visits" Data data.visits: usize, create_range(1.0, 20.0, Integer), visits visits_help;
    Useless "useless" Data data.useless: usize, create_range(0.0, MAX_NOISE_FEATURES as f64, Integer), useless useless_help;
    Public "public" Data contest.public: usize, create_range(2.0, 200.0, Count), public public_help;
    Seed "seed" Data data.seed: u32, SEEDS, seed seed_help;

    File "file" Display table.file: String, Text(1000), data_file data_file_help;
    Copy "copy" Display table.copy: Option<u32>, Optional(SEEDS), data_file data_file_help;
    Src "src" Data table.src: String, Text(1000), data_file data_file_help;
    X "x" Data table.x: Vec<String>, Lines(MAX_FEATURES), x x_help;
    Y "y" Data table.y: String, Text(1000), y y_help;
    Task "task" Data table.classify: Option<bool>, Optional(TASKS), task task_help;
    Sideways "sideways" Data table.sideways: Option<bool>, Optional(Flag), corrections corrections;
    Header "header" Data table.header: Option<bool>, Optional(Flag), header header;
    Decimal "decimal" Data table.decimal_comma: Option<bool>, Optional(DECIMAL_SEPARATORS), data_file data_file_help;
    Dates "dates" Data table.day_first: Option<bool>, Optional(DATE_ORDERS), data_file data_file_help;
    Sheet "sheet" Data table.sheet: String, Text(1000), sheet sheet;
    Names "names" Data table.names_line: Option<usize>, Optional(create_range(1.0, 1e7, Integer)), names_line names_line;
    Words "words" Data table.words: Vec<String>, Lines(MAX_COLUMNS), kind_words kind_words;
    Numbers "numbers" Data table.numbers: Vec<String>, Lines(MAX_COLUMNS), kind_numbers kind_numbers;
    Reread "reread" Data table.reversed: Vec<Guess>, ListOf(HEURISTICS, 5), corrections corrections;
    Gaps "gaps" Data table.impute_missing: bool, MISSING_VALUE_STRATEGIES, fill_gaps fill_gaps_help;

    Edits "edits" Points edits.list: Vec<Edit>, ListOf(AnyEdit, MAX_EDITS), edits edits_help;
    Settled "settled" Display edits.settled: usize, create_range(0.0, MAX_EDITS as f64, Integer), edits edits_help;
    Pinned "pinned" Display table.pinned: bool, Flag, edits edits_help;
    Edit "edit" Display display.edit: bool, Flag, edit edit_help;

    A "a" Model models.a: EstimatorParams, AnyModel, model_a model_help;
    B "b" Model models.b: EstimatorParams, AnyModel, model_b model_help;

    Metric "metric" Model scoring.metric: Option<Metric>, Optional(METRICS), metric metric_help;
    Positive "positive" Model scoring.positive: String, Text(1000), positive positive_help;
    Threshold "threshold" Model scoring.threshold: usize, create_range(1.0, 99.0, Percent), threshold threshold_help;
    Candidates "candidates" Model models.candidates: Vec<EstimatorParams>, ListOf(AnyModel, MAX_CANDIDATES), candidates candidates_help;
    Choice "choice" Model models.choice: Option<EstimatorParams>, Optional(AnyModel), choice choice_help;
    Next "next" Display models.next: Option<EstimatorParams>, Optional(AnyModel), next_candidate model_help;
    Refit "refit" Display final_test.refit: bool, Flag, refit refit_help;
    Vary "vary" Model study.vary: Vary, VARIED_SEEDS, vary vary_help;

    Curve "curve" Model curves.kind: CurveKind, CURVE_KINDS, curve curve_help;
    Sweep "sweep" Model curves.sweep.parameter: Option<Parameter>, Optional(PARAMETERS), sweep sweep;
    SweepFrom "from" Model curves.sweep.from: Option<f64>, Optional(SWEEP_BOUNDS), sweep_from sweep_from_help;
    SweepTo "to" Model curves.sweep.to: Option<f64>, Optional(SWEEP_BOUNDS), sweep_to sweep_to_help;
    Pins "pins" Model curves.pins: Vec<Pin>, ListOf(AnyPin, MAX_PINS), pins pins_help;
    XScale "xscale" Display curves.sweep.scale: Option<AxisScale>, Optional(AXIS_SCALES), x_scale x_scale_help;
    YScale "yscale" Display curves.score_scale: Option<AxisScale>, Optional(AXIS_SCALES), y_scale y_scale_help;
    Shading "shading" Display curves.shading: bool, Flag, shading shading_help;
    Rings "rings" Display curves.rings: bool, Flag, rings rings_help;
    Beside "beside" Display curves.side_chart: SideChart, SIDE_CHARTS, beside beside_help;
    Leak "leak" Model study.leak: Leak, LEAKS, leak leak;
    Entries "entries" Model contest.entries: Vec<EstimatorParams>, ListOf(AnyModel, MAX_CANDIDATES), submit submit;
    Closed "closed" Display contest.closed: bool, Flag, close_contest close_contest;

    Split "split" Split split.strategy: Strategy, SPLITS, split split_help;
    Test "test" Split split.test_percent: usize, create_range(1.0, 90.0, Percent), test_share test_share_help;
    Val "val" Split split.validation_percent: usize, create_range(1.0, 45.0, Percent), validation_share validation_share_help;
    Final "final" Split split.final_percent: usize, create_range(1.0, 45.0, Percent), final_share final_share_help;
    K "k" Split split.fold_count: usize, create_range(2.0, 20.0, Integer), folds folds_help;
    Repeats "repeats" Split split.repeats: usize, create_range(1.0, 1000.0, Count), repeats repeats_help;
    Seal "seal" Split split.seal: bool, Flag, seal seal_help;
    Shuffle "shuffle" Split split.shuffle: bool, Flag, shuffle shuffle_help;
    Stratify "stratify" Split split.stratify: bool, Flag, stratify stratify_help;
    Group "group" Split table.group: String, Text(1000), group group_help;
    State "state" Split split.random_state: u32, SEEDS, state state_help;

    Open "open" Display final_test.open: bool, Flag, open_final open_final_help;
    Looks "looks" Display final_test.looks: usize, create_range(0.0, MAX_LOOKS as f64, Integer), looks looks_help;
    Round "round" Display display.fold: usize, create_range(0.0, 1e6, Integer), round round_help;
    Overlay "overlay" Display display.overlay: bool, Flag, overlay overlay_help;
    Zoom "zoom" Display display.zoom: bool, Flag, zoom zoom_help;
    Errors "errors" Display display.errors: bool, Flag, errors errors_help;
    Squares "squares" Display display.squares: bool, Flag, squares squares_help;
    Truth "truth" Display display.truth: bool, Flag, truth truth_help;
    Intervals "intervals" Display display.intervals: bool, Flag, intervals intervals_help;
    Equation "equation" Display display.equation: bool, Flag, equation equation_help;
    Coefficients "coefficients" Display display.coefficients: bool, Flag, coefficients coefficients_switch_help;
    Table "table" Display display.table: bool, Flag, table table_help;

    More "more" Display display.more: Vec<Section>, ListOf(SECTIONS, 20), more more;
    Lesson "lesson" Display lesson.name: String, Name, lessons lessons;
    Step "step" Display lesson.step: usize, create_range(1.0, 100.0, Integer), lessons lessons;
    Guess "guess" Display lesson.guess: String, Name, lessons lessons;
    Homework "homework" Display homework.number: Option<u32>, Optional(SEEDS), homework homework;
    Student "student" Display homework.student: String, Text(200), student student;
    Attempt "attempt" Display homework.attempt: u32, SEEDS, homework homework;
    Projector "projector" Display page.projector: bool, Flag, projector projector_help;
    Cover "cover" Display page.cover: bool, Flag, cover cover;
    Lang "lang" Display page.language: Option<&'static Language>, Optional(AnyLanguage), language language;
    Theme "theme" Display page.theme: Option<Theme>, Optional(THEMES), theme theme_help;
    Embed "embed" Display page.embed: bool, Flag, embed embed_help;
    Hide "hide" Display page.hide: Vec<Hideable>, ListOf(AnyHideable, 100), hide hide_help;
    Seen "seen" Display seen_models: Vec<EstimatorParams>, ListOf(AnyModel, 2), looks looks_help;
    Own "own" Display own_link: String, Text(MAX_OWN_LINK_BYTES), leak leak;
    Csv "csv" Data table.csv: String, Text(MAX_INLINE_BYTES), data_file data_file_help;
}

impl Key {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::METADATA[self as usize].0
    }

    pub fn kind(self) -> KeyKind {
        Self::METADATA[self as usize].1
    }

    pub fn label(self) -> Msg {
        Self::METADATA[self as usize].2
    }

    /// A one-line explanation.
    pub fn help(self) -> Msg {
        Self::METADATA[self as usize].3
    }
}

/// A setting is serialized as its link name and value.
impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.key().name(), self.to_text()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, text) = <(String, String)>::deserialize(deserializer)?;
        Key::from_name(&name).and_then(|key| key.parse(&text).ok()).ok_or_else(|| de::Error::custom(name))
    }
}
