//! All the messages of one language.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use texts::{Fault, Messages};

use super::message::list_english_messages;
use super::slots::list_slots;
use super::{LANGUAGES, Language, from_markup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    /// An index into [`LANGUAGES`].
    language_index: usize,
    /// In the order of [`list_english_messages`].
    templates: Arc<[Arc<str>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogueError {
    /// Some hosts respond to a request for a missing file with an HTML page.
    NotToml,
    Missing(&'static str),
    /// The message's slots differ from the English ones, or a plural has the wrong number of forms.
    WrongSlots(&'static str),
}

thread_local! {
    static CURRENT: RefCell<Catalogue> = RefCell::new(Catalogue::english());
}

impl Catalogue {
    /// English is built in.
    pub fn english() -> Self {
        Self {
            language_index: 0,
            templates: list_english_messages().map(|(_, text)| from_markup(text).into()).collect(),
        }
    }

    /// Checks every message of a translation against the English one of the same name.
    pub fn new(language: &'static Language, file: Result<Messages, Fault>) -> Result<Self, CatalogueError> {
        let messages = file.map_err(|_| CatalogueError::NotToml)?;
        let form_count = language.count_plural_forms();
        let parse_template = |(name, english): (&'static str, &str)| {
            let text = messages.get(name).ok_or(CatalogueError::Missing(name))?;
            let mut pipe_counts =
                text.split('{').map(|slot| slot.split('}').next().unwrap_or_default().matches('|').count());
            if list_slots(text) != list_slots(english) || pipe_counts.any(|count| count != 0 && count != form_count) {
                return Err(CatalogueError::WrongSlots(name));
            }
            Ok(from_markup(text).into())
        };
        let language_index = LANGUAGES.iter().position(|other| other == language).unwrap_or_default();
        Ok(Self { language_index, templates: list_english_messages().map(parse_template).collect::<Result<_, _>>()? })
    }

    pub fn language(&self) -> &'static Language {
        &LANGUAGES[self.language_index]
    }

    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Sets the language in which this thread formats messages and numbers.
    pub fn make_current(&self) {
        CURRENT.set(self.clone());
    }
}

pub(super) fn get_current_language() -> &'static Language {
    CURRENT.with_borrow(Catalogue::language)
}

pub(super) fn get_template(message_index: usize) -> Arc<str> {
    CURRENT.with_borrow(|catalogue| Arc::clone(&catalogue.templates[message_index]))
}
