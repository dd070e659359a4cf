//! The controls, in four groups.

use lab::i18n::{Msg, join_sentences, msg};
use lab::settings::{Key, Leak, ModelSlot, Setting, Settings, TaskKind};
use lab::summary::score::{format_error_as_score, format_metric_name};
use lab::t;
use leptos::either::{Either, EitherOf4};
use leptos::prelude::*;

use super::grouping::GroupPicker;
use super::more_options::KeyControls;
use super::number::SeedButton;
use super::scoring::ClassScoring;
use super::{ControlFor, FoldStepper, KeyDropdown, ModelEditor, Radios, SWITCHES, Toggle};
use crate::state::{Controls, DataContext, LessonContext, SettingsContext, SettingsHistory, Viewport};
use crate::ui::controls::more_options::OptionsDisclosure;
use crate::ui::dialogs::Glossary;
use crate::ui::table::ColumnControls;
use crate::ui::widgets::{Prose, When};

/// The splits after these are shown on request.
const COMMON_SPLIT_COUNT: usize = 4;
const DATA_SLIDERS: &[Key] = &[Key::N, Key::Noise, Key::Rare, Key::Public];
const SPLIT_SLIDERS: &[Key] = &[Key::Test, Key::K, Key::Repeats, Key::Val, Key::Final];
const OPTIONS: &[Key] = {
    use Key::*;
    &[
        Metric,
        Positive,
        Threshold,
        Seed,
        State,
        Slope,
        Intercept,
        Rare,
        Visits,
        Useless,
        Key::Group,
        Seal,
        Shuffle,
        Stratify,
        A,
        B,
        Theme,
        Projector,
    ]
};

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Data,
    Split,
    Models,
    More,
}

impl Group {
    pub const ALL: [Self; 4] = [Self::Data, Self::Split, Self::Models, Self::More];

    pub fn label(self) -> Msg {
        [msg::data, msg::split, msg::models, msg::more_short][self as usize]
    }

    pub fn has_controls(self, controls: Controls, task_kind: TaskKind) -> bool {
        let has_classes = task_kind == TaskKind::Classification;
        let keys: [&[Key]; 2] = match self {
            Self::Data => [&[Key::Data, Key::Seed, Key::X, Key::Y], DATA_SLIDERS],
            Self::Split => [&[Key::Split, Key::State, Key::Round], SPLIT_SLIDERS],
            Self::Models if !controls.models_in_column.read().is_empty() => return true,
            Self::Models => [&[Key::Threshold], if has_classes { &[Key::Metric] } else { &[] }],
            Self::More => return true,
        };
        keys.concat().into_iter().any(|key| controls.shows(key))
    }
}

#[component]
pub fn GroupControls(group: Group) -> impl IntoView {
    let (class, content) = match group {
        Group::Data => ("group", EitherOf4::A(view! { <DataControls /> })),
        Group::Split => ("group", EitherOf4::B(view! { <SplitControls /> })),
        Group::Models => ("group models", EitherOf4::C(view! { <ModelControls /> })),
        Group::More => ("group more", EitherOf4::D(view! { <MoreOptions /> })),
    };
    view! {
        <section class=class>
            <h2>{group.label().text()}</h2>
            {content}
        </section>
    }
}

/// The visits take the place of the rare class where they are the point.
fn data_sliders(settings: &Settings) -> Vec<Key> {
    let is_about_visits = settings.is_key_active(Key::Leak) && settings.study().leak == Leak::Groups;
    DATA_SLIDERS.iter().map(|&key| if key == Key::Rare && is_about_visits { Key::Visits } else { key }).collect()
}

#[component]
fn DataControls() -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let (is_table, sliders) = (settings.slice(Settings::is_table), settings.slice(data_sliders));
    view! {
        <KeyDropdown key=Key::Data has_picture=true />
        <SeedButton key=Key::Seed action="new-data" label=msg::new_data />
        <KeyControls keys=sliders />
        <When is=is_table>
            <ColumnControls />
        </When>
    }
}

#[component]
fn SplitControls() -> impl IntoView {
    let (lesson, has_groups) =
        (expect_context::<LessonContext>(), expect_context::<DataContext>().select(|data| data.has_groups));
    let (task_kind, is_narrow) = (expect_context::<DataContext>().task_kind, expect_context::<Viewport>().is_narrow);
    view! {
        <When is=is_narrow fallback=|| view! { <Radios key=Key::Split class="strategies" unfolded_count=COMMON_SPLIT_COUNT /> }>
            <KeyDropdown key=Key::Split has_picture=true />
        </When>
        <SeedButton key=Key::State action="reshuffle" label=msg::reshuffle />
        <KeyControls keys=SPLIT_SLIDERS.to_vec() />
        <ControlFor key=Key::Val>
            <ControlFor key=Key::Final>
                <div class="presets" role="group" aria-label=t!(presets)>
                    {[15, 10].map(|percent| view! { <SharePreset percent /> })}
                </div>
            </ControlFor>
        </ControlFor>
        <When is=has_groups>
            <GroupPicker />
        </When>
        // With classes, stratifying matters too much to be folded away.
        <When is=move || task_kind.get() == TaskKind::Classification>
            <Toggle key=Key::Stratify />
        </When>
        <When is=move || is_narrow.get() || lesson.is_open()>
            <FoldStepper label=msg::play />
        </When>
    }
}

