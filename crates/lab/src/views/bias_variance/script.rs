//! The part of a script that prints bias and variance.

use askama::Template;

use crate::descriptor::estimator::get_family;
use crate::experiment::bias_variance::{GRID_SIZE, REFIT_COUNT, ROUNDING_FLOOR};
use crate::export::python::Preamble;

/// For every model of `preamble`.
#[derive(Template)]
#[template(path = "views/bias_variance/script.py.j2")]
pub struct Script<'a> {
    pub preamble: &'a Preamble<'a>,
}

impl Script<'_> {
    fn list_exact_labels(&self) -> Vec<&String> {
        self.preamble
            .models
            .iter()
            .filter(|(_, params)| get_family(*params).is_linear_smoother)
            .map(|(label, _)| label)
            .collect()
    }
}
