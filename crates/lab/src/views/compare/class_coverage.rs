//! Detects classes that are missing from a set of a split, and finds a config change that includes them.

use stats::budget::WorkBudget;
use stats::splitter::SplitConfig;
use stats::summary::extent;

use crate::experiment::SplitDataset;
use crate::experiment::classes::{ClassDistribution, MAX_FOLDS};
use crate::i18n::number::format_percent;
use crate::i18n::{format_if, join_sentences, quote_text};
use crate::summary::classes::{format_class_name, format_set_name};
use crate::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitFix {
    Stratify,
    Shuffle,
    Both,
}

impl SplitFix {
    /// `None` if `config` has the option enabled already, or does not support it.
    pub fn apply_to(self, config: SplitConfig) -> Option<SplitConfig> {
        let (stratifies, shuffles) = (self != Self::Shuffle, self != Self::Stratify);
        let is_possible = (!stratifies || (config.can_stratify() && !config.stratify))
            && (!shuffles || (config.can_shuffle() && !config.shuffle));
        is_possible.then_some(SplitConfig {
            stratify: config.stratify || stratifies,
            shuffle: config.shuffle || shuffles,
            ..config
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassCoverage {
    pub shares: ClassDistribution,
    /// A class that is missing from a training set, and the fix that puts it into all of them.
    pub unlearnable_class: Option<(usize, Option<SplitFix>)>,
    /// The fix that puts every class into every set.
    pub fix: Option<SplitFix>,
}

impl ClassCoverage {
    pub async fn compute(split_data: &SplitDataset, budget: &WorkBudget) -> Self {
        let shares = ClassDistribution::from_split(split_data);
        let missing_class = match find_unlearnable_class(split_data) {
            Some(class) => Some((
                class,
                find_fix(split_data, split_data.config, |trial| find_unlearnable_class(trial).is_none(), budget).await,
            )),
            None => None,
        };
        // Only the first `MAX_FOLDS` folds are listed, and later repeats do not change them.
        let config = SplitConfig { repeats: split_data.config.repeats.min(MAX_FOLDS), ..split_data.config };
        let coverage_fix = match shares.list_incomplete_sets().is_empty() {
            true => None,
            false => {
                find_fix(
                    split_data,
                    config,
                    |trial| ClassDistribution::from_split(trial).list_incomplete_sets().is_empty(),
                    budget,
                )
                .await
            }
        };
        Self { shares, unlearnable_class: missing_class, fix: coverage_fix }
    }
}

/// Finds a visible class that has no training row in some fold.
pub fn find_unlearnable_class(split_data: &SplitDataset) -> Option<usize> {
    let (split, visible) = (&split_data.split, split_data.list_visible_rows());
    (0..split_data.data().task.output_count()).find(|&class| {
        let rows: Vec<usize> =
            visible.iter().copied().filter(|&row| split_data.data().y[row] == class as f64).collect();
        let lacks_class = |fold: usize| {
            let train = split.train_rows(fold);
            !rows.iter().any(|&row| train.contains(row))
        };
        match split_data.config.strategy.leaves_one_out {
            _ if rows.is_empty() => false,
            true => rows.iter().filter(|&&row| split.unsealed().contains(row)).count() < 2,
            false => (0..split.fold_count()).any(lacks_class),
        }
    })
}

/// Returns the first fix whose split satisfies `is_fixed`. A new split reseals the final test and drops pinned roles.
async fn find_fix(
    split_data: &SplitDataset,
    config: SplitConfig,
    is_fixed: fn(&SplitDataset) -> bool,
    budget: &WorkBudget,
) -> Option<SplitFix> {
    for fix in [SplitFix::Stratify, SplitFix::Shuffle, SplitFix::Both] {
        let Some(config) = fix.apply_to(config) else { continue };
        if let Ok(split) = config.split(split_data.data(), budget).await
            && is_fixed(&SplitDataset { config, split: split.into(), open: false, ..split_data.clone() })
        {
            return Some(fix);
        }
    }
    None
}

fn describe_fix(fix: Option<SplitFix>) -> String {
    match fix {
        Some(SplitFix::Stratify) => t!(advice_stratify),
        Some(SplitFix::Shuffle) => t!(advice_shuffle),
        Some(SplitFix::Both) => t!(advice_both),
        None => String::new(),
    }
}

pub fn describe_shares(split_data: &SplitDataset, coverage: &ClassCoverage) -> String {
    let shares = &coverage.shares;
    let (lacking, rarest) = (shares.list_incomplete_sets(), shares.find_rarest_class());
    let rarest_shares: Vec<f64> =
        shares.0.iter().map(|set| set.counts[rarest] as f64 / set.counts.iter().sum::<usize>().max(1) as f64).collect();
    let ((low, high), class) = (extent(&rarest_shares[1..]), format_class_name(split_data, rarest));
    let finding = match (shares.find_absent_class(), lacking.first()) {
        (Some(absent), _) => t!(shares_absent, class = format_class_name(split_data, absent)),
        _ if rarest_shares.len() == 1 => t!(shares_whole, class = class, share = format_percent(rarest_shares[0], 0)),
        (_, Some(&(set, missing))) => {
            t!(
                shares_lacking,
                sets = lacking.len(),
                set = quote_text(&format_set_name(set)),
                class = format_class_name(split_data, missing)
            )
        }
        _ if format_percent(low, 0) == format_percent(high, 0) => {
            t!(shares_even, class = class, share = format_percent(low, 0))
        }
        _ => t!(shares_range, class = class, low = format_percent(low, 0), high = format_percent(high, 0)),
    };
    let is_truncated = split_data.split.fold_count() > MAX_FOLDS && !split_data.split.leaves_one_out();
    join_sentences(&[
        finding,
        format_if(split_data.is_sealed(), || t!(shares_sealed)),
        describe_fix(coverage.fix),
        format_if(is_truncated, || t!(shares_first, rounds = MAX_FOLDS)),
    ])
}

/// Describes a class that cannot be learned, which invalidates any verdict on classifiers.
pub fn describe_unlearnable_class(split_data: &SplitDataset, coverage: &ClassCoverage) -> Option<String> {
    if let Some(class) = coverage.shares.find_only_class() {
        return Some(t!(verdict_one_class, class = format_class_name(split_data, class)));
    }
    let (class, fix) = coverage.unlearnable_class?;
    Some(join_sentences(&[t!(verdict_unlearnable, class = format_class_name(split_data, class)), describe_fix(fix)]))
}
