//! The text of the Leaks view, and the diagram of each mistake.

use serde::{Deserialize, Serialize};
use stats::metric::{Metric, Unit};

use crate::experiment::Role::{Test, Train, Unused, Validation};
use crate::experiment::lead::Lead;
use crate::experiment::{NamedDataset, Role};
use crate::i18n::number::{format_compact, format_ratio};
use crate::i18n::{Msg, format_if, join_sentences, msg, quote_text};
use crate::settings::{Leak, Settings};
use crate::summary::score::{
    Definition, describe_missing_scores, format_error_as_score, format_metric_name, format_metric_value,
};
use crate::t;
use crate::views::leaks::mistakes::{COLUMNS_KEPT, LeakErrors, NOISE_COLUMNS, NOISE_ROWS};

/// The definitions of the leaky, honest and true scores.
pub fn list_score_definitions(leak: Leak, metric: Metric) -> [Definition; 3] {
    let name = format_metric_name(metric);
    let [leaky, honest] = match leak {
        Leak::Groups => [t!(reported_by_row, metric = name), t!(reported_by_group, metric = name)],
        Leak::Time => [t!(reported_shuffled, metric = name), t!(reported_forward, metric = name)],
        Leak::Duplicates => [t!(reported_with_copies, metric = name), t!(reported_without_copies, metric = name)],
        Leak::Features => [t!(reported_selected_first, metric = name), t!(reported_selected_in_folds, metric = name)],
        Leak::Tuning => [t!(reported_by_test, metric = name), t!(reported_by_validation, metric = name)],
    };
    [
        Definition { label: leaky, help: t!(reported_help) },
        Definition { label: honest, help: t!(reported_help) },
        Definition { label: t!(really_on, metric = name, fresh = format_new_data(leak)), help: t!(leak_truth_help) },
    ]
}

fn format_new_data(leak: Leak) -> String {
    match leak {
        Leak::Groups => t!(fresh_people),
        Leak::Time => t!(fresh_future),
        Leak::Duplicates | Leak::Features | Leak::Tuning => t!(fresh_data),
    }
}

/// The experiment, without its outcome. It is shown while the answer is covered.
pub fn describe_premise(settings: &Settings, dataset: &NamedDataset) -> String {
    join_sentences(&[describe_procedures(settings, dataset), describe_caveats(settings, dataset)])
}

/// Why the first procedure leaks.
pub fn describe_cause(settings: &Settings, dataset: &NamedDataset) -> String {
    let cause = match settings.study().leak {
        Leak::Groups => t!(leak_groups_cause),
        Leak::Time => t!(leak_time_cause),
        Leak::Duplicates => t!(leak_duplicates_cause),
        Leak::Features => join_sentences(&[describe_procedures(settings, dataset), t!(leak_features_cause)]),
        Leak::Tuning => t!(leak_tuning_cause, candidates = settings.get_task_kind().list_fast_candidates().len()),
    };
    join_sentences(&[cause, describe_caveats(settings, dataset)])
}

fn describe_caveats(settings: &Settings, dataset: &NamedDataset) -> String {
    let has_future = dataset.data.has_future();
    let caveat = match settings.study().leak {
        Leak::Time if has_future && settings.get_metric() == Metric::R2 => t!(leak_time_r2),
        Leak::Duplicates | Leak::Tuning if has_future => t!(leak_fresh_is_future),
        _ => String::new(),
    };
    join_sentences(&[format_if(settings.get_split_config().respects_time_order(), || t!(leak_latest_rows)), caveat])
}

fn describe_procedures(settings: &Settings, dataset: &NamedDataset) -> String {
    match settings.study().leak {
        Leak::Groups if !dataset.has_groups() => t!(leak_groups_needs),
        Leak::Groups if settings.is_table() => t!(leak_groups_table_story, group = quote_text(&dataset.names.group)),
        Leak::Groups => t!(leak_groups_story, visits = settings.data().visits),
        Leak::Time if !dataset.has_time() => t!(leak_time_needs),
        Leak::Time => t!(leak_time_story),
        Leak::Duplicates => t!(leak_duplicates_story),
        Leak::Features => join_sentences(&[
            t!(leak_features_story, rows = NOISE_ROWS, kept = COLUMNS_KEPT, columns = NOISE_COLUMNS),
            format_if(settings.is_table(), || t!(leak_features_table)),
        ]),
        Leak::Tuning => t!(leak_tuning_story, candidates = settings.get_task_kind().list_fast_candidates().len()),
    }
}

/// One stage of a workflow diagram: an operation, and the roles of the rows that it uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub label: String,
    pub rows: Vec<Role>,
    /// Whether test rows leak into this stage.
    pub leaks: bool,
}

