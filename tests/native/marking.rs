//! Typed answers, hand-in codes, and a class's marks.

use lab::experiment::{Score, ScoreName};
use lab::i18n::TypedNumber;
use lab::i18n::number::format_mse;
use lab::lesson::Lesson;
use lab::lesson::class_list::{ClassInputKind, ClassList, MAX_STUDENTS, MAX_TEXT_BYTES};
use lab::lesson::hand_in::{CodeError, HandIn};
use lab::lesson::marking::{Marks, mark_class};
use lab::lesson::question::{AnswerKey, encode_readings};
use lab::summary::score;
use lessons::{Package, Tolerance};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use stats::budget::{WorkBudget, block_on};
use stats::metric::Metric;

use crate::lessons::set_language;
use crate::own_lessons::{load_custom_package, load_package, load_tables};
use crate::support::*;

fn compute_marks(package: &Package, text: &str, kind: ClassInputKind) -> Marks {
    let lesson = Lesson::new(&package.parse(), "en").unwrap();
    block_on(mark_class(ClassList::parse(text, kind, &lesson), &lesson, &load_tables(package), &WorkBudget::default()))
}

fn load_custom_lesson() -> Lesson {
    Lesson::new(&load_custom_package().parse(), "en").unwrap()
}

#[test]
fn a_number_is_accepted_within_its_tolerance_as_displayed_or_in_percent() {
    let create_key = |metric, value, amount, is_percent| {
        AnswerKey::Number(Score { name: ScoreName::Heldout, metric, value }, Tolerance { amount, is_percent })
    };
    let accepts_each = |answer_key: AnswerKey, answers: [&str; 3]| answers.map(|answer| answer_key.accepts(answer));
    assert_eq!(
        accepts_each(create_key(Metric::Mse, 200.0, 1.0, true), ["198", "202.1", "20000"]),
        [true, false, false]
    );
    assert_eq!(
        accepts_each(create_key(Metric::Mse, 0.001_249, 0.0, false), ["0.0012", "0.0013", ""]),
        [true, false, false]
    );
    assert_eq!(
        accepts_each(create_key(Metric::Accuracy, 0.875, 0.01, false), ["88", "0.87", "89"]),
        [true, true, false]
    );
    for (text, number) in [
        ("0,0439", 0.0439),
        ("0,044", 0.044),
        ("1,234.5", 1234.5),
        ("+87.5 %", 87.5),
        ("−2", -2.0),
        ("1.2×10⁻⁵", 1.2e-5),
        ("10⁸", 1e8),
        ("3.32x10^9", 3.32e9),
        ("3,32 · 10^9", 3.32e9),
        ("3.32*10**-9", 3.32e-9),
        ("3.32 X 10^(−9)", 3.32e-9),
        ("3.32x10⁹", 3.32e9),
        ("-10^3", -1e3),
        ("10x10^10", 1e11),
    ] {
        assert_eq!(TypedNumber::parse_candidates(text)[0].number, number, "{text}");
    }
    assert_eq!(
        ["", "two", "1.2.3", "inf", "2^3", "310^2", "5%%", "3x109"].map(|text| encode_readings(text).len()),
        [0; 8]
    );
}

#[test]
fn each_student_has_the_answer_that_scikit_learn_gives_for_their_seed() {
    let cases = load_fixture("homework.json");
    let roster: String = cases.iter().map(|case| format!("{}\n", case["student"].as_str().unwrap())).collect();
    let keys = compute_marks(&load_package("assets/lessons/which-model"), &roster, ClassInputKind::Roster);
    assert_eq!(keys.rows.len(), cases.len() + 1);
    for (line, case) in keys.rows[1..].iter().zip(&cases) {
        assert_eq!([&line[1], &line[3]], [&case["seed"].to_string(), case["winner"].as_str().unwrap()]);
        assert_close(line[2].parse().unwrap(), case["train"].as_f64().unwrap(), &line[0]);
        assert_close(line[4].parse().unwrap(), case["folds"].as_f64().unwrap(), &line[0]);
    }
}

