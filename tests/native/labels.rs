//! Chart labels, the decision boundary, and the role grid of a split.

use lab::experiment::Role;
use lab::experiment::fit::ChartPredictions;
use lab::figure::fit::FitChart;
use lab::figure::{Axes, Bounds, Figure, Frame, Mark, callout, estimate_text_width};
use lab::settings::{Key, Settings};
use lab::views::compare::role_grid::RoleGrid;
use proptest::prelude::*;
use stats::budget::{WorkBudget, block_on};

use crate::properties::any_experiment;
use crate::support::*;

fn create_fit_figure(settings: &Settings) -> Option<Figure> {
    let split_data = &build_split(settings).ok()?;
    let (axes, [_, outcome]) = (&Axes::from_split_data(split_data, false), evaluate_models(split_data, settings));
    let chart_predictions = block_on(ChartPredictions::compute(
        outcome.ok()?.model?,
        split_data,
        &axes.create_probes(),
        &WorkBudget::default(),
    ));
    let chart_predictions = if split_data.data().task.classifies() {
        block_on(chart_predictions.apply_threshold(split_data.scoring, &axes.create_probes(), &WorkBudget::default()))
    } else {
        chart_predictions
    };
    let (roles, predictions) = (&split_data.list_roles(Some(0)), Some(&chart_predictions));
    Some(
        FitChart {
            split_data,
            axes,
            roles,
            predictions,
            overlay: &[],
            confusion: &[],
            shows_errors: true,
            shows_squares: false,
            shows_truth: true,
        }
        .to_figure(),
    )
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn a_label_stays_in_the_plot_and_covers_no_point_or_curve(settings in any_experiment(), size in [280.0..700.0, 140.0..500.0]) {
        let mut figure = assume_value!(create_fit_figure(&settings));
        figure.label_roles();
        let frame = Frame::new(&figure, size);
        let list_vertices = |mark: &Mark| match mark {
            Mark::Points { at, .. } => at.clone(),
            Mark::Curves { values, .. } => figure.compute_vertices(&values[0]),
            _ => Vec::new(),
        };
        let drawn_pixels: Vec<_> = figure.marks.iter().flat_map(list_vertices).map(|at| frame.to_pixel(at)).collect();
        for line in callout::place_callouts(&frame) {
            let area = Bounds::from_centre(line.centre, [estimate_text_width(line.text) / 2.0 - 0.01, 7.0]);
            prop_assert!(frame.plot.contains(area.low) && frame.plot.contains(area.high), "{}", line.text);
            prop_assert!(!drawn_pixels.iter().any(|at| area.contains(*at)), "{}: {}", settings.to_short_link(), line.text);
        }
    }
}

#[test]
fn the_default_chart_places_all_its_labels() {
    let mut figure = create_fit_figure(&Settings::default()).unwrap();
    figure.label_roles();
    let labels: Vec<&str> =
        callout::place_callouts(&Frame::new(&figure, [500.0, 380.0])).iter().map(|line| line.text).collect();
    assert_eq!(labels.join(" "), "true function a training point a test point, hidden from the fit");
}

#[test]
fn the_boundary_of_logistic_regression_is_straight_to_half_a_pixel() {
    for seed in 0..10 {
        let figure = create_fit_figure(&parse_link(&format!("data=patients&n=200&b=logistic&seed={seed}"))).unwrap();
        let frame = Frame::new(&figure, [500.0, 380.0]);
        let paths =
            figure.marks.iter().find_map(|mark| if let Mark::Lines { paths, .. } = mark { Some(paths) } else { None });
        let [path] = &paths.unwrap()[..] else { panic!("not one line") };
        let [from, to] = [path[0], path[path.len() - 1]].map(|end| frame.to_pixel(end));
        for [x, y] in path.iter().map(|vertex| frame.to_pixel(*vertex)) {
            let cross = (x - from[0]) * (to[1] - from[1]) - (y - from[1]) * (to[0] - from[0]);
            assert!(cross.abs() < 0.5 * (to[0] - from[0]).hypot(to[1] - from[1]), "{seed}");
        }
    }
}

#[test]
fn every_line_of_the_role_grid_shows_a_held_out_row() {
    for (link, fold) in [("split=kfold&k=20&n=500", 17), ("split=loo&n=10000", 0), ("split=loo&n=10000", 9999)] {
        let grid = RoleGrid::from_fold(&build_split(&parse_link(link)).unwrap(), fold, 40);
        assert!(grid.folds.contains(&fold) && grid.folds.len() <= 6 && grid.rows.len() <= 40, "{link}");
        assert!(grid.lines.iter().all(|runs| runs[0].roles.contains(&Role::Test)), "{link}");
    }
}

#[test]
fn choosing_a_resampling_split_shows_its_first_fold() {
    let mut chosen = Settings::default();
    set_key(&mut chosen, Key::Split, "kfold");
    assert_eq!((chosen.display().fold, parse_link("split=kfold").display().fold), (1, 0));
}
