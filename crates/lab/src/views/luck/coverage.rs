//! How often a held-out score's confidence interval contains the true score, and its width by dataset size.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Interval, Outcome};
use stats::metric::{Metric, Unit};
use stats::summary::Sorted;

use crate::experiment::repeat::Repeater;
use crate::experiment::{Scope, Score, ScoreList, ScoreName, SplitDataset};
use crate::figure::scores::create_percent_axis;
use crate::figure::{Align, Axis, Figure, Ink, Mark, Pen, Swatch};
use crate::i18n::number::{format_count, format_percent};
use crate::i18n::{format_if, join_sentences};
use crate::settings::{MAX_GENERATED_ROWS, Side};
use crate::summary::score::{DASH, format_metric_value};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Block, TableRow, or_working};
use crate::views::ViewInputs;

pub const DRAWS: usize = 300;

/// The confidence interval from one dataset, and the true error of the model fitted to it.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub interval: Interval,
    pub truth: f64,
}

#[derive(Clone, Default)]
pub struct SizeCoverage {
    pub row_count: usize,
    /// The number of rows that are held out in at least one fold.
    pub held_out_count: usize,
    /// For each model, the draws that have an interval.
    pub draws: [Vec<Draw>; 2],
}

impl SizeCoverage {
    pub fn compute_coverage(&self, side: usize) -> Option<f64> {
        let draws = &self.draws[side];
        let covering_count = draws.iter().filter(|draw| draw.interval.contains(draw.truth)).count();
        (!draws.is_empty()).then(|| covering_count as f64 / draws.len() as f64)
    }

    pub fn compute_median_width(&self, side: usize) -> Option<f64> {
        Sorted::from_values(
            &self.draws[side].iter().map(|draw| draw.interval.high - draw.interval.low).collect::<Vec<_>>(),
        )
        .median()
    }
}

/// One entry per dataset size, ascending from the current row count.
#[derive(Clone, Default)]
pub struct Coverage(pub Vec<SizeCoverage>);

/// Measuring coverage requires newly generated data and a true score.
pub fn can_measure(split_data: &SplitDataset) -> bool {
    split_data.data().source.is_some()
        && split_data.dataset.ids.is_empty()
        && split_data.config.strategy.holds_out
        && !split_data.is_sealed()
}

pub fn list_sizes(row_count: usize) -> Vec<usize> {
    let mut sizes = [1, 3, 10].map(|factor| (factor * row_count).min(MAX_GENERATED_ROWS)).to_vec();
    sizes.dedup();
    sizes
}

impl Coverage {
    /// Draw i equals Compare's result for `seed` + i at the same row count.
    pub async fn measure(
        repeater: &Repeater,
        estimators: [EstimatorParams; 2],
        budget: &WorkBudget,
        draft: &dyn Fn(Self),
    ) -> Self {
        let (first, sizes) = (&repeater.first, list_sizes(repeater.first.data().row_count()));
        budget.expect_fits(sizes.iter().map(|&rows| 2 * DRAWS * first.config.fit_count(rows)).sum());
        let mut coverage =
            Self(sizes.into_iter().map(|size| SizeCoverage { row_count: size, ..SizeCoverage::default() }).collect());
        for draw in 0..DRAWS {
            for size in &mut coverage.0 {
                budget.yield_if_due(10_000 + 50 * size.row_count).await;
                let Some(dataset) =
                    repeater.definition.with_seed_offset(draw as u32).build_extended_dataset(size.row_count)
                else {
                    continue;
                };
                let Ok(split_data) = first.resplit(dataset, first.config, budget).await else { continue };
                if draw == 0 {
                    size.held_out_count = split_data.split.collect_held_out_rows().count();
                }
                let options = EvaluationOptions { final_scores: true, intervals: true, ..EvaluationOptions::default() };
                let to_draw = |outcome: Outcome| {
                    outcome.ok().and_then(|fit| Some(Draw { interval: fit.scores.interval?, truth: fit.scores.truth? }))
                };
                for (draws, outcome) in
                    size.draws.iter_mut().zip(split_data.create_evaluator(options, budget).run(&estimators).await)
                {
                    draws.extend(to_draw(outcome));
                }
            }
            if budget.take_draft_request() {
                draft(coverage.clone());
            }
        }
        coverage
    }

    pub fn list_scores(&self, metric: Metric) -> ScoreList {
        let list_side_scores = |side: Side| {
            let named_sizes = [(ScoreName::Coverage, self.0.first()), (ScoreName::LargeCoverage, self.0.last())];
            let create_score = |(name, size): (ScoreName, Option<&SizeCoverage>)| {
                Some(Score::new(name, metric, size?.compute_coverage(side.index())?))
            };
            ScoreList::with_scope(Scope::Panel(side), named_sizes.into_iter().filter_map(create_score))
        };
        Side::BOTH.into_iter().map(list_side_scores).collect()
    }
}

const MAX_PLOTTED_DRAWS: usize = 30;

