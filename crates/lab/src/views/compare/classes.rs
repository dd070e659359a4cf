//! Compare's classification output: the threshold, each set's class shares, confusion matrices and ROC curves.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use stats::evaluation::Probabilities;
use stats::metric::{ConfusionCounts, DEFAULT_THRESHOLD, Metric, Ranking};

use crate::experiment::SplitDataset;
use crate::experiment::classes::ClassDistribution;
use crate::figure::Layout;
use crate::i18n::number::{format_compact, format_count, format_percent};
use crate::i18n::{Msg, format_if, join_sentences, msg};
use crate::settings::{Part, Section, Side};
use crate::summary::classes::{format_class_name, format_set_name, truncate_name};
use crate::summary::names;
use crate::summary::score::{DASH, format_score_or_dash};
use crate::task::TaskResult;
use crate::view_model::{Block, Plot, ScoreText, Table, or_working};
use crate::views::compare::class_coverage::{ClassCoverage, describe_shares};
use crate::views::compare::confusion::{compute_confusion_counts, select_probabilities};
use crate::views::compare::probability_figures::{Curve, ModelCurve, draw_curves, draw_threshold_strip};
use crate::views::fit_chart::{ChartFit, ChartGroup};
use crate::{figure, t};

const MAX_NAME_LENGTH: usize = 24;

/// The held-out rows along the threshold, for two classes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ThresholdStrip {
    pub plot: Plot,
    pub axis_title: String,
    /// The positive class, and then the other.
    pub counts: Vec<CountLine>,
    /// Whether a probability is within the threshold's range, so that the threshold can change a prediction.
    pub is_adjustable: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CountLine {
    pub heading: String,
    /// The label and the count of the rows predicted positive, and of those predicted negative.
    pub cells: [[String; 2]; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassCards {
    /// The sentence on the class shares. Empty unless a set lacks a class, the split is stratified or a lesson is open.
    pub share_finding: String,
    pub shares: Vec<Block>,
    pub set_count: usize,
    pub lacking_count: ScoreText,
    pub confusion: [Table; 2],
    pub curves: Vec<Block>,
}

fn get_probabilities<'a>(group: &ChartGroup, fit: &'a ChartFit) -> Option<Cow<'a, Probabilities>> {
    Some(select_probabilities(group.split_data, &fit.get_final()?.details, fit.predictions.as_ref()?))
}

fn count_outcomes(group: &ChartGroup, fit: &ChartFit) -> Option<ConfusionCounts> {
    (!fit.confusion.is_empty()).then(|| compute_confusion_counts(&fit.confusion, group.split_data.scoring.positive))
}

/// `None` unless there are two classes.
pub fn create_threshold_strip(group: &ChartGroup, fit: &ChartFit) -> Option<ThresholdStrip> {
    let split_data = Some(group.split_data).filter(|split_data| split_data.scoring.has_threshold())?;
    let (positive, outcomes) = (split_data.scoring.positive, count_outcomes(group, fit));
    let axis_title = t!(axis_chance, class = format_class_name(split_data, positive));
    let title = t!(column_of, model = group.format_title(fit), column = axis_title);
    let probabilities = get_probabilities(group, fit);
    let is_adjustable = probabilities.as_deref().is_none_or(has_intermediate_value);
    let figure = probabilities.map(|probabilities| draw_threshold_strip(split_data, &probabilities));
    let create_line = |class: usize, labels: [Msg; 2], counts: Option<[f64; 2]>| {
        let name = truncate_name(&split_data.dataset.names.classes[class], MAX_NAME_LENGTH);
        let heading =
            counts.map(|[first, second]| t!(column_of, model = name, column = format_count((first + second) as usize)));
        let cells = [0, 1].map(|index| {
            [labels[index].text(), counts.map_or(DASH.into(), |counts| format_count(counts[index] as usize))]
        });
        CountLine { heading: heading.unwrap_or_default(), cells }
    };
    let counts = vec![
        create_line(
            positive,
            [msg::found, msg::missed],
            outcomes.map(|counts| [counts.true_positives, counts.false_negatives]),
        ),
        create_line(
            1 - positive,
            [msg::false_alarms, msg::cleared],
            outcomes.map(|counts| [counts.false_positives, counts.true_negatives]),
        ),
    ];
    Some(ThresholdStrip { plot: group.inputs.create_plot(&title, &title, figure), axis_title, counts, is_adjustable })
}

