//! Where the controls stand: in a side column, in a phone's dock, or in a lesson.

use lab::settings::{Settings, View};
use lab::t;
use leptos::prelude::*;

use super::groups::{Group, GroupControls};
use super::model::LessonHyperparameters;
use crate::state::{Controls, DataContext, LessonContext, SettingsContext, Viewport};
use crate::ui::lesson::LessonPanel;
use crate::ui::widgets::When;

#[component]
pub fn ControlColumn() -> impl IntoView {
    let (lesson, is_docked) = (expect_context::<LessonContext>(), expect_context::<Viewport>().is_docked);
    let every_group = || Group::ALL.map(|group| view! { <GroupControls group /> });
    let free = move || view! { <When is=is_docked fallback=every_group><Dock /></When> };
    view! {
        <div class="controls" role="group" aria-label=t!(controls)>
            <When is=move || lesson.is_open() fallback=free>
                <LessonPanel><LessonHyperparameters /> {every_group()}</LessonPanel>
            </When>
        </div>
    }
}

/// One group at a time, under a row of tabs.
#[component]
fn Dock() -> impl IntoView {
    let (controls, view) = (expect_context::<Controls>(), expect_context::<SettingsContext>().slice(Settings::view));
    let task_kind = expect_context::<DataContext>().task_kind;
    // A tab that was chosen in another view gives way to the one that this view is about.
    let chosen = RwSignal::new(None::<(View, Group)>);
    let current = Memo::new(move |_| {
        let descriptor = lab::views::describe(view.get());
        let default_group = if !descriptor.has_model_panels && descriptor.chart_models != [None; 2] {
            Group::Models
        } else {
            Group::Data
        };
        let picked = chosen.get().filter(|(own, _)| *own == view.get()).map(|(_, group)| group);
        picked
            .into_iter()
            .chain([default_group])
            .chain(Group::ALL)
            .find(|group| group.has_controls(controls, task_kind.get()))
    });
    let tab = move |group: Group| {
        view! {
            <button
                hidden=move || !group.has_controls(controls, task_kind.get())
                aria-pressed=move || (current.get() == Some(group)).to_string()
                on:click=move |_| chosen.set(Some((view.get(), group)))
            >
                {group.label().text()}
            </button>
        }
    };
    view! {
        <div class="segments">{Group::ALL.map(tab)}</div>
        <div class="tray">
            {Group::ALL.map(|group| view! { <GroupControls group attr:hidden=move || current.get() != Some(group) /> })}
        </div>
    }
}
