//! Exports a lesson as a single page or a SCORM package, and the current settings as the TOML of a step.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use lessons::Package;

use super::Lesson;
use crate::experiment::ScoreList;
use crate::settings::Settings;
use crate::t;

/// The id of the element that holds a page's lesson.
pub const LESSON_ELEMENT_ID: &str = "packed-lesson";
/// The attribute that this element has in a page that expects a SCORM platform.
pub const SCORM_ATTRIBUTE: &str = "data-scorm";

/// Encodes `package` as the text content of the element [`LESSON_ELEMENT_ID`].
pub fn encode_package(package: &Package) -> Option<String> {
    Some(BASE64_STANDARD.encode(postcard::to_allocvec(package).ok()?))
}

/// The inverse of [`encode_package`].
pub fn decode_package(content: &str) -> Option<Package> {
    postcard::from_bytes(&BASE64_STANDARD.decode(content).ok()?).ok()
}

#[derive(Template)]
#[template(path = "lesson/imsmanifest.xml")]
struct Manifest {
    title: String,
    fingerprint: u16,
}

/// The files of a SCORM 1.2 package.
pub fn create_scorm_package(page: String, lesson: &Lesson) -> Package {
    let title: String = lesson
        .title
        .chars()
        .filter(|character| !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}'))
        .take(200)
        .collect();
    let manifest = Manifest { title, fingerprint: lesson.fingerprint }.to_string();
    Package(vec![("imsmanifest.xml".into(), manifest.into_bytes()), ("index.html".into(), page.into_bytes())])
}

/// The file name of a lesson's download, without an extension.
pub fn format_file_stem(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() { "lesson".into() } else { words.join("-").chars().flat_map(char::to_lowercase).collect() }
}

/// Formats `settings` as a step that asks for one of `scores`: its entries in `steps.toml` and in a language file.
pub fn format_step_toml(settings: &Settings, scores: &ScoreList) -> [String; 2] {
    let preferred_scores = ["b.heldout", "b.train", "page.heldout", "b.median", "page.honest", "degree1.heldout"];
    let score = preferred_scores.into_iter().find(|name| scores.find(name).is_some()).unwrap_or(preferred_scores[0]);
    [
        format!(
            "[[step]]\nname = \"my-step\"\nlink = \"{}\"\ncontrols = []\nnumber = \"{score}\"\npoints = 0\n",
            settings.to_step_link()
        ),
        format!(
            "[step.my-step]\ntitle = \"{}\"\nask = \"{}\"\n",
            t!(sample_step_title),
            t!(sample_step_ask, score = score)
        ),
    ]
}
