//! A slide as PNG or SVG.

use lab::export::slide::{SLIDE_SIZE, Slide};
use lab::figure::paint::{Painter, SUPERSAMPLING};
use lab::figure::{Mark, Palette, Point, raster};
use leptos::prelude::document;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{HtmlCanvasElement, ImageData};

use super::canvas_backend::BatchingBackend;

/// Makes a PNG 1920 pixels wide.
const PNG_RATIO: f64 = 1920.0 / SLIDE_SIZE[0];
/// With more points than this, an SVG holds them as one picture.
const MAX_VECTOR_POINTS: usize = 3000;

/// A data address.
pub fn png(slide: &Slide, palette: &Palette) -> Option<String> {
    let (canvas, mut backend) = blank_canvas(SLIDE_SIZE)?;
    backend.context.scale(PNG_RATIO / SUPERSAMPLING, PNG_RATIO / SUPERSAMPLING).ok()?;
    let painter = &mut Painter { backend: &mut backend, palette, origin: [0.0; 2] };
    slide.paint_background(painter).ok()?;
    let rastered = put_raster(slide, palette, painter.backend, slide.compute_chart_layout().0)?;
    slide.paint(painter, rastered).ok()?;
    canvas.to_data_url().ok()
}

pub fn svg(slide: &Slide, palette: &Palette) -> Option<String> {
    let picture = || {
        let (canvas, backend) = blank_canvas(slide.compute_chart_layout().1.size)?;
        let rastered = put_raster(slide, palette, &backend, [0.0; 2])?;
        Some((canvas.to_data_url().ok()?, rastered))
    };
    let has_regions = slide.figure.marks.iter().any(|mark| matches!(mark, Mark::Regions { .. }));
    slide.render_svg(
        palette,
        &super::typeface::style_sheet(),
        (has_regions || slide.figure.hit_points.len() > MAX_VECTOR_POINTS).then(picture).flatten(),
    )
}

fn blank_canvas([width, height]: Point) -> Option<(HtmlCanvasElement, BatchingBackend)> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width((width * PNG_RATIO).round() as u32);
    canvas.set_height((height * PNG_RATIO).round() as u32);
    let backend = BatchingBackend::on(&canvas)?;
    Some((canvas, backend))
}

/// Puts the crowded marks on the canvas at `corner`, and gives their number.
fn put_raster(slide: &Slide, palette: &Palette, backend: &BatchingBackend, corner: Point) -> Option<usize> {
    let Some(image) = raster::draw(&slide.compute_chart_layout().1, palette, PNG_RATIO) else { return Some(0) };
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(image.rgba()), image.width as u32).ok()?;
    backend.context.put_image_data(&pixels, (corner[0] * PNG_RATIO).round(), (corner[1] * PNG_RATIO).round()).ok()?;
    Some(raster::count_raster_marks(&slide.figure.marks))
}