fn has_intermediate_value(probabilities: &Probabilities) -> bool {
    probabilities.values.iter().any(|probability| (0.01..=0.99).contains(probability))
}

/// Under resampling, says which fit the charts show, since the scores and the counts are of all folds.
pub fn describe_pooling(group: &ChartGroup) -> String {
    let (split, draws_fit) = (&group.split_data.split, !matches!(group.axes.layout, Layout::Wide(_)));
    format_if(group.axes.classifies && split.resamples() && draws_fit, || match group.fold {
        Some(fold) => t!(remark_counts, round = fold + 1, rounds = split.fold_count()),
        None => t!(remark_counts_refit, rounds = split.fold_count()),
    })
}

/// Names each visible model that has probabilities at the threshold, or that a changed threshold cannot affect.
pub fn describe_threshold_effects(group: &ChartGroup, fits: [&ChartFit; 2]) -> String {
    let scoring = group.split_data.scoring;
    let describe = |side: Side| {
        let fit =
            Some(fits[side.index()]).filter(|_| scoring.has_threshold() && !group.inputs.hides(Part::Panel(side)))?;
        let (probabilities, model) = (get_probabilities(group, fit)?, group.format_title(fit));
        let is_binary = probabilities.values.iter().all(|probability| [0.0, 1.0].contains(probability));
        match probabilities.values.iter().filter(|probability| scoring.is_at_threshold(**probability)).count() {
            0 => (is_binary && scoring.threshold != DEFAULT_THRESHOLD).then(|| t!(threshold_no_effect, model = model)),
            count => {
                Some(t!(threshold_ties, model = model, count = count, class = format_class_name(group.split_data, 0)))
            }
        }
    };
    join_sentences(&Side::BOTH.map(|side| describe(side).unwrap_or_default()))
}

pub fn create_cards(group: &ChartGroup, fits: [&ChartFit; 2], coverage: &TaskResult<ClassCoverage>) -> ClassCards {
    let (inputs, split_data) = (group.inputs, group.split_data);
    let sentence = or_working(coverage.get_final().map(|coverage| describe_shares(split_data, coverage)));
    let shares = coverage.get_final().ok().map(|coverage| &coverage.shares);
    let is_relevant = split_data.config.stratify || !inputs.settings.lesson().name.is_empty();
    let figure = shares.map(|shares| figure::classes::draw_class_proportions(split_data, shares));
    ClassCards {
        share_finding: format_if(
            shares.is_some_and(|shares| is_relevant || !shares.list_incomplete_sets().is_empty()),
            || sentence.clone(),
        ),
        shares: vec![
            Block::Paragraph(sentence.clone()),
            Block::Plot(inputs.create_plot(&t!(shares_title), &sentence, figure)),
            Block::CollapsedTable(shares.map(|shares| create_share_table(group, shares)).unwrap_or_default()),
        ],
        set_count: shares.map_or(1, |shares| shares.0.len()),
        lacking_count: ScoreText::new(shares.map(|shares| shares.count_incomplete_sets(split_data.metric())), true),
        confusion: fits.map(|fit| create_confusion_table(group, fit)),
        curves: if inputs.is_expanded(Section::Roc) { create_curve_section(group, fits) } else { Vec::new() },
    }
}

fn create_share_table(group: &ChartGroup, ClassDistribution(sets): &ClassDistribution) -> Table {
    let headers = [&[t!(set)], &group.split_data.dataset.names.classes[..]].concat();
    group.inputs.create_table(t!(shares_title), headers, sets.len(), &|index| {
        let (set, row_count) = (&sets[index], sets[index].counts.iter().sum::<usize>().max(1));
        let format_share =
            |size: &usize| format!("{} ({})", format_count(*size), format_percent(*size as f64 / row_count as f64, 0));
        [format_set_name(set.name)].into_iter().chain(set.counts.iter().map(format_share)).collect()
    })
}

