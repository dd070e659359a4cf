//! Calls the lab's function for each kind of job.

use std::sync::Arc;

use lab::i18n::Language;
use lab::lesson::check::StepTables;
use lab::lesson::class_list::ClassList;
use lab::lesson::{Lesson, StepTable, check, marking};
use lab::task::{ByAddress, TaskCache};
use lab::views;
use lab::views::{Incomplete, ViewInputs};
use serde::Serialize;

use crate::protocol::{Job, LessonSource, LessonTask, ViewRequest};

/// A job with its tables looked up.
pub enum ResolvedJob {
    View(ViewInputs),
    Export(ViewInputs, fn(&ViewInputs, &TaskCache) -> Result<String, Incomplete>),
    Lesson(ByAddress<(LessonSource, StepTables, LessonTask)>),
}

fn encode(output: &impl Serialize) -> Option<Vec<u8>> {
    postcard::to_allocvec(output).ok()
}

impl ResolvedJob {
    pub fn new(job: Job, find_table: &dyn Fn(u32) -> Option<StepTable>) -> Self {
        let resolve = |ViewRequest { settings, table_id, display }| ViewInputs {
            display,
            ..ViewInputs::new(settings, table_id.and_then(find_table).map(|table| table.dataset))
        };
        match job {
            Job::View(request) => Self::View(resolve(request)),
            Job::Script(request) => Self::Export(resolve(request), views::write_script),
            Job::Csv(request) => Self::Export(resolve(request), lab::export::rows::write_csv),
            Job::Lesson(source, task) => {
                let tables = source.table_ids.iter().map(|id| id.clone().map(|id| id.and_then(find_table))).collect();
                Self::Lesson(ByAddress(Arc::new((source, tables, task))))
            }
        }
    }

    /// The encoded output so far. Only a view has a partial one.
    pub fn evaluate(&self, cache: &TaskCache) -> Option<Vec<u8>> {
        match self {
            Self::View(inputs) => {
                encode(&views::compute_view_model(inputs, cache).unwrap_or_else(Incomplete::into_view_model))
            }
            Self::Export(inputs, write) => match write(inputs, cache) {
                Err(Incomplete::Pending(_)) => None,
                result => encode(&result.map_err(|error| error.describe_for_export())),
            },
            Self::Lesson(input) => {
                let task = cache.run(input.clone(), async |input, context| {
                    let ((source, tables, task), budget) = (&*input, context.budget());
                    let parsed = postcard::from_bytes(&source.parsed).ok()?;
                    let lesson = Lesson::new(&parsed, Language::current().code).ok();
                    match task {
                        LessonTask::Check => encode(&check::validate_lesson(&parsed, tables, budget).await),
                        LessonTask::Solve { step_index, homework } => encode(
                            &lesson?
                                .steps
                                .get(*step_index)?
                                .compute_solution(homework, check::get_step_table(tables, *step_index), budget)
                                .await,
                        ),
                        LessonTask::ListRightAnswers(homework) => {
                            encode(&marking::compute_answer_keys(&lesson?, tables, homework, budget).await)
                        }
                        LessonTask::Mark { text, pasted } => {
                            let lesson = &lesson?;
                            encode(
                                &marking::mark_class(ClassList::parse(text, *pasted, lesson), lesson, tables, budget)
                                    .await,
                            )
                        }
                    }
                });
                task.get_final().ok()?.clone()
            }
        }
    }
}
