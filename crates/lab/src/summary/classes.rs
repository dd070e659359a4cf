//! Sentences about classes.

use super::names;
use crate::experiment::SplitDataset;
use crate::experiment::classes::{SetName, find_class_below_fold_count, find_rarest_class};
use crate::i18n::{capitalize, quote_text};
use crate::t;

pub fn truncate_name(name: &str, max_length: usize) -> String {
    if name.chars().count() > max_length {
        name.chars().take(max_length - 1).chain(['…']).collect()
    } else {
        name.into()
    }
}

pub fn format_set_name(name: SetName) -> String {
    match name {
        SetName::All => t!(set_all),
        SetName::Role(role) => capitalize(&names::format_role(role)),
        SetName::Fold(fold) => capitalize(&t!(round_number, round = fold)),
    }
}

pub fn format_class_name(split_data: &SplitDataset, class: usize) -> String {
    quote_text(&split_data.dataset.names.classes[class])
}

pub fn format_rarest_class(split_data: &SplitDataset) -> String {
    find_rarest_class(split_data)
        .map(|class| truncate_name(&split_data.dataset.names.classes[class], 24))
        .unwrap_or_default()
}

pub fn describe_rare_class(split_data: &SplitDataset) -> Option<String> {
    let (class, rows) = find_class_below_fold_count(split_data)?;
    Some(t!(
        note_rare_class,
        class = format_class_name(split_data, class),
        rows = rows,
        folds = split_data.config.fold_count
    ))
}
