//! Runs the lab's functions off the main thread.
//!
//! The worker alternates between [`Engine::handle_request`] and [`Engine::run_slice`], so that a new input takes effect
//! within one slice.

mod jobs;
pub mod protocol;

use jobs::ResolvedJob;
use lab::experiment::decode_table;
use lab::lesson::StepTable;
use lab::task::{TaskCache, TaskProgress};
use protocol::{Progress, Request, Response};

const SLICE_MS: f64 = 15.0;
/// The steps that new tasks may take within one evaluation.
const EVALUATION_STEP_LIMIT: usize = 15_000_000;
/// A job that finishes sooner sends no partial result.
const FIRST_DRAFT_MS: f64 = 60.0;
const DRAFT_INTERVAL_MS: f64 = 150.0;
/// A task is timed for this long before its duration is forecast, and is not interrupted once it is past this range.
const FORECAST_WINDOW_MS: std::ops::Range<f64> = 300.0..2000.0;
const MAX_UNCONFIRMED_MS: f64 = 10_000.0;

#[derive(Clone, Copy, PartialEq)]
enum Confirmation {
    NotRequested,
    Requested,
    Given,
}

struct ActiveJob {
    id: u32,
    revision: u32,
    job: ResolvedJob,
    cache: TaskCache,
    /// Whether the input has changed, or a task has finished, since the last evaluation.
    is_outdated: bool,
    /// When the next partial result is due. `None` once the final one has been sent.
    draft_due_ms: Option<f64>,
    confirmation: Confirmation,
}

#[derive(Default)]
pub struct Engine {
    jobs: Vec<ActiveJob>,
    tables: Vec<(u32, StepTable)>,
}

impl Engine {
    /// `attachment` is the table of a [`Request::StoreTable`].
    pub fn handle_request(&mut self, request: Request, attachment: &[u8], now_ms: f64) {
        match request {
            Request::SetCatalogue(catalogue) => {
                catalogue.make_current();
                // Cached results contain text. The page starts every job again in the new language.
                self.jobs.clear();
            }
            Request::Start { job_id, revision, job } => {
                let find_table = |id: u32| self.tables.iter().find(|table| table.0 == id).map(|table| table.1.clone());
                let job = ResolvedJob::new(*job, &find_table);
                let earlier =
                    self.jobs.iter().position(|job| job.id == job_id).map(|index| self.jobs.swap_remove(index));
                // A stream of inputs does not postpone the partial result that is due.
                let due_ms = earlier.as_ref().and_then(|earlier| earlier.draft_due_ms).unwrap_or(f64::MAX);
                self.jobs.push(ActiveJob {
                    id: job_id,
                    revision,
                    job,
                    cache: earlier.map(|earlier| earlier.cache).unwrap_or_default(),
                    is_outdated: true,
                    draft_due_ms: Some(due_ms.min(now_ms + FIRST_DRAFT_MS)),
                    confirmation: Confirmation::NotRequested,
                });
            }
            Request::Cancel { job_id } => self.jobs.retain(|job| job.id != job_id),
            Request::Confirm => {
                let waiting = self.jobs.iter_mut().filter(|job| job.confirmation == Confirmation::Requested);
                waiting.for_each(|job| (job.confirmation, job.draft_due_ms) = (Confirmation::Given, Some(now_ms)));
            }
            Request::StoreTable { table_id } => {
                self.tables.extend(
                    decode_table(attachment).map(|(columns, dataset)| (table_id, StepTable { columns, dataset })),
                );
            }
            Request::ReleaseTable { table_id } => self.tables.retain(|table| table.0 != table_id),
        }
    }

    /// Works for about [`SLICE_MS`], and returns whether there is more to do. `send` gets each response, and its output.
    pub fn run_slice(&mut self, clock: &dyn Fn() -> f64, send: &mut dyn FnMut(Response, Vec<u8>)) -> bool {
        let duration_ms = SLICE_MS / self.jobs.iter().filter(|job| job.is_runnable()).count().max(1) as f64;
        self.jobs.iter_mut().filter(|job| job.is_runnable()).for_each(|job| job.advance(duration_ms, clock, send));
        self.jobs.iter().any(ActiveJob::is_runnable)
    }
}

impl ActiveJob {
    /// While it waits for confirmation, only the tasks that have not been forecast continue.
    fn get_max_task_ms(&self) -> f64 {
        if self.confirmation == Confirmation::Requested { FORECAST_WINDOW_MS.start } else { f64::INFINITY }
    }

    fn has_runnable_task(&self) -> bool {
        self.cache.list_progress().iter().any(|task| task.elapsed_ms < self.get_max_task_ms())
    }

    fn is_runnable(&self) -> bool {
        self.is_outdated || self.has_runnable_task()
    }

    fn advance(&mut self, duration_ms: f64, clock: &dyn Fn() -> f64, send: &mut dyn FnMut(Response, Vec<u8>)) {
        let start_ms = clock();
        let is_draft_due = self.draft_due_ms.is_some_and(|due_ms| start_ms >= due_ms);
        if is_draft_due {
            self.cache.request_drafts();
        }
        while !self.is_outdated && clock() < start_ms + duration_ms && self.has_runnable_task() {
            self.is_outdated = self.cache.poll_pending(self.get_max_task_ms(), clock);
        }
        let tasks = self.cache.list_progress();
        let is_in_window = tasks.iter().any(|task| FORECAST_WINDOW_MS.contains(&task.elapsed_ms));
        if self.confirmation == Confirmation::NotRequested
            && !self.is_outdated
            && is_in_window
            && forecast_ms(&tasks) > MAX_UNCONFIRMED_MS
        {
            self.confirmation = Confirmation::Requested;
        }
        if !(self.is_outdated || is_draft_due || !self.has_runnable_task()) {
            return;
        }
        let output = self.cache.evaluate(EVALUATION_STEP_LIMIT, |cache| self.job.evaluate(cache));
        self.is_outdated = false;
        if is_draft_due || !self.has_runnable_task() {
            let progress = self.cache.has_pending().then(|| self.measure_progress());
            self.draft_due_ms = progress.map(|_| clock() + DRAFT_INTERVAL_MS);
            send(Response { job_id: self.id, revision: self.revision, progress }, output.unwrap_or_default());
        }
    }

    fn measure_progress(&self) -> Progress {
        let tasks = self.cache.list_progress();
        let fit_count: usize = tasks.iter().map(|task| task.fit_count).sum();
        Progress {
            fit_count,
            fraction: tasks.iter().map(|task| task.fraction * task.fit_count as f64).sum::<f64>()
                / fit_count.max(1) as f64,
            unconfirmed_seconds: (self.confirmation == Confirmation::Requested).then(|| forecast_ms(&tasks) / 1000.0),
            has_final_scores: !self.cache.has_pending_scores(),
        }
    }
}

/// The total duration of `tasks`, from the fraction of their fits that is done.
fn forecast_ms(tasks: &[TaskProgress]) -> f64 {
    let timed = tasks.iter().filter(|task| task.fraction > 0.0 && task.elapsed_ms > FORECAST_WINDOW_MS.start / 2.0);
    timed.map(|task| task.elapsed_ms / task.fraction).sum()
}
