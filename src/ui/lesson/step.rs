//! One step of a lesson. Unless it is an exercise: any prediction, then the task, then the explanation.

use lab::descriptor::estimator::get_family;
use lab::i18n::{format_if, join_sentences};
use lab::lesson::{Guess, Observation, Step, StepStatus};
use lab::settings::{Key, Setting};
use lab::t;
use leptos::html;
use leptos::prelude::*;

use super::StepHeading;
use super::exercise::Exercise;
use super::markdown::Markdown;
use super::meter::ScoreMeter;
use crate::browser::scroll::scroll_view;
use crate::state::{Activity, LessonContext, SettingsContext, ViewContext};
use crate::ui::dialogs::Glossary;
use crate::ui::widgets::{Announcer, Note, Styled, When, focus_on_mount};

/// A step, read against what is on screen.
#[derive(Clone, Copy)]
pub struct LiveStep {
    pub step: StoredValue<Step>,
    pub settings: SettingsContext,
    pub view: ViewContext,
    activity: Activity,
    pub lesson: LessonContext,
}

impl LiveStep {
    fn observe<T>(self, read: impl FnOnce(&Step, &Observation) -> T) -> T {
        let shown = self.view.shown.get();
        read(&self.step.read_value(), &Observation { settings: &shown.settings, scores: &shown.model.scores })
    }

    fn fill(self, text: &str) -> String {
        if text.contains('{') {
            self.observe(|_, observation| observation.fill_placeholders(text))
        } else {
            text.into()
        }
    }

    pub fn filler(self) -> Callback<String, String> {
        Callback::new(move |text: String| self.fill(&text))
    }

    /// It waits only for the scores, and not for other work of the view.
    pub fn status(self) -> StepStatus {
        let shown = self.view.shown.get();
        let is_of_this_step = shown.settings.lesson() == self.settings.get().lesson();
        if shown.has_final_scores && is_of_this_step && !self.activity.is_loading.get() {
            self.observe(Step::compute_status)
        } else {
            StepStatus::InProgress
        }
    }

    fn mark(self, guess: &Guess) -> String {
        if self.observe(|step, observation| step.question.compute_answer_key(observation).accepts(&guess.name)) {
            t!(guess_right)
        } else {
            t!(guess_wrong)
        }
    }

    /// The feedback on the guess and the explanation, to be read aloud.
    fn describe_outcome(self) -> Option<String> {
        let step = self.step.read_value();
        let feedback = match self.lesson.guess.get() {
            _ if self.status() != StepStatus::Explained => return None,
            Some(guess) => join_sentences(&[self.mark(&guess), self.fill(&guess.feedback.words(true))]),
            None => (!step.is_prediction()).then(String::new)?,
        };
        Some(join_sentences(&[feedback, self.fill(&step.text.explain.words(true))]))
    }
}

#[component]
pub fn StepPlayer(step: Step, number: usize, total: usize, controls: StoredValue<ChildrenFn>) -> impl IntoView {
    let (lesson, title, is_exercise) = (expect_context::<LessonContext>(), step.text.title.clone(), step.is_exercise);
    let is_prediction = step.is_prediction();
    let live = LiveStep {
        step: StoredValue::new(step),
        settings: expect_context(),
        view: expect_context(),
        activity: expect_context(),
        lesson,
    };
    let has_just_guessed = StoredValue::new(false);
    let guess = move |name: String| {
        has_just_guessed.set_value(true);
        live.settings.replace(Setting::Guess(name));
    };
    let on_next = Callback::new(move |()| if number == total { lesson.finish() } else { lesson.go_to(number + 1) });
    let next_label = move || if number == total { t!(finish_lesson) } else { t!(next) };
    let prediction = move || {
        view! {
            <When is=move || !is_prediction || lesson.guess.read().is_some() fallback=move || view! { <Prediction live on_guess=guess /> }>
                <Attempt live controls next_label=next_label() takes_focus=has_just_guessed.get_value() on_next />
            </When>
            <Announcer text=move || live.describe_outcome().unwrap_or_default() />
        }
    };
    view! {
        <StepHeading text=title />
        <When is=move || is_exercise fallback=prediction>
            <Exercise live number controls next_label=next_label() on_next />
        </When>
        <div class="row lesson-foot">
            <span class="caption">{t!(step_of, step = number, steps = total)}</span>
            <When is=move || number != 1>
                <button class="link" on:click=move |_| lesson.go_to(number - 1)>{t!(previous)}</button>
            </When>
            <span class="glossary-button"><Glossary /></span>
        </div>
    }
}

