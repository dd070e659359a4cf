//! Describes data leakage in a split, and offers the corrected split.

use super::score::{format_error_as_score, format_metric_name};
use crate::experiment::SplitDataset;
use crate::experiment::lead::beats;
use crate::experiment::leakage::{LeakageKind, LeakageWarning};
use crate::i18n::{format_if, join_non_empty, join_sentences, quote_text};
use crate::settings::Setting;
use crate::t;
use crate::view_model::Offer;

/// The name of the groups, as used in a sentence.
pub fn format_group_name(split_data: &SplitDataset) -> String {
    let names = &split_data.dataset.names;
    if names.is_generated { t!(person) } else { quote_text(&names.group) }
}

/// Whether no error in `displayed` is lower, beyond a tie, than its counterpart under the corrected split.
pub fn is_harmless(warning: LeakageWarning, displayed: [Option<f64>; 2]) -> bool {
    displayed.into_iter().zip(warning.corrected_errors).all(|(displayed, corrected)| {
        displayed.zip(corrected).is_none_or(|(displayed, corrected)| !beats(displayed, corrected))
    })
}

pub fn describe_leakage_warning(
    split_data: &SplitDataset,
    warning: LeakageWarning,
    names: &[String; 2],
    displayed: [Option<f64>; 2],
) -> String {
    let describe_change = |side: usize| {
        let (from, to) = displayed[side].zip(warning.corrected_errors[side])?;
        Some(t!(
            score_change,
            metric = format_metric_name(split_data.metric()),
            model = names[side],
            from = format_error_as_score(split_data.metric(), from),
            to = format_error_as_score(split_data.metric(), to)
        ))
    };
    let changes = join_non_empty(&[0, 1].map(|side| describe_change(side).unwrap_or_default()), "; ");
    let correction = format_if(!changes.is_empty(), || match warning.kind {
        LeakageKind::OverlappingGroups => t!(repaired_groups, changes = changes),
        LeakageKind::ShuffledTime => t!(repaired_time, changes = changes),
    });
    join_sentences(&[describe_leakage_cause(split_data, warning.kind), correction])
}

pub fn describe_leakage_cause(split_data: &SplitDataset, kind: LeakageKind) -> String {
    match kind {
        LeakageKind::OverlappingGroups => t!(hazard_groups, group = format_group_name(split_data)),
        LeakageKind::ShuffledTime => t!(hazard_time),
    }
}

pub fn offer_corrected_split(split_data: &SplitDataset, kind: LeakageKind) -> Offer {
    let corrected = kind.correct_config(split_data.config);
    let (label, settings) = match kind {
        LeakageKind::OverlappingGroups => (
            t!(offer_groups, group = format_group_name(split_data)),
            vec![Setting::Group(split_data.dataset.names.group.clone())],
        ),
        LeakageKind::ShuffledTime => {
            (t!(offer_forward), vec![Setting::Split(corrected.strategy), Setting::Seal(corrected.seal)])
        }
    };
    Offer { label, settings }
}
