//! The validation curve: errors against a model's complexity.

use stats::estimator::EstimatorParams;

use crate::descriptor::families::Parameter;
use crate::descriptor::param_range::ParamRange;
use crate::experiment::SplitDataset;
use crate::experiment::lead::Diagnosis;
use crate::experiment::sweep::Sweep;
use crate::figure::scores::add_score_curves;
use crate::figure::{Axis, Callout, Figure, Fill, Glyph, Ink, Mark, Pen, Swatch, SweepAxis, Symbol};
use crate::settings::CurveSettings;
use crate::t;
use crate::views::curves::finding::ComplexityFinding;
use crate::views::curves::pins::PinnedCurve;

/// Shades each run of models with the same diagnosis, and labels the longest run of each diagnosis.
fn shade_diagnoses(figure: &mut Figure, axis: &SweepAxis, diagnoses: &[Option<Diagnosis>]) {
    let (top, bottom) = (figure.y.max, figure.y.min);
    for (diagnosis, text, ink) in
        [(Diagnosis::Underfits, t!(underfits), Ink::Class(4)), (Diagnosis::Overfits, t!(overfits), Ink::Accent)]
    {
        let indices: Vec<usize> = (0..diagnoses.len()).filter(|&index| diagnoses[index] == Some(diagnosis)).collect();
        let runs: Vec<[f64; 2]> = indices
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| [run[0], run[run.len() - 1] + 1].map(|index| axis.find_boundary(index)))
            .collect();
        let Some(&[from, to]) = runs.iter().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0]))) else { continue };
        figure.marks.push(Mark::Boxes {
            corners: runs.iter().map(|[from, to]| [[*from, bottom], [*to, top]]).collect(),
            ink,
            opacity: 0.08,
        });
        // A label wider than its run would seem to name the models beside it.
        match to - from >= 0.15 * (figure.x.max - figure.x.min) {
            true => figure.add_callout(
                [top, bottom, figure.y.denormalize(0.5)].map(|height| [(from + to) / 2.0, height]).into(),
                text,
                Ink::Muted,
            ),
            false => figure.add_legend_entry(Swatch::Area, ink, text),
        }
    }
}

fn add_rings(figure: &mut Figure, finding: &ComplexityFinding, range: &ParamRange) {
    let simplest = Vec::from_iter(finding.simplest.filter(|simplest| !finding.best.contains(simplest)));
    let best_label = match finding.best.len() {
        2.. => t!(callout_tied),
        _ if range.parameter == Some(Parameter::Epochs) && finding.best != [range.values.len() - 1] => t!(callout_stop),
        _ => t!(callout_best),
    };
    for (indices, text) in [(&simplest, t!(callout_simplest)), (&finding.best, best_label)] {
        let at: Vec<_> = indices.iter().map(|&index| figure.hit_points[index].at).collect();
        figure.callouts.push(Callout { text, ink: Ink::Text, anchors: at.clone(), gap: 16.0 });
        figure.marks.push(Mark::Points {
            at,
            symbol: Symbol { fill: Fill::Hollow, ..Symbol::new(Glyph::Circle, Ink::Text, 10.0) },
        });
    }
}

pub struct ValidationChart<'a> {
    pub split_data: &'a SplitDataset,
    pub options: &'a CurveSettings,
    pub range: &'a ParamRange,
    pub pins: &'a [PinnedCurve],
    /// The model at the cursor.
    pub shown: EstimatorParams,
}

pub fn draw_validation_curve(chart: &ValidationChart, sweep: &Sweep, finding: &ComplexityFinding, y: Axis) -> Figure {
    let ValidationChart { split_data, options, range, pins, shown } = *chart;
    let (axis, scores) = (SweepAxis::new(range), sweep.list_scores());
    let mut figure = axis.create_figure(y, shown);
    let create_path = |errors: Vec<Option<f64>>| -> Vec<_> {
        axis.positions
            .iter()
            .zip(errors)
            .map(|(&x, error)| [x, error.map_or(f64::NAN, |error| sweep.metric.score(error))])
            .collect()
    };
    if range.sets_complexity && options.shading {
        shade_diagnoses(&mut figure, &axis, &finding.diagnoses);
    }
    figure.set_sweep_points(&create_path(sweep.collect_errors(|scores| scores.heldout.or(scores.train))));
    if options.rings {
        add_rings(&mut figure, finding, range);
    }
    for pin in pins {
        figure.add_line(create_path(pin.sweep.collect_errors(|scores| scores.heldout)), Pen::solid(pin.ink, 1.5));
        figure.add_legend_entry(Swatch::Line, pin.ink, pin.label.clone());
    }
    add_score_curves(&mut figure, split_data, &axis.positions, &scores);
    let unfitted: Vec<_> = figure
        .hit_points
        .iter()
        .filter(|hit_point| scores[hit_point.id].is_none())
        .map(|hit_point| hit_point.at)
        .collect();
    if !unfitted.is_empty() {
        figure.add_callout(unfitted.clone(), t!(cannot_be_fitted), Ink::Muted);
        figure.marks.push(Mark::Points { at: unfitted, symbol: Symbol::new(Glyph::Cross, Ink::Muted, 4.5) });
    }
    figure
}
