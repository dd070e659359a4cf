//! Five kinds of data leakage. Each leaky procedure is actually run, and compared with the honest one.
//!
//! The leaking step of each is a separate, named function.

use stats::budget::WorkBudget;
use stats::dataset::{Dataset, Features, Task};
use stats::estimator::EstimatorParams;
use stats::evaluation::{EvaluationOptions, Evaluator, Scores};
use stats::metric::{Metric, Scoring};
use stats::random::RandomState;
use stats::splitter::{RowSet, Split, SplitConfig, Strategy};
use stats::summary::{Sorted, argmin, argsort, mean};

use crate::experiment::lead::Lead;
use crate::experiment::repeat::Repeater;
use crate::experiment::sweep::Sweep;
use crate::experiment::{NamedDataset, Names, Scope, Score, ScoreList, ScoreName, SplitDataset};

pub const REPEATS: usize = 100;
pub const NOISE_ROWS: usize = 50;
pub const NOISE_COLUMNS: usize = 1000;
pub const COLUMNS_KEPT: usize = 10;
/// The number of new noise rows on which the selected columns are evaluated.
pub const FRESH_ROWS: usize = 200;

#[derive(Clone, PartialEq)]
pub enum Mistake {
    /// Shuffled k-fold over rows, whereas `repeater` splits by group or by time.
    Shuffling {
        repeater: Repeater,
        params: EstimatorParams,
    },
    Duplicates {
        repeater: Repeater,
        params: EstimatorParams,
    },
    Features {
        seed: u32,
    },
    Tuning {
        repeater: Repeater,
        candidates: Vec<EstimatorParams>,
    },
}

impl Mistake {
    pub fn get_metric(&self) -> Metric {
        match self {
            Self::Shuffling { repeater, .. } | Self::Duplicates { repeater, .. } | Self::Tuning { repeater, .. } => {
                repeater.first.metric()
            }
            Self::Features { .. } => Metric::Accuracy,
        }
    }
}

/// The leaky score, the honest one and the leaky model's true error, in each repeat; NaN where there is none.
#[derive(Clone)]
pub struct LeakErrors {
    pub metric: Metric,
    pub errors: [Vec<f64>; 3],
}

impl LeakErrors {
    pub const NAMES: [ScoreName; 3] = [ScoreName::Optimistic, ScoreName::Honest, ScoreName::True];

    /// Compares the leaky median (side 0) with the honest median; `None` for a tie.
    pub fn compute_lead(&self) -> Option<Lead> {
        let [leaky, honest, _] = self.compute_medians();
        Lead::from_errors([leaky?, honest?])
    }

    /// The leaky median's lead over the true median, or over the honest median if the true error is unknown. `None`
    /// unless the leaky median is better than both.
    pub fn compute_optimism_bias(&self) -> Option<Lead> {
        let [leaky, honest, truth] = self.compute_medians();
        self.compute_lead().filter(|lead| lead.winner == 0)?;
        Lead::from_errors([leaky?, truth.or(honest)?]).filter(|lead| lead.winner == 0)
    }

    /// The number of series: 2 for a table, whose true error is unknown, and otherwise 3.
    pub fn count_series(&self) -> usize {
        2 + usize::from(self.errors[2].iter().any(|error| !error.is_nan()))
    }

    pub fn list_scores(&self) -> ScoreList {
        let medians = Self::NAMES.into_iter().zip(self.compute_medians());
        ScoreList::with_scope(
            Scope::Page,
            medians.filter_map(|(name, median)| Some(Score::new(name, self.metric, median?))),
        )
    }

    pub fn compute_medians(&self) -> [Option<f64>; 3] {
        self.errors.each_ref().map(|errors| Sorted::from_values(errors).median())
    }
}

type ErrorTriple = [Option<f64>; 3];

