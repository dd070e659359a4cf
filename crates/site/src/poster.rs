//! The default screen as plain markup, which is shown until the app starts.
//!
//! It renders Compare's view model with the live page's classes, so that the app replaces it without a layout shift.

use askama::Template;
use lab::figure::paint::{Painter, SUPERSAMPLING};
use lab::figure::{Frame, Ink, Palette, Point};
use lab::i18n::{split_headline, split_spans};
use lab::settings::Settings;
use lab::task::TaskCache;
use lab::view_model::Plot;
use lab::views::{ViewBody, ViewInputs, compare};
use lol_html::element;
use plotters_svg::SVGBackend;

use crate::{Fallible, rewrite_html};

/// The charts' sizes on a laptop and on a phone. On other screens they are stretched to fit.
const PANEL_SIZE: Point = [501.0, 392.0];
const PHONE_SIZE: Point = [362.0, 263.0];

#[derive(Template)]
#[template(path = "poster.html")]
struct Page<'a> {
    question: String,
    headline: &'a str,
    reasons: &'a str,
    body: &'a compare::Body,
    /// On a phone, the SVG of the chart that both panels share. Otherwise, that of each panel.
    charts: Vec<String>,
}

pub fn render_poster() -> Fallible<String> {
    Ok(format!("<script src=poster.js></script><div id=poster>{}{}</div>", render_page(false)?, render_page(true)?))
}

fn render_page(is_narrow: bool) -> Fallible<String> {
    let mut inputs = ViewInputs::new(Settings::default(), None);
    inputs.display.is_narrow = is_narrow;
    let model = TaskCache::default().evaluate(usize::MAX, |cache| compare::compute_view_model(&inputs, cache));
    let model = model.map_err(|error| format!("the default view has no model: {error:?}"))?;
    let body = compare::Body::find_in(&model).ok_or("the default view is not Compare")?;
    let charts = match &body.shared_plot {
        Some(plot) => vec![render_chart(plot, PHONE_SIZE)?],
        None => body.panels.iter().map(|panel| render_chart(&panel.plot, PANEL_SIZE)).collect::<Fallible<_>>()?,
    };
    let (question, (headline, reasons)) =
        (inputs.settings.get_view_descriptor().choice.help.text(), split_headline(&model.summary.text));
    Ok(Page { question, headline, reasons, body, charts }.render()?)
}

/// Paints `plot` in placeholder colours and replaces them with CSS variables, so that the SVG follows the theme.
fn render_chart(plot: &Plot, size: Point) -> Fallible<String> {
    let to_placeholder =
        |name: &str| format!("#00000{}", Ink::NAMES.iter().position(|candidate| *candidate == name).unwrap_or(0));
    let frame = Frame::new(plot.figure.as_deref().ok_or("the plot has no figure")?, size);
    let (palette, mut svg) = (&Palette::from_tokens(to_placeholder), String::new());
    let mut backend = SVGBackend::with_string(&mut svg, size.map(|side| (side * SUPERSAMPLING) as u32).into());
    let mut painter = Painter { backend: &mut backend, palette, origin: [0.0; 2] };
    painter.draw_axes(&frame).and_then(|()| painter.draw_plot(&frame, 0))?;
    drop(backend);
    let svg = Ink::NAMES.iter().fold(svg, |svg, name| svg.replace(&to_placeholder(name), &format!("var(--{name})")));
    let attributes = [("role", "img"), ("aria-label", &plot.description), ("preserveAspectRatio", "none")];
    rewrite_html(
        &svg,
        vec![element!("svg", |svg| Ok(attributes
            .iter()
            .try_for_each(|(name, value)| svg.set_attribute(name, value))?))],
    )
}
