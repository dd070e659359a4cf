//! Classification charts. Colour and fill encode a point's class; shape and size encode its role.

use stats::dataset::Features;
use stats::summary::argsort;

use super::fit::FitChart;
use super::{Align, Axes, Axis, Callout, Figure, Fill, Glyph, Ink, Mark, Pen, Point, Swatch, Symbol};
use crate::experiment::boundary::COLUMNS;
use crate::experiment::classes::ClassDistribution;
use crate::experiment::edits::get_coordinates;
use crate::experiment::fit::ChartPredictions;
use crate::experiment::{Role, SplitDataset};
use crate::figure::scores::{create_percent_axis, create_row_axis, get_row_y};
use crate::i18n::number::format_count;
use crate::i18n::{capitalize, quote_text};
use crate::summary::classes;
use crate::summary::names::format_role;
use crate::t;

const GRID_ROWS: usize = 80;
/// The maximum length of a class name on an axis, in characters.
pub const MAX_LABEL_LENGTH: usize = 14;
/// More rings around misclassified points would hide the decision boundary.
const MAX_RINGS: usize = 120;

/// Consecutive classes also differ in fill, so that colour is not the only distinction.
pub fn get_class_fill(class: usize) -> Fill {
    [Fill::Hollow, Fill::Solid, Fill::Pale][class % 3]
}

pub fn create_class_axis(names: &[String], max_length: usize) -> Axis {
    let ticks = names
        .iter()
        .enumerate()
        .map(|(class, name)| (class as f64, classes::truncate_name(name, max_length)))
        .collect();
    Axis { ticks, ..Axis::without_ticks(-0.5, names.len() as f64 - 0.5) }
}

/// Converts a position on a grid with `grid_rows` rows to data coordinates.
fn convert_grid_position(axes: &Axes, grid_rows: usize, [column, row]: Point) -> Point {
    [axes.x.denormalize(column / (COLUMNS - 1) as f64), axes.y.denormalize(1.0 - row / (grid_rows - 1) as f64)]
}

fn get_node_position(node: usize) -> Point {
    [(node % COLUMNS) as f64, (node / COLUMNS) as f64]
}

/// If `width` is 1, the decision regions are vertical bands, so two grid rows suffice.
pub fn create_grid(axes: &Axes, width: usize) -> Features {
    let grid_rows = if width == 1 { 2 } else { GRID_ROWS };
    let to_features =
        |node: usize| convert_grid_position(axes, grid_rows, get_node_position(node)).into_iter().take(width);
    Features { values: (0..COLUMNS * grid_rows).flat_map(to_features).collect(), width }
}

/// A scatter plot over the decision regions: on two features, or on one feature with a row per class.
pub fn draw_decision_regions(chart: &FitChart) -> Figure {
    let (data, mut figure) = (chart.split_data.data(), Figure::new(chart.axes.x.clone(), chart.axes.y.clone()));
    let names = &chart.split_data.dataset.names.classes;
    let mut class_counts = vec![0.0; names.len()];
    chart.split_data.list_visible_rows().into_iter().for_each(|row| class_counts[data.y[row] as usize] += 1.0);
    let rarest_first = argsort(&class_counts);
    for &class in &rarest_first {
        figure.add_legend_entry(
            Swatch::Glyph(Glyph::Circle, get_class_fill(class)),
            Ink::Class(class),
            names[class].clone(),
        );
    }
    if let Some(predictions) = chart.predictions {
        add_regions(&mut figure, chart, predictions, &rarest_first);
        chart.add_tree_splits(&mut figure);
    }
    // With one feature the points of a class would overlap, so they get evenly distributed vertical jitter.
    let jitter = |row: usize| if data.x.width == 1 { 0.7 * ((row as f64 * 0.618_034).fract() - 0.5) } else { 0.0 };
    let hit_points =
        chart.collect_hit_points(&|row| [get_coordinates(data, row)[0], get_coordinates(data, row)[1] + jitter(row)]);
    let has_no_held_out = hit_points[1].is_empty() && hit_points[2].is_empty();
    let mut misclassified = Vec::new();
    for (role, hit_points) in Role::ALL.into_iter().zip(hit_points).filter(|(_, hit_points)| !hit_points.is_empty()) {
        let is_scored = role.is_held_out() || (has_no_held_out && !chart.split_data.split.resamples());
        let radius = chart.compute_radius(hit_points.len()).clamp(1.8, 4.0) + 0.4;
        let (radius, opacity) = match role {
            Role::Unused => (0.5 * radius, 0.15),
            Role::Train if !has_no_held_out => (0.68 * radius, 0.55),
            _ => (radius, 1.0),
        };
        for &class in rarest_first.iter().rev() {
            let at = hit_points.iter().filter(|point| data.y[point.id] == class as f64).map(|point| point.at).collect();
            let symbol =
                Symbol { ink: Ink::Class(class), fill: get_class_fill(class), opacity, ..role.to_symbol(radius) };
            figure.marks.push(Mark::Points { at, symbol });
        }
        if let Some(predictions) = chart.predictions.filter(|_| chart.shows_errors && is_scored) {
            let errors = hit_points.iter().filter(|point| predictions.at_rows.values[point.id] != data.y[point.id]);
            misclassified.extend(errors.map(|point| point.at));
        }
        figure.hit_points.extend(hit_points);
    }
    if !has_no_held_out {
        for role in [Role::Train, chart.split_data.held_out_role()] {
            let (glyph, name) = (role.get_style().0, capitalize(&format_role(role)));
            figure.add_export_entry(Swatch::Glyph(glyph, Fill::Solid), Ink::Muted, name);
        }
    }
    if (1..=MAX_RINGS).contains(&misclassified.len()) {
        let radius = 2.0 * chart.compute_radius(usize::MAX).clamp(2.2, 4.0) + 2.5;
        let symbol = Symbol { fill: Fill::Hollow, ..Symbol::new(Glyph::Circle, Ink::Text, radius) };
        figure.add_legend_entry(symbol.to_swatch(), Ink::Text, t!(legend_wrong));
        figure.marks.push(Mark::Points { at: misclassified, symbol });
    }
    chart.add_truth(&mut figure, t!(callout_true_boundary));
    figure
}

