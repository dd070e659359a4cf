//! The rows as CSV, at full precision. Holdout reads such a file back to the same result.

use reader::{CLASS_COLUMN, CONTEST_COLUMN, GROUP_COLUMN, PINNED_COLUMN, Pinned, ROLE_COLUMN, WRONG_COLUMN};
use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;

use crate::experiment::fit::predict_rows;
use crate::experiment::{NamedDataset, Role, SplitDataset};
use crate::i18n::date::format_iso;
use crate::i18n::{format_if, join_non_empty};
use crate::settings::format_strategy_name;
use crate::task::TaskCache;
use crate::views::{Incomplete, ViewInputs, select_rows};

pub const FILE_NAME: &str = "holdout.csv";

/// A leading apostrophe keeps a spreadsheet from running `text` as a formula. A number stays a number.
pub fn neutralize_formula(text: &str) -> String {
    if crate::settings::parse_decimal(text).is_some() { text.into() } else { neutralize_text(text) }
}

fn neutralize_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn quote_cell(text: String) -> String {
    if text.contains([',', '"', ';', '|', ' ', '#']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

pub fn format_cell(text: &str) -> String {
    quote_cell(neutralize_formula(text))
}

/// Unlike [`cell`], it keeps a signed number as text too.
pub fn format_text_cell(text: &str) -> String {
    quote_cell(neutralize_text(text))
}

/// Brackets keep a category such as 3 from being read back as a number.
pub fn format_category(name: &str) -> String {
    let has_digit = name.contains(|character: char| character.is_ascii_digit());
    if has_digit && !name.starts_with('[') { format!("[{name}]") } else { name.into() }
}

/// Columns for what the reader could not infer again: the order of the classes, and a contest's cross-validation.
struct MetadataColumns<'a> {
    dataset: &'a NamedDataset,
    has_class_order: bool,
    contest: Option<&'a String>,
}

impl<'a> MetadataColumns<'a> {
    fn new(dataset: &'a NamedDataset) -> Self {
        let classes = &dataset.names.classes;
        let is_numeric = classes.iter().all(|class| crate::settings::parse_decimal(class).is_some());
        let contest = dataset.imported_roles.as_ref().and_then(|roles| roles.contest.as_ref());
        Self { dataset, has_class_order: !is_numeric && !classes.is_sorted(), contest }
    }

    fn list_headers(&self) -> impl Iterator<Item = String> {
        self.has_class_order.then(|| CLASS_COLUMN.into()).into_iter().chain(self.contest.map(|_| CONTEST_COLUMN.into()))
    }

    fn format_cells(&self, row: usize, is_sealed: bool) -> impl Iterator<Item = String> {
        let format_class = || format_if(!is_sealed, || self.dataset.data.y[row].to_string());
        self.has_class_order.then(format_class).into_iter().chain(self.contest.map(|contest| format_cell(contest)))
    }
}

fn format_target(dataset: &NamedDataset, value: f64) -> String {
    dataset.names.classes.get(value as usize).map_or_else(|| value.to_string(), |class| format_cell(class))
}

fn format_data_headers(dataset: &NamedDataset) -> Vec<String> {
    dataset.names.x.iter().chain([&dataset.names.y]).map(|name| format_cell(name)).collect()
}

fn format_data_cells(dataset: &NamedDataset, row: usize, hides_target: bool) -> Vec<String> {
    let format_feature = |(column, &value): (usize, &f64)| match dataset.names.get_category(column, value) {
        Some(name) => format_cell(&format_category(name)),
        None if value.is_nan() => String::new(),
        None if dataset.names.dates.contains(&column) => format_iso(value),
        None => value.to_string(),
    };
    let mut cells: Vec<String> = dataset.data.x.row(row).iter().enumerate().map(format_feature).collect();
    cells.push(if hides_target { String::new() } else { format_target(dataset, dataset.data.y[row]) });
    cells
}

/// Only the features, the target, the group ids and any roles from the imported file, as CSV for a link.
pub fn format_minimal_csv(dataset: &NamedDataset) -> String {
    let groups = Some(&dataset.data.groups)
        .filter(|groups| !groups.is_empty() && !dataset.names.x.contains(&dataset.names.group));
    let (roles, metadata) = (dataset.imported_roles.as_ref(), MetadataColumns::new(dataset));
    let format_line = |row: usize| {
        let list_folds = |roles: &Pinned| {
            roles
                .held
                .iter()
                .filter(|entry| entry.0 as usize == row)
                .map(|entry| entry.1.to_string())
                .collect::<Vec<_>>()
        };
        let is_sealed = roles.is_some_and(|roles| roles.is_test_blank && roles.held.contains(&(row as u32, 0)));
        format_data_cells(dataset, row, is_sealed)
            .into_iter()
            .chain(groups.map(|groups| groups[row].to_string()))
            .chain(roles.map(|roles| list_folds(roles).join("+")))
            .chain(metadata.format_cells(row, is_sealed))
            .collect::<Vec<_>>()
            .join(",")
    };
    let mut headers = format_data_headers(dataset);
    headers.extend(groups.map(|_| format_cell(&dataset.names.group)));
    headers.extend(roles.map(|roles| format_cell(&format!("{PINNED_COLUMN}{}", roles.strategy))));
    headers.extend(metadata.list_headers());
    [headers.join(",")].into_iter().chain((0..dataset.data.row_count()).map(format_line)).collect::<Vec<_>>().join("\n")
}

/// The rows to export, with the roles that a view assigns to them.
#[derive(Clone, PartialEq)]
pub struct RowExport {
    pub split_data: SplitDataset,
    /// The displayed models, with their header names. Exporting any other model's predictions would be a look.
    pub models: Vec<(&'static str, EstimatorParams)>,
}

pub fn write_csv(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
    let task = cache.run(select_rows(inputs, cache)?, async |export, task| format_rows(&export, task.budget()).await);
    Ok(task.get_final()?.clone())
}

/// Under resampling, a prediction is the row's held-out one.
async fn format_rows(RowExport { split_data, models }: &RowExport, budget: &WorkBudget) -> String {
    let (dataset, split) = (&*split_data.dataset, &split_data.split);
    let is_pinned =
        dataset.is_pinned(split_data.config) || split_data.config.follows_structure() || split.has_replacement();
    let classifies = dataset.data.task.classifies();
    let mut headers = format_data_headers(dataset);
    headers.push(ROLE_COLUMN.into());
    headers.extend(is_pinned.then(|| format!("{PINNED_COLUMN}{}", format_strategy_name(split_data.config))));
    headers.extend(split_data.config.keeps_groups().then(|| GROUP_COLUMN.into()));
    let metadata = MetadataColumns::new(dataset);
    headers.extend(metadata.list_headers());
    let mut model_predictions = Vec::new();
    for (name, params) in models {
        headers.extend([
            format!("predicted_{name}"),
            format!("{}{name}", if classifies { WRONG_COLUMN } else { "residual_" }),
        ]);
        model_predictions.push(predict_rows(split_data, *params, budget).await);
    }
    budget.expect_fits(models.len() * split.fit_count());
    let (mut text, roles) = (headers.join(",") + "\n", split_data.list_roles(split_data.get_fold_index(0)));
    for (row, &role) in roles.iter().enumerate() {
        let format_folds = |folds: Vec<usize>| {
            join_non_empty(&folds.iter().map(|fold| (fold + 1).to_string()).collect::<Vec<_>>(), "+")
        };
        let (folds, is_final) = (format_folds(split.find_test_folds(row)), split.sealed().contains(row));
        let mut cells = format_data_cells(dataset, row, role == Role::Sealed);
        cells.push(match role {
            Role::Train if !folds.is_empty() => format!("fold_{folds}"),
            _ => ["train", "validation", "test", "train", "sealed"][role as usize].into(),
        });
        cells.extend(is_pinned.then(|| if is_final { "0".into() } else { format_folds(split.list_assignments(row)) }));
        cells.extend(dataset.data.groups.get(row).filter(|_| split_data.config.keeps_groups()).map(u32::to_string));
        cells.extend(metadata.format_cells(row, role == Role::Sealed));
        for predictions in &model_predictions {
            let (value, actual) = (predictions[row], dataset.data.y[row]);
            let compute_residual = |value: f64| if classifies { f64::from(value != actual) } else { actual - value };
            cells.extend(value.map_or_else(Default::default, |value| {
                [format_target(dataset, value), compute_residual(value).to_string()]
            }));
        }
        text += &(cells.join(",") + "\n");
        budget.yield_if_due(3000 + 5 * split.fold_count().min(1000)).await;
    }
    text
}
