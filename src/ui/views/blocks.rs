//! The blocks of a section.

use std::mem::discriminant;

use lab::i18n::msg;
use lab::summary::score::Definition;
use lab::view_model::{Block, Plot, ScoreText, Table};
use leptos::prelude::*;

use crate::state::select;
use crate::ui::views::plot::ScorePlot;
use crate::ui::widgets::{DataTable, Disclosure, Note, Prose, ScoreValue, Term, render_list};

#[component]
pub fn Blocks(blocks: ReadSignal<Vec<Block>>) -> impl IntoView {
    render_list(blocks, |block| format!("{:?}", discriminant(block)), render_block)
}

fn render_block(block: ReadSignal<Block>) -> AnyView {
    let text = select(block, |block| match block {
        Block::Heading(text) | Block::Paragraph(text) | Block::Caption(text) | Block::Note(text) => text.clone(),
        _ => String::new(),
    });
    let table = select(block, |block| match block {
        Block::Table(table) | Block::CollapsedTable(table) => table.clone(),
        _ => Table::default(),
    });
    match block.get_untracked() {
        Block::Heading(_) => view! { <h3 translate="no">{text}</h3> }.into_any(),
        Block::Paragraph(_) => view! { <Prose text /> }.into_any(),
        Block::Caption(_) => view! { <Prose class="caption" text /> }.into_any(),
        Block::Note(_) => view! { <Note text /> }.into_any(),
        Block::Table(_) => view! { <DataTable table /> }.into_any(),
        Block::CollapsedTable(_) => view! { <CollapsedTable table /> }.into_any(),
        Block::Plot(_) => {
            let plot =
                select(block, |block| if let Block::Plot(plot) = block { plot.clone() } else { Plot::default() });
            view! { <ScorePlot plot /> }.into_any()
        }
        Block::Scores(_) => {
            let scores =
                select(block, |block| if let Block::Scores(scores) = block { scores.clone() } else { Vec::new() });
            view! { <div class="read-outs"><ScoreList scores /></div> }.into_any()
        }
        Block::Cards(first) => {
            let cards = select(block, |block| if let Block::Cards(cards) = block { cards.clone() } else { Vec::new() });
            let cards = render_list(
                cards,
                |_| String::new(),
                |blocks| view! { <div class="figure"><Blocks blocks /></div> }.into_any(),
            );
            if first.len() > 1 { view! { <div class="pair">{cards}</div> }.into_any() } else { cards }
        }
    }
}

/// Each score after its term.
#[component]
pub fn ScoreList(scores: ReadSignal<Vec<(Definition, ScoreText)>>) -> impl IntoView {
    render_list(
        scores,
        |_| String::new(),
        |score| {
            view! {
                <Term definition=select(score, |score| score.0.clone()) />
                <ScoreValue score=select(score, |score| score.1.clone()) />
            }
            .into_any()
        },
    )
}

/// A chart's table twin, in a disclosure.
#[component]
pub fn CollapsedTable(table: ReadSignal<Table>) -> impl IntoView {
    view! { <Disclosure title=msg::the_numbers attr:class="section spoiler"><DataTable table /></Disclosure> }
}
