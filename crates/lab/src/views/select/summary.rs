//! Select's headline.

use crate::experiment::SplitDataset;
use crate::experiment::sweep::Sweep;
use crate::i18n::{format_list, join_sentences};
use crate::summary::score::{
    describe_missing_scores, describe_undefined_metric, format_error_as_score, format_metric_name, format_score_or_dash,
};
use crate::summary::{errors, names};
use crate::t;

pub fn describe_selection(split_data: &SplitDataset, sweep: &Sweep, chosen: Option<usize>, looks: usize) -> String {
    let (metric, scores) = (split_data.metric(), sweep.list_scores());
    let Some(best) = sweep.find_best_index() else {
        let cause =
            sweep.outcomes.iter().find_map(|outcome| outcome.as_ref().err().copied()).map(errors::describe_fit_error);
        return if scores.iter().any(Option::is_some) {
            describe_missing_scores(metric)
        } else {
            join_sentences(&[t!(select_no_candidate), cause.unwrap_or_default()])
        };
    };
    let chosen = chosen.unwrap_or(best);
    let format_name = |index: usize| names::format_full_subject(sweep.estimators[index], split_data.task_kind());
    let Some((validation, test)) = scores[chosen].and_then(|scores| Some((scores.heldout?, scores.final_test))) else {
        return match scores[chosen] {
            Some(_) => join_sentences(&[
                t!(select_choice_unscored, model = format_name(chosen)),
                describe_undefined_metric(metric),
            ]),
            None => t!(select_choice_unfitted, model = format_name(chosen)),
        };
    };
    let best_indices = sweep.list_best_indices();
    let is_best = best_indices.contains(&chosen);
    let simplest = match sweep.find_simplest_near_best() {
        Some(simplest) if simplest != best || best_indices.len() > 1 => {
            t!(select_simplest, model = format_name(simplest))
        }
        Some(_) if is_best && sweep.has_simpler(best) => t!(also_simplest),
        _ => String::new(),
    };
    let (model, validation, name) =
        (format_name(chosen), format_error_as_score(metric, validation), format_metric_name(metric));
    let best_sentence = sweep.describe_best(&format_name).unwrap_or_default();
    match test.map(|test| format_error_as_score(metric, test)) {
        Some(test) if looks > 1 => t!(select_spoiled, model = model, metric = name, test = test, looks = looks),
        Some(test) if sweep.estimators.len() > 1 && (is_best || sweep.is_near_best(chosen)) => {
            t!(select_tested, model = model, metric = name, test = test, held = validation)
        }
        Some(test) => t!(select_tested_anyway, model = model, metric = name, test = test, held = validation),
        None if split_data.dataset.is_test_blank() => join_sentences(&[best_sentence, t!(select_blank)]),
        None if split_data.open => {
            join_sentences(&[t!(select_test_unscored, model = model), describe_undefined_metric(metric)])
        }
        None if is_best => join_sentences(&[best_sentence, simplest, t!(select_next)]),
        None => {
            let names: Vec<String> = best_indices.into_iter().map(format_name).collect();
            let score = format_score_or_dash(metric, scores[best].and_then(|scores| scores.heldout));
            let best = format_list(&names, 3);
            let choice = t!(select_other, model = model, metric = name, held = validation, score = score, best = best);
            join_sentences(&[choice, simplest])
        }
    }
}
