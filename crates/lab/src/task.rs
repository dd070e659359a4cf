//! Memoized computations that can be suspended.
//!
//! A view is a synchronous function that requests its expensive parts from a [`TaskCache`]. A task that does not finish
//! within the step limit stays pending. The caller advances it and calls the function again, until nothing is pending.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Waker};

use stats::budget::{Budgeted, WorkBudget};

/// The result is not available yet. Only a [`TaskCache`] makes one, so it always means that a task is unfinished.
#[derive(Clone, Copy, Debug)]
pub struct Pending(());

/// A shared value that is compared by address, so that a large one is a cheap key.
pub struct ByAddress<T>(pub Arc<T>);

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

type Output = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
struct TaskState {
    budget: WorkBudget,
    output: RefCell<Option<Output>>,
}

/// What a running task is given: its budget, and a way to publish partial results.
pub struct TaskContext<T>(Rc<TaskState>, PhantomData<T>);

impl<T: Send + Sync + 'static> TaskContext<T> {
    pub fn budget(&self) -> &WorkBudget {
        &self.0.budget
    }

    pub fn publish(&self, output: T) {
        self.0.output.replace(Some(Arc::new(output)));
    }
}

/// A task's output at one moment.
pub struct TaskResult<T> {
    output: Option<Arc<T>>,
    pub is_final: bool,
}

impl<T> TaskResult<T> {
    /// The final output, or else the latest partial one.
    pub fn get_latest(&self) -> Result<&T, Pending> {
        self.output.as_deref().ok_or(Pending(()))
    }

    pub fn get_final(&self) -> Result<&T, Pending> {
        if self.is_final { self.get_latest() } else { Err(Pending(())) }
    }

