//! Reads tables as people save and type them.
//!
//! Bytes become a [`grid`] of cells. [`layout`] finds the table in it, each [`column`] gets its kind, and [`summary`]
//! rows are set aside. All that is done once; [`choice`] and [`selection`] then answer any number of requests.

mod categories;
mod choice;
mod column;
mod date;
mod exported;
mod grid;
mod groups;
mod header;
mod layout;
mod number;
mod profile;
mod protocol;
mod selection;
mod separator;
mod sideways;
mod summary;
mod survey;
mod text;
mod values;
mod workbook;

pub use protocol::*;
use survey::Survey;

pub struct Reader {
    file: Vec<u8>,
    /// The latest survey, with the corrections that it was made under.
    survey: Option<(Corrections, Survey)>,
}

impl Reader {
    pub fn new(file: Vec<u8>) -> Self {
        Self { file, survey: None }
    }

    /// Goes back to the file's bytes only if the corrections have changed.
    pub fn read(&mut self, request: &Request) -> Result<ParsedTable, Refusal> {
        let surveyed = match self.survey.take().filter(|(corrections, _)| *corrections == request.corrections) {
            Some(surveyed) => surveyed,
            None => (request.corrections.clone(), Survey::of(&self.file, &request.corrections)?),
        };
        Ok(self.survey.insert(surveyed).1.answer(request))
    }
}

pub fn read(file: &[u8], request: &Request) -> Result<ParsedTable, Refusal> {
    Ok(Survey::of(file, &request.corrections)?.answer(request))
}
