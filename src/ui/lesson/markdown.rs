//! A lesson's prose, element by element. Nothing in it is ever read as HTML.

use leptos::prelude::*;
use lessons::prose::{Node, Prose, Style};

/// The classes of `lessons::prose::TAGS`.
const CLASSES: [&str; 4] = ["strong", "train", "validation", "test"];

#[component]
pub fn Markdown(
    prose: Prose,
    /// Puts the live numbers into a text.
    fill: Callback<String, String>,
    /// Inside a button, which can hold no blocks and no links.
    #[prop(optional)]
    is_inline: bool,
) -> impl IntoView {
    elements(prose.0, fill, is_inline)
}

fn elements(nodes: Vec<Node>, fill: Callback<String, String>, is_inline: bool) -> AnyView {
    let element = |node: Node| match node {
        Node::Text(text) => (move || fill.run(text.clone())).into_any(),
        Node::Code(code) => view! { <code>{code}</code> }.into_any(),
        Node::Styled(style, inside) => {
            let inside = elements(inside, fill, is_inline);
            match style {
                Style::Emphasis => view! { <em>{inside}</em> }.into_any(),
                Style::Tagged(tag) => view! { <span class=CLASSES[tag]>{inside}</span> }.into_any(),
                _ if is_inline => inside,
                Style::Paragraph => view! { <p>{inside}</p> }.into_any(),
                Style::Link(address) => {
                    view! { <a href=address target="_blank" rel="noopener noreferrer">{inside}</a> }.into_any()
                }
                Style::List(None) => view! { <ul>{inside}</ul> }.into_any(),
                Style::List(Some(first)) => view! { <ol start=first.to_string()>{inside}</ol> }.into_any(),
                Style::Item => view! { <li>{inside}</li> }.into_any(),
            }
        }
    };
    nodes.into_iter().map(element).collect_view().into_any()
}