/// The mistake and its repair, each with its heading.
pub fn create_workflows(leak: Leak) -> [(Msg, Vec<Stage>); 2] {
    let create_stage = |label: Msg, rows: &[Role]| Stage { label: label.text(), rows: rows.into(), leaks: false };
    let create_leaky_stage = |label: Msg, rows: &[Role]| Stage { leaks: true, ..create_stage(label, rows) };
    let (fit, score) = (|| create_stage(msg::flow_fit, &[Train; 6]), || create_stage(msg::flow_score, &[Test; 2]));
    const ALL_ROWS: &[Role] = &[Train, Train, Train, Test, Train, Train, Train, Test];
    let create_group_stages = |rows: [&'static [Role]; 6]| {
        let create_group_stage = |(rows, number): (&'static [Role], usize)| Stage {
            label: t!(flow_person, number = number),
            rows: rows.into(),
            leaks: rows.contains(&Train) && rows.contains(&Test),
        };
        rows.into_iter().zip(1..).map(create_group_stage).collect()
    };
    match leak {
        Leak::Groups => [
            (
                msg::flow_groups_mistake,
                create_group_stages([
                    &[Train, Train, Train, Train, Train, Test],
                    &[Train, Train, Test, Train, Test, Test],
                    &[Train, Train, Train, Test, Test, Train],
                    &[Test, Train, Train, Train, Train, Train],
                    &[Test, Test, Test, Train, Train, Train],
                    &[Train, Test, Train, Test, Train, Train],
                ]),
            ),
            (
                msg::flow_groups_repair,
                create_group_stages([&[Train; 6], &[Test; 6], &[Train; 6], &[Train; 6], &[Test; 6], &[Train; 6]]),
            ),
        ],
        Leak::Time => [
            (
                msg::flow_time_mistake,
                vec![create_leaky_stage(
                    msg::flow_time,
                    &[Train, Test, Train, Train, Train, Test, Train, Train, Test, Train, Train, Train],
                )],
            ),
            (
                msg::flow_time_repair,
                vec![create_stage(
                    msg::flow_time,
                    &[Train, Train, Train, Train, Train, Train, Test, Test, Test, Unused, Unused, Unused],
                )],
            ),
        ],
        Leak::Duplicates => [
            (msg::flow_duplicates_mistake, vec![create_leaky_stage(msg::flow_fit, ALL_ROWS), score()]),
            (msg::flow_duplicates_repair, vec![fit(), score()]),
        ],
        Leak::Features => [
            (msg::flow_features_mistake, vec![create_leaky_stage(msg::flow_pick, ALL_ROWS), fit(), score()]),
            (msg::flow_features_repair, vec![create_stage(msg::flow_pick, &[Train; 6]), fit(), score()]),
        ],
        Leak::Tuning => [
            (msg::flow_tuning_mistake, vec![fit(), create_leaky_stage(msg::flow_choose, &[Test; 2]), score()]),
            (msg::flow_tuning_repair, vec![fit(), create_stage(msg::flow_choose, &[Validation; 2]), score()]),
        ],
    }
}

/// The headline, which precedes the cause.
pub fn describe_result(leak: Leak, leak_errors: &LeakErrors) -> String {
    let [Some(leaky), Some(honest), truth] = leak_errors.compute_medians() else {
        return describe_missing_scores(leak_errors.metric);
    };
    let [leaky, honest] = [leaky, honest].map(|error| format_error_as_score(leak_errors.metric, error));
    let metric = format_metric_name(leak_errors.metric);
    match (
        leak_errors.compute_lead().map(|lead| lead.winner),
        truth.filter(|_| leak_errors.compute_optimism_bias().is_some()),
    ) {
        (Some(0), Some(truth)) => {
            let truth = format_error_as_score(leak_errors.metric, truth);
            t!(leak_flatters_truth, metric = metric, leaky = leaky, truth = truth, fresh = format_new_data(leak))
        }
        (Some(0), None) => t!(leak_flatters, metric = metric, leaky = leaky, honest = honest),
        (Some(_), _) => t!(leak_backfires, metric = metric, leaky = leaky, honest = honest),
        (None, _) => t!(leak_harmless, metric = metric, leaky = leaky, honest = honest),
    }
}

/// If `has_truth` is false, `lead` is relative to the honest score.
pub fn describe_optimism_bias(metric: Metric, lead: Lead, has_truth: bool) -> String {
    match (metric.unit, lead.loser_error / lead.winner_error) {
        (Unit::Fraction, _) => {
            t!(flattered_points, points = format_compact(100.0 * (lead.loser_error - lead.winner_error), 2))
        }
        (Unit::Coefficient, _) => {
            t!(flattered_by, amount = format_metric_value(metric, lead.loser_error - lead.winner_error))
        }
        (_, error_ratio) if error_ratio.is_finite() && has_truth => {
            t!(flattered_times, metric = format_metric_name(metric), times = format_ratio(error_ratio))
        }
        (_, error_ratio) if error_ratio.is_finite() => {
            t!(flattered_times_honest, metric = format_metric_name(metric), times = format_ratio(error_ratio))
        }
        _ => t!(flattered_wholly),
    }
}
