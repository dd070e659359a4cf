//! Leaks: one kind of data leakage, repeated and compared with the honest procedure.

mod figure;
pub mod mistakes;
mod script;
mod settings;
pub mod summary;

pub(super) use script::write_script;
use serde::{Deserialize, Serialize};
pub use settings::{can_generate, create_repair, list_example_settings, select_default_leak};
use stats::splitter::{SplitConfig, Strategy};
pub use summary::Stage;

use crate::experiment::repeat::Repeater;
use crate::experiment::{Scope, ScoreList};
use crate::export::rows::RowExport;
use crate::i18n::number::format_count;
use crate::i18n::{join_sentences, msg, quote_text};
use crate::settings::{LEAKS, Leak, ModelSlot, Settings, Vary, create_choice};
use crate::summary::score::{Definition, format_score_or_dash};
use crate::t;
use crate::task::{ByAddress, TaskCache};
use crate::view_model::{Offer, Plot, ScoreText, Summary, Table, ViewModel};
use crate::views::leaks::figure::draw_medians;
use crate::views::leaks::mistakes::{LeakErrors, Mistake, compute_leak_errors};
use crate::views::leaks::summary::list_score_definitions;
use crate::views::{Incomplete, ViewBody, ViewDescriptor, ViewError, ViewInputs};

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    list_defaults: |settings| {
        if settings.is_table() { Vec::new() } else { list_example_settings(settings.study().leak) }
    },
    adapt_split: Some(settings::adapt_split),
    column_model: Some(ModelSlot::B),
    ..ViewDescriptor::new(create_choice("leaks", msg::view_leaks, msg::leaks_question), settings::list_keys)
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The diagrams of the mistake and of its repair, each with its heading.
    pub workflows: Vec<(String, Vec<Stage>)>,
    /// The leaky score, the honest one and, where it is known, the true one.
    pub medians: Vec<(Definition, ScoreText)>,
    pub plot: Plot,
    pub table: Table,
    /// The offer that opens the repaired experiment in Compare, where Compare can show the repair.
    pub repair: Option<Offer>,
    /// Otherwise, how to repair the leak.
    pub repair_advice: String,
}

/// The data under the honest split.
fn load_repeater(inputs: &ViewInputs, cache: &TaskCache) -> Result<Repeater, Incomplete> {
    let (settings, leak) = (&inputs.settings, inputs.settings.study().leak);
    let (definition, vary) = (inputs.define_data()?, if settings.is_table() { Vary::Split } else { Vary::Data });
    if !settings::uses_cross_validation(leak) {
        return Ok(Repeater { first: inputs.load_split(cache)?, definition, vary });
    }
    let dataset = inputs.load_dataset(cache)?;
    if !settings::can_show(&dataset, leak) {
        return Err(ViewError::UnsuitableData(join_sentences(&[
            t!(leak_unsuited),
            summary::describe_premise(settings, &dataset),
        ]))
        .into());
    }
    let dataset = cache.run(ByAddress(dataset), async |dataset, _| dataset.to_unpinned()).into_final()?;
    let config = SplitConfig { by_group: leak == Leak::Groups, ..settings.get_split_config() };
    let strategy = if leak == Leak::Time { Strategy::Forward } else { Strategy::KFold };
    let config = SplitConfig { strategy, ..config }.to_cross_validation(dataset.data.unit_count(config).clamp(2, 5));
    Ok(Repeater { first: inputs.split_dataset(cache, dataset, config)?, definition: definition.to_reshuffled(), vary })
}

