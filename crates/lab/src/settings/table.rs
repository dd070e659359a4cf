//! Builds the file reader's request from the settings, and applies its result to them.

use reader::{Corrections, GROUP_COLUMN, Kind, ParsedTable, Request};

use super::pinned::PinnedSplit;
use super::{Action, DataKind, Key, Settings, TableSettings};

/// Where a table's bytes come from.
#[derive(Clone, Debug, PartialEq)]
pub enum TableSource {
    /// A file that the user selected. With no `copy`, the latest file called `name` matches; with no `name`, any file.
    Local { name: String, copy: Option<u32> },
    /// A path on the page's own origin.
    Site(String),
    /// CSV text embedded in the link.
    Inline(String),
}

impl TableSource {
    /// The name to look up among a lesson's files.
    pub fn get_file_name(&self) -> Option<&str> {
        match self {
            Self::Local { name, copy: None } | Self::Site(name) => Some(name),
            _ => None,
        }
    }
}

/// A table's source and parse request.
#[derive(Clone, Debug, PartialEq)]
pub struct TableQuery {
    pub source: TableSource,
    pub request: Request,
}

/// The keys that control how a table is parsed, or which of its columns and rows are used.
pub(super) const TABLE_KEYS: &[Key] = {
    use Key::*;
    &[X, Y, Task, Sideways, Header, Decimal, Dates, Sheet, Names, Words, Numbers, Reread, Gaps]
};

/// The columns and properties that the reader inferred for a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableColumns {
    pub x: Vec<String>,
    pub y: String,
    pub has_classes: bool,
    /// Whether the only feature is categorical, so that no curve can be fitted.
    pub has_only_categorical: bool,
    pub imputes_missing: bool,
    /// Whether it is an exported file that lists its groups.
    pub has_groups: bool,
    /// For a file that Holdout exported.
    pub split: Option<PinnedSplit>,
}

impl TableColumns {
    pub fn from_parsed(parsed: &ParsedTable) -> Self {
        let rows = parsed.rows.as_ref().ok();
        Self {
            x: parsed.x.clone(),
            y: parsed.y.clone(),
            has_classes: rows.is_some_and(|rows| !rows.classes.is_empty()),
            has_only_categorical: matches!(&parsed.x[..], [only] if parsed.columns.contains(&(only.clone(), Kind::Text))),
            imputes_missing: rows.is_some_and(|rows| rows.keeps_incomplete && rows.incomplete > 0),
            has_groups: rows.and_then(|rows| rows.groups.as_ref()).is_some_and(|groups| groups.column == GROUP_COLUMN),
            split: rows.and_then(|rows| PinnedSplit::from_roles(rows.pinned.as_ref()?, rows.y.len())),
        }
    }
}

impl TableSettings {
    pub fn to_query(&self) -> TableQuery {
        let source = match self {
            Self { csv, .. } if !csv.is_empty() => TableSource::Inline(csv.clone()),
            Self { src, .. } if !src.is_empty() => TableSource::Site(src.clone()),
            Self { file, copy, .. } => TableSource::Local { name: file.clone(), copy: *copy },
        };
        let Self {
            x,
            y,
            classify,
            impute_missing: fill_gaps,
            group,
            sheet,
            header,
            names_line,
            decimal_comma,
            day_first,
            sideways,
            words,
            numbers,
            reversed,
            ..
        } = self.clone();
        let corrections =
            Corrections { sheet, sideways, header, names_line, decimal_comma, day_first, words, numbers, reversed };
        TableQuery { source, request: Request { x, y, classify, fill_gaps, group, corrections } }
    }

    fn apply_columns(&mut self, columns: TableColumns) {
        (self.x, self.y) = (columns.x, columns.y);
        self.impute_missing |= columns.imputes_missing;
        if columns.has_only_categorical && !self.words.contains(&self.x[0]) {
            self.words.push(self.x[0].clone());
        }
        if columns.has_groups {
            self.group = GROUP_COLUMN.into();
        }
        if columns.has_classes {
            self.classify = Some(true);
        }
    }
}

