//! Each candidate's train and validation score, one line per candidate.

use crate::experiment::sweep::Sweep;
use crate::experiment::{Role, SplitDataset};
use crate::figure::scores::{create_curve_axis, create_row_axis, get_row_y};
use crate::figure::{Align, Edge, Figure, HitPoint, Ink, Mark, Pen, Point, Swatch};
use crate::i18n::capitalize;
use crate::summary::names;
use crate::summary::score::format_metric_value;
use crate::t;

pub fn draw_candidates(split_data: &SplitDataset, sweep: &Sweep, chosen: Option<usize>) -> Figure {
    let metric = split_data.metric();
    let mut scores = sweep.list_scores();
    // Only the chosen model's true error may be shown.
    scores.iter_mut().flatten().for_each(|scores| scores.truth = None);
    let mut figure = Figure::new(
        create_curve_axis(split_data, &scores, None),
        create_row_axis(
            sweep.estimators.iter().map(|params| names::format_tag(*params, split_data.task_kind())).collect(),
        ),
    );
    if let Some(chosen) = chosen {
        let corners = vec![[[figure.x.min, get_row_y(chosen) - 0.45], [figure.x.max, get_row_y(chosen) + 0.45]]];
        figure.marks.push(Mark::Boxes { corners, ink: Ink::Text, opacity: 0.07 });
    }
    let (mut train, mut validation) = (Vec::new(), Vec::new());
    for (index, scores) in scores.into_iter().enumerate() {
        let to_point = |error: f64| [metric.score(error), get_row_y(index)];
        let Some(ends) =
            scores.and_then(|scores| Some([scores.train.or(scores.heldout)?, scores.heldout?].map(to_point)))
        else {
            let text = if scores.is_some() { t!(undefined) } else { t!(cannot_be_fitted) };
            figure.add_label([figure.x.min, get_row_y(index)], text, Ink::Muted, Align::Start);
            continue;
        };
        if let Some(interval) = scores.and_then(|scores| scores.interval) {
            figure.draw_whisker([interval.low, interval.high].map(to_point), Ink::Validation);
        }
        figure.add_line(ends.map(|end| figure.clamp_point(end)).into(), Pen::solid(Ink::Faint, 1.0));
        figure.hit_points.push(HitPoint { at: figure.clamp_point(ends[1]), id: index });
        if figure.find_exceeded_edge(ends[1]) == Some(Edge::Right) {
            figure.add_label(
                [figure.x.max, get_row_y(index) + 0.3],
                format_metric_value(metric, ends[1][0]),
                Ink::Validation,
                Align::End,
            );
        }
        train.extend(scores.and_then(|scores| scores.train).map(to_point));
        validation.push(ends[1]);
    }
    for (role, at) in [(Role::Train, train), (Role::Validation, validation)] {
        figure.add_callout(at.clone(), names::format_role(role), role.get_style().1);
        figure.add_export_entry(
            role.to_symbol(1.0).to_swatch(),
            role.get_style().1,
            capitalize(&names::format_role(role)),
        );
        let radius = if at.len() > 16 { 3.5 } else { 6.0 };
        figure.add_points(at, role.to_symbol(radius));
    }
    if let Some(height) = chosen.map(get_row_y) {
        figure.add_callout(vec![[figure.x.max, height], [figure.x.min, height]], t!(choice), Ink::Text);
    }
    if let Some(limit) = sweep.compute_one_se_limit().map(|limit| metric.score(limit)) {
        let line: Vec<_> = (0..=8).map(|step| [limit, figure.y.denormalize(f64::from(step) / 8.0)]).collect();
        figure.add_line_callout(&line, t!(callout_one_error), Ink::Muted);
        figure.add_line(line, Pen::dashed(Ink::Muted));
    }
    if sweep.list_scores().iter().flatten().any(|scores| scores.interval.is_some()) {
        figure.add_legend_entry(Swatch::Line, Ink::Validation, t!(interval));
    }
    figure.nearest_along = Some(1);
    figure
}

impl Figure {
    /// An end that is off the scale gets no cap.
    fn draw_whisker(&mut self, ends: [Point; 2], ink: Ink) {
        let caps = ends
            .into_iter()
            .filter(|end| self.find_exceeded_edge(*end).is_none())
            .map(|[x, y]| vec![[x, y - 0.12], [x, y + 0.12]]);
        let paths = caps.chain([ends.map(|end| self.clamp_point(end)).into()]).collect();
        self.marks.push(Mark::Lines { paths, pen: Pen::solid(ink, 1.6) });
    }
}