fn create_confusion_table(group: &ChartGroup, fit: &ChartFit) -> Table {
    let (names, model) = (&group.split_data.dataset.names.classes, group.format_title(fit));
    let caption = match group.split_data.config.strategy.holds_out {
        true => t!(confusion_held, model = model),
        false => t!(confusion_train, model = model),
    };
    if fit.confusion.is_empty() {
        return Table { caption, ..Table::default() };
    }
    let headers = [t!(actual)].into_iter().chain(names.iter().map(|class| t!(predicted_as, class = *class))).collect();
    group.inputs.create_table(caption, headers, names.len(), &|actual| {
        let cells = fit.confusion[actual * names.len()..][..names.len()].iter().map(|rows| format_count(*rows));
        [names[actual].clone()].into_iter().chain(cells).collect()
    })
}

fn create_curve_section(group: &ChartGroup, fits: [&ChartFit; 2]) -> Vec<Block> {
    let (inputs, split_data, task_kind) = (group.inputs, group.split_data, group.inputs.settings.get_task_kind());
    let rankings =
        fits.map(|fit| Some(get_probabilities(group, fit)?.to_ranking(split_data.data(), split_data.scoring)));
    let is_ready = fits.iter().all(|fit| matches!(fit.outcome.get_final(), Ok(Err(_))) || !fit.confusion.is_empty())
        || !group.cache.has_pending();
    let sentence = match is_ready {
        true => describe_curves(
            split_data,
            rankings.each_ref().map(Option::as_ref),
            names::format_subjects(inputs.settings.get_model_pair(), task_kind),
        ),
        false => t!(working),
    };
    let tags = fits.map(|fit| names::format_tag(fit.params, task_kind));
    let titles = [t!(roc_title), t!(precision_recall_title)];
    let cards = Block::create_model_cards(&titles, &|index, title| {
        let create_model_curve = |side: usize| {
            Some(ModelCurve {
                name: tags[side].clone(),
                ranking: rankings[side].as_ref()?,
                operating_point: count_outcomes(group, fits[side])?,
            })
        };
        let figure =
            is_ready.then(|| draw_curves([Curve::Roc, Curve::PrecisionRecall][index], [0, 1].map(create_model_curve)));
        vec![Block::Plot(inputs.create_plot(title, &sentence, figure))]
    });

    let mut rows = Vec::new();
    for (tag, ranking) in tags.iter().zip(&rankings).filter_map(|(tag, ranking)| Some((tag, ranking.as_ref()?))) {
        rows.extend(
            ranking
                .levels
                .iter()
                .rev()
                .zip(ranking.compute_curve())
                .map(|(level, counts)| (tag, level.probability, counts)),
        );
    }
    let headers = vec![t!(model), t!(least_chance), t!(axis_recall), t!(axis_false_alarms), t!(axis_precision)];
    let table = inputs.create_table(t!(section_roc), headers, rows.len(), &|index| {
        let (tag, probability, counts) = rows[index];
        let rates = [counts.recall(), counts.false_positive_rate(), counts.precision()];
        let rates = rates.map(|rate| rate.map_or(DASH.into(), |rate| format_percent(rate, 1)));
        [tag.clone(), format_compact(probability, 4)].into_iter().chain(rates).collect()
    });
    vec![Block::Paragraph(sentence), cards, Block::CollapsedTable(table)]
}

fn describe_curves(split_data: &SplitDataset, rankings: [Option<&Ranking>; 2], [a, b]: [String; 2]) -> String {
    let areas = rankings.map(|ranking| ranking?.error());
    if areas == [None; 2] {
        return t!(roc_unavailable);
    }
    let ([first, second], threshold) =
        (areas.map(|error| format_score_or_dash(Metric::Auc, error)), split_data.scoring.threshold as f64 / 100.0);
    join_sentences(&[
        t!(
            roc_areas,
            class = format_class_name(split_data, split_data.scoring.positive),
            a = a,
            first = first,
            b = b,
            second = second
        ),
        format_if(split_data.scoring.has_threshold(), || {
            t!(roc_threshold, threshold = crate::i18n::number::format_percent(threshold, 0))
        }),
    ])
}