fn define_mistake(inputs: &ViewInputs, cache: &TaskCache) -> Result<Mistake, Incomplete> {
    let (settings, params) = (&inputs.settings, inputs.settings.models().b);
    Ok(match settings.study().leak {
        Leak::Groups | Leak::Time => Mistake::Shuffling { repeater: load_repeater(inputs, cache)?, params },
        Leak::Duplicates => Mistake::Duplicates { repeater: load_repeater(inputs, cache)?, params },
        Leak::Tuning => Mistake::Tuning {
            repeater: load_repeater(inputs, cache)?,
            candidates: settings.get_task_kind().list_fast_candidates(),
        },
        Leak::Features => Mistake::Features { seed: settings.data().seed },
    })
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    let (settings, leak) = (&inputs.settings, inputs.settings.study().leak);
    let (mistake, dataset) = (define_mistake(inputs, cache)?, inputs.load_dataset(cache)?);
    let base = match &mistake {
        Mistake::Shuffling { repeater, .. }
        | Mistake::Duplicates { repeater, .. }
        | Mistake::Tuning { repeater, .. } => {
            // Group and time leakage are the subject of the view, so the notice would be redundant.
            let leakage_notice = (!settings::uses_cross_validation(leak))
                .then(|| inputs.describe_leakage(cache, &repeater.first))
                .flatten();
            ViewModel { leakage_notice, ..inputs.create_base_model(cache, &repeater.first) }
        }
        Mistake::Features { .. } => ViewModel::default(),
    };
    let metric = mistake.get_metric();
    let task = cache.run(mistake, async |mistake, task| {
        compute_leak_errors(&mistake, task.budget(), &|draft| task.publish(draft)).await
    });
    let (latest, premise) = (task.get_latest().ok(), summary::describe_premise(settings, &dataset));
    let headline =
        task.get_final().map_or_else(|_| t!(working_headline), |errors| summary::describe_result(leak, errors));
    let (text, scores) = (
        join_sentences(&[headline, summary::describe_cause(settings, &dataset)]),
        latest.map(LeakErrors::list_scores).unwrap_or_default(),
    );
    let medians = list_score_definitions(leak, metric)
        .into_iter()
        .zip(LeakErrors::NAMES)
        .take(latest.map_or(2 + usize::from(!settings.is_table()), LeakErrors::count_series));
    let body = Body {
        workflows: summary::create_workflows(leak).map(|(heading, stages)| (heading.text(), stages)).into(),
        medians: medians
            .map(|(term, name)| (term, ScoreText::new(scores.get(Scope::Page, name), task.is_final)))
            .collect(),
        plot: inputs.create_plot(
            &LEAKS.get_choice(leak).label.text(),
            &text,
            latest.map(|errors| draw_medians(leak, errors)),
        ),
        table: task.get_final().map(|errors| create_table(inputs, errors)).unwrap_or_default(),
        repair: create_repair(settings, &dataset),
        repair_advice: match leak {
            Leak::Duplicates => t!(repair_duplicates),
            Leak::Features => t!(repair_features),
            Leak::Groups | Leak::Time | Leak::Tuning => String::new(),
        },
    };
    Ok(ViewModel {
        summary: Summary { premise, ..Summary::new(text) },
        notes: join_sentences(&[describe_user_table(settings).unwrap_or_default(), base.notes]),
        scores: if task.is_final { scores } else { ScoreList::default() },
        body: body.into_body(),
        ..base
    })
}

/// Returns a note if example data replaces the user's table.
fn describe_user_table(settings: &Settings) -> Option<String> {
    let user_settings = settings.parse_own_experiment().filter(Settings::is_table)?;
    let name =
        [&user_settings.table().file, &user_settings.table().src].into_iter().find(|name| !name.is_empty()).cloned();
    Some(t!(
        leak_example_note,
        name = quote_text(&name.unwrap_or_else(|| user_settings.get_source().choice.label.text()))
    ))
}

fn create_table(inputs: &ViewInputs, errors: &LeakErrors) -> Table {
    let headers = [t!(repeat)]
        .into_iter()
        .chain(list_score_definitions(inputs.settings.study().leak, errors.metric).map(|name| name.label));
    inputs.create_table(t!(luck_table), headers.collect(), errors.errors[0].len(), &|repeat| {
        [format_count(repeat)]
            .into_iter()
            .chain(errors.errors.iter().map(|series| format_score_or_dash(errors.metric, Some(series[repeat]))))
            .collect()
    })
}

/// The rows have their roles under the honest split.
pub(super) fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
    Ok(RowExport { split_data: load_repeater(inputs, cache)?.first, models: vec![("b", inputs.settings.models().b)] })
}
