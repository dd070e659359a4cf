//! Formats a [`Verdict`] as a headline and its reasons.

use stats::evaluation::MIN_CLUSTERS;
use stats::metric::{Metric, Unit};

use crate::experiment::lead::{Diagnosis, Lead};
use crate::experiment::{Role, SplitDataset};
use crate::i18n::number::{format_compact, format_ratio, round_significant};
use crate::i18n::{format_if, join_sentences};
use crate::summary::classes::format_class_name;
use crate::summary::score::{describe_undefined_metric, format_distinct_scores, format_metric_name};
use crate::t;
use crate::views::compare::evidence::{MissingEvidence, PairedInterval};
use crate::views::compare::verdict::{Comparison, HeldOut, Verdict};

/// Undecided errors that differ by more than this factor are not called close.
const MAX_CLOSE_RATIO: f64 = 2.0;

pub struct VerdictText<'a> {
    pub split_data: &'a SplitDataset,
    /// Each model as the subject of a sentence.
    pub names: [String; 2],
}

impl VerdictText<'_> {
    pub fn describe(&self, verdict: Verdict) -> String {
        match verdict {
            Verdict::NoFit => t!(verdict_no_fit),
            Verdict::OnlyOneFits { side } => t!(verdict_only_one, model = self.names[side]),
            Verdict::SameModel => t!(verdict_same_model),
            Verdict::Compared(comparison) => match comparison.true_errors {
                Some(errors) => self.describe_by_truth(comparison, errors),
                None => self.describe_by_held_out(comparison),
            },
        }
    }

    /// Quotes the true errors, unless the held-out rows alone name the same winner.
    fn describe_by_truth(&self, comparison: Comparison, true_errors: [f64; 2]) -> String {
        let Comparison { held_out, winner, diagnosis, .. } = comparison;
        let true_rows = if self.split_data.data().has_future() { t!(rows_future) } else { t!(rows_true) };
        let verdict = match (winner, held_out) {
            (Some(winner), HeldOut::Scored { errors, .. }) if held_out.find_winner() == Some(winner) => {
                return self.describe_win(winner, diagnosis, self.format_held_out_rows(), errors);
            }
            (Some(winner), _) => self.describe_win(winner, diagnosis, true_rows, true_errors),
            (None, _) => join_sentences(&[
                t!(verdict_tie),
                self.describe_scores(true_rows, true_errors),
                format_if(true_errors[0] != true_errors[1], || t!(truth_tie)),
            ]),
        };
        let HeldOut::Scored { errors, .. } = held_out else {
            return join_sentences(&[verdict, t!(held_nothing_truth)]);
        };
        let leader = held_out.find_winner().or(Lead::from_errors(errors).map(|lead| lead.winner));
        let rows = self.format_held_out_rows();
        let remark = match leader.filter(|leader| Some(*leader) != winner).map(|leader| self.names[leader].clone()) {
            // The past of a series is not a random sample of its future.
            Some(model) if self.split_data.dataset.is_series() => t!(held_past, model = model, rows = rows),
            // The true error is an average over all x, so a lead under extrapolation need not be luck.
            Some(model) if self.split_data.config.strategy.extrapolates() => {
                t!(held_extrapolation, model = model, rows = rows)
            }
            Some(model) => t!(held_luck, model = model, rows = rows),
            None => format_if(winner.is_some(), || t!(held_inconclusive, rows = rows)),
        };
        join_sentences(&[verdict, remark])
    }

    fn describe_by_held_out(&self, Comparison { held_out, winner, diagnosis, .. }: Comparison) -> String {
        let (errors, interval) = match held_out {
            HeldOut::Scored { errors, interval } => (errors, interval),
            HeldOut::NoRows { best_on_train } => {
                let describe = |side: usize| t!(held_nothing, model = self.names[side]);
                let reason = best_on_train.map_or_else(|| t!(held_nothing_tie), describe);
                return join_sentences(&[t!(verdict_untested), reason]);
            }
            HeldOut::Undefined => {
                let reason = describe_undefined_metric(self.split_data.metric());
                return join_sentences(&[t!(verdict_untested), t!(held_undefined), reason]);
            }
        };
        let (rows, lead) = (self.format_held_out_rows(), Lead::without_tolerance(errors));
        let headline = match (winner, interval) {
            (Some(winner), _) => {
                let win = self.describe_win(winner, diagnosis, rows, errors);
                return join_sentences(&[win, self.describe_interval(interval)]);
            }
            _ if errors[0] == errors[1] => t!(verdict_tie),
            (_, Err(MissingEvidence::NoSignal)) => t!(verdict_no_signal),
            (_, Ok(_)) if lead.loser_error <= MAX_CLOSE_RATIO * lead.winner_error => t!(verdict_too_close),
            _ => t!(verdict_unmeasured),
        };
        let uncertainty = format_if(interval.is_ok() || errors[0] != errors[1], || self.describe_interval(interval));
        join_sentences(&[headline, self.describe_scores(rows, errors), uncertainty])
    }

    /// `errors` are measured on `rows`.
    fn describe_win(&self, winner: usize, diagnosis: Option<Diagnosis>, rows: String, errors: [f64; 2]) -> String {
        let (metric, name) = (self.split_data.metric(), format_metric_name(self.split_data.metric()));
        let (subject, scores) =
            (if diagnosis.is_some() { 1 - winner } else { winner }, format_distinct_scores(metric, errors));
        let evidence = t!(evidence, rows = rows, metric = name, own = scores[subject], other = scores[1 - subject]);
        let model = self.names[subject].clone();
        join_sentences(&[
            match metric.measures_fit {
                true => t!(verdict_winner, winner = self.names[winner]),
                false => t!(verdict_winner_by, winner = self.names[winner], metric = name),
            },
            match diagnosis {
                Some(Diagnosis::Overfits) => t!(verdict_overfits, model = model, evidence = evidence),
                Some(Diagnosis::Underfits) => t!(verdict_underfits, model = model, evidence = evidence),
                Some(Diagnosis::Extrapolates) => t!(verdict_extrapolates, model = model, evidence = evidence),
                None => t!(verdict_evidence, evidence = evidence),
            },
        ])
    }

    fn describe_scores(&self, rows: String, errors: [f64; 2]) -> String {
        let (metric, [a, b]) = (self.split_data.metric(), self.names.clone());
        let [first, second] = format_distinct_scores(metric, errors);
        t!(both_scores, rows = rows, metric = format_metric_name(metric), first = first, a = a, second = second, b = b)
    }

    /// The paired interval, or why there is none.
    pub fn describe_interval(&self, interval: Result<PairedInterval, MissingEvidence>) -> String {
        let (metric, [a, b]) = (self.split_data.metric(), self.names.clone());
        match interval {
            Ok(PairedInterval::Ratio(bounds)) => {
                let [low, high] = bounds.map(format_ratio);
                t!(interval_ratio, metric = format_metric_name(metric), a = a, b = b, low = low, high = high)
            }
            Ok(interval @ PairedInterval::Difference([low, high])) => match interval.find_winner() {
                Some(winner) => {
                    let [low, high] = if winner == 0 { [low, high] } else { [-high, -low] };
                    let (low, high) = (format_bound(metric, low), format_with_unit(metric, high));
                    t!(lead_between, winner = self.names[winner], low = low, high = high)
                }
                None => {
                    let [by_a, by_b] = [high, -low].map(|bound| format_with_unit(metric, bound));
                    t!(either_way, a = a, by_a = by_a, b = b, by_b = by_b)
                }
            },
            Err(MissingEvidence::TooFewClusters) => t!(interval_unmeasured),
            Err(MissingEvidence::TooFewOfClass(class)) => {
                let class = format_class_name(self.split_data, class);
                t!(needs_class_rows, metric = format_metric_name(metric), class = class, fewest = MIN_CLUSTERS)
            }
            Err(MissingEvidence::TooFewPredictedPositives) => t!(needs_predicted, fewest = MIN_CLUSTERS),
            Err(MissingEvidence::BiasedRanking) => t!(needs_other_split),
            Err(MissingEvidence::NoSignal) => t!(no_signal),
        }
    }

    /// "the 6 test rows", in the colour of their role.
    fn format_held_out_rows(&self) -> String {
        let (split, rows) = (&self.split_data.split, self.split_data.split.collect_held_out_rows().count());
        match self.split_data.held_out_role() {
            Role::Validation => t!(rows_validation, rows = rows),
            _ if split.resamples() => t!(rows_pooled, rows = rows),
            _ => t!(rows_test, rows = rows),
        }
    }
}

/// Formats a bound of a difference with two significant digits and no unit.
fn format_bound(metric: Metric, difference: f64) -> String {
    format_compact(round_significant(if metric.unit == Unit::Fraction { 100.0 * difference } else { difference }, 2), 2)
}

/// Like `format_bound`, with the unit of `metric` if it has one.
fn format_with_unit(metric: Metric, difference: f64) -> String {
    let amount = format_bound(metric, difference);
    if metric.unit == Unit::Fraction { t!(percentage_points, points = amount) } else { amount }
}
