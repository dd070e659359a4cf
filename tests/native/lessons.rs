//! Lessons and languages.

use std::collections::BTreeSet;
use std::fs::read_to_string;

use lab::experiment::{Scope, Score, ScoreList, ScoreName};
use lab::i18n::number::{format_count, format_mse};
use lab::i18n::{Catalogue, CatalogueError, LANGUAGES, Language};
use lab::lesson::progress::LessonProgress;
use lab::lesson::{Condition, Lesson, Observation, Step, progress};
use lab::settings::Side;
use lab::t;
use lessons::Package;
use lessons::prose::Prose;
use proptest::prelude::*;
use stats::metric::Metric;

use crate::own_lessons::{list_lesson_errors, load_package};
use crate::support::*;

fn read_lesson(lesson: &str, name: &str) -> String {
    read_to_string(format!("assets/lessons/{lesson}/{name}.toml")).unwrap()
}

fn list_lessons() -> Vec<String> {
    let indices = ["index", "assignments"].map(|index| read_to_string(format!("assets/lessons/{index}.txt")).unwrap());
    indices.concat().split_whitespace().map(String::from).collect()
}

pub fn set_language(code: &str) {
    Catalogue::new(Language::find(code).unwrap(), texts::parse(&read_locale(code))).unwrap().make_current();
}

fn read_locale(code: &str) -> String {
    read_to_string(format!("assets/locales/{code}.toml")).unwrap()
}

fn list_placeholders(prose: &Prose) -> BTreeSet<String> {
    prose.words(false).split('{').skip(1).filter_map(|rest| Some(rest.split('}').next()?.into())).collect()
}

#[test]
fn every_lesson_parses_in_every_language_with_the_same_options_and_placeholders() {
    for name in list_lessons() {
        let files = load_package(&format!("assets/lessons/{name}")).parse();
        let lessons = LANGUAGES.each_ref().map(|language| Lesson::new(&files, language.code).unwrap());
        assert_eq!(
            lessons.each_ref().map(|lesson| lesson.language.as_str()),
            LANGUAGES.each_ref().map(|language| language.code),
            "{name}"
        );
        for (english, other) in lessons.iter().flat_map(|lesson| lessons[0].steps.iter().zip(&lesson.steps)) {
            let count_distinct_feedback = |step: &Step| {
                step.text.options.iter().map(|option| option.feedback.words(true)).collect::<BTreeSet<_>>().len()
            };
            assert_eq!(
                (other.text.options.len(), count_distinct_feedback(other)),
                (english.text.options.len(), count_distinct_feedback(english)),
                "{name}"
            );
            assert_eq!(list_placeholders(&other.text.explain), list_placeholders(&english.text.explain), "{name}");
        }
    }
}

#[test]
fn conditions_read_keys_and_scores() {
    let scores = &ScoreList::with_scope(Scope::Panel(Side::A), [Score::new(ScoreName::FoldSd, Metric::Mse, 0.25)]);
    let observation = Observation { settings: &parse_link("n=60&vary=split&b=poly:3:0.5"), scores };
    let holds = |text: &str| Condition::parse(text).unwrap().holds(&observation);
    assert!(
        ["n > 9", "2 * a.fold-sd = 0.5", "vary = split", "b = poly:3:0.5", "entries = none"].into_iter().all(holds)
    );
    assert!(!["n < 9", "b.train != 1", "b.trees > 0", "split != holdout"].into_iter().any(holds));
    assert_eq!(observation.fill_placeholders("{a.fold-sd} of {n}, {b.ridge} {"), "0.2500 of 60, 0.5 {");
}

#[test]
fn progress_never_decreases_and_preserves_unknown_entries() {
    let stored = progress::update_progress("contest=done&other=new-kind", "hold-back", LessonProgress::At(3));
    assert_eq!(stored, "contest=done&other=new-kind&hold-back=3");
    assert_eq!(
        progress::get_progress(&progress::update_progress(&stored, "contest", LessonProgress::At(2)), "contest"),
        Some(LessonProgress::Done)
    );
}

