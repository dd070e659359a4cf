//! Table equivalents of the charts and of the fold diagram.

use crate::experiment::Role;
use crate::experiment::fit::get_row_prediction;
use crate::i18n::number::{format_compact, format_count};
use crate::summary::names;
use crate::summary::score::{DASH, format_score_or_dash};
use crate::t;
use crate::view_model::{Block, Table};
use crate::views::fit_chart::{ChartFit, ChartGroup};

const DIGITS: usize = 5;

/// Empty until both outcomes are final.
pub fn create_tables(group: &ChartGroup, fits: [&ChartFit; 2]) -> Vec<Block> {
    if !fits.iter().all(|fit| fit.outcome.is_final) {
        return Vec::new();
    }
    let folds = group.split_data.split.resamples().then(|| create_fold_table(group, fits));
    [create_row_table(group, fits)].into_iter().chain(folds).map(Block::Table).collect()
}

/// If a fold is displayed, the table covers only that fold.
fn create_row_table(group: &ChartGroup, fits: [&ChartFit; 2]) -> Table {
    let (split_data, roles, is_pooled) = (group.split_data, &group.roles, group.fold.is_none());
    let (data, names, split) = (split_data.data(), &split_data.dataset.names, &split_data.split);
    let caption = match group.fold.filter(|_| split.resamples()) {
        Some(fold) => t!(table_points_round, round = fold + 1),
        None => t!(table_points),
    };
    let mut headers = vec![t!(row)];
    headers.extend(names.x.iter().chain([&names.y]).cloned());
    headers.push(if is_pooled { t!(held_out_in) } else { t!(role) });
    for model in fits.map(|fit| group.format_title(fit)) {
        headers.push(if is_pooled { t!(held_prediction_of, model = model) } else { t!(prediction_of, model = model) });
        headers.push(if data.task.classifies() { t!(correct) } else { t!(residual) });
    }
    group.inputs.create_table(caption, headers, data.row_count(), &|row| {
        let (target, is_sealed) = (data.y[row], split.sealed().contains(row));
        let mut cells = vec![format_count(row + 1)];
        cells.extend(
            data.x.row(row).iter().enumerate().map(|(column, value)| names::format_feature(names, column, *value)),
        );
        cells.push(if roles[row] == Role::Sealed { DASH.into() } else { names::format_target(names, target, DIGITS) });
        let copy_count = group.fold.and_then(|fold| split.count_copies(fold, row)).unwrap_or(0);
        cells.push(match split.find_test_folds(row)[..] {
            _ if copy_count > 1 => format!("{} × {copy_count}", names::format_role(roles[row])),
            _ if !is_pooled || is_sealed => names::format_role(roles[row]),
            [] => names::format_role(Role::Train),
            [fold] => t!(round_number, round = fold + 1),
            ref folds => t!(round_count, rounds = folds.len()),
        });
        for fit in fits {
            let fitted = fit.predictions.as_ref().map_or(&[][..], |predictions| &predictions.at_rows.values);
            let predicted = match is_pooled {
                true => fit
                    .get_final()
                    .and_then(|evaluation| get_row_prediction(split_data, &evaluation.details, fitted, row)),
                false => {
                    fitted.get(row).copied().filter(|_| roles[row] != Role::Sealed && !(split.resamples() && is_sealed))
                }
            };
            let format_error = |predicted: f64| match data.task.classifies() {
                true if predicted == target => t!(yes),
                true => t!(no),
                false => format_compact(target - predicted, DIGITS),
            };
            cells.extend(predicted.map_or([DASH.into(), DASH.into()], |value| {
                [names::format_target(names, value, DIGITS), format_error(value)]
            }));
        }
        cells.into_iter().collect()
    })
}

fn create_fold_table(group: &ChartGroup, fits: [&ChartFit; 2]) -> Table {
    let (split, metric) = (&group.split_data.split, group.split_data.metric());
    let mut headers = vec![t!(round), t!(held_out_rows)];
    for model in fits.map(|fit| group.format_title(fit)) {
        headers.extend([t!(train_score_of, model = model), t!(held_score_of, model = model)]);
    }
    group.inputs.create_table(t!(table_rounds), headers, split.fold_count(), &|fold| {
        let scores =
            fits.map(|fit| fit.get_final().map(|evaluation| evaluation.details.folds[fold]).unwrap_or_default());
        let errors = scores.into_iter().flat_map(|score| [score.train, score.heldout]);
        [format_count(fold + 1), format_count(split.test_rows(fold).count())]
            .into_iter()
            .chain(errors.map(|error| format_score_or_dash(metric, error)))
            .collect()
    })
}
