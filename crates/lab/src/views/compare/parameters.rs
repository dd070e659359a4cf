//! What the two models have learned: a table of coefficients, or a diagram of a tree.

use stats::estimator::{Coefficient, EstimatorParams, FittedEstimator, Tunable};
use stats::evaluation::Evaluation;

use super::tree_diagram;
use crate::descriptor::estimator::get_family;
use crate::experiment::Names;
use crate::i18n::number::format_compact;
use crate::i18n::{format_if, join_sentences, quote_text};
use crate::settings::{Part, Settings, Side, TaskKind};
use crate::summary::names::format_coefficient;
use crate::summary::score::DASH;
use crate::t;
use crate::view_model::{Block, Table};
use crate::views::fit_chart::{ChartFit, ChartGroup};

fn is_tree(params: EstimatorParams) -> bool {
    matches!(params, EstimatorParams::Tree { .. } | EstimatorParams::Tuned(Tunable::Tree))
}

/// Whether either model has coefficients or is a tree.
pub fn has_parameters(settings: &Settings) -> bool {
    settings.get_model_pair().into_iter().any(|params| get_family(params).has_coefficients || is_tree(params))
}

/// Whether they are shown without being asked for: where the charts cannot show them, and under the bootstrap.
pub fn needs_parameters(settings: &Settings) -> bool {
    let is_hidden_by_charts = settings.get_task_kind() == TaskKind::MultipleRegression || settings.count_features() > 2;
    let is_plain_page =
        settings.lesson().name.is_empty() && !settings.page().embed && !settings.page().hides(Part::Links);
    has_parameters(settings)
        && is_plain_page
        && (is_hidden_by_charts || settings.get_split_config().strategy.has_replacement())
}

pub fn shows_parameters(settings: &Settings) -> bool {
    (settings.display().coefficients && has_parameters(settings)) || needs_parameters(settings)
}

/// A card for each model that has coefficients or is a tree. Under resampling, they are those of the refit.
pub fn create_cards(group: &ChartGroup, fits: [&ChartFit; 2]) -> Vec<Block> {
    let names = &group.translate_names();
    let create_card = |(side, fit): (Side, &ChartFit)| {
        let evaluation = fit.get_final().filter(|_| !group.inputs.hides(Part::Panel(side)))?;
        let (model, title) = (evaluation.model.as_deref()?, group.format_title(fit));
        match model.estimator() {
            FittedEstimator::Tree(tree) => Some(tree_diagram::create_blocks(group, names, &title, model, tree)),
            _ if get_family(fit.params).has_coefficients => {
                Some(vec![Block::Table(create_table(group, names, title, evaluation, &model.list_coefficients()))])
            }
            _ => None,
        }
    };
    let cards: Vec<Vec<Block>> = Side::BOTH.into_iter().zip(fits).filter_map(create_card).collect();
    let (split, has_coefficients) =
        (&group.split_data.split, fits.iter().any(|fit| get_family(fit.params).has_coefficients));
    let caption = join_sentences(&[
        format_if(split.resamples(), || t!(parameters_of_refit, rows = split.unsealed().count())),
        match group.split_data.task_kind() {
            _ if !has_coefficients => String::new(),
            TaskKind::SimpleRegression => t!(coefficients_powers_help),
            TaskKind::Classification if names.classes.len() == 2 => {
                t!(coefficients_logit_help, class = quote_text(&names.classes[1]))
            }
            _ => t!(coefficients_help),
        },
    ]);
    if cards.is_empty() { Vec::new() } else { vec![Block::Cards(cards), Block::Caption(caption)] }
}

fn create_table(
    group: &ChartGroup,
    names: &Names,
    title: String,
    evaluation: &Evaluation,
    coefficients: &[Coefficient],
) -> Table {
    let has_samples = group.split_data.split.has_replacement();
    let mut headers = vec![t!(term), t!(term_coefficient), t!(coefficient_scaled)];
    headers.extend(has_samples.then(|| t!(coefficient_se)));
    group.inputs.create_table(t!(coefficients_of, model = title), headers, coefficients.len(), &|index| {
        let coefficient = &coefficients[index];
        let spread = has_samples.then(|| evaluation.details.compute_standard_error(coefficient));
        let values = [Some(coefficient.value), Some(coefficient.scaled)].into_iter().chain(spread);
        let cells = values.map(|value| value.map_or(DASH.into(), |value| format_compact(value, 3)));
        [format_coefficient(names, coefficient)].into_iter().chain(cells).collect()
    })
}
