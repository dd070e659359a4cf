//! The table that the settings call for. [`files`] keeps the bytes, `browser::reader` reads them, and
//! `settings::table` decides what a new table changes.

mod files;

use std::rc::Rc;
use std::sync::Arc;

use files::PickedFiles;
use futures::future::{AbortHandle, abortable};
use lab::experiment::{LoadedTable, NamedDataset, TableFailure};
use lab::settings::{Action, DataKind, Settings, TableColumns, TableQuery, TableSource};
use lab::summary::parsed_table;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};
use reader::ParsedTable;
use web_sys::Blob;

use super::{Activity, Notices, OwnLesson, SettingsContext};
use crate::browser::engine::SharedTable;
use crate::browser::events::listen_on_window;
use crate::browser::worker::FileWorker;
use crate::browser::{reader as worker, tab_storage};

#[derive(Clone, Copy)]
pub struct TableContext {
    settings: SettingsContext,
    notices: Notices,
    own_lesson: OwnLesson,
    query: ReadSignal<Option<TableQuery>>,
    loaded: RwSignal<Option<Arc<LoadedTable>>>,
    /// The same table, for the engine.
    shared: StoredValue<Option<SharedTable>>,
    files: StoredValue<PickedFiles, LocalStorage>,
    /// The file that was read last, which answers further requests without being read again.
    open: StoredValue<Option<(TableSource, Rc<FileWorker>)>, LocalStorage>,
    /// The reading of a file that the user has just chosen.
    opening: RwSignal<Option<AbortHandle>>,
    retry: Trigger,
}

impl TableContext {
    pub(super) fn new() -> Self {
        let settings = expect_context::<SettingsContext>();
        let tables = Self {
            settings,
            notices: expect_context(),
            own_lesson: expect_context(),
            query: settings.slice(Settings::get_table_query),
            loaded: RwSignal::new(None),
            shared: StoredValue::new(None),
            files: StoredValue::new_local(PickedFiles::default()),
            open: StoredValue::new_local(None),
            opening: RwSignal::new(None),
            retry: Trigger::new(),
        };
        expect_context::<Activity>().wait_while(move || tables.is_reading());
        // Running again cancels the reading for the query before.
        Effect::new(move || {
            tables.retry.track();
            if let Some(query) = tables.query.get().filter(|_| untrack(|| tables.reading().is_none())) {
                tables.loaded.update(|loaded| _ = loaded.take_if(|loaded| loaded.query == query));
                spawn_local_scoped_with_cancellation(tables.load(query));
            }
        });
        listen_on_window(ev::beforeunload, move |event| {
            if tables.files.read_value().is_at_risk(settings.get_untracked().table().copy) {
                event.prevent_default();
                // Older browsers ask only if this is set.
                event.set_return_value("unsaved");
            }
        });
        tables
    }

    /// The table that the settings call for, once there is an answer.
    pub fn current(self) -> Option<Arc<LoadedTable>> {
        self.loaded.get().filter(|loaded| Some(&loaded.query) == self.query.read().as_ref())
    }

    /// The same, or the one before while another request about the same file is answered, so that its controls stay on the page.
    pub fn with_reading<T>(self, read: impl FnOnce(&ParsedTable) -> T) -> Option<T> {
        let source = self.query.read().as_ref()?.source.clone();
        self.loaded.get().filter(|loaded| loaded.query.source == source)?.parsed.as_ref().ok().map(read)
    }

    pub fn has_reading(self) -> bool {
        self.with_reading(|_| ()).is_some()
    }

    pub(super) fn dataset(self) -> Option<Arc<NamedDataset>> {
        self.current()?.dataset.clone()
    }

    pub(super) fn get_shared_id(self) -> Option<u32> {
        self.dataset().and(self.shared.read_value().as_ref().map(|shared| shared.id))
    }

    pub fn failure(self) -> Option<TableFailure> {
        self.current()?.parsed.as_ref().err().cloned()
    }

    pub fn is_reading(self) -> bool {
        self.opening.read().is_some() || (self.query.read().is_some() && self.current().is_none())
    }

    /// Whether other columns of the table on screen are on their way.
    pub fn is_choosing(self) -> bool {
        self.is_reading() && self.has_reading()
    }

    pub fn retry(self) {
        self.retry.notify();
    }

    /// For when a file of the same name may hold another table.
    pub(super) fn read_anew(self) {
        self.open.set_value(None);
        self.loaded.set(None);
        self.retry();
    }

    fn reading(self) -> Option<Arc<LoadedTable>> {
        self.current().filter(|loaded| loaded.parsed.is_ok())
    }

