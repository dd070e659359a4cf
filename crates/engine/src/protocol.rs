//! The messages between the page and the engine, which are encoded with postcard.

use lab::i18n::Catalogue;
use lab::lesson::class_list::ClassInputKind;
use lab::settings::{HomeworkSettings, Settings};
use lab::views::DisplayState;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    SetCatalogue(Catalogue),
    /// Replaces the input of job `job_id`. Its tasks whose inputs are unchanged continue, and the others are cancelled.
    Start {
        job_id: u32,
        revision: u32,
        job: Box<Job>,
    },
    Cancel {
        job_id: u32,
    },
    /// Resumes the jobs that wait for the user's confirmation.
    Confirm,
    /// The reader's answer for this table follows the request.
    StoreTable {
        table_id: u32,
    },
    ReleaseTable {
        table_id: u32,
    },
}

/// Each variant names the type of its output.
#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    /// `ViewModel`, with partial results.
    View(ViewRequest),
    /// `Result<String, String>`: the script, or why there is none.
    Script(ViewRequest),
    /// `Result<String, String>`: the rows, or why there are none.
    Csv(ViewRequest),
    Lesson(LessonSource, LessonTask),
}

impl Job {
    /// The tables that must have been stored before it starts.
    pub fn list_table_ids(&self) -> Vec<u32> {
        match self {
            Self::View(request) | Self::Script(request) | Self::Csv(request) => request.table_id.into_iter().collect(),
            Self::Lesson(source, _) => source.table_ids.iter().flatten().flatten().copied().collect(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ViewRequest {
    pub settings: Settings,
    pub table_id: Option<u32>,
    pub display: DisplayState,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LessonSource {
    /// An encoded `lessons::Parsed`.
    pub parsed: Vec<u8>,
    /// For each step, the id of its table if it has one, or why that cannot be read.
    pub table_ids: Vec<Result<Option<u32>, String>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum LessonTask {
    /// `Vec<LessonError>`
    Check,
    /// `SolvedStep`
    Solve { step_index: usize, homework: HomeworkSettings },
    /// `Vec<Option<AnswerKey>>`
    ListRightAnswers(HomeworkSettings),
    /// `Marks`
    Mark { text: String, pasted: ClassInputKind },
}

/// The job's encoded output follows it, if there is one.
#[derive(Debug, Serialize, Deserialize)]
pub struct Response {
    pub job_id: u32,
    pub revision: u32,
    /// `None` once the output is final.
    pub progress: Option<Progress>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub fit_count: usize,
    /// From 0 to 1.
    pub fraction: f64,
    /// The expected duration, while the job waits for [`Request::Confirm`].
    pub unconfirmed_seconds: Option<f64>,
    /// Whether only work that no score depends on remains.
    pub has_final_scores: bool,
}
