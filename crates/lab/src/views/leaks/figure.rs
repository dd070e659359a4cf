//! A strip plot of the leaky, honest and true scores, with one dot per repeat.

use stats::summary::Sorted;

use crate::experiment::Role;
use crate::figure::scores::{create_row_axis, create_score_axis, get_row_y};
use crate::figure::{Edge, Figure, Glyph, Ink, Mark, Pen, Swatch, Symbol};
use crate::settings::Leak;
use crate::t;
use crate::views::leaks::mistakes::{LeakErrors, REPEATS};
use crate::views::leaks::summary::{describe_optimism_bias, list_score_definitions};

pub fn draw_medians(leak: Leak, leak_errors: &LeakErrors) -> Figure {
    let (metric, medians) = (leak_errors.metric, leak_errors.compute_medians());
    let bounds = leak_errors
        .errors
        .iter()
        .flat_map(|errors| [0.02, 0.94].map(|level| Sorted::from_values(errors).quantile(level)));
    let names =
        list_score_definitions(leak, metric).into_iter().take(leak_errors.count_series()).map(|name| name.label);
    let x = create_score_axis(metric, &bounds.flatten().collect::<Vec<_>>());
    let mut figure =
        Figure { is_labelled_beside: true, nearest_along: Some(1), ..Figure::new(x, create_row_axis(names.collect())) };
    let to_x = |error: f64| metric.score(error);
    let test_symbol = Role::Test.to_symbol(3.0);
    for (line, symbol) in
        [test_symbol, test_symbol, Symbol::new(Glyph::Square, Ink::Muted, 3.0)].into_iter().enumerate()
    {
        let (Some(median), y) = (medians[line], get_row_y(line)) else { continue };
        let to_point = |(repeat, &error): (usize, &f64)| [to_x(error), y + 0.3 - 0.6 * repeat as f64 / REPEATS as f64];
        let at =
            leak_errors.errors[line].iter().enumerate().filter(|(_, error)| !error.is_nan()).map(to_point).collect();
        figure.add_points(at, Symbol { opacity: 0.6, ..symbol });
        figure.add_line(
            [-0.38, 0.38].map(|offset| figure.clamp_point([to_x(median), y + offset])).into(),
            Pen::solid(Ink::Text, 2.5),
        );
    }
    figure.add_export_entry(test_symbol.to_swatch(), test_symbol.ink, t!(repeat));
    figure.add_export_entry(Swatch::Line, Ink::Text, t!(legend_median));
    if let Some(lead) = leak_errors.compute_optimism_bias() {
        let [from, to] = [lead.loser_error, lead.winner_error].map(|error| figure.x.clamp(to_x(error)));
        let (bottom, edge) =
            (get_row_y(leak_errors.count_series() - 1), if to > from { Edge::Right } else { Edge::Left });
        figure.add_line(vec![[from, bottom], [from, 0.1]], Pen::dashed(Ink::Muted));
        figure.add_line(vec![[from, 0.0], [to, 0.0]], Pen::solid(Ink::Text, 1.5));
        let interpolate_x = |share: f64| {
            figure.x.denormalize(figure.x.normalize(from) + share * (figure.x.normalize(to) - figure.x.normalize(from)))
        };
        let (tip, anchors) = ([interpolate_x(0.985), 0.0], [0.5, 0.3, 0.0].map(|share| [interpolate_x(share), 0.0]));
        figure.marks.push(Mark::Points { at: vec![tip], symbol: Symbol::new(Glyph::Arrow(edge), Ink::Text, 5.0) });
        figure.add_callout(anchors.into(), describe_optimism_bias(metric, lead, medians[2].is_some()), Ink::Text);
    }
    figure
}
