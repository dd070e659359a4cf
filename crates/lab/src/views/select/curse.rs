//! The winner's curse: the best of many validation scores is an optimistically biased estimate.

use stats::budget::WorkBudget;
use stats::estimator::EstimatorParams;
use stats::evaluation::{Details, EvaluationOptions, Evaluator};
use stats::metric::{Metric, Scoring};
use stats::source::{Shape, Source};
use stats::splitter::Split;
use stats::summary::{argmin, extent};

use crate::experiment::SplitDataset;
use crate::figure::scores::create_percent_axis;
use crate::figure::{Axis, Figure, Fill, Glyph, Ink, Mark, Pen, Swatch, Symbol};
use crate::i18n::number::{format_count, format_percent, format_ratio};
use crate::i18n::{format_if, join_sentences};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Block, or_working};
use crate::views::ViewInputs;

pub const VALIDATION_SIZES: [usize; 3] = [5, 20, 80];

/// The number of data sets that are averaged. Only a polynomial's true error is fast to compute.
pub fn count_draws(source: Source) -> usize {
    if source.task().classifies() || source.useless > 0 { 100 } else { 1000 }
}

/// On a few rows, the bias of R² exceeds the winner's curse. The MSE selects the same winners.
pub fn select_bias_metric(metric: Metric) -> Metric {
    if metric == Metric::R2 { Metric::Mse } else { metric }
}

#[derive(Clone, Default)]
pub struct WinnersCurse {
    /// For each validation size, and for 1, 2, 3… candidates: the mean of (winner's validation error / its true error).
    pub ratios: [Vec<f64>; 3],
}

/// Runs the whole selection on fresh data sets. They start at `seed` + 1, so the sealed test on screen is not used.
pub async fn measure_optimism_bias(
    mut source: Source,
    mut scoring: Scoring,
    seed: u32,
    training_rows: usize,
    candidates: &[EstimatorParams],
    budget: &WorkBudget,
    publish_draft: &dyn Fn(WinnersCurse),
) -> WinnersCurse {
    scoring.metric = select_bias_metric(scoring.metric);
    // One visit per patient, so that the validation rows are independent.
    if let Shape::Patients(patients) = &mut source.shape {
        patients.visits = 1;
    }
    budget.expect_fits(count_draws(source) * candidates.len());
    let row_count = training_rows + VALIDATION_SIZES[2];
    let split = &Split::from_test_rows(row_count, &(training_rows..row_count).collect::<Vec<_>>());
    let (mut curse, mut counts) = (WinnersCurse::default(), [(); 3].map(|()| vec![0.0; candidates.len()]));
    for draw in 1..=count_draws(source) {
        let data = &source.generate(row_count, seed.wrapping_add(draw as u32));
        budget.yield_if_due(10_000 + 50 * row_count).await;
        let options = EvaluationOptions { final_scores: true, details: true, ..EvaluationOptions::default() };
        let fitted: Vec<_> =
            Evaluator { data, split, scoring, options, budget }.run(candidates).await.into_iter().flatten().collect();
        for ((size, means), counts) in VALIDATION_SIZES.into_iter().zip(&mut curse.ratios).zip(&mut counts) {
            let validation = training_rows..training_rows + size;
            let compute_error = |details: &Details| {
                let predicted: Vec<f64> = validation.clone().filter_map(|row| details.prediction(row)).collect();
                scoring.compute_error(
                    &predicted,
                    details.probabilities.values.get(..size).unwrap_or_default(),
                    &data.y[validation.clone()],
                )
            };
            let errors: Vec<Option<f64>> = fitted.iter().map(|fit| compute_error(&fit.details)).collect();
            means.resize(if draw == 1 { fitted.len() } else { means.len() }, 1.0);
            for (last_index, mean) in means.iter_mut().enumerate() {
                // An undefined metric has no winner. A true error of 0 has no optimism bias, so its ratio is 1.
                let winner = argmin(errors.iter().copied().take(last_index + 1));
                if let Some((error, true_error)) =
                    winner.and_then(|winner| errors[winner].zip(fitted[winner].scores.truth))
                {
                    counts[last_index] += 1.0;
                    *mean += (if true_error > 0.0 { error / true_error } else { 1.0 } - *mean) / counts[last_index];
                }
            }
        }
        if budget.take_draft_request() {
            publish_draft(curse.clone());
        }
    }
    curse
}

