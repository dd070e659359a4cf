//! The dependent updates after one key changes.

use stats::splitter::Strategy;

use super::table::TABLE_KEYS;
use super::{DataKind, DataSettings, FinalTestSettings, Key, KeyKind, Section, Settings};

impl Settings {
    pub(super) fn handle_change(&mut self, key: Key, before: &Self) {
        if matches!(key, Key::Data | Key::Y) {
            self.scoring.positive.clear();
        }
        match key {
            Key::Data => (self.table, self.edits, self.own_link, self.curves.pins) = Default::default(),
            Key::Curve => self.display.set_expanded(Section::Learning, false),
            Key::View => self.handle_view_change(before),
            _ if key == Key::Seed || TABLE_KEYS.contains(&key) || (key == Key::Group && self.is_table()) => {
                self.edits.list.clear()
            }
            Key::Student | Key::Attempt => self.handle_student_change(),
            // A threshold is part of a model.
            Key::Threshold | Key::Positive => self.seen_models.clear(),
            Key::Metric => self.seen_models.retain(|params| !params.is_tuned()),
            _ => {}
        }
        // The section would otherwise close while its own slider passes the default.
        if key == Key::Threshold && self.get_view_descriptor().shows_probabilities && self.lesson.name.is_empty() {
            self.display.set_expanded(Section::Confusion, true);
        }
        match key.kind() {
            // Only the contest uses the public rows. Changing their count invalidates a file's pinned roles.
            _ if key == Key::Public => (self.contest.closed, self.table.pinned) = (false, false),
            KeyKind::Data => self.handle_data_change(before),
            KeyKind::Split => self.handle_split_change(key),
            KeyKind::Points => self.contest.closed = false,
            KeyKind::Model | KeyKind::Display => {}
        }
        self.update_sweep_range(before);
        // A feature change leaves the same targets in the final test, so the look count is preserved.
        if matches!(key, Key::X | Key::Useless) {
            self.final_test.looks = before.final_test.looks;
        }
    }

    /// Reopens a closed contest and keeps its entries, since its result was for the old data.
    pub(super) fn handle_data_change(&mut self, before: &Self) {
        self.replace_incompatible_models(before.get_task_kind());
        self.update_default_row_count(before);
        self.reset_final_test();
        self.contest.closed = false;
    }

    fn handle_split_change(&mut self, key: Key) {
        (self.edits.settled, self.table.pinned) = (self.edits.list.len(), false);
        self.final_test.open = false;
        // Show the first fold, since the refit on all rows would not display the split.
        if key == Key::Split && !self.page.hides(Key::Round) {
            self.display.fold = usize::from(self.split.strategy.resamples);
        }
        // The contest has its own split, which depends on no split key but `state`.
        self.contest.closed &= key != Key::State;
    }

    /// A view change must not count as a look, so it seals the final test if the new view would score another model.
    fn handle_view_change(&mut self, before: &Self) {
        let [shown, next] =
            [before, &*self].map(|settings| (settings.get_view_descriptor().list_tested_models)(settings));
        let mut seen = std::mem::take(&mut self.seen_models);
        seen.extend(shown.into_iter().flatten());
        self.final_test.open &= next.iter().all(|params| params.is_some_and(|params| seen.contains(&params)));
        if next.is_empty() {
            self.seen_models = seen;
        }
        self.own_link.clear();
    }

    fn handle_student_change(&mut self) {
        if let Some(seed) = self.compute_student_seed() {
            (self.data.seed, self.split.random_state) = (seed, seed);
        }
        self.clear_results();
    }

    /// Seals the final test, and clears the model choice that opening it fixed.
    fn reset_final_test(&mut self) {
        self.models.choice.take_if(|_| self.final_test.open);
        self.final_test = FinalTestSettings::default();
    }

    /// Clears one student's results, which the next student must not see.
    pub(super) fn clear_results(&mut self) {
        self.reset_final_test();
        (self.contest.closed, self.contest.entries) = Default::default();
    }

    /// Updates a default `n` for the new data source: 20 rows suffice for a curve, but not for a decision boundary.
    fn update_default_row_count(&mut self, before: &Self) {
        let get_default = |settings: &Self| {
            settings
                .get_source()
                .generator
                .as_ref()
                .map_or(DataSettings::default().n, |generator| generator.default_row_count)
        };
        if self.data.n == get_default(before) && self.data.kind != before.data.kind && !self.page.hides(Key::N) {
            self.data.n = get_default(self);
        }
    }

    pub(super) fn infer_data_kind(&mut self) {
        if !(self.table.src.is_empty() && self.table.csv.is_empty()) {
            self.data.kind = DataKind::File;
        }
    }

    /// Corrects invalid combinations of settings.
    pub(super) fn normalize(&mut self) {
        self.infer_data_kind();
        self.normalize_curve_kind();
        let default_metric = self.get_default_metric();
        self.scoring.metric.take_if(|metric| *metric == default_metric);
        self.edits.settled = self.edits.settled.min(self.edits.list.len());
        if self.get_view_descriptor().needs_final_test && !self.split.has_final_test() {
            if self.split.strategy.resamples {
                self.split.seal = true;
            } else {
                self.split.strategy = Strategy::ThreeWay;
            }
        }
        self.final_test.open &= self.split.has_final_test();
        self.final_test.refit &= self.final_test.open;
        if !(self.final_test.open && (self.get_view_descriptor().list_tested_models)(self).is_empty()) {
            self.seen_models.clear();
        }
    }
}
