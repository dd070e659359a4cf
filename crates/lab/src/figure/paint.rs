//! Paints a figure on any plotters backend.

use plotters::element::{DashedPathElement, Drawable};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor, ShapeStyle};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendCoord, DrawingBackend, DrawingErrorKind};

use super::frame::{END_LABEL_GAP, FONT_SIZE, estimate_text_width, truncate_to_width};
use super::raster::can_rasterize;
use super::{Align, Bounds, Fill, Frame, Glyph, Ink, Mark, Palette, Pen, Point, Symbol, callout};

/// Backend units per CSS pixel. plotters takes integer coordinates, and integer pixels would make curves jagged.
pub const SUPERSAMPLING: f64 = 8.0;
const FONT: &str = "Inter, system-ui, sans-serif";
/// Marks may extend this many CSS pixels past the plot, and axis labels keep this distance from it.
pub const PLOT_MARGIN: f64 = 7.0;

pub type PaintResult<B> = Result<(), DrawingErrorKind<<<B as Backend>::Inner as DrawingBackend>::ErrorType>>;

/// A plotters backend. One with a faster way to draw many small shapes can override the default methods.
pub trait Backend {
    type Inner: DrawingBackend;
    /// The factor that makes the backend render a font at the requested size.
    const FONT_SCALE: f64 = 1.0;

    fn inner_mut(&mut self) -> &mut Self::Inner;

    fn draw_dashes(&mut self, path: &[BackendCoord], style: ShapeStyle, [dash, gap]: [i32; 2]) -> PaintResult<Self> {
        DashedPathElement::new(path.iter().copied(), dash, gap, style).draw(
            path.iter().copied(),
            self.inner_mut(),
            (0, 0),
        )
    }

    /// Fills each outline, with an optional `border`. An outline of one point is a circle of `radius`.
    fn draw_glyphs(
        &mut self,
        outlines: &[Vec<BackendCoord>],
        radius: u32,
        fill: ShapeStyle,
        border: Option<ShapeStyle>,
    ) -> PaintResult<Self> {
        for outline in outlines {
            for (style, filled) in border.map(|border| (border, false)).into_iter().chain([(fill, true)]) {
                match outline[..] {
                    [centre] => self.inner_mut().draw_circle(centre, radius, &style, filled)?,
                    _ if filled => self.inner_mut().fill_polygon(outline.iter().copied(), &style)?,
                    _ => self.inner_mut().draw_path(outline.iter().chain(&outline[..2]).copied(), &style)?,
                }
            }
        }
        Ok(())
    }
}

/// Draws in CSS pixels, offset by `origin` from the backend's top left corner.
pub struct Painter<'a, B> {
    pub backend: &'a mut B,
    pub palette: &'a Palette,
    pub origin: Point,
}

fn to_units(pixels: f64) -> i32 {
    (pixels * SUPERSAMPLING).round() as i32
}

