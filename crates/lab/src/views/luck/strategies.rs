//! Compares the split strategies' error estimates over the same repeats.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Outcome};
use stats::metric::Metric;
use stats::splitter::{SplitConfig, Strategy};
use stats::summary::argmin;

use crate::experiment::lead::beats;
use crate::experiment::repeat::Repeater;
use crate::figure::scores::{create_row_axis, create_score_axis, get_row_y};
use crate::figure::{Figure, Ink, Mark, Pen, Swatch};
use crate::i18n::number::{format_count, format_percent};
use crate::i18n::{format_if, join_sentences, quote_text};
use crate::settings::Vary;
use crate::summary::score::{DASH, ScoredRows, describe_missing_scores, format_metric_value, format_score_or_dash};
use crate::summary::{names, score};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Block, Table, or_working};
use crate::views::ViewInputs;
use crate::views::luck::repeats::{REPEATS, RepeatErrors};

pub const COMPARED_STRATEGIES: [Strategy; 4] =
    [Strategy::Holdout, Strategy::Subsample, Strategy::KFold, Strategy::LeaveOneOut];

#[derive(Clone, Default)]
pub struct StrategyComparison {
    /// In the order of [`COMPARED_STRATEGIES`].
    pub estimates: [RepeatErrors; 4],
    /// The number of fits per estimate of one model.
    pub fit_counts: [usize; 4],
    /// Whether the strategy gives the same estimate in every repeat.
    pub is_constant: [bool; 4],
    /// The true errors of the models fitted on all rows, which is what the strategies try to estimate.
    pub true_errors: RepeatErrors,
}

impl StrategyComparison {
    /// The indices of the strategies with the smallest interquartile range, ties included. Skips constant estimates.
    pub fn find_most_stable(&self, side: usize) -> Vec<usize> {
        let widths = [0, 1, 2, 3].map(|index| {
            self.estimates[index].to_sorted(side).interquartile_range().filter(|_| !self.is_constant[index])
        });
        let Some(min_width) = argmin(widths).and_then(|index| widths[index]) else { return Vec::new() };
        (0..widths.len()).filter(|&index| widths[index].is_some_and(|width| !beats(min_width, width))).collect()
    }
}

/// Every strategy uses all the rows, so this must not run while the final test is sealed.
pub async fn compare_strategies(
    repeater: &Repeater,
    estimators: [EstimatorParams; 2],
    budget: &WorkBudget,
    draft: &dyn Fn(StrategyComparison),
) -> StrategyComparison {
    let unit_count =
        repeater.first.data().unit_count(SplitConfig { strategy: Strategy::LeaveOneOut, ..repeater.first.config });
    let configs = COMPARED_STRATEGIES.map(|strategy| SplitConfig { strategy, seal: false, ..repeater.first.config });
    let mut comparison = StrategyComparison {
        fit_counts: configs.map(|config| config.fit_count(unit_count) - usize::from(config.strategy.resamples)),
        is_constant: configs.map(|config| repeater.vary == Vary::Split && !config.is_random()),
        ..StrategyComparison::default()
    };
    let count_runs = |index: usize| if comparison.is_constant[index] { 1 } else { REPEATS };
    budget.expect_fits((0..4).map(|index| 2 * count_runs(index) * configs[index].fit_count(unit_count)).sum());
    let mut outcomes: [Vec<Outcome>; 4] = Default::default();
    for repeat in 0..REPEATS {
        let (dataset, state) = repeater.draw_dataset(repeat, budget).await;
        for (index, config) in configs.into_iter().enumerate() {
            if repeat == 0 || !comparison.is_constant[index] {
                let options =
                    EvaluationOptions { final_scores: config.strategy.leaves_one_out, ..EvaluationOptions::HELD_OUT };
                outcomes[index] = match repeater
                    .first
                    .resplit(dataset.clone(), SplitConfig { random_state: state, ..config }, budget)
                    .await
                {
                    Ok(split_data) => split_data.create_evaluator(options, budget).run(&estimators).await,
                    Err(_) => Vec::new(),
                };
            }
            comparison.estimates[index].push_outcomes(&outcomes[index], |scores| scores.heldout);
        }
        comparison.true_errors.push_outcomes(&outcomes[3], |scores| scores.truth);
        if budget.take_draft_request() {
            draft(comparison.clone());
        }
    }
    comparison
}

const QUANTILES: [f64; 5] = [0.1, 0.25, 0.5, 0.75, 0.9];

fn draw_spreads(metric: Metric, comparison: &StrategyComparison, side: usize) -> Figure {
    let compute_quantiles = |errors: &RepeatErrors, side: usize| {
        let sorted = errors.to_sorted(side);
        sorted.median().map(|median| QUANTILES.map(|level| sorted.quantile(level).unwrap_or(median)))
    };
    let lines: Vec<&RepeatErrors> = comparison.estimates.iter().chain([&comparison.true_errors]).collect();
    let all_quantiles: Vec<f64> = lines
        .iter()
        .flat_map(|errors| [compute_quantiles(errors, 0), compute_quantiles(errors, 1)])
        .flatten()
        .flatten()
        .collect();
    let mut labels: Vec<String> = COMPARED_STRATEGIES.map(names::format_strategy).into();
    let truth = compute_quantiles(&comparison.true_errors, side);
    labels.extend(truth.map(|_| score::ScoredRows::Truth.format_label(metric)));
    let mut figure = Figure::new(create_score_axis(metric, &all_quantiles), create_row_axis(labels));
    if let Some([_, _, median, ..]) = truth {
        let x = metric.score(median);
        figure.add_line(vec![[x, figure.y.min], [x, figure.y.max]], Pen::dashed(Ink::Muted));
    }
    for (index, errors) in lines.into_iter().enumerate() {
        let Some(quantiles) = compute_quantiles(errors, side) else { continue };
        let [low, q1, median, q3, high] = quantiles.map(|error| figure.x.clamp(metric.score(error)));
        let (y, ink) = (get_row_y(index), if index < COMPARED_STRATEGIES.len() { Ink::Test } else { Ink::Muted });
        figure.add_line(vec![[low, y], [high, y]], Pen::solid(ink, 1.5));
        figure.marks.push(Mark::Boxes { corners: vec![[[q1, y - 0.22], [q3, y + 0.22]]], ink, opacity: 0.45 });
        figure.add_line(vec![[median, y - 0.3], [median, y + 0.3]], Pen::solid(Ink::Text, 2.5));
    }
    figure.nearest_along = Some(1);
    figure.add_legend_entry(Swatch::Line, Ink::Text, t!(legend_median));
    figure.add_legend_entry(Swatch::Area, Ink::Test, t!(legend_middle_half));
    figure.add_legend_entry(Swatch::Line, Ink::Test, t!(legend_middle_most));
    figure
}

