//! Each student's seed, and what one student must not inherit from another.

use lab::settings::{Action, Key, Settings};

use crate::support::*;

fn get_student_seed(name: &str) -> u32 {
    start_homework(&parse_link("homework=7"), name, None).data().seed
}

fn start_homework(settings: &Settings, student: &str, handout: Option<&Settings>) -> Settings {
    settings.apply(Action::StartHomework { student: student.into(), handout: handout.cloned().map(Box::new) }).unwrap()
}

#[test]
fn a_students_seed_is_the_documented_hash() {
    // From the Python in docs/homework.md.
    assert_eq!(parse_link("homework=7&student=%C5%81ucja+P%C3%A9rez").data().seed, 357_720_983);
    let typed = start_homework(&parse_link("homework=7"), "lucja pe\u{301}rez", None);
    assert_eq!((typed.data().seed, typed.get_split_config().random_state), (357_720_983, 357_720_983));
}

#[test]
fn student_names_are_case_insensitive() {
    for [one, other] in [["Özil", "özil"], ["ДАША", "даша"], ["ΝΊΚΟΣ", "Νίκος"], ["ÁÉÍÓÚÜÑĄĆĘŁŃŚŹŻ", "aeiouunacelnszz"]]
    {
        assert_eq!(get_student_seed(one), get_student_seed(other), "{one}");
    }
    assert_ne!(get_student_seed("Özil"), get_student_seed("Ozil"));
}

#[test]
fn typing_a_students_name_is_the_same_as_having_it_in_the_link() {
    let link = "homework=2&view=select&edits=a0.5:3";
    assert_eq!(start_homework(&parse_link(link), "Ann", None), parse_link(&format!("{link}&student=Ann")));
}

#[test]
fn the_next_student_inherits_nothing() {
    let handout = parse_link("homework=2&data=sine&n=100&split=threeway&view=select");
    let mut ana = start_homework(&handout, "Ana", None);
    for (key, value) in [(Key::Choice, "poly:9"), (Key::Open, "1"), (Key::Edits, "d3")] {
        set_key(&mut ana, key, value);
    }
    for stored_handout in [Some(&handout), None] {
        assert_eq!(start_homework(&ana, "Eva", stored_handout), start_homework(&handout, "Eva", None));
    }
}

#[test]
fn the_same_name_restores_a_students_data() {
    let ana = start_homework(&parse_link("homework=2"), "Ana", None);
    let mut reseeded = ana.clone();
    set_key(&mut reseeded, Key::Seed, "5");
    assert_eq!(start_homework(&reseeded, "ana", None), ana);
}

#[test]
fn a_homework_link_keeps_its_number_and_carries_no_result() {
    let handout = parse_link(&parse_link("view=select&seed=9&open=1&looks=2&choice=poly:3").to_homework_link());
    assert_eq!((handout.final_test().open, handout.final_test().looks, handout.models().choice), (false, 0, None));
    assert_eq!(start_homework(&handout, "Ana", None).to_homework_link(), handout.to_homework_link());
}

#[test]
fn the_offered_shuffle_gives_students_of_one_table_different_rows() {
    for split in ["shuffle=0", "split=kfold&shuffle=0", "split=loo", "split=extrapolate", "split=none"] {
        let fixed = parse_link(&format!("data=engel&homework=2&{split}"));
        assert!(!fixed.differs_by_student(), "{split}");
        let shuffled = fixed.apply(fixed.create_shuffle_action()).unwrap();
        let [ana, eva] = ["Ana", "Eva"]
            .map(|name| build_split(&start_homework(&shuffled, name, None)).unwrap().split.test_rows(0).rows());
        assert_ne!(ana, eva, "{split}");
    }
}
