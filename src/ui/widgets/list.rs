//! Lists whose items update in place.

use leptos::prelude::*;

use crate::state::select;

/// Renders each item of a list once, from a signal of that item. An item is rendered anew if its key changes.
pub fn render_list<T: Clone + PartialEq + Send + Sync + 'static>(
    items: ReadSignal<Vec<T>>,
    get_key: fn(&T) -> String,
    render_item: fn(ReadSignal<T>) -> AnyView,
) -> AnyView {
    let keys = select(items, move |items| items.iter().map(get_key).enumerate().collect::<Vec<_>>());
    let render_index = move |index: usize| {
        // An item keeps its last value between its removal from the list and its removal from the page.
        let first = items.read_untracked()[index].clone();
        render_item(select(items, move |items| items.get(index).unwrap_or(&first).clone()))
    };
    render_keyed(keys, Callback::new(render_index))
}

fn render_keyed(keys: ReadSignal<Vec<(usize, String)>>, render_index: Callback<usize, AnyView>) -> AnyView {
    view! { <For each=move || keys.get() key=Clone::clone children=move |(index, _)| render_index.run(index) /> }
        .into_any()
}
