//! The split strategies. `stats::splitter::Splitter` has their algorithms and what they support.

use stats::splitter::{SplitConfig, Strategy};

use super::descriptors;
use crate::i18n::{format_if, msg};
use crate::settings::{Choice, Key, create_choice};

pub struct SplitterDescriptor {
    pub choice: Choice,
    /// The keys of its own parameters.
    pub keys: &'static [Key],
    pub scikit_learn: fn(&SplitConfig) -> PythonSplitter,
}

pub enum PythonSplitter {
    NoSplit,
    /// A single train/test split that holds out this percentage.
    Cut(usize),
    /// An expression that creates a cross-validator. It can use `rows`, `groups`, `random_state` and `share`.
    CrossValidator(String),
    /// Samples with replacement, for which scikit-learn has no splitter.
    Bootstrap,
}

descriptors! {
    SPLITS: Strategy => SplitterDescriptor;
    None => SplitterDescriptor {
        choice: create_choice("none", msg::split_none, msg::split_none_help),
        keys: &[],
        scikit_learn: |_| PythonSplitter::NoSplit,
    },
    Holdout => SplitterDescriptor {
        choice: create_choice("holdout", msg::split_holdout, msg::split_holdout_help),
        keys: &[Key::Test],
        scikit_learn: |config| PythonSplitter::Cut(config.test_percent),
    },
    ThreeWay => SplitterDescriptor {
        choice: create_choice("threeway", msg::split_threeway, msg::split_threeway_help),
        keys: &[Key::Val],
        scikit_learn: |config| PythonSplitter::Cut(config.validation_percent),
    },
    KFold => SplitterDescriptor {
        choice: create_choice("kfold", msg::split_kfold, msg::split_kfold_help),
        keys: &[Key::K],
        scikit_learn: |config| {
            let shuffle = format_if(config.shuffle || config.keeps_groups(), || ", shuffle=True, random_state=random_state".into());
            PythonSplitter::CrossValidator(format!("{}KFold({}{shuffle})", get_class_prefix(config), config.fold_count))
        },
    },
    Subsample => SplitterDescriptor {
        choice: create_choice("subsample", msg::split_subsample, msg::split_subsample_help),
        keys: &[Key::Test, Key::Repeats],
        scikit_learn: |config| {
            let units = if config.keeps_groups() { "set(groups[rows])" } else { "rows" };
            let arguments = format!("{}, test_size=share({}, {units})", config.repeats, config.test_percent);
            let prefix = get_class_prefix(config);
            PythonSplitter::CrossValidator(format!("{prefix}ShuffleSplit({arguments}, random_state=random_state)"))
        },
    },
    LeaveOneOut => SplitterDescriptor {
        choice: create_choice("loo", msg::split_loo, msg::split_loo_help),
        keys: &[],
        scikit_learn: |config| {
            PythonSplitter::CrossValidator(if config.keeps_groups() { "LeaveOneGroupOut()" } else { "LeaveOneOut()" }.into())
        },
    },
    Extrapolate => SplitterDescriptor {
        choice: create_choice("extrapolate", msg::split_extrapolate, msg::split_extrapolate_help),
        keys: &[Key::Test],
        scikit_learn: |config| PythonSplitter::Cut(config.test_percent),
    },
    Forward => SplitterDescriptor {
        choice: create_choice("forward", msg::split_forward, msg::split_forward_help),
        keys: &[Key::K],
        scikit_learn: |config| PythonSplitter::CrossValidator(format!("TimeSeriesSplit({})", config.fold_count)),
    },
    Bootstrap => SplitterDescriptor {
        choice: create_choice("bootstrap", msg::split_bootstrap, msg::split_bootstrap_help),
        keys: &[Key::Repeats],
        scikit_learn: |_| PythonSplitter::Bootstrap,
    },
}

fn get_class_prefix(config: &SplitConfig) -> &'static str {
    match config {
        _ if config.keeps_groups() => "Group",
        _ if config.stratifies() => "Stratified",
        _ => "",
    }
}
