//! Adjustments that make a newly chosen split or view open on a useful screen. A link gets none of them.

use stats::splitter::{Strategy, compute_subset_size};

use super::{ContestSettings, Key, Rejected, Setting, Settings, View};

/// With this many public rows, the public leader on the default data loses the private leaderboard.
const EXAMPLE_PUBLIC_COUNT: usize = 14;

impl Settings {
    /// The first fold of a time-ordered split trains on few rows. If a model needs more, the fold count changes.
    pub(super) fn choose_split(&mut self, strategy: Strategy, row_count: usize) -> Result<(), Rejected> {
        self.set(Setting::Split(strategy))?;
        if !strategy.is_time_ordered || !self.may_adjust(Key::K) {
            return Ok(());
        }
        let sealed_percent = if self.split.has_final_test() { self.split.final_percent } else { 0 };
        let row_count = row_count - compute_subset_size(sealed_percent, row_count);
        let required = self.get_model_pair().into_iter().map(|params| params.count_required_rows()).max();
        let is_fittable = |fold_count: &usize| {
            let test_size = row_count / (fold_count + 1);
            test_size > 0 && Some(row_count - fold_count * test_size) >= required
        };
        let current = self.split.fold_count;
        let is_accepted = |count: &usize| Key::K.get_range().is_some_and(|range| *count as f64 <= range.max);
        let fold_count = (current..=2 * current).chain((2..current).rev()).filter(is_accepted).find(is_fittable);
        self.set(Setting::K(fold_count.unwrap_or(current)))
    }

    pub(super) fn apply_contest_example(&mut self) -> Result<(), Rejected> {
        let is_default = (self.data, &self.contest) == (Default::default(), &ContestSettings::default());
        match self.view == View::Contest && is_default && self.may_adjust(Key::Public) {
            true => self.set(Setting::Public(EXAMPLE_PUBLIC_COUNT)),
            false => Ok(()),
        }
    }

    /// A lesson and homework are marked at exact settings, and a hidden control could not undo a change.
    fn may_adjust(&self, key: Key) -> bool {
        self.lesson.name.is_empty() && self.homework.number.is_none() && !self.page.hides(key)
    }
}
