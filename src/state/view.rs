//! The view model on screen, and where it is computed.
//!
//! Compare is computed in the page if that takes few steps, so that its numbers change within the input event. Every
//! other view, and Compare's long work, runs in the engine.

use std::marker::PhantomData;
use std::sync::Arc;

use engine::protocol;
use engine::protocol::ViewRequest;
use lab::settings::{PARTS, Settings};
use lab::task::TaskCache;
use lab::view_model::{Scales, TablePages, ViewModel};
use lab::views::{DisplayState, Incomplete, ViewBody, ViewInputs, compare};
use leptos::prelude::*;

use super::job::{JobRunner, create_restart_tracker};
use super::signals::{run_with_rendering, set_if_changed};
use super::task_timer::TaskTimer;
use super::{Controls, LanguageContext, SettingsContext, TableContext, Viewport, select};

/// About 12 ms of fitting.
const INLINE_STEP_LIMIT: usize = 12_000_000;

/// A view model with the settings that it is of.
#[derive(Default)]
pub struct ShownView {
    pub model: ViewModel,
    pub settings: Arc<Settings>,
    pub has_final_scores: bool,
}

#[derive(Clone, Copy)]
pub struct ViewContext {
    pub shown: ReadSignal<Arc<ShownView>>,
    /// Whether the model is of earlier inputs. Its scores then have no hooks, and it is dimmed after a moment.
    pub is_stale: ReadSignal<bool>,
    pub table_pages: RwSignal<TablePages>,
    /// Times each update of the model, except during a drag.
    pub timer: TaskTimer,
    settings: SettingsContext,
    tables: TableContext,
}

impl ViewContext {
    pub(super) fn new() -> Self {
        let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
        let ((shown, set_shown), (is_stale, set_is_stale)) = (signal(Arc::<ShownView>::default()), signal(false));
        let context =
            Self { shown, is_stale, table_pages: RwSignal::default(), timer: TaskTimer::default(), settings, tables };
        let mark_stale = move |value: bool| set_if_changed(set_is_stale, value);
        let show = move |model: ViewModel, settings: Arc<Settings>, has_final_scores: bool, is_latest: bool| {
            set_shown.set(Arc::new(ShownView { model, settings, has_final_scores }));
            mark_stale(!is_latest);
        };

        let requested = StoredValue::new(Arc::<Settings>::default());
        let runner = JobRunner::new(Box::new(move |output, progress, is_latest| {
            context.start_timer();
            // During a drag the answers lag behind the inputs, and are shown as stale until the last arrives.
            if is_latest || untrack(|| settings.is_dragging()) {
                let has_final_scores = is_latest && progress.is_none_or(|progress| progress.has_final_scores);
                show(
                    postcard::from_bytes(output).unwrap_or_default(),
                    requested.get_value(),
                    has_final_scores,
                    is_latest,
                );
            }
        }));

        let (controls, is_narrow) = (expect_context::<Controls>(), expect_context::<Viewport>().is_narrow);
        let (language, track_restarts) = (expect_context::<LanguageContext>().current, create_restart_tracker());
        // The cache holds text, so each language has its own. The flag says whether the last input went to the engine.
        let inline = StoredValue::new_local((None, TaskCache::default(), false));
        run_with_rendering(Box::new(move || {
            track_restarts();
            context.start_timer();
            let (current, is_dragging, earlier) = (settings.get(), settings.is_dragging(), shown.get_untracked());
            let display = DisplayState {
                is_narrow: is_narrow.get(),
                hidden_parts: PARTS.values.iter().copied().filter(|part| controls.hides(*part)).collect(),
                frozen_scales: if is_dragging { earlier.model.scales.clone() } else { Scales::default() },
                table_pages: context.table_pages.get(),
            };
            let inputs = ViewInputs { settings: Arc::clone(&current), table: tables.dataset(), display };
            let (language_of_cache, cache, was_sent) = &mut *inline.write_value();
            let is_new_language = std::mem::replace(language_of_cache, language.get()) != language.get();
            let is_inline_view = compare::can_compute_in_page(&current);
            if is_new_language || !is_inline_view {
                *cache = TaskCache::default();
            }
            let can_keep_model = earlier.settings.view() == current.view() && !is_new_language;

            if language.get().is_none() || current.awaits_student() || (current.is_table() && inputs.table.is_none()) {
                runner.replace(None);
                return match can_keep_model && tables.is_choosing() {
                    true => mark_stale(true),
                    false => show(ViewModel::create_pending(), current, false, true),
                };
            }
            // Within one gesture, what was too long for the page is not tried there again.
            let model = (is_inline_view && !(is_dragging && *was_sent)).then(|| {
                cache
                    .evaluate(INLINE_STEP_LIMIT, |cache| compare::compute_in_page(&inputs, cache))
                    .unwrap_or_else(Incomplete::into_view_model)
            });
            *was_sent = model.is_none() || cache.has_pending();
            match model {
                Some(model) if !*was_sent => show(model, Arc::clone(&current), true, true),
                _ if can_keep_model && earlier.model.body.is_some() && crate::browser::engine::is_running() => {
                    mark_stale(true)
                }
                partial => show(partial.unwrap_or_else(ViewModel::create_pending), Arc::clone(&current), false, true),
            }
            runner.replace(
                was_sent
                    .then(|| protocol::Job::View(ViewRequest { display: inputs.display, ..context.create_request() })),
            );
            requested.set_value(current);
        }));
        context
    }

    fn start_timer(self) {
        if !untrack(|| self.settings.is_dragging()) {
            self.timer.start();
        }
    }

    /// The current settings and table, for a job in the engine.
    pub fn create_request(self) -> ViewRequest {
        ViewRequest {
            settings: (*self.settings.get()).clone(),
            table_id: self.tables.get_shared_id(),
            display: DisplayState::default(),
        }
    }

    pub fn select<T: PartialEq + Send + Sync + 'static>(self, get_part: fn(&ViewModel) -> T) -> ReadSignal<T> {
        select(self.shown, move |shown| get_part(&shown.model))
    }

    /// The number of the fold on show, where 0 is all of them, and the number of folds.
    pub fn get_fold_position(self) -> (usize, usize) {
        let fold_count = self.shown.read().model.fold_count;
        (self.settings.get().display().fold.min(fold_count), fold_count)
    }

    /// Wraps around through "all folds".
    pub fn get_adjacent_fold(self, is_forward: bool) -> usize {
        let (fold, fold_count) = untrack(|| self.get_fold_position());
        (fold + if is_forward { 1 } else { fold_count }) % (fold_count + 1)
    }
}

/// The body of one view's model. While there is none, its parts have their default values.
pub struct BodyStore<B>(ReadSignal<Arc<ShownView>>, PhantomData<fn() -> B>);

impl<B> Clone for BodyStore<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for BodyStore<B> {}

impl<B: ViewBody + 'static> BodyStore<B> {
    pub fn from_context() -> Self {
        Self(expect_context::<ViewContext>().shown, PhantomData)
    }

    pub fn select<T>(self, get_part: impl Fn(&B) -> T + Send + Sync + 'static) -> ReadSignal<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        select(self.0, move |shown| B::find_in(&shown.model).map(&get_part).unwrap_or_default())
    }
}
