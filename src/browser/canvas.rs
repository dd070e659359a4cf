//! Puts a figure on a canvas, sharp at any pixel ratio.

use lab::figure::paint::{PLOT_MARGIN, Painter, SUPERSAMPLING};
use lab::figure::{Axis, Frame, Ink, Palette, Point, raster};
use wasm_bindgen::Clamped;
use web_sys::{HtmlCanvasElement, ImageData};

use super::canvas_backend::BatchingBackend;

/// What the labels on a canvas were painted from. Text is the slowest thing on a chart, and seldom changes.
#[derive(PartialEq)]
pub struct PaintedLabels {
    axes: [Axis; 2],
    end_labels: Vec<(f64, String, Ink)>,
    palette: Palette,
    size: Point,
    ratio: f64,
    has_typeface: bool,
}

/// `ratio` is the number of device pixels in one of the frame's. The labels are painted only if they differ from
/// those `before`.
pub fn paint(
    canvas: &HtmlCanvasElement,
    frame: &Frame,
    palette: &Palette,
    ratio: f64,
    has_typeface: bool,
    before: Option<&PaintedLabels>,
) -> Option<PaintedLabels> {
    let axes = [frame.figure.x.clone(), frame.figure.y.clone()];
    let labels = PaintedLabels {
        axes,
        end_labels: frame.figure.end_labels.clone(),
        palette: palette.clone(),
        size: frame.size,
        ratio,
        has_typeface,
    };
    let mut painter = Painter { backend: &mut BatchingBackend::on(canvas)?, palette, origin: [0.0; 2] };
    let context = painter.backend.context.clone();
    if before != Some(&labels) {
        // Setting the size also clears the canvas.
        canvas.set_width((frame.size[0] * ratio).round() as u32);
        canvas.set_height((frame.size[1] * ratio).round() as u32);
        context.scale(ratio / SUPERSAMPLING, ratio / SUPERSAMPLING).ok()?;
        context.set_line_join("round");
        painter.draw_axes(frame).ok()?;
    }

    let [left, top] = frame.plot.low.map(|edge| ((edge - PLOT_MARGIN) * ratio).floor());
    let [right, bottom] = frame.plot.high.map(|edge| ((edge + PLOT_MARGIN) * ratio).ceil());
    let area = [left, top, right - left, bottom - top];
    let [x, y, width, height] = area.map(|device| device * SUPERSAMPLING / ratio);
    context.save();
    context.begin_path();
    context.rect(x, y, width, height);
    context.clip();
    context.clear_rect(x, y, width, height);
    let copied = raster::draw(frame, palette, ratio).map_or(Some(()), |image| {
        let pixels = ImageData::new_with_u8_clamped_array(Clamped(image.rgba()), image.width as u32).ok()?;
        let [x, y, width, height] = area;
        context
            .put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                &pixels, 0.0, 0.0, x, y, width, height,
            )
            .ok()
    });
    let drawn = painter.draw_plot(frame, raster::count_raster_marks(&frame.figure.marks));
    context.restore();
    copied.and(drawn.ok()).map(|()| labels)
}
