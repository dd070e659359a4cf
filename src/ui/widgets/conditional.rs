//! Conditional content.

use leptos::prelude::*;

/// Leptos's `Show`, with its code generated once and not for each condition.
#[component]
pub fn When(
    #[prop(into)] is: Signal<bool>,
    #[prop(optional, into)] fallback: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    view! { <Show when=move || is.get() fallback>{children()}</Show> }
}