pub fn describe_strategies(metric: Metric, comparison: &StrategyComparison, names: [String; 2]) -> String {
    let format_win_share = |(strategy, errors): (_, &RepeatErrors)| {
        let (strategy, share) = (names::format_strategy(strategy), format_percent(errors.compute_win_share(0)?, 0));
        Some(match errors.compute_tie_share() {
            ..0.005 => t!(strategy_share, strategy = strategy, share = share),
            ties => t!(strategy_share_tied, strategy = strategy, share = share, tied = format_percent(ties, 0)),
        })
    };
    let win_shares: Vec<String> =
        COMPARED_STRATEGIES.into_iter().zip(&comparison.estimates).filter_map(format_win_share).collect();
    let format_strategies = |indices: Vec<usize>| {
        indices
            .iter()
            .map(|index| quote_text(&names::format_strategy(COMPARED_STRATEGIES[*index])))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let fixed: Vec<usize> = (0..COMPARED_STRATEGIES.len()).filter(|index| comparison.is_constant[*index]).collect();
    let describe_most_stable = |side: usize| match (comparison.find_most_stable(side), names[side].clone()) {
        (indices, _) if indices.is_empty() => String::new(),
        (indices, model) if fixed.is_empty() => {
            t!(strategies_steadiest, model = model, strategies = format_strategies(indices))
        }
        (indices, model) => t!(strategies_steadiest_other, model = model, strategies = format_strategies(indices)),
    };
    let spread = join_sentences(&[describe_most_stable(0), describe_most_stable(1)]);
    if win_shares.is_empty() && spread.is_empty() {
        return describe_missing_scores(metric);
    }
    join_sentences(&[
        format_if(!win_shares.is_empty(), || t!(strategies_pick, model = names[0], shares = win_shares.join("; "))),
        format_if(!fixed.is_empty(), || t!(strategies_fixed, strategies = format_strategies(fixed.clone()))),
        spread,
    ])
}

pub(super) fn create_section(inputs: &ViewInputs, cache: &TaskCache, repeater: &Repeater) -> Vec<Block> {
    if repeater.first.is_sealed() {
        return vec![Block::Paragraph(t!(strategies_sealed))];
    }
    let (metric, estimators, titles) =
        (repeater.first.metric(), inputs.settings.get_model_pair(), inputs.format_titles());
    let task = cache.run_supplementary((repeater.clone(), estimators), async |(repeater, estimators), task| {
        compare_strategies(&repeater, estimators, task.budget(), &|draft| task.publish(draft)).await
    });
    let subjects = names::format_subjects(estimators, inputs.settings.get_task_kind());
    let sentence = or_working(task.get_final().map(|comparison| describe_strategies(metric, comparison, subjects)));
    let cards = Block::create_model_cards(&titles, &|side, title| {
        let figure = task.get_latest().ok().map(|comparison| draw_spreads(metric, comparison, side));
        vec![Block::Plot(inputs.create_plot(title, &sentence, figure))]
    });
    let note = format_if(repeater.first.dataset.has_time(), || t!(strategies_shuffle_time));
    let table = task.get_final().map(|comparison| create_table(inputs, comparison, metric)).unwrap_or_default();
    vec![Block::Paragraph(sentence), Block::Note(note), cards, Block::Table(table)]
}

fn create_table(inputs: &ViewInputs, comparison: &StrategyComparison, metric: Metric) -> Table {
    let titles = inputs.format_titles();
    let mut headers = vec![t!(split), t!(column_of, model = titles[0], column = t!(wins)), t!(cost_in_fits)];
    for model in titles {
        headers.extend(
            [t!(legend_median), t!(legend_middle_half)].map(|column| t!(column_of, model = model, column = column)),
        );
    }
    let row_count = COMPARED_STRATEGIES.len() + usize::from(comparison.true_errors.compute_win_share(0).is_some());
    inputs.create_table(t!(strategies_table), headers, row_count, &|index| {
        let errors = comparison.estimates.get(index).unwrap_or(&comparison.true_errors);
        let mut cells = vec![
            COMPARED_STRATEGIES
                .get(index)
                .map_or_else(|| ScoredRows::Truth.format_label(metric), |strategy| names::format_strategy(*strategy)),
            errors.compute_win_share(0).map_or(DASH.into(), |share| format_percent(share, 1)),
            comparison.fit_counts.get(index).map_or(DASH.into(), |cost| format_count(*cost)),
        ];
        for sorted in [0, 1].map(|side| errors.to_sorted(side)) {
            cells.push(format_score_or_dash(metric, sorted.median()));
            cells.push(sorted.interquartile_range().map_or(DASH.into(), |width| format_metric_value(metric, width)));
        }
        cells.into_iter().collect()
    })
}
