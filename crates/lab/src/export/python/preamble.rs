//! The functions and the models that every script starts with: `get_data`, `split`, `evaluate` and `models`.

use std::fmt::Display;

use askama::Template;
use stats::estimator::penalty::{MAX_STEP_COUNT, SERIES};
use stats::metric::{Baseline, Loss, Unit};
use stats::source::{Patients, Shape, walk};
use stats::splitter::{INNER_FOLDS, RowSet, SplitConfig};

use crate::descriptor::estimator::{PipelineInput, format_scikit_learn, get_family};
use crate::descriptor::splitter;
use crate::descriptor::splitter::PythonSplitter;
use crate::experiment::{BeforeEdits, DataDefinition, SplitDataset};
use crate::export::python::{LabelledModels, add_imports};
use crate::export::rows::{FILE_NAME, format_category, neutralize_formula};
use crate::settings::{Edit, Settings, Vary};
use crate::views::ViewError;

const MAX_LISTED_ROWS: usize = 500_000;
/// The script's jackknife is the naive one, whose time is quadratic in the number of units.
const MAX_JACKKNIFE_UNITS: usize = 5000;

#[derive(Template)]
#[template(path = "export/python/preamble.py.j2")]
pub struct Preamble<'a> {
    pub settings: &'a Settings,
    pub definition: &'a DataDefinition,
    pub split_data: &'a SplitDataset,
    pub models: LabelledModels,
    /// Which seed changes on each repeat, in a script that repeats.
    pub varied: Option<Vary>,
    /// Whether only the tested models get a true score.
    pub withholds_true_scores: bool,
    pub definitions: Definitions,
}

/// What a preamble defines. A script can redefine the data or the split for a later section.
#[derive(Clone, Copy, PartialEq)]
pub enum Definitions {
    All,
    DataAndSplit,
    Split,
}

/// Prints the coefficients of each model that has any, for the data and the split that the script has drawn.
#[derive(Template)]
#[template(path = "export/python/coefficients.py.j2")]
pub struct CoefficientScript<'a> {
    pub preamble: &'a Preamble<'a>,
}

/// The function that splits a fold's training rows for a tuned model.
#[derive(Template)]
#[template(path = "export/python/inner_folds.py.j2")]
pub struct InnerFolds {
    name: &'static str,
    config: SplitConfig,
    /// Whether `rows` can have copies of a row, which stay together.
    has_copies: bool,
}

impl InnerFolds {
    pub fn new(name: &'static str, outer: SplitConfig) -> Self {
        Self { name, config: outer.to_cross_validation(INNER_FOLDS), has_copies: outer.strategy.has_replacement() }
    }
}

/// An edit that has an effect.
struct AppliedEdit {
    edit: Edit,
    row: usize,
    /// Whether it was made after the last split.
    is_recent: bool,
}

impl<'a> Preamble<'a> {
    pub fn new(
        settings: &'a Settings,
        definition: &'a DataDefinition,
        split_data: &'a SplitDataset,
        models: LabelledModels,
    ) -> Self {
        Self {
            settings,
            definition,
            split_data,
            models,
            varied: None,
            withholds_true_scores: false,
            definitions: Definitions::All,
        }
    }

    /// The whole script, which ends with `body`.
    pub fn render_script(&self, body: &dyn Display) -> Result<String, ViewError> {
        let (split, has_roles) =
            (&self.split_data.split, self.lists_roles() || self.split_data.dataset.imported_roles.is_some());
        if has_roles && !split.leaves_one_out() && split.prediction_count() > MAX_LISTED_ROWS {
            return Err(ViewError::TooManyPinnedRows);
        }
        Ok(add_imports(&format!("{self}\n\n\n{body}")))
    }

    pub fn list_model_labels(&self) -> Vec<&String> {
        self.models.iter().map(|(label, _)| label).collect()
    }

    fn list_linear_labels(&self) -> Vec<&String> {
        self.models.iter().filter(|(_, params)| get_family(*params).has_coefficients).map(|(label, _)| label).collect()
    }

    pub fn has_tuned_model(&self) -> bool {
        self.models.iter().any(|(_, params)| params.is_tuned())
    }

