//! The table of folds: which rows each holds out, and what each model scores there.

use lab::i18n::number::format_count;
use lab::settings::{Key, Part, Setting, Side, TaskKind};
use lab::t;
use lab::views::compare::{Body, FoldCell, FoldLine};
use leptos::prelude::*;
use stats::splitter::INNER_FOLDS;

use crate::state::{BodyStore, Controls, SettingsContext, derive_signal, select};
use crate::ui::controls::UnlessHidden;
use crate::ui::widgets::{render_list, render_role_line};

#[component]
pub fn FoldTable() -> impl IntoView {
    let (settings, body) = (expect_context::<SettingsContext>(), BodyStore::<Body>::from_context());
    let render_heading = move |side: Side| {
        view! { <UnlessHidden part=Part::Panel(side)><th scope="col">{body.select(move |body| body.panels[side.index()].tag.clone())}</th></UnlessHidden> }
    };
    let (next_page, pooled) = (
        body.select(|body| body.fold_table.next_page.clone().unwrap_or_default()),
        body.select(|body| body.fold_table.pooled.clone()),
    );
    let is_refit_current = settings.slice(|settings| settings.display().fold == 0);
    view! {
        <table class="rounds" class:shrinkable=body.select(|body| body.fold_table.can_shrink) class:with-classes=settings.slice(|settings| settings.get_task_kind() == TaskKind::Classification) translate="no">
            <caption class="spoken">{t!(table_rounds)}</caption>
            <thead>
                <tr>
                    <th scope="col"><span>{t!(round)}</span></th>
                    <th scope="col" class="roles">{body.select(|body| body.fold_table.caption.clone())}</th>
                    <th scope="col" class="share"><b>{body.select(|body| body.fold_table.rarest_class.clone())}</b></th>
                    {Side::BOTH.map(render_heading)}
                </tr>
            </thead>
            <tbody>{render_list(body.select(|body| body.fold_table.lines.clone()), |_| String::new(), render_line)}</tbody>
            <tfoot>
                <tr class="page-turn" hidden=select(next_page, |(label, _)| label.is_empty())>
                    <th scope="row" colspan="5"><FoldButton target=next_page is_current=false /></th>
                </tr>
                <tr class:current=is_refit_current>
                    <th scope="row" colspan="2">
                        {t!(rounds_together)}
                        <FoldButton target=body.select(|body| (body.fold_table.refit_label.clone(), 0)) is_current=is_refit_current />
                    </th>
                    <td class="share"></td>
                    <ScoreCells cells=pooled />
                </tr>
            </tfoot>
        </table>
    }
}

fn render_line(line: ReadSignal<FoldLine>) -> AnyView {
    let (is_current, controls) = (select(line, |line| line.is_current), expect_context::<Controls>());
    let picture = select(line, |line| (line.runs.clone(), line.description.clone()));
    let render_inner = move || {
        let inner = line.read().inner.clone()?;
        let sides =
            Side::BOTH.into_iter().zip(inner.best_scores).filter(|(side, _)| !controls.hides(Part::Panel(*side)));
        let scores = sides
            .map(|(_, score)| view! { <td class="validation"><span class="spoiler">{score}</span></td> })
            .collect_view();
        let lines = inner.lines.iter().map(|runs| render_role_line(runs, None, None)).collect_view();
        Some(view! {
            <tr class="current inner">
                <th scope="row">{t!(inner)}</th>
                <td><div role="img" aria-label=t!(inner_folds, folds = INNER_FOLDS)>{lines}</div></td>
                <td class="share"></td>
                {scores}
            </tr>
        })
    };
    view! {
        <tr class:current=is_current>
            <th scope="row"><FoldButton target=select(line, |line| (format_count(line.number), line.number)) is_current /></th>
            <td>{move || picture.with(|(runs, description)| render_role_line(runs, None, Some(description.clone())))}</td>
            <td class="share spoiler" class:lacking=select(line, |line| line.lacks_rarest)>{select(line, |line| line.rarest_share.clone())}</td>
            <ScoreCells cells=select(line, |line| line.cells.clone()) />
        </tr>
        {render_inner}
    }
    .into_any()
}

/// `target` is the button's label, and the number of the fold that it shows, where 0 is the refit.
#[component]
fn FoldButton(target: ReadSignal<(String, usize)>, #[prop(into)] is_current: Signal<bool>) -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    view! {
        <button
            disabled=derive_signal(move || !controls.shows(Key::Round))
            aria-current=move || is_current.get().then_some("true")
            on:click=move |_| settings.dispatch(Setting::Round(target.get().1))
        >
            {select(target, |target| target.0.clone())}
        </button>
    }
}

#[component]
fn ScoreCells(cells: ReadSignal<[FoldCell; 2]>) -> impl IntoView {
    let class = BodyStore::<Body>::from_context().select(|body| body.fold_table.score_class.clone());
    Side::BOTH.map(|side| view! {
        <UnlessHidden part=Part::Panel(side)>
            <td class=class>
                <span class="chosen-size spoiler">{select(cells, move |cells| cells[side.index()].chosen_size.clone())}</span>
                <span class="spoiler">{select(cells, move |cells| cells[side.index()].score.clone())}</span>
            </td>
        </UnlessHidden>
    })
}
