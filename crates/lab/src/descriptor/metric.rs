//! The metrics. `stats::metric::Formula` has their arithmetic and their names in scikit-learn.

use stats::metric::Metric;

use super::descriptors;
use crate::i18n::{Msg, msg};
use crate::settings::{Choice, create_choice};

pub struct MetricDescriptor {
    pub choice: Choice,
    /// Explains when the metric is undefined. `None` if it is always defined.
    pub undefined_reason: Option<Msg>,
}

const fn describe_metric(name: &'static str, label: Msg, help: Msg, undefined_reason: Option<Msg>) -> MetricDescriptor {
    MetricDescriptor { choice: create_choice(name, label, help), undefined_reason }
}

descriptors! {
    METRICS: Metric => MetricDescriptor;
    Mse => describe_metric("mse", msg::metric_mse, msg::metric_mse_help, None),
    Rmse => describe_metric("rmse", msg::metric_rmse, msg::metric_rmse_help, None),
    Mae => describe_metric("mae", msg::metric_mae, msg::metric_mae_help, None),
    R2 => describe_metric("r2", msg::metric_r2, msg::metric_r2_help, Some(msg::undefined_r2)),
    Accuracy => describe_metric("accuracy", msg::metric_accuracy, msg::metric_accuracy_help, None),
    Balanced => describe_metric("balanced", msg::metric_balanced, msg::metric_balanced_help, None),
    Precision =>
        describe_metric("precision", msg::metric_precision, msg::metric_precision_help, Some(msg::undefined_precision)),
    Recall => describe_metric("recall", msg::metric_recall, msg::metric_recall_help, Some(msg::undefined_recall)),
    F1 => describe_metric("f1", msg::metric_f1, msg::metric_f1_help, Some(msg::undefined_f1)),
    Auc => describe_metric("auc", msg::metric_auc, msg::metric_auc_help, Some(msg::undefined_auc)),
}

pub fn get_undefined_reason(metric: Metric) -> Option<Msg> {
    describe(metric).undefined_reason
}
