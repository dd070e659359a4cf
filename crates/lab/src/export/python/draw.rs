//! The Python statements that sample the data and split it.

use askama::Template;
use stats::estimator::EstimatorParams;

use crate::descriptor::estimator::AnyModel;
use crate::export::python::Preamble;
use crate::settings::{Domain, Vary};

#[derive(Template)]
#[template(path = "export/python/draw.py.j2")]
pub struct Draw {
    /// The arguments of `get_data`.
    arguments: String,
    /// The expression of the split's `random_state`.
    pub state: String,
    /// The expression that gives the folds and the final test.
    pub split_call: String,
    /// In new data, another class may be the rarest.
    finds_rarest_class: bool,
    keeps_groups: bool,
    has_tuned_model: bool,
}

impl Draw {
    /// Samples `n` rows, where `n` is a variable of the script.
    pub fn with_row_count(self) -> Self {
        Self { arguments: self.arguments + ", n", ..self }
    }
}

/// The models whose final-test score is on screen.
#[derive(Clone, Copy)]
pub enum TestedModels {
    All,
    Only(Option<EstimatorParams>),
}

/// Prints every score of every model, for the data and the split on screen.
#[derive(Template)]
#[template(path = "export/python/score_once.py.j2")]
pub struct ScoreOnce {
    draw: Draw,
    /// `None` where every model is tested.
    tested_label: Option<String>,
}

impl Preamble<'_> {
    /// Adds the script's loop variable `i` to the data seed or the split seed, as `varied` selects.
    pub fn draw(&self, varied: Option<Vary>) -> Draw {
        let (dataset, config) = (&self.split_data.dataset, self.split_data.config);
        let format_seed = |seed: u32, part: Vary| {
            if varied == Some(part) { format!("({seed} + i) % 2**32") } else { seed.to_string() }
        };
        let seed = self.definition.origin.generator().map(|(_, _, seed)| format_seed(seed, Vary::Data));
        let state = format_seed(config.random_state, Vary::Split);
        let mut split_call = match (&dataset.before_edits, &seed) {
            (Some(_), Some(seed)) if !self.lists_roles() => {
                format!("carry(*split(*get_data({seed}, as_split=True), random_state={state}))")
            }
            (Some(_), None) if !self.lists_roles() => {
                format!("carry(*split(None, BEFORE_EDITS, random_state={state}))")
            }
            _ => format!("split(X, y, random_state={state})"),
        };
        // The first repeat is the one on screen, with the roles from the imported file.
        if varied.is_some() && dataset.imported_roles.is_some() {
            split_call.insert_str(0, "listed(X, y, None) if i == 0 else ");
        }
        let has_positive_class = dataset.find_class(&self.settings.scoring().positive).is_some();
        Draw {
            arguments: seed.unwrap_or_default(),
            state,
            split_call,
            finds_rarest_class: varied.is_some() && dataset.data.task.classifies() && !has_positive_class,
            keeps_groups: config.keeps_groups(),
            has_tuned_model: self.has_tuned_model(),
        }
    }

    pub fn create_score_once(&self, tested: TestedModels) -> ScoreOnce {
        let tested_label = match tested {
            TestedModels::All => None,
            TestedModels::Only(params) => Some(params.map(|params| AnyModel.format(&params)).unwrap_or_default()),
        };
        ScoreOnce { draw: self.draw(None), tested_label }
    }
}