#[test]
fn codes_are_marked_and_invalid_or_duplicate_ones_raise_warnings() {
    let lesson = Lesson::new(&load_custom_package().parse(), "en").unwrap();
    let key = compute_marks(&load_custom_package(), "=Ana, \"B\"", ClassInputKind::Roster).rows.remove(1);
    let encode_hand_in = |student: &str, answers: [&str; 3]| {
        HandIn { student: student.into(), attempt: 0, answers: answers.map(String::from).into() }.encode(&lesson)
    };
    let (full, other) = (
        encode_hand_in(&key[0], [&key[2], &key[3], &key[4]]),
        Lesson::new(&load_package("assets/lessons/which-model").parse(), "en").unwrap(),
    );
    let pasted = [
        format!("Here is mine: Task1-{full}Sent from my phone."),
        encode_hand_in("ana b", ["-1", &key[3], ""]),
        full[..full.len() - 4].into(),
        HandIn::new(&other, "Eva", 0).encode(&other),
        "Thanks!".into(),
        full,
    ];
    let marks = compute_marks(&load_custom_package(), &pasted.join("\r\n"), ClassInputKind::Codes);
    let lines: Vec<String> = marks.to_csv().lines().map(String::from).collect();
    assert!(lines[1].starts_with(&format!("\"'=Ana, \"\"B\"\"\",{},4,4,", key[1])), "{}", lines[1]);
    assert!(lines.len() == 3 && lines[2].starts_with(&format!("\"ana b\",{},2,4,", key[1])), "{lines:?}");
    assert_eq!(marks.warnings.len(), 4);
    for (warning, expected) in
        marks.warnings.iter().zip(["listed already", "damaged", "another lesson", "holds no code"])
    {
        assert!(warning.contains(expected), "{warning}");
    }
}

#[test]
fn a_number_is_accepted_with_either_decimal_separator() {
    let score = Score::new(ScoreName::Heldout, Metric::Mse, 2361.02);
    let answer_key = AnswerKey::Number(score, Tolerance { amount: 1.0, is_percent: true });
    let select_reading = |text: &str| answer_key.select_reading(&encode_readings(text));
    for (text, number) in
        [("2.361,02", "2361.02"), ("2,361.02", "2361.02"), ("2.361", "2361"), ("2,361", "2361"), ("2.461", "2.461")]
    {
        assert_eq!(select_reading(text).as_deref(), Some(number), "{text}");
    }
    assert_eq!(select_reading("2.36,1"), None);
}

#[test]
fn a_percent_sign_always_divides_by_100() {
    for (metric, value, text, expected) in [
        (Metric::R2, 0.761, "76.1%", true),
        (Metric::R2, 0.761, "0.761%", false),
        (Metric::R2, 0.761, "76.1", false),
        (Metric::Mse, 200.0, "200%", false),
        (Metric::Accuracy, 0.875, "87,5 %", true),
        (Metric::Accuracy, 0.875, "87.5", true),
        (Metric::Accuracy, 0.875, "0.875%", false),
        (Metric::Accuracy, 0.875, "8750%", false),
    ] {
        let answer_key = AnswerKey::Number(
            Score { name: ScoreName::Heldout, metric, value },
            Tolerance { amount: 1.0, is_percent: true },
        );
        assert_eq!(answer_key.accepts(&answer_key.select_reading(&encode_readings(text)).unwrap()), expected, "{text}");
    }
}

#[test]
fn each_attempt_is_marked_on_the_data_that_scikit_learn_gives_for_its_seed() {
    let (package, cases) = (load_package("assets/lessons/which-model"), load_fixture("attempts.json"));
    let lesson = Lesson::new(&package.parse(), "en").unwrap();
    let encode = |case: &serde_json::Value| {
        let mut hand_in = HandIn::new(&lesson, "ann", case["attempt"].as_u64().unwrap() as u32);
        hand_in.answers[0] = format!("{}%", 100.0 * case["train"].as_f64().unwrap());
        hand_in.encode(&lesson) + "\n"
    };
    let marks = compute_marks(&package, &cases.iter().map(encode).collect::<String>(), ClassInputKind::Codes);
    assert_eq!((marks.rows.len(), marks.rows[0].last().unwrap().as_str()), (cases.len() + 1, "attempt"));
    for (line, case) in marks.rows[1..].iter().zip(&cases) {
        assert_eq!(
            [&line[1], &line[2], line.last().unwrap()],
            [&case["seed"].to_string(), "1", &case["attempt"].to_string()]
        );
        assert_close(line[5].parse().unwrap(), case["train"].as_f64().unwrap(), "training_answer");
    }
}

