//! The text of the Contest view.

use stats::metric::Metric;

use crate::descriptor::metric::get_undefined_reason;
use crate::i18n::{format_if, format_list, join_sentences, quote_text};
use crate::summary::errors;
use crate::summary::score::{
    describe_missing_scores, describe_undefined_metric, format_error_as_score, format_metric_name,
};
use crate::t;
use crate::views::contest::leaderboard::{Entrant, Leaderboard, Ranking, Standing, UnrankedEntry};
use crate::views::contest::repeats::{REPEATS, Typicality};
use crate::views::contest::setup::Contest;

pub fn format_entrant(entrant: Entrant) -> String {
    match entrant {
        Entrant::Learner(entry) => t!(entrant_learner, entry = entry),
        Entrant::Chaser => t!(entrant_chaser),
        Entrant::Validator => t!(entrant_validator),
        Entrant::Memoriser => t!(entrant_memoriser),
        Entrant::Simpleton => t!(entrant_simpleton),
    }
}

/// The rank, and once the contest is closed, its change from the public rank.
pub fn format_rank(standing: &Standing) -> String {
    let (rank, public_rank) = (standing.get_ranking().rank, standing.public.rank);
    match rank.cmp(&public_rank) {
        std::cmp::Ordering::Equal => rank.to_string(),
        std::cmp::Ordering::Less => format!("{rank} (▲{})", public_rank - rank),
        std::cmp::Ordering::Greater => format!("{rank} (▼{})", rank - public_rank),
    }
}

/// Why an entry has no rank.
fn describe_unranked(entry: &UnrankedEntry, metric: Metric) -> String {
    let reason = entry.fit_error.map_or_else(|| describe_undefined_metric(metric), errors::describe_fit_error);
    t!(entry_unranked, entrant = quote_text(&format_entrant(entry.entrant)), reason = reason)
}

/// The instructions shown while the contest is open.
pub fn describe_rules(contest: &Contest) -> String {
    let split = &contest.all_rows.split;
    let (labelled, public) = (split.train_rows(0).count(), split.test_rows(0).count());
    match contest.can_close() {
        true => t!(contest_rules, labelled = labelled, public = public, private = split.sealed().count()),
        false => t!(contest_rules_public_only, labelled = labelled, public = public),
    }
}

/// The learner's next step, and the result of their latest entry.
fn describe_progress(contest: &Contest, Leaderboard { standings, unranked }: &Leaderboard) -> String {
    let is_learner = |entrant: &Entrant| matches!(entrant, Entrant::Learner(_));
    let latest = standings
        .iter()
        .map(|standing| standing.entrant)
        .chain(unranked.iter().map(|entry| entry.entrant))
        .filter(is_learner)
        .max();
    if let Some(entry) = unranked.iter().find(|entry| Some(entry.entrant) == latest) {
        return join_sentences(&[t!(contest_entry_unranked), describe_unranked(entry, contest.all_rows.metric())]);
    }
    let learner_standings = standings.iter().filter(|standing| matches!(standing.entrant, Entrant::Learner(_)));
    let Some(&Standing { entrant: Entrant::Learner(entry), public, .. }) =
        learner_standings.max_by_key(|standing| standing.entrant)
    else {
        return join_sentences(&[t!(contest_start), describe_rules(contest)]);
    };
    let (score, rank, entrants) =
        (format_error_as_score(contest.all_rows.metric(), public.error), public.rank, standings.len());
    let (private, metric) = (contest.all_rows.split.sealed().count(), format_metric_name(contest.all_rows.metric()));
    let tie_count = standings.iter().filter(|standing| standing.public.rank == rank).count();
    let progress = match contest.can_close() {
        true => t!(
            contest_entered,
            entry = entry,
            metric = metric,
            score = score,
            rank = rank,
            entrants = entrants,
            private = private
        ),
        false => t!(
            contest_entered_public_only,
            entry = entry,
            metric = metric,
            score = score,
            rank = rank,
            entrants = entrants
        ),
    };
    join_sentences(&[progress, format_if(tie_count > 1, || t!(contest_rank_shared, entries = tie_count))])
}

fn format_entrants(entrants: impl Iterator<Item = Entrant>) -> String {
    format_list(&entrants.map(|entrant| quote_text(&format_entrant(entrant))).collect::<Vec<_>>(), 2)
}

pub fn describe_result(contest: &Contest, leaderboard: &Leaderboard) -> String {
    let (metric, standings) = (contest.all_rows.metric(), &leaderboard.standings);
    let leaders: Vec<&Standing> = standings.iter().filter(|standing| standing.public.rank == 1).collect();
    let winners: Vec<&Standing> = standings.iter().filter(|standing| standing.get_ranking().rank == 1).collect();
    let (Some(leader), Some(winner)) = (leaders.first(), winners.first()) else {
        let describe_public_count = || t!(contest_few_public, public = contest.all_rows.split.test_rows(0).count());
        return join_sentences(&[
            describe_missing_scores(metric),
            format_if(get_undefined_reason(metric).is_some(), describe_public_count),
        ]);
    };
    let Some(private) = leader.private else { return describe_progress(contest, leaderboard) };
    let [leader_names, winner_names] =
        [&leaders, &winners].map(|standings| format_entrants(standings.iter().map(|standing| standing.entrant)));
    let headline = match (private.rank == 1, leaders.len(), winners.len()) {
        (true, 1, 1) => t!(contest_held, winner = winner_names),
        (true, _, 1) => t!(contest_tie_breaks, winner = winner_names),
        (true, _, entries) => t!(contest_tied, entries = entries),
        (false, leaders, 1) => t!(contest_shaken, winner = winner_names, leaders = leaders),
        (false, leaders, entries) => t!(contest_shaken_tied, entries = entries, leaders = leaders),
    };
    let (name, format_score) =
        (format_metric_name(metric), |ranking: Ranking| format_error_as_score(metric, ranking.error));
    join_sentences(&[
        headline,
        t!(contest_public_best, metric = name, score = format_score(leader.public), entrants = leader_names),
        format_if(leaders.len() == 1 && private.rank > 1, || {
            t!(contest_falls, rank = private.rank, score = format_score(private))
        }),
        t!(contest_private_best, metric = name, score = format_score(winner.get_ranking()), entrants = winner_names),
    ])
}

pub fn describe_typicality(
    Typicality { winners, usual_winners, most_frequent_winners, max_win_count }: &Typicality,
) -> String {
    let [bots, usual_bots] = [winners, most_frequent_winners].map(|bots| format_entrants(bots.iter().copied()));
    let headline = match winners.iter().all(|bot| usual_winners.contains(bot)) {
        _ if usual_winners.is_empty() => t!(contests_varied),
        true => t!(contests_typical),
        false => t!(contests_unusual),
    };
    let usual = t!(contests_usual, repeats = REPEATS, bots = usual_bots, firsts = *max_win_count);
    join_sentences(&[headline, t!(contests_first, bots = bots), usual])
}
