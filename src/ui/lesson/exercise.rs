//! A step whose first answer stands: do the task, answer, and read why.

use engine::protocol::LessonTask;
use lab::i18n::number::format_compact;
use lab::i18n::{format_if, join_non_empty, join_sentences, quote_text};
use lab::lesson::question::{AnswerKey, Question, encode_readings};
use lab::lesson::{Guess, SolvedStep, StepStatus};
use lab::summary::score;
use lab::t;
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

use super::markdown::Markdown;
use super::step::{LiveStep, Task};
use crate::state::{Answers, Drafts, Job};
use crate::ui::widgets::{Alert, Prose, When, focus_on_mount};

#[component]
pub fn Exercise(
    live: LiveStep,
    number: usize,
    controls: StoredValue<ChildrenFn>,
    next_label: String,
    on_next: Callback<()>,
) -> impl IntoView {
    let (answers, step) = (expect_context::<Answers>(), live.step);
    let homework = live.settings.slice(|settings| settings.homework().clone());
    let problem = move || live.lesson.files.loaded()?.source.table_ids.get(number - 1)?.clone().err();
    let solved = Job::<SolvedStep>::new(move || {
        let loaded = live.lesson.files.loaded().filter(|_| problem().is_none())?;
        Some(loaded.create_job(LessonTask::Solve { step_index: number - 1, homework: homework.get() }))
    });
    let is_ready = Memo::new(move |_| {
        let agrees = |solved: &SolvedStep| {
            step.read_value().question.is_answerable(&live.view.shown.read().model.scores, &solved.scores)
        };
        live.status() != StepStatus::InProgress && solved.done().is_some_and(|solved| agrees(&solved))
    });
    let (answer, has_just_answered) = (Memo::new(move |_| answers.answer()), StoredValue::new(false));
    let fingerprint = untrack(|| live.lesson.files.playable()).map_or(0, |lesson| lesson.fingerprint);
    let entry = expect_context::<Drafts>()
        .bind_field(&format!("{fingerprint}:{number}:{}", homework.get_untracked().to_link()));
    let refusal = RwSignal::new(String::new());
    let give = Callback::new(move |given: Result<Vec<String>, String>| match given {
        _ if !is_ready.get() => refusal.set(t!(task_first)),
        Err(reason) => refusal.set(reason),
        Ok(readings) => {
            let right =
                solved.done().map(|solved| step.read_value().question.compute_answer_key(&solved.to_observation()));
            has_just_answered.set_value(true);
            if let Some(given) = right.and_then(|right| right.select_reading(&readings)) {
                answers.give(given);
            }
        }
    });
    Effect::watch(move || is_ready.get(), move |_, _, _| refusal.set(String::new()), false);
    let form = move || {
        view! {
            <AnswerForm live entry give />
            <Alert text=refusal />
            <button class="link" data-action="show-me" hidden=is_ready on:click=move |_| live.lesson.show_solution(&step.get_value())>
                {t!(set_it_up)}
            </button>
        }
    };
    let outcome = move || {
        let (answer, next_label) = (answer.get()?, next_label.clone());
        solved.done()?;
        Some(view! {
            <Outcome live solved answer takes_focus=has_just_answered.get_value() />
            <button class="primary" data-action="next-step" on:click=move |_| on_next.run(())>{next_label}</button>
        })
    };
    view! {
        <div class="trial exercise">
            <Task live is_met=is_ready />
            <div class="tried">{controls.read_value()()}</div>
            <div class="prose ask" id="ask" translate="no"><Markdown prose=step.read_value().text.ask.clone() fill=live.filler() /></div>
            <Alert text=move || problem().unwrap_or_default() />
            <When is=move || answer.read().is_none()>{form()}</When>
            {outcome}
        </div>
    }
}

