//! plotters' canvas backend, with quicker dashes and glyphs.
//!
//! On its own it sends a colour string into JavaScript for every shape, and draws every dash as a shape.

use std::f64::consts::TAU;

use lab::figure::paint::{Backend, PaintResult};
use plotters::style::{RGBAColor, ShapeStyle};
use plotters_backend::{BackendCoord, DrawingBackend};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub struct BatchingBackend {
    inner: CanvasBackend,
    pub context: CanvasRenderingContext2d,
}

impl BatchingBackend {
    pub fn on(canvas: &HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self { inner: CanvasBackend::with_canvas_object(canvas.clone())?, context })
    }
}

fn css(RGBAColor(red, green, blue, opacity): RGBAColor) -> String {
    format!("rgb({red} {green} {blue}/{}%)", (100.0 * opacity) as u8)
}

impl Backend for BatchingBackend {
    type Inner = CanvasBackend;

    fn inner_mut(&mut self) -> &mut CanvasBackend {
        &mut self.inner
    }

    fn draw_dashes(&mut self, path: &[BackendCoord], style: ShapeStyle, [dash, gap]: [i32; 2]) -> PaintResult<Self> {
        _ = self.context.set_line_dash(&js_sys::Array::of2(&dash.into(), &gap.into()));
        let drawn = self.inner.draw_path(path.iter().copied(), &style);
        _ = self.context.set_line_dash(&js_sys::Array::new());
        drawn
    }

    fn draw_glyphs(
        &mut self,
        outlines: &[Vec<BackendCoord>],
        radius: u32,
        fill: ShapeStyle,
        rim: Option<ShapeStyle>,
    ) -> PaintResult<Self> {
        let context = &self.context;
        context.set_fill_style_str(&css(fill.color));
        if let Some(rim) = rim {
            context.set_stroke_style_str(&css(rim.color));
            context.set_line_width(rim.stroke_width.into());
        }
        for outline in outlines {
            context.begin_path();
            match outline[..] {
                [(x, y)] => _ = context.arc(x.into(), y.into(), radius.into(), 0.0, TAU),
                _ => outline.iter().for_each(|&(x, y)| context.line_to(x.into(), y.into())),
            }
            context.close_path();
            if rim.is_some() {
                context.stroke();
            }
            context.fill();
        }
        Ok(())
    }
}