    pub fn into_final(self) -> Result<Arc<T>, Pending> {
        self.output.filter(|_| self.is_final).ok_or(Pending(()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Priority {
    Required,
    Supplementary,
}

struct Entry {
    /// The task's input, in a type that also identifies its function.
    key: Box<dyn Any>,
    state: Rc<TaskState>,
    /// `None` once it has finished.
    future: Option<Budgeted<'static, ()>>,
    priority: Priority,
    is_requested: bool,
    elapsed_ms: f64,
}

impl Entry {
    /// Runs to the next yield.
    fn poll(&mut self) {
        self.future.take_if(|future| future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
    }
}

/// The progress of one unfinished task.
pub struct TaskProgress {
    pub fit_count: usize,
    /// From 0 to 1.
    pub fraction: f64,
    pub elapsed_ms: f64,
}

#[derive(Default)]
pub struct TaskCache {
    entries: RefCell<Vec<Entry>>,
    remaining_steps: Cell<usize>,
    skips_supplements: bool,
}

impl TaskCache {
    /// A cache for callers that read only scores. Its supplementary tasks never start.
    pub fn without_supplements() -> Self {
        Self { skips_supplements: true, ..Self::default() }
    }

    /// Calls `compute`, whose new tasks may take `step_limit` steps in all. Tasks that it does not request are dropped,
    /// which cancels them.
    pub fn evaluate<R>(&self, step_limit: usize, compute: impl FnOnce(&Self) -> R) -> R {
        self.remaining_steps.set(step_limit);
        let result = compute(self);
        self.entries.borrow_mut().retain_mut(|entry| std::mem::take(&mut entry.is_requested));
        result
    }

    /// Evaluates `compute` until no task is pending, and yields to `budget` in between.
    pub async fn evaluate_fully<R>(&self, budget: &WorkBudget, compute: impl Fn(&Self) -> R) -> R {
        loop {
            let result = self.evaluate(stats::budget::STEPS_PER_YIELD, &compute);
            budget.yield_if_due(stats::budget::STEPS_PER_YIELD - self.remaining_steps.get()).await;
            if !self.has_pending() {
                return result;
            }
            while self.has_pending() {
                self.poll_pending(f64::INFINITY, &|| 0.0);
                budget.yield_if_due(stats::budget::STEPS_PER_YIELD).await;
            }
        }
    }

    /// The output of `work` for `input`. `work` must capture nothing, so that `input` alone decides its output.
    pub fn run<I, T, W>(&self, input: I, work: W) -> TaskResult<T>
    where
        I: Clone + PartialEq + 'static,
        T: Send + Sync + 'static,
        W: AsyncFnOnce(I, &TaskContext<T>) -> T + 'static,
    {
        self.request(Priority::Required, input, work)
    }

    /// The same for work that no score depends on. Lessons do not wait for it.
    pub fn run_supplementary<I, T, W>(&self, input: I, work: W) -> TaskResult<T>
    where
        I: Clone + PartialEq + 'static,
        T: Send + Sync + 'static,
        W: AsyncFnOnce(I, &TaskContext<T>) -> T + 'static,
    {
        self.request(Priority::Supplementary, input, work)
    }

    fn request<I, T, W>(&self, priority: Priority, input: I, work: W) -> TaskResult<T>
    where
        I: Clone + PartialEq + 'static,
        T: Send + Sync + 'static,
        W: AsyncFnOnce(I, &TaskContext<T>) -> T + 'static,
    {
        const { assert!(size_of::<W>() == 0, "a task must capture nothing") };
        if priority == Priority::Supplementary && self.skips_supplements {
            return TaskResult { output: None, is_final: false };
        }
        let key = (input, PhantomData::<W>);
        let index = self.find(&|other| other.downcast_ref() == Some(&key)).unwrap_or_else(|| {
            let (state, input) = (Rc::<TaskState>::default(), key.0.clone());
            let context = TaskContext(Rc::clone(&state), PhantomData);
            let future = Box::pin(async move { context.publish(work(input, &context).await) });
            self.start(Entry {
                key: Box::new(key),
                state,
                future: Some(future),
                priority,
                is_requested: true,
                elapsed_ms: 0.0,
            })
        });
        let (output, is_final) = self.read(index);
        TaskResult { output: output.and_then(|output| output.downcast().ok()), is_final }
    }

    fn find(&self, is_match: &dyn Fn(&dyn Any) -> bool) -> Option<usize> {
        self.entries.borrow().iter().position(|entry| is_match(&*entry.key))
    }

    fn start(&self, mut entry: Entry) -> usize {
        let step_limit = self.remaining_steps.get();
        while entry.future.is_some() && entry.state.budget.count_steps() < step_limit {
            entry.poll();
        }
        self.remaining_steps.set(step_limit.saturating_sub(entry.state.budget.count_steps()));
        let mut entries = self.entries.borrow_mut();
        entries.push(entry);
        entries.len() - 1
    }

    fn read(&self, index: usize) -> (Option<Output>, bool) {
        let entry = &mut self.entries.borrow_mut()[index];
        entry.is_requested = true;
        (entry.state.output.borrow().clone(), entry.future.is_none())
    }

    pub fn has_pending(&self) -> bool {
        self.entries.borrow().iter().any(|entry| entry.future.is_some())
    }

    /// Whether a task that scores depend on is unfinished.
    pub fn has_pending_scores(&self) -> bool {
        self.entries.borrow().iter().any(|entry| entry.future.is_some() && entry.priority == Priority::Required)
    }

    /// Advances each unfinished task that has run for less than `max_elapsed_ms` to its next yield. Returns whether any
    /// has finished.
    pub fn poll_pending(&self, max_elapsed_ms: f64, clock: &dyn Fn() -> f64) -> bool {
        let mut has_finished = false;
        for entry in self
            .entries
            .borrow_mut()
            .iter_mut()
            .filter(|entry| entry.future.is_some() && entry.elapsed_ms < max_elapsed_ms)
        {
            let start = clock();
            entry.poll();
            entry.elapsed_ms += clock() - start;
            has_finished |= entry.future.is_none();
        }
        has_finished
    }

    /// Asks each unfinished task to publish a partial result at its next opportunity.
    pub fn request_drafts(&self) {
        self.entries.borrow().iter().for_each(|entry| entry.state.budget.request_draft());
    }

    pub fn list_progress(&self) -> Vec<TaskProgress> {
        let describe = |entry: &Entry| TaskProgress {
            fit_count: entry.state.budget.fits_needed(),
            fraction: entry.state.budget.progress(),
            elapsed_ms: entry.elapsed_ms,
        };
        self.entries.borrow().iter().filter(|entry| entry.future.is_some()).map(describe).collect()
    }
}
