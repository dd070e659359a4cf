//! A figure on the page, with its spoken summary.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use lab::figure::{Figure, Frame, Point};
use lab::i18n::{Msg, join_non_empty};
use lab::view_model::Plot;
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use leptos_use_device_pixel_ratio::use_device_pixel_ratio;
use leptos_use_resize_observer::use_resize_observer;

use super::Spotlight;
use super::motion::{Motion, ask_for_frame};
use crate::browser::canvas::{PaintedLabels, paint};
use crate::state::{Activity, Registry, ThemeContext, ViewContext, select};

/// Each chart on the page, for Export.
pub type ChartList = Registry<(Surface, NodeRef<html::Canvas>)>;

impl ChartList {
    /// The order of registration depends on which chart was built first.
    pub fn list_in_document_order(self) -> Vec<Surface> {
        let mut charts: Vec<(Surface, web_sys::HtmlCanvasElement)> = Vec::new();
        for (surface, canvas) in self.items() {
            let Some(canvas) = canvas.get() else { continue };
            let precedes =
                |other| canvas.compare_document_position(other) & web_sys::Node::DOCUMENT_POSITION_PRECEDING != 0;
            let index = charts.iter().filter(|(_, other)| precedes(other)).count();
            charts.insert(index, (surface, canvas));
        }
        charts.into_iter().map(|(surface, _)| surface).collect()
    }
}

/// The name of the section that the charts within it are exported under.
#[derive(Clone, Copy)]
pub struct ChartTitlePrefix(pub Msg);

/// A plot at its size on the page. A chart and the layers over it share one.
#[derive(Clone, Copy)]
pub struct Surface {
    pub plot: ReadSignal<Plot>,
    pub figure: ReadSignal<Option<Arc<Figure>>>,
    title_prefix: Option<ChartTitlePrefix>,
    /// In CSS pixels.
    pub(super) size: RwSignal<Point>,
    /// How many CSS pixels one of the figure's covers.
    pub magnification: ReadSignal<f64>,
}

impl Surface {
    pub fn new(plot: ReadSignal<Plot>) -> Self {
        let (figure, magnification) =
            (select(plot, |plot| plot.figure.clone()), expect_context::<ThemeContext>().magnification);
        Self { plot, figure, title_prefix: use_context(), size: RwSignal::new([0.0; 2]), magnification }
    }

    pub fn format_title(self) -> String {
        join_non_empty(
            &[self.title_prefix.map(|prefix| prefix.0.text()).unwrap_or_default(), self.plot.read().title.clone()],
            " · ",
        )
    }

    /// `None` until there is a figure and a size.
    pub fn with_frame<T>(self, read: impl FnOnce(&Frame) -> Option<T>) -> Option<T> {
        let size = self.size.get().map(|side| side / self.magnification.get());
        read(&Frame::new(self.figure.read().as_ref().filter(|_| size[0] > 0.0)?, size))
    }

    /// Where a hit point is, in CSS pixels.
    pub fn place_of(self, id: usize) -> Option<Point> {
        self.with_frame(|frame| {
            let point = frame.figure.hit_points.iter().find(|point| point.id == id)?;
            Some(frame.plot.clamp(frame.to_pixel(point.at)).map(|place| place * self.magnification.get()))
        })
    }

    /// Where on the frame an event happened.
    pub fn pixel_of(self, event: &MouseEvent) -> Point {
        [event.offset_x(), event.offset_y()].map(|offset| f64::from(offset) / self.magnification.get())
    }
}

/// While the surface has no figure, the last picture stays up, dimmed.
#[component]
pub fn Chart(
    surface: Surface,
    /// Layers over the canvas.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (description, animation_key) =
        (select(surface.plot, |plot| plot.description.clone()), select(surface.plot, |plot| plot.animation_key));
    let has_error = expect_context::<ViewContext>().select(|model| model.has_error);
    let (canvas, theme, Spotlight(lit)) =
        (NodeRef::<html::Canvas>::new(), expect_context::<ThemeContext>(), expect_context());
    expect_context::<ChartList>().register((surface, canvas));
    // An observer gives the size without ever forcing a layout.
    use_resize_observer(canvas, move |entries, _| {
        if let Some(area) = entries.last().map(web_sys::ResizeObserverEntry::content_rect) {
            surface.size.set([area.width(), area.height()]);
        }
    });
    let device_ratio = use_device_pixel_ratio();
    let (next_frame, mut motion) = (Trigger::new(), Motion::default());
    let (timer, is_deferred) = (expect_context::<ViewContext>().timer, RwSignal::new(false));
    expect_context::<Activity>().wait_while(move || is_deferred.get());
    Effect::new(move |before: Option<Option<PaintedLabels>>| {
        // After a slow update, each chart is painted in a task of its own.
        if is_deferred.get() {
            return before.flatten();
        } else if timer.is_overdue() {
            is_deferred.set(true);
            Timeout::new(0, move || _ = is_deferred.try_set(false)).forget();
            return before.flatten();
        }
        let (before, ratio) = (before.flatten(), device_ratio.get() * surface.magnification.get());
        let painted = surface.with_frame(|frame| {
            let figure = surface.figure.get().filter(|_| !theme.prefers_stillness.get());
            let moving = figure.and_then(|figure| motion.advance(&figure, animation_key.get(), js_sys::Date::now()));
            if moving.is_some() {
                ask_for_frame(next_frame);
            }
            let passing = moving.or_else(|| frame.figure.with_highlight(lit.get()?));
            let frame = Frame { figure: passing.as_ref().unwrap_or(frame.figure), ..*frame };
            paint(&canvas.get()?, &frame, &theme.palette.read(), ratio, theme.has_typeface.get(), before.as_ref())
        });
        painted.or(before)
    });
    view! {
        <div class="chart" class:stale=select(surface.figure, Option::is_none) class:blank=has_error>
            <canvas node_ref=canvas role="img" aria-label=description></canvas>
            {children.map(|children| children())}
        </div>
    }
}
