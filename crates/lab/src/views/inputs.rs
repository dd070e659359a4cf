//! The inputs of a view, and the steps that all views share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stats::splitter::SplitConfig;

use crate::experiment::leakage::LeakageKind;
use crate::experiment::repeat::Repeater;
use crate::experiment::{DataDefinition, NamedDataset, SplitDataset};
use crate::figure::Figure;
use crate::i18n::{format_if, join_sentences, quote_text, strip_markup};
use crate::settings::{FinalTestSettings, ModelSlot, Part, ScoringSettings, Section, Settings};
use crate::summary::classes::format_class_name;
use crate::summary::score::format_metric_name;
use crate::summary::{classes, leakage, names};
use crate::t;
use crate::task::TaskCache;
use crate::view_model::{Notice, Plot, Scales, Table, TablePages, TableRow, ViewModel};
use crate::views::ranges::load_penalty_range;
use crate::views::{Incomplete, ViewError};

/// The cost of making a dataset and drawing its rows, in steps for each feature value.
const STEPS_PER_VALUE: usize = 100;

#[derive(Clone)]
pub struct ViewInputs {
    pub settings: Arc<Settings>,
    /// The table that the settings require, once it has been read.
    pub table: Option<Arc<NamedDataset>>,
    pub display: DisplayState,
}

/// Page state that a view needs and a link does not store. It does not affect any score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DisplayState {
    /// Whether the viewport is only wide enough for one chart.
    pub is_narrow: bool,
    /// The parts that the link or a lesson's step hides.
    pub hidden_parts: Vec<Part>,
    /// During a drag, the scales of the previous view model.
    pub frozen_scales: Scales,
    pub table_pages: TablePages,
}

/// Most splits depend only on the number of rows, and are reused when the values change.
#[derive(Clone)]
struct SplitInput(Arc<NamedDataset>, SplitConfig);

impl PartialEq for SplitInput {
    fn eq(&self, Self(other, config): &Self) -> bool {
        let reads_values = config.reads_data() || self.0.is_pinned(*config) || other.is_pinned(*config);
        self.1 == *config
            && if reads_values {
                Arc::ptr_eq(&self.0, other)
            } else {
                self.0.data.row_count() == other.data.row_count()
            }
    }
}

impl ViewInputs {
    pub fn new(settings: Settings, table: Option<Arc<NamedDataset>>) -> Self {
        Self { settings: Arc::new(settings), table, display: DisplayState::default() }
    }

    pub fn define_data(&self) -> Result<DataDefinition, ViewError> {
        DataDefinition::from_settings(&self.settings, self.table.clone()).ok_or(ViewError::NoTable)
    }

    pub fn load_dataset(&self, cache: &TaskCache) -> Result<Arc<NamedDataset>, Incomplete> {
        let task = cache.run(self.define_data()?, async |definition, task| {
            task.budget().yield_if_due(STEPS_PER_VALUE * definition.count_values()).await;
            definition.build_dataset()
        });
        Ok(Arc::clone(task.get_final()?))
    }

    /// The data under the view's split.
    pub fn load_split(&self, cache: &TaskCache) -> Result<SplitDataset, Incomplete> {
        self.split_dataset(cache, self.load_dataset(cache)?, self.settings.get_split_config())
    }

    pub(super) fn load_repeater(&self, cache: &TaskCache) -> Result<Repeater, Incomplete> {
        Ok(Repeater {
            first: self.load_split(cache)?,
            definition: self.define_data()?,
            vary: self.settings.get_varied_seed(),
        })
    }

    pub(super) fn split_dataset(
        &self,
        cache: &TaskCache,
        dataset: Arc<NamedDataset>,
        config: SplitConfig,
    ) -> Result<SplitDataset, Incomplete> {
        let task = cache.run(SplitInput(Arc::clone(&dataset), config), async |SplitInput(dataset, config), task| {
            dataset.split(config, task.budget()).await.map(Arc::new)
        });
        let (split, scoring) =
            (task.get_final()?.clone().map_err(ViewError::Split)?, dataset.create_scoring(self.settings.scoring()));
        Ok(SplitDataset::with_split(dataset, config, split, scoring, self.settings.final_test().open))
    }

    pub(super) fn is_covered(&self) -> bool {
        self.settings.page().is_covered()
    }

    pub(super) fn hides(&self, part: Part) -> bool {
        self.display.hidden_parts.contains(&part) || self.settings.page().hides(part)
    }