impl Settings {
    /// Clears the group column unless the strategy supports groups, since the reader drops rows with no group.
    pub fn create_query(&self, table: &TableSettings) -> TableQuery {
        let mut query = table.to_query();
        if !self.get_split_config().strategy.can_keep_groups() {
            query.request.group.clear();
        }
        query
    }

    /// A sample's features followed by its target, unless the settings choose any.
    pub(super) fn list_default_columns(&self) -> &'static [&'static str] {
        let has_choice = !self.table.x.is_empty() || !self.table.y.is_empty() || self.table.classify == Some(true);
        if has_choice { &[] } else { self.get_source().sample_columns }
    }

    /// `None` for generated data.
    pub fn get_table_query(&self) -> Option<TableQuery> {
        let mut query = self.is_table().then(|| self.create_query(&self.table))?;
        if let Some((y, x)) = self.list_default_columns().split_last() {
            (query.request.x, query.request.y) = (x.iter().map(|&name| name.into()).collect(), (*y).into());
        }
        if self.get_source().is_sample() {
            query.source = TableSource::Site(format!("samples/{}.csv", self.get_source().choice.name));
        }
        Some(query)
    }

    /// The table settings for a newly selected file. If a link `awaited` the file, the link's settings apply. Otherwise
    /// the defaults apply, except that the previous file's `x` and `y` are kept if the new file has those columns.
    pub fn create_table_settings(&self, name: &str, copy: u32, awaited: bool) -> TableSettings {
        let kept = match self.data.kind {
            DataKind::File if awaited => self.table.clone(),
            DataKind::File => TableSettings { x: self.table.x.clone(), y: self.table.y.clone(), ..Default::default() },
            _ => TableSettings::default(),
        };
        TableSettings { file: name.into(), copy: Some(copy), src: String::new(), csv: String::new(), ..kept }
    }

    pub(super) fn open_file(&mut self, mut table: TableSettings, columns: TableColumns, awaited: bool) {
        let before = self.clone();
        // A link that names its file already specifies whether the file's roles are pinned.
        if !awaited || before.table.file.is_empty() {
            table.pinned = columns.split.is_some();
            self.split = columns.split.map_or(self.split, |split| split.apply_to(self.split));
            let contest = columns.split.and_then(|split| split.contest);
            if let Some(Ok(public)) = contest.map(|contest| Key::Public.parse(&contest.public_count.to_string())) {
                self.set_unchecked(public);
            }
        }
        table.apply_columns(columns);
        (self.data.kind, self.table, self.own_link) = (DataKind::File, table, String::new());
        if awaited {
            self.update_default_models(before.get_task_kind());
        } else {
            (self.edits, self.scoring.positive, self.curves.pins) = Default::default();
            self.handle_data_change(&before);
        }
    }

    pub(super) fn restore_table(&mut self, earlier: Self) {
        let before = self.clone();
        (self.data.kind, self.edits, self.own_link) = (earlier.data.kind, earlier.edits, String::new());
        self.table = TableSettings { pinned: earlier.table.pinned && earlier.split == self.split, ..earlier.table };
        self.handle_data_change(&before);
    }

    /// Returns the settings with `columns` applied, or `None` if the task kind is unchanged. Only the parsed table
    /// shows whether a link's `y` is categorical, and the default models depend on that.
    pub fn with_table_columns(&self, columns: TableColumns) -> Option<Self> {
        self.apply(Action::SetTableColumns(columns))
            .ok()
            .filter(|after| self.is_table() && after.get_task_kind() != self.get_task_kind())
    }

    pub(super) fn set_table_columns(&mut self, columns: TableColumns) {
        let before = self.get_task_kind();
        self.table.apply_columns(columns);
        self.update_default_models(before);
    }
}
