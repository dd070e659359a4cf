//! Cooperative yielding, so that one thread can both compute and handle user input.
//!
//! Expensive functions are `async` only to await [`WorkBudget::yield_if_due`]. They do no I/O: the caller decides when
//! to poll them again, and cancels them by dropping the future.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::dataset::Features;

/// Arithmetic steps between two yields: about half a millisecond.
pub const STEPS_PER_YIELD: usize = 500_000;

/// A boxed future that is compiled in this crate, for speed. A plain `async fn` is compiled in the crate that awaits
/// it, and the page is optimised for size.
pub type Budgeted<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

#[derive(Default)]
pub struct WorkBudget {
    /// The steps since the last yield, and those before it.
    steps: Cell<usize>,
    earlier_steps: Cell<usize>,
    fits_needed: Cell<usize>,
    fits_done: Cell<f64>,
    is_uncounted: Cell<bool>,
    is_draft_requested: Cell<bool>,
}

impl WorkBudget {
    /// Counts roughly `steps` arithmetic steps, and yields once the count reaches `STEPS_PER_YIELD`.
    #[inline]
    pub fn yield_if_due(&self, steps: usize) -> Pause {
        let total = self.steps.get().saturating_add(steps);
        let due = total >= STEPS_PER_YIELD;
        self.steps.set(if due { 0 } else { total });
        if due {
            self.earlier_steps.set(self.earlier_steps.get().saturating_add(total));
        }
        Pause { due }
    }

    /// All steps that have been counted, including those announced for the work after the current yield.
    pub fn count_steps(&self) -> usize {
        self.earlier_steps.get().saturating_add(self.steps.get())
    }

    /// Applies `map_row` to each row of `x`, at a cost of about `steps` per row.
    pub async fn map_rows(&self, x: &Features, steps: usize, mut map_row: impl FnMut(&[f64]) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(x.row_count());
        for row in x.rows() {
            values.push(map_row(row));
            self.yield_if_due(steps).await;
        }
        values
    }

    /// Sets the expected fit count for the progress bar. It never decreases, so a subtask cannot lower the total.
    pub fn expect_fits(&self, fits: usize) {
        if !self.is_uncounted.get() {
            self.fits_needed.set(fits.max(self.fits_needed.get()));
        }
    }

    /// A slow model reports fractions of a fit.
    pub fn add_fits(&self, fits: f64) {
        if !self.is_uncounted.get() {
            self.fits_done.set(self.fits_done.get() + fits);
        }
    }

    /// Runs work whose fits are all part of one that is counted elsewhere.
    pub async fn run_uncounted<T>(&self, work: Budgeted<'_, T>) -> T {
        let was_uncounted = self.is_uncounted.replace(true);
        let result = work.await;
        self.is_uncounted.set(was_uncounted);
        result
    }

    pub fn fits_needed(&self) -> usize {
        self.fits_needed.get()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.fits_done.get() / self.fits_needed.get().max(1) as f64).min(1.0)
    }

    /// Asks the job for a partial result at its next opportunity.
    pub fn request_draft(&self) {
        self.is_draft_requested.set(true);
    }

    /// True once for each request.
    pub fn take_draft_request(&self) -> bool {
        self.is_draft_requested.replace(false)
    }
}

#[must_use = "a pause does nothing unless awaited"]
pub struct Pause {
    due: bool,
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        if std::mem::take(&mut self.due) { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// Polls `work` until it completes.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
