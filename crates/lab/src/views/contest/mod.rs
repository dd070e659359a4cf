//! Contest: a public leaderboard, and the private scores that decide.

pub mod leaderboard;
pub mod repeats;
mod script;
pub mod setup;
pub mod summary;

use std::sync::Arc;

pub(super) use script::write_script;
use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;
use stats::metric::Metric;
use stats::splitter::SplitConfig;

use crate::experiment::{Scope, Score, ScoreList, ScoreName};
use crate::export::rows::RowExport;
use crate::figure::bars::compute_whisker;
use crate::i18n::{format_if, join_sentences, msg};
use crate::settings::{Key, KeySet, ModelSlot, Part, Side, create_choice};
use crate::summary::score::{
    DASH, Definition, describe_interval, describe_undefined_metric, format_error_as_score, format_interval,
    format_metric_name,
};
use crate::summary::{errors, names};
use crate::t;
use crate::task::{ByAddress, Pending, TaskCache};
use crate::view_model::{Plot, ScoreText, Summary, Table, TableCell, TableRow, ViewModel, Whisker, or_working};
use crate::views::contest::leaderboard::{
    Entrant, Leaderboard, Ranking, Standing, UnrankedEntry, list_entries, list_scores, sort_standings,
};
use crate::views::contest::setup::{Contest, ContestRules};
use crate::views::descriptor::{create_holdout, find_hidden};
use crate::views::fit_chart::ChartGroup;
use crate::views::{Incomplete, ViewBody, ViewDescriptor, ViewError, ViewInputs};

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    adapt_split: Some(|_, config| create_holdout(SplitConfig { stratify: false, ..config })),
    chart_models: [Some(ModelSlot::Next), None],
    find_hiding_part: |_, name, hidden| {
        find_hidden(&[Part::Panel(Side::B)], hidden).filter(|_| name != ScoreName::Heldout)
    },
    ..ViewDescriptor::new(create_choice("contest", msg::view_contest, msg::contest_question), |settings| {
        let is_open = !settings.contest().closed;
        let split_keys =
            settings.list_split_keys().intersection(KeySet::new(&[Key::Group]).with_if(is_open, &[Key::State]));
        let keys = settings.list_data_keys() | settings.list_scoring_keys() | split_keys;
        keys.with(&[Key::Public, Key::Entries, Key::Closed]).with_if(is_open, &[Key::Next])
    })
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The model in the editor, on the labelled rows.
    pub fit: Plot,
    pub leaderboard: Table,
    pub leaderboard_caption: String,
    pub unranked_reasons: String,
    pub actions: Actions,
    /// Once the contest is closed, the summary and the table of the repeated contests.
    pub repeats: Option<(String, Table)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actions {
    /// The cross-validated score of the model in the editor.
    pub estimate: ScoreText,
    pub estimate_label: String,
    pub interval: Definition,
    pub can_submit: bool,
    pub is_open: bool,
    /// False for a file that lacks the private targets.
    pub can_close: bool,
}

fn load_contest(inputs: &ViewInputs, cache: &TaskCache) -> Result<ByAddress<Contest>, Incomplete> {
    let task = cache.run(
        (inputs.define_data()?, ContestRules::from_settings(&inputs.settings)),
        async |(definition, rules), task| {
            Contest::new(&definition, &rules, task.budget()).await.map(|contest| ByAddress(Arc::new(contest)))
        },
    );
    Ok(task.get_final()?.clone().ok_or_else(|| ViewError::UnsuitableData(t!(contest_too_small)))?)
}

fn is_closed(inputs: &ViewInputs, contest: &Contest) -> bool {
    inputs.settings.contest().closed && contest.can_close()
}

fn load_leaderboard(
    inputs: &ViewInputs,
    cache: &TaskCache,
    contest: &ByAddress<Contest>,
) -> Result<Arc<Leaderboard>, Pending> {
    let bot_entries =
        cache.run((contest.clone(), inputs.settings.get_task_kind()), async |(contest, task_kind), task| {
            contest.select_bot_entries(&task_kind.list_contest_candidates(), task.budget()).await
        });
    let input = (
        contest.clone(),
        list_entries(&inputs.settings.contest().entries, bot_entries.get_final()?),
        is_closed(inputs, contest),
    );
    cache
        .run(input, async |(contest, entries, is_closed), task| {
            contest.rank_entries(&entries, is_closed, task.budget()).await
        })
        .into_final()
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    let contest = &load_contest(inputs, cache)?;
    let (metric, is_closed) = (contest.all_rows.metric(), is_closed(inputs, contest));
    let group = ChartGroup::new(inputs, cache, &contest.labelled);
    let fit = group.fit(inputs.settings.get_model(ModelSlot::Next));
    let leaderboard = load_leaderboard(inputs, cache, contest);
    let leaderboard = leaderboard.as_deref().map_err(|pending| *pending);
    let standings = leaderboard.map(|leaderboard| &leaderboard.standings[..]);
    let estimate = fit.get_final_scores().and_then(|scores| Score::from_scores(ScoreName::Heldout, metric, &scores));
    let shows_private = is_closed && !inputs.is_covered();
    let shows_repeats = is_closed && !inputs.hides(Part::Links);
    let body = Body {
        fit: group.create_plot(&[&fit], fit.figure.clone()),
        leaderboard: leaderboard
            .map(|leaderboard| create_table(inputs, leaderboard, metric, shows_private))
            .unwrap_or_default(),
        leaderboard_caption: describe_leaderboard(inputs, standings.unwrap_or_default()),
        unranked_reasons: leaderboard
            .map(|board| describe_unranked(inputs, &board.unranked, metric, shows_private))
            .unwrap_or_default(),
        actions: Actions {
            estimate: ScoreText::new(estimate, true),
            estimate_label: t!(own_estimate, metric = format_metric_name(metric)),
            interval: describe_interval(metric, fit.get_final_scores().and_then(|scores| scores.interval)),
            can_submit: fit.get_final().is_some(),
            is_open: !is_closed,
            can_close: contest.can_close(),
        },
        repeats: shows_repeats.then(|| repeats::create_section(inputs, cache, metric, standings)).transpose()?,
    };
    let text = or_working(leaderboard.map(|leaderboard| summary::describe_result(contest, leaderboard)));
    Ok(ViewModel {
        summary: Summary { premise: summary::describe_rules(contest), ..Summary::new(text) },
        leakage_notice: inputs.describe_leakage(cache, &contest.labelled),
        scores: [list_scores(metric, standings.unwrap_or_default()), ScoreList::with_scope(Scope::Page, estimate)]
            .into_iter()
            .collect(),
        scales: group.get_scales(),
        body: body.into_body(),
        ..inputs.create_base_model(cache, &contest.labelled)
    })
}

