//! The roles' shapes outside a chart. Rendering them again updates the cells in place, so a change of role is animated.

use lab::experiment::Role;
use lab::views::compare::role_grid::Run;
use leptos::prelude::*;

/// `visited` is the index of the cell that is ringed. A cell with several `copies` shows their number.
pub fn render_role_cells(roles: &[Role], copies: &[u8], visited: Option<usize>, class: &'static str) -> AnyView {
    let render_cell = |(index, role): (usize, &Role)| {
        let copies = copies.get(index).filter(|count| **count > 1).map(u8::to_string);
        view! { <i data-copies=copies class=format!("cell {}{}", role.css_class(), if visited == Some(index) { " visited" } else { "" })></i> }
    };
    view! { <span class=class>{roles.iter().enumerate().map(render_cell).collect_view()}</span> }.into_any()
}

/// A line of a split's picture, with a box around each group. Without a `label` it is decorative.
pub fn render_role_line(runs: &[Run], visited: Option<usize>, label: Option<String>) -> AnyView {
    let mut start = 0;
    let render_run = |run: &Run| {
        let class =
            run.is_overlapping.map_or("cells", |is_torn| if is_torn { "cells boxed torn" } else { "cells boxed" });
        let cells =
            render_role_cells(&run.roles, &run.copies, visited.and_then(|index| index.checked_sub(start)), class);
        start += run.roles.len();
        cells
    };
    let (role, cells) = (label.is_some().then_some("img"), runs.iter().map(render_run).collect_view());
    view! { <span class="runs" role=role aria-label=label>{cells}</span> }.into_any()
}
