//! Choosing a table's features and target.

use reader::{Kind, MAX_FEATURES, ParsedTable};

use super::{Action, Setting, Settings};

/// A table's columns, and the selected features and target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnChoice {
    pub all: Vec<(String, Kind)>,
    pub x: Vec<String>,
    pub y: String,
    usable: Vec<String>,
    classify: Option<bool>,
}

impl ColumnChoice {
    /// The columns in `settings` take precedence, since `parsed` may still reflect an earlier selection.
    pub fn new(settings: &Settings, parsed: &ParsedTable) -> Self {
        let (table, exists) =
            (settings.table(), |name: &&String| parsed.columns.iter().any(|(column, _)| column == *name));
        let x: Vec<String> = table.x.iter().filter(exists).cloned().collect();
        Self {
            all: parsed.columns.clone(),
            x: if x.is_empty() { parsed.x.clone() } else { x },
            y: Some(&table.y).filter(exists).unwrap_or(&parsed.y).clone(),
            usable: parsed.usable.iter().filter(|name| **name != table.group).cloned().collect(),
            classify: table.classify,
        }
    }

    pub fn list_feature_options(&self) -> Vec<String> {
        self.all.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn list_target_options(&self) -> Vec<String> {
        self.all
            .iter()
            .filter(|(_, kind)| !matches!(kind, Kind::Date | Kind::Order))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The columns that can be the group column.
    pub fn list_group_options(&self) -> Vec<String> {
        self.all
            .iter()
            .filter(|(name, kind)| *kind != Kind::Order && *name != self.y)
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The selected features, then all other usable columns, up to `MAX_FEATURES`.
    pub fn list_usable_features(&self) -> Vec<String> {
        let others = self.usable.iter().filter(|name| **name != self.y && !self.x.contains(name));
        self.x.iter().chain(others).take(MAX_FEATURES).cloned().collect()
    }

    pub fn has_multiple_features(&self) -> bool {
        self.list_usable_features().len() > 1
    }

    pub fn uses_all_features(&self) -> bool {
        self.list_usable_features() == self.x
    }

    /// Selects all features or, if all are selected, only the first, since a model needs at least one.
    pub fn toggle_all_features(&self) -> Action {
        self.select_columns(
            if self.uses_all_features() {
                self.x.iter().take(1).cloned().collect()
            } else {
                self.list_usable_features()
            },
            self.y.clone(),
        )
    }

    /// A numeric target can also hold class labels.
    pub fn is_target_numeric(&self) -> bool {
        self.all.contains(&(self.y.clone(), Kind::Number))
    }

    /// If `name` is the target, swaps the target and the first feature.
    pub fn with_first_feature(&self, name: String) -> Action {
        let y = self.x.first().filter(|_| self.y == name).unwrap_or(&self.y).clone();
        let others = self.x.iter().skip(1).filter(|other| **other != name).cloned();
        self.select_columns([name.clone()].into_iter().chain(others).collect(), y)
    }

    /// Removes `name` from the features. If it was the only one, or all were selected, the old target becomes one.
    pub fn with_target(&self, name: String) -> Action {
        let mut x: Vec<String> = self.x.iter().filter(|other| **other != name).cloned().collect();
        let keeps_all_selected =
            self.x.len() > 1 && self.uses_all_features() && self.usable.contains(&self.y) && x.len() < MAX_FEATURES;
        x.extend((x.is_empty() || keeps_all_selected).then(|| self.y.clone()));
        self.select_columns(x, name)
    }

    /// The target cannot be a feature, and the last feature cannot be removed.
    pub fn can_toggle(&self, name: &String) -> bool {
        if self.x.contains(name) { self.x.len() > 1 } else { self.y != *name && self.x.len() < MAX_FEATURES }
    }

    pub fn toggle_feature(&self, name: String) -> Action {
        let mut x = self.x.clone();
        match x.contains(&name) {
            true => x.retain(|other| *other != name),
            false => x.push(name),
        }
        self.select_columns(x, self.y.clone())
    }

    /// Sets both `x` and `y`, so that the unchanged one cannot fall back to a different default.
    fn select_columns(&self, x: Vec<String>, y: String) -> Action {
        let classify =
            if y == self.y { self.classify } else { self.all.contains(&(y.clone(), Kind::Text)).then_some(true) };
        [Setting::X(x), Setting::Y(y), Setting::Task(classify)].into()
    }
}
