//! A lesson's files, from their bytes to a lesson that can be played, checked and marked.

use std::sync::Arc;

use engine::protocol;
use engine::protocol::{LessonSource, LessonTask};
use lab::experiment::{LoadedTable, TableFailure};
use lab::i18n::{LANGUAGES, Language, quote_text};
use lab::lesson::{Lesson, LessonError, Step};
use lab::settings::{TableQuery, TableSource};
use lab::summary::parsed_table;
use lab::t;
use leptos::prelude::*;
use lessons::{MAX_BYTES, Package, Parsed, STEPS_FILE};

use super::own::{OWN, OwnLesson};
use crate::browser::engine::SharedTable;
use crate::browser::{blob, lesson_files, reader};
use crate::state::{Activity, FutureSignal, Job, LanguageContext, spawn_signal, uncompared};

pub struct Loaded {
    /// With the tables that its steps read from the site.
    pub package: Package,
    pub parsed: Parsed,
    pub source: LessonSource,
    /// Keeps the tables of `source` available to the engine.
    _tables: Vec<SharedTable>,
}

impl Loaded {
    pub fn create_job(&self, task: LessonTask) -> protocol::Job {
        protocol::Job::Lesson(self.source.clone(), task)
    }
}

#[derive(Clone, Copy)]
pub struct LessonFiles {
    resource: Memo<Option<FutureSignal<Option<Arc<Loaded>>>>>,
    retry: Trigger,
    pub lesson: Memo<Option<Result<Arc<Lesson>, Vec<LessonError>>>>,
}

impl LessonFiles {
    /// Follows `name`, and rests while that is empty. Only `with_tables`, or for exercises, are the tables read.
    pub fn new(name: Signal<String>, with_tables: bool) -> Self {
        let (own, language, retry) =
            (expect_context::<OwnLesson>(), expect_context::<LanguageContext>().current, Trigger::new());
        let resource = uncompared(move || {
            retry.track();
            let name = Some(name.get()).filter(|name| !name.is_empty())?;
            let given = if name == OWN { own.package.get() } else { None };
            Some(spawn_signal(load(name, given, with_tables)))
        });
        expect_context::<Activity>().wait_while(move || resource.get().is_some_and(|files| files.read().is_none()));
        let lesson =
            uncompared(move || Some(Lesson::new(&resource.get()?.get()??.parsed, language.get()?.code).map(Arc::new)));
        Self { resource, retry, lesson }
    }

    pub fn loaded(self) -> Option<Arc<Loaded>> {
        self.resource.get()?.get()?
    }

    /// Marks need every step's table.
    pub fn markable(self) -> Option<Arc<Loaded>> {
        self.loaded().filter(|loaded| loaded.source.table_ids.iter().all(Result::is_ok))
    }

    pub fn playable(self) -> Option<Arc<Lesson>> {
        self.lesson.get()?.ok()
    }

    pub fn has_failed(self) -> bool {
        self.resource.get().is_some_and(|files| matches!(*files.read(), Some(None)))
    }

    pub fn retry(self) {
        self.retry.notify();
    }

    /// Finds every mistake, in every language.
    pub fn check(self) -> Job<Vec<LessonError>> {
        Job::new(move || Some(self.loaded()?.create_job(LessonTask::Check)))
    }
}

/// A lesson's title and summary, for a list.
pub fn lesson_heading(name: String) -> Signal<Option<[String; 2]>> {
    let given = expect_context::<OwnLesson>().package.get_untracked().filter(|_| name == OWN);
    let read = async |name: String, given: Option<Arc<Package>>| {
        let mut package = given.map(|given| given.only_toml()).unwrap_or_default();
        for files in [vec![format!("{}.toml", Language::current().code)], word_files()] {
            if package.0.is_empty() {
                package = lesson_files::from_site(&name, &files).await;
            }
        }
        let (parsed, _) = lesson_files::parse(&package).await?;
        let words = parsed.words(Language::current().code)?.1.as_ref().ok()?;
        Some([words.title.clone(), words.summary.clone()])
    };
    let heading = spawn_signal(read(name, given));
    expect_context::<Activity>().wait_while(move || heading.read().is_none());
    Signal::derive(move || heading.get()?)
}

fn word_files() -> Vec<String> {
    LANGUAGES.iter().map(|language| format!("{}.toml", language.code)).collect()
}

async fn load(name: String, given: Option<Arc<Package>>, with_tables: bool) -> Option<Arc<Loaded>> {
    let mut package = match &given {
        Some(given) => (**given).clone(),
        // One that lacks its steps or all of its words has more likely lost its connection.
        None => Some(lesson_files::from_site(&name, &[vec![STEPS_FILE.into()], word_files()].concat()).await)
            .filter(|found| found.file(STEPS_FILE).is_some() && found.0.len() > 1)?,
    };
    let ((parsed, encoded), mut table_ids) = (lesson_files::parse(&package).await?, Vec::new());
    let lesson = parsed.texts.iter().find_map(|(language, _)| Lesson::new(&parsed, language).ok());
    let mut known: Vec<(TableQuery, Result<SharedTable, String>)> = Vec::new();
    for step in lesson.iter().flat_map(|lesson| &lesson.steps) {
        let is_wanted = with_tables || given.is_some() || step.is_exercise;
        let query = solved_query(step).filter(|_| is_wanted);
        if let Some(query) = query.clone().filter(|query| known.iter().all(|(other, _)| other != query)) {
            known.push((query.clone(), read_table(query, &mut package).await));
        }
        let table = known.iter().find(|(other, _)| Some(other) == query.as_ref()).map(|(_, table)| table.as_ref());
        table_ids.push(table.transpose().map(|table| table.map(|table| table.id)).map_err(String::clone));
    }
    let _tables = known.into_iter().filter_map(|(_, table)| table.ok()).collect();
    Some(Arc::new(Loaded { package, parsed, source: LessonSource { parsed: encoded, table_ids }, _tables }))
}

fn solved_query(step: &Step) -> Option<TableQuery> {
    step.list_stages(&Default::default(), None).last()?.get_table_query()
}

/// A table from the site joins the package, so that it is handed out with it.
async fn read_table(query: TableQuery, package: &mut Package) -> Result<SharedTable, String> {
    let name = query.source.get_file_name().unwrap_or_default();
    if let (TableSource::Site(path), None) = (&query.source, lesson_files::table(package, name))
        && let Some(content) = lesson_files::site_file(path, MAX_BYTES).await
    {
        _ = package.add(path, content);
    }
    let file = match &query.source {
        TableSource::Inline(text) => text.as_bytes(),
        _ => lesson_files::table(package, name).ok_or_else(|| t!(fault_no_table, name = quote_text(name)))?,
    };
    let read = async {
        reader::read(&reader::open(blob::of(file).ok_or(TableFailure::Unreadable)?).await?, &query.request).await
    };
    let (parsed, shared) =
        read.await.map_or_else(|failure| (Err(failure), None), |(parsed, shared)| (Ok(parsed), Some(shared)));
    let table = LoadedTable::new(query, parsed);
    let problem = parsed_table::describe_table_error(&table);
    shared.filter(|_| table.dataset.is_some() && problem.is_empty()).ok_or(problem)
}
