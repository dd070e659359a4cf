//! Any chart on the page as SVG or PNG.

use lab::export::slide::Slide;
use lab::figure::Palette;
use lab::i18n::msg;
use lab::t;
use leptos::prelude::*;

use super::export::{AsText, DownloadButton};
use crate::browser::{download, picture};
use crate::state::ThemeContext;
use crate::ui::widgets::{ChartList, Disclosure, Dropdown};

#[component]
pub fn ChartExport() -> impl IntoView {
    let (charts, palette) = (expect_context::<ChartList>(), expect_context::<ThemeContext>().palette);
    let wanted = RwSignal::new(0);
    let chosen = move || charts.items().len().saturating_sub(1).min(wanted.get());
    let render = move |write: fn(&Slide, &Palette) -> Option<String>| {
        let chart = charts.list_in_document_order().into_iter().nth(chosen())?;
        write(&Slide::new(&chart.format_title(), chart.figure.read().as_ref()?), &palette.read())
    };
    let options = move || {
        charts
            .list_in_document_order()
            .iter()
            .enumerate()
            .map(|(index, chart)| (index.to_string(), chart.format_title()))
            .collect::<Vec<_>>()
    };
    let save_svg = move || {
        render(picture::svg).into_iter().for_each(|svg| download::save_text("holdout.svg", &svg, "image/svg+xml"))
    };
    let save_png = move || render(picture::png).into_iter().for_each(|png| download::save("holdout.png", &png));
    view! {
        <div class="row">
            <Dropdown
                options
                value=move || chosen().to_string()
                on_pick=move |index: String| wanted.set(index.parse().unwrap_or(0))
                label=t!(export_charts)
            />
            <DownloadButton action="download-svg" label=msg::download_svg on_save=save_svg />
            <DownloadButton action="download-png" label=msg::download_png on_save=save_png />
        </div>
        <Disclosure title=msg::show_picture>
            <img class="slide" alt=t!(chart_picture) src=move || render(picture::png) />
        </Disclosure>
        <AsText name="svg" label=msg::export_charts text=move || render(picture::svg).unwrap_or_default() />
    }
}
