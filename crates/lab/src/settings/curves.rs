//! The settings of Curves: which chart leads, its axes, and its pinned curves.

use stats::splitter::Strategy;

use super::domain::{Domain, OneOf, create_choice, one_of};
use super::{Key, SPLITS, Section, Setting, Settings};
use crate::descriptor::estimator::Hyperparameter;
use crate::descriptor::families::Parameter;
use crate::descriptor::param_range::{SweepRequest, find_swept, list_sweepable};
use crate::i18n::msg;
use crate::t;

pub const MAX_PINS: usize = 10;
/// What a pin keeps beside its split strategy. It follows every other setting.
pub const PIN_KEYS: [Key; 9] =
    [Key::N, Key::Noise, Key::Seed, Key::Test, Key::K, Key::Repeats, Key::Shuffle, Key::Stratify, Key::State];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CurveKind {
    #[default]
    Validation,
    Learning,
    Variance,
}

pub const CURVE_KINDS: OneOf<CurveKind> = one_of! {
    CurveKind::Validation => create_choice("validation", msg::term_validation_curve, msg::term_validation_curve_help),
    CurveKind::Learning => create_choice("learning", msg::term_learning_curve, msg::term_learning_curve_help),
    CurveKind::Variance => create_choice("variance", msg::term_bias_variance, msg::term_bias_variance_help),
};

/// The chart beside the validation curve of a penalty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SideChart {
    Fit,
    #[default]
    Path,
}

pub const SIDE_CHARTS: OneOf<SideChart> = one_of! {
    SideChart::Fit => create_choice("fit", msg::legend_fit, msg::legend_fit),
    SideChart::Path => create_choice("path", msg::term_path, msg::term_path_help),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AxisScale {
    Linear,
    Logarithmic,
}

pub const AXIS_SCALES: OneOf<AxisScale> = one_of! {
    AxisScale::Linear => create_choice("linear", msg::scale_linear, msg::scale_linear),
    AxisScale::Logarithmic => create_choice("log", msg::scale_log, msg::scale_log),
};

#[derive(Clone, Debug, PartialEq)]
pub struct CurveSettings {
    pub kind: CurveKind,
    pub side_chart: SideChart,
    pub sweep: SweepRequest,
    pub score_scale: Option<AxisScale>,
    pub shading: bool,
    pub rings: bool,
    pub pins: Vec<Pin>,
}

impl Default for CurveSettings {
    fn default() -> Self {
        Self {
            kind: CurveKind::default(),
            side_chart: SideChart::default(),
            sweep: SweepRequest::default(),
            score_scale: None,
            shading: true,
            rings: true,
            pins: Vec::new(),
        }
    }
}

/// The data and the split of a validation curve that stays in the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    strategy: Strategy,
    /// Those of `PIN_KEYS` that have an effect and are off their defaults.
    changes: Vec<Setting>,
}

/// A link writes a pin as its split, and then keys with their values: `kfold:k:10:state:3`.
pub struct AnyPin;

impl Domain<Pin> for AnyPin {
    fn parse(&self, text: &str) -> Option<Pin> {
        let parts: Vec<&str> = text.split(':').take(2 + 2 * PIN_KEYS.len()).collect();
        let strategy = SPLITS.parse(parts[0]).filter(|strategy| strategy.holds_out && !strategy.always_seals)?;
        let parse_change =
            |pair: &[&str]| Key::from_name(pair[0]).filter(|key| PIN_KEYS.contains(key))?.parse(pair.get(1)?).ok();
        Some(Pin { strategy, changes: parts[1..].chunks(2).map(parse_change).collect::<Option<_>>()? })
    }

    fn format(&self, pin: &Pin) -> String {
        let append = |text: String, change: &Setting| format!("{text}:{}:{}", change.key().name(), change.to_text());
        pin.changes.iter().fold(SPLITS.format(&pin.strategy), append)
    }

    fn describe_values(&self) -> String {
        t!(accepts_pin, keys = PIN_KEYS.map(Key::name).join(", "))
    }
}

impl Settings {
    /// The hyperparameter of the second model that Curves varies.
    pub fn find_swept_hyperparameter(&self) -> Option<&'static Hyperparameter> {
        Some(find_swept(self.models.b, self.get_task_kind(), self.curves.sweep.parameter)?.1)
    }

    pub fn list_sweepable_parameters(&self) -> Vec<Parameter> {
        let parameters =
            list_sweepable(self.models.b, self.get_task_kind()).into_iter().map(|(_, entry)| entry.parameter);
        parameters.filter(|parameter| *parameter != Parameter::Features || self.count_features() > 1).collect()
    }

    /// The pin of the curve on screen.
    pub fn create_pin(&self) -> Pin {
        let (keys, defaults) = (self.list_experiment_keys(), Self::default());
        let changed = PIN_KEYS.into_iter().filter(|key| keys.contains(*key) && self.get(*key) != defaults.get(*key));
        Pin { strategy: self.split.strategy, changes: changed.map(|key| self.get(key)).collect() }
    }

    /// The settings that give the curve of `pin`. They never have a final test.
    pub fn with_pin(&self, pin: &Pin) -> Self {
        let (mut pinned, defaults) = (self.clone(), Self::default());
        if *pin != self.create_pin() {
            PIN_KEYS
                .into_iter()
                .map(|key| defaults.get(key))
                .chain(pin.changes.clone())
                .for_each(|setting| pinned.set_unchecked(setting));
            if !self.is_table() && pinned.data.seed != self.data.seed {
                pinned.edits.list.clear();
            }
            (pinned.split.strategy, pinned.split.seal) = (pin.strategy, false);
            (pinned.edits.settled, pinned.table.pinned) = (pinned.edits.list.len(), false);
        }
        pinned
    }

    /// Clears a range that was chosen for another hyperparameter.
    pub(super) fn update_sweep_range(&mut self, before: &Self) {
        let get_parameter = |settings: &Self| Some(settings.find_swept_hyperparameter()?.parameter);
        if self.curves.sweep.from.or(self.curves.sweep.to).is_some() && get_parameter(self) != get_parameter(before) {
            (self.curves.sweep.from, self.curves.sweep.to) = (None, None);
        }
    }

    /// `more=learning` is another spelling of `curve=learning`.
    pub(super) fn normalize_curve_kind(&mut self) {
        if self.curves.kind == CurveKind::Validation && self.display.more.contains(&Section::Learning) {
            self.curves.kind = CurveKind::Learning;
        }
    }
}
