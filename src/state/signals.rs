//! Derived state that notifies its readers only when its value changes.
//!
//! A memo marks all its readers for checking on every change of a source, once for each path to them. These are signals
//! of their own, so a change that leaves the value equal goes no further. Their closures are boxed, so that the code is
//! generated once for each type and not for each closure.

use std::pin::Pin;

use leptos::prelude::*;

type Compute<T> = Box<dyn Fn() -> T + Send + Sync>;

/// A part of `source`, which is updated as soon as `source` is set. `get_part` must read no other signal.
pub fn select<S, T>(source: ReadSignal<S>, get_part: impl Fn(&S) -> T + Send + Sync + 'static) -> ReadSignal<T>
where
    S: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    create_output(Box::new(move || get_part(&source.read())), run_immediately)
}

/// A value of several signals, which is updated with the render effects, once all of them have been set.
pub fn derive_signal<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> ReadSignal<T> {
    create_output(Box::new(compute), run_with_rendering)
}

/// A memo for a value that cannot be compared, or only at length. Its readers run whenever it does.
pub fn uncompared<T: Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    let compute: Compute<T> = Box::new(compute);
    Memo::new_with_compare(move |_| compute(), |_, _| true)
}

/// Sets `signal`, and notifies its readers only if `value` differs from its current one.
pub(super) fn set_if_changed<T: PartialEq>(signal: impl Update<Value = T>, value: T) {
    signal.maybe_update(|current| std::mem::replace(current, value) != *current);
}

fn create_output<T: PartialEq + Send + Sync + 'static>(
    compute: Compute<T>,
    subscribe: fn(Compute<()>),
) -> ReadSignal<T> {
    let (output, set_output) = signal(untrack(&compute));
    subscribe(Box::new(move || {
        let value = compute();
        if output.try_read_untracked().is_some_and(|current| *current != value) {
            set_output.set(value);
        }
    }));
    output
}

pub(super) fn run_immediately(update: Compute<()>) {
    ImmediateEffect::new_scoped(update);
}

/// Runs `update` now, and again after each change of the signals that it reads, for as long as the owner lives.
pub(super) fn run_with_rendering(update: Compute<()>) {
    StoredValue::new_local(RenderEffect::new(move |_| update()));
}

/// The output of a future: `None` until it ends.
pub type FutureSignal<T> = ReadSignal<Option<T>>;

/// Disposing of the owner cancels `future`. Unlike Leptos's resources, this needs no code for suspense, which the page
/// does not use.
pub fn spawn_signal<T: Send + Sync + 'static>(future: impl Future<Output = T> + 'static) -> FutureSignal<T> {
    let (output, set_output) = signal(None);
    spawn_until_cleanup(Box::pin(async move { _ = set_output.try_set(Some(future.await)) }));
    output
}

fn spawn_until_cleanup(future: Pin<Box<dyn Future<Output = ()>>>) {
    leptos::task::spawn_local_scoped_with_cancellation(future);
}
