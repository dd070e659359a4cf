//! Keeps hand-in codes in the page and in `localStorage`.

use lab::lesson::Lesson;
use lab::lesson::hand_in::HandIn;
use leptos::prelude::*;

use crate::state::StoredText;

/// Hand-in codes, with spaces between them.
const STORAGE_KEY: &str = "holdout.answers";

/// What `localStorage` is used for.
#[derive(Clone, Copy, PartialEq)]
pub enum StorageRole {
    Primary,
    /// A course platform keeps the answers, and the browser has a copy of those that may not have reached it.
    Backup,
    Unused,
}

#[derive(Clone, Copy)]
pub struct AnswerStore {
    role: StorageRole,
    /// The codes that this page has written or was launched with, in the same format as the stored ones.
    page_codes: RwSignal<String>,
    stored_codes: StoredText,
    /// Whether the latest answer exists only in this page.
    pub has_failed: RwSignal<bool>,
}

fn has_same_seed(lesson: &Lesson, one: &HandIn, other: &HandIn) -> bool {
    one.to_homework(lesson).compute_seed() == other.to_homework(lesson).compute_seed()
}

impl AnswerStore {
    pub fn new(role: StorageRole, launch_code: String) -> Self {
        let (stored_codes, has_failed) = (StoredText::new(STORAGE_KEY), RwSignal::new(false));
        Self { role, page_codes: RwSignal::new(launch_code), stored_codes, has_failed }
    }

    /// Without an attempt in the code, a backup could not be told from an earlier attempt's answers.
    fn uses_storage(self, attempt: u32) -> bool {
        self.role == StorageRole::Primary || (self.role == StorageRole::Backup && attempt != 0)
    }

    /// The page's own come first.
    pub fn list_hand_ins(self, lesson: &Lesson, attempt: u32) -> Vec<HandIn> {
        let stored = self.uses_storage(attempt).then(|| self.stored_codes.get());
        let codes = format!("{} {}", self.page_codes.read(), stored.unwrap_or_default());
        codes.split_whitespace().filter_map(|code| HandIn::decode(code, lesson).ok()).collect()
    }

    /// The answers for the seed of `blank`, merged over all copies. Where they differ, the page's copy wins.
    pub fn load(self, lesson: &Lesson, blank: HandIn) -> HandIn {
        let merge = |mut merged: HandIn, other: HandIn| {
            let pairs = merged.answers.iter_mut().zip(other.answers);
            pairs.filter(|(answer, _)| answer.is_empty()).for_each(|(answer, other)| *answer = other);
            merged
        };
        let copies = self.list_hand_ins(lesson, blank.attempt).into_iter();
        let merged = copies.filter(|copy| has_same_seed(lesson, copy, &blank)).reduce(merge);
        merged.unwrap_or(blank)
    }

    pub fn save(self, lesson: &Lesson, hand_in: &HandIn) {
        let new_code = hand_in.encode(lesson);
        let replace_code = |codes: &str| {
            let is_replaced =
                |code: &str| HandIn::decode(code, lesson).is_ok_and(|old| has_same_seed(lesson, &old, hand_in));
            let others = codes.split_whitespace().filter(|code| !is_replaced(code));
            others.chain([new_code.as_str()]).collect::<Vec<_>>().join(" ")
        };
        if self.uses_storage(hand_in.attempt) {
            let is_stored = self.stored_codes.set(replace_code(&self.stored_codes.get_untracked()));
            self.has_failed.set(!is_stored && self.role == StorageRole::Primary);
        }
        self.page_codes.update(|codes| *codes = replace_code(codes));
    }
}
