//! A chart with its title and legend, laid out for a 16:9 slide.

use plotters::style::FontStyle;
use plotters_svg::SVGBackend;

use crate::figure::paint::{Backend, PaintResult, Painter, SUPERSAMPLING};
use crate::figure::{
    Align, Figure, Frame, Ink, Palette, Pen, Point, Swatch, Symbol, estimate_text_width, truncate_to_width,
};

/// In CSS pixels. It is small so that the text is large on a slide.
pub const SLIDE_SIZE: Point = [720.0, 405.0];
const MARGIN: f64 = 18.0;
const LINE_HEIGHT: f64 = 20.0;

pub struct Slide {
    title: String,
    pub figure: Figure,
}

impl Slide {
    pub fn new(title: &str, figure: &Figure) -> Self {
        let mut figure = figure.to_standalone();
        figure.legend.iter_mut().for_each(|entry| entry.text = truncate_to_width(&entry.text, SLIDE_SIZE[0] / 2.0));
        Self { title: truncate_to_width(title, SLIDE_SIZE[0] - 2.0 * MARGIN), figure }
    }

    /// The position of each legend entry, relative to the legend's top-left corner.
    fn compute_legend_positions(&self) -> Vec<Point> {
        let mut next = [0.0, 0.0];
        let position_entry = |entry: &crate::figure::LegendEntry| {
            let width = estimate_text_width(&entry.text) + 40.0;
            let position = if next[0] + width > SLIDE_SIZE[0] - MARGIN { [0.0, next[1] + LINE_HEIGHT] } else { next };
            next = [position[0] + width, position[1]];
            position
        };
        self.figure.legend.iter().map(position_entry).collect()
    }

    /// The chart's top-left corner on the slide, and its frame.
    pub fn compute_chart_layout(&self) -> (Point, Frame<'_>) {
        let legend_height = self.compute_legend_positions().last().map_or(0.0, |last| last[1] + LINE_HEIGHT);
        let corner = [MARGIN, MARGIN + LINE_HEIGHT];
        (
            corner,
            Frame::new(
                &self.figure,
                [SLIDE_SIZE[0] - 2.0 * MARGIN, SLIDE_SIZE[1] - corner[1] - legend_height - MARGIN],
            ),
        )
    }

    pub fn paint_background<B: Backend>(&self, painter: &mut Painter<B>) -> PaintResult<B> {
        painter.draw_rectangle([0.0; 2], SLIDE_SIZE, Ink::Card, 1.0)
    }

    /// Skips those of the first `rasterized_count` marks that a raster image already shows.
    pub fn paint<B: Backend>(&self, painter: &mut Painter<B>, rasterized_count: usize) -> PaintResult<B> {
        let (corner, frame) = self.compute_chart_layout();
        painter.draw_weighted_text(&self.title, [MARGIN, MARGIN + 2.0], Ink::Text, Align::Start, FontStyle::Bold)?;
        for (entry, [left, top]) in self.figure.legend.iter().zip(self.compute_legend_positions()) {
            let [left, top] = [MARGIN + left, corner[1] + frame.size[1] + top + 14.0];
            let stroke = [[left, top], [left + 18.0, top]];
            match entry.swatch {
                Swatch::Glyph(glyph, fill) => {
                    painter.draw_symbols(&[[left + 11.0, top]], Symbol { fill, ..Symbol::new(glyph, entry.ink, 5.0) })
                }
                Swatch::Line => painter.draw_path(&stroke, Pen::solid(entry.ink, 2.5)),
                Swatch::Dashes => painter.draw_path(&stroke, Pen::dashed(entry.ink)),
                Swatch::Area => {
                    painter.draw_rectangle([left + 5.0, top - 6.0], [left + 17.0, top + 6.0], entry.ink, 0.45)
                }
            }?;
            painter.draw_text(&entry.text, [left + 23.0, top], Ink::Muted, Align::Start)?;
        }
        painter.origin = corner;
        painter.draw_axes(&frame)?;
        painter.draw_plot(&frame, rasterized_count)
    }

    /// `image` is the URL of a raster image and the number of leading marks in it, which would be too large as shapes.
    pub fn render_svg(&self, palette: &Palette, style_sheet: &str, image: Option<(String, usize)>) -> Option<String> {
        let [width, height] = SLIDE_SIZE.map(|side| (side * SUPERSAMPLING) as u32);
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, (width, height));
        let painter = &mut Painter { backend: &mut backend, palette, origin: [0.0; 2] };
        self.paint_background(painter).ok()?;
        self.paint(painter, image.as_ref().map_or(0, |image| image.1)).ok()?;
        drop(backend);
        if let Some((url, _)) = image {
            let (corner, frame) = self.compute_chart_layout();
            let ([x, y], [width, height]) =
                (corner.map(|coordinate| coordinate * SUPERSAMPLING), frame.size.map(|side| side * SUPERSAMPLING));
            let after_background = svg.find("/>")? + 2;
            svg.insert_str(
                after_background,
                &format!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{url}"/>"#),
            );
        }
        svg.insert_str(svg.find('>')? + 1, &format!("<style>{style_sheet}</style>"));
        let size_attributes = format!(r#"width="{}" height="{}""#, 2.0 * SLIDE_SIZE[0], 2.0 * SLIDE_SIZE[1]);
        // XML forbids U+FFFE, U+FFFF and most control characters, even escaped.
        let svg = svg.replace(
            |character: char| {
                matches!(character, '\u{fffe}' | '\u{ffff}') || (character.is_control() && character != '\n')
            },
            "\u{fffd}",
        );
        Some(svg.replacen(&format!(r#"width="{width}" height="{height}""#), &size_attributes, 1))
    }
}