fn draw_intervals(metric: Metric, coverage: &Coverage, side: usize) -> Figure {
    let center_bounds =
        |draw: &Draw| Score::compute_bounds(metric, draw.interval).map(|bound| bound - metric.score(draw.truth));
    let deviations: Vec<f64> = coverage
        .0
        .iter()
        .flat_map(|size| size.draws[side].iter().take(MAX_PLOTTED_DRAWS))
        .flat_map(center_bounds)
        .map(f64::abs)
        .collect();
    let y_limit = Sorted::from_values(&deviations).quantile(0.92).unwrap_or(1.0);
    let y = if metric.unit == Unit::Fraction {
        create_percent_axis(-y_limit, 1.3 * y_limit)
    } else {
        Axis::exact(-y_limit, 1.3 * y_limit)
    };
    let ticks = coverage
        .0
        .iter()
        .enumerate()
        .map(|(size_index, size)| (size_index as f64 + 0.5, t!(held_rows, rows = size.held_out_count)))
        .collect();
    let mut figure = Figure::new(
        Axis { ticks, ..Axis::without_ticks(0.0, coverage.0.len() as f64) },
        y.with_title(t!(axis_from_truth)),
    );
    let (mut paths, y_max) = ([Vec::new(), Vec::new()], figure.y.denormalize(0.88));
    for (size_index, size) in coverage.0.iter().enumerate() {
        for (index, draw) in size.draws[side].iter().take(MAX_PLOTTED_DRAWS).enumerate() {
            let x = size_index as f64 + 0.08 + 0.84 * index as f64 / (MAX_PLOTTED_DRAWS - 1) as f64;
            paths[usize::from(!draw.interval.contains(draw.truth))]
                .push(center_bounds(draw).map(|bound| [x, bound.min(y_max)]).into());
        }
        if let Some(share) = size.compute_coverage(side) {
            figure.add_label(
                [size_index as f64 + 0.5, figure.y.max],
                t!(callout_held, share = format_percent(share, 0)),
                Ink::Text,
                Align::Middle,
            );
        }
    }
    for (paths, (ink, text)) in
        paths.into_iter().zip([(Ink::Faint, t!(legend_holds)), (Ink::Accent, t!(legend_misses))])
    {
        figure.marks.push(Mark::Lines { paths, pen: Pen::solid(ink, 2.5) });
        figure.add_legend_entry(Swatch::Line, ink, text);
    }
    figure.add_line(vec![[figure.x.min, 0.0], [figure.x.max, 0.0]], Pen::solid(Ink::Text, 1.2));
    figure
}

fn describe_coverage(metric: Metric, coverage: &Coverage, side: usize) -> String {
    let mut measured = coverage
        .0
        .iter()
        .filter_map(|size| Some((size, size.compute_coverage(side)?, size.compute_median_width(side)?)));
    let Some((small, share, width)) = measured.next() else { return t!(interval_unmeasured) };
    let large_sentence = measured.next_back().map(|(large, share, large_width)| {
        t!(
            coverage_large,
            rows = large.held_out_count,
            share = format_percent(share, 0),
            before = format_metric_value(metric, width),
            after = format_metric_value(metric, large_width)
        )
    });
    join_sentences(&[
        t!(
            coverage_small,
            rows = small.held_out_count,
            share = format_percent(share, 0),
            draws = small.draws[side].len()
        ),
        format_if(small.draws[side].len() < DRAWS, || t!(coverage_unmeasured, draws = DRAWS - small.draws[side].len())),
        large_sentence.unwrap_or_default(),
    ])
}

/// The section, and its final scores.
pub(super) fn create_section(inputs: &ViewInputs, cache: &TaskCache, repeater: &Repeater) -> (Vec<Block>, ScoreList) {
    if !can_measure(&repeater.first) {
        return (vec![Block::Paragraph(t!(coverage_needs))], ScoreList::default());
    }
    let (metric, titles) = (repeater.first.metric(), inputs.format_titles());
    let task = cache.run((repeater.clone(), inputs.settings.get_model_pair()), async |(repeater, estimators), task| {
        Coverage::measure(&repeater, estimators, task.budget(), &|draft| task.publish(draft)).await
    });
    let cards = Block::create_model_cards(&titles, &|side, title| {
        let sentence = or_working(task.get_final().map(|coverage| describe_coverage(metric, coverage, side)));
        let figure = task.get_latest().ok().map(|coverage| draw_intervals(metric, coverage, side));
        vec![Block::Plot(inputs.create_plot(title, &sentence, figure)), Block::Paragraph(sentence)]
    });

    let sizes = task.get_final().map_or(&[][..], |coverage| &coverage.0);
    let headers = vec![t!(model), t!(points), t!(held_out_rows), t!(intervals), t!(legend_holds), t!(median_width)];
    let table = inputs.create_table(t!(section_coverage), headers, 2 * sizes.len(), &|index| {
        let (side, size) = (index / sizes.len(), &sizes[index % sizes.len()]);
        TableRow::from_iter([
            titles[side].clone(),
            format_count(size.row_count),
            format_count(size.held_out_count),
            format_count(size.draws[side].len()),
            size.compute_coverage(side).map_or(DASH.into(), |share| format_percent(share, 1)),
            size.compute_median_width(side).map_or(DASH.into(), |width| format_metric_value(metric, width)),
        ])
    });
    let blocks = vec![Block::Paragraph(t!(coverage_method, draws = DRAWS)), cards, Block::CollapsedTable(table)];
    (blocks, task.get_final().map(|coverage| coverage.list_scores(metric)).unwrap_or_default())
}