pub async fn compute_leak_errors(mistake: &Mistake, budget: &WorkBudget, draft: &dyn Fn(LeakErrors)) -> LeakErrors {
    let fits_per_repeat = match mistake {
        Mistake::Duplicates { .. } => 2,
        Mistake::Shuffling { .. } | Mistake::Features { .. } => 12,
        Mistake::Tuning { candidates, .. } => 7 * candidates.len() + 1,
    };
    budget.expect_fits(REPEATS * fits_per_repeat);
    let mut leak_errors = LeakErrors { metric: mistake.get_metric(), errors: Default::default() };
    for repeat in 0..REPEATS {
        let errors = match mistake {
            Mistake::Duplicates { repeater, params } => {
                run_duplicates_leak(repeater.build_repeat(repeat, budget).await, *params, budget).await
            }
            Mistake::Shuffling { repeater, params } => {
                run_shuffling_leak(repeater.build_repeat(repeat, budget).await, *params, budget).await
            }
            Mistake::Features { seed } => run_feature_selection_leak(seed.wrapping_add(repeat as u32), budget).await,
            Mistake::Tuning { repeater, candidates } => {
                run_tuning_leak(repeater.build_repeat(repeat, budget).await, candidates, budget).await
            }
        };
        leak_errors
            .errors
            .iter_mut()
            .zip(errors.unwrap_or_default())
            .for_each(|(series, error)| series.push(error.unwrap_or(f64::NAN)));
        if budget.take_draft_request() {
            draft(leak_errors.clone());
        }
    }
    leak_errors
}

async fn score_estimator(
    data: &Dataset,
    split: &Split,
    scoring: Scoring,
    params: EstimatorParams,
    computes_truth: bool,
    budget: &WorkBudget,
) -> Option<Scores> {
    let evaluator = Evaluator {
        data,
        split,
        scoring,
        options: EvaluationOptions { final_scores: computes_truth, ..EvaluationOptions::HELD_OUT },
        budget,
    };
    Some(evaluator.run(&[params]).await.remove(0).ok()?.scores)
}

async fn run_shuffling_leak(
    split_data: Option<SplitDataset>,
    params: EstimatorParams,
    budget: &WorkBudget,
) -> Option<ErrorTriple> {
    let split_data = split_data?;
    let (data, scoring) = (split_data.data(), split_data.scoring);
    let shuffled = ignore_groups_and_time(split_data.config).split(data, budget).await.ok()?;
    let leaky = score_estimator(data, &shuffled, scoring, params, true, budget).await?;
    let honest = score_estimator(data, &split_data.split, scoring, params, false, budget).await?;
    Some([leaky.heldout, honest.heldout, leaky.truth])
}

pub fn ignore_groups_and_time(config: SplitConfig) -> SplitConfig {
    SplitConfig { strategy: Strategy::KFold, by_group: false, ..config }
}

async fn run_duplicates_leak(
    split_data: Option<SplitDataset>,
    params: EstimatorParams,
    budget: &WorkBudget,
) -> Option<ErrorTriple> {
    let split_data = split_data?;
    let honest =
        score_estimator(split_data.data(), &split_data.split, split_data.scoring, params, false, budget).await?;
    let (data, split) = copy_test_rows_into_training(&split_data);
    let leaky = score_estimator(&data, &split, split_data.scoring, params, true, budget).await?;
    Some([leaky.heldout, honest.heldout, leaky.truth])
}

fn copy_test_rows_into_training(split_data: &SplitDataset) -> (Dataset, Split) {
    let test = split_data.split.test_rows(0).rows();
    let rows: Vec<usize> = (0..split_data.data().row_count()).chain(test.iter().copied()).collect();
    let data = split_data.data().select_rows(&rows);
    let split = Split::from_test_rows(rows.len(), &test).with_config(split_data.config, &data);
    (data, split)
}

async fn run_tuning_leak(
    split_data: Option<SplitDataset>,
    candidates: &[EstimatorParams],
    budget: &WorkBudget,
) -> Option<ErrorTriple> {
    let split_data = split_data?;
    let test_errors = Sweep::run_basic(&split_data, candidates, budget).await.collect_errors(|scores| scores.heldout);
    let training = split_data.dataset.select_rows(&split_data.split.train_rows(0).rows());
    let inner = SplitDataset::from_cross_validation(
        training,
        SplitConfig { stratify: false, ..split_data.config },
        split_data.scoring,
        budget,
    )
    .await?;
    let honest_index = Sweep::run_basic(&inner, candidates, budget).await.find_best_index()?;
    let leaky_index = select_by_test_score(&test_errors)?;
    let truth = score_estimator(
        split_data.data(),
        &split_data.split,
        split_data.scoring,
        candidates[leaky_index],
        true,
        budget,
    )
    .await?
    .truth;
    Some([test_errors[leaky_index], test_errors[honest_index], truth])
}

