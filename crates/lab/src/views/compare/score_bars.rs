//! A panel's scores, as numbers and as bars.

use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;
use stats::evaluation::{Evaluation, Interval, Scores};
use stats::metric::Unit;

use crate::experiment::{Score, ScoreName};
use crate::figure::bars::BarScale;
use crate::i18n::{format_if, join_sentences, msg};
use crate::settings::{Part, Section};
use crate::summary::score::{
    Definition, ScoredRows, create_definition, describe_interval, describe_uncertainty, describe_undefined_metric,
};
use crate::t;
use crate::view_model::ScoreText;
use crate::views::fit_chart::{ChartFit, ChartGroup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreBars {
    pub lines: Vec<ScoreLine>,
    pub standard_error: ScoreText,
    /// Why a score is undefined.
    pub undefined_reason: String,
    /// The mean and the standard deviation of the folds' scores.
    pub spread: [ScoreText; 2],
    pub shows_spread: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreLine {
    pub name: Option<ScoreName>,
    /// A hidden line keeps its markup hook.
    pub is_hidden: bool,
    /// The CSS class that gives it its colour and shape.
    pub class: String,
    pub definition: Definition,
    pub score: ScoreText,
    pub is_final: bool,
    /// Whether it is of the model that is fitted on all rows, while the chart shows a fold.
    pub is_of_refit: bool,
    /// The ends of the bar and of the interval, in percent of the track.
    pub bar: [f64; 2],
    pub whisker: [f64; 2],
    pub interval: Option<Definition>,
}

/// The parts that contain the score `name`, apart from its panel.
pub fn list_parts(name: ScoreName) -> &'static [Part] {
    match name {
        ScoreName::Train => &[Part::TrainScore],
        ScoreName::Heldout => &[Part::TestSet],
        ScoreName::Gap => &[Part::Gap, Part::TestSet],
        ScoreName::True => &[Part::TrueScore],
        ScoreName::Baseline => &[Part::Baseline],
        ScoreName::FoldMean | ScoreName::FoldSd => &[Part::FoldSpread],
        _ => &[],
    }
}

/// Whether the true score and the baseline wait for `Section::Scores`, to leave the charts their room. A lesson's
/// step and an embed list their own parts.
pub fn folds_scores(group: &ChartGroup) -> bool {
    let (settings, config) = (&group.inputs.settings, group.split_data.config);
    let needs_room = group.axes.classifies || config.strategy.resamples || config.has_final_test();
    needs_room && settings.lesson().name.is_empty() && !settings.page().embed
}

fn is_hidden(group: &ChartGroup, name: ScoreName) -> bool {
    let is_folded = || folds_scores(group) && !group.inputs.is_expanded(Section::Scores);
    list_parts(name).iter().any(|part| group.inputs.hides(*part))
        || (matches!(name, ScoreName::True | ScoreName::Baseline) && is_folded())
}

pub fn shows_intervals(group: &ChartGroup) -> bool {
    group.inputs.settings.display().intervals && group.split_data.config.strategy.holds_out
}

/// The scale that both panels share, which covers the visible bars. It does not shrink below a `frozen` one.
pub fn compute_scale(group: &ChartGroup, fits: [&ChartFit; 2], frozen: Option<BarScale>) -> BarScale {
    use ScoreName::{Baseline, Final, Heldout, Inner, Train, True};
    let errors = fits.into_iter().filter_map(ChartFit::get_latest).flat_map(|Evaluation { scores, .. }| {
        let bounds = [scores.interval, scores.final_interval]
            .map(|interval| Some(interval.filter(|_| shows_intervals(group))?.high));
        let visible =
            [Train, Inner, Heldout, Final, True, Baseline].into_iter().filter(|name| !is_hidden(group, *name));
        visible.map(|name| name.get_error(scores)).chain(bounds)
    });
    let scale = BarScale::from_scores(&errors.flatten().collect::<Vec<_>>());
    frozen.map_or(scale, |frozen| scale.extend_to(frozen))
}

/// Each line's score, CSS class and definition.
fn list_lines(group: &ChartGroup) -> Vec<(ScoreName, &'static str, Definition)> {
    let (settings, config, metric) = (&group.inputs.settings, group.split_data.config, group.split_data.metric());
    let (held_out_class, held_out_rows) = match config.has_final_test() {
        true => ("validation", ScoredRows::Validation),
        false => ("test", if config.strategy.resamples { ScoredRows::Pooled } else { ScoredRows::Test }),
    };
    let create_line =
        |is_shown: bool, name, class, rows: ScoredRows| is_shown.then(|| (name, class, rows.to_definition(metric)));
    // Both panels get the inner score's line, so that their lines stay aligned.
    let is_tuned = settings.get_model_pair().into_iter().any(EstimatorParams::is_tuned);
    let lines = [
        create_line(true, ScoreName::Train, "train", ScoredRows::Train),
        create_line(is_tuned, ScoreName::Inner, "validation", ScoredRows::Inner),
        create_line(config.strategy.holds_out, ScoreName::Heldout, held_out_class, held_out_rows),
        config.strategy.holds_out.then(|| (ScoreName::Gap, "gap", create_definition(msg::gap, msg::gap_help))),
        create_line(config.has_final_test(), ScoreName::Final, "test", ScoredRows::FinalTest),
        create_line(!settings.is_table(), ScoreName::True, "truth", ScoredRows::Truth),
        create_line(settings.is_table() || metric.classifies(), ScoreName::Baseline, "baseline", ScoredRows::Baseline),
    ];
    lines.into_iter().flatten().collect()
}

pub fn create_score_bars(group: &ChartGroup, fit: &ChartFit, scale: BarScale) -> ScoreBars {
    let (split_data, metric, latest) = (group.split_data, group.split_data.metric(), fit.get_latest());
    let is_of_shown_model = |name: ScoreName| matches!(name, ScoreName::Final | ScoreName::True);
    let is_withheld = |name: ScoreName| is_of_shown_model(name) && split_data.is_sealed();
    // The held-out scores can be final before the training scores are.
    let is_final = |name: ScoreName| {
        fit.outcome.is_final
            || (matches!(name, ScoreName::Heldout | ScoreName::Se) && latest.is_some_and(|latest| latest.has_all_folds))
    };
    let format_score = |name: ScoreName| match latest {
        Some(_) if is_withheld(name) => ScoreText { text: t!(role_sealed), hook: None },
        _ => ScoreText::new(latest.and_then(|latest| Score::from_scores(name, metric, &latest.scores)), is_final(name)),
    };
    let to_length = |error: f64| match metric.unit {
        Unit::Magnitude => 100.0 * scale.compute_length(error),
        Unit::Fraction | Unit::Coefficient => 100.0 * metric.score(error).max(0.0),
    };
    let compute_bar = |name: ScoreName| match (name, &latest?.scores) {
        (ScoreName::Gap, scores) => Some([scores.train?, scores.heldout?].map(to_length)),
        (name, scores) => Some([0.0, to_length(name.get_error(scores)?)]),
    };
    let shows_intervals = shows_intervals(group);
    let create_line = |(name, class, definition): (ScoreName, &str, Definition)| {
        let interval = fit.get_final_scores().and_then(|scores| find_interval(name, &scores));
        let note =
            interval.filter(|_| !group.inputs.is_covered()).map(|interval| describe_uncertainty(metric, interval));
        ScoreLine {
            name: Some(name),
            is_hidden: is_hidden(group, name),
            class: class.into(),
            definition: Definition { help: join_sentences(&[definition.help, note.unwrap_or_default()]), ..definition },
            score: format_score(name),
            is_final: is_final(name),
            is_of_refit: is_of_shown_model(name) && group.fold.is_some() && split_data.split.resamples(),
            bar: widen_to_visible(compute_bar(name)),
            whisker: widen_to_visible(
                interval
                    .flatten()
                    .filter(|_| shows_intervals)
                    .map(|interval| [interval.low, interval.high].map(to_length)),
            ),
            interval: interval
                .filter(|_| shows_intervals && !is_hidden(group, name))
                .map(|interval| describe_interval(metric, interval)),
        }
    };
    let lines = list_lines(group);
    let is_undefined = |&(name, ..): &(ScoreName, &str, Definition)| {
        !matches!(name, ScoreName::Gap | ScoreName::Inner)
            && !is_withheld(name)
            && !is_hidden(group, name)
            && fit.get_final_scores().is_some_and(|scores| name.get_error(&scores).is_none())
    };
    ScoreBars {
        undefined_reason: format_if(lines.iter().any(is_undefined), || describe_undefined_metric(metric)),
        lines: lines.into_iter().map(create_line).collect(),
        standard_error: format_score(ScoreName::Se),
        spread: [ScoreName::FoldMean, ScoreName::FoldSd].map(format_score),
        shows_spread: !is_hidden(group, ScoreName::FoldMean)
            && (group.inputs.is_expanded(Section::Scores)
                || group.inputs.settings.display().table
                || !group.inputs.settings.lesson().name.is_empty()),
    }
}

/// `None` for a score that never has an interval.
fn find_interval(name: ScoreName, scores: &Scores) -> Option<Option<Interval>> {
    match name {
        ScoreName::Heldout => scores.heldout.and(Some(scores.interval)),
        ScoreName::Final => scores.final_test.and(Some(scores.final_interval)),
        _ => None,
    }
}

/// Sorts the ends, and gives a bar that is not empty a length of at least 1%.
fn widen_to_visible(ends: Option<[f64; 2]>) -> [f64; 2] {
    let widen = |[from, to]: [f64; 2]| [from.min(to).min(99.0), from.max(to).max(from.min(to) + 1.0)];
    ends.filter(|[from, to]| from != to).map(widen).unwrap_or_default()
}
