//! The split diagram: one line of roles for a single cut, or a table with a line for each fold.

use serde::{Deserialize, Serialize};
use stats::estimator::Tuning;

use crate::experiment::SplitDataset;
use crate::experiment::classes::count_held_out_rarest;
use crate::experiment::leakage::find_overlapping_groups;
use crate::experiment::repeat::RepeatError;
use crate::i18n::{format_if, join_non_empty, strip_markup};
use crate::settings::Section;
use crate::summary::score::{format_error_as_score, format_score_or_dash};
use crate::summary::{classes, leakage, names};
use crate::t;
use crate::views::compare::role_grid::{RoleGrid, Run, shows_groups};
use crate::views::compare::score_bars::folds_scores;
use crate::views::fit_chart::{ChartFit, ChartGroup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SingleSplit {
    pub counts: String,
    pub runs: Vec<Run>,
    /// The row of each cell.
    pub rows: Vec<usize>,
    pub groups: String,
    /// Whether the Luck view can repeat this experiment.
    pub can_repeat: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FoldTable {
    pub caption: String,
    /// The header of the column that counts the rarest class.
    pub rarest_class: String,
    pub lines: Vec<FoldLine>,
    /// The label of the next-page button, and the number of the fold that it shows.
    pub next_page: Option<(String, usize)>,
    pub refit_label: String,
    /// The CSS class of the held-out role.
    pub score_class: String,
    /// Each model's score over all folds.
    pub pooled: [FoldCell; 2],
    /// Whether a short window may show the roles alone. Groups, copy counts and inner folds need the full height.
    pub can_shrink: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FoldLine {
    /// One-based.
    pub number: usize,
    pub is_current: bool,
    pub runs: Vec<Run>,
    pub description: String,
    /// How many held-out rows have the rarest class.
    pub rarest_share: String,
    pub lacks_rarest: bool,
    pub cells: [FoldCell; 2],
    pub inner: Option<InnerFolds>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FoldCell {
    /// The size that a tuned model chose.
    pub chosen_size: String,
    pub score: String,
}

/// The inner folds on which a tuned model selects its size, and each model's best score on them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InnerFolds {
    pub lines: Vec<Vec<Run>>,
    pub best_scores: [String; 2],
}

/// The `SingleSplit` is empty under resampling, and the `FoldTable` is empty otherwise.
pub fn create_split_diagram(group: &ChartGroup, fits: [&ChartFit; 2]) -> (SingleSplit, FoldTable) {
    let (split_data, resamples) = (group.split_data, group.split_data.split.resamples());
    let column_count = if group.inputs.display.is_narrow || !resamples { 20 } else { 40 };
    let mut grid = RoleGrid::from_fold(split_data, group.fold.unwrap_or(0), column_count);
    if resamples {
        return (SingleSplit::default(), create_fold_table(group, fits, &grid));
    }
    let single_split = SingleSplit {
        counts: names::format_role_counts(split_data, 0),
        runs: grid.lines.pop().unwrap_or_default(),
        rows: grid.rows,
        groups: format_if(shows_groups(split_data), || describe_groups(split_data, 0)),
        can_repeat: RepeatError::detect(split_data, group.inputs.settings.get_varied_seed()).is_none(),
    };
    (single_split, FoldTable::default())
}

fn create_fold_table(group: &ChartGroup, fits: [&ChartFit; 2], grid: &RoleGrid) -> FoldTable {
    let (split_data, metric, fold_count) =
        (group.split_data, group.split_data.metric(), group.split_data.split.fold_count());
    let create_line = |(fold, runs): (usize, &Vec<Run>)| {
        let scores = fits.map(|fit| {
            fit.get_final().and_then(|evaluation| evaluation.details.folds.get(fold).copied()).unwrap_or_default()
        });
        let (rarest, is_current) = (count_held_out_rarest(split_data, fold), group.fold == Some(fold));
        let format_best = |tuning: Tuning| t!(inner_best, score = format_error_as_score(metric, tuning.inner_error));
        FoldLine {
            number: fold + 1,
            is_current,
            runs: runs.clone(),
            description: describe_fold(split_data, fold),
            rarest_share: rarest.map(|[count, total]| t!(some_of, some = count, all = total)).unwrap_or_default(),
            lacks_rarest: matches!(rarest, Some([0, _])),
            cells: scores.map(|score| FoldCell {
                chosen_size: score
                    .tuning
                    .map(|tuning| names::format_complexity(tuning.best_params))
                    .unwrap_or_default(),
                score: format_score_or_dash(metric, score.heldout),
            }),
            inner: (is_current && fits.iter().any(|fit| fit.params.is_tuned())).then(|| InnerFolds {
                lines: grid.create_inner_lines(split_data, fold),
                best_scores: scores.map(|score| score.tuning.map(format_best).unwrap_or_default()),
            }),
        }
    };
    let format_page_label =
        || t!(rounds_page, first = grid.folds.start + 1, last = grid.folds.end, rounds = fold_count);
    FoldTable {
        caption: format_fold_caption(
            split_data,
            group.fold.unwrap_or(0),
            grid.rows.len(),
            group.inputs.display.is_narrow,
        ),
        rarest_class: classes::format_rarest_class(split_data),
        lines: grid.folds.clone().zip(&grid.lines).map(create_line).collect(),
        next_page: (grid.folds.len() < fold_count).then(|| (format_page_label(), grid.folds.end % fold_count + 1)),
        can_shrink: folds_scores(group)
            && !group.inputs.is_expanded(Section::Scores)
            && !shows_groups(split_data)
            && !split_data.split.has_replacement()
            && !fits.iter().any(|fit| fit.params.is_tuned()),
        refit_label: t!(show_refit, rows = split_data.split.unsealed().count()),
        score_class: split_data.held_out_role().css_class().into(),
        pooled: fits.map(|fit| FoldCell {
            chosen_size: String::new(),
            score: format_score_or_dash(metric, fit.get_final_scores().and_then(|scores| scores.heldout)),
        }),
    }
}

/// The spoken description of a line.
fn describe_fold(split_data: &SplitDataset, fold: usize) -> String {
    let split = &split_data.split;
    let count_repeated = || (0..split.row_count()).filter(|&row| split.count_copies(fold, row) > Some(1)).count();
    let repeated = format_if(split.has_replacement(), || t!(count_repeated, count = count_repeated()));
    join_non_empty(&[strip_markup(&names::format_role_counts(split_data, fold)), repeated], " · ")
}

/// The caption of the fold diagrams, which show `shown_count` rows.
fn format_fold_caption(split_data: &SplitDataset, fold: usize, shown_count: usize, is_brief: bool) -> String {
    let row_count = split_data.split.row_count();
    let points_text = if shown_count < row_count {
        t!(rounds_some_points, shown = shown_count, points = row_count)
    } else {
        t!(rounds_all_points, points = row_count)
    };
    match split_data.config.strategy {
        strategy if strategy.is_time_ordered => t!(rounds_in_time, points = points_text),
        strategy if strategy.has_replacement() && !split_data.dataset.has_groups() => {
            t!(rounds_with_replacement, points = points_text)
        }
        _ if split_data.dataset.has_groups() => describe_groups(split_data, fold),
        strategy if strategy.partitions && !is_brief && split_data.split.sealed().count() == 0 => {
            t!(rounds_each_once, points = points_text)
        }
        _ => points_text,
    }
}

/// Describes how many groups have both training and held-out rows in `fold`.
fn describe_groups(split_data: &SplitDataset, fold: usize) -> String {
    let (group, group_count) =
        (leakage::format_group_name(split_data), split_data.data().find_distinct_groups().count());
    match find_overlapping_groups(split_data, fold).into_iter().filter(|is_overlapping| *is_overlapping).count() {
        0 => t!(groups_whole, group = group, groups = group_count),
        overlap_count => t!(groups_torn, group = group, torn = overlap_count, groups = group_count),
    }
}
