//! The engine's scheduler, on a simulated clock.

use std::cell::Cell;

use engine::Engine;
use engine::protocol::{Job, Request, Response, ViewRequest};
use lab::view_model::ViewModel;

use crate::support::*;

/// An engine whose clock advances by `tick_ms` on each read.
#[derive(Default)]
struct Harness {
    engine: Engine,
    now_ms: Cell<f64>,
    tick_ms: f64,
}

impl Harness {
    fn send(&mut self, request: Request) {
        self.engine.handle_request(request, &[], self.now_ms.get());
    }

    fn start(&mut self, revision: u32, link: &str) {
        let job = Job::View(ViewRequest { settings: parse_link(link), table_id: None, display: Default::default() });
        self.send(Request::Start { job_id: 1, revision, job: Box::new(job) });
    }

    fn run_slices(&mut self, max_slice_count: usize) -> Vec<(Response, ViewModel)> {
        let (mut responses, read_clock) = (Vec::new(), || self.now_ms.replace(self.now_ms.get() + self.tick_ms));
        let mut receive =
            |response, output: Vec<u8>| responses.push((response, postcard::from_bytes(&output).unwrap()));
        (0..max_slice_count).all(|_| self.engine.run_slice(&read_clock, &mut receive));
        responses
    }
}

const LONG_LINK: &str = "view=luck&n=1000&split=kfold";

#[test]
fn long_work_sends_progress_and_partial_results_and_only_the_last_has_scores() {
    let mut harness = Harness { tick_ms: 1.0, ..Harness::default() };
    harness.start(1, LONG_LINK);
    let mut responses = harness.run_slices(usize::MAX);
    let (last, model) = responses.pop().unwrap();
    assert_eq!((last.progress, model.scores), (None, compute_scores(&parse_link(LONG_LINK))));
    let fractions: Vec<f64> = responses.iter().map(|(response, _)| response.progress.unwrap().fraction).collect();
    assert!(fractions.len() > 1 && fractions.is_sorted(), "{fractions:?}");
    assert!(responses.iter().all(|(_, partial)| partial.body.is_some() && partial.scores.0.is_empty()));
}

#[test]
fn a_new_input_replaces_the_running_one_and_a_cancelled_job_sends_nothing() {
    let mut harness = Harness { tick_ms: 1.0, ..Harness::default() };
    harness.start(1, LONG_LINK);
    harness.run_slices(2);
    harness.start(2, "view=curves");
    let responses = harness.run_slices(usize::MAX);
    assert!(responses.iter().all(|(response, _)| response.revision == 2));
    assert_eq!(responses.last().unwrap().1.scores, compute_scores(&parse_link("view=curves")));

    harness.start(3, LONG_LINK);
    harness.run_slices(2);
    harness.send(Request::Cancel { job_id: 1 });
    assert!(harness.run_slices(usize::MAX).is_empty());
}

#[test]
fn work_that_is_forecast_to_take_long_waits_for_confirmation() {
    let mut harness = Harness { tick_ms: 5.0, ..Harness::default() };
    harness.start(1, "view=luck&n=10000&split=kfold");
    let progress = harness.run_slices(usize::MAX).pop().unwrap().0.progress.unwrap();
    assert!(progress.unconfirmed_seconds.unwrap() > 10.0 && progress.fraction < 0.5, "{progress:?}");
    harness.send(Request::Confirm);
    let resumed = harness.run_slices(100).pop().unwrap().0.progress.unwrap();
    assert!(resumed.unconfirmed_seconds.is_none() && resumed.fraction > progress.fraction, "{resumed:?}");
}

#[test]
fn a_contests_scores_are_final_before_its_repeats_end() {
    let mut harness = Harness { tick_ms: 1.0, ..Harness::default() };
    harness.start(1, "view=contest&data=patients&n=40&closed=1");
    let is_scored = |(response, model): &(Response, ViewModel)| {
        response.progress.is_some_and(|progress| progress.has_final_scores && progress.fraction < 0.5)
            && model.scores.find("page.chaser-private").is_some()
    };
    assert!(harness.run_slices(100).iter().any(is_scored));
}