    /// Whether `split` lists the roles on screen, since no splitter can reproduce them.
    pub(super) fn lists_roles(&self) -> bool {
        let (split_data, config) = (self.split_data, self.split_data.config);
        // An exported file has no sealed targets, so they cannot be stratified again.
        let lacks_strata = config.stratifies() && split_data.is_sealed() && split_data.data().source.is_none();
        self.varied.is_none() && (split_data.dataset.is_pinned(config) || lacks_strata)
    }

    fn describe_splitter(&self) -> PythonSplitter {
        (splitter::describe(self.split_data.config.strategy).scikit_learn)(&self.split_data.config)
    }

    fn list_deleted_rows(before: &BeforeEdits) -> Vec<usize> {
        let (row_count, kept): (_, Vec<usize>) =
            (before.data.row_count(), before.rows.iter().flatten().copied().collect());
        RowSet::all(row_count).without(&RowSet::new(row_count, &kept)).rows()
    }

    fn count_added_rows(before: &BeforeEdits) -> usize {
        before.rows.iter().filter(|origin| origin.is_none()).count()
    }

    /// Of a table's rows before its edits, a split needs only the strata: one digit for each row.
    fn format_strata(before: &BeforeEdits) -> String {
        before.data.compute_strata().iter().map(usize::to_string).collect()
    }

    fn list_edits(&self) -> Vec<AppliedEdit> {
        let (definition, mut applied) = (self.definition, Vec::new());
        definition.apply_edits(&mut |index, row| {
            applied.push(AppliedEdit {
                edit: definition.edits[index],
                row,
                is_recent: index >= definition.reshuffle_index,
            });
        });
        applied
    }

    fn format_curve(&self) -> String {
        self.settings
            .get_source()
            .generator
            .as_ref()
            .map(|generator| (generator.format_curve)(self.settings.data()))
            .unwrap_or_default()
    }

    /// How many models have a true score that is an exact integral.
    fn count_exact_models(&self) -> usize {
        let is_possible = self.settings.data().useless == 0 && self.split_data.metric().loss == Loss::Squared;
        self.models.iter().filter(|(_, params)| is_possible && get_family(*params).is_polynomial).count()
    }

    /// The categories or classes of each column of the exported CSV that has any, as string literals.
    fn list_labels(&self) -> Vec<(usize, String)> {
        let names = &self.split_data.dataset.names;
        let categories = names.categories.iter().map(|names| names.iter().map(|name| format_category(name)).collect());
        let columns = categories.enumerate().chain([(self.split_data.data().x.width, names.classes.clone())]);
        let quote_all = |labels: Vec<String>| {
            labels.iter().map(|label| quote_string(&neutralize_formula(label))).collect::<Vec<_>>().join(", ")
        };
        columns.filter(|(_, labels)| !labels.is_empty()).map(|(column, labels)| (column, quote_all(labels))).collect()
    }

    fn list_features(&self, is_categorical: bool) -> Vec<usize> {
        let data = self.split_data.data();
        (0..data.x.width).filter(|&feature| data.kinds.is_categorical(feature) == is_categorical).collect()
    }

    /// Each model's label and its scikit-learn expression.
    fn format_estimators(&self) -> Vec<(&String, String)> {
        let (data, split) = (self.split_data.data(), &self.split_data.split);
        let input = PipelineInput {
            classifies: data.task.classifies(),
            is_univariate: data.has_single_numeric_feature(),
            needs_preprocessing: !data.kinds.is_complete_numeric(),
            training_row_count: split.list_training_rows(0).len(),
            feature_count: split.create_displayed_training_set(data).x().width,
        };
        self.models.iter().map(|(label, params)| (label, format_scikit_learn(*params, &input))).collect()
    }

    /// Whether a model's expression contains `name`, which the script must then define.
    fn uses_name(&self, name: &str) -> bool {
        self.format_estimators().iter().any(|(_, estimator)| estimator.contains(name))
    }

    fn list_caveats(&self) -> Vec<&'static str> {
        let mut caveats: Vec<_> =
            self.models.iter().filter_map(|(_, params)| get_family(*params).scikit_learn_caveat).collect();
        caveats.sort_unstable();
        caveats.dedup();
        caveats
    }
}

/// A Python string literal. Everything but letters, digits and harmless ASCII is written as an escape sequence.
fn quote_string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.into(),
        _ if character.is_alphanumeric() => character.into(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
