//! A teacher's custom lesson: its files and their validation.

use std::sync::Arc;

use lab::experiment::looks::LookLog;
use lab::experiment::take_dataset;
use lab::lesson::check::StepTables;
use lab::lesson::hand_in::HandIn;
use lab::lesson::progress::LessonProgress;
use lab::lesson::{Lesson, StepTable, check, hand_out, progress};
use lab::settings::TableColumns;
use lessons::prose::{Node, Prose, Style};
use lessons::{MAX_BYTES, Package, PackageFault, archive};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use stats::budget::{WorkBudget, block_on};

use crate::support::*;

pub fn load_package(path: &str) -> Package {
    let mut package = Package::default();
    for file in std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        package.add(file.to_str().unwrap(), std::fs::read(&file).unwrap()).unwrap();
    }
    package.0.sort();
    package
}

pub fn load_custom_package() -> Package {
    load_package("tests/fixtures/lesson")
}

pub fn load_tables(package: &Package) -> StepTables {
    let steps = Lesson::new(&package.parse(), "en").map(|lesson| lesson.steps).unwrap_or_default();
    let load_step_table = |step: &lab::lesson::Step| {
        let query = step.list_stages(&Default::default(), None).last()?.get_table_query()?;
        let name = query.source.get_file_name()?;
        let file = package.file(name).map(Vec::from).or_else(|| std::fs::read(format!("assets/{name}")).ok())?;
        let mut parsed = reader::read(&file, &query.request).ok()?;
        Some(StepTable { columns: TableColumns::from_parsed(&parsed), dataset: Arc::new(take_dataset(&mut parsed)?) })
    };
    steps.iter().map(|step| Ok(load_step_table(step))).collect()
}

