//! Compare: two models on the same points.

mod charts;
pub mod class_coverage;
mod classes;
pub mod confusion;
pub mod evidence;
mod parameters;
mod probability_figures;
pub mod role_grid;
mod score_bars;
mod script;
mod split_diagram;
pub mod summary;
mod tables;
mod tree_diagram;
pub mod verdict;
pub mod verdict_text;

pub use classes::{ClassCards, CountLine, ThresholdStrip};
pub use score_bars::{ScoreBars, ScoreLine};
pub(super) use script::{select_rows, write_script};
use serde::{Deserialize, Serialize};
pub use split_diagram::{FoldCell, FoldLine, FoldTable, InnerFolds, SingleSplit};
use stats::evaluation::Evaluation;
use stats::metric::Unit;

use crate::experiment::fit::MAX_OVERLAID;
use crate::experiment::leakage::LeakageWarning;
use crate::experiment::{Scope, Score, ScoreList, ScoreName, SplitDataset};
use crate::figure::Layout;
use crate::figure::fit::MAX_DRAWN_POINTS;
use crate::i18n::{format_if, join_non_empty, join_sentences, msg};
use crate::settings::{Key, KeySet, ModelSlot, Part, Settings, Side, TaskKind, create_choice};
use crate::summary::names;
use crate::summary::score::{describe_direction, format_error_as_score};
use crate::t;
use crate::task::{Pending, TaskCache, TaskResult};
use crate::view_model::{Block, Plot, Scales, ScoreText, Summary, ViewModel};
use crate::views::compare::class_coverage::ClassCoverage;
use crate::views::compare::confusion::list_count_scores;
use crate::views::compare::verdict_text::VerdictText;
use crate::views::descriptor::find_hidden;
use crate::views::fit_chart::{ChartFit, ChartGroup};
use crate::views::{Incomplete, View, ViewBody, ViewDescriptor, ViewInputs};

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    list_tested_models: |settings| settings.get_model_pair().map(Some).into(),
    chart_models: [Some(ModelSlot::A), Some(ModelSlot::B)],
    has_model_panels: true,
    shows_probabilities: true,
    find_hiding_part,
    ..ViewDescriptor::new(create_choice("compare", msg::view_compare, msg::compare_question), list_keys)
};

fn list_keys(settings: &Settings) -> KeySet {
    let (config, task_kind) = (settings.get_split_config(), settings.get_task_kind());
    (settings.list_experiment_keys().with(&[Key::A, Key::B, Key::Table]))
        .with_if(task_kind == TaskKind::Classification, &[Key::Threshold])
        .with_if(task_kind != TaskKind::MultipleRegression, &[Key::Zoom, Key::Errors])
        .with_if(task_kind == TaskKind::SimpleRegression, &[Key::Equation, Key::Squares])
        .with_if(task_kind == TaskKind::SimpleRegression && config.strategy.resamples, &[Key::Overlay])
        .with_if(parameters::has_parameters(settings) && !parameters::needs_parameters(settings), &[Key::Coefficients])
        .with_if(config.strategy.resamples, &[Key::Round])
        .with_if(config.strategy.holds_out, &[Key::Intervals])
        .with_if(!settings.is_table() && settings.data().useless == 0, &[Key::Truth])
        .with_if(!config.keeps_groups(), &[Key::Edit, Key::Edits])
}

