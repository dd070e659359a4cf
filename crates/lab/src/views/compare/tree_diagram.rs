//! A decision tree as an indented diagram, and as a table of rules.

use stats::estimator::{DecisionTree, FittedEstimator, NodeContent, Term};
use stats::summary::argmax;

use crate::experiment::Names;
use crate::figure::scores::get_row_y;
use crate::figure::{Align, Axis, Figure, Ink, Pen};
use crate::i18n::number::format_compact;
use crate::summary::names::{format_feature, format_target};
use crate::t;
use crate::view_model::Block;
use crate::views::fit_chart::ChartGroup;

/// The diagram has up to 14 lines, which fit its height.
const DIAGRAM_DEPTH: usize = 3;
const DIAGRAM_LINE_COUNT: usize = 14;
const TABLE_DEPTH: usize = 6;
/// The indentation of a level, as a fraction of the diagram's width.
const INDENT: f64 = 0.06;

/// One side of a split.
struct Branch {
    /// The conditions from the root to here.
    conditions: Vec<String>,
    /// The prediction of a leaf, or an ellipsis where the listing stops. `None` if further branches follow.
    outcome: Option<String>,
}

/// The branches down to `max_depth`, in depth-first order.
fn list_branches(names: &Names, model: &FittedEstimator, tree: &DecisionTree, max_depth: usize) -> Vec<Branch> {
    let (mut branches, mut stack) = (Vec::new(), vec![(0, Vec::new())]);
    while let Some((node, conditions)) = stack.pop() {
        let outcome = match tree.get_node(node) {
            NodeContent::Leaf(&[mean]) if names.classes.is_empty() => Some(format_compact(mean, 3)),
            NodeContent::Leaf(probabilities) => Some(format_target(names, argmax(probabilities) as f64, 3)),
            NodeContent::Split { .. } if conditions.len() == max_depth => Some("…".into()),
            NodeContent::Split { column, threshold, first_child } => {
                let (feature, value, signs) = match model.get_term(column) {
                    Term::Category { feature, category } => (feature, category as f64, [t!(is_not), "=".into()]),
                    Term::Feature(feature) => (feature, threshold, ["≤", ">"].map(String::from)),
                    Term::Intercept | Term::Power(_) => (0, threshold, ["≤", ">"].map(String::from)),
                };
                for side in [1, 0] {
                    let condition =
                        format!("{} {} {}", names.x[feature], signs[side], format_feature(names, feature, value));
                    stack.push((first_child + side, [&conditions[..], &[condition]].concat()));
                }
                None
            }
        };
        branches.extend((node > 0 || outcome.is_some()).then_some(Branch { conditions, outcome }));
    }
    branches
}

fn draw_diagram(branches: &[Branch]) -> Figure {
    let mut figure = Figure::new(Axis::default(), Axis::without_ticks(get_row_y(DIAGRAM_LINE_COUNT) + 0.4, 0.6));
    for (line, Branch { conditions, outcome }) in branches.iter().enumerate() {
        let (x, y) = (INDENT * conditions.len() as f64, get_row_y(line));
        let parent = branches[..line].iter().rposition(|other| other.conditions.len() < conditions.len());
        let top = parent.map_or(0.5, |parent| get_row_y(parent) - 0.5);
        figure.add_line(vec![[x - 0.6 * INDENT, top], [x - 0.6 * INDENT, y], [x, y]], Pen::solid(Ink::Accent, 1.3));
        let condition = conditions.last().cloned().unwrap_or_default();
        let text = outcome.as_ref().map_or_else(|| condition.clone(), |outcome| format!("{condition} → {outcome}"));
        figure.add_label([x, y], text, Ink::Text, Align::Start);
    }
    figure
}

/// `tree` is the inner estimator of `model`.
pub fn create_blocks(
    group: &ChartGroup,
    names: &Names,
    title: &str,
    model: &FittedEstimator,
    tree: &DecisionTree,
) -> Vec<Block> {
    let (caption, figure) =
        (t!(splits_of, model = title), draw_diagram(&list_branches(names, model, tree, DIAGRAM_DEPTH)));
    let mut rules = list_branches(names, model, tree, TABLE_DEPTH);
    rules.retain(|branch| branch.outcome.is_some());
    let table = group.inputs.create_table(caption.clone(), vec![t!(rule), t!(predicted)], rules.len(), &|index| {
        [rules[index].conditions.join("; "), rules[index].outcome.clone().unwrap_or_default()].into_iter().collect()
    });
    let plot = group.inputs.create_plot(
        &caption,
        &t!(splits_summary, model = title, splits = tree.split_count()),
        Some(figure),
    );
    vec![Block::Heading(caption), Block::Plot(plot), Block::CollapsedTable(table)]
}
