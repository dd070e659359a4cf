//! Selectable text with a button that copies it, and says so only if it did.

use lab::i18n::Msg;
use lab::t;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::clipboard;

#[component]
pub fn Copyable(
    /// The text's `data-export`.
    name: &'static str,
    label: Msg,
    /// The button's label.
    action: Msg,
    #[prop(into)] text: Signal<String>,
    /// Further buttons.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let area = NodeRef::<html::Pre>::new();
    // The text that was last tried, and whether it was copied.
    let attempt = RwSignal::new(None::<(String, bool)>);
    let copy = move |_| {
        let (text, area) = (text.get(), area.get());
        spawn_local(async move {
            let copied = clipboard::copy(&text).await;
            if let Some(area) = area.filter(|_| !copied) {
                clipboard::select_contents(&area);
            }
            attempt.try_set(Some((text, copied)));
        });
    };
    let report = move || {
        let (_, copied) = attempt.get().filter(|(tried, _)| *tried == text.get())?;
        Some(if copied { t!(copied) } else { t!(copy_blocked) })
    };
    view! {
        <div class="copyable">
            <pre node_ref=area data-export=name tabindex="0" role="group" aria-label=label.text() translate="no">
                {move || Some(text.get()).filter(|text| !text.is_empty())}
            </pre>
            <button class="primary" on:click=copy>{action.text()}</button>
            <span role="status">{report}</span>
            {children.map(|children| children())}
        </div>
    }
}
