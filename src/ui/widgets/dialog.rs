//! Dialogs and folded sections. Their content exists, and its work runs, only while they are open.

use lab::i18n::Msg;
use lab::t;
use leptos::prelude::*;
use leptos::{ev, html};

use crate::browser::events::listen_on_window;
use crate::browser::focus;
use crate::ui::widgets::When;

/// Lets a dialog's content close it.
#[derive(Clone, Copy)]
pub struct DialogHandle(NodeRef<html::Dialog>);

impl DialogHandle {
    pub fn close(self) {
        if let Some(dialog) = self.0.get_untracked() {
            dialog.close();
        }
    }
}

/// A button, and the modal dialog that it opens.
#[component]
pub fn Dialog(
    /// The button's `data-action`.
    action: &'static str,
    title: Msg,
    /// The button's, if it is not the title.
    #[prop(optional)]
    label: Option<Msg>,
    children: ChildrenFn,
) -> impl IntoView {
    let (dialog, is_open) = (NodeRef::<html::Dialog>::new(), RwSignal::new(false));
    let open = move |_| is_open.set(dialog.get().is_some_and(|dialog| dialog.show_modal().is_ok()));
    let content = move || {
        provide_context(DialogHandle(dialog));
        children()
    };
    view! {
        <button data-action=action aria-haspopup="dialog" on:click=open>{label.unwrap_or(title).text()}</button>
        // `close` comes a moment late, by when the dialog may have been opened again.
        <dialog node_ref=dialog aria-label=title.text() on:close:target=move |event| is_open.set(event.target().open())>
            <div class="dialog-head">
                <h2>{title.text()}</h2>
                <button on:click=move |_| DialogHandle(dialog).close()>{t!(close)}</button>
            </div>
            <When is=is_open>{content()}</When>
        </dialog>
    }
}

#[component]
pub fn Disclosure(title: Msg, children: ChildrenFn) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <details on:toggle:target=move |event| is_open.set(event.target().open())>
            // `toggle` comes a moment after the click, and the page must not look finished in between.
            <summary on:click=move |_| is_open.set(true)>{title.text()}</summary>
            <When is=is_open>{children()}</When>
        </details>
    }
}

/// A `<details class="menu">` closes at Escape, and when something else is pressed or takes the focus.
pub fn close_menus_when_left() {
    listen_on_window(ev::pointerdown, |event| focus::close_menu_unless_in(&event));
    listen_on_window(ev::focusin, |event| focus::close_menu_unless_in(&event));
    listen_on_window(ev::keydown, |event| {
        if event.key() == "Escape" && !focus::target_matches(&event, "dialog *") {
            focus::leave_menu();
        }
    });
}
