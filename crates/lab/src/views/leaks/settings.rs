//! The keys, the example data and the repair of each kind of leakage.

use stats::estimator::{EstimatorParams, Tunable};
use stats::splitter::{SplitConfig, Strategy};

use crate::experiment::NamedDataset;
use crate::settings::{DataKind, Key, KeySet, Leak, Setting, Settings, TaskKind, View};
use crate::t;
use crate::view_model::Offer;
use crate::views::descriptor::create_holdout;

/// Whether the leak is shown by cross-validation, and not by a hold-out.
pub fn uses_cross_validation(leak: Leak) -> bool {
    matches!(leak, Leak::Groups | Leak::Time)
}

pub fn adapt_split(settings: &Settings, config: SplitConfig) -> SplitConfig {
    let uses_holdout = matches!(settings.study().leak, Leak::Duplicates | Leak::Tuning);
    create_holdout(SplitConfig { by_time: config.by_time && uses_holdout, ..config })
}

pub fn list_keys(settings: &Settings) -> KeySet {
    let data_keys = (settings.list_data_keys() | settings.list_scoring_keys()).with(&[Key::Leak, Key::Own]);
    let holdout_keys = settings.list_split_keys().without(&[Key::Shuffle]);
    match settings.study().leak {
        Leak::Features => KeySet::new(&[Key::Leak, Key::Seed]),
        Leak::Groups => data_keys.with(&[Key::B, Key::State]).with_if(settings.is_table(), &[Key::Group]),
        Leak::Time => data_keys.with(&[Key::B, Key::State]),
        Leak::Duplicates => (data_keys | holdout_keys).with(&[Key::B]),
        Leak::Tuning => data_keys | holdout_keys,
    }
}

pub fn can_show(dataset: &NamedDataset, leak: Leak) -> bool {
    match leak {
        Leak::Groups => dataset.has_groups(),
        Leak::Time => dataset.has_time(),
        Leak::Duplicates | Leak::Features | Leak::Tuning => true,
    }
}

/// Whether the settings generate data that can show `leak`.
pub fn can_generate(settings: &Settings, leak: Leak) -> bool {
    match leak {
        Leak::Groups => settings.is_generated_with(|generator| generator.has_groups) && settings.data().visits > 1,
        Leak::Time => settings.is_generated_with(|generator| generator.is_series),
        Leak::Duplicates | Leak::Features | Leak::Tuning => true,
    }
}

/// The view's initial leak: the one selected before, or else the most common one that needs no other table.
pub fn select_default_leak(settings: &Settings, dataset: Option<&NamedDataset>) -> Leak {
    let is_possible = |leak: &Leak| !settings.is_table() || dataset.is_some_and(|dataset| can_show(dataset, *leak));
    match settings.study().leak {
        leak if leak != Leak::default() || !settings.may_change_data() => leak,
        leak => [Leak::Groups, Leak::Time].into_iter().find(is_possible).unwrap_or(leak),
    }
}

/// Data and a model that show `leak` well. Empty for a leak that any data can show.
pub fn list_example_settings(leak: Leak) -> Vec<Setting> {
    let neighbours = |k: usize| Setting::B(EstimatorParams::Neighbours { k });
    match leak {
        Leak::Groups => vec![Setting::Data(DataKind::Patients), Setting::N(600), Setting::Visits(6), neighbours(1)],
        Leak::Time => vec![Setting::Data(DataKind::Walk), Setting::N(200), neighbours(3)],
        Leak::Duplicates | Leak::Features | Leak::Tuning => Vec::new(),
    }
}

/// Opens Compare with the leak repaired. `None` for a leak whose repair precedes all that Compare shows.
pub fn create_repair(settings: &Settings, dataset: &NamedDataset) -> Option<Offer> {
    let (leak, k_fold) = (settings.study().leak, Setting::Split(Strategy::KFold));
    // The repair must not itself shuffle a time series.
    let is_series = dataset.is_series() || settings.get_split_config().respects_time_order();
    let create_split_setting = |strategy| Setting::Split(if is_series { Strategy::Forward } else { strategy });
    let changes = match leak {
        Leak::Groups => vec![k_fold, Setting::K(5), Setting::Group(dataset.names.group.clone())],
        Leak::Time => vec![Setting::Split(Strategy::Forward), Setting::K(5)],
        Leak::Tuning => {
            let family = if settings.get_task_kind() == TaskKind::SimpleRegression {
                Tunable::Polynomial
            } else {
                Tunable::Neighbours
            };
            vec![create_split_setting(Strategy::KFold), Setting::B(EstimatorParams::Tuned(family))]
        }
        Leak::Duplicates | Leak::Features => return None,
    };
    // The first fold shows the split, which the refit on all rows does not.
    let settings = [vec![Setting::View(View::Compare), Setting::Seal(false)], changes, vec![Setting::Round(1)]];
    Some(Offer { label: t!(try_repair), settings: settings.concat() })
}
