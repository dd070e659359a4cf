//! The learner's progress in each lesson, stored as `hold-back=3&lower-error=done`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LessonProgress {
    /// The highest step number reached, 1-based.
    At(usize),
    Done,
}

pub fn get_progress(stored: &str, lesson: &str) -> Option<LessonProgress> {
    match &*form_urlencoded::parse(stored.as_bytes()).find(|(name, _)| name == lesson)?.1 {
        "done" => Some(LessonProgress::Done),
        step => step.parse().ok().map(LessonProgress::At),
    }
}

/// Returns `stored` with the entry of `lesson` raised to at least `progress`. Other entries are unchanged.
pub fn update_progress(stored: &str, lesson: &str, progress: LessonProgress) -> String {
    let value = match get_progress(stored, lesson).map_or(progress, |previous| previous.max(progress)) {
        LessonProgress::At(step) => step.to_string(),
        LessonProgress::Done => "done".into(),
    };
    let other_entries = form_urlencoded::parse(stored.as_bytes()).filter(|(name, _)| name != lesson);
    form_urlencoded::Serializer::new(String::new()).extend_pairs(other_entries).append_pair(lesson, &value).finish()
}
