//! What counts as a look at the final test.

use std::collections::BTreeSet;

use lab::experiment::looks::{DataId, LookLog, TestAccess};
use lab::settings::{Action, Settings, VIEWS, View};
use proptest::prelude::*;

use crate::support::*;

fn record_access(log: &mut LookLog, settings: &Settings, change_id: usize) -> usize {
    let (data, test) = (DataId::new(&define_data(settings), ()), settings.final_test());
    log.record(&TestAccess {
        data,
        scores: compute_view(settings).tested,
        is_open: test.open,
        min_look_count: test.looks,
        change_id,
    })
}

/// Shows `link` in Compare as part of the user's change `change_id`, and returns the look count of its data.
fn visit_link(log: &mut LookLog, link: &str, change_id: usize) -> usize {
    let settings = parse_link(&format!("split=threeway&{link}"));
    record_access(log, &settings, change_id)
}

#[test]
fn a_look_is_a_final_score_not_seen_before_on_the_same_data() {
    let mut log = LookLog::default();
    for (change_id, (link, look_count)) in [
        ("b=poly:3", 0),
        ("b=poly:3&open=1", 1),
        ("b=poly:2&open=1", 2),
        ("b=poly:3&open=1", 2),
        ("a=poly:3&b=poly:1&open=1", 2),
        ("", 2),
        ("state=1", 2),
        ("state=1&open=1", 3),
        ("state=1&open=1&edits=m3:0.1:0.2", 4),
        ("useless=2", 4),
        ("noise=0.3", 0),
        ("noise=0.25", 4),
        ("seed=1&looks=7", 7),
        ("seed=1&open=1", 8),
        ("seed=2&open=1&looks=3", 3),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(visit_link(&mut log, link, change_id), look_count, "{link}");
    }
}

#[test]
fn one_drag_is_one_look() {
    let mut log = LookLog::default();
    let drag = (1..40).map(|step| visit_link(&mut log, &format!("open=1&edits=m3:0.1:{step}"), 1));
    assert_eq!(drag.max(), Some(1));
}

#[test]
fn a_view_change_never_counts_as_a_look_and_a_round_trip_keeps_the_test_open() {
    for (from, to) in VIEWS.values.iter().flat_map(|from| VIEWS.values.iter().map(move |to| (*from, *to))) {
        let mut log = LookLog::default();
        let before = parse_link(&format!("split=threeway&open=1&choice=poly:2&view={}", VIEWS.get_choice(from).name));
        let expected = record_access(&mut log, &before, 0);
        for path in [vec![to], vec![View::Contest, to]] {
            let after = before.apply(Action::All(path.into_iter().map(Action::OpenView).collect())).unwrap();
            assert_eq!(record_access(&mut log, &after, 1), expected, "{from:?} to {to:?}");
            assert!(from != to || after.final_test().open, "{from:?}");
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn looks_count_the_changes_that_showed_a_new_score(visits in prop::collection::vec((0..2, 0..3, 2..5, 0..2, any::<bool>()), 1..25)) {
        let (mut log, mut seen) = (LookLog::default(), BTreeSet::new());
        for (change_id, (seed, state, degree, open, reloads)) in visits.into_iter().enumerate() {
            if reloads {
                log = LookLog::parse(&log.serialize());
            }
            seen.extend((open == 1).then_some((seed, state, degree)));
            let look_count = visit_link(&mut log, &format!("seed={seed}&state={state}&b=poly:{degree}&open={open}"), change_id);
            prop_assert_eq!(look_count, seen.iter().filter(|visit| visit.0 == seed).count());
        }
    }
}
