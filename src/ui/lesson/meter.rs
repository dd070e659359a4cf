//! The score that a step is about, beside its goal.

use lab::i18n::number::format_compact;
use lab::lesson::Meter;
use lab::t;
use lab::views::compare::Body;
use leptos::prelude::*;

use crate::state::{BodyStore, select};

/// The goal's position along the track, from 0 to 1.
const GOAL_FRACTION: f64 = 0.4;

#[component]
pub fn ScoreMeter(meter: Meter) -> impl IntoView {
    let (body, index) = (BodyStore::<Body>::from_context(), meter.side.index());
    let line = body.select(move |body| {
        body.panels[index].scores.lines.iter().find(|line| line.name == Some(meter.name)).cloned().unwrap_or_default()
    });
    let render_track = move |goal: f64| {
        let compute_fraction = move |(_, value): (_, f64)| (GOAL_FRACTION * value / goal).clamp(0.0, 1.0);
        let filled = select(line, move |line| line.score.hook.map_or(0.0, compute_fraction).to_string());
        view! {
            <div class="track" style=("--filled", filled) style=("--goal", GOAL_FRACTION.to_string())>
                <span class="caption">{t!(meter_goal, goal = format_compact(goal, 6))}</span>
            </div>
        }
    };
    view! {
        <div class="meter" translate="no">
            <p class="caption">{body.select(move |body| body.panels[index].square_mean.clone())}</p>
            <div class=select(line, |line| line.class.clone())>
                <p role="status">
                    <span>{select(line, |line| line.definition.label.clone())}</span> " "
                    <b>{select(line, |line| line.score.text.clone())}</b>
                </p>
                {meter.goal.filter(|goal| *goal > 0.0).map(render_track)}
            </div>
        </div>
    }
}
