//! Validates a lesson by solving each step.

use lessons::{Parsed, STEPS_FILE};
use stats::budget::WorkBudget;

use super::condition::{find_hyperparameter, is_known_name, list_placeholders};
use super::question::{AnswerKey, Question};
use super::{Condition, Control, Lesson, LessonError, Meter, SolvedStep, Step, StepTable};
use crate::experiment::ScoreList;
use crate::i18n::number::format_compact;
use crate::i18n::{msg, quote_text};
use crate::settings::{Domain, Key, KeyKind, PARTS, Part, Settings};
use crate::t;

/// Homework is solved for this many synthetic student names.
pub const SAMPLE_STUDENT_COUNT: usize = 30;

/// Each step's table, or the error message from reading it.
pub type StepTables = Vec<Result<Option<StepTable>, String>>;

pub fn get_step_table(tables: &StepTables, index: usize) -> Option<&StepTable> {
    tables.get(index)?.as_ref().ok()?.as_ref()
}

pub async fn validate_lesson(files: &Parsed, tables: &StepTables, budget: &WorkBudget) -> Vec<LessonError> {
    let (mut errors, mut lessons) = (Vec::new(), Vec::new());
    for language in files.texts.iter().map(|(code, _)| code.as_str()).chain(files.texts.is_empty().then_some("en")) {
        match Lesson::new(files, language) {
            Ok(lesson) => lessons.push(lesson),
            Err(lesson_errors) => lesson_errors.into_iter().for_each(|error| push_unique(&mut errors, error)),
        }
    }
    // A recap belongs to no step, so it has no score to quote.
    for lesson in &lessons {
        let (file, recap) = (format!("{}.toml", lesson.language), lesson.recap.words(false));
        errors.extend(
            list_placeholders(&recap)
                .map(|name| LessonError::in_file(&file, t!(fault_recap_placeholder, name = quote_text(name)))),
        );
    }
    let Some(lesson) = lessons.first() else { return errors };
    let student_count = if lesson.homework.is_some() { SAMPLE_STUDENT_COUNT } else { 1 };
    budget.expect_fits(student_count * lesson.steps.len());
    for (index, step) in lesson.steps.iter().enumerate() {
        let create_error = |file: &str, message: String| LessonError::in_step(file, index + 1, &step.name, message);
        if let Some(Err(message)) = tables.get(index) {
            errors.push(create_error(STEPS_FILE, message.clone()));
            continue;
        }
        // Each distinct (file, message), and the number of students for whom it occurs.
        let (table, mut error_counts) = (get_step_table(tables, index), Vec::<((String, String), usize)>::new());
        errors.extend(
            check_script(step, &lesson.steps[..index]).into_iter().map(|message| create_error(STEPS_FILE, message)),
        );
        // A choice may be meant as a prediction of scores that are hidden.
        let is_warning = !matches!(step.question, Question::Number { .. });
        errors.extend(
            describe_hidden_score(step, table)
                .map(|message| LessonError { is_warning, ..create_error(STEPS_FILE, message) }),
        );
        let mut score_sets = Vec::new();
        for student in 1..=student_count {
            let homework = lesson.assign_homework(&student.to_string(), 0);
            let solved = step.compute_solution(&homework, table, budget).await;
            push_unique(
                &mut score_sets,
                step.question.list_score_names().into_iter().map(|name| solved.scores.find(name)).collect::<Vec<_>>(),
            );
            let script_errors = check_controls(step, &step.list_stages(&homework, table))
                .into_iter()
                .chain(check_solution(step, &solved));
            let text_errors = lessons.iter().flat_map(|lesson| {
                check_placeholders(&lesson.steps[index], &solved)
                    .into_iter()
                    .map(|message| (format!("{}.toml", lesson.language), message))
            });
            let mut student_errors = Vec::new();
            script_errors
                .map(|message| (STEPS_FILE.into(), message))
                .chain(text_errors)
                .for_each(|message| push_unique(&mut student_errors, message));
            for message in student_errors {
                match error_counts.iter_mut().find(|(existing, _)| *existing == message) {
                    Some((_, count)) => *count += 1,
                    None => error_counts.push((message, 1)),
                }
            }
            budget.add_fits(1.0);
        }
        if step.points > 0 && error_counts.is_empty() && matches!(&score_sets[..], [scores] if !scores.is_empty()) {
            errors.push(LessonError { is_warning: true, ..create_error(STEPS_FILE, t!(warning_same_answer)) });
        }
        errors.extend(error_counts.into_iter().map(|((file, message), count)| {
            create_error(
                &file,
                if count == student_count {
                    message
                } else {
                    t!(fault_for_some, problem = message, some = count, all = student_count)
                },
            )
        }));
    }
    errors
}

fn push_unique<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The errors that do not depend on the student.
fn check_script(step: &Step, previous_steps: &[Step]) -> Vec<String> {
    let start = step.create_initial_settings(&Default::default());
    let has_column_names = !start.table().x.is_empty() || !start.table().y.is_empty();
    let checks = [
        (previous_steps.iter().any(|other| other.name == step.name), msg::fault_name_twice),
        (has_column_names && !start.is_table(), msg::fault_columns_without_table),
        (!step.solution.is_empty() && step.controls.is_empty(), msg::fault_no_controls),
    ];
    checks.into_iter().filter(|(has_failed, _)| *has_failed).map(|(_, message)| message.text()).collect()
}

