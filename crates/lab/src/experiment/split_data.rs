//! A dataset with its split: the input of every view.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stats::budget::WorkBudget;
use stats::dataset::Dataset;
use stats::evaluation::{EvaluationOptions, Evaluator};
use stats::metric::{DEFAULT_THRESHOLD, Metric, Scoring};
use stats::splitter::{Split, SplitConfig, SplitError, Strategy};
use stats::summary::Moments;

use super::NamedDataset;
use crate::settings::TaskKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Train,
    Validation,
    Test,
    /// A row that the fold does not use, e.g. one that is later than its test rows.
    Unused,
    /// A row of the final test, whose target must not be shown.
    Sealed,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Train, Self::Validation, Self::Test, Self::Unused, Self::Sealed];

    pub fn is_held_out(self) -> bool {
        matches!(self, Self::Validation | Self::Test)
    }
}

#[derive(Clone)]
pub struct SplitDataset {
    pub dataset: Arc<NamedDataset>,
    pub config: SplitConfig,
    pub split: Arc<Split>,
    pub scoring: Scoring,
    /// Whether the final test, if there is one, has been opened.
    pub open: bool,
    /// Whether the held-out rows are used for model selection even without a final test.
    pub selects_model: bool,
}

/// `dataset` and `split` are compared by pointer, so that memoizing a split dataset is cheap.
impl PartialEq for SplitDataset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.dataset, &other.dataset)
            && Arc::ptr_eq(&self.split, &other.split)
            && (self.config, self.scoring, self.open, self.selects_model)
                == (other.config, other.scoring, other.open, other.selects_model)
    }
}

impl SplitDataset {
    pub async fn new(
        dataset: Arc<NamedDataset>,
        config: SplitConfig,
        scoring: Scoring,
        open: bool,
        budget: &WorkBudget,
    ) -> Result<Self, SplitError> {
        let split = Arc::new(dataset.split(config, budget).await?);
        Ok(Self::with_split(dataset, config, split, scoring, open))
    }

    /// A test whose targets are not in the file cannot be opened.
    pub fn with_split(
        dataset: Arc<NamedDataset>,
        config: SplitConfig,
        split: Arc<Split>,
        scoring: Scoring,
        open: bool,
    ) -> Self {
        Self { open: open && !dataset.is_test_blank(), dataset, config, split, scoring, selects_model: false }
    }

    /// What Compare would show for another draw of the data, or another split.
    pub async fn resplit(
        &self,
        dataset: Arc<NamedDataset>,
        config: SplitConfig,
        budget: &WorkBudget,
    ) -> Result<Self, SplitError> {
        let scoring = self.scoring.with_dataset(&dataset.data);
        Self::new(dataset, config, scoring, self.open, budget).await
    }

    /// Resets the threshold, which does not affect the fits.
    pub fn with_default_threshold(mut self) -> Self {
        self.scoring.threshold = DEFAULT_THRESHOLD;
        self
    }

    /// Trains on every row. Use only after the final test, since it includes the sealed rows.
    pub fn with_all_rows_in_training(&self) -> Self {
        let split = Arc::new(Split::from_test_rows(self.data().row_count(), &[]).with_config(self.config, self.data()));
        Self { split, config: SplitConfig { strategy: Strategy::None, ..self.config }, ..self.clone() }
    }

    /// Cross-validation of up to five folds that inherits grouping, time order and stratification from `config`.
    pub async fn from_cross_validation(
        dataset: NamedDataset,
        config: SplitConfig,
        scoring: Scoring,
        budget: &WorkBudget,
    ) -> Option<Self> {
        let max_fold_count = dataset.data.unit_count(config).saturating_sub(config.respects_time_order().into());
        let config =
            SplitConfig { stratify: config.stratify, ..config.to_cross_validation(max_fold_count.clamp(2, 5)) };
        Self::new(Arc::new(dataset), config, scoring, false, budget).await.ok()
    }

    pub fn data(&self) -> &Dataset {
        &self.dataset.data
    }

    pub fn metric(&self) -> Metric {
        self.scoring.metric
    }

    pub fn is_sealed(&self) -> bool {
        self.config.has_final_test() && !self.open
    }

    pub fn task_kind(&self) -> TaskKind {
        match self.data() {
            data if data.task.classifies() => TaskKind::Classification,
            data if data.has_single_numeric_feature() => TaskKind::SimpleRegression,
            _ => TaskKind::MultipleRegression,
        }
    }

    /// The largest error that is invisible on a chart: that of a residual of 1% of the targets' standard deviation.
    pub fn compute_negligible_error(&self) -> f64 {
        let mut targets = Moments::default();
        if !self.metric().classifies() {
            self.split.unsealed().rows().into_iter().for_each(|row| targets.add(self.data().y[row]));
        }
        self.metric().compute_error_from_residual(targets.sd() / 100.0, targets.sd().powi(2))
    }

    /// Every view uses this evaluator, so none can request a sealed score.
    pub fn create_evaluator<'a>(&'a self, options: EvaluationOptions, budget: &'a WorkBudget) -> Evaluator<'a> {
        let options = EvaluationOptions { final_scores: options.final_scores && !self.is_sealed(), ..options };
        Evaluator { data: self.data(), split: &self.split, scoring: self.scoring, options, budget }
    }

    /// Held-out rows that are used for model selection have the validation role.
    pub fn held_out_role(&self) -> Role {
        if self.selects_model || self.config.has_final_test() { Role::Validation } else { Role::Test }
    }

    pub fn final_role(&self) -> Role {
        if self.open { Role::Test } else { Role::Sealed }
    }

    /// The fold index for `number`, the link's `round`. Under resampling, `None` means the refit on all rows.
    pub fn get_fold_index(&self, number: usize) -> Option<usize> {
        if self.split.resamples() { number.min(self.split.fold_count()).checked_sub(1) } else { Some(0) }
    }

    pub fn list_roles(&self, fold: Option<usize>) -> Vec<Role> {
        let mut roles = vec![Role::Unused; self.data().row_count()];
        let train = fold.map_or_else(|| self.split.unsealed().clone(), |fold| self.split.train_rows(fold));
        train.rows().into_iter().for_each(|row| roles[row] = Role::Train);
        let held_out = fold.map(|fold| self.split.test_rows(fold).rows()).unwrap_or_default();
        held_out.into_iter().for_each(|row| roles[row] = self.held_out_role());
        self.split.sealed().rows().into_iter().for_each(|row| roles[row] = self.final_role());
        roles
    }

    /// The continuation of a generated series. It is ground truth, so it is `None` while the test is sealed.
    pub fn generate_future(&self) -> Option<Dataset> {
        self.data().source.filter(|_| !self.is_sealed())?.generate_future()
    }

    /// The rows whose targets may be shown.
    pub fn list_visible_rows(&self) -> Vec<usize> {
        if self.is_sealed() { self.split.unsealed().rows() } else { (0..self.data().row_count()).collect() }
    }
}
