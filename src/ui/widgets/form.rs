//! Plain form controls.

use leptos::html;
use leptos::prelude::*;

#[component]
pub fn Checkbox(
    label: String,
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_toggle: Callback<()>,
    #[prop(optional)] name: Option<&'static str>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <label class="toggle">
            <input type="checkbox" name=name value="1" prop:checked=checked disabled=disabled on:change=move |_| on_toggle.run(()) />
            {label}
        </label>
    }
}

#[component]
pub fn Dropdown(
    /// Each option's value and label.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_pick: Callback<(String,)>,
    #[prop(optional)] name: Option<&'static str>,
    /// For a list that no `<label>` names.
    #[prop(optional)]
    label: Option<String>,
    #[prop(optional)] node_ref: NodeRef<html::Select>,
) -> impl IntoView {
    let options = Memo::new(move |_| options.get());
    // New options make the browser choose one for itself.
    let selected = move || options.with(|_| value.get());
    view! {
        <select
            node_ref=node_ref
            name=name
            aria-label=label
            prop:value=selected
            on:change:target=move |event| on_pick.run((event.target().value(),))
        >
            <For each=move || options.get() key=Clone::clone let((value, label))>
                <option value=value>{label}</option>
            </For>
        </select>
    }
}
