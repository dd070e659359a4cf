//! Which controls are on the page.

use lab::lesson::Control;
use lab::settings::{Hideable, Key, KeySet, ModelSlot, Part, Section, Settings, Side, View};
use lab::views;
use leptos::prelude::*;

use super::{Answers, DataContext, LessonContext, SettingsContext, Viewport};
use crate::state::derive_signal;

#[derive(Clone, Copy)]
pub struct Controls {
    shown: ReadSignal<KeySet>,
    hidden: ReadSignal<Vec<Hideable>>,
    /// The models that are set with the other controls, for want of a place beside a chart.
    pub models_in_column: ReadSignal<Vec<ModelSlot>>,
    /// Whether a lesson's step waits for a prediction, which the headline must not give away.
    pub awaits_prediction: ReadSignal<bool>,
    /// Whether the confusion counts and the threshold are shown without being asked for.
    pub needs_confusion: ReadSignal<bool>,
    /// Whether the panels show their rows along the threshold.
    pub has_threshold_strips: ReadSignal<bool>,
    /// The panel whose strip holds the threshold's control, where one does.
    pub threshold_panel: ReadSignal<Option<Side>>,
    /// Whether the threshold's slider is beside the metric. Otherwise it is among the further options.
    pub has_threshold_by_metric: ReadSignal<bool>,
    view: ReadSignal<View>,
}

impl Controls {
    pub(super) fn new() -> Self {
        let (settings, lesson) = (expect_context::<SettingsContext>(), expect_context::<LessonContext>());
        let has_threshold = expect_context::<DataContext>().select(|data| data.has_threshold());
        let shown = settings.derive(move |settings| {
            // A task that names a control needs it, whatever an embed hides.
            let keys = lesson.controls().map_or_else(
                || settings.list_visible_keys(),
                |named| {
                    let named: Vec<Key> =
                        Key::ALL.iter().copied().filter(|key| named.contains(&Control::Key(*key))).collect();
                    settings.list_active_keys().intersection(KeySet::new(&named))
                },
            );
            match has_threshold.get() {
                true => keys,
                false if settings.get_metric().has_positive() || settings.get_view_descriptor().shows_probabilities => {
                    keys.without(&[Key::Threshold])
                }
                false => keys.without(&[Key::Threshold, Key::Positive]),
            }
        });
        let (answers, page) = (expect_context::<Answers>(), settings.slice(|settings| settings.page().clone()));
        let is_unanswered = derive_signal(move || {
            lesson.step.get().as_ref().and_then(|position| position.step()).is_some_and(|step| match step.is_exercise {
                true => answers.answer().is_none(),
                false => step.is_prediction() && lesson.guess.read().is_none(),
            })
        });
        let hidden = derive_signal(move || {
            let step_parts = lesson.step.get().map(|position| {
                let step = position.get_displayed_step();
                [&step.omitted[..], if is_unanswered.get() { &step.hidden } else { &[] }].concat()
            });
            page.get().hide.into_iter().chain(step_parts.into_iter().flatten().map(Hideable::Part)).collect::<Vec<_>>()
        });
        let awaits_prediction = derive_signal(move || {
            is_unanswered.get()
                && lesson.step.get().is_some_and(|position| position.get_displayed_step().is_prediction())
        });
        let (view, is_narrow) = (settings.slice(Settings::view), expect_context::<Viewport>().is_narrow);
        let is_hidden = move |part: Part| hidden.read().contains(&part.into());
        let models_in_column = derive_signal(move || {
            let view = views::describe(view.get());
            // A narrow embed of one panel has room in that panel's head, and its frame has none below the chart.
            let is_single_embed = page.read().embed
                && view.has_model_panels
                && Side::BOTH.iter().any(|side| is_hidden(Part::Panel(*side)));
            let displaced = Side::BOTH.map(|side| {
                view.chart_models[side.index()]
                    .filter(|_| (is_narrow.get() && !is_single_embed) || is_hidden(Part::Panel(side)))
            });
            displaced
                .into_iter()
                .chain([view.column_model])
                .flatten()
                .filter(|model| shown.get().contains(model.key()))
                .collect()
        });
        let needs_confusion = settings.derive(move |settings| {
            let is_asked_by_step =
                lesson.step.get().is_some_and(|position| position.get_displayed_step().needs_confusion_counts());
            settings.is_about_threshold() || is_asked_by_step
        });
        let has_threshold_strips = settings.derive(move |settings| {
            has_threshold.get()
                && settings.get_view_descriptor().shows_probabilities
                && (needs_confusion.get() || settings.display().more.contains(&Section::Confusion))
                && !is_hidden(Part::Scores)
        });
        let threshold_panel = derive_signal(move || {
            let has_handle = has_threshold_strips.get() && !lesson.is_open();
            Side::BOTH.into_iter().find(|side| has_handle && !is_hidden(Part::Panel(*side)))
        });
        let has_threshold_by_metric = settings.derive(move |settings| {
            is_narrow.get()
                || lesson.is_open()
                || (threshold_panel.get().is_none() && settings.get_metric().is_one_vs_rest())
        });
        Self {
            has_threshold_by_metric,
            shown,
            hidden,
            awaits_prediction,
            needs_confusion,
            models_in_column,
            has_threshold_strips,
            threshold_panel,
            view,
        }
    }

    /// Whether the key has an effect, and neither the link nor the lesson hides it.
    pub fn shows(self, key: Key) -> bool {
        self.shown.get().contains(key)
    }

    pub fn hides(self, what: impl Into<Hideable>) -> bool {
        self.hidden.read().contains(&what.into())
    }

    /// Whether a model has only its first hyperparameter by its chart, and the others among the further options.
    pub fn folds_hyperparameters(self, model: ModelSlot) -> bool {
        let view = views::describe(self.view.get());
        !self.models_in_column.read().contains(&model)
            && (view.has_model_panels || !view.chart_models.contains(&Some(model)))
    }
}
