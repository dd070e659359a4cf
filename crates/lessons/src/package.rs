//! A lesson's folder, in memory.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use texts::Fault;

use crate::{LessonText, Steps};

pub const STEPS_FILE: &str = "steps.toml";
pub const MAX_FILES: usize = 100;
/// Of all the files together, unpacked.
pub const MAX_BYTES: usize = 10_000_000;

/// Each file's name and content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Package(pub Vec<(String, Vec<u8>)>);

/// Why some files are no lesson's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PackageFault {
    TooLarge,
    BadArchive,
    Unreadable(String),
    /// Two folders have a file of this name.
    Twice(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Parsed {
    pub steps: Option<Result<Steps, Fault>>,
    /// The words in each language, by its code.
    pub texts: Vec<(String, Result<LessonText, Fault>)>,
}

impl Parsed {
    /// In the language with that code if there are any, or else in English, or else in whichever there is.
    pub fn words(&self, language: &str) -> Option<&(String, Result<LessonText, Fault>)> {
        let find =
            |wanted: &str| self.texts.iter().find(|(code, _)| code == wanted || code.split('-').next() == Some(wanted));
        find(language).or_else(|| find("en")).or(self.texts.first())
    }
}

fn without_folder(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

impl Package {
    /// A file is found by its name alone, whatever folder `path` puts before it.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(without_folder(path))).map(|(_, content)| &content[..])
    }

    /// Leaves out folders and the hidden files that systems add.
    pub fn add(&mut self, path: &str, content: Vec<u8>) -> Result<(), PackageFault> {
        let name = without_folder(path);
        if name.is_empty() || name.starts_with('.') {
            return Ok(());
        }
        if self.file(name).is_some() {
            return Err(PackageFault::Twice(name.into()));
        }
        if self.0.len() == MAX_FILES || content.len() > self.room() {
            return Err(PackageFault::TooLarge);
        }
        self.0.push((name.into(), content));
        Ok(())
    }

    /// How many more bytes it may hold.
    pub fn room(&self) -> usize {
        MAX_BYTES.saturating_sub(self.0.iter().map(|(_, content)| content.len()).sum())
    }

    /// Without the tables, which parsing has no use for.
    pub fn only_toml(&self) -> Self {
        Self(self.0.iter().filter(|(name, _)| name.to_ascii_lowercase().ends_with(".toml")).cloned().collect())
    }

    pub fn parse(&self) -> Parsed {
        let text = |(name, content): &(String, Vec<u8>)| {
            let code = name.to_ascii_lowercase().strip_suffix(".toml")?.to_owned();
            (2..=3).contains(&code.split('-').next()?.len()).then(|| (code, parse(content)))
        };
        Parsed { steps: self.file(STEPS_FILE).map(parse), texts: self.0.iter().filter_map(text).collect() }
    }
}

fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T, Fault> {
    let text = str::from_utf8(file).map_err(|error| Fault {
        line: file[..error.valid_up_to()].split(|byte| *byte == b'\n').count(),
        message: "the file is not saved as UTF-8".into(),
    })?;
    texts::parse(text.trim_start_matches('\u{feff}'))
}
