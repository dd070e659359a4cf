//! Balanced accuracy: the mean recall of the classes that are present.

use super::{Formula, Loss, Support, Unit};

pub const FORMULA: Formula = Formula {
    scikit_learn_name: "balanced_accuracy_score",
    unit: Unit::Fraction,
    loss: Loss::ZeroOne,
    error: |totals| {
        let class_count = totals.class_losses().count();
        (class_count > 0).then(|| totals.class_losses().sum::<f64>() / class_count as f64)
    },
    is_bounded_by_truth: false,
    support: Support::EachClass,
    ..Formula::MEAN_LOSS
};
