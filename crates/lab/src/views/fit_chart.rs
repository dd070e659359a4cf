//! Computes an estimator's scores and chart from its hyperparameters.

use std::sync::Arc;

use stats::estimator::{EstimatorParams, FittedEstimator};
use stats::evaluation::{Evaluation, Outcome, PredictionCache, Scores};

use crate::descriptor::families::describe_parameters;
use crate::experiment::classes::compute_confusion_matrix;
use crate::experiment::fit::{ChartPredictions, compute_fold_curves, evaluate_estimator, fit_fold};
use crate::experiment::looks::FinalScoreId;
use crate::experiment::{Names, Role, SplitDataset};
use crate::figure::fit::FitChart;
use crate::figure::{Axes, Figure, HitPoint, Layout};
use crate::i18n::join_sentences;
use crate::settings::{Key, Part};
use crate::summary::score::{format_error_as_score, format_metric_name, format_score_or_dash};
use crate::summary::{errors, names};
use crate::t;
use crate::task::{ByAddress, TaskCache, TaskResult};
use crate::view_model::{Plot, RowTip, Scales, Tips};
use crate::views::ViewInputs;

/// The state shared by all charts of one view's data.
pub struct ChartGroup<'a> {
    pub inputs: &'a ViewInputs,
    pub cache: &'a TaskCache,
    pub split_data: &'a SplitDataset,
    pub axes: Axes,
    /// `None` for the refit on all rows.
    pub fold: Option<usize>,
    pub roles: Vec<Role>,
    pub has_overlay: bool,
}

/// One estimator on a group's data.
pub struct ChartFit {
    pub params: EstimatorParams,
    pub outcome: TaskResult<Outcome>,
    /// Predictions of the displayed model. `None` until it has been fitted, and if fitting fails.
    pub predictions: Option<Arc<ChartPredictions>>,
    /// Empty for a regression, and until the outcome is final.
    pub confusion: Vec<usize>,
    pub figure: Figure,
}

impl<'a> ChartGroup<'a> {
    /// The fold, the overlay and the zoom apply only in a view that has their keys.
    pub fn new(inputs: &'a ViewInputs, cache: &'a TaskCache, split_data: &'a SplitDataset) -> Self {
        let (display, keys) = (inputs.settings.display(), inputs.settings.list_active_keys());
        // Axes cannot stay frozen through a change in the number of features.
        let frozen = inputs
            .display
            .frozen_scales
            .data_axes
            .clone()
            .filter(|axes| axes.layout == Layout::from_dataset(split_data.data()));
        let mut axes =
            frozen.unwrap_or_else(|| Axes::from_split_data(split_data, display.zoom && keys.contains(Key::Zoom)));
        [&mut axes.x.title, &mut axes.y.title]
            .into_iter()
            .for_each(|title| inputs.settings.get_source().translate_column(title));
        let fold = split_data.get_fold_index(if keys.contains(Key::Round) { display.fold } else { 0 });
        let has_overlay = display.overlay && keys.contains(Key::Overlay) && axes.layout == Layout::Curve;
        let mut roles = split_data.list_roles(fold);
        if inputs.hides(Part::TestSet) {
            roles.iter_mut().filter(|role| role.is_held_out()).for_each(|role| *role = Role::Sealed);
        }
        Self { inputs, cache, split_data, axes, fold, roles, has_overlay }
    }

    pub fn get_scales(&self) -> Scales {
        Scales { data_axes: Some(self.axes.clone()), ..Scales::default() }
    }

    pub fn fit(&self, params: EstimatorParams) -> ChartFit {
        let Self { cache, split_data, .. } = *self;
        // The fits depend on the threshold only if it takes part in their tuning.
        let fit_input =
            (if params.is_tuned() { split_data.clone() } else { split_data.clone().with_default_threshold() }, params);
        let fits =
            cache.run(fit_input.clone(), async |_, _| PredictionCache::default()).into_final().ok().map(ByAddress);
        let outcome =
            cache.run((split_data.clone(), params, fits.clone()), async |(split_data, params, fits), task| {
                evaluate_estimator(&split_data, params, fits.as_deref(), task.budget(), &|draft| task.publish(draft))
                    .await
            });
        let model = fits.and_then(|fits| fits.model()).filter(|_| !matches!(outcome.get_latest(), Ok(Err(_))));
        let overlay = model.as_ref().filter(|_| self.has_overlay).and_then(|_| {
            let task = cache.run_supplementary(
                (fit_input.clone(), self.axes.clone()),
                async |((split_data, params), axes), task| {
                    compute_fold_curves(&split_data, params, &axes.create_probes(), task.budget()).await
                },
            );
            task.into_final().ok()
        });
        let predictions = model.and_then(|model| self.predict(fit_input, model));
        let confusion = match (outcome.get_final(), &predictions) {
            (Ok(Ok(evaluation)), Some(predictions)) if self.axes.classifies => {
                compute_confusion_matrix(split_data, &evaluation.details, &predictions.at_rows.values)
            }
            _ => Vec::new(),
        };
        let (display, is_covered) = (self.inputs.settings.display(), self.inputs.is_covered());
        let chart = FitChart {
            split_data,
            axes: &self.axes,
            roles: &self.roles,
            predictions: predictions.as_deref(),
            overlay: overlay.as_deref().map_or(&[], Vec::as_slice),
            confusion: &confusion,
            shows_errors: display.errors && !is_covered,
            shows_squares: display.squares && !is_covered && self.inputs.settings.is_key_active(Key::Squares),
            // The true function of a series contains its future, which would reveal a covered forecast.
            shows_truth: display.truth && !(is_covered && split_data.data().has_future()),
        };
        ChartFit { params, outcome, figure: chart.to_figure(), predictions, confusion }
    }

