//! The header: the views' tabs, the dialogs and the language.

use lab::i18n::{LANGUAGES, Language, msg};
use lab::settings::{Key, Settings, VIEWS, View};
use lab::t;
use leptos::html;
use leptos::prelude::*;

use super::controls::{KeyDropdown, UnlessHidden};
use super::dialogs::{ExportPanel, SharePanel};
use super::lesson::LessonList;
use super::widgets::{Dialog, Dropdown, focus_on_mount};
use crate::state::{Controls, LanguageContext, Navigation, OwnLesson, SettingsContext, Viewport};
use crate::ui::widgets::When;

#[component]
pub fn Header() -> impl IntoView {
    let is_docked = expect_context::<Viewport>().is_docked;
    let is_handed_out = expect_context::<OwnLesson>().is_handed_out;
    let lessons = move || {
        let label = if is_docked.get() || is_handed_out { msg::lessons } else { msg::start_lessons };
        view! { <Dialog action="lessons" title=msg::lessons label><LessonList /></Dialog> }
    };
    // A menu that stays open keeps the focus on the language that was just picked.
    let was_language_picked = expect_context::<LanguageContext>().take_focus_request();
    let tools = move || {
        view! {
            <Dialog action="share" title=msg::share><SharePanel /></Dialog>
            <Dialog action="export" title=msg::export><ExportPanel /></Dialog>
            <UnlessHidden part=Key::Lang><LanguagePicker takes_focus=was_language_picked /></UnlessHidden>
        }
    };
    view! {
        <header class="masthead">
            <h1 translate="no"><span>"Holdout"</span></h1>
            <Tabs />
            <div class="actions">
                <When is=is_docked fallback=tools>
                    <details class="menu" open=was_language_picked>
                        <summary aria-label=t!(menu)>"···"</summary>
                        <div>{tools()}</div>
                    </details>
                </When>
                <UnlessHidden part=Key::Lesson>{lessons}</UnlessHidden>
            </div>
        </header>
    }
}

#[component]
pub fn Tabs() -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    let (current, is_docked) = (settings.slice(Settings::view), expect_context::<Viewport>().is_docked);

    let navigation = expect_context::<Navigation>();
    let tab = move |view: View| {
        let choice = VIEWS.get_choice(view);
        view! {
            <button
                name=Key::View.name()
                value=choice.name
                title=choice.help.text()
                aria-current=move || (current.get() == view).then_some("page")
                on:click=move |_| navigation.pick(Key::View, choice.name)
            >
                {choice.label.text()}
            </button>
        }
    };
    view! {
        <When is=move || controls.shows(Key::View)>
            <nav aria-label=t!(view)>
                <When is=is_docked fallback=move || VIEWS.values.iter().copied().map(tab).collect_view()>
                    <KeyDropdown key=Key::View />
                </When>
            </nav>
        </When>
    }
}

/// The language's code, which opens the list of languages.
#[component]
fn LanguagePicker(takes_focus: bool) -> impl IntoView {
    let (language, code) = (expect_context::<LanguageContext>(), Language::current().code);
    let list = NodeRef::<html::Select>::new();
    if takes_focus {
        focus_on_mount(list);
    }
    let options: Vec<_> =
        LANGUAGES.iter().map(|language| (language.code.to_owned(), language.name.to_owned())).collect();
    let pick = move |code: String| Language::find(&code).into_iter().for_each(|picked| language.pick(picked));
    view! {
        <div class="titled language" translate="no">
            <span aria-hidden="true">{code}</span>
            <Dropdown options value=code.to_owned() on_pick=pick name=Key::Lang.name() label=t!(language) node_ref=list />
        </div>
    }
}
