//! How predictions are scored.

use stats::metric::{DEFAULT_THRESHOLD, Metric};

use super::{Settings, TaskKind};

#[derive(Clone, Debug, PartialEq)]
pub struct ScoringSettings {
    /// `None` for the task kind's default metric.
    pub metric: Option<Metric>,
    /// The name of the positive class; empty for the rarest class.
    pub positive: String,
    pub threshold: usize,
}

impl Default for ScoringSettings {
    fn default() -> Self {
        Self { metric: None, positive: String::new(), threshold: DEFAULT_THRESHOLD }
    }
}

impl Settings {
    /// The effective metric. One that is incompatible with the task kind falls back to the default.
    pub fn get_metric(&self) -> Metric {
        self.scoring.metric.filter(|metric| self.supports_metric(*metric)).unwrap_or(self.get_default_metric())
    }

    pub(super) fn get_default_metric(&self) -> Metric {
        Metric::default_for_task(self.get_task_kind() == TaskKind::Classification)
    }

    pub(super) fn supports_metric(&self, metric: Metric) -> bool {
        metric.classifies() == (self.get_task_kind() == TaskKind::Classification)
    }

    /// Whether the threshold is off its default, or the metric is one that trades false positives for false negatives.
    pub fn is_about_threshold(&self) -> bool {
        self.scoring.threshold != DEFAULT_THRESHOLD || self.get_metric().is_one_vs_rest()
    }
}
