//! The named values of enumerated keys.

use reader::Guess;

use super::domain::{Choice, OneOf, create_choice, one_of};
use crate::i18n::{Msg, msg};

pub const TASKS: OneOf<bool> = one_of! {
    false => create_option("regression", msg::regression),
    true => create_option("classification", msg::classification),
};
pub const DECIMAL_SEPARATORS: OneOf<bool> = one_of! {
    false => create_option("point", msg::with_decimal_point),
    true => create_option("comma", msg::with_decimal_comma),
};
pub const DATE_ORDERS: OneOf<bool> = one_of! {
    false => create_option("mdy", msg::with_month_first),
    true => create_option("dmy", msg::with_day_first),
};

pub const MISSING_VALUE_STRATEGIES: OneOf<bool> = one_of! {
    false => create_option("drop", msg::no),
    true => create_option("fill", msg::fill_gaps),
};
pub const HEURISTICS: OneOf<Guess> = one_of! {
    Guess::Summary => create_option("summary", msg::as_data),
    Guess::Quotes => create_option("quotes", msg::as_one_cell),
    Guess::End => create_option("end", msg::as_one_table),
    Guess::Percent => create_option("percent", msg::as_written),
    Guess::Codes => create_option("codes", msg::as_gap),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

pub const THEMES: OneOf<Theme> = one_of! {
    Theme::Light => create_option("light", msg::theme_light),
    Theme::Dark => create_option("dark", msg::theme_dark),
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Leak {
    #[default]
    Duplicates,
    Features,
    Tuning,
    Groups,
    Time,
}

pub const LEAKS: OneOf<Leak> = one_of! {
    Leak::Groups => create_option("groups", msg::leak_groups),
    Leak::Time => create_option("time", msg::leak_time),
    Leak::Features => create_option("features", msg::leak_features),
    Leak::Tuning => create_option("tuning", msg::leak_tuning),
    Leak::Duplicates => create_option("duplicates", msg::leak_duplicates),
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vary {
    #[default]
    Data,
    Split,
}

pub const VARIED_SEEDS: OneOf<Vary> = one_of! {
    Vary::Data => create_choice("data", msg::vary_data, msg::vary_data_help),
    Vary::Split => create_choice("split", msg::vary_split, msg::vary_split_help),
};

/// The collapsible sections of a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Learning,
    Strategies,
    Variance,
    Numbers,
    Candidates,
    Curse,
    Coverage,
    Roc,
    Scores,
    Confusion,
}

pub const SECTIONS: OneOf<Section> = one_of! {
    Section::Learning => create_option("learning", msg::term_learning_curve),
    Section::Strategies => create_option("strategies", msg::section_strategies),
    Section::Variance => create_option("variance", msg::section_variance),
    Section::Numbers => create_option("numbers", msg::the_numbers),
    Section::Candidates => create_option("candidates", msg::section_candidates),
    Section::Curse => create_option("curse", msg::section_curse),
    Section::Coverage => create_option("coverage", msg::section_coverage),
    Section::Roc => create_option("roc", msg::section_roc),
    Section::Scores => create_option("scores", msg::section_scores),
    Section::Confusion => create_option("confusion", msg::section_confusion),
};

/// Creates a choice whose help text is its label.
const fn create_option(name: &'static str, label: Msg) -> Choice {
    create_choice(name, label, label)
}
