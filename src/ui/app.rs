//! The page's frame: header, controls and the view.

use lab::settings::{Part, Settings};
use lab::t;
use leptos::prelude::*;
use leptos_use_resize_observer::use_resize_observer;

use super::controls::ControlColumn;
use super::header::{Header, Tabs};
use super::homework::HomeworkCard;
use super::lesson::{LessonInput, LessonPicker, OwnLessonCheck, SavingNotices};
use super::projector::ProjectorBar;
use super::status::{Messages, Progress};
use super::table::{FileInput, FilePicker, IntakeCard};
use super::widgets::{ChartList, Spotlight, close_menus_when_left};
use crate::browser;
use crate::browser::host;
use crate::state::{
    Activity, Controls, DataContext, LanguageContext, LessonContext, OWN, OwnLesson, SettingsContext, SettingsHistory,
    TableContext, ViewContext, Viewport, provide_contexts,
};
use crate::ui::views::CurrentView;
use crate::ui::widgets::When;

#[component]
pub fn App() -> impl IntoView {
    provide_contexts();
    provide_context(ChartList::new());
    close_menus_when_left();
    if let Some(root) = document().document_element().filter(|_| host::is_framed()) {
        use_resize_observer(root, |entries, _| {
            let heights = entries.iter().map(|entry| entry.content_rect().height());
            heights.filter(|height| *height > 0.0).for_each(host::report_height);
        });
    }
    // Messages are plain strings, so the page is built anew for each language.
    let language = expect_context::<LanguageContext>().current;
    view! { <For each=move || language.get() key=|language| language.code children=|_| view! { <Page /> } /> }
}

#[component]
fn Page() -> impl IntoView {
    browser::document::show_app();
    provide_context(FileInput::default());
    provide_context(LessonInput::default());
    provide_context(Spotlight::default());
    let (settings, activity) = (expect_context::<SettingsContext>(), expect_context::<Activity>());
    let (has_rows, tables) =
        (expect_context::<DataContext>().select(|data| data.row_count > 0), expect_context::<TableContext>());
    let shows_view = Memo::new(move |before| has_rows.get() || (before == Some(&true) && tables.is_choosing()));
    let (page, viewport) = (settings.slice(|settings| settings.page().clone()), expect_context::<Viewport>());
    let is_homework = settings.slice(|settings| settings.homework().number.is_some());
    let own = expect_context::<OwnLesson>();
    let is_own_lesson = settings.slice(move |settings| settings.lesson().name == OWN && !own.is_handed_out);
    let (lesson, controls) = (expect_context::<LessonContext>(), expect_context::<Controls>());
    let awaits_student = settings.slice(Settings::awaits_student);
    let is_stale = expect_context::<ViewContext>().is_stale;
    let class = move || {
        let page = page.read();
        let modes = [
            ("page", true),
            ("narrow", viewport.is_narrow.get()),
            ("docked", viewport.is_docked.get()),
            ("embedded", page.embed),
            ("projected", page.projector),
            ("covered", page.is_covered()),
            ("predicting", controls.awaits_prediction.get()),
            ("without-links", controls.hides(Part::Links)),
        ];
        modes.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect::<Vec<_>>().join(" ")
    };
    view! {
        <div class=class>
            <When is=move || page.read().projector>
                <ProjectorBar />
            </When>
            <When is=move || page.with(|page| !page.projector && !page.embed)>
                <Header />
            </When>
            <main data-state=move || if activity.is_busy.get() { "busy" } else { "ready" }>
                <ControlColumn />
                <div class="view" aria-busy=move || is_stale.get().then_some("true") tabindex=move || viewport.is_docked.get().then_some("0")>
                    <When is=move || page.with(|page| page.embed && !page.projector)>
                        <EmbedBar />
                    </When>
                    <Progress />
                    <Messages />
                    <When is=move || own.is_handed_out || lesson.is_open()>
                        <SavingNotices />
                    </When>
                    <When is=is_own_lesson>
                        <OwnLessonCheck />
                    </When>
                    <When is=is_homework>
                        <HomeworkCard />
                    </When>
                    <When is=move || !awaits_student.get()>
                        <When is=shows_view fallback=IntakeCard>
                            <CurrentView />
                        </When>
                    </When>
                </div>
                <FilePicker />
                <LessonPicker />
            </main>
        </div>
    }
}

/// An embed has no Back button and no header. This is its way back, and it has the tabs that a lesson asks for.
#[component]
fn EmbedBar() -> impl IntoView {
    let history = expect_context::<SettingsHistory>();
    view! {
        <Tabs />
        <button class="link restart" hidden=move || !history.has_changed.get() on:click=move |_| history.restart()>
            {t!(start_again)}
        </button>
    }
}