impl<B: Backend> Painter<'_, B> {
    /// Draws the tick labels, axis titles and end labels, which lie outside the plot.
    pub fn draw_axes(&mut self, frame: &Frame) -> PaintResult<B> {
        self.draw_y_axis(frame)?;
        let left = frame.plot.high[0] + END_LABEL_GAP;
        for ((_, text, ink), top) in frame.figure.end_labels.iter().zip(frame.stack_end_labels()) {
            self.draw_text(&truncate_to_width(text, frame.size[0] - left + 0.5), [left, top], *ink, Align::Start)?;
        }
        self.draw_x_axis(frame)
    }

    /// Draws the grid and the marks, except those among the first `raster_count` that the raster image shows.
    pub fn draw_plot(&mut self, frame: &Frame, raster_count: usize) -> PaintResult<B> {
        let (figure, Bounds { low, high }) = (frame.figure, frame.plot);
        let is_list = figure.nearest_along == Some(1);
        for (value, _) in if is_list { &figure.x.ticks } else { &figure.y.ticks } {
            let [left, top] = frame.to_pixel([*value; 2]).map(f64::floor);
            let [from, to] =
                if is_list { [[left, low[1]], [left + 1.0, high[1]]] } else { [[low[0], top], [high[0], top + 1.0]] };
            self.draw_rectangle(from, to, Ink::Text, 0.08)?;
        }
        if let Some([left, _]) = figure.cursor.map(|x| frame.to_pixel([x, 0.0])) {
            self.draw_rectangle([left - 9.0, low[1]], [left + 9.0, high[1]], Ink::Text, 0.1)?;
        }
        for (_, mark) in
            figure.marks.iter().enumerate().filter(|(index, mark)| *index >= raster_count || !can_rasterize(mark))
        {
            self.draw_mark(frame, mark)?;
        }
        callout::place_callouts(frame).into_iter().try_for_each(|line| {
            let weight = if line.ink == Ink::Muted { FontStyle::Normal } else { FontStyle::Bold };
            self.draw_weighted_text(line.text, line.centre, line.ink, Align::Middle, weight)
        })
    }

    fn draw_y_axis(&mut self, frame: &Frame) -> PaintResult<B> {
        let (axis, plot) = (&frame.figure.y, frame.plot);
        let tick_y = |index: usize| frame.to_pixel([0.0, axis.ticks[index].0])[1];
        let has_spacing = |stride: &usize| {
            (*stride..axis.ticks.len()).all(|index| (tick_y(index) - tick_y(index - stride)).abs() > FONT_SIZE)
        };
        let stride = (1..).find(has_spacing).unwrap_or(1);
        for index in (0..axis.ticks.len()).step_by(stride).filter(|_| !frame.figure.is_labelled_beside) {
            self.draw_text(
                &axis.ticks[index].1,
                [plot.low[0] - PLOT_MARGIN - 1.0, tick_y(index)],
                Ink::Muted,
                Align::End,
            )?;
        }
        let Some(title) = axis.format_title() else { return Ok(()) };
        let top = if frame.has_single_title_row { frame.size[1] - 8.0 } else { 8.0 };
        self.draw_text(&truncate_to_width(&format!("↑ {title}"), frame.size[0]), [0.0, top], Ink::Muted, Align::Start)
    }

    fn draw_x_axis(&mut self, frame: &Frame) -> PaintResult<B> {
        let (axis, plot) = (&frame.figure.x, frame.plot);
        let labels: Vec<(f64, &String)> =
            axis.ticks.iter().map(|(x, label)| (frame.to_pixel([*x, 0.0])[0], label)).collect();
        let has_overlap = |stride: &usize| {
            let is_separated = |(a, b): (&(f64, &String), &(f64, &String))| {
                b.0 - a.0 > (estimate_text_width(a.1) + estimate_text_width(b.1)) / 2.0 + 6.0
            };
            !labels.iter().step_by(*stride).zip(labels.iter().step_by(*stride).skip(1)).all(is_separated)
        };
        let stride = (1..).find(|stride| !has_overlap(stride)).unwrap_or(1);
        for (left, label) in labels.iter().step_by(stride) {
            self.draw_text(label, [*left, plot.high[1] + PLOT_MARGIN + 7.5], Ink::Muted, Align::Middle)?;
        }
        let Some(title) = axis.format_title() else { return Ok(()) };
        self.draw_text(
            &truncate_to_width(&title, plot.high[0]),
            [plot.high[0], frame.size[1] - 8.0],
            Ink::Muted,
            Align::End,
        )
    }

    fn draw_mark(&mut self, frame: &Frame, mark: &Mark) -> PaintResult<B> {
        let to_clamped_pixel = |point: Point| frame.plot.clamp(frame.to_pixel(point));
        match mark {
            Mark::Points { at, symbol } => {
                let centres: Vec<Point> = at.iter().filter_map(|&point| frame.to_visible_pixel(point)).collect();
                self.draw_symbols(&centres, Symbol { radius: frame.scale_radius(symbol.radius), ..*symbol })
            }
            Mark::Curves { values, pen } => values
                .iter()
                .flat_map(|values| frame.project_path(&frame.figure.compute_vertices(values)))
                .try_for_each(|polyline| self.draw_path(&polyline, *pen)),
            Mark::Lines { paths, pen } => paths
                .iter()
                .flat_map(|path| frame.project_path(path))
                .try_for_each(|polyline| self.draw_path(&polyline, *pen)),
            Mark::Stems { spans, ink } => {
                spans.iter().filter_map(|&span| frame.project_stem(span)).try_for_each(|stem| {
                    let pen = Pen { opacity: 0.5, ..Pen::solid(*ink, if spans.len() > 30 { 1.0 } else { 1.7 }) };
                    self.draw_path(&[[stem[0], stem[1]], [stem[0], stem[2]]], pen)
                })
            }
            Mark::Squares { spans, ink } => spans.iter().try_for_each(|&span| {
                let Bounds { low, high } = frame.project_square(span);
                self.draw_rectangle(low, high, *ink, (0.6 / (spans.len() as f64).sqrt()).clamp(0.02, 0.14))
            }),
            Mark::Boxes { corners, ink, opacity } => corners.iter().try_for_each(|corners| {
                let [a, b] = corners.map(to_clamped_pixel);
                self.draw_rectangle([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])], *ink, *opacity)
            }),
            Mark::Band { spans, ink, opacity } => {
                let lower = spans.iter().map(|span| [span[0], span[1]]);
                let outline = lower.chain(spans.iter().rev().map(|span| [span[0], span[2]]));
                let outline: Vec<BackendCoord> = outline.map(|point| self.to_coord(to_clamped_pixel(point))).collect();
                let style = self.create_fill_style(*ink, *opacity);
                self.backend.inner_mut().fill_polygon(outline, &style)
            }
            Mark::Regions { .. } => Ok(()),
            Mark::Label { at, text, ink, align } => {
                let Bounds { low, high } = frame.compute_label_bounds(*at, text, *align);
                self.draw_text(text, [(low[0] + high[0]) / 2.0, (low[1] + high[1]) / 2.0], *ink, Align::Middle)
            }
        }
    }

    pub fn draw_symbols(&mut self, centres: &[Point], symbol: Symbol) -> PaintResult<B> {
        let Symbol { glyph, ink, fill, opacity, .. } = symbol;
        let (radius, border) = match fill {
            // A border in the card colour separates overlapping points.
            Fill::Solid => {
                (symbol.radius, (symbol.radius > 3.0 && opacity == 1.0).then_some(Pen::solid(Ink::Card, 2.2)))
            }
            _ => (
                (symbol.radius - symbol.stroke_width() / 2.0).max(0.0),
                Some(Pen { opacity, ..Pen::solid(ink, symbol.stroke_width()) }),
            ),
        };
        let corners = if glyph == Glyph::Circle { &[[0.0; 2]] } else { glyph.corners() };
        let outline = |[x, y]: &Point| {
            corners.iter().map(|corner| self.to_coord([x + radius * corner[0], y + radius * corner[1]])).collect()
        };
        let outlines: Vec<Vec<BackendCoord>> = centres.iter().map(outline).collect();
        let (fill_style, border) =
            (self.create_fill_style(ink, opacity * fill.opacity()), border.map(|pen| self.create_stroke_style(pen)));
        self.backend.draw_glyphs(&outlines, to_units(radius) as u32, fill_style, border)
    }

    pub fn draw_rectangle(&mut self, low: Point, high: Point, ink: Ink, opacity: f64) -> PaintResult<B> {
        let (low, high, style) = (self.to_coord(low), self.to_coord(high), self.create_fill_style(ink, opacity));
        self.backend.inner_mut().draw_rect(low, high, &style, true)
    }

    pub fn draw_path(&mut self, path: &[Point], pen: Pen) -> PaintResult<B> {
        let (path, style): (Vec<_>, _) =
            (path.iter().map(|&point| self.to_coord(point)).collect(), self.create_stroke_style(pen));
        match pen.dashed {
            true => self.backend.draw_dashes(&path, style, [4.5, 4.0].map(to_units)),
            false => self.backend.inner_mut().draw_path(path, &style),
        }
    }

    pub fn draw_text(&mut self, text: &str, at: Point, ink: Ink, align: Align) -> PaintResult<B> {
        self.draw_weighted_text(text, at, ink, align, FontStyle::Normal)
    }

    pub fn draw_weighted_text(
        &mut self,
        text: &str,
        at: Point,
        ink: Ink,
        align: Align,
        weight: FontStyle,
    ) -> PaintResult<B> {
        // A class colour has too little contrast for text, so it is mixed with the text colour.
        let [red, green, blue] = self.palette.mix(ink, Ink::Text, if matches!(ink, Ink::Class(_)) { 0.3 } else { 0.0 });
        let anchor = Pos::new([HPos::Left, HPos::Center, HPos::Right][align as usize], VPos::Center);
        let font = FontDesc::new(FontFamily::Name(FONT), FONT_SIZE * SUPERSAMPLING * B::FONT_SCALE, weight);
        let at = self.to_coord(at);
        self.backend.inner_mut().draw_text(text, &font.color(&RGBColor(red, green, blue)).pos(anchor), at)
    }

    fn create_fill_style(&self, ink: Ink, opacity: f64) -> ShapeStyle {
        let [red, green, blue] = self.palette.get_rgb(ink);
        RGBColor(red, green, blue).mix(opacity).filled()
    }

    fn create_stroke_style(&self, pen: Pen) -> ShapeStyle {
        self.create_fill_style(pen.ink, pen.opacity).stroke_width(to_units(pen.width) as u32)
    }

    fn to_coord(&self, [x, y]: Point) -> BackendCoord {
        (to_units(x + self.origin[0]), to_units(y + self.origin[1]))
    }
}

impl Backend for plotters_svg::SVGBackend<'_> {
    type Inner = Self;
    const FONT_SCALE: f64 = 1.24;

    fn inner_mut(&mut self) -> &mut Self {
        self
    }
}