/// The first score that the question depends on and that the step's `hide` or `omit` list hides.
fn describe_hidden_score(step: &Step, table: Option<&StepTable>) -> Option<String> {
    let view = step.list_stages(&Default::default(), table).last()?.get_view_descriptor();
    let hidden = [&step.hidden[..], &step.omitted].concat();
    step.question.list_score_names().into_iter().find_map(|score| {
        let (scope, name) = ScoreList::parse_path(score)?;
        let part =
            (view.find_hiding_part)(scope, name, &hidden).or(hidden.contains(&Part::Scores).then_some(Part::Scores));
        let part = PARTS.format(&part?);
        Some(t!(fault_score_hidden, score = quote_text(score), part = quote_text(&part)))
    })
}

fn check_controls(step: &Step, stages: &[Settings]) -> Vec<String> {
    let is_shown = |control: Control, settings: &Settings| match control {
        Control::Key(key) => {
            settings.is_key_active(key) && (settings.list_controls().contains(&key) || is_always_shown(key))
        }
        Control::Hyperparameter(model, parameter) => {
            settings.is_key_active(model.key()) && find_hyperparameter(settings, model, parameter).is_some()
        }
    };
    let missing =
        step.controls.iter().filter(|(_, control)| !stages.iter().any(|settings| is_shown(*control, settings)));
    let mut messages: Vec<String> =
        missing.map(|(name, _)| t!(fault_control_not_shown, name = quote_text(name))).collect();
    // A goal that names a key can be reached only by that key's control.
    let has_control = |key: Key| {
        step.controls.iter().any(|(_, control)| match *control {
            Control::Key(control_key) => control_key == key,
            Control::Hyperparameter(model, _) => model.key() == key,
        })
    };
    let is_changed =
        |key: &Key| key.kind() != KeyKind::Display && step.solution.iter().any(|change| change.key() == *key);
    let keys_without_control = step
        .goal
        .iter()
        .filter_map(Condition::find_key)
        .filter(is_changed)
        .filter(|key| !has_control(*key) && !step.controls.is_empty());
    messages.extend(keys_without_control.map(|key| t!(fault_control_lacking, name = quote_text(key.name()))));
    // An exercise is marked at the solution's exact value, so that value must be one of the slider's stops.
    for (name, control) in step.controls.iter().filter(|_| step.is_exercise) {
        let Control::Hyperparameter(model, parameter) = *control else { continue };
        let Some((stops, value)) = stages
            .last()
            .and_then(|solved| find_hyperparameter(solved, model, parameter))
            .map(|(range, value)| (range.list_stops(), value))
        else {
            continue;
        };
        messages.extend(
            (!stops.is_empty() && !stops.contains(&value))
                .then(|| t!(fault_no_stop, name = quote_text(name), value = format_compact(value, 6))),
        );
    }
    messages
}

/// These keys have controls, although the Share dialog does not offer to hide them in an embed.
fn is_always_shown(key: Key) -> bool {
    matches!(key, Key::View | Key::Next | Key::Refit | Key::More)
}

fn check_solution(step: &Step, solved: &SolvedStep) -> Vec<String> {
    let observation = solved.to_observation();
    let meter_path = step.meter.map(Meter::format_path);
    let score_names = step
        .goal
        .iter()
        .chain(&step.claims)
        .flat_map(Condition::list_score_names)
        .chain(step.question.list_score_names())
        .chain(meter_path.as_deref());
    let missing: Vec<String> = score_names
        .filter(|name| solved.scores.find(name).is_none())
        .map(|name| t!(fault_score_not_shown, name = quote_text(name)))
        .collect();
    if !missing.is_empty() {
        return missing;
    }
    let list_failed = |conditions: &[Condition]| -> Vec<String> {
        conditions
            .iter()
            .filter(|condition| !condition.holds(&observation))
            .map(|condition| quote_text(&condition.text))
            .collect()
    };
    let goals = list_failed(&step.goal).into_iter().map(|goal| t!(fault_goal_missed, goal = goal));
    let claims = list_failed(&step.claims).into_iter().map(|claim| t!(fault_claim_fails, claim = claim));
    goals
        .chain(claims)
        .chain((step.question.compute_answer_key(&observation) == AnswerKey::Void).then(|| t!(fault_no_right_option)))
        .collect()
}

fn check_placeholders(step: &Step, solved: &SolvedStep) -> Vec<String> {
    let text = &step.text;
    let option_texts = text.options.iter().flat_map(|option| [&option.text, &option.feedback]);
    let content: String = [&text.ask, &text.task, &text.explain]
        .into_iter()
        .chain(option_texts)
        .map(|prose| prose.words(false))
        .collect();
    let check_placeholder = |name: &str| match is_known_name(name) {
        false => Some(t!(fault_unknown_name, name = quote_text(name))),
        true => (!solved.to_observation().has_value(name)).then(|| t!(fault_score_not_shown, name = quote_text(name))),
    };
    list_placeholders(&content).filter_map(check_placeholder).collect()
}