#[test]
fn every_translation_has_the_english_messages_and_no_others() {
    let list_message_keys = |code| {
        read_locale(code)
            .lines()
            .filter_map(|line| Some(line.split_once(" = \"")?.0.to_owned()))
            .collect::<BTreeSet<_>>()
    };
    for language in &LANGUAGES {
        assert_eq!(
            Catalogue::new(language, texts::parse(&read_locale(language.code))).err(),
            None,
            "{}",
            language.code
        );
        assert_eq!(list_message_keys(language.code), list_message_keys("en"), "{}", language.code);
    }
}

#[test]
fn a_corrupted_translation_is_rejected() {
    let (polish, text) = (Language::find("pl").unwrap(), read_locale("pl"));
    for (corrupted, error) in [
        ("<!doctype html><title>Holdout</title>".into(), CatalogueError::NotToml),
        (text.replace("\nreset =", "\nrestart ="), CatalogueError::Missing("reset")),
        (text.replace("{number}%", "{liczba}%"), CatalogueError::WrongSlots("percent")),
        (text.replace("{number}%", "{number|jeden|wiele}"), CatalogueError::WrongSlots("percent")),
    ] {
        assert_eq!(Catalogue::new(polish, texts::parse(&corrupted)).err(), Some(error));
    }
}

#[test]
fn bundled_lessons_pass_validation() {
    for name in list_lessons() {
        assert_eq!(list_lesson_errors(&load_package(&format!("assets/lessons/{name}"))), [""; 0], "{name}");
    }
}

#[test]
fn polish_plurals_and_spanish_number_formats_follow_the_locale() {
    set_language("pl");
    let rows = [1, 2, 5, 12, 22, 112_usize].map(|rows| t!(validation_rows, rows = rows));
    for (text, noun) in rows.iter().zip(["wiersz ", "wiersze ", "wierszy ", "wierszy ", "wiersze ", "wierszy "]) {
        assert!(text.contains(noun), "{text}");
    }
    set_language("es");
    assert_eq!([format_mse(0.0439), format_count(1000), format_count(10_000)], ["0,0439", "1000", "10\u{a0}000"]);
}

proptest! {
    #![proptest_config(create_proptest_config(1000))]

    #[test]
    fn a_corrupted_lesson_runs_or_is_rejected_with_an_error_message(
        mutations in prop::collection::vec((0..2_usize, any::<prop::sample::Index>(), 0..12_usize, "[ -~é\n]{0,3}"), 1..4),
    ) {
        let mut files = ["steps", "en"].map(|name| read_lesson("three-sets", name));
        for (file_index, position, length, text) in mutations {
            let characters: Vec<char> = files[file_index].chars().collect();
            let start = position.index(characters.len());
            files[file_index] = characters[..start].iter().copied().chain(text.chars()).chain(characters.iter().copied().skip(start + length)).collect();
        }
        let package = Package(["steps.toml", "en.toml"].into_iter().map(String::from).zip(files.map(String::into_bytes)).collect());
        match Lesson::new(&package.parse(), "en") {
            Err(errors) => prop_assert!(errors[0].to_string().contains(".toml")),
            Ok(lesson) => for step in &lesson.steps {
                let solved = parse_link("").apply(step.create_solve_action(&Default::default(), &Default::default())).unwrap();
                let observation = Observation { settings: &solved, scores: &ScoreList::default() };
                step.compute_status(&observation);
                prop_assert!(!observation.fill_placeholders(&step.text.explain.words(true)).contains("NaN"));
            },
        }
    }
}

#[test]
fn the_bundled_font_has_every_character_of_the_lessons_and_locales() {
    let characters = read_to_string("assets/fonts/characters.txt").unwrap();

    for Language { code, .. } in &LANGUAGES {
        let text: String =
            list_lessons().iter().map(|lesson| read_lesson(lesson, code)).chain([read_locale(code)]).collect();
        assert_eq!(text.chars().find(|character| *character > '~' && !characters.contains(*character)), None, "{code}");
    }
}
