//! A parsed table, and its conversion to a dataset.

use std::sync::Arc;

use reader::{Groups, Kind, ParsedTable, Refusal};
use stats::dataset::{Dataset, FeatureKinds, Features, Task};

use super::{NamedDataset, Names};
use crate::settings::{TableColumns, TableQuery};

/// Why there is no table.
#[derive(Clone, Debug, PartialEq)]
pub enum TableFailure {
    /// The link names a file, which the user has yet to choose.
    NotChosen,
    Unreadable,
    OtherOrigin(String),
    Unavailable(String),
    /// The reader could not be loaded, or it stopped.
    Reader,
    Refused(Refusal),
}

/// The result of a [`TableQuery`].
pub struct LoadedTable {
    pub query: TableQuery,
    pub parsed: Result<ParsedTable, TableFailure>,
    /// `None` if the chosen columns cannot be used.
    pub dataset: Option<Arc<NamedDataset>>,
}

impl LoadedTable {
    pub fn new(query: TableQuery, mut parse_result: Result<ParsedTable, TableFailure>) -> Self {
        let dataset = parse_result.as_mut().ok().and_then(take_dataset).map(Arc::new);
        Self { query, parsed: parse_result, dataset }
    }
}

/// Moves the rows out of `parsed`, which keeps their metadata.
pub fn take_dataset(parsed: &mut ParsedTable) -> Option<NamedDataset> {
    let rows = parsed.rows.as_mut().ok()?;
    let is_date = |index: &usize| parsed.columns.contains(&(parsed.x[*index].clone(), Kind::Date));
    let dates = (0..parsed.x.len()).filter(is_date).collect();
    let task =
        if rows.classes.is_empty() { Task::Regression } else { Task::Classification { classes: rows.classes.len() } };
    let x = Features { values: std::mem::take(&mut rows.x), width: parsed.x.len() };
    let categorical_mask = rows.categories.iter().rev().fold(0, |mask, names| mask << 1 | u32::from(!names.is_empty()));
    let kinds = FeatureKinds {
        categorical_mask,
        has_missing_values: rows.incomplete > 0 && x.values.iter().any(|value| value.is_nan()),
    };
    let Groups { column: group, codes } = rows
        .groups
        .as_mut()
        .map(|groups| Groups { column: groups.column.clone(), codes: std::mem::take(&mut groups.codes) })
        .unwrap_or_default();
    let data = Dataset {
        kinds,
        groups: codes.into_iter().map(|code| code as u32).collect(),
        ..Dataset::new(x, std::mem::take(&mut rows.y), task)
    };
    let names = Names {
        x: parsed.x.clone(),
        y: parsed.y.clone(),
        classes: rows.classes.clone(),
        categories: rows.categories.clone(),
        dates,
        group,
        is_generated: false,
    };
    Some(NamedDataset { imported_roles: rows.pinned.take(), ..NamedDataset::new(data, names) })
}

/// Decodes the reader's `response`. `None` if it has no usable rows.
pub fn decode_table(response: &[u8]) -> Option<(TableColumns, Arc<NamedDataset>)> {
    let mut parsed = postcard::from_bytes::<Result<ParsedTable, Refusal>>(response).ok()?.ok()?;
    Some((TableColumns::from_parsed(&parsed), Arc::new(take_dataset(&mut parsed)?)))
}
