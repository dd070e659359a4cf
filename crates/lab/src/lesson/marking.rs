//! A class's marks or answer keys, recomputed from each student's seed.

use serde::{Deserialize, Serialize};
use stats::budget::WorkBudget;

use super::Lesson;
use super::check::{StepTables, get_step_table};
use super::class_list::{ClassInputKind, ClassList};
use super::hand_in::HandIn;
use super::question::{AnswerKey, parse_percentage};
use crate::export::rows::{format_cell, format_text_cell};
use crate::settings::HomeworkSettings;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// The header row, and then one row per student.
    pub rows: Vec<Vec<String>>,
    /// The warnings of the [`ClassList`].
    pub warnings: Vec<String>,
}

impl Marks {
    pub fn to_csv(&self) -> String {
        let format_row = |cells: &Vec<String>| {
            let escaped = cells
                .iter()
                .enumerate()
                .map(|(column, text)| if column == 0 { format_text_cell(text) } else { format_cell(text) });
            escaped.collect::<Vec<_>>().join(",") + "\n"
        };
        self.rows.iter().map(format_row).collect()
    }
}

/// The points of each step. `answer_keys[index]` is `None` unless that step is an exercise.
pub fn compute_points(lesson: &Lesson, answer_keys: &[Option<AnswerKey>], hand_in: &HandIn) -> Vec<usize> {
    let is_correct = |index: usize| answer_keys[index].as_ref().is_some_and(|key| key.accepts(&hand_in.answers[index]));
    lesson.steps.iter().enumerate().map(|(index, step)| if is_correct(index) { step.points } else { 0 }).collect()
}

pub async fn compute_answer_keys(
    lesson: &Lesson,
    tables: &StepTables,
    homework: &HomeworkSettings,
    budget: &WorkBudget,
) -> Vec<Option<AnswerKey>> {
    let mut answer_keys = Vec::new();
    for (index, step) in lesson.steps.iter().enumerate() {
        answer_keys.push(if step.is_exercise {
            Some(step.compute_answer_key(homework, get_step_table(tables, index), budget).await)
        } else {
            None
        });
    }
    answer_keys
}

pub async fn mark_class(class: ClassList, lesson: &Lesson, tables: &StepTables, budget: &WorkBudget) -> Marks {
    let ClassList { input_kind: kind, hand_ins, warnings: messages } = class;
    let mut marks = Marks { rows: Vec::new(), warnings: messages };
    let list_marked_steps = || lesson.steps.iter().enumerate().filter(|(_, step)| step.points > 0);
    // A roster has no answers, so it gets only the first columns of the student and of each step.
    let (student_column_count, step_column_count) = if kind == ClassInputKind::Codes { (4, 3) } else { (2, 1) };
    let has_attempts = hand_ins.iter().any(|hand_in| hand_in.attempt != 0);
    let make_row = |student: [String; 4], format_step: &dyn Fn(usize) -> [String; 3], attempt: String| {
        student
            .into_iter()
            .take(student_column_count)
            .chain(list_marked_steps().flat_map(|(index, _)| format_step(index).into_iter().take(step_column_count)))
            .chain(has_attempts.then_some(attempt))
            .collect()
    };
    let format_headers =
        |index: usize| ["right", "answer", "points"].map(|suffix| format!("{}_{suffix}", lesson.steps[index].name));
    marks.rows.push(make_row(
        ["student", "seed", "points", "out_of"].map(String::from),
        &format_headers,
        "attempt".into(),
    ));
    budget.expect_fits(hand_ins.len());
    for hand_in in &hand_ins {
        let homework = hand_in.to_homework(lesson);
        let answer_keys = compute_answer_keys(lesson, tables, &homework, budget).await;
        let points = compute_points(lesson, &answer_keys, hand_in);
        let format_cells = |index: usize| {
            let answer = &hand_in.answers[index];
            [
                answer_keys[index].as_ref().map(AnswerKey::to_csv_value).unwrap_or_default(),
                parse_percentage(answer).map_or_else(|| answer.clone(), |fraction| fraction.to_string()),
                points[index].to_string(),
            ]
        };
        let [total, max_total] = [points.iter().sum::<usize>(), lesson.max_points()].map(|points| points.to_string());
        let seed = homework.compute_seed().unwrap_or_default().to_string();
        marks.rows.push(make_row(
            [hand_in.student.clone(), seed, total, max_total],
            &format_cells,
            hand_in.attempt.to_string(),
        ));
        budget.add_fits(1.0);
        budget.yield_if_due(100_000).await;
    }
    marks
}
