//! The scripts of Leaks. Each runs the leaky procedure and the honest one, then prints the medians.

use askama::Template;

use crate::export::python;
use crate::export::python::{InnerFolds, Preamble};
use crate::task::TaskCache;
use crate::views::leaks::mistakes::Mistake;
use crate::views::leaks::{define_mistake, mistakes};
use crate::views::{Incomplete, ViewError, ViewInputs};

#[derive(Template)]
#[template(path = "views/leaks/script.py.j2")]
struct Script<'a> {
    mistake: &'a Mistake,
    /// `None` for `Mistake::Features`, which generates its own data.
    preamble: Option<&'a Preamble<'a>>,
}

pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let mistake = &define_mistake(inputs, cache)?;
    let (repeater, models) = match mistake {
        Mistake::Features { .. } => return Ok(python::add_imports(&Script { mistake, preamble: None }.to_string())),
        Mistake::Tuning { repeater, candidates } => (repeater, python::label_by_params(candidates.clone())),
        Mistake::Shuffling { repeater, params } | Mistake::Duplicates { repeater, params } => {
            let is_suitable = repeater.first.task_kind().supports(*params);
            (repeater, vec![("b".into(), is_suitable.then_some(*params).ok_or(ViewError::UnsuitableModel)?)])
        }
    };
    let preamble = Preamble {
        varied: Some(repeater.vary),
        ..Preamble::new(&inputs.settings, &repeater.definition, &repeater.first, models)
    };
    Ok(preamble.render_script(&Script { mistake, preamble: Some(&preamble) })?)
}
