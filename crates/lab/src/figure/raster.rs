//! Rasterizes dense marks into one image, since each canvas shape costs several calls into JavaScript.

use pixels::{Image, Regions, Stamp};
use reader::MAX_CLASSES;

use super::{Frame, Ink, Mark, Palette, Point};
use crate::experiment::boundary::COLUMNS;

const MAX_SHAPES: usize = 100;
const MAX_PATHS: usize = 24;

pub fn is_dense(mark: &Mark) -> bool {
    match mark {
        Mark::Points { at, .. } => at.len() > MAX_SHAPES,
        Mark::Stems { spans, .. } => spans.len() > MAX_SHAPES,
        Mark::Curves { values, .. } => values.len() > MAX_PATHS,
        Mark::Boxes { corners, .. } => corners.len() > MAX_SHAPES,
        Mark::Regions { .. } => true,
        Mark::Lines { .. } | Mark::Squares { .. } | Mark::Band { .. } | Mark::Label { .. } => false,
    }
}

/// The number of marks, from the back, that the image covers: all up to the last dense one.
pub fn count_raster_marks(marks: &[Mark]) -> usize {
    marks.iter().rposition(is_dense).map_or(0, |last| last + 1)
}

/// Whether `mark` can be rasterized. The other marks are painted over the image.
pub fn can_rasterize(mark: &Mark) -> bool {
    match mark {
        Mark::Curves { .. } => is_dense(mark),
        Mark::Lines { .. } | Mark::Squares { .. } | Mark::Band { .. } | Mark::Label { .. } => false,
        _ => true,
    }
}

/// Rasterizes the back marks on the card colour, at `pixel_ratio` device pixels per CSS pixel.
pub fn draw(frame: &Frame, palette: &Palette, pixel_ratio: f64) -> Option<Image> {
    let marks = &frame.figure.marks[..count_raster_marks(&frame.figure.marks)];
    (!marks.is_empty()).then(|| rasterize_marks(marks, frame, palette, pixel_ratio))
}

fn rasterize_marks(marks: &[Mark], frame: &Frame, palette: &Palette, pixel_ratio: f64) -> Image {
    let [width, height] = frame.size.map(|side| (side * pixel_ratio).round() as usize);
    let mut image = Image::new(width, height, palette.get_rgb(Ink::Card));
    let to_device = |[x, y]: Point| [x * pixel_ratio, y * pixel_ratio];
    for mark in marks.iter().filter(|mark| can_rasterize(mark)) {
        match mark {
            Mark::Points { at, symbol } => {
                let opacities = [1.0, symbol.fill.opacity()].map(|opacity| 0.9 * symbol.opacity * opacity);
                let stamp = Stamp::new(
                    symbol.glyph.corners(),
                    frame.scale_radius(symbol.radius) * pixel_ratio,
                    symbol.stroke_width() * pixel_ratio,
                    opacities,
                );
                let colour = palette.get_rgb(symbol.ink);
                for &point in at {
                    if let Some(centre) = frame.to_visible_pixel(point) {
                        image.stamp(&stamp, to_device(centre), colour);
                    }
                }
            }
            Mark::Stems { spans, ink } => {
                let opacity = (4.0 / (spans.len() as f64).sqrt()).clamp(0.08, 0.45);
                for &span in spans {
                    if let Some([left, top, bottom]) = frame.project_stem(span) {
                        image.fill(
                            to_device([left - 0.5, top]),
                            to_device([left + 0.5, bottom]),
                            palette.get_rgb(*ink),
                            opacity,
                        );
                    }
                }
            }
            Mark::Curves { values, pen } => {
                for polyline in
                    values.iter().flat_map(|values| frame.project_path(&frame.figure.compute_vertices(values)))
                {
                    let polyline: Vec<Point> = polyline.into_iter().map(to_device).collect();
                    image.curve(&polyline, pen.width * pixel_ratio, palette.get_rgb(pen.ink), pen.opacity);
                }
            }
            Mark::Boxes { corners, ink, opacity } => {
                for corners in corners {
                    let [from, to] = corners.map(|corner| to_device(frame.plot.clamp(frame.to_pixel(corner))));
                    image.fill(from, to, palette.get_rgb(*ink), *opacity);
                }
            }
            Mark::Regions { classes, cuts } => {
                let tint =
                    |class: usize| palette.mix(Ink::Card, Ink::Class(class), if class == 0 { 0.07 } else { 0.15 });
                let regions = Regions {
                    classes,
                    columns: COLUMNS,
                    cuts,
                    colours: &std::array::from_fn::<_, MAX_CLASSES, _>(tint),
                };
                image.shade(to_device(frame.plot.low), to_device(frame.plot.high), &regions);
            }
            Mark::Lines { .. } | Mark::Squares { .. } | Mark::Band { .. } | Mark::Label { .. } => {}
        }
    }
    image
}
