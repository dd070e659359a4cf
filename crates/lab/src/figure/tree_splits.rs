//! A decision tree's splits, as lines on the chart of its data.

use stats::estimator::{DecisionTree, NodeContent};

use super::{Bounds, Figure, Ink, Mark, Pen, Swatch};
use crate::t;

/// Deeper splits would fill the chart.
const MAX_DRAWN_DEPTH: usize = 5;

impl Figure {
    /// Each split spans the region of its node, and is fainter the deeper it is. Feature k is on axis k.
    pub(super) fn add_tree_splits(&mut self, tree: &DecisionTree) {
        let mut level = vec![(0, Bounds { low: [self.x.min, self.y.min], high: [self.x.max, self.y.max] })];
        for depth in 0..MAX_DRAWN_DEPTH {
            let mut paths = Vec::new();
            for (node, region) in std::mem::take(&mut level) {
                let NodeContent::Split { column, threshold, first_child } = tree.get_node(node) else { continue };
                let (mut below, mut above) = (region, region);
                (below.high[column], above.low[column]) = (threshold, threshold);
                paths.push(vec![above.low, below.high]);
                level.extend([(first_child, below), (first_child + 1, above)]);
            }
            let pen = Pen { opacity: 0.9 - 0.15 * depth as f64, ..Pen::solid(Ink::Accent, 2.0 - 0.3 * depth as f64) };
            self.marks.push(Mark::Lines { paths, pen });
        }
        if let NodeContent::Split { .. } = tree.get_node(0) {
            self.add_export_entry(Swatch::Line, Ink::Accent, t!(legend_splits));
        }
    }
}
