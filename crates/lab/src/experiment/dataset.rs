//! A dataset with its column and class names, and any roles that are pinned to its rows.

use reader::{Pinned, YEARS};
use serde::{Deserialize, Serialize};
use stats::budget::WorkBudget;
use stats::dataset::{Dataset, Task};
use stats::metric::Scoring;
use stats::source::Source;
use stats::splitter::{RowSet, Split, SplitConfig, SplitError};

use crate::settings::{PATIENT_GROUP_COLUMN, ScoringSettings, format_strategy_name};
use crate::t;

#[derive(Clone, Debug, PartialEq)]
pub struct NamedDataset {
    pub data: Dataset,
    pub names: Names,
    /// Each row's id once points have been edited; until then, ids are row numbers.
    pub ids: Vec<usize>,
    /// Set while there are edits since the last reshuffle.
    pub before_edits: Option<BeforeEdits>,
    /// The roles imported from an exported file.
    pub imported_roles: Option<Pinned>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names {
    pub x: Vec<String>,
    pub y: String,
    pub classes: Vec<String>,
    /// The category labels of each feature of a table; empty for a numeric feature.
    pub categories: Vec<Vec<String>>,
    /// The features that are days since 1970.
    pub dates: Vec<usize>,
    /// The column that the groups come from, as a link names it.
    pub group: String,
    /// Whether the names are the generator's, and not those of a table's columns.
    pub is_generated: bool,
}

impl Names {
    /// The category label that `value` encodes, if `feature` is categorical.
    pub fn get_category(&self, feature: usize, value: f64) -> Option<&String> {
        self.categories.get(feature)?.get(value as usize)
    }

    /// The names for a generated `source`, in the current language.
    pub fn from_source(source: Source) -> Self {
        let mut names = match source.task() {
            Task::Regression if !source.is_stationary() => Self { x: vec![t!(time)], y: "y".into(), ..Self::default() },
            Task::Regression => Self { x: vec!["x".into()], y: "y".into(), ..Self::default() },
            Task::Classification { .. } => Self {
                x: vec![t!(patient_weight), t!(patient_glucose)],
                y: t!(patient_diagnosis),
                classes: vec![t!(patient_healthy), t!(patient_ill)],
                group: PATIENT_GROUP_COLUMN.into(),
                ..Self::default()
            },
        };
        names.x.extend((1..=source.useless).map(|number| t!(useless_column, number = number)));
        Self { is_generated: true, ..names }
    }
}

/// The dataset that is passed to the splitter, so that later edits change no row's role.
#[derive(Clone, Debug, PartialEq)]
pub struct BeforeEdits {
    pub data: Dataset,
    /// For each current row, the row of `data` whose roles it has. `None` marks a training row.
    pub rows: Vec<Option<usize>>,
}

impl NamedDataset {
    pub fn new(data: Dataset, names: Names) -> Self {
        Self { data, names, ids: Vec::new(), before_edits: None, imported_roles: None }
    }

    /// The classes as a link names them, which is the same in every language.
    pub fn list_class_keys(&self) -> Vec<String> {
        match self.data.source {
            Some(_) if self.data.task.classifies() => vec!["Healthy".into(), "Hypertension".into()],
            _ => self.names.classes.clone(),
        }
    }

    pub fn find_class(&self, key: &str) -> Option<usize> {
        self.list_class_keys().iter().position(|class| class == key)
    }

    pub fn create_scoring(&self, requested: &ScoringSettings) -> Scoring {
        // The placeholders of blank targets must not decide which class is the rarest.
        if self.is_test_blank() && self.data.task.classifies() {
            return self.without_imported_roles().create_scoring(requested);
        }
        Scoring::new(&self.data, requested.metric, self.find_class(&requested.positive), requested.threshold)
    }

    /// Whether any group has more than one row.
    pub fn has_groups(&self) -> bool {
        self.data.find_distinct_groups().count() < self.data.groups.len()
    }

    /// Whether the first feature is a time.
    pub fn is_series(&self) -> bool {
        self.names.dates.contains(&0) || self.data.has_future()
    }

    /// Whether the first feature is a year, distinct in each row.
    fn is_yearly(&self) -> bool {
        let mut is_seen = [false; YEARS.end as usize];
        let is_new_year = |year: f64| {
            year.fract() == 0.0
                && YEARS.contains(&(year as u16))
                && !std::mem::replace(&mut is_seen[year as usize], true)
        };
        self.data.row_count() > 0 && self.data.x.rows().map(|row| row[0]).all(is_new_year)
    }

    /// Whether the first feature can be read as a time.
    pub fn has_time(&self) -> bool {
        self.is_series() || self.is_yearly()
    }

    /// The dataset that a new split would use, with no role pinned.
    pub fn to_unpinned(&self) -> Self {
        Self { before_edits: None, ..self.without_imported_roles() }
    }

    pub fn get_id(&self, row: usize) -> usize {
        *self.ids.get(row).unwrap_or(&row)
    }

    pub fn find_row(&self, id: usize) -> Option<usize> {
        if self.ids.is_empty() { (id < self.data.row_count()).then_some(id) } else { self.ids.binary_search(&id).ok() }
    }

    fn get_imported_roles(&self, config: SplitConfig) -> Option<&Pinned> {
        self.imported_roles.as_ref().filter(|imported| imported.strategy == format_strategy_name(config))
    }

    /// Whether this file was exported while its test was sealed, so that the test targets are placeholders.
    pub fn is_test_blank(&self) -> bool {
        self.imported_roles.as_ref().is_some_and(|imported| imported.is_test_blank)
    }

    /// The dataset for a split other than the file's own. Rows with blank targets are dropped.
    pub fn without_imported_roles(&self) -> Self {
        match &self.imported_roles {
            Some(imported) if imported.is_test_blank => {
                let blank_rows: Vec<usize> =
                    imported.held.iter().filter(|(_, fold)| *fold == 0).map(|(row, _)| *row as usize).collect();
                self.select_rows(
                    &RowSet::all(self.data.row_count())
                        .without(&RowSet::new(self.data.row_count(), &blank_rows))
                        .rows(),
                )
            }
            _ => Self { imported_roles: None, ..self.clone() },
        }
    }

    /// Whether a splitter, given these rows, might assign other roles than they have.
    pub fn is_pinned(&self, config: SplitConfig) -> bool {
        self.before_edits.is_some() || self.get_imported_roles(config).is_some()
    }

    pub async fn split(&self, config: SplitConfig, budget: &WorkBudget) -> Result<Split, SplitError> {
        let data = self.before_edits.as_ref().map_or(&self.data, |before| &before.data);
        let split = self.split_rows(data, config, budget).await?;
        match &self.before_edits {
            Some(before) => Ok(split.remap_rows(&before.rows, budget).await.with_config(config, &self.data)),
            None => Ok(split),
        }
    }

    /// Splits `data`, this dataset before its latest edits. Imported roles apply unless they violate time order.
    pub(super) async fn split_rows(
        &self,
        data: &Dataset,
        config: SplitConfig,
        budget: &WorkBudget,
    ) -> Result<Split, SplitError> {
        match self.get_imported_roles(config).map(|imported| Split::from_assignments(data, config, &imported.held)) {
            Some(split) if !config.respects_time_order() || split.is_chronological(data) => Ok(split),
            _ => config.split(data, budget).await,
        }
    }

    /// The subset with the given `rows`, in their original order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self::new(self.data.select_rows(&RowSet::new(self.data.row_count(), rows).rows()), self.names.clone())
    }
}
