//! Jobs in the engine, as reactive state.

use std::rc::Rc;
use std::sync::Arc;

use engine::protocol;
use engine::protocol::Progress;
use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::signals::run_with_rendering;
use super::{Activity, LanguageContext, uncompared};
use crate::browser::engine as connection;
use crate::browser::engine::JobHandle;

#[derive(Clone, Copy, PartialEq)]
pub enum JobStatus {
    Idle,
    /// It has a progress once it has turned out to be long, or while the engine is being fetched.
    Running(Option<Progress>),
    Failed,
}

impl JobStatus {
    pub(super) fn get_progress(self) -> Option<Progress> {
        if let Self::Running(progress) = self { progress } else { None }
    }
}

/// Gets a job's encoded output, and its progress. The flag says whether it is for the latest input.
type OutputListener = Box<dyn Fn(&[u8], Option<Progress>, bool)>;

/// A job whose input can be replaced. It is cancelled when its owner is disposed.
#[derive(Clone, Copy)]
pub(super) struct JobRunner {
    handle: StoredValue<JobHandle, LocalStorage>,
    revision: StoredValue<u32>,
    status: RwSignal<JobStatus>,
}

impl JobRunner {
    pub fn new(on_output: OutputListener) -> Self {
        let (revision, status) = (StoredValue::new(0), RwSignal::new(JobStatus::Idle));
        expect_context::<Activity>().watch_job(status);
        let handle = JobHandle::new(Rc::new(move |response| match response {
            _ if status.get_untracked() == JobStatus::Idle => {}
            None => status.set(JobStatus::Failed),
            Some((response, output)) => {
                let is_latest = response.revision == revision.get_value();
                on_output(output, response.progress, is_latest);
                if is_latest {
                    status
                        .set(response.progress.map_or(JobStatus::Idle, |progress| JobStatus::Running(Some(progress))));
                }
            }
        }));
        Self { handle: StoredValue::new_local(handle), revision, status }
    }

    /// `None` cancels the job.
    pub fn replace(self, job: Option<protocol::Job>) {
        let earlier = self.status.get_untracked();
        let status = match job {
            Some(job) => {
                *self.revision.write_value() += 1;
                self.handle.write_value().start(self.revision.get_value(), job);
                let progress = earlier.get_progress().filter(|progress| progress.unconfirmed_seconds.is_none());
                JobStatus::Running(progress.or((!connection::is_running()).then(Progress::default)))
            }
            None => {
                self.handle.write_value().cancel();
                JobStatus::Idle
            }
        };
        if status != earlier {
            self.status.set(status);
        }
    }
}

/// Subscribes to what starts every job again: another language, and a retry.
pub(super) fn create_restart_tracker() -> impl Fn() + Copy + Send + Sync {
    let (language, retry) = (expect_context::<LanguageContext>().current, expect_context::<Activity>().retry);
    move || {
        language.with(|_| ());
        retry.track();
    }
}

/// The final output of a job that follows its input. A change of input discards the output at once.
pub struct Job<T: Send + Sync + 'static>(Memo<Option<Arc<T>>>);

impl<T: Send + Sync> Clone for Job<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Job<T> {}

impl<T: DeserializeOwned + Send + Sync> Job<T> {
    /// `define` reads the job's input, and gives `None` while that is not there. `T` is the output that the job names.
    pub fn new(define: impl Fn() -> Option<protocol::Job> + Send + Sync + 'static) -> Self {
        let output = run_job(Box::new(define));
        Self(uncompared(move || postcard::from_bytes(&output.get()?).ok().map(Arc::new)))
    }

    pub fn done(self) -> Option<Arc<T>> {
        self.0.get()
    }
}

fn run_job(define: Box<dyn Fn() -> Option<protocol::Job> + Send + Sync>) -> Memo<Option<Arc<[u8]>>> {
    let track_restarts = create_restart_tracker();
    let input = uncompared(move || {
        track_restarts();
        Arc::new(define())
    });
    // The input that was sent last, and its output.
    let result = RwSignal::new((Arc::new(None), None::<Arc<[u8]>>));
    let runner = JobRunner::new(Box::new(move |output, progress, is_latest| {
        if is_latest && progress.is_none() {
            result.update(|result| result.1 = Some(output.into()));
        }
    }));
    run_with_rendering(Box::new(move || {
        let input = input.get();
        runner.replace((*input).clone());
        result.set((input, None));
    }));
    uncompared(move || {
        let (input, (sent, output)) = (input.get(), result.get());
        output.filter(|_| Arc::ptr_eq(&input, &sent))
    })
}
