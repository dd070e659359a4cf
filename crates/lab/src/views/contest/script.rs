//! Contest's script, which prints the leaderboard.

use askama::Template;

use crate::export::python;
use crate::export::python::{Draw, Preamble};
use crate::settings::ModelSlot;
use crate::task::TaskCache;
use crate::views::contest::leaderboard::Entrant;
use crate::views::contest::{is_closed, load_contest, load_leaderboard};
use crate::views::{Incomplete, ViewInputs};

#[derive(Template)]
#[template(path = "views/contest/script.py.j2")]
struct Script<'a> {
    draw: Draw,
    /// The order of generated rows that were edited. A table's CSV has its rows in the contest's order already.
    row_order: Option<&'a Vec<usize>>,
    keeps_groups: bool,
    /// The indices at which the public and the private rows start.
    starts: [usize; 2],
    is_closed: bool,
}

fn format_label(entrant: Entrant) -> String {
    match entrant {
        Entrant::Learner(entry) => format!("entry{entry}"),
        Entrant::Chaser => "chaser".into(),
        Entrant::Validator => "validator".into(),
        Entrant::Memoriser => "memoriser".into(),
        Entrant::Simpleton => "simpleton".into(),
    }
}

pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let (settings, contest) = (&inputs.settings, load_contest(inputs, cache)?);
    let next =
        python::retain_fittable(cache, &contest.labelled, vec![("next".into(), settings.get_model(ModelSlot::Next))]);
    let (leaderboard, is_closed) = (load_leaderboard(inputs, cache, &contest)?, is_closed(inputs, &contest));
    // The bots' models are hidden until the contest is closed.
    let visible_standings =
        leaderboard.standings.iter().filter(|standing| is_closed || matches!(standing.entrant, Entrant::Learner(_)));
    let models =
        visible_standings.map(|standing| (format_label(standing.entrant), standing.params)).chain(next?).collect();

    let (full_split, labelled_count, definition) =
        (&contest.all_rows, contest.labelled.data().row_count(), inputs.define_data()?);
    let all_rows =
        definition.with_row_count(full_split.data().row_count()).unwrap_or_else(|| definition.to_reshuffled());
    let preamble = Preamble::new(settings, &all_rows, &contest.labelled, models);
    Ok(preamble.render_script(&Script {
        draw: preamble.draw(None),
        row_order: contest.row_order.as_ref().filter(|_| !settings.is_table()),
        keeps_groups: full_split.config.keeps_groups(),
        starts: [labelled_count, labelled_count + full_split.split.test_rows(0).count()],
        is_closed,
    })?)
}
