//! Which keys are active and which controls are visible for the given settings.

use stats::estimator::EstimatorParams;

use super::table::TABLE_KEYS;
use super::{Choice, Domain, Hideable, Key, KeyKind, KeySet, METRICS, Part, SPLITS, Setting, Settings, TaskKind};
use crate::descriptor::families::PARAMETERS;
use crate::descriptor::splitter;

/// The keys that are active in every view.
const PAGE_KEYS: &[Key] = {
    use Key::*;
    &[
        View, Copy, Settled, Pinned, Looks, Seen, More, Lesson, Step, Guess, Homework, Student, Attempt, Projector,
        Lang, Theme, Embed, Hide,
    ]
};

impl Settings {
    pub fn list_available_options(&self, key: Key) -> Vec<Choice> {
        key.list_options().into_iter().filter(|choice| self.is_option_available(key, choice.name)).collect()
    }

    /// The name of the available option that represents the value of `key`.
    pub fn get_selected_option(&self, key: Key) -> String {
        match key {
            Key::Sweep => Setting::Sweep(self.find_swept_hyperparameter().map(|entry| entry.parameter)).to_text(),
            Key::Metric => Setting::Metric(Some(self.get_metric())).to_text(),
            _ => self.get(key).to_text(),
        }
    }

    /// Whether `option` of `key` is valid with the current settings.
    fn is_option_available(&self, key: Key, option: &str) -> bool {
        match key {
            Key::Split => SPLITS.parse(option).is_some_and(|strategy| {
                strategy.resamples || strategy.always_seals || !self.get_view_descriptor().needs_final_test
            }),
            Key::Metric => METRICS.parse(option).is_some_and(|metric| self.supports_metric(metric)),
            Key::Sweep => {
                PARAMETERS.parse(option).is_some_and(|parameter| self.list_sweepable_parameters().contains(&parameter))
            }
            _ => true,
        }
    }

    /// The keys that the data source reads.
    pub fn list_data_keys(&self) -> KeySet {
        let shared = if self.is_table() { TABLE_KEYS } else { &[Key::N, Key::Noise, Key::Seed, Key::Useless] };
        KeySet::new(shared).with(self.get_source().keys).with(&[Key::Data])
    }

    /// The keys that the metric reads.
    pub fn list_scoring_keys(&self) -> KeySet {
        let classifies = self.get_task_kind() == TaskKind::Classification;
        let keys = KeySet::new(&[Key::Metric]).with_if(classifies, &[Key::Positive]);
        keys.with_if(classifies && !self.get_metric().uses_ranking(), &[Key::Threshold])
    }

    /// The keys that the view's splitter reads.
    pub fn list_split_keys(&self) -> KeySet {
        let config = self.get_split_config();
        let has_groups = self.is_table() || self.is_generated_with(|generator| generator.has_groups);
        let has_random_inner_folds =
            !config.respects_time_order() && self.get_model_pair().into_iter().any(EstimatorParams::is_tuned);
        KeySet::new(splitter::describe(config.strategy).keys)
            .with_if(config.has_final_test(), &[Key::Final, Key::Open])
            .with_if(config.strategy.resamples, &[Key::Seal])
            .with_if(config.can_shuffle(), &[Key::Shuffle])
            .with_if(config.can_stratify(), &[Key::Stratify])
            .with_if(config.is_random() || has_random_inner_folds, &[Key::State])
            .with_if(config.strategy.can_keep_groups() && has_groups, &[Key::Group])
    }

    /// The keys of the data source, the metric and a splitter that the user chooses.
    pub fn list_experiment_keys(&self) -> KeySet {
        (self.list_data_keys() | self.list_scoring_keys() | self.list_split_keys()).with(&[Key::Split])
    }

    /// The keys that have an effect with these settings.
    pub fn list_active_keys(&self) -> KeySet {
        (self.get_view_descriptor().list_keys)(self).with(PAGE_KEYS).with_if(self.page.projector, &[Key::Cover])
    }

    pub fn is_key_active(&self, key: Key) -> bool {
        self.list_active_keys().contains(key)
    }

    /// The active keys that the link does not hide.
    pub fn list_visible_keys(&self) -> KeySet {
        let mut keys = self.list_active_keys();
        for hidden in &self.page.hide {
            keys = match *hidden {
                // The squares are another way to draw the residuals, so they are hidden with them.
                Hideable::Control(Key::Errors) => keys.without(&[Key::Errors, Key::Squares]),
                Hideable::Control(key) => keys.without(&[key]),
                Hideable::Part(Part::Panel(side)) if self.get_view_descriptor().has_model_panels => {
                    keys.without(&[side.to_slot().key()])
                }
                Hideable::Part(_) => keys,
            };
        }
        // An embed has no tabs, so it must not navigate to another view.
        if self.page.embed { keys.without(&[Key::View]) } else { keys }
    }

    /// The keys whose controls are on the page with these settings.
    pub fn list_controls(&self) -> Vec<Key> {
        use Key::{
            Csv, Dates, Decimal, Equation, Errors, Header, Open, Overlay, Projector, Round, Src, Table, Theme, Truth,
            Zoom,
        };
        let keys_without_control = [Src, Csv, Key::Sideways, Header, Decimal, Dates];
        let display_controls = [
            Key::Edit,
            Key::Closed,
            Open,
            Round,
            Overlay,
            Zoom,
            Errors,
            Key::Squares,
            Truth,
            Key::Intervals,
            Equation,
            Table,
            Key::Coefficients,
            Key::XScale,
            Key::YScale,
            Key::Shading,
            Key::Rings,
            Key::Beside,
            Projector,
            Theme,
        ];
        let has_control = |key: &Key| {
            if key.kind() == KeyKind::Display {
                display_controls.contains(key)
            } else {
                !keys_without_control.contains(key)
            }
        };
        self.list_active_keys().to_vec().into_iter().filter(has_control).collect()
    }
}
