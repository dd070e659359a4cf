//! A histogram of the winning margins, with one dot per repeat and ties in the central bin.

use stats::metric::Metric;
use stats::summary::Sorted;

use crate::figure::{Align, Axis, Edge, Figure, Glyph, HitPoint, Ink, Mark, Pen, Point, Swatch, Symbol};
use crate::i18n::number::{format_compact, format_percent};
use crate::t;
use crate::views::luck::repeats::{REPEATS, RepeatErrors};

const BIN_COUNT: f64 = 28.0;
const DOTS_PER_ROW: usize = 5;

/// The second model's lead, in percentage points or as log10 of the error ratio. NaN if either score is missing.
fn compute_margin(metric: Metric, errors: &RepeatErrors, repeat: usize) -> f64 {
    let [first, second] = errors.0.each_ref().map(|errors| errors[repeat]);
    match metric.classifies() {
        _ if errors.is_tie(repeat) => 0.0,
        true => 100.0 * (first - second),
        false => (first / second).log10(),
    }
}

/// The range of the margin axis. Outliers are clamped to the outermost bins.
pub fn compute_margin_range(metric: Metric, errors: &RepeatErrors) -> [f64; 2] {
    let margins = (0..errors.count()).map(|repeat| compute_margin(metric, errors, repeat));
    let sorted = Sorted::from_values(&margins.filter(|margin| margin.is_finite()).collect::<Vec<_>>());
    let [low, high] = [0.03, 0.97].map(|level| 1.15 * sorted.quantile(level).unwrap_or(0.0));
    let span = (high.max(0.0) - low.min(0.0)).max(1e-4);
    // Each side has room for its label.
    [low.min(-0.4 * span), high.max(0.4 * span)]
}

/// Bins are centred on integers. Bin 0 is for exact ties, so that no bin has two winners.
fn create_axis(metric: Metric, range: [f64; 2], bin_width: f64) -> Axis {
    let [first, last] = [(range[0] / bin_width).floor() - 0.5, (range[1] / bin_width).ceil() + 0.5];
    let max_margin = (-range[0]).max(range[1]);
    let magnitudes: Vec<(f64, String)> = match metric.classifies() {
        true => Axis::exact(-max_margin, max_margin).ticks,
        false => {
            let ticks = Axis::logarithmic(1.0, 10f64.powf(max_margin)).ticks.into_iter();
            ticks.map(|(ratio, _)| (ratio.log10(), format!("{}×", format_compact(ratio, 5)))).collect()
        }
    };
    let mut ticks = vec![(0.0, t!(axis_tie))];
    for (magnitude, label) in magnitudes.into_iter().filter(|(magnitude, _)| *magnitude > bin_width) {
        let position = magnitude / bin_width + 0.5;
        ticks.splice(..0, (-position > first).then(|| (-position, label.clone())));
        ticks.extend((position < last).then_some((position, label)));
    }
    let title = if metric.classifies() { t!(axis_margin_points) } else { t!(axis_margin_times) };
    Axis { ticks, ..Axis::without_ticks(first, last) }.with_title(title)
}

/// `names` are the models as the subjects of a sentence.
pub fn draw_margins(metric: Metric, errors: &RepeatErrors, range: [f64; 2], names: [String; 2]) -> Figure {
    let bin_width = (range[1] - range[0]) / BIN_COUNT;
    let x = create_axis(metric, range, bin_width);
    let (first, last) = (x.min + 0.5, x.max - 0.5);
    let (mut bin_counts, mut is_clipped) = (vec![0; (x.max - x.min) as usize], [false; 2]);
    let (mut dots, mut hit_points): ([Vec<Point>; 3], _) = (Default::default(), Vec::new());
    for repeat in 0..errors.count() {
        let margin = compute_margin(metric, errors, repeat) / bin_width;
        if margin.is_nan() {
            continue;
        }
        let unclamped_bin = if margin < 0.0 { margin.floor() } else { margin.ceil() };
        is_clipped = [is_clipped[0] || unclamped_bin < first, is_clipped[1] || unclamped_bin > last];
        let bin = unclamped_bin.clamp(first, last);
        let bin_count = &mut bin_counts[(bin - first) as usize];
        let x_offset =
            ((*bin_count % DOTS_PER_ROW) as f64 - (DOTS_PER_ROW - 1) as f64 / 2.0) / (DOTS_PER_ROW as f64 + 0.4);
        let at = [bin + x_offset, (*bin_count - *bin_count % DOTS_PER_ROW + DOTS_PER_ROW / 2) as f64];
        *bin_count += 1;
        hit_points.push(HitPoint { at, id: repeat });
        dots[if bin == 0.0 { 2 } else { usize::from(bin > 0.0) }].push(at);
    }
    // Extrapolated to `REPEATS`, so that the bins visibly grow as partial results arrive.
    let max_count =
        bin_counts.iter().max().map_or(0, |max_count| max_count * REPEATS / errors.count().max(1)).max(8) as f64;
    let mut figure =
        Figure { hit_points, ..Figure::new(x, Axis::exact(0.0, 1.2 * max_count).with_title(t!(axis_repeats))) };
    let y_max = figure.y.max;
    for x in [-0.5, 0.5] {
        figure.add_line(vec![[x, 0.0], [x, y_max]], Pen::solid(Ink::Faint, 1.0));
    }
    // A dot is a whole experiment, so it uses neither the colour nor the glyph of a row role.
    let leader = usize::from(dots[1].len() > dots[0].len());
    let inks = [0, 1, 2].map(|side| {
        if side == leader {
            Ink::Text
        } else if side == 2 {
            Ink::Faint
        } else {
            Ink::Accent
        }
    });
    for (at, ink) in dots.into_iter().zip(inks) {
        figure.marks.push(Mark::Points { at, symbol: Symbol::new(Glyph::Square, ink, 2.3) });
    }
    for (side, (edge, bin, align)) in
        [(Edge::Left, first, Align::Start), (Edge::Right, last, Align::End)].into_iter().enumerate()
    {
        if let Some(share) = errors.compute_win_share(side) {
            let text = t!(callout_wins, model = names[side], share = format_percent(share, 1));
            let anchors = [0.0, 0.15, 0.3].map(|offset| {
                [if align == Align::Start { figure.x.min } else { figure.x.max }, y_max * (1.0 - offset)]
            });
            figure.add_export_entry(Swatch::Area, inks[side], text.clone());
            figure.add_callout(anchors.into(), text, inks[side]);
        }
        if is_clipped[side] {
            let at = [bin, bin_counts[(bin - first) as usize] as f64 + 0.05 * y_max];
            figure.add_arrows(vec![at], edge, Ink::Muted, 5.0);
        }
    }
    figure
}