#[test]
fn a_truncated_code_never_hides_the_next_one() {
    let lesson = load_custom_lesson();
    let next = HandIn::new(&lesson, "next", 0);
    // The H that starts the next code completes the checksum of some of these.
    for number in 0..2000 {
        let code = HandIn::new(&lesson, &format!("s{number}"), 0).encode(&lesson);
        let text = format!("{}\n{}", &code[..code.len() - 1], next.encode(&lesson));
        let actual = ClassList::parse(&text, ClassInputKind::Codes, &lesson).hand_ins;
        assert_eq!(actual.last(), Some(&next), "{text}");
    }
}

#[test]
fn the_limit_counts_students_and_not_lines() {
    let lesson = load_custom_lesson();
    let write_mail = |number: usize| {
        format!("Hello,\n{0}\nThanks\n> {0}\n", HandIn::new(&lesson, &number.to_string(), 0).encode(&lesson))
    };
    let parse = |text: String| ClassList::parse(&text, ClassInputKind::Codes, &lesson);
    let full = parse((0..MAX_STUDENTS).map(write_mail).chain(["H1-cut".into()]).collect());
    assert_eq!(full.hand_ins.len(), MAX_STUDENTS);
    assert!(full.warnings[0].contains("damaged"), "{:?}", full.warnings);
    for (text, reason) in
        [((0..=MAX_STUDENTS).map(write_mail).collect(), "2,000 students"), ("x".repeat(MAX_TEXT_BYTES + 1), "5 MB")]
    {
        let rejected = parse(text);
        assert!(rejected.hand_ins.is_empty() && rejected.warnings[0].contains(reason), "{:?}", rejected.warnings);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn a_formatted_number_parses_to_its_value(value in -9.0..9.0_f64, power in -9..12, language in select(vec!["en", "es", "pl"])) {
        set_language(language);
        let value = value * 10_f64.powi(power);
        prop_assert!((TypedNumber::parse_candidates(&format_mse(value))[0].number - value).abs() <= 0.051 * value.abs(), "{}", format_mse(value));
    }

    #[test]
    fn a_formatted_score_is_accepted_with_zero_tolerance(value in 0.0..1.0_f64, metric in select(vec![Metric::Mse, Metric::R2, Metric::Accuracy]), language in select(vec!["en", "es", "pl"])) {
        set_language(language);
        let score = Score { name: ScoreName::Heldout, metric, value };
        let answer_key = AnswerKey::Number(score, Tolerance { amount: 0.0, is_percent: false });
        for text in [score::format_score(score), score::format_score(score).replace('%', "")] {
            prop_assert!(answer_key.accepts(&answer_key.select_reading(&encode_readings(&text)).unwrap()), "{}", text);
        }
    }

    #[test]
    fn a_code_round_trips_or_is_reported_as_damaged(student in "\\PC{1,40}", attempt in 0..3_u32, number in -1e9..1e9_f64, index: Index, replacement in "[A-Za-z0-9_-]{0,2}") {
        let lesson = load_custom_lesson();
        let hand_in = HandIn { student, attempt, answers: vec![number.to_string(), "line".into(), String::new()] };
        let mut code = hand_in.encode(&lesson);
        prop_assert_eq!(&HandIn::decode(&code, &lesson), &Ok(hand_in.clone()));
        code.replace_range(index.index(code.len())..=index.index(code.len()), &replacement);
        prop_assert!([Ok(hand_in), Err(CodeError::Damaged)].contains(&HandIn::decode(&code, &lesson)));
    }

    #[test]
    fn codes_are_found_however_mail_wraps_and_quotes_them(
        students in prop::collection::btree_set("[a-z]{1,40}", 1..5), width in 1..90_usize,
        line_break in select(vec!["\n", "\r\n> ", "\n>> ", "=\n", "\n\n| ", " ", "\u{200b}", "\u{ad}"]),
        before in "[A-Za-z ]{0,30}", after in "[A-Za-z ]{0,30}",
    ) {
        let lesson = load_custom_lesson();
        let expected: Vec<HandIn> = students.iter().map(|student| HandIn::new(&lesson, student, 7)).collect();
        let mails: String = expected.iter().map(|hand_in| format!("{before}{}{after}", hand_in.encode(&lesson))).collect();
        let lines: Vec<&str> = mails.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect();
        prop_assert_eq!(ClassList::parse(&lines.join(line_break), ClassInputKind::Codes, &lesson).hand_ins, expected);
    }
}