/// Gives validation and the final test the same share.
#[component]
fn SharePreset(percent: usize) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let is_chosen = settings.slice(move |settings| {
        [settings.get_split_config().validation_percent, settings.get_split_config().final_percent] == [percent; 2]
    });
    view! {
        <button
            aria-pressed=move || is_chosen.get().to_string()
            on:click=move |_| settings.dispatch([Setting::Val(percent), Setting::Final(percent)])
        >
            {format!("{}/{percent}/{percent}", 100 - 2 * percent)}
        </button>
    }
}

/// The scoring of classes, and the models whose controls have no place beside a chart.
#[component]
fn ModelControls() -> impl IntoView {
    let (models, task_kind) =
        (expect_context::<Controls>().models_in_column, expect_context::<DataContext>().task_kind);
    view! {
        <When is=move || task_kind.get() == TaskKind::Classification>
            <ClassScoring />
        </When>
        <div class="editors" hidden=move || models.read().is_empty()>
            {move || models.get().into_iter().map(|model: ModelSlot| view! { <ModelEditor model /> }).collect_view()}
        </div>
    }
}

#[component]
fn MoreOptions() -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    let (viewport, lesson) = (expect_context::<Viewport>(), expect_context::<LessonContext>());
    let is_unfolded = Memo::new(move |_| viewport.is_docked.get() || lesson.is_open());
    let has_groups = expect_context::<DataContext>().select(|data| data.has_groups);
    let keys = settings.derive(move |settings| {
        let has_other_place = |key: &Key| match key {
            Key::Group => has_groups.get(),
            Key::Rare | Key::Visits => data_sliders(settings).contains(key),
            Key::Stratify | Key::Metric => settings.get_task_kind() == TaskKind::Classification,
            Key::Threshold => controls.has_threshold_by_metric.get(),
            Key::A => !controls.folds_hyperparameters(ModelSlot::A),
            Key::B => !controls.folds_hyperparameters(ModelSlot::B),
            _ => false,
        };
        // These are under the charts where there is room.
        let switches = SWITCHES.iter().chain(&[Key::Edit]).filter(|_| viewport.is_narrow.get() || lesson.is_open());
        let mut keys: Vec<Key> = switches.chain(OPTIONS).copied().filter(|key| !has_other_place(key)).collect();
        // An embed that keeps only a model's slider gets no fold for that model's other settings.
        if settings.page().embed && keys.iter().all(|key| matches!(key, Key::A | Key::B) || !controls.shows(*key)) {
            keys.clear();
        }
        keys
    });
    // An embed's or a student's settings are not the defaults, and Reset would lose them.
    let history = expect_context::<SettingsHistory>();
    let can_reset = settings.slice(|settings| !settings.page().embed && settings.homework().number.is_none());
    view! {
        {move || match is_unfolded.get() {
            true => Either::Left(view! { <KeyControls keys /> <When is=move || !lesson.is_open()><Reference /></When> }),
            false => Either::Right(view! { <OptionsDisclosure title=msg::more_options keys><Reference /></OptionsDisclosure> }),
        }}
        <When is=move || can_reset.get() && !lesson.is_open()>
            <button class="link reset" on:click=move |_| history.reset()>{t!(reset)}</button>
        </When>
    }
}

/// What there is to read about the settings.
#[component]
fn Reference() -> impl IntoView {
    let (settings, data) = (expect_context::<SettingsContext>(), expect_context::<DataContext>());
    let is_simulated = settings.slice(|settings| settings.is_key_active(Key::Rare));
    let notice = move || {
        let source = is_simulated.get().then(|| data.dataset.get()?.data.source).flatten()?;
        let scoring = data.properties.read().scoring?;
        let best = source.compute_irreducible_error(scoring);
        let best = best.map(|error| {
            t!(
                best_possible_is,
                metric = format_metric_name(scoring.metric),
                score = format_error_as_score(scoring.metric, error)
            )
        });
        Some(join_sentences(&[t!(simulated), best.unwrap_or_default()]))
    };
    view! {
        <Prose class="caption" text=move || notice().unwrap_or_default() />
        <div class="glossary-button"><Glossary /></div>
    }
}