fn describe_leaderboard(inputs: &ViewInputs, standings: &[Standing]) -> String {
    join_sentences(&[
        format_if(standings.iter().any(|standing| standing.public.interval.is_some()), || t!(board_whiskers)),
        t!(rivals_help, models = inputs.settings.get_task_kind().list_contest_candidates().len()),
    ])
}

/// Each distinct reason once. While private scores are hidden, an entry that lacks only those has none.
fn describe_unranked(inputs: &ViewInputs, entries: &[UnrankedEntry], metric: Metric, shows_private: bool) -> String {
    let mut reasons = Vec::new();
    for entry in entries.iter().filter(|entry| shows_private || entry.public_error.is_none()) {
        let model = names::format_tag(entry.params, inputs.settings.get_task_kind());
        let reason = match entry.fit_error {
            Some(error) => t!(column_of, model = model, column = errors::describe_fit_error(error)),
            None => describe_undefined_metric(metric),
        };
        reasons.extend((!reasons.contains(&reason)).then_some(reason));
    }
    join_sentences(&reasons)
}

fn create_table(inputs: &ViewInputs, leaderboard: &Leaderboard, metric: Metric, shows_private: bool) -> Table {
    let public_standings =
        sort_standings(leaderboard.standings.iter().map(|standing| Standing { private: None, ..*standing }).collect());
    let standings = if shows_private { &leaderboard.standings } else { &public_standings };
    let rankings = standings.iter().flat_map(|standing| [Some(standing.public), standing.private]);
    let intervals: Vec<_> = rankings.filter_map(|ranking| ranking?.interval).collect();
    let format_names = |rank: String, entrant: Entrant, params: EstimatorParams| {
        let is_known = shows_private || matches!(entrant, Entrant::Learner(_));
        let model = if is_known { names::format_tag(params, inputs.settings.get_task_kind()) } else { "?".into() };
        [rank, summary::format_entrant(entrant), model].map(TableCell::from).into_iter()
    };
    let format_ranked = |index: usize, standing: &Standing| {
        let create_cell = |(score_index, Ranking { error, interval, .. }): (usize, Ranking)| TableCell {
            whisker: interval.map(|interval| Whisker {
                ends: compute_whisker(metric, interval, &intervals),
                label: t!(interval_short, range = format_interval(metric, interval)),
            }),
            ..match standing.entrant.get_score_names() {
                Some(names) => Some(Score::new(names[score_index], metric, error)).into(),
                None => format_error_as_score(metric, error).into(),
            }
        };
        let scores = [standing.public].into_iter().chain(standing.private).enumerate().map(create_cell);
        let public_index = public_standings.iter().position(|other| other.entrant == standing.entrant).unwrap_or(index);
        let cells = format_names(summary::format_rank(standing), standing.entrant, standing.params).chain(scores);
        TableRow { risen_by: public_index as isize - index as isize, ..cells.collect() }
    };
    let format_unranked = |entry: &UnrankedEntry| {
        let missing = if entry.fit_error.is_some() { t!(cannot_be_fitted) } else { t!(undefined) };
        let scores = match entry.public_error {
            Some(error) => [format_error_as_score(metric, error), missing],
            None => [missing, DASH.into()],
        };
        let scores = scores.into_iter().take(1 + usize::from(shows_private)).map(TableCell::from);
        format_names(DASH.into(), entry.entrant, entry.params).chain(scores).collect()
    };

    let headers = [t!(rank), t!(entrant), t!(model), t!(public_score, metric = format_metric_name(metric))]
        .into_iter()
        .chain(shows_private.then(|| t!(private_score, metric = format_metric_name(metric))));
    let caption = if shows_private { t!(leaderboard_private) } else { t!(leaderboard_public) };
    inputs.create_table(caption, headers.collect(), standings.len() + leaderboard.unranked.len(), &|index| {
        match standings.get(index) {
            Some(standing) => format_ranked(index, standing),
            None => format_unranked(&leaderboard.unranked[index - standings.len()]),
        }
    })
}

pub(super) fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
    let split_data = load_contest(inputs, cache)?.reveal_if(inputs.settings.contest().closed);
    Ok(RowExport { split_data, models: vec![("next", inputs.settings.get_model(ModelSlot::Next))] })
}
