//! Compare's summary: the verdict, or a warning that takes its place.

use stats::estimator::EstimatorParams;
use stats::evaluation::Outcome;
use stats::metric::Metric;

use crate::experiment::leakage::LeakageWarning;
use crate::experiment::{Role, SplitDataset};
use crate::i18n::{extract_headline, format_if, join_sentences};
use crate::settings::{Setting, Side};
use crate::summary::classes::format_class_name;
use crate::summary::leakage;
use crate::summary::names::format_subjects;
use crate::summary::score::{describe_baseline, format_error_as_score};
use crate::t;
use crate::view_model::{Offer, Summary};
use crate::views::compare::class_coverage::{ClassCoverage, describe_unlearnable_class};
use crate::views::compare::confusion::LowRecall;
use crate::views::compare::verdict::{Verdict, compute_verdict};
use crate::views::compare::verdict_text::VerdictText;

/// Leakage and class warnings take precedence over the verdict. Classification requires `coverage`.
pub fn summarize_outcomes(
    split_data: &SplitDataset,
    estimators: [EstimatorParams; 2],
    outcomes: [&Outcome; 2],
    coverage: Option<&ClassCoverage>,
    warning: Option<LeakageWarning>,
) -> Summary {
    let (names, base) = (
        format_subjects(estimators, split_data.task_kind()),
        summarize_scores(split_data, estimators, outcomes, coverage),
    );
    let errors = outcomes.map(|outcome| outcome.as_ref().ok()?.scores.heldout);
    let Some(warning) = warning.filter(|_| errors != [None; 2]) else { return base };
    let (reason, offer) = (
        leakage::describe_leakage_warning(split_data, warning, &names, errors),
        Some(leakage::offer_corrected_split(split_data, warning.kind)),
    );
    match leakage::is_harmless(warning, errors) {
        true if base.offer.is_some() => base,
        // The true scores stay beside a headline that they decide.
        true if outcomes.iter().flat_map(|outcome| outcome.iter()).any(|fit| fit.scores.truth.is_some()) => {
            Summary { text: join_sentences(&[base.text, reason]), offer, ..base }
        }
        true => Summary { text: join_sentences(&[extract_headline(&base.text), reason]), offer, ..base },
        false => Summary { text: join_sentences(&[t!(verdict_too_good), reason]), offer, winner: None, ..base },
    }
}

fn summarize_scores(
    split_data: &SplitDataset,
    estimators: [EstimatorParams; 2],
    outcomes: [&Outcome; 2],
    coverage: Option<&ClassCoverage>,
) -> Summary {
    let names = format_subjects(estimators, split_data.task_kind());
    if let Some(text) = coverage.and_then(|coverage| describe_unlearnable_class(split_data, coverage)) {
        return Summary::new(text);
    }
    if let [Ok(a), Ok(b)] = outcomes
        && let Some((low_recall, (first, second))) =
            LowRecall::detect(split_data, [&a.details, &b.details]).zip(a.scores.heldout.zip(b.scores.heldout))
    {
        let settings = vec![Setting::Metric(Some(Metric::Recall)), Setting::Positive(String::new())];
        let offer = Offer { label: t!(offer_recall), settings };
        return Summary {
            text: describe_low_recall(split_data, low_recall, names, [first, second]),
            offer: Some(offer),
            ..Summary::default()
        };
    }
    let verdict = compute_verdict(split_data, estimators, outcomes);
    let winner = if let Verdict::Compared(comparison) = verdict { comparison.winner } else { None };
    let baseline_note =
        format_if(coverage.is_some(), || describe_baseline_comparison(split_data, &names, outcomes, winner));
    Summary {
        winner: winner.map(|index| Side::BOTH[index]),
        ..Summary::new(join_sentences(&[VerdictText { split_data, names }.describe(verdict), baseline_note]))
    }
}

/// Compare's question, for a metric that has a specific one.
pub fn format_question(split_data: &SplitDataset) -> Option<String> {
    let format_class = || format_class_name(split_data, split_data.scoring.positive);
    match split_data.metric() {
        Metric::Recall => Some(t!(recall_question, class = format_class())),
        Metric::Precision => Some(t!(precision_question, class = format_class())),
        metric => metric.has_positive().then(|| t!(detection_question, class = format_class())),
    }
}

/// `errors` are the two models' held-out errors.
pub fn describe_low_recall(
    split_data: &SplitDataset,
    low_recall: LowRecall,
    [a, b]: [String; 2],
    errors: [f64; 2],
) -> String {
    let (LowRecall { positive_count: positives, true_positives: true_positive_counts, .. }, class) =
        (low_recall, format_class_name(split_data, low_recall.class));
    let cases = match split_data.held_out_role() {
        Role::Validation => t!(validation_cases, cases = positives, class = class),
        _ => t!(test_cases, cases = positives, class = class),
    };
    let [first, second] = errors.map(|error| format_error_as_score(split_data.metric(), error));
    join_sentences(&[
        t!(
            verdict_hidden_misses,
            cases = cases,
            a = a,
            b = b,
            by_a = true_positive_counts[0],
            by_b = true_positive_counts[1],
            first = first,
            second = second
        ),
        format_if(split_data.config.strategy.repeats_rows(), || t!(counted_each_round)),
    ])
}

/// Names the models that do not beat the baseline on the held-out rows. It is silent if one of them is a `winner` by
/// its true score, which it would seem to contradict.
fn describe_baseline_comparison(
    split_data: &SplitDataset,
    names: &[String; 2],
    outcomes: [&Outcome; 2],
    winner: Option<usize>,
) -> String {
    let answer = describe_baseline(split_data.metric());
    let scores =
        outcomes.map(|outcome| outcome.as_ref().ok().and_then(|fit| fit.scores.heldout.zip(fit.scores.baseline)));
    match scores.map(|scores| scores.is_some_and(|(error, baseline)| error >= baseline)) {
        is_at_baseline
            if winner.is_some_and(|winner| {
                is_at_baseline[winner] && outcomes[winner].as_ref().is_ok_and(|fit| fit.scores.truth.is_some())
            }) =>
        {
            String::new()
        }
        [true, true] => t!(verdict_both_guess, answer = answer),
        [false, false] => String::new(),
        [_, second] => t!(verdict_guesses, model = names[usize::from(second)], answer = answer),
    }
}
