//! What stands under the scores: the picture of the split, and the switches for what the charts show.

use lab::i18n::{msg, strip_markup};
use lab::settings::{Action, Key, Part, Section, TaskKind, View};
use lab::t;
use lab::views::compare::Body;
use leptos::prelude::*;

use crate::state::{BodyStore, Controls, DataContext, LessonContext, PointEditor, SettingsContext, Viewport, select};
use crate::ui::controls::{FoldStepper, OptionsDisclosure, SWITCHES, Toggle};
use crate::ui::views::blocks::Blocks;
use crate::ui::views::compare::editing::EditToolbar;
use crate::ui::views::compare::fold_table::FoldTable;
use crate::ui::views::plot::ClassLegend;
use crate::ui::views::section::{SectionContent, SectionToggle};
use crate::ui::widgets::{Prose, When, render_role_line};

#[component]
pub fn Strip() -> impl IntoView {
    let (body, editor) = (BodyStore::<Body>::from_context(), expect_context::<PointEditor>());
    let (is_narrow, lesson) = (expect_context::<Viewport>().is_narrow, expect_context::<LessonContext>());
    let resamples =
        expect_context::<SettingsContext>().slice(|settings| settings.get_split_config().strategy.resamples);
    let (controls, data) = (expect_context::<Controls>(), expect_context::<DataContext>());
    let (has_classes, has_threshold) =
        (select(data.task_kind, |task| *task == TaskKind::Classification), data.select(|data| data.has_threshold()));
    view! {
        <div class="strip" class:resampled=resamples class:with-classes=has_classes>
            <When is=resamples fallback=SingleCut>
                <When is=body.select(|body| !body.fold_table.lines.is_empty())><FoldTable /></When>
            </When>
            <ClassLegend plot=body.select(|body| body.panels[0].plot.clone()) />
            <div class="tools">
                <When is=move || !is_narrow.get() && !lesson.is_open()><FoldStepper label=msg::play_rounds /></When>
                <When is=move || !controls.hides(Part::Scores) && !controls.hides(Part::Links)>
                    <When is=body.select(|body| body.has_folded_scores)><SectionToggle section=Section::Scores /></When>
                    <When is=has_threshold><SectionToggle section=Section::Confusion is_forced=controls.needs_confusion /></When>
                </When>
                <When is=move || has_classes.get() && !controls.hides(Part::Links)><SectionToggle section=Section::Roc /></When>
                <When is=move || !is_narrow.get() && !lesson.is_open()>
                    <When is=editor.is_possible><Toggle key=Key::Edit attr:class="toggle button" /></When>
                    <OptionsDisclosure title=msg::show keys=SWITCHES.to_vec() is_menu=true />
                </When>
            </div>
            <Prose class="share-finding spoiler" text=body.select(|body| body.classes.share_finding.clone()) />
            <Prose class="caption remark" text=body.select(|body| body.remark.clone()) />
            <EditToolbar />
            <When is=has_classes>
                <SectionContent section=Section::Roc><Blocks blocks=body.select(|body| body.classes.curves.clone()) /></SectionContent>
            </When>
        </div>
    }
}

#[component]
fn SingleCut() -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    let (cut, visited) = (
        BodyStore::<Body>::from_context().select(|body| body.single_split.clone()),
        expect_context::<PointEditor>().visited,
    );
    let render_line = move || {
        let (cut, visited) = (cut.read(), visited.get());
        render_role_line(
            &cut.runs,
            cut.rows.iter().position(|row| Some(*row) == visited),
            Some(t!(strip_summary, counts = strip_markup(&cut.counts))),
        )
    };
    view! {
        <div class="cut">
            <Prose text=select(cut, |cut| cut.counts.clone()) />
            {render_line}
            <Prose class="caption groups" text=select(cut, |cut| cut.groups.clone()) />
            <When is=move || cut.read().can_repeat && controls.shows(Key::View) && !controls.hides(Part::Links)>
                <button class="link" on:click=move |_| settings.dispatch(Action::OpenView(View::Luck))>{t!(ask_luck)}</button>
            </When>
        </div>
    }
}
