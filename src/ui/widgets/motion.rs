//! Carries a chart from one figure to the next, where the change is worth watching.

use std::sync::Arc;

use lab::figure::Figure;
use leptos::prelude::*;

const DURATION_MS: f64 = 320.0;
/// Among more points than this, no single one can be followed.
const MAX_POINTS: usize = 400;

/// What a chart remembers between two paints.
#[derive(Default)]
pub struct Motion {
    cue: Option<u64>,
    last: Option<Arc<Figure>>,
    /// The figure that is being left, and when.
    leaving: Option<(Arc<Figure>, f64)>,
}

impl Motion {
    /// The figure to paint in place of `figure`, if it is still on its way. A change of `cue` sets it off.
    pub fn advance(&mut self, figure: &Arc<Figure>, cue: u64, now_ms: f64) -> Option<Figure> {
        let last =
            std::mem::replace(&mut self.last, (figure.hit_points.len() <= MAX_POINTS).then(|| Arc::clone(figure)));
        if self.cue.replace(cue).is_some_and(|before| before != cue) {
            self.leaving = last.map(|last| (last, now_ms));
        }
        self.leaving
            .take_if(|(from, start)| now_ms - *start >= DURATION_MS || (&from.x, &from.y) != (&figure.x, &figure.y));
        let (from, start) = self.leaving.as_ref()?;
        // It starts a frame in and slows down, so that the change shows at once.
        let left = 1.0 - (now_ms - start + 16.0) / (DURATION_MS + 16.0);
        Some(figure.interpolate_from(from, 1.0 - left * left))
    }
}

/// Runs the calling effect again at the next frame.
pub fn ask_for_frame(frame: Trigger) {
    frame.track();
    request_animation_frame(move || frame.notify());
}
