//! One step of a lesson: its initial settings, its question and its solution.

use std::sync::Arc;

use lessons::{LessonText, STEPS_FILE, StepScript, StepText};
use serde::{Deserialize, Serialize};
use stats::budget::WorkBudget;

use super::condition::parse_hyperparameter_path;
use super::question::{AnswerKey, Question};
use super::{Condition, LessonError, Observation};
use crate::descriptor::families::Parameter;
use crate::experiment::looks::{DataId, LookLog, TestAccess};
use crate::experiment::{NamedDataset, Scope, ScoreList, ScoreName};
use crate::i18n::quote_text;
use crate::settings::{
    Action, Domain, HomeworkSettings, Key, LessonSettings, ModelSlot, PARTS, Part, Setting, Settings, Side,
    TableColumns,
};
use crate::summary::errors::describe_link_value_error;
use crate::t;
use crate::views::{ViewInputs, compute_scores};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Key(Key),
    /// One hyperparameter of a model, such as its penalty.
    Hyperparameter(ModelSlot, Parameter),
}

#[derive(Clone)]
pub struct Step {
    pub name: String,
    link: String,
    /// Each control with its name in `steps.toml`.
    pub controls: Vec<(String, Control)>,
    pub question: Question,
    pub points: usize,
    /// Whether the task precedes the question and the first answer is final. Otherwise the learner predicts first.
    pub is_exercise: bool,
    /// The parts of the page that are hidden until the question is answered.
    pub hidden: Vec<Part>,
    /// The parts that the whole step leaves out.
    pub omitted: Vec<Part>,
    pub meter: Option<Meter>,
    pub text: StepText,
    pub(super) goal: Vec<Condition>,
    pub(super) claims: Vec<Condition>,
    pub(super) solution: Vec<Setting>,
}

/// A score of Compare that a step shows beside its task.
#[derive(Clone, Copy)]
pub struct Meter {
    pub side: Side,
    pub name: ScoreName,
    /// The number that the step's goal compares it with.
    pub goal: Option<f64>,
}

impl Meter {
    /// The score as a lesson names it.
    pub(super) fn format_path(self) -> String {
        format!("{}.{}", self.side.to_slot().key().name(), self.name.hook())
    }