fn select_by_test_score(test_errors: &[Option<f64>]) -> Option<usize> {
    argmin(test_errors.iter().copied())
}

/// Standard normal features. The classes alternate, and so are independent of the features.
fn generate_noise(row_count: usize, width: usize, mut random: RandomState) -> Dataset {
    let x = Features { values: (0..row_count * width).map(|_| random.normal()).collect(), width };
    Dataset::new(x, (0..row_count).map(|row| (row % 2) as f64).collect(), Task::Classification { classes: 2 })
}

/// The columns most correlated with the class, which are those that scikit-learn's `f_classif` ranks first.
fn find_best_columns(x: &Features, y: &[f64]) -> Vec<usize> {
    let (y_mean, mut sums) = (mean(y), vec![[0.0; 3]; x.width]);
    for (row, y) in x.rows().zip(y) {
        for ([sum, squares, cross_product], value) in sums.iter_mut().zip(row) {
            (*sum, *squares, *cross_product) =
                (*sum + value, *squares + value * value, *cross_product + value * (y - y_mean));
        }
    }
    let compute_sort_key = |[sum, squares, cross_product]: [f64; 3]| {
        -cross_product * cross_product / (squares - sum * sum / y.len() as f64)
    };
    RowSet::new(x.width, &argsort(&sums.into_iter().map(compute_sort_key).collect::<Vec<_>>())[..COLUMNS_KEPT]).rows()
}

fn select_columns(data: &Dataset, columns: &[usize]) -> Dataset {
    let values = data.x.rows().flat_map(|row| columns.iter().map(|&column| row[column])).collect();
    Dataset::new(Features { values, width: columns.len() }, data.y.clone(), data.task)
}

fn select_columns_before_split(data: &Dataset) -> Dataset {
    select_columns(data, &find_best_columns(&data.x, &data.y))
}

async fn run_feature_selection_leak(seed: u32, budget: &WorkBudget) -> Option<ErrorTriple> {
    let dataset = NamedDataset::new(
        generate_noise(NOISE_ROWS, NOISE_COLUMNS, RandomState::from_stream(seed, 0)),
        Names::default(),
    );
    let scoring = Scoring::default_for_dataset(&dataset.data);
    let split_data = SplitDataset::from_cross_validation(
        dataset,
        SplitConfig { stratify: true, random_state: seed, ..SplitConfig::default() },
        scoring,
        budget,
    )
    .await?;
    let (data, split) = (split_data.data(), &split_data.split);
    budget.yield_if_due(30 * data.x.values.len()).await;

    let mut honest = Vec::new();
    for fold in 0..split.fold_count() {
        let training = split.create_training_set(data, fold);
        let selected = select_columns(data, &find_best_columns(training.x(), training.y()));
        let holdout = Split::from_test_rows(NOISE_ROWS, &split.test_rows(fold).rows());
        honest.push(
            score_estimator(&selected, &holdout, scoring, EstimatorParams::LOGISTIC, false, budget).await?.heldout?,
        );
        budget.yield_if_due(10 * data.x.values.len()).await;
    }

    let mut selected = select_columns_before_split(data);
    let leaky = score_estimator(&selected, split, scoring, EstimatorParams::LOGISTIC, false, budget).await?.heldout;
    let test_data = generate_noise(FRESH_ROWS, COLUMNS_KEPT, RandomState::from_stream(seed, 1));
    selected.x.values.extend(test_data.x.values);
    selected.y.extend(test_data.y);
    let holdout = Split::from_test_rows(selected.row_count(), &(NOISE_ROWS..selected.row_count()).collect::<Vec<_>>());
    Some([
        leaky,
        Some(mean(&honest)),
        score_estimator(&selected, &holdout, scoring, EstimatorParams::LOGISTIC, false, budget).await?.heldout,
    ])
}
