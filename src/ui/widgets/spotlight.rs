//! Scores and phrases that light up their points.

use lab::experiment::Role;
use lab::figure::Highlight;
use leptos::prelude::*;

/// What the pointer or the focus is on.
#[derive(Clone, Copy, Default)]
pub struct Spotlight(pub RwSignal<Option<Highlight>>);

/// The highlight that goes with a role's or the truth's CSS class.
fn highlight_of(class: &str) -> Option<Highlight> {
    let role = Role::ALL.into_iter().find(|role| role.get_style().1.name() == class);
    role.map(Highlight::Role).or((class == "truth").then_some(Highlight::Truth))
}

#[component]
pub fn Highlighter(
    #[prop(into)] class: String,
    /// For children that cannot take the focus themselves.
    #[prop(optional)]
    is_focusable: bool,
    children: Children,
) -> impl IntoView {
    let (Spotlight(lit), own) = (expect_context(), highlight_of(&class));
    let light = move || _ = lit.try_set(own);
    let put_out = move || _ = lit.try_maybe_update(|lit| (lit.take_if(|lit| Some(*lit) == own).is_some(), ()));
    // A phrase that is replaced under the pointer gets no event for its leaving.
    on_cleanup(put_out);
    view! {
        <span
            class=class
            tabindex=(is_focusable && own.is_some()).then_some("0")
            on:pointerenter=move |_| light()
            on:pointerleave=move |_| put_out()
            on:focusin=move |_| light()
            on:focusout=move |_| put_out()
        >
            {children()}
        </span>
    }
}