    fn parse(path: &str, goal: &[Condition]) -> Result<Self, String> {
        use ScoreName::{Baseline, Final, Gap, Heldout, Inner, Train, True};
        match ScoreList::parse_path(path) {
            Some((Scope::Panel(side), name @ (Train | Heldout | Gap | Final | True | Baseline | Inner))) => {
                Ok(Self { side, name, goal: goal.iter().find_map(|condition| condition.find_bound(path)) })
            }
            _ => Err(t!(fault_unknown_score, name = quote_text(path))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepStatus {
    InProgress,
    /// The goal is reached, but a claim of the explanation is false for the current scores.
    ClaimFailed,
    Explained,
}

/// The table that a solved step reads.
#[derive(Clone)]
pub struct StepTable {
    pub columns: TableColumns,
    pub dataset: Arc<NamedDataset>,
}

/// One student's settings and scores after a step's solution is applied.
#[derive(Clone, Serialize, Deserialize)]
pub struct SolvedStep {
    pub settings: Settings,
    pub scores: ScoreList,
}

impl SolvedStep {
    pub fn to_observation(&self) -> Observation<'_> {
        Observation { settings: &self.settings, scores: &self.scores }
    }
}

/// Returns the `Ok` values of `items`, and appends the errors to `messages`.
fn collect_valid<T>(items: impl Iterator<Item = Result<T, String>>, messages: &mut Vec<String>) -> Vec<T> {
    items.filter_map(|item| item.map_err(|message| messages.push(message)).ok()).collect()
}

fn describe_unknown(name: &str) -> String {
    t!(fault_unknown_key, name = quote_text(name))
}

impl Step {
    /// Omits each invalid entry of `script`, and appends its error to `errors`.
    pub(super) fn new(
        script: &StepScript,
        number: usize,
        lesson_text: &LessonText,
        text_file: &str,
        errors: &mut Vec<LessonError>,
    ) -> Self {
        // `text` may be a full URL, of which only the fragment is used.
        let extract_link = |text: &str| {
            text.split_once('#').filter(|(url, _)| !url.contains('=')).map_or(text, |(_, link)| link).to_owned()
        };
        let link_errors = Settings::from_link(&extract_link(&script.link)).1;
        let mut messages: Vec<String> = link_errors
            .rejected
            .iter()
            .map(describe_link_value_error)
            .chain(link_errors.unknown.iter().map(|name| describe_unknown(name)))
            .collect();
        let parse_change = |(name, value): (&str, &str)| {
            Key::from_name(name)
                .ok_or_else(|| describe_unknown(name))?
                .parse(value)
                .map_err(|error| describe_link_value_error(&error))
        };
        let parse_control = |name: &String| {
            let parse_path =
                || parse_hyperparameter_path(name).map(|(model, parameter)| Control::Hyperparameter(model, parameter));
            Ok((
                name.clone(),
                Key::from_name(name).map(Control::Key).or_else(parse_path).ok_or_else(|| describe_unknown(name))?,
            ))
        };
        let parse_part = |name: &String| {
            PARTS
                .parse(name)
                .ok_or_else(|| t!(fault_unknown_part, name = quote_text(name), parts = PARTS.describe_values()))
        };
        let question = Question::from_script(script).map_err(|message| messages.push(message)).ok();
        let is_computed = !matches!(question, Some(Question::None | Question::Fixed(_)));
        let points = script.points.map_or(usize::from(is_computed), usize::from);
        let text = lesson_text.step.get(&script.name);
        let text_messages = text.map_or_else(
            || vec![t!(fault_no_step_words, name = script.name)],
            |text| check_step_text(text, question.as_ref()),
        );
        let goal = collect_valid(script.goal.iter().map(|text| Condition::parse(text)), &mut messages);
        let meter = (!script.meter.is_empty()).then(|| Meter::parse(&script.meter, &goal));
        let mut step = Self {
            name: script.name.clone(),
            link: extract_link(&script.link),
            controls: collect_valid(script.controls.iter().map(parse_control), &mut messages),
            question: question.unwrap_or(Question::Fixed(String::new())),
            points,
            is_exercise: is_computed || points > 0,
            hidden: collect_valid(script.hide.iter().map(parse_part), &mut messages),
            text: text.cloned().unwrap_or_default(),
            omitted: collect_valid(script.omit.iter().map(parse_part), &mut messages),
            meter: collect_valid(meter.into_iter(), &mut messages).pop(),
            goal,
            claims: collect_valid(script.claims.iter().map(|text| Condition::parse(text)), &mut messages),
            solution: collect_valid(
                form_urlencoded::parse(extract_link(&script.solution).as_bytes())
                    .map(|(name, value)| parse_change((&name, &value))),
                &mut messages,
            ),
        };
        step.keep_test_open();
        for (file, messages) in [(STEPS_FILE, messages), (text_file, text_messages)] {
            errors
                .extend(messages.into_iter().map(|message| LessonError::in_step(file, number, &script.name, message)));
        }
        step
    }

    /// A change of view can seal the final test. If the solution does so, this inserts a change that reopens it.
    fn keep_test_open(&mut self) {
        let stages = self.list_stages(&HomeworkSettings::default(), None);
        let mut pairs = stages.windows(2);
        let is_sealed_by_view = |pair: &[Settings]| {
            pair[0].final_test().open && !pair[1].final_test().open && pair[0].view() != pair[1].view()
        };
        if let Some(index) = pairs.position(is_sealed_by_view) {
            self.solution.insert(index + 1, Setting::Open(true));
        }
    }

    /// Whether the learner predicts the outcome before the controls appear.
    pub fn is_prediction(&self) -> bool {
        !self.is_exercise && !matches!(self.question, Question::None)
    }

    /// Whether its question or its controls need the confusion counts and the threshold on screen.
    pub fn needs_confusion_counts(&self) -> bool {
        let is_count = |path: &&str| ScoreList::parse_path(path).is_some_and(|(_, name)| name.is_confusion_count());
        self.question.list_score_names().iter().any(is_count)
            || self.controls.iter().any(|(_, control)| *control == Control::Key(Key::Threshold))
    }

    /// The initial settings. A seed in the step's link is the same for every student.
    pub fn create_initial_settings(&self, homework: &HomeworkSettings) -> Settings {
        Settings::from_link(&format!("{}&{}", self.link, homework.to_link())).0
    }

    /// The action that loads the initial settings of this step, which is number `step` of `lesson`.
    pub fn create_open_action(&self, lesson: &str, step: usize, homework: &HomeworkSettings) -> Action {
        Action::OpenStep { lesson: lesson.into(), step, start: Box::new(self.create_initial_settings(homework)) }
    }

    /// The action that resets the step and applies its solution. It keeps the learner's prediction.
    pub fn create_solve_action(&self, current: &LessonSettings, homework: &HomeworkSettings) -> Action {
        let changes = [Setting::Guess(current.guess.clone())].into_iter().chain(self.solution.iter().cloned());
        Action::All(
            [self.create_open_action(&current.name, current.step, homework)]
                .into_iter()
                .chain(changes.map(Action::Set))
                .collect(),
        )
    }

    /// The settings at the start, and after each change of the solution.
    pub fn list_stages(&self, homework: &HomeworkSettings, table: Option<&StepTable>) -> Vec<Settings> {
        let mut stages = vec![self.create_initial_settings(homework)];
        for change in &self.solution {
            stages.extend(stages.last().and_then(|previous| previous.apply(change.clone()).ok()));
        }
        let apply_columns = |settings: Settings| {
            table.and_then(|table| settings.with_table_columns(table.columns.clone())).unwrap_or(settings)
        };
        stages.into_iter().map(apply_columns).collect()
    }

    pub async fn compute_solution(
        &self,
        homework: &HomeworkSettings,
        table: Option<&StepTable>,
        budget: &WorkBudget,
    ) -> SolvedStep {
        let (stages, dataset) = (self.list_stages(homework, table), table.map(|table| Arc::clone(&table.dataset)));
        let inputs = ViewInputs::new(stages[stages.len() - 1].clone(), dataset.clone());
        let model = compute_scores(&inputs, budget).await.unwrap_or_default();
        let mut settings = (*inputs.settings).clone();
        if settings.final_test().open {
            // The page counts the looks of the step's start, and then those of its solution.
            let (start, mut log) = (ViewInputs::new(stages[0].clone(), dataset), LookLog::default());
            let start_model =
                if start.settings.final_test().open { compute_scores(&start, budget).await.ok() } else { None };
            for (change, (inputs, scores)) in
                [(&start, start_model.unwrap_or_default().tested), (&inputs, model.tested)].into_iter().enumerate()
            {
                let (Ok(definition), test) = (inputs.define_data(), inputs.settings.final_test()) else { continue };
                let looks = log.record(&TestAccess {
                    data: DataId::new(&definition, ()),
                    scores,
                    is_open: test.open,
                    min_look_count: test.looks,
                    change_id: change,
                });
                settings = settings.apply(Setting::Looks(looks)).unwrap_or(settings);
            }
        }
        SolvedStep { settings, scores: model.scores }
    }

    pub async fn compute_answer_key(
        &self,
        homework: &HomeworkSettings,
        table: Option<&StepTable>,
        budget: &WorkBudget,
    ) -> AnswerKey {
        match &self.question {
            Question::Fixed(name) => AnswerKey::Options(vec![name.clone()]),
            question => {
                question.compute_answer_key(&self.compute_solution(homework, table, budget).await.to_observation())
            }
        }
    }

    pub fn compute_status(&self, observation: &Observation) -> StepStatus {
        match [&self.goal, &self.claims]
            .map(|conditions| conditions.iter().all(|condition| condition.holds(observation)))
        {
            [false, _] => StepStatus::InProgress,
            [true, false] => StepStatus::ClaimFailed,
            [true, true] => StepStatus::Explained,
        }
    }
}

fn check_step_text(text: &StepText, question: Option<&Question>) -> Vec<String> {
    let fields = [("title", text.title.is_empty()), ("ask", text.ask.is_empty())];
    let mut messages: Vec<String> =
        fields.iter().filter(|field| field.1).map(|field| t!(fault_no_text, name = quote_text(field.0))).collect();
    let names: Vec<&String> = text.options.iter().map(|option| &option.name).collect();
    for (index, name) in names.iter().enumerate() {
        if name.is_empty() || Key::Guess.parse(name).is_err() || names[..index].contains(name) {
            messages.push(t!(fault_option_name, name = quote_text(name)));
        }
    }
    let missing_options =
        question.into_iter().flat_map(Question::list_option_names).filter(|name| !names.contains(name));
    messages.extend(missing_options.map(|name| t!(fault_no_option, name = quote_text(name))));
    messages
}
