use std::sync::Arc;

use lab::experiment::fit::evaluate_estimator;
use lab::experiment::repeat::Repeater;
use lab::experiment::{DataDefinition, NamedDataset, ScoreList, SplitDataset, take_dataset};
use lab::i18n::strip_markup;
use lab::settings::{Key, Settings, TableSource};
use lab::task::TaskCache;
use lab::view_model::ViewModel;
use lab::views::compare::verdict::{Verdict, compute_verdict};
use lab::views::{
    Incomplete, ViewBody, ViewInputs, {self},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use stats::budget::{WorkBudget, block_on};
use stats::dataset::{Dataset, Features, Task};
use stats::estimator::Trainer;
use stats::evaluation::{Outcome, Scores};
use stats::metric::Scoring;
use stats::splitter::{Split, SplitError};

/// Runs `cases` cases from a fixed seed, so that every run is the same.
pub fn create_proptest_config(cases: u32) -> Config {
    Config {
        cases,
        max_global_rejects: 2 * cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn parse_link(link: &str) -> Settings {
    let (settings, errors) = Settings::from_link(link);
    assert_eq!(errors, Default::default(), "{link}");
    settings
}

pub fn build_split(settings: &Settings) -> Result<SplitDataset, SplitError> {
    split_table(settings, load_table(settings))
}

pub fn split_table(settings: &Settings, table: Option<Arc<NamedDataset>>) -> Result<SplitDataset, SplitError> {
    run_to_completion(&ViewInputs::new(settings.clone(), table), ViewInputs::load_split).map_err(|error| match error {
        Incomplete::Failed(views::ViewError::Split(error)) => error,
        other => panic!("{other:?}"),
    })
}

/// Calls one of a view's functions until none of its tasks is pending.
pub fn run_to_completion<T>(inputs: &ViewInputs, compute: fn(&ViewInputs, &TaskCache) -> T) -> T {
    block_on(TaskCache::default().evaluate_fully(&WorkBudget::default(), |cache| compute(inputs, cache)))
}

pub fn create_inputs(settings: &Settings) -> ViewInputs {
    ViewInputs::new(settings.clone(), load_table(settings))
}

/// Computes the view model that the page renders.
pub fn compute_view(settings: &Settings) -> ViewModel {
    run_to_completion(&create_inputs(settings), views::compute_view_model).unwrap_or_else(Incomplete::into_view_model)
}

pub fn compute_body<B: ViewBody + Clone>(settings: &Settings) -> B {
    B::find_in(&compute_view(settings)).unwrap().clone()
}

pub fn compute_scores(settings: &Settings) -> ScoreList {
    let inputs = create_inputs(settings);
    block_on(views::compute_scores(&inputs, &WorkBudget::default())).map(|model| model.scores).unwrap_or_default()
}

/// Unwraps an `Option` or a `Result`. Without a value, the case is rejected and does not count.
macro_rules! assume_value {
    ($value:expr) => {{
        let value = $value.into_iter().next();
        proptest::prop_assume!(value.is_some());
        value.unwrap()
    }};
}
pub(crate) use assume_value;

pub fn evaluate_models(split_data: &SplitDataset, settings: &Settings) -> [Outcome; 2] {
    settings
        .get_model_pair()
        .map(|params| block_on(evaluate_estimator(split_data, params, None, &WorkBudget::default(), &drop)))
}

pub fn create_dataset(x: &[f64], y: &[f64]) -> Dataset {
    Dataset::new(Features::from_column(x.into()), y.into(), Task::Regression)
}

pub fn load_fixture(name: &str) -> Vec<Value> {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Uses the contract's relative tolerance, plus an absolute one for rounding errors that are reported as 0.
#[track_caller]
pub fn assert_close(actual: f64, expected: f64, context: &str) {
    assert!((actual - expected).abs() <= 1e-6 * expected.abs() + 1e-15, "{context}: {actual}, expected {expected}");
}

#[track_caller]
pub fn assert_scores(actual: Option<Scores>, expected: &Value, context: &str) {
    // On generated data only classification has a baseline, and its expected scores are accuracies.
    let to_score = |name: &str, error: f64| {
        if expected.get("baseline").is_some() && name != "fold-sd" { 1.0 - error } else { error }
    };
    let scores = actual.map(|scores| {
        [
            ("train", scores.train),
            ("heldout", scores.heldout),
            ("fold-mean", scores.folds.map(|spread| spread.mean)),
            ("fold-sd", scores.folds.map(|spread| spread.sd)),
            ("final", scores.final_test),
            ("true", scores.truth),
            ("baseline", scores.baseline),
        ]
    });
    let scores: Vec<_> = scores.into_iter().flatten().filter_map(|(name, value)| Some((name, value?))).collect();
    assert_eq!(scores.len(), expected.as_object().unwrap().len(), "{context}: {scores:?}, expected {expected}");
    for (name, value) in scores {
        assert_close(to_score(name, value), expected[name].as_f64().unwrap(), &format!("{context} {name}"));
    }
}

pub fn load_table(settings: &Settings) -> Option<Arc<NamedDataset>> {
    settings.get_table_query().map(|query| {
        let bytes = match &query.source {
            TableSource::Site(path) => std::fs::read(format!("assets/{path}")).unwrap(),
            TableSource::Inline(text) => text.clone().into_bytes(),
            TableSource::Local { name, .. } => panic!("no file {name}"),
        };
        Arc::new(take_dataset(&mut reader::read(&bytes, &query.request).unwrap()).unwrap())
    })
}

pub fn define_data(settings: &Settings) -> DataDefinition {
    DataDefinition::from_settings(settings, load_table(settings)).unwrap()
}

/// Sets `key` to `value`, as a control does.
pub fn set_key(settings: &mut Settings, key: Key, value: &str) {
    *settings = settings.apply(key.parse(value).unwrap()).unwrap();
}

pub fn create_repeater(settings: &Settings) -> Repeater {
    Repeater {
        first: build_split(settings).unwrap(),
        definition: define_data(settings),
        vary: settings.get_varied_seed(),
    }
}

/// Returns Compare's verdict on `link`, and its summary text.
pub fn evaluate_verdict(link: &str) -> (Verdict, String) {
    let settings = parse_link(link);
    let split_data = build_split(&settings).unwrap();
    let [a, b] = evaluate_models(&split_data, &settings);
    let verdict = compute_verdict(&split_data, settings.get_model_pair(), [&a, &b]);
    (verdict, strip_markup(&compute_view(&settings).summary.text))
}

/// Trains on every row.
pub fn create_trainer(data: &Dataset) -> Trainer {
    let training = Split::from_test_rows(data.row_count(), &[]).create_training_set(data, 0);
    Trainer::new(training, Scoring::default_for_dataset(data))
}
