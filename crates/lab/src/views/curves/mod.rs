//! Curves: one model's scores against its complexity, or against the number of training rows.

mod figure;
pub mod finding;
mod headline;
pub mod learning;
mod learning_chart;
mod path;
mod pins;
mod script;
pub mod validation;

pub(super) use script::{select_rows, write_script};
use serde::{Deserialize, Serialize};
use stats::estimator::EstimatorParams;
use stats::metric::{Metric, Unit};

use crate::descriptor::estimator::SweepValues;
use crate::descriptor::families::Parameter;
use crate::descriptor::param_range::ParamRange;
use crate::experiment::{Score, ScoreList, ScoreName, SplitDataset};
use crate::figure::Axis;
use crate::i18n::{Msg, msg};
use crate::settings::{CurveKind, DataKind, Key, KeySet, ModelSlot, Setting, Settings, Side, create_choice};
use crate::summary::score::{Definition, ScoredRows, describe_interval};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Block, Offer, Plot, Scales, ScoreText, Summary, Table, ViewModel};
use crate::views::bias_variance::BiasVariance;
use crate::views::fit_chart::ChartGroup;
use crate::views::{Incomplete, ViewBody, ViewDescriptor, ViewInputs};

const COLUMNS: [ScoreName; 3] = [ScoreName::Train, ScoreName::Heldout, ScoreName::True];

pub(super) const DESCRIPTOR: ViewDescriptor = ViewDescriptor {
    list_tested_models: |settings| vec![Some(settings.models().b)],
    chart_models: [None, Some(ModelSlot::B)],
    ..ViewDescriptor::new(create_choice("curves", msg::view_curves, msg::curves_question), list_keys)
};

fn list_keys(settings: &Settings) -> KeySet {
    let (kind, config, swept) =
        (settings.curves().kind, settings.get_split_config(), settings.find_swept_hyperparameter());
    let has_sweep = kind != CurveKind::Learning && swept.is_some();
    let has_validation_curve = has_sweep && kind == CurveKind::Validation;
    (settings.list_experiment_keys().with(&[Key::A, Key::B, Key::Curve]))
        .with_if(has_sweep && settings.list_sweepable_parameters().len() > 1, &[Key::Sweep])
        .with_if(has_sweep, &[Key::SweepFrom, Key::SweepTo, Key::XScale])
        .with_if(kind == CurveKind::Variance || settings.get_metric().unit == Unit::Magnitude, &[Key::YScale])
        .with_if(has_validation_curve, &[Key::Shading, Key::Rings])
        .with_if(
            has_validation_curve && swept.is_some_and(|entry| entry.sweep == SweepValues::Penalties),
            &[Key::Beside],
        )
        // Another split would validate on the rows of the final test.
        .with_if(has_validation_curve && config.strategy.holds_out && !config.has_final_test(), &[Key::Pins])
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The validation curve, the first model's learning curve, or bias and variance by complexity.
    pub main: Option<Plot>,
    /// The second model's fit, coefficient path, learning curve or refits.
    pub side: Option<Plot>,
    /// The estimator of each hit point of a sweep. Empty for learning curves.
    pub estimators: Vec<EstimatorParams>,
    /// Whether `side` shows the model on its data.
    pub is_side_a_fit: bool,
    /// The second model's bias and variance.
    pub parts: Vec<(Definition, ScoreText)>,
    pub caption: String,
    pub pin_labels: Vec<String>,
    /// The label, the value and the interval of the second model's final-test score.
    pub final_score: Option<(String, ScoreText, Definition)>,
    /// The table of `main`, and further tables.
    pub table: Table,
    pub tables: Vec<Block>,
}

/// What depends on which chart leads.
#[derive(Default)]
struct Content {
    summary: Summary,
    body: Body,
    scores: ScoreList,
    score_axis: Option<Axis>,
}

pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
    let (settings, unlabelled) = (&inputs.settings, inputs.load_split(cache)?);
    // The held-out rows choose a model, so they are a validation set.
    let split_data = &SplitDataset { selects_model: true, ..unlabelled.clone() };
    let (range, metric) =
        (inputs.load_range(cache, split_data, Side::B, settings.curves().sweep)?, split_data.metric());
    let group = ChartGroup::new(inputs, cache, split_data);
    let fit = group.fit(settings.models().b);
    let mut content = match settings.curves().kind {
        CurveKind::Validation => validation::create_content(&group, &fit, &range),
        CurveKind::Learning => learning_chart::create_content(inputs, cache, &unlabelled)?,
        CurveKind::Variance => create_variance_content(&group, &range)?,
    };
    // The scores by degree keep their hooks beside the learning curves.
    if settings.curves().kind == CurveKind::Learning
        && range.parameter == Some(Parameter::Degree)
        && let Ok(sweep) = validation::load_sweep(&group, &range).get_final()
    {
        content.body.tables.push(Block::Table(validation::create_table(inputs, sweep, &range, &[])));
        content.scores.0.extend(sweep.to_score_list().0);
    }
    let final_score = fit.get_final_scores().and_then(|scores| {
        let score = ScoreText::new(Some(Score::from_scores(ScoreName::Final, metric, &scores)?), true);
        let label =
            t!(column_of, model = group.format_title(&fit), column = ScoredRows::FinalTest.format_label(metric));
        Some((label, score, describe_interval(metric, scores.final_interval)))
    });
    if content.body.side.is_none() {
        (content.body.side, content.body.is_side_a_fit) = (Some(group.create_plot(&[&fit], fit.figure.clone())), true);
    }
    let estimators = if settings.curves().kind == CurveKind::Learning { Vec::new() } else { range.estimators };
    Ok(ViewModel {
        summary: content.summary,
        leakage_notice: inputs.describe_leakage(cache, split_data),
        scores: content.scores,
        tested: group.identify_tested(&[&fit]),
        final_test_status: inputs.describe_final_test(split_data),
        scales: Scales { score_axis: content.score_axis, ..group.get_scales() },
        body: Body { final_score, estimators, ..content.body }.into_body(),
        ..inputs.create_base_model(cache, split_data)
    })
}

fn create_variance_content(group: &ChartGroup, range: &ParamRange) -> Result<Content, Incomplete> {
    let (settings, repeater) = (&group.inputs.settings, group.inputs.load_repeater(group.cache)?);
    let result = BiasVariance::new(group, &repeater, Side::B, range, settings.curves().score_scale);
    let needs_example = !settings.is_generated_with(|generator| !generator.classifies && !generator.is_series)
        || settings.data().useless > 0;
    let example = vec![Setting::Data(DataKind::Sine), Setting::Useless(0), Setting::N(60)];
    let offer =
        (needs_example && settings.may_change_data()).then(|| Offer { label: t!(offer_sine), settings: example });
    Ok(Content {
        summary: Summary { question: Some(t!(variance_question)), offer, ..Summary::new(result.sentence) },
        body: Body {
            main: result.trade_off,
            is_side_a_fit: true,
            side: result.refits,
            parts: result.parts,
            caption: result.method,
            table: result.table,
            ..Body::default()
        },
        scores: result.scores,
        score_axis: None,
    })
}

fn format_headers(metric: Metric, held_out: Msg) -> [String; 3] {
    [t!(column_train), held_out.text(), ScoredRows::Truth.format_label(metric)]
}
