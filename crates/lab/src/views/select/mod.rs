//! Select: candidates are scored on validation, and one of them is chosen for the test.

pub mod curse;
mod figure;
mod summary;

use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Scores};

use crate::descriptor::families::describe_parameters;
use crate::experiment::looks::FinalScoreId;
use crate::experiment::sweep::Sweep;
use crate::experiment::{Scope, Score, ScoreList, ScoreName, SplitDataset};
use crate::export::python;
use crate::export::python::{Preamble, TestedModels};
use crate::export::rows::RowExport;
use crate::figure::Figure;
use crate::i18n::msg;
use crate::settings::{Key, Section, Settings, create_choice};
use crate::summary::names;
use crate::summary::score::{DASH, Definition, ScoredRows, describe_interval, format_interval};
use crate::t;
use crate::task::{TaskCache, TaskResult};
use crate::view_model::{Block, Plot, ScoreText, Summary, Table, TableCell, TableRow, ViewModel, or_working};
use crate::views::fit_chart::ChartGroup;
use crate::views::select::figure::draw_candidates;
use crate::views::select::summary::describe_selection;
use crate::views::{Incomplete, ViewBody, ViewDescriptor, ViewInputs};

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    needs_final_test: true,
    list_tested_models: |settings| vec![settings.models().choice],
    ..ViewDescriptor::new(create_choice("select", msg::view_select, msg::select_question), |settings| {
        let keys =
            settings.list_experiment_keys().without(&[Key::Seal]).with(&[Key::Candidates, Key::Choice, Key::Next]);
        keys.with_if(settings.final_test().open, &[Key::Refit])
    })
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// A hit point's id is its candidate's index.
    pub candidates: Plot,
    /// The chosen model as it was trained, or refitted on every row.
    pub fit: Plot,
    /// The parameters of the refitted model.
    pub equation: String,
    pub steps: Steps,
    pub table: Table,
    pub curse: Vec<Block>,
}

/// The texts of the four steps: train, choose, test and refit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub training: String,
    /// The user's choice, or else the best candidate on validation.
    pub chosen: Option<EstimatorParams>,
    pub can_open_test: bool,
    /// The chosen model's scores, each with its label.
    pub validation_score: (String, ScoreText),
    pub final_score: Option<(String, ScoreText)>,
    pub final_interval: Option<Definition>,
    pub true_score: Option<(String, ScoreText)>,
    pub looks: String,
    pub refit: String,
}

/// The candidates' scores, and the index of the chosen one. The best is known only once all are final.
fn score_candidates(
    inputs: &ViewInputs,
    cache: &TaskCache,
    split_data: &SplitDataset,
) -> (TaskResult<Sweep>, Option<usize>) {
    let candidates = inputs.settings.list_candidates();
    let choice = inputs.settings.models().choice.map(|choice| candidates.iter().position(|params| *params == choice));
    let task = cache.run((split_data.clone(), candidates), async |(split_data, candidates), task| {
        let options = EvaluationOptions { details: false, ..EvaluationOptions::ALL };
        Sweep::run(&split_data, candidates, options, task.budget(), &|draft| task.publish(draft)).await
    });
    let chosen = choice.unwrap_or_else(|| task.get_final().ok()?.find_best_index());
    (task, chosen)
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    let (settings, split_data) = (&inputs.settings, &inputs.load_split(cache)?);
    let (task, chosen_index) = score_candidates(inputs, cache, split_data);
    let (latest, test) = (task.get_latest().ok(), settings.final_test());
    let chosen = chosen_index.map(|index| settings.list_candidates()[index]);
    let chosen_scores = chosen_index.and_then(|index| task.get_final().ok()?.get_scores(index));
    // Only the chosen model has a final-test score and a true error.
    let names = [ScoreName::Heldout, ScoreName::Se, ScoreName::Final, ScoreName::True];
    let scores: ScoreList = chosen_scores
        .iter()
        .map(|scores| ScoreList::from_scores(Scope::Page, &names, split_data.metric(), scores))
        .collect();
    let sentence =
        or_working(task.get_final().map(|sweep| describe_selection(split_data, sweep, chosen_index, test.looks)));

    let refit = cache.run(test.refit.then(|| split_data.clone()), async |split_data, _| {
        split_data.map(|split_data| split_data.with_all_rows_in_training())
    });
    let group = ChartGroup::new(inputs, cache, refit.get_latest().ok().and_then(Option::as_ref).unwrap_or(split_data));
    let fit = chosen.filter(|_| task.is_final && refit.is_final).map(|params| group.fit(params));
    let figure = latest.map(|sweep| draw_candidates(split_data, sweep, chosen_index));
    let body = Body {
        candidates: Plot {
            tips: latest.map(|sweep| sweep.create_tips(split_data)).unwrap_or_default(),
            ..inputs.create_plot(&t!(term_selection), &sentence, figure)
        },
        fit: match &fit {
            Some(fit) => group.create_plot(&[fit], fit.figure.clone()),
            None => inputs.create_plot(&t!(choice), &sentence, task.is_final.then(Figure::default)),
        },
        equation: fit.filter(|_| test.refit).map(|fit| fit.describe_parameters()).unwrap_or_default(),
        steps: Steps {
            chosen,
            can_open_test: (chosen.is_some() || !task.is_final) && !split_data.dataset.is_test_blank(),
            ..describe_steps(settings, split_data, chosen_scores)
        },
        table: task
            .get_final()
            .ok()
            .filter(|_| inputs.is_expanded(Section::Candidates))
            .map(|sweep| create_table(inputs, sweep))
            .unwrap_or_default(),
        curse: if inputs.is_expanded(Section::Curse) {
            curse::create_section(inputs, cache, split_data)
        } else {
            Vec::new()
        },
    };
    Ok(ViewModel {
        summary: Summary::new(sentence),
        leakage_notice: inputs.describe_leakage(cache, split_data),
        tested: FinalScoreId::compute_all(split_data, scores.get(Scope::Page, ScoreName::Final).and(chosen).as_slice()),
        scores,
        scales: group.get_scales(),
        body: body.into_body(),
        ..inputs.create_base_model(cache, split_data)
    })
}

