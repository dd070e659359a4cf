//! Per-student seeds. Teachers rely on the mapping from name to seed being stable.

use stats::splitter::Strategy;

use super::{Action, HomeworkSettings, Setting, Settings};
use crate::i18n::format_if;

/// The accented letters of Spanish and Polish and the Greek final sigma, then their replacements in the same order.
const LETTER_MAP: [&str; 2] = ["áéíóúüñąćęłńśźżς", "aeiouunacelnszzσ"];

/// Lowercases `name` and strips accents, spaces and punctuation, so that spelling variants compare equal.
fn normalize_name(name: &str) -> String {
    let to_base_letter = |character: char| {
        LETTER_MAP[0]
            .chars()
            .zip(LETTER_MAP[1].chars())
            .find(|pair| pair.0 == character)
            .map_or(character, |pair| pair.1)
    };
    let is_significant = |character: &char| {
        character.is_ascii_alphanumeric() || !matches!(character, '\0'..='¿' | '\u{300}'..='\u{36f}' | '’')
    };
    name.chars().flat_map(char::to_lowercase).filter(is_significant).map(to_base_letter).collect()
}

pub const FNV_OFFSET: u32 = 0x811c_9dc5;

pub fn update_fnv_hash(hash: u32, byte: u8) -> u32 {
    (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
}

/// FNV-1a, which is simple enough for a teacher to reimplement.
pub fn compute_fnv_hash(bytes: &[u8]) -> u32 {
    bytes.iter().copied().fold(FNV_OFFSET, update_fnv_hash)
}

impl HomeworkSettings {
    /// The hash of `HOMEWORK:NAME`, or of `HOMEWORK:NAME:ATTEMPT`, reduced to nine digits.
    pub fn compute_seed(&self) -> Option<u32> {
        let (homework, name) = (self.number?, Some(normalize_name(&self.student)).filter(|name| !name.is_empty())?);
        let attempt = format_if(self.attempt != 0, || format!(":{}", self.attempt));
        Some(compute_fnv_hash(format!("{homework}:{name}{attempt}").as_bytes()) % 1_000_000_000)
    }

    /// Encodes only the homework settings as a link.
    pub fn to_link(&self) -> String {
        let number = self.number.map(|number| ("homework", number.to_string()));
        let identity = [("student", self.student.clone()), ("attempt", self.attempt.to_string())];
        form_urlencoded::Serializer::new(String::new()).extend_pairs(number.into_iter().chain(identity)).finish()
    }
}

impl Settings {
    pub fn compute_student_seed(&self) -> Option<u32> {
        self.homework.compute_seed()
    }

    pub fn awaits_student(&self) -> bool {
        self.homework.number.is_some() && self.compute_student_seed().is_none()
    }

    /// Whether the results depend on the seed. For a table, only the split can vary.
    pub fn differs_by_student(&self) -> bool {
        !self.is_table() || self.get_split_config().is_random()
    }

    /// The minimal action that makes the split random.
    pub fn create_shuffle_action(&self) -> Action {
        let strategy = match self.split.strategy {
            strategy if strategy.leaves_one_out => Strategy::KFold,
            strategy if self.split.can_shuffle() => strategy,
            _ => Strategy::Holdout,
        };
        [Setting::Split(strategy), Setting::Shuffle(true)].into()
    }

    /// The link for students. A new assignment's number is the current data seed, so new data gives a new assignment.
    pub fn to_homework_link(&self) -> String {
        let (mut handout, defaults) = (self.clone(), Self::default());
        handout.homework =
            HomeworkSettings { number: self.homework.number.or(Some(self.data.seed)), ..Default::default() };
        (handout.data.seed, handout.split.random_state) = (defaults.data.seed, defaults.split.random_state);
        handout.clear_results();
        handout.to_full_link()
    }

    /// For the same `student`, restores the seeds and keeps the work. A different student starts from `handout` or, if
    /// it is unavailable, from these settings without the previous student's model choice and edits.
    pub(super) fn start_homework(&mut self, student: String, handout: Option<Self>) -> Action {
        if let Some(seed) =
            self.compute_student_seed().filter(|_| normalize_name(&student) == normalize_name(&self.homework.student))
        {
            return [Setting::Seed(seed), Setting::State(seed)].into();
        }
        match handout.filter(|handout| handout.homework.number == self.homework.number) {
            Some(handout) => *self = Self { page: self.page.clone(), ..handout },
            None if self.awaits_student() => {}
            None => (self.models.choice, self.models.next, self.edits) = Default::default(),
        }
        Setting::Student(student).into()
    }
}
