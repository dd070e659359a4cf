//! Charts for data with too many features to plot: a confusion matrix, or predicted against actual values.

use super::classes::{MAX_LABEL_LENGTH, create_class_axis};
use super::fit::FitChart;
use super::{Align, Figure, Ink, Mark, Pen};
use crate::experiment::Role;
use crate::figure::scores::{create_row_axis, get_row_y};
use crate::i18n::number::format_count;
use crate::summary::classes::truncate_name;
use crate::t;

pub fn draw_figure(chart: &FitChart) -> Figure {
    if chart.split_data.data().task.classifies() {
        draw_confusion_matrix(chart)
    } else {
        draw_predicted_vs_actual(chart)
    }
}

fn draw_predicted_vs_actual(chart: &FitChart) -> Figure {
    let (data, mut figure) = (chart.split_data.data(), Figure::new(chart.axes.x.clone(), chart.axes.y.clone()));
    let diagonal: Vec<_> = (0..=10).rev().map(|step| [figure.x.denormalize(f64::from(step) / 10.0); 2]).collect();
    figure.add_line_callout(&diagonal, t!(legend_perfect), Ink::Muted);
    figure.add_line(diagonal, Pen::dashed(Ink::Muted));
    let Some(predictions) = chart.predictions else { return figure };

    let hit_points = chart.collect_hit_points(&|row| [data.y[row], predictions.at_rows.values[row]]);
    Role::ALL
        .into_iter()
        .zip(hit_points)
        .for_each(|(role, hit_points)| chart.add_points(&mut figure, role, hit_points));
    figure
}

fn draw_confusion_matrix(chart: &FitChart) -> Figure {
    let names = &chart.split_data.dataset.names.classes;
    let actual = create_row_axis(names.iter().map(|name| truncate_name(name, MAX_LABEL_LENGTH)).collect())
        .with_title(t!(actual));
    let mut figure = Figure::new(create_class_axis(names, 36 / names.len()).with_title(t!(predicted)), actual);
    let role =
        if chart.split_data.split.test_rows(0).count() > 0 { chart.split_data.held_out_role() } else { Role::Train };
    for (row, counts) in chart.confusion.chunks(names.len()).enumerate() {
        for (column, &cell_count) in counts.iter().enumerate() {
            let [x, y] = [column as f64, get_row_y(row)];
            let opacity = 0.04 + 0.5 * cell_count as f64 / counts.iter().sum::<usize>().max(1) as f64;
            figure.marks.push(Mark::Boxes {
                corners: vec![[[x - 0.49, y - 0.49], [x + 0.49, y + 0.49]]],
                ink: role.get_style().1,
                opacity,
            });
            figure.add_label([x, y], format_count(cell_count), Ink::Text, Align::Middle);
        }
    }
    figure
}