/// An answer takes a second press, since it cannot be taken back.
#[component]
fn AnswerForm(live: LiveStep, entry: RwSignal<String>, give: Callback<Result<Vec<String>, String>>) -> impl IntoView {
    let step = live.step.get_value();
    let is_number = matches!(step.question, Question::Number { .. });
    let submit = move || {
        let entry = entry.get();
        give.run(match is_number {
            true if entry.trim().is_empty() => Err(t!(type_first)),
            true if encode_readings(&entry).is_empty() => Err(t!(not_a_number, text = quote_text(&entry))),
            true => Ok(encode_readings(&entry)),
            false if entry.is_empty() => Err(t!(choose_first)),
            false => Ok(vec![entry]),
        });
    };
    let submit_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            submit();
        }
    };
    let option = move |Guess { name, text, .. }: Guess| {
        let is_checked = entry.get_untracked() == name;
        view! {
            <label class="option" translate="no">
                <input type="radio" name="answer" value=name checked=is_checked on:change:target=move |event| entry.set(event.target().value()) />
                <span><Markdown prose=text fill=live.filler() is_inline=true /></span>
            </label>
        }
    };
    let worth = format_if(step.points > 0, || t!(worth_points, points = step.points));
    view! {
        <div class="options" role="radiogroup" aria-labelledby="ask" hidden=is_number>
            {step.text.options.into_iter().filter(|_| !is_number).map(option).collect_view()}
        </div>
        <div class="row reply">
            {is_number.then(|| view! {
                <input name="answer" autocomplete="off" maxlength="30" aria-label=t!(your_answer) aria-describedby="ask" placeholder=t!(your_answer) bind:value=entry on:keydown=submit_on_enter />
            })}
            <button class="primary" data-action="answer" on:click=move |_| submit()>{t!(give_answer)}</button>
            <span class="caption">{worth}</span>
        </div>
    }
}

/// It speaks of the solved step, whatever has been done to the lab since.
#[component]
fn Outcome(live: LiveStep, solved: Job<SolvedStep>, answer: String, takes_focus: bool) -> impl IntoView {
    let (step, block) = (live.step.get_value(), NodeRef::<html::Div>::new());
    let key = solved.done()?;
    if takes_focus {
        focus_on_mount(block);
    }
    let (right, holds) = (
        step.question.compute_answer_key(&key.to_observation()),
        step.compute_status(&key.to_observation()) == StepStatus::Explained,
    );
    let option = |name: &String| step.text.options.iter().find(|option| option.name == *name);
    let words = |name: &String| {
        option(name).map(|option| quoted_whole(&key.to_observation().fill_placeholders(&option.text.words(true))))
    };
    let given = words(&answer).or_else(|| format_number_answer(&answer)).unwrap_or_default();
    let wanted = match &right {
        AnswerKey::Number(found, _) => score::format_score(*found),
        AnswerKey::Options(names) => join_non_empty(&names.iter().filter_map(words).collect::<Vec<_>>(), ", "),
        AnswerKey::Void => String::new(),
    };
    let verdict = join_sentences(&match right.accepts(&answer) {
        _ if right == AnswerKey::Void => [t!(question_void), String::new()],
        true => [t!(guess_right), t!(you_answered, given = given)],
        false => [t!(guess_wrong), t!(answer_was, given = given, right = wanted)],
    });
    let (feedback, explain) =
        (option(&answer).map(|option| option.feedback.clone()).unwrap_or_default(), step.text.explain.clone());
    let fill = Callback::new(move |text: String| key.to_observation().fill_placeholders(&text));
    Some(view! {
        <div node_ref=block class="explanation prose" tabindex="0" translate="no">
            <Prose text=verdict />
            {holds.then(|| [feedback, explain].map(|prose| view! { <Markdown prose fill /> }))}
        </div>
    })
}

fn format_number_answer(answer: &str) -> Option<String> {
    let number = format_compact(answer.trim_end_matches('%').parse().ok()?, 10);
    Some(if answer.ends_with('%') { t!(percent, number = number) } else { number })
}

fn quoted_whole(text: &str) -> String {
    t!(quoted, text = text)
}
