//! A student's name and answers, and the short code that encodes them. The code is also the storage format.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::Lesson;
use crate::settings::{FNV_OFFSET, HomeworkSettings, Key, compute_fnv_hash, update_fnv_hash};

/// The digit is the format's version.
pub const PREFIX: &str = "H1-";
const CHECKSUM_BYTES: usize = 3;
/// Starts the optional field after the answers, which holds the attempt.
const ATTEMPT_MARKER: char = '@';

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HandIn {
    pub student: String,
    /// See [`HomeworkSettings::attempt`].
    pub attempt: u32,
    /// For each step: an option's name, a number that may end in `%`, or an empty string if unanswered.
    pub answers: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    Damaged,
    OtherLesson,
}

impl HandIn {
    pub fn new(lesson: &Lesson, student: &str, attempt: u32) -> Self {
        Self { student: student.into(), attempt, answers: vec![String::new(); lesson.steps.len()] }
    }

    pub fn to_homework(&self, lesson: &Lesson) -> HomeworkSettings {
        lesson.assign_homework(&self.student, self.attempt)
    }

    /// The 1-based step number of the first unanswered exercise.
    pub fn find_unanswered_step(&self, lesson: &Lesson) -> Option<usize> {
        lesson
            .steps
            .iter()
            .zip(&self.answers)
            .position(|(step, answer)| step.is_exercise && answer.is_empty())
            .map(|index| index + 1)
    }

    /// Encodes the fingerprint, the answers, the name and a checksum, which detects corruption but not forgery.
    pub fn encode(&self, lesson: &Lesson) -> String {
        let mut fields = self.answers.clone();
        fields.extend((self.attempt != 0).then(|| format!("{ATTEMPT_MARKER}{}", self.attempt)));
        let text = format!("{}|{}", fields.join(","), self.student);
        let mut bytes = [&lesson.fingerprint.to_le_bytes(), text.as_bytes()].concat();
        bytes.extend(&compute_fnv_hash(&bytes).to_le_bytes()[..CHECKSUM_BYTES]);
        format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))
    }

    /// Decodes the code of `lesson` that `text` starts with.
    pub fn decode(text: &str, lesson: &Lesson) -> Result<Self, CodeError> {
        DecodedCode::from_prefix_of(text).ok_or(CodeError::Damaged)?.check_lesson(lesson)
    }
}

/// A code with a valid checksum, of any lesson.
pub struct DecodedCode {
    fingerprint: u16,
    pub hand_in: HandIn,
    /// The number of characters in the code.
    pub length: usize,
}

impl DecodedCode {
    /// Decodes the code that `text` starts with, in linear time. The checksum determines where the code ends.
    pub fn from_prefix_of(text: &str) -> Option<Self> {
        // Text after the code can end at any bit, so zero bits complete the last group of four characters.
        let encoded = text.strip_prefix(PREFIX)?;
        let bytes =
            BASE64_URL_SAFE_NO_PAD.decode(format!("{encoded}{}", &"AAA"[..(4 - encoded.len() % 4) % 4])).ok()?;
        let bytes = &bytes[..encoded.len() * 3 / 4];
        let mut hash = FNV_OFFSET;
        bytes.windows(CHECKSUM_BYTES).enumerate().find_map(|(end, checksum)| {
            let is_match = hash.to_le_bytes().starts_with(checksum);
            hash = update_fnv_hash(hash, checksum[0]);
            is_match.then(|| Self::parse_content(&bytes[..end]))?
        })
    }

    fn parse_content(content: &[u8]) -> Option<Self> {
        let (fingerprint, text) = content.split_first_chunk()?;
        let (fields, student) = str::from_utf8(text).ok()?.split_once('|')?;
        Key::Student.parse(student).ok()?;
        let mut answers: Vec<String> = fields.split(',').map(String::from).collect();
        let attempt = answers.pop_if(|field| field.starts_with(ATTEMPT_MARKER));
        let attempt = attempt.map_or(Some(0), |field| field[1..].parse().ok())?;
        Some(Self {
            fingerprint: u16::from_le_bytes(*fingerprint),
            hand_in: HandIn { student: student.into(), attempt, answers },
            length: PREFIX.len() + base64::encoded_len(content.len() + CHECKSUM_BYTES, false)?,
        })
    }

    pub fn check_lesson(self, lesson: &Lesson) -> Result<HandIn, CodeError> {
        let is_same_lesson = self.fingerprint == lesson.fingerprint && self.hand_in.answers.len() == lesson.steps.len();
        is_same_lesson.then_some(self.hand_in).ok_or(CodeError::OtherLesson)
    }
}