#[component]
fn Prediction(live: LiveStep, #[prop(into)] on_guess: Callback<(String,)>) -> impl IntoView {
    let option = move |Guess { name, text, .. }: Guess| {
        view! {
            <button name=Key::Guess.name() on:click=move |_| on_guess.run((name.clone(),))>
                <span translate="no"><Markdown prose=text fill=live.filler() is_inline=true /></span>
            </button>
        }
    };
    let text = live.step.read_value().text.clone();
    view! {
        <div class="prose" translate="no"><Markdown prose=text.ask fill=live.filler() /></div>
        <div class="guesses" role="group" aria-label=t!(your_guess)>{text.options.into_iter().map(option).collect_view()}</div>
    }
}

#[component]
pub fn Task(live: LiveStep, is_met: Memo<bool>) -> impl IntoView {
    let prose = live.step.read_value().text.task.clone();
    (!prose.is_empty()).then(|| view! { <div class="task prose" class:met=is_met translate="no"><Markdown prose fill=live.filler() /></div> })
}

/// The task, and once its goal is reached, the explanation.
#[component]
fn Attempt(
    live: LiveStep,
    controls: StoredValue<ChildrenFn>,
    next_label: String,
    takes_focus: bool,
    on_next: Callback<()>,
) -> impl IntoView {
    let block = NodeRef::<html::Div>::new();
    if takes_focus {
        focus_on_mount(block);
    }
    // An explanation can resize the chart, so it waits while a line is being dragged across that chart.
    let has_hand_line = live
        .settings
        .slice(|settings| settings.get_model_pair().into_iter().any(|params| get_family(params).is_set_by_hand()));
    let status = Memo::new(move |before: Option<&StepStatus>| {
        before.copied().filter(|_| live.settings.is_dragging() && has_hand_line.get()).unwrap_or_else(|| live.status())
    });
    let (introduction, meter) =
        live.step.with_value(|step| ((!step.is_prediction()).then(|| step.text.ask.clone()), step.meter));
    let is_explained = Memo::new(move |_| status.get() == StepStatus::Explained);
    // The explanation takes room from the view, which must still show the result that it explains.
    Effect::watch(
        move || is_explained.get(),
        |&is_explained, _, _| request_animation_frame(move || _ = scroll_view(is_explained)),
        true,
    );
    on_cleanup(|| _ = scroll_view(false));
    // A student's own data may be unusual even when solved, and must not stop them.
    let is_homework = live.settings.slice(|settings| settings.homework().number.is_some());
    let may_go_on = move || is_explained.get() || (is_homework.get() && status.get() == StepStatus::ClaimFailed);
    let guessed = move || live.lesson.guess.get().map(|guess| t!(guessed, guess = live.fill(&guess.text.words(true))));
    let explanation = move || {
        let render_feedback = |guess: Guess| {
            let mark = untrack(|| live.mark(&guess));
            view! { <div class="feedback"><Styled text=mark /> " " <Markdown prose=guess.feedback fill=live.filler() /></div> }
        };
        is_explained.get().then(|| {
            view! {
                <div class="explanation prose" translate="no">
                    {live.lesson.guess.get().map(render_feedback)}
                    <Markdown prose=live.step.read_value().text.explain.clone() fill=live.filler() />
                </div>
            }
        })
    };
    let unusual = move || {
        format_if(status.get() == StepStatus::ClaimFailed, || {
            if is_homework.get() { t!(homework_unusual) } else { t!(lesson_unusual) }
        })
    };
    // One button throughout, so that the focus stays on it from "Show me" to "Next".
    let press = move |_| if may_go_on() { on_next.run(()) } else { live.lesson.show_solution(&live.step.get_value()) };
    view! {
        <div node_ref=block class="trial" tabindex="-1">
            <p class="caption guessed" translate="no">{guessed}</p>
            {introduction.map(|prose| view! { <div class="prose introduction" translate="no"><Markdown prose fill=live.filler() /></div> })}
            <Task live is_met=is_explained />
            {meter.map(|meter| view! { <ScoreMeter meter /> })}
            // Whatever appears comes after the controls, so that they stay put.
            <div class="tried">{controls.read_value()()}</div>
            <Note text=unusual />
            {explanation}
            <button class:primary=may_go_on data-action=move || if may_go_on() { "next-step" } else { "show-me" } on:click=press>
                {move || if may_go_on() { next_label.clone() } else { t!(show_me) }}
            </button>
        </div>
    }
}