fn find_hiding_part(scope: Scope, name: ScoreName, hidden: &[Part]) -> Option<Part> {
    let hiding_summary = find_hidden(&[Part::Answer, Part::Strip], hidden);
    match (scope, name) {
        // The confusion matrices are outside the panels.
        _ if name.is_confusion_count() => None,
        (Scope::Panel(side), _) => find_hidden(&[&[Part::Panel(side)], score_bars::list_parts(name)].concat(), hidden),
        // A student can subtract the two panels' scores.
        (Scope::Both, ScoreName::Difference) => hiding_summary.and(find_hidden(&Side::BOTH.map(Part::Panel), hidden)),
        (Scope::Both, _) => hiding_summary,
        (Scope::Degree(_) | Scope::Page, _) => None,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub panels: [Panel; 2],
    /// On a narrow screen, both fits in one chart, where they are curves.
    pub shared_plot: Option<Plot>,
    /// Whether the charts are of held-out errors, and so reveal the answer.
    pub charts_reveal_answer: bool,
    /// The paired difference and its standard error.
    pub difference: [ScoreText; 2],
    /// The paired interval as a sentence, while intervals are shown.
    pub paired_interval: String,
    /// Whether `Section::Scores` has a score that is otherwise folded away.
    pub has_folded_scores: bool,
    /// The split diagram is one of these two.
    pub single_split: SingleSplit,
    pub fold_table: FoldTable,
    /// Notes on the points and folds that the charts omit.
    pub remark: String,
    pub classes: ClassCards,
    /// The coefficients or the tree of each model.
    pub parameters: Vec<Block>,
    pub tables: Vec<Block>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub plot: Plot,
    pub tag: String,
    /// The held-out score, for the button that shows this panel's chart on a narrow screen.
    pub held_out_text: String,
    pub equation: String,
    /// The chart's squared residuals, as a written mean.
    pub square_mean: String,
    pub scores: ScoreBars,
    pub threshold: ThresholdStrip,
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    build_view_model(inputs, cache, parameters::create_cards)
}

/// Whether [`compute_in_page`] gives the whole view model.
pub fn can_compute_in_page(settings: &Settings) -> bool {
    settings.view() == View::Compare && !parameters::shows_parameters(settings)
}

/// Leaves out the coefficients and the trees' diagrams, so that their code stays out of the page's module.
pub fn compute_in_page(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    build_view_model(inputs, cache, |_, _| Vec::new())
}

fn build_view_model(
    inputs: &ViewInputs,
    cache: &TaskCache,
    create_cards: fn(&ChartGroup, [&ChartFit; 2]) -> Vec<Block>,
) -> Result<ViewModel, Incomplete> {
    let (settings, split_data) = (&inputs.settings, &inputs.load_split(cache)?);
    let (group, metric) = (&ChartGroup::new(inputs, cache, split_data), split_data.metric());
    let [a, b] = settings.get_model_pair().map(|params| group.fit(params));
    let fits = [&a, &b];
    let coverage = group.axes.classifies.then(|| {
        cache.run(split_data.clone().with_default_threshold(), async |split_data, task| {
            ClassCoverage::compute(&split_data, task.budget()).await
        })
    });
    let warning = cache
        .run_supplementary((split_data.clone(), settings.get_model_pair()), async |(split_data, estimators), task| {
            LeakageWarning::compute(&split_data, estimators, task.budget()).await
        });
    let create_summary = || -> Result<Summary, Pending> {
        let (outcomes, coverage) = (
            [a.outcome.get_final()?, b.outcome.get_final()?],
            coverage.as_ref().map(TaskResult::get_final).transpose()?,
        );
        Ok(summary::summarize_outcomes(
            split_data,
            settings.get_model_pair(),
            outcomes,
            coverage,
            *warning.get_final()?,
        ))
    };

    let difference = a.get_final().zip(b.get_final()).and_then(|(a, b)| b.compute_difference(a));
    let lacking =
        coverage.as_ref().and_then(|coverage| Some(coverage.get_final().ok()?.shares.count_incomplete_sets(metric)));
    let scores: ScoreList = (Side::BOTH.into_iter().zip(fits))
        .filter_map(|(side, fit)| Some(list_scores(side, split_data, fit.get_final()?)))
        .chain([ScoreList::with_scope(
            Scope::Both,
            difference.into_iter().flat_map(|difference| Score::from_difference(metric, difference)),
        )])
        .chain([ScoreList::with_scope(Scope::Page, lacking)])
        .collect();

    let bars = score_bars::compute_scale(group, fits, inputs.display.frozen_scales.bars);
    let shows_both = !Side::BOTH.into_iter().any(|side| inputs.hides(Part::Panel(side)));
    let shares_chart =
        inputs.display.is_narrow && shows_both && group.axes.layout == Layout::Curve && !group.axes.classifies;
    let shows_equation = settings.display().equation && settings.is_key_active(Key::Equation);
    let create_panel = |side: Side| {
        let fit = fits[side.index()];
        Panel {
            plot: if shares_chart { Plot::default() } else { charts::create_panel_plot(group, side, fit, None) },
            tag: names::format_tag(fit.params, settings.get_task_kind()),
            held_out_text: fit
                .get_final_scores()
                .and_then(|scores| scores.heldout)
                .filter(|_| !inputs.hides(Part::Scores) && !inputs.hides(Part::TestSet))
                .map(|error| format_error_as_score(metric, error))
                .unwrap_or_default(),
            equation: format_if(shows_equation, || fit.describe_parameters()),
            square_mean: charts::format_square_mean(fit),
            scores: score_bars::create_score_bars(group, fit, bars),
            threshold: classes::create_threshold_strip(group, fit).unwrap_or_default(),
        }
    };
    let (split_line, fold_table) = split_diagram::create_split_diagram(group, fits);
    let body = Body {
        panels: Side::BOTH.map(create_panel),
        shared_plot: shares_chart.then(|| charts::create_shared_plot(group, fits)),
        charts_reveal_answer: matches!(group.axes.layout, Layout::Wide(_)),
        difference: [ScoreName::Difference, ScoreName::Se]
            .map(|name| ScoreText::new(scores.get(Scope::Both, name), true)),
        // Under a split that leaks, the interval cannot be trusted either.
        paired_interval: (a.get_final().zip(b.get_final()))
            .filter(|_| {
                score_bars::shows_intervals(group)
                    && shows_both
                    && difference.is_some()
                    && matches!(warning.get_final(), Ok(None))
            })
            .map(|(a, b)| {
                let names = names::format_subjects(settings.get_model_pair(), settings.get_task_kind());
                VerdictText { split_data, names }
                    .describe_interval(evidence::compute_paired_interval(split_data, [a, b]))
            })
            .unwrap_or_default(),
        has_folded_scores: score_bars::folds_scores(group),
        single_split: split_line,
        fold_table,
        remark: join_sentences(&[
            classes::describe_pooling(group),
            classes::describe_threshold_effects(group, fits),
            format_if(split_data.data().row_count() > MAX_DRAWN_POINTS, || t!(points_thinned)),
            format_if(group.has_overlay && split_data.split.fold_count() > MAX_OVERLAID, || {
                t!(overlay_sampled, shown = MAX_OVERLAID)
            }),
        ]),
        classes: coverage.as_ref().map(|coverage| classes::create_cards(group, fits, coverage)).unwrap_or_default(),
        parameters: if parameters::shows_parameters(settings) { create_cards(group, fits) } else { Vec::new() },
        tables: if settings.display().table { tables::create_tables(group, fits) } else { Vec::new() },
    };

    let is_logarithmic = bars.is_logarithmic() && metric.unit == Unit::Magnitude;
    let base = inputs.create_base_model(cache, split_data);
    Ok(ViewModel {
        summary: Summary {
            question: summary::format_question(split_data),
            aside: join_non_empty(&[describe_direction(metric), format_if(is_logarithmic, || t!(log_scale))], " · "),
            ..create_summary().unwrap_or_else(|_| Summary::new(t!(working)))
        },
        notes: join_sentences(&[base.notes, describe_layout(group)]),
        scores,
        tested: group.identify_tested(&fits),
        final_test_status: inputs.describe_final_test(split_data),
        scales: Scales { bars: Some(bars), ..group.get_scales() },
        body: body.into_body(),
        ..base
    })
}

fn list_scores(side: Side, split_data: &SplitDataset, evaluation: &Evaluation) -> ScoreList {
    let scope = Scope::Panel(side);
    let counts = split_data
        .data()
        .task
        .classifies()
        .then(|| list_count_scores(split_data.scoring, &evaluation.details.confusion));
    let scores = ScoreList::from_scores(scope, &ScoreName::EVALUATION_SCORES, split_data.metric(), &evaluation.scores);
    [scores, ScoreList::with_scope(scope, counts.into_iter().flatten())].into_iter().collect()
}

/// Explains why the charts do not show the features.
fn describe_layout(group: &ChartGroup) -> String {
    match group.axes.layout {
        Layout::Wide(..3) if !group.split_data.data().kinds.is_complete_numeric() => t!(prepared_note),
        Layout::Wide(features) => t!(wide_note, features = features),
        Layout::Curve | Layout::Plane => String::new(),
    }
}
