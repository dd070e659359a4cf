//! Guided lessons and homework: directories of text files, in the format of `docs/lessons.md`.

pub mod check;
pub mod class_list;
mod code_search;
mod condition;
mod error;
pub mod hand_in;
pub mod hand_out;
pub mod marking;
pub mod progress;
pub mod question;
mod step;

pub use condition::{Condition, Observation};
pub use error::{LessonError, describe_package_error};
pub use lessons::Guess;
use lessons::prose::Prose;
use lessons::{Parsed, STEPS_FILE};
pub use step::{Control, Meter, SolvedStep, Step, StepStatus, StepTable};

use crate::settings::{HomeworkSettings, Key, Settings, compute_fnv_hash};
use crate::t;

pub struct Lesson {
    pub title: String,
    pub recap: Prose,
    /// The language code of the lesson's text.
    pub language: String,
    /// The homework number. With a student's name, it determines that student's seed.
    pub homework: Option<u32>,
    pub steps: Vec<Step>,
    /// A hash of the homework number and each step's name, link and solution. Text and marking do not affect it.
    pub fingerprint: u16,
}

impl Lesson {
    /// Falls back to another language if `files` has no text in `language`.
    pub fn new(files: &Parsed, language: &str) -> Result<Self, Vec<LessonError>> {
        let script = files.steps.as_ref().ok_or_else(|| vec![LessonError::in_file(STEPS_FILE, t!(fault_no_file))])?;
        let script = script.as_ref().map_err(|error| vec![LessonError::at_line(STEPS_FILE, error)])?;
        let (language, text) =
            files.words(language).ok_or_else(|| vec![LessonError::in_file("en.toml", t!(fault_no_words))])?;
        let text_file = format!("{language}.toml");
        let text = text.as_ref().map_err(|error| vec![LessonError::at_line(&text_file, error)])?;
        let mut errors = Vec::new();
        if !(1..Key::Step.get_range().map_or(0, |range| range.max as usize)).contains(&script.step.len()) {
            errors.push(LessonError::in_file(STEPS_FILE, t!(fault_step_count)));
        }
        let steps: Vec<Step> = script
            .step
            .iter()
            .zip(1..)
            .map(|(step, number)| Step::new(step, number, text, &text_file, &mut errors))
            .collect();
        let number_in_link = script.step.iter().find_map(|step| Settings::from_link(&step.link).0.homework().number);
        let homework = script.homework.or(number_in_link).or(steps.iter().any(|step| step.points > 0).then_some(1));
        let hashed_steps: String =
            script.step.iter().flat_map(|step| [&step.name, "\n", &step.link, "\n", &step.solution, "\n"]).collect();
        let fingerprint =
            (compute_fnv_hash(format!("{}:{hashed_steps}", homework.unwrap_or(0)).as_bytes()) >> 16) as u16;
        let title = text.title.clone();
        if errors.is_empty() {
            Ok(Self { title, recap: text.recap.clone(), language: language.clone(), homework, steps, fingerprint })
        } else {
            Err(errors)
        }
    }

    /// The settings that seed the data of `student`. Without homework, all students get the same data.
    pub fn assign_homework(&self, student: &str, attempt: u32) -> HomeworkSettings {
        let assign = |number| HomeworkSettings { number: Some(number), student: student.into(), attempt };
        self.homework.map(assign).unwrap_or_default()
    }

    pub fn has_exercises(&self) -> bool {
        self.steps.iter().any(|step| step.is_exercise)
    }

    pub fn max_points(&self) -> usize {
        self.steps.iter().map(|step| step.points).sum()
    }
}