    pub(super) fn is_expanded(&self, section: Section) -> bool {
        self.settings.display().more.contains(&section)
    }

    pub(super) fn format_titles(&self) -> [String; 2] {
        self.settings.get_model_pair().map(|params| names::format_title(params, self.settings.get_task_kind()))
    }

    /// `sentence` is the screen reader description, unless the answer is covered.
    pub(super) fn create_plot(&self, title: &str, sentence: &str, figure: Option<Figure>) -> Plot {
        let description = if self.is_covered() { title.into() } else { strip_markup(sentence) };
        Plot { title: title.into(), description, figure: figure.map(Arc::new), ..Plot::default() }
    }

    pub(super) fn create_table(
        &self,
        caption: String,
        headers: Vec<String>,
        row_count: usize,
        format_row: &dyn Fn(usize) -> TableRow,
    ) -> Table {
        self.display.table_pages.create_table(caption, headers, row_count, format_row)
    }

    /// A view model with the notices that any view of `split_data` shows.
    pub(super) fn create_base_model(&self, cache: &TaskCache, split_data: &SplitDataset) -> ViewModel {
        let (settings, config) = (&self.settings, self.settings.get_split_config());
        let group = &settings.table().group;
        let notes = join_sentences(&[
            describe_scoring_fallback(split_data, settings.scoring()),
            format_if(config.stratifies() && config.uses_train_test_split() && !config.shuffle, || {
                t!(note_unshuffled_cut)
            }),
            format_if(!settings.is_table() && !group.is_empty() && !config.by_group, || {
                t!(note_no_such_group, group = quote_text(group))
            }),
            format_if(!self.is_covered() && !settings.overrides_split(), || {
                classes::describe_rare_class(split_data).unwrap_or_default()
            }),
        ]);
        let keys = settings.list_active_keys();
        let penalty_ranges = ModelSlot::ALL.map(|slot| {
            keys.contains(slot.key())
                .then(|| load_penalty_range(cache, split_data, settings.get_model(slot)).ok()?)
                .flatten()
        });
        ViewModel { notes, penalty_ranges, fold_count: split_data.split.fold_count(), ..ViewModel::default() }
    }

    pub(super) fn describe_leakage(&self, cache: &TaskCache, split_data: &SplitDataset) -> Option<Notice> {
        let task = cache.run_supplementary(split_data.clone(), async |split_data, _| LeakageKind::detect(&split_data));
        let kind = task.get_final().ok().copied()?.filter(|_| !self.is_covered())?;
        let text = join_sentences(&[t!(verdict_too_good), leakage::describe_leakage_cause(split_data, kind)]);
        Some(Notice { text, offer: leakage::offer_corrected_split(split_data, kind) })
    }

    /// `None` where the split has no final test.
    pub(super) fn describe_final_test(&self, split_data: &SplitDataset) -> Option<String> {
        let rows = split_data.split.sealed().count();
        split_data.config.has_final_test().then(|| match *self.settings.final_test() {
            _ if split_data.dataset.is_test_blank() => t!(final_blank),
            FinalTestSettings { open: false, looks: 0, .. } if self.settings.is_table() => {
                t!(final_sealed_table, rows = rows)
            }
            FinalTestSettings { open: false, looks: 0, .. } => t!(final_sealed, rows = rows),
            FinalTestSettings { open: false, looks, .. } => t!(final_sealed_but_seen, looks = looks),
            FinalTestSettings { looks: ..=1, .. } => t!(final_open),
            FinalTestSettings { looks, .. } => t!(final_spoiled, looks = looks),
        })
    }
}

/// Explains why the requested `metric` or `positive` class is not used.
fn describe_scoring_fallback(
    split_data: &SplitDataset,
    ScoringSettings { metric, positive, .. }: &ScoringSettings,
) -> String {
    let lacks_class = split_data.data().task.classifies()
        && !positive.is_empty()
        && split_data.dataset.find_class(positive).is_none();
    join_sentences(&[
        metric
            .filter(|requested| *requested != split_data.metric())
            .map(|requested| {
                t!(
                    metric_unsuited,
                    asked = format_metric_name(requested),
                    used = format_metric_name(split_data.metric())
                )
            })
            .unwrap_or_default(),
        format_if(lacks_class, || {
            t!(
                positive_unknown,
                asked = quote_text(positive),
                used = format_class_name(split_data, split_data.scoring.positive)
            )
        }),
    ])
}
