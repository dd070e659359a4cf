//! The sections of a view that open on demand.

use std::sync::Arc;

use lab::settings::{Action, Key, SECTIONS, Section};
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;

use crate::browser::focus;
use crate::state::{SettingsContext, ViewContext};
use crate::ui::widgets::{ChartTitlePrefix, When};

/// A button that shows or hides a section elsewhere on the page.
#[component]
pub fn SectionToggle(
    section: Section,
    /// While this holds, the section is open whatever the link says.
    #[prop(optional, into)]
    is_forced: Signal<bool>,
) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let is_open = settings.derive(move |settings| settings.display().more.contains(&section) || is_forced.get());
    view! {
        <button
            class="section-toggle"
            name=Key::More.name()
            value=SECTIONS.get_choice(section).name
            aria-expanded=move || is_open.get().to_string()
            hidden=is_forced
            on:click=move |_| settings.replace(Action::SetExpanded(section, !is_open.get()))
        >
            {SECTIONS.get_choice(section).label.text()}
        </button>
    }
}

/// The content of `section`, while the link has it open.
#[component]
pub fn SectionContent(section: Section, children: ChildrenFn) -> impl IntoView {
    let render_content = move || {
        provide_context(ChartTitlePrefix(SECTIONS.get_choice(section).label));
        let inside = NodeRef::<html::Div>::new();
        scroll_into_view_if_requested(inside, ".section > summary, .section-toggle");
        view! { <div node_ref=inside class="inside spoiler">{children()}</div> }
    };
    let is_open = expect_context::<SettingsContext>().slice(move |settings| settings.display().more.contains(&section));
    view! { <When is=is_open>{render_content()}</When> }
}

/// A disclosure whose state is in the link. Its work starts when it is opened.
#[component]
pub fn ExpandableSection(section: Section, children: ChildrenFn) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let is_open = settings.slice(move |settings| settings.display().more.contains(&section));
    let set_open = move |open: bool| settings.replace(Action::SetExpanded(section, open));
    let on_click = move |event: MouseEvent| {
        event.prevent_default();
        set_open(!is_open.get());
    };
    // A browser or a script can open it without a click.
    let on_toggle = move |open: bool| {
        if is_open.try_get() == Some(!open) {
            set_open(open);
        }
    };
    view! {
        <details class="section" open=is_open on:toggle:target=move |event| on_toggle(event.target().open())>
            <summary on:click=on_click>{SECTIONS.get_choice(section).label.text()}</summary>
            <SectionContent section children />
        </details>
    }
}

/// Scrolls to content that opens off screen, if the control that matches `opener` has the focus. It waits for the view
/// model that has the content.
pub fn scroll_into_view_if_requested(content: NodeRef<html::Div>, opener: &'static str) {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    if focus::is_on(opener) {
        Effect::new(move |is_done: Option<bool>| {
            let is_current = || Arc::ptr_eq(&view.shown.read().settings, &settings.get_untracked());
            let scroll = |content: web_sys::HtmlDivElement| {
                request_animation_frame(move || content.scroll_into_view_with_bool(false))
            };
            is_done == Some(true) || content.get().filter(|_| is_current()).map(scroll).is_some()
        });
    }
}