fn draw_optimism(curse: &WinnersCurse) -> Figure {
    let (low, high) = extent(&curse.ratios.concat());
    let candidate_count = curse.ratios[0].len();
    let ticks = (1..=candidate_count).map(|candidates| (candidates as f64, format_count(candidates))).collect();
    let x = Axis { ticks, ..Axis::without_ticks(0.5, candidate_count as f64 + 0.5) }.with_title(t!(candidates));
    let mut figure = Figure::new(x, create_percent_axis((1.0 - high).min(0.0), 1.0 - low).with_title(t!(flattery)));
    let styles = [(Glyph::Triangle, Ink::Validation), (Glyph::Square, Ink::Text), (Glyph::Cross, Ink::Accent)];
    for ((ratios, rows), (glyph, ink)) in curse.ratios.iter().zip(VALIDATION_SIZES).zip(styles) {
        let at: Vec<_> = ratios.iter().enumerate().map(|(index, ratio)| [index as f64 + 1.0, 1.0 - ratio]).collect();
        figure.add_line(at.clone(), Pen::solid(ink, 2.0));
        figure.add_export_entry(Swatch::Glyph(glyph, Fill::Solid), ink, t!(validation_rows, rows = rows));
        figure.add_line_callout(&at, t!(validation_rows, rows = rows), ink);
        figure.marks.push(Mark::Points { at, symbol: Symbol::new(glyph, ink, 4.2) });
    }
    figure
}

fn describe_optimism(curse: &WinnersCurse) -> String {
    let [small_ratios, _, large_ratios] = &curse.ratios;
    let (Some(small), Some(large)) = (small_ratios.last(), large_ratios.last()) else { return t!(nothing_fits) };
    t!(
        curse_sentence,
        candidates = small_ratios.len(),
        few = VALIDATION_SIZES[0],
        small = format_ratio(*small),
        many = VALIDATION_SIZES[2],
        large = format_ratio(*large),
    )
}

pub(super) fn create_section(inputs: &ViewInputs, cache: &TaskCache, split_data: &SplitDataset) -> Vec<Block> {
    let Some(source) = split_data.data().stationary_source() else { return vec![Block::Paragraph(t!(needs_truth))] };
    let (settings, metric) = (&inputs.settings, split_data.metric());
    let input = (
        source,
        split_data.scoring,
        settings.data().seed,
        split_data.split.train_rows(0).count(),
        settings.get_task_kind(),
    );
    let task = cache.run_supplementary(input, async |(source, scoring, seed, row_count, task_kind), task| {
        measure_optimism_bias(
            source,
            scoring,
            seed,
            row_count,
            &task_kind.list_fast_candidates(),
            task.budget(),
            &|draft| task.publish(draft),
        )
        .await
    });
    let sentence = or_working(task.get_final().map(describe_optimism));
    let plot = inputs.create_plot("", &sentence, task.get_latest().ok().map(draw_optimism));
    let method = join_sentences(&[
        t!(curse_method, draws = count_draws(source)),
        format_if(select_bias_metric(metric) != metric, || t!(curse_by_mse)),
    ]);
    let headers = [t!(candidates)].into_iter().chain(VALIDATION_SIZES.map(|rows| t!(validation_rows, rows = rows)));
    let table = task.get_final().map(|WinnersCurse { ratios }| {
        inputs.create_table(t!(flattery), headers.collect(), ratios[0].len(), &|index| {
            [format_count(index + 1)]
                .into_iter()
                .chain(ratios.iter().map(|ratios| format_percent(1.0 - ratios[index], 1)))
                .collect()
        })
    });
    let cards = Block::Cards(vec![vec![Block::Plot(plot)]]);
    vec![Block::Paragraph(sentence), cards, Block::Caption(method), Block::CollapsedTable(table.unwrap_or_default())]
}
