//! Decides whether the held-out rows alone show that one of two models is better.

use stats::evaluation::{Evaluation, MIN_CLUSTERS, NORMAL_QUANTILE};
use stats::metric::{Support, Unit};

use crate::experiment::SplitDataset;

/// The paired 95% interval of the second model's held-out error against the first's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PairedInterval {
    Ratio([f64; 2]),
    /// Clipped to the differences that the metric allows.
    Difference([f64; 2]),
}

impl PairedInterval {
    /// The index of the better model, if the interval excludes equal errors.
    pub fn find_winner(self) -> Option<usize> {
        let ([low, high], equality) = match self {
            Self::Ratio(bounds) => (bounds, 1.0),
            Self::Difference(bounds) => (bounds, 0.0),
        };
        (low > equality || high < equality).then_some(usize::from(high < equality))
    }
}

/// Why the held-out rows give no valid interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingEvidence {
    /// There are fewer than `MIN_CLUSTERS` jackknife clusters, or their replicates are equal.
    TooFewClusters,
    TooFewOfClass(usize),
    TooFewPredictedPositives,
    /// Under leave-one-out, each ranked probability comes from a fit that lacks its own row, which biases the ranking.
    BiasedRanking,
    /// The interval names a winner, but neither model's predictions are associated with the classes. The difference is
    /// then only in how often each predicts a class.
    NoSignal,
}

pub fn compute_paired_interval(
    split_data: &SplitDataset,
    [first, second]: [&Evaluation; 2],
) -> Result<PairedInterval, MissingEvidence> {
    let metric = split_data.metric();
    if metric.uses_ranking() && split_data.split.leaves_one_out() {
        return Err(MissingEvidence::BiasedRanking);
    }
    check_support(split_data, [first, second])?;
    let ratio = (metric.unit == Unit::Magnitude).then(|| second.compute_ratio_bounds(first)).flatten();
    let interval = ratio.map(PairedInterval::Ratio).or_else(|| {
        let (interval, limit) = (second.compute_difference(first)?.interval?, metric.worst_error());
        Some(PairedInterval::Difference([interval.low.max(-limit), interval.high.min(limit)]))
    });
    let interval = interval.ok_or(MissingEvidence::TooFewClusters)?;
    let lacks_signal = || metric.classifies() && ![first, second].iter().any(|fit| beats_chance(split_data, fit));
    if interval.find_winner().is_some() && lacks_signal() { Err(MissingEvidence::NoSignal) } else { Ok(interval) }
}

/// Fails unless the rows that the metric depends on are in at least `MIN_CLUSTERS` clusters.
fn check_support(split_data: &SplitDataset, fits: [&Evaluation; 2]) -> Result<(), MissingEvidence> {
    let (data, positive, rows) =
        (split_data.data(), split_data.scoring.positive, split_data.split.collect_held_out_rows().rows());
    let is_supported = |is_counted: &dyn Fn(usize) -> bool| {
        let mut clusters = Vec::new();
        rows.iter().filter(|&&row| is_counted(row)).any(|&row| {
            let cluster = split_data.split.cluster_ids().map_or(row, |ids| ids[row] as usize);
            clusters.extend((!clusters.contains(&cluster)).then_some(cluster));
            clusters.len() >= MIN_CLUSTERS
        })
    };
    let check_class = |class: usize| {
        is_supported(&|row| data.y[row] == class as f64).then_some(()).ok_or(MissingEvidence::TooFewOfClass(class))
    };
    let mut present_classes =
        (0..data.task.output_count()).filter(|&class| rows.iter().any(|&row| data.y[row] == class as f64));
    match split_data.metric().support {
        Support::AllRows => Ok(()),
        Support::Positives => check_class(positive),
        Support::PositivesAndNegatives if is_supported(&|row| data.y[row] != positive as f64) => check_class(positive),
        Support::PositivesAndNegatives | Support::EachClass => present_classes.try_for_each(check_class),
        Support::PredictedPositives => fits
            .iter()
            .all(|fit| is_supported(&|row| fit.details.prediction(row) == Some(positive as f64)))
            .then_some(())
            .ok_or(MissingEvidence::TooFewPredictedPositives),
    }
}

/// A one-sided test at 2.5%: of the AUC against 0.5 for a ranking, and otherwise of Cohen's kappa against 0, with its
/// variance under independence (Fleiss, Cohen and Everitt, 1969).
fn beats_chance(split_data: &SplitDataset, fit: &Evaluation) -> bool {
    if split_data.metric().uses_ranking() {
        return fit.scores.interval.is_some_and(|interval| interval.high < 0.5);
    }
    let (confusion, class_count) = (&fit.details.confusion, split_data.data().task.output_count());
    let total = confusion.iter().sum::<usize>() as f64;
    let (mut observed, mut expected, mut third_moment) = (0.0, 0.0, 0.0);
    for class in 0..class_count {
        let actual = confusion[class * class_count..][..class_count].iter().sum::<usize>() as f64 / total;
        let predicted = confusion[class..].iter().step_by(class_count).sum::<usize>() as f64 / total;
        observed += confusion[class * class_count + class] as f64 / total;
        expected += actual * predicted;
        third_moment += actual * predicted * (actual + predicted);
    }
    // A row that several repeats hold out is one observation.
    let variance =
        (expected + expected * expected - third_moment) / split_data.split.collect_held_out_rows().count() as f64;
    variance > 1e-15 && observed - expected > NORMAL_QUANTILE * variance.sqrt()
}
