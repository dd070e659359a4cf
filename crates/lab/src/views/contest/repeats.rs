//! The bots' results over many repeats of the current contest.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::metric::Metric;
use stats::splitter::SplitConfig;
use stats::summary::Sorted;

use crate::experiment::DataDefinition;
use crate::i18n::number::format_count;
use crate::summary::score::{describe_missing_scores, format_metric_name, format_score_or_dash};
use crate::t;
use crate::task::{Pending, TaskCache};
use crate::view_model::{Table, TableRow, or_working};
use crate::views::contest::leaderboard::{BOTS, Entrant, Standing};
use crate::views::contest::setup::{Contest, ContestRules};
use crate::views::contest::summary;
use crate::views::{ViewError, ViewInputs};

pub const REPEATS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct BotRecord {
    pub bot: Entrant,
    /// A tie for rank 1 counts as a win for each tied bot.
    pub win_count: usize,
    pub private_errors: Vec<f64>,
}

impl BotRecord {
    pub fn compute_median_error(&self) -> Option<f64> {
        Sorted::from_values(&self.private_errors).median()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContestRepeats(pub [BotRecord; 4]);

/// How the current contest compares with the repeats.
pub struct Typicality {
    /// The bots that share the best rank in the current contest.
    pub winners: Vec<Entrant>,
    /// The bots that win more than half of the repeats.
    pub usual_winners: Vec<Entrant>,
    /// The bots that share the highest `win_count`.
    pub most_frequent_winners: Vec<Entrant>,
    pub max_win_count: usize,
}

impl ContestRepeats {
    /// Contest i, counted from 1, uses `seed` + i and `state` + i.
    pub async fn run(
        definition: &DataDefinition,
        rules: &ContestRules,
        candidates: &[EstimatorParams],
        budget: &WorkBudget,
    ) -> Self {
        budget.expect_fits(REPEATS * (7 * candidates.len() + BOTS.len()));
        let mut records = BOTS.map(|entrant| BotRecord { bot: entrant, win_count: 0, private_errors: Vec::new() });
        for repeat in 1..=REPEATS as u32 {
            let config = SplitConfig { random_state: rules.config.random_state.wrapping_add(repeat), ..rules.config };
            let rules = ContestRules { config, keeps_file_roles: false, ..rules.clone() };
            let Some(contest) = Contest::new(&definition.with_seed_offset(repeat), &rules, budget).await else {
                continue;
            };
            for standing in contest
                .rank_entries(&contest.select_bot_entries(candidates, budget).await, true, budget)
                .await
                .standings
            {
                if let Some(record) = records.iter_mut().find(|record| record.bot == standing.entrant) {
                    record.win_count += usize::from(standing.get_ranking().rank == 1);
                    record.private_errors.push(standing.get_ranking().error);
                }
            }
        }
        Self(records)
    }

    /// `standings` are those of the current, closed contest.
    pub fn compute_typicality(&self, standings: &[Standing]) -> Option<Typicality> {
        let bots = || standings.iter().filter(|standing| BOTS.contains(&standing.entrant));
        let best_rank = bots().map(|standing| standing.get_ranking().rank).min()?;
        let max_win_count = self.0.iter().map(|record| record.win_count).max().filter(|count| *count > 0)?;
        let most_frequent = self.0.iter().filter(|record| record.win_count == max_win_count);
        Some(Typicality {
            winners: bots().filter(|bot| bot.get_ranking().rank == best_rank).map(|bot| bot.entrant).collect(),
            usual_winners: self
                .0
                .iter()
                .filter(|record| 2 * record.win_count > REPEATS)
                .map(|record| record.bot)
                .collect(),
            most_frequent_winners: most_frequent.map(|record| record.bot).collect(),
            max_win_count,
        })
    }
}

/// Whether the bots usually finish as they have in `standings`.
pub(super) fn create_section(
    inputs: &ViewInputs,
    cache: &TaskCache,
    metric: Metric,
    standings: Result<&[Standing], Pending>,
) -> Result<(String, Table), ViewError> {
    let input = (inputs.define_data()?, ContestRules::from_settings(&inputs.settings), inputs.settings.get_task_kind());
    let task = cache.run_supplementary(input, async |(definition, rules, task_kind), task| {
        ContestRepeats::run(&definition, &rules, &task_kind.list_contest_candidates(), task.budget()).await
    });
    let sentence = task.get_final().and_then(|repeats| {
        Ok(repeats
            .compute_typicality(standings?)
            .map_or_else(|| describe_missing_scores(metric), |typicality| summary::describe_typicality(&typicality)))
    });
    let records = task.get_final().map_or(&[][..], |repeats| &repeats.0);
    let headers = vec![t!(entrant), t!(contests_firsts), t!(contests_median, metric = format_metric_name(metric))];
    let table = inputs.create_table(t!(contests_table, repeats = REPEATS), headers, records.len(), &|index| {
        let record = &records[index];
        TableRow::from_iter([
            summary::format_entrant(record.bot),
            format_count(record.win_count),
            format_score_or_dash(metric, record.compute_median_error()),
        ])
    });
    Ok((or_working(sentence), table))
}
