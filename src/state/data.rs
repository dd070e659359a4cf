//! The dataset, as the controls need it. The views make their own, in the page or in the engine.

use std::sync::Arc;

use lab::experiment::edits::is_planar;
use lab::experiment::{DataDefinition, NamedDataset};
use lab::settings::{Settings, TaskKind};
use leptos::prelude::*;
use stats::metric::Scoring;

use super::{LanguageContext, SettingsContext, TableContext, derive_signal, uncompared};

#[derive(Clone, Copy)]
pub struct DataContext {
    /// Both are `None` while a table is awaited. They change with every step of a slider, so read them only on demand.
    pub definition: Memo<Option<DataDefinition>>,
    pub dataset: Memo<Option<Arc<NamedDataset>>>,
    pub properties: ReadSignal<DataProperties>,
    pub task_kind: ReadSignal<TaskKind>,
}

/// What decides which controls the data has.
#[derive(Clone, Default, PartialEq)]
pub struct DataProperties {
    pub row_count: usize,
    pub has_groups: bool,
    pub is_planar: bool,
    pub is_test_blank: bool,
    pub scoring: Option<Scoring>,
    /// Each class's name in a link, and its label.
    pub classes: Vec<(String, String)>,
}

impl DataContext {
    pub(super) fn new() -> Self {
        let settings = expect_context::<SettingsContext>();
        let (tables, language) = (expect_context::<TableContext>(), expect_context::<LanguageContext>());
        let definition = Memo::new(move |_| DataDefinition::from_settings(&settings.get(), tables.dataset()));
        let dataset = uncompared(move || {
            // Generated columns and classes have names in the page's language.
            language.current.with(|_| ());
            definition.read().as_ref().map(DataDefinition::build_dataset)
        });
        let scoring = settings.slice(|settings| settings.scoring().clone());
        let describe = move |dataset: Arc<NamedDataset>| DataProperties {
            row_count: dataset.data.row_count(),
            has_groups: dataset.has_groups(),
            is_planar: is_planar(&dataset.data),
            is_test_blank: dataset.is_test_blank(),
            scoring: Some(dataset.create_scoring(&scoring.read())),
            classes: dataset.list_class_keys().into_iter().zip(dataset.names.classes.clone()).collect(),
        };
        let properties = derive_signal(move || dataset.get().map(describe).unwrap_or_default());
        Self { definition, dataset, properties, task_kind: settings.slice(Settings::get_task_kind) }
    }

    /// One of the properties, as a signal that changes only when it does.
    pub fn select(self, get_property: fn(&DataProperties) -> bool) -> ReadSignal<bool> {
        super::select(self.properties, get_property)
    }
}

impl DataProperties {
    pub fn has_threshold(&self) -> bool {
        self.scoring.is_some_and(Scoring::has_threshold)
    }
}