    fn predict(
        &self,
        fit_input: (SplitDataset, EstimatorParams),
        model: Arc<FittedEstimator>,
    ) -> Option<Arc<ChartPredictions>> {
        let fold = self.fold.filter(|_| self.split_data.split.resamples());
        let input = (fit_input, ByAddress(model), fold, self.axes.clone());
        let task = self.cache.run_supplementary(input, async |((split_data, params), model, fold, axes), task| {
            let model = match fold {
                Some(fold) => Arc::new(fit_fold(&split_data, params, fold, task.budget()).await?),
                None => model.0,
            };
            Some(Arc::new(ChartPredictions::compute(model, &split_data, &axes.create_probes(), task.budget()).await))
        });
        let predictions = task.get_final().ok()?.clone()?;
        if !self.axes.classifies {
            return Some(predictions);
        }
        let input = (ByAddress(predictions), self.split_data.scoring, self.axes.clone());
        let task = self.cache.run_supplementary(input, async |(predictions, scoring, axes), task| {
            predictions.apply_threshold(scoring, &axes.create_probes(), task.budget()).await
        });
        task.into_final().ok()
    }

    /// The plot of `figure`, which shows `fits`. The last of them gives the title and the tooltips.
    pub fn create_plot(&self, fits: &[&ChartFit], figure: Figure) -> Plot {
        let (data, fit) = (self.split_data.data(), fits[fits.len() - 1]);
        let create_tip = |&HitPoint { id: row, .. }: &HitPoint| RowTip {
            row,
            role: self.roles[row],
            features: [0, 1].map(|column| data.x.row(row).get(column).copied().unwrap_or_default()),
            target: data.y[row],
            predicted: fit.predictions.as_ref().map(|predictions| predictions.at_rows.values[row]),
        };
        let tips =
            Tips::Rows { names: self.translate_names(), rows: figure.hit_points.iter().map(create_tip).collect() };
        let error = fits.iter().rev().find_map(|fit| fit.outcome.get_final().ok()?.as_ref().err());
        Plot {
            title: self.format_title(fit),
            description: join_sentences(&fits.iter().map(|fit| self.describe_fit(fit)).collect::<Vec<_>>()),
            figure: Some(Arc::new(figure)),
            tips: Arc::new(tips),
            error: error.map(|error| errors::describe_fit_error(*error)).unwrap_or_default(),
            animation_key: u64::from(self.split_data.config.random_state) << 32
                | self.fold.map_or(0, |fold| fold as u64 + 1),
        }
    }

    /// The names of the columns, as the page shows them.
    pub fn translate_names(&self) -> Names {
        let mut names = self.split_data.dataset.names.clone();
        names
            .x
            .iter_mut()
            .chain([&mut names.y])
            .for_each(|name| self.inputs.settings.get_source().translate_column(name));
        names
    }

    pub fn format_title(&self, fit: &ChartFit) -> String {
        names::format_title(fit.params, self.inputs.settings.get_task_kind())
    }

    fn describe_fit(&self, fit: &ChartFit) -> String {
        let (model, points, metric) = (
            self.format_title(fit),
            self.roles.iter().filter(|role| **role != Role::Sealed).count(),
            self.split_data.metric(),
        );
        let Some(scores) = fit.get_final_scores() else {
            return t!(fit_summary_unfitted, model = model, points = points);
        };
        let train = format_score_or_dash(metric, scores.train);
        match scores.heldout.filter(|_| !self.inputs.is_covered() && !self.inputs.hides(Part::TestSet)) {
            Some(error) => {
                t!(
                    fit_summary,
                    metric = format_metric_name(metric),
                    model = model,
                    points = points,
                    train = train,
                    held = format_error_as_score(metric, error)
                )
            }
            None => t!(
                fit_summary_unsplit,
                metric = format_metric_name(metric),
                model = model,
                points = points,
                train = train
            ),
        }
    }

    /// Identifies the final-test scores among `fits`.
    pub fn identify_tested(&self, fits: &[&ChartFit]) -> Vec<FinalScoreId> {
        let is_tested =
            |fit: &&&ChartFit| fit.get_latest().is_some_and(|evaluation| evaluation.scores.final_test.is_some());
        FinalScoreId::compute_all(
            self.split_data,
            &fits.iter().filter(is_tested).map(|fit| fit.params).collect::<Vec<_>>(),
        )
    }
}

impl ChartFit {
    /// The evaluation of the folds so far.
    pub fn get_latest(&self) -> Option<&Evaluation> {
        self.outcome.get_latest().ok()?.as_ref().ok()
    }

    pub fn get_final(&self) -> Option<&Evaluation> {
        self.get_latest().filter(|_| self.outcome.is_final)
    }

    pub fn get_final_scores(&self) -> Option<Scores> {
        Some(self.get_final()?.scores)
    }

    /// Empty until the model has been fitted.
    pub fn describe_parameters(&self) -> String {
        self.predictions.as_ref().map(|predictions| describe_parameters(&predictions.model)).unwrap_or_default()
    }
}
