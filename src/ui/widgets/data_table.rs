//! A table, a page at a time.

use lab::t;
use lab::view_model::{Table, TableCell, TableRow, Whisker};
use leptos::prelude::*;

use super::{ScoreValue, When, render_list};
use crate::state::{ViewContext, select};

#[component]
pub fn DataTable(table: ReadSignal<Table>) -> impl IntoView {
    let (caption, pages) = (select(table, |table| table.caption.clone()), expect_context::<ViewContext>().table_pages);
    let turn_page = move |is_forward: bool| move |_| pages.update(|pages| pages.turn_page(&table.read(), is_forward));
    let position = select(table, |table| {
        t!(page_of, first = table.first_row + 1, last = table.first_row + table.rows.len(), count = table.row_count)
    });
    let (headers, rows) = (select(table, |table| table.headers.clone()), select(table, |table| table.rows.clone()));
    let render_header = |text: ReadSignal<String>| view! { <th scope="col">{text}</th> }.into_any();
    view! {
        <div class="table" role="group" aria-label=caption tabindex="0">
            <table translate="no">
                <caption>{caption}</caption>
                <When is=select(rows, |rows| !rows.is_empty())>
                    <thead><tr>{render_list(headers, |_| String::new(), render_header)}</tr></thead>
                    <tbody>{render_list(rows, |_| String::new(), render_row)}</tbody>
                </When>
            </table>
        </div>
        <When is=select(table, |table| table.rows.len() < table.row_count)>
            <div class="pager">
                <button on:click=turn_page(false)>{t!(previous)}</button>
                <span role="status" translate="no">{position}</span>
                <button on:click=turn_page(true)>{t!(next)}</button>
            </div>
        </When>
    }
}

fn render_row(row: ReadSignal<TableRow>) -> AnyView {
    let heading = select(row, |row| row.cells.first().map(|cell| cell.content.text.clone()).unwrap_or_default());
    let cells = select(row, |row| row.cells.iter().skip(1).cloned().collect::<Vec<_>>());
    let risen_by = select(row, |row| row.risen_by);
    view! {
        <tr data-degree=select(row, |row| row.degree) class:moved=move || risen_by.get() != 0 style=("--risen-by", move || risen_by.get().to_string())>
            <th scope="row">{heading}</th>
            {render_list(cells, |cell| cell.content.hook.is_some().to_string(), render_cell)}
        </tr>
    }
    .into_any()
}

fn render_cell(cell: ReadSignal<TableCell>) -> AnyView {
    let render_whisker = move || {
        let Whisker { ends, label } = cell.read().whisker.clone()?;
        let [from, to] = ends.map(|end| format!("{:.1}%", 100.0 * end));
        Some(view! { <span class="whisker" role="img" title=label style=("--from", from) style=("--to", to)></span> })
    };
    let content = match cell.read_untracked().content.hook {
        Some(_) => view! { <ScoreValue score=select(cell, |cell| cell.content.clone()) /> }.into_any(),
        None => (move || cell.read().content.text.clone()).into_any(),
    };
    view! { <td>{content}{render_whisker}</td> }.into_any()
}
