//! A panel's scores, as numbers and as bars.

use lab::i18n::msg;
use lab::settings::Side;
use lab::summary::score::create_definition;
use lab::t;
use lab::views::compare::{Body, ScoreLine};
use leptos::prelude::*;

use crate::state::{BodyStore, SettingsContext, select};
use crate::ui::widgets::{Highlighter, IntervalText, Prose, ScoreValue, Term, When, render_list};

#[component]
pub fn ScoreBars(side: Side) -> impl IntoView {
    let (settings, body, index) =
        (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context(), side.index());
    let lines = body.select(move |body| body.panels[index].scores.lines.clone());
    let select_spread = move |part: usize| body.select(move |body| body.panels[index].scores.spread[part].clone());
    let is_brief = body.select(move |body| !body.panels[index].scores.shows_spread);
    view! {
        <div class="scores">
            {render_list(lines, |line| line.class.clone(), render_line)}
            <span hidden><ScoreValue score=body.select(move |body| body.panels[index].scores.standard_error.clone()) /></span>
            <Prose class="caption reason spoiler" text=body.select(move |body| body.panels[index].scores.undefined_reason.clone()) />
            <When is=settings.slice(|settings| settings.get_split_config().strategy.resamples)>
                <div class="spread" hidden=is_brief>
                    <Term definition=signal(create_definition(msg::rounds_spread, msg::rounds_spread_help)).0 />
                    <span class="spoiler"><ScoreValue score=select_spread(0) /> " ± " <ScoreValue score=select_spread(1) /></span>
                </div>
            </When>
        </div>
    }
}

fn render_line(line: ReadSignal<ScoreLine>) -> AnyView {
    let class = line.read_untracked().class.clone();
    let render_span = |class: &'static str, get_ends: fn(&ScoreLine) -> [f64; 2]| {
        let [from, to] = [0, 1].map(|end| select(line, move |line| format!("{:.1}%", get_ends(line)[end])));
        view! { <span class=class style=("--from", from) style=("--to", to)></span> }
    };
    let is_unseen = class != "train";
    let spans = [render_span("bar spoiler", |line| line.bar), render_span("whisker spoiler", |line| line.whisker)];
    view! {
        <div class="score" hidden=select(line, |line| line.is_hidden) class:unseen=is_unseen class:partial=select(line, |line| !line.is_final)>
            <Highlighter class>
                <span class="name">
                    <i class="cell"></i>
                    <Term definition=select(line, |line| line.definition.clone()) />
                    <small hidden=select(line, |line| !line.is_of_refit)>{t!(of_refit)}</small>
                </span>
                {spans}
                <span class="value"><ScoreValue score=select(line, |line| line.score.clone()) /></span>
            </Highlighter>
        </div>
        <When is=select(line, |line| line.interval.is_some())>
            <div class="spread"><IntervalText definition=select(line, |line| line.interval.clone().unwrap_or_default()) /></div>
        </When>
    }
    .into_any()
}
