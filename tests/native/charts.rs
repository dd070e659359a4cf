//! Edge cases of plotters, checked on the output that a backend receives.

use lab::experiment::SplitDataset;
use lab::figure::bars::BarScale;
use lab::figure::fit::FitChart;
use lab::figure::paint::{Painter, SUPERSAMPLING};
use lab::figure::*;
use plotters_svg::SVGBackend;
use proptest::prelude::*;

use crate::support::*;

const SIZE: Point = [400.0, 300.0];

fn create_palette() -> Palette {
    Palette::from_tokens(|name| if name == "card" { "#fff" } else { "#000000" }.into())
}

fn render_svg(figure: &Figure, raster_mark_count: usize) -> String {
    let mut svg = String::new();
    let mut backend = SVGBackend::with_string(&mut svg, (3200, 2400));
    Painter { backend: &mut backend, palette: &create_palette(), origin: [0.0; 2] }
        .draw_plot(&Frame::new(figure, SIZE), raster_mark_count)
        .unwrap();
    drop(backend);
    svg
}

/// Returns the polylines of `path` on unlabelled unit axes, in CSS pixels.
fn draw_polylines(path: &[Point]) -> Vec<Vec<Point>> {
    let mut figure = Figure::default();
    figure.add_line(path.into(), Pen::solid(Ink::Text, 1.0));
    let parse_vertex = |text: &str| {
        <[&str; 2]>::from(text.split_once(',').unwrap()).map(|unit| unit.parse::<f64>().unwrap() / SUPERSAMPLING)
    };
    let svg = render_svg(&figure, 0);
    svg.split("points=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().split_whitespace().map(parse_vertex).collect())
        .collect()
}

fn list_tick_labels(axis: &Axis) -> Vec<&str> {
    axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
}

/// The chart of the first fold, without a fit.
fn draw_data(split_data: &SplitDataset) -> Figure {
    let (axes, roles) = (&Axes::from_split_data(split_data, false), &split_data.list_roles(Some(0)));
    FitChart {
        split_data,
        axes,
        roles,
        predictions: None,
        overlay: &[],
        confusion: &[],
        shows_errors: true,
        shows_squares: false,
        shows_truth: true,
    }
    .to_figure()
}

#[test]
fn a_clipped_curve_keeps_its_slope() {
    assert_eq!(draw_polylines(&[[0.0, 0.0], [1.0, 4.0]]), [[[0.0, 300.0], [100.0, 0.0]]]);
    assert_eq!(draw_polylines(&[[0.5, 0.5], [1.0, -1e7]]), [[[200.0, 150.0], [200.0, 300.0]]]);
    assert_eq!(
        draw_polylines(&[[0.0, -1e200], [1.0, 1e200]]).concat().iter().map(|vertex| vertex[0]).collect::<Vec<_>>(),
        [200.0; 2]
    );
    assert!(draw_polylines(&[[0.0, 2.0], [1.0, 1e9]]).is_empty());
}

#[test]
fn nan_is_not_drawn() {
    assert_eq!(draw_polylines(&[[0.0, 0.5], [0.25, 0.5], [0.5, f64::NAN], [0.75, 0.5], [1.0, 0.5]]).len(), 2);
    let at = vec![[f64::NAN, 0.5], [0.5, f64::INFINITY], [0.5, 2.0]];
    let marks = vec![
        Mark::Points { at, symbol: Symbol::new(Glyph::Circle, Ink::Train, 5.0) },
        Mark::Stems { spans: vec![[0.5, 0.5, f64::NAN]], ink: Ink::Test },
    ];
    let svg = render_svg(&Figure { marks, ..Figure::default() }, 0);
    assert!(!svg.contains("<circle") && !svg.contains("<polyline"), "{svg}");
}

#[test]
fn coordinates_have_subpixel_precision() {
    assert_eq!(draw_polylines(&[[100.25 / 400.0, 0.5], [1.0, 0.5]])[0][0], [100.25, 150.0]);
}

#[test]
fn edge_case_ranges_get_accurate_tick_labels() {
    assert_eq!(list_tick_labels(&Axis::logarithmic(18.0, 25.0)), ["17.5", "20", "22.5", "25", "27.5"]);
    assert_eq!(list_tick_labels(&Axis::logarithmic(1e-6, 1e-2)), ["10⁻⁶", "10⁻⁵", "0.0001", "0.001", "0.01"]);
    assert_eq!(list_tick_labels(&Axis::linear(0.1, 0.1)), ["0.05", "0.075", "0.1", "0.125", "0.15"]);
    assert_eq!(list_tick_labels(&Axis::linear(-0.28, 1.02)), ["−0.5", "0", "0.5", "1", "1.5"]);
}

#[test]
fn large_point_sets_are_rasterized() {
    let at = (0..10_000).map(|_| [0.5, 0.5]).collect();
    let figure = Figure {
        marks: vec![Mark::Points { at, symbol: Symbol::new(Glyph::Diamond, Ink::Test, 3.0) }],
        ..Figure::default()
    };
    assert!(!render_svg(&figure, raster::count_raster_marks(&figure.marks)).contains("<polygon"));
    let image = raster::draw(&Frame::new(&figure, SIZE), &create_palette(), 2.0).unwrap();
    let get_red = |x: usize, y: usize| image.rgba()[4 * (y * image.width + x)];
    assert_eq!((image.width, get_red(400, 300), get_red(420, 300)), (800, 0, 255));
}

#[test]
fn downsampling_keeps_an_outlier() {
    let x: Vec<f64> = (0..100_000).map(f64::from).collect();
    let y: Vec<f64> = x.iter().map(|x| if *x == 77_777.0 { 50.0 } else { x.sin() }).collect();
    let mut split_data = build_split(&parse_link("split=none")).unwrap();
    std::sync::Arc::make_mut(&mut split_data.dataset).data = create_dataset(&x, &y);
    let split_data = &split_data.with_all_rows_in_training();
    let hit_points = draw_data(split_data).hit_points;
    assert!(hit_points.len() < 11_000 && hit_points.iter().any(|hit_point| hit_point.id == 77_777));
}

#[test]
fn small_and_huge_errors_both_get_a_readable_bar() {
    let scale = BarScale::from_scores(&[0.04, 148.0, 0.0]);
    assert!(
        scale.compute_length(0.04) > 0.05 && scale.compute_length(148.0) == 1.0 && scale.compute_length(0.0) == 0.0
    );
    assert_eq!(BarScale::from_scores(&[0.1, 0.4]).compute_length(0.1), 0.25);
}

#[test]
fn sealed_targets_do_not_affect_a_chart() {
    ["", "data=patients", "useless=2"].into_iter().for_each(check_sealed_targets_hidden);
}

fn check_sealed_targets_hidden(data: &str) {
    let original = build_split(&parse_link(&format!("split=threeway&{data}"))).unwrap();
    let mut altered = original.clone();
    original
        .split
        .sealed()
        .rows()
        .into_iter()
        .for_each(|row| std::sync::Arc::make_mut(&mut altered.dataset).data.y[row] = 99.0);
    let [first, second] = [original, altered].map(|split_data| draw_data(&split_data));
    assert_eq!(first, second);
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn any_range_gives_a_finite_axis_with_distinct_labels(low in prop::num::f64::ANY, high in prop::num::f64::ANY, exponent in 0..16_i32) {
        for high in [high, low, low * (1.0 + 10f64.powi(-exponent))] {
            for axis in [Axis::linear(low, high), Axis::exact(low, high), Axis::logarithmic(low, high)] {
                prop_assert!((axis.max - axis.min).is_normal() && axis.min < axis.max, "{axis:?}");
                prop_assert!((2..=12).contains(&axis.ticks.len()), "{axis:?}");
                prop_assert!(list_tick_labels(&axis).windows(2).all(|pair| pair[0] != pair[1]), "{axis:?}");
            }
        }
    }

    #[test]
    fn the_projection_is_invertible(x in -5.0..5.0, y in 0.01..100.0) {
        let figure = Figure::new(Axis::linear(-5.0, 5.0), Axis::logarithmic(0.01, 100.0));
        let frame = Frame::new(&figure, SIZE);
        let round_trip = frame.to_data(frame.to_pixel([x, y]));
        prop_assert!((round_trip[0] - x).abs() < 1e-9 && (round_trip[1] / y - 1.0).abs() < 1e-9);
    }
}