fn describe_steps(settings: &Settings, split_data: &SplitDataset, scores: Option<Scores>) -> Steps {
    let (split, metric, test) = (&split_data.split, split_data.metric(), settings.final_test());
    let label_score = |name: ScoreName, rows: ScoredRows| {
        (
            rows.format_label(metric),
            ScoreText::new(scores.and_then(|scores| Score::from_scores(name, metric, &scores)), true),
        )
    };
    let candidates = settings.list_candidates().len();
    Steps {
        training: match split.resamples() {
            true => t!(trained_in_rounds, candidates = candidates, rounds = split.fold_count()),
            false => t!(trained_once, candidates = candidates, rows = split.train_rows(0).count()),
        },
        validation_score: label_score(ScoreName::Heldout, ScoredRows::Validation),
        final_score: test.open.then(|| label_score(ScoreName::Final, ScoredRows::FinalTest)),
        final_interval: test.open.then(|| describe_interval(metric, scores.and_then(|scores| scores.final_interval))),
        true_score: Some(label_score(ScoreName::True, ScoredRows::Truth)).filter(|(_, score)| score.hook.is_some()),
        looks: match (test.looks, test.open) {
            (0, _) | (1, true) => String::new(),
            (looks, true) => t!(looks_count, looks = looks),
            (looks, false) => t!(final_sealed_but_seen, looks = looks),
        },
        refit: match (test.open, test.refit) {
            (false, _) => t!(refit_waits),
            (true, false) => t!(refit_help),
            (true, true) => t!(refit_done, rows = split_data.data().row_count()),
        },
        ..Steps::default()
    }
}

fn create_table(inputs: &ViewInputs, sweep: &Sweep) -> Table {
    let headers = vec![
        t!(hyperparameters),
        t!(parameters),
        t!(column_train),
        ScoredRows::Validation.format_label(sweep.metric),
        t!(interval),
    ];
    inputs.create_table(t!(candidates), headers, sweep.estimators.len(), &|index| {
        let (scores, model) =
            (sweep.get_scores(index), sweep.outcomes[index].as_ref().ok().and_then(|fit| fit.model.as_deref()));
        let create_cell =
            |name| TableCell::from(scores.and_then(|scores| Score::from_scores(name, sweep.metric, &scores)));
        TableRow::from_iter([
            names::format_title(sweep.estimators[index], inputs.settings.get_task_kind()).into(),
            model.map_or_else(|| t!(cannot_be_fitted), describe_parameters).into(),
            create_cell(ScoreName::Train),
            create_cell(ScoreName::Heldout),
            scores
                .and_then(|scores| scores.interval)
                .map_or(DASH.into(), |interval| format_interval(sweep.metric, interval))
                .into(),
        ])
    })
}

pub(super) fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let (split_data, definition) = (inputs.load_split(cache)?, inputs.define_data()?);
    let (task, chosen) = score_candidates(inputs, cache, &split_data);
    let sweep = task.get_final()?;
    let fitted = sweep.estimators.iter().zip(&sweep.outcomes).filter(|(_, outcome)| outcome.is_ok());
    let models = python::label_by_params(fitted.map(|(params, _)| *params).collect());
    let preamble =
        Preamble { withholds_true_scores: true, ..Preamble::new(&inputs.settings, &definition, &split_data, models) };
    Ok(preamble
        .render_script(&preamble.create_score_once(TestedModels::Only(chosen.map(|index| sweep.estimators[index]))))?)
}

/// Another candidate's predictions would count as a look at the final test.
pub(super) fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
    let split_data = inputs.load_split(cache)?;
    let (task, chosen) = score_candidates(inputs, cache, &split_data);
    Ok(RowExport { split_data, models: vec![("choice", task.get_final()?.estimators[chosen.unwrap_or(0)])] })
}