fn add_regions(figure: &mut Figure, chart: &FitChart, predictions: &ChartPredictions, rarest_first: &[usize]) {
    let classes: Vec<u8> = predictions.at_probes.values.iter().map(|&class| class as u8).collect();
    let (grid_rows, names) = (classes.len() / COLUMNS, &chart.split_data.dataset.names.classes);
    let to_data = |position: Point| convert_grid_position(chart.axes, grid_rows, position);
    // With two classes, only the rarer class's region is labelled.
    for &class in &rarest_first[..if names.len() == 2 { 1 } else { names.len() }] {
        let nodes = (0..grid_rows)
            .step_by(6)
            .flat_map(|row| (0..COLUMNS).rev().step_by(7).map(move |column| row * COLUMNS + column));
        figure.callouts.push(Callout {
            text: t!(callout_region, class = quote_text(&classes::truncate_name(&names[class], 20))),
            ink: Ink::Class(class),
            anchors: nodes
                .filter(|&node| usize::from(classes[node]) == class)
                .map(|node| to_data(get_node_position(node)))
                .collect(),
            gap: 5.0,
        });
    }
    figure.marks.push(Mark::Regions { classes, cuts: predictions.boundary.cuts.clone() });
    let paths = predictions.boundary.paths.iter().map(|path| path.iter().copied().map(to_data).collect()).collect();
    figure.marks.push(Mark::Lines {
        paths,
        pen: Pen::solid(Ink::Text, if predictions.boundary.paths.len() > 40 { 0.8 } else { 1.7 }),
    });
}

/// A stacked bar of class proportions for each set.
pub fn draw_class_proportions(split_data: &SplitDataset, shares: &ClassDistribution) -> Figure {
    let labels = shares.0.iter().map(|set| classes::format_set_name(set.name)).collect();
    let mut figure = Figure::new(create_percent_axis(0.0, 1.0).with_title(t!(axis_share)), create_row_axis(labels));
    let (rarest, names) = (shares.find_rarest_class(), &split_data.dataset.names.classes);
    // The rarest class comes first, where its share can be read off the axis.
    let order: Vec<usize> = [rarest].into_iter().chain((0..names.len()).filter(|class| *class != rarest)).collect();
    for (index, set) in shares.0.iter().enumerate() {
        let (total, y, mut left) = (set.counts.iter().sum::<usize>().max(1) as f64, get_row_y(index), 0.0);
        for &class in order.iter().filter(|class| set.counts[**class] > 0) {
            let right = left + set.counts[class] as f64 / total;
            let corners = vec![[[left, y - 0.42], [right - 0.002, y + 0.42]]];
            let opacity = if class == rarest { 0.6 } else { 0.3 };
            figure.marks.push(Mark::Boxes { corners, ink: Ink::Class(class), opacity });
            if right - left > 0.012 * (1 + format_count(set.counts[class]).len()) as f64 {
                figure.add_label([(left + right) / 2.0, y], format_count(set.counts[class]), Ink::Text, Align::Middle);
            }
            left = right;
        }
    }
    order.into_iter().for_each(|class| figure.add_legend_entry(Swatch::Area, Ink::Class(class), names[class].clone()));
    figure.nearest_along = Some(1);
    figure
}