    async fn load(self, query: TableQuery) {
        let reading = async { worker::read(&*self.open_source(&query.source).await?, &query.request).await }.await;
        if reading.as_ref().is_err_and(|failure| *failure == TableFailure::Reader) {
            self.open.set_value(None);
        }
        let reading = reading.map(|(table, shared)| {
            self.shared.set_value(Some(shared));
            table
        });
        untrack(|| self.accept_linked(query, reading));
    }

    async fn open_source(self, source: &TableSource) -> Result<Rc<FileWorker>, TableFailure> {
        if let Some((_, open)) = self.open.get_value().filter(|(known, _)| known == source) {
            return Ok(open);
        }
        let of_lesson = self.own_lesson.table(source);
        let file = match source {
            _ if of_lesson.is_some() => of_lesson.ok_or(TableFailure::Unreadable),
            TableSource::Local { name, copy } => {
                self.files.read_value().find(name, *copy).ok_or(TableFailure::NotChosen)
            }
            TableSource::Site(path) => worker::fetch_table(path).await,
            TableSource::Inline(text) => worker::text_file(text),
        };
        let open = Rc::new(worker::open(file?).await?);
        self.open.set_value(Some((source.clone(), Rc::clone(&open))));
        Ok(open)
    }

    fn accept_linked(self, query: TableQuery, result: Result<ParsedTable, TableFailure>) {
        let description = result
            .as_ref()
            .ok()
            .and_then(|reading| self.settings.get().with_table_columns(TableColumns::from_parsed(reading)));
        let (Ok(found), Some(described)) = (&result, description) else {
            return self.loaded.set(Some(Arc::new(LoadedTable::new(query, result))));
        };
        self.settings.amend(Action::OpenLink(Box::new(described)));
        self.notices.error.set(parsed_table::describe_missing_columns(found));

        self.keep_for_current_query(result);
    }

    pub fn open_text(self, name: String, text: &str) {
        self.open(name, worker::text_file(text));
    }

    pub fn open_file(self, file: web_sys::File) {
        self.open(file.name(), Ok(file.into()));
    }

    /// The data on screen stays unless the file turns out to be a table.
    fn open(self, name: String, file: Result<Blob, TableFailure>) {
        let settings = self.settings.get_untracked();
        // Settings under which a file was refused, such as an empty sheet, would refuse the next one too.
        let is_missing = untrack(|| self.failure()).is_some_and(|failure| !matches!(failure, TableFailure::Refused(_)));
        let awaited = settings.data().kind == DataKind::File && is_missing;
        let copy = getrandom::u32().unwrap_or_default();
        let table = settings.create_table_settings(&name, copy, awaited);
        let query = settings.create_query(&table);
        let (work, handle) = abortable(async move {
            let read = async {
                let open = worker::open(worker::snapshot(&file?).await?).await?;
                let mut reading = worker::read(&open, &query.request).await?;
                // The columns of the file before are kept only if all are there. An exported file says which its own are.
                if !awaited && (!reading.0.missing.is_empty() || TableColumns::from_parsed(&reading.0).split.is_some())
                {
                    reading = worker::read(&open, &Default::default()).await?;
                }
                Ok((open, reading))
            };
            match read.await {
                Ok((open, (found, shared))) => {
                    self.shared.set_value(Some(shared));
                    let file = open.file.clone();
                    self.files.write_value().keep(name, copy, file.clone());
                    self.open.set_value(Some((query.source, Rc::new(open))));
                    self.settings.dispatch(Action::OpenFile {
                        table: Box::new(table),
                        columns: TableColumns::from_parsed(&found),
                        awaited,
                    });
                    if awaited {
                        self.notices.report(parsed_table::describe_missing_columns(&found));
                    }
                    self.keep_for_current_query(Ok(found));
                    tab_storage::save(copy, &file).await;
                }
                Err(failure) => self.notices.report(parsed_table::describe_refused_file(&name, &failure)),
            }
            self.opening.set(None);
        });
        if let Some(earlier) = self.opening.write().replace(handle) {
            earlier.abort();
        }
        spawn_local(async move { _ = work.await });
    }

    /// The settings now name the columns that this reading used, so it need not be made again.
    fn keep_for_current_query(self, result: Result<ParsedTable, TableFailure>) {
        let result = result.map(|reading| ParsedTable { missing: Vec::new(), ..reading });
        self.loaded.set(self.query.get_untracked().map(|query| Arc::new(LoadedTable::new(query, result))));
    }
}
