//! All the work that is under way.

use engine::protocol::Progress;
use leptos::prelude::*;

use super::job::JobStatus;
use super::{Registry, derive_signal};

#[derive(Clone, Copy)]
pub struct Activity {
    jobs: Registry<RwSignal<JobStatus>>,
    waits: Registry<Signal<bool>>,
    /// The progress of the long jobs, taken together.
    pub progress: ReadSignal<Option<Progress>>,
    /// Whether a job is unfinished.
    pub is_computing: Memo<bool>,
    /// Whether a file is being fetched or read.
    pub is_loading: Memo<bool>,
    /// Whether anything on the page is not final yet.
    pub is_busy: Memo<bool>,
    /// Whether a job has no result because the engine has failed.
    pub has_failed: Memo<bool>,
    /// Starts every job again.
    pub retry: Trigger,
}

impl Activity {
    pub(super) fn new() -> Self {
        let (jobs, waits) = (Registry::<RwSignal<JobStatus>>::new(), Registry::<Signal<bool>>::new());
        let has_job = move |is_match: fn(JobStatus) -> bool| {
            Memo::new(move |_| jobs.items().iter().any(|job| is_match(job.get())))
        };
        let is_computing = has_job(|status| matches!(status, JobStatus::Running(_)));
        let is_loading = Memo::new(move |_| waits.items().iter().any(Signal::get));
        let progress = derive_signal(move || {
            jobs.items().iter().filter_map(|job| job.get().get_progress()).reduce(combine_progress)
        });
        let (is_busy, has_failed) =
            (Memo::new(move |_| is_computing.get() || is_loading.get()), has_job(|status| status == JobStatus::Failed));
        Self { jobs, waits, progress, is_computing, is_loading, is_busy, has_failed, retry: Trigger::new() }
    }

    pub(super) fn watch_job(self, status: RwSignal<JobStatus>) {
        self.jobs.register(status);
    }

    /// The page counts as busy while `is_waiting` holds.
    pub fn wait_while(self, is_waiting: impl Fn() -> bool + Send + Sync + 'static) {
        self.waits.register(Signal::derive(is_waiting));
    }
}

fn combine_progress(first: Progress, second: Progress) -> Progress {
    let fit_count = first.fit_count + second.fit_count;
    Progress {
        fit_count,
        fraction: (first.fraction * first.fit_count as f64 + second.fraction * second.fit_count as f64)
            / fit_count.max(1) as f64,
        unconfirmed_seconds: first
            .unconfirmed_seconds
            .into_iter()
            .chain(second.unconfirmed_seconds)
            .reduce(|a, b| a + b),
        has_final_scores: first.has_final_scores && second.has_final_scores,
    }
}