pub fn list_lesson_errors(package: &Package) -> Vec<String> {
    block_on(check::validate_lesson(&package.parse(), &load_tables(package), &WorkBudget::default()))
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn edit_package(file: &str, from: &str, to: &str) -> Package {
    let mut package = load_custom_package();
    let (_, content) = package.0.iter_mut().find(|(name, _)| name == file).unwrap();
    *content = String::from_utf8_lossy(content).replacen(from, to, 1).into_bytes();
    package
}

#[test]
fn validation_reports_each_kind_of_error_with_its_file_and_step() {
    assert_eq!(list_lesson_errors(&load_custom_package()), [""; 0]);
    for (file, from, to, expected) in [
        ("steps.toml", "split = kfold", "nois >= 0.5", "step 2 (“winner”): “nois” is no key"),
        ("steps.toml", "split = kfold", "split = kfolds", "step 2 (“winner”): In “split = kfolds”, split accepts"),
        ("steps.toml", "split = kfold", "split=kfold", "step 2 (“winner”): “split=kfold” is no condition"),
        ("steps.toml", "b=poly:4", "c=poly:4", "step 1 (“error”): There is no key “c”"),
        ("steps.toml", "a.heldout", "a.test", "step 1 (“error”): There is no score “a.test”"),
        ("steps.toml", "a.heldout", "a.true", "step 1 (“error”): “a.true” is not on the page"),
        ("steps.toml", "[\"split\"]", "[\"split\", \"noise\"]", "step 2 (“winner”): The control “noise” is not shown"),
        ("steps.toml", "[\"split\"]", "[]", "step 2 (“winner”): The step has a solution, but no controls"),
        ("steps.toml", "b=poly:4", "state=42", "step 1 (“error”): Every student has the same answer"),
        ("steps.toml", "src=revision.csv&", "", "step 1 (“error”): The link names columns, but no table"),
        ("steps.toml", "[\"answer\"]", "[\"scores\"]", "step 1 (“error”): The step asks for a score, and hides"),
        ("steps.toml", "[\"answer\"]", "[\"panel-a\"]", "“panel-a” in hide leaves “a.heldout” off the page"),
        ("steps.toml", "points = 2", "hide = [\"panel-b\"]", "“panel-b” in hide leaves “b.heldout” off the page"),
        ("steps.toml", "\"a.heldout\"", "\"both.se\"", "“answer” in hide leaves “both.se” off the page"),
        ("steps.toml", "[\"split\"]", "[\"k\"]", "step 2 (“winner”): The goal needs “split” to change"),
        ("steps.toml", "b.neighbours\"]", "b.ridge\"]", "step 3 (“passes”): The control “b.ridge” is not shown"),
        ("steps.toml", "b=knn:5", "b=knn:4", "step 3 (“passes”): The solution misses the goal “b.neighbours = 5”"),
        (
            "steps.toml",
            "points = 2",
            "claims = [\"a.train < b.train\"]",
            "step 2 (“winner”): The claim “a.train < b.train” fails",
        ),
        ("steps.toml", "hide = [\"answer\"]", "claims = [\"a.heldout < a.train\"]", "of 30 made-up students"),
        ("steps.toml", "points = 2", "answer = \"line\"", "step 2 (“winner”): A step needs exactly one"),
        ("steps.toml", "0.01", "\"close\"", "steps.toml, line 25: expected a tolerance"),
        ("en.toml", "ask = \"Which does better?\"", "", "step 2 (“winner”): The text “ask” is missing"),
        ("en.toml", "[step.passes]", "[step.pass]", "step 3 (“passes”): Its words are missing"),
        ("en.toml", "name = \"curve\"", "name = \"poly\"", "step 2 (“winner”): The option “curve”"),
        ("en.toml", "{a.heldout}", "{a.helout}", "step 1 (“error”): “a.helout” is no key"),
        ("steps.toml", "number = \"a.heldout\"", "number = \"a.heldout\"\nmeter = \"a.wins\"", "no score “a.wins”"),
        (
            "steps.toml",
            "number = \"a.heldout\"",
            "number = \"a.heldout\"\nmeter = \"a.true\"",
            "“a.true” is not on the page",
        ),
        (
            "steps.toml",
            "number = \"a.heldout\"",
            "number = \"a.heldout\"\nomit = [\"test-set\"]",
            "hides it: “test-set”",
        ),
        ("steps.toml", "number = \"a.heldout\"", "", "or else a goal"),
        ("en.toml", "title =", "recap = \"{a.train}\"\ntitle =", "recap cannot quote “a.train”"),
    ] {
        let actual = list_lesson_errors(&edit_package(file, from, to));
        assert!(actual.len() == 1 && actual[0].starts_with(file) && actual[0].contains(expected), "{to}: {actual:?}");
    }
}

#[test]
fn validation_detects_which_part_contains_a_score_in_each_view() {
    for (view, score, part, is_hidden) in [
        ("compare", "a.heldout", "panel-b", false),
        ("compare", "both.difference", "answer", false),
        ("luck", "b.median", "panel-b", true),
        ("select", "page.heldout", "panel-a", false),
        ("contest", "page.chaser-public", "panel-b", true),
        ("contest", "page.heldout", "panel-b", false),
    ] {
        let step =
            format!("[[step]]\nname = 'q'\nlink = 'view={view}'\nnumber = '{score}'\nhide = ['{part}']\npoints = 0");
        let texts = "title = 'T'\n[step.q]\ntitle = 'Q'\nask = '?'";
        let actual =
            list_lesson_errors(&Package(vec![("steps.toml".into(), step.into()), ("en.toml".into(), texts.into())]));
        assert_eq!(actual.len(), usize::from(is_hidden), "{view} {score}: {actual:?}");
    }
}

#[test]
fn a_single_language_lesson_loads_in_any_locale_and_from_windows_files() {
    let original = Lesson::new(&load_custom_package().parse(), "es").unwrap();
    let to_windows_file = |(name, content): (String, Vec<u8>)| {
        (
            format!("My lesson\\{}", name.replace("en.", "DE.")),
            format!("\u{feff}{}", String::from_utf8_lossy(&content).replace('\n', "\r\n")).into_bytes(),
        )
    };
    let hidden = ("__MACOSX/._steps.toml".to_owned(), vec![0, 5]);
    let zipped =
        archive::zip(&Package(load_custom_package().0.into_iter().map(to_windows_file).chain([hidden]).collect()))
            .unwrap();
    let saved = Lesson::new(&archive::unzip(&zipped).unwrap().parse(), "pl").unwrap();
    assert_eq!([original.language.as_str(), &saved.language], ["en", "de"]);
    assert_eq!((saved.fingerprint, &saved.steps[0].text.ask), (original.fingerprint, &original.steps[0].text.ask));
}

#[test]
fn an_archive_that_decompresses_past_the_size_limit_is_rejected() {
    let oversized = archive::zip(&Package(vec![("steps.toml".into(), vec![b' '; MAX_BYTES + 1])])).unwrap();
    assert_eq!((oversized.len() < 100_000, archive::unzip(&oversized)), (true, Err(PackageFault::TooLarge)));
}

#[test]
fn markdown_gives_styles_and_never_html() {
    let text = |text: &str| Node::Text(text.into());
    let parse_inline = |markdown: &str| match Prose::from_markdown(markdown).0.remove(0) {
        Node::Styled(Style::Paragraph, children) => children,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        parse_inline("**a**<test>b</test>"),
        [Node::Styled(Style::Tagged(0), vec![text("a")]), Node::Styled(Style::Tagged(3), vec![text("b")])]
    );
    for url in ["javascript:x", "JaVaScRiPt:x", "data:text/html,x", "<java\tscript:x>", "&#106;avascript:x"] {
        assert_eq!(parse_inline(&format!("[a]({url})")), [text("a")], "{url}");
    }
    assert_eq!(
        Prose::from_markdown("<script>alert(1)</script> 2 < 3 <i>").words(true),
        "<script>alert(1)</script> 2 < 3 <i>"
    );
}

#[test]
fn the_manifest_escapes_the_title_and_an_encoded_package_round_trips() {
    let (package, lesson) = (load_custom_package(), Lesson::new(&load_custom_package().parse(), "en").unwrap());
    assert_eq!(hand_out::decode_package(&hand_out::encode_package(&package).unwrap()), Some(package));
    let scorm = hand_out::create_scorm_package(String::new(), &lesson);
    assert!(
        String::from_utf8_lossy(scorm.file("imsmanifest.xml").unwrap())
            .contains("<title>Revision &#38; &#60;marks&#62;</title>")
    );
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn corrupted_storage_is_read_without_a_panic(bytes in prop::collection::vec(any::<u8>(), 0..60), text in "[ -~]{0,60}") {
        let package = postcard::from_bytes::<Package>(&bytes).unwrap_or_default();
        prop_assert!(Lesson::new(&package.parse(), "en").is_err());
        let code = format!("H1-{text}");
        prop_assert!(HandIn::decode(&code, &Lesson::new(&load_custom_package().parse(), "en").unwrap()).is_err());
        prop_assert_eq!(progress::get_progress(&progress::update_progress(&text, "hold-back", LessonProgress::Done), "hold-back"), Some(LessonProgress::Done));
        let log = LookLog::parse(&text).serialize();
        prop_assert_eq!(LookLog::parse(&log).serialize(), log);
    }

    #[test]
    fn a_corrupted_archive_is_rejected_or_its_contents_are_intact(mutations in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4), length_ratio in 0.9..1.5_f64) {
        let package = load_custom_package();
        let mut bytes = archive::zip(&package).unwrap();
        mutations.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        bytes.truncate((length_ratio * bytes.len() as f64) as usize);
        for (_, content) in archive::unzip(&bytes).unwrap_or_default().0 {
            prop_assert!(content.is_empty() || package.0.iter().any(|(_, original)| *original == content));
        }
    }

    #[test]
    fn any_markdown_keeps_its_letters_and_has_a_bounded_depth(pieces in prop::collection::vec(select(vec!["*", "**", "_", "> ", "- ", "1. ", "\n", "\n\n", "`", "<b>", "</b>", "<test>", "<p>", " ", "ж", "    "]), 0..200)) {
        fn compute_depth(nodes: &[Node]) -> usize {
            nodes.iter().map(|node| if let Node::Styled(_, children) = node { 1 + compute_depth(children) } else { 0 }).max().unwrap_or(0)
        }
        let markdown = pieces.concat();
        let prose = Prose::from_markdown(&markdown);
        prop_assert!(compute_depth(&prose.0) <= 12);
        prop_assert!(markdown.contains("```") || prose.words(true).matches('ж').count() == markdown.matches('ж').count());
    }
}
