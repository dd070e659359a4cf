//! Computes the decision boundary of a classifier.
//!
//! Uses marching squares. Each crossing is refined by bisection on the model's predictions, so a linear boundary is
//! traced straight, and a model without a continuous score needs no special case.

use stats::budget::WorkBudget;
use stats::dataset::Features;
use stats::estimator::FittedEstimator;
use stats::metric::Scoring;

/// The number of nodes in each grid row.
pub const COLUMNS: usize = 120;
/// Each bisection halves the interval that contains a crossing.
const BISECTIONS: usize = 4;

/// A position on the grid, in columns and rows from its first node.
type GridPoint = [f64; 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boundary {
    pub paths: Vec<Vec<GridPoint>>,
    /// Each cell that a single segment divides in two: the cell's first node, and the segment.
    pub cuts: Vec<(usize, [GridPoint; 2])>,
}

/// The two nodes of an edge. Edge 2n leaves node n along its row, and edge 2n + 1 along its column.
fn get_endpoints(edge: usize) -> [usize; 2] {
    [edge / 2, edge / 2 + [1, COLUMNS][edge % 2]]
}

impl Boundary {
    /// `classes` are the predictions of `model` at the nodes of `grid`, in row-major order.
    pub async fn trace(
        model: &FittedEstimator,
        scoring: Scoring,
        grid: &Features,
        classes: &[f64],
        budget: &WorkBudget,
    ) -> Self {
        let is_crossed = |edge: &usize| {
            let [from, to] = get_endpoints(*edge);
            to < classes.len() && (edge % 2 == 1 || to % COLUMNS > 0) && classes[from] != classes[to]
        };
        let edges: Vec<usize> = (0..2 * classes.len()).filter(is_crossed).collect();
        let (mut fractions, mut step) = (vec![0.5; edges.len()], 0.5);
        for _ in 0..BISECTIONS {
            let mut points = Features { values: Vec::new(), width: grid.width };
            for (&edge, fraction) in edges.iter().zip(&fractions) {
                let [from, to] = get_endpoints(edge).map(|node| grid.row(node));
                points.values.extend(from.iter().zip(to).map(|(from, to)| from + fraction * (to - from)));
            }
            step /= 2.0;
            for (index, class) in scoring.predict(model, &points, budget).await.values.into_iter().enumerate() {
                fractions[index] += if class == classes[edges[index] / 2] { step } else { -step };
            }
        }
        Self::from_crossings(&edges, &fractions, classes.len())
    }

    /// Joins the crossings of each cell. Three or four crossings are joined at their centroid.
    fn from_crossings(edges: &[usize], fractions: &[f64], node_count: usize) -> Self {
        let locate = |crossing: usize| {
            let node = edges[crossing] / 2;
            let mut position = [(node % COLUMNS) as f64, (node / COLUMNS) as f64];
            position[edges[crossing] % 2] += fractions[crossing];
            position
        };
        let mut crossing_by_edge = vec![None; 2 * node_count];
        edges.iter().enumerate().for_each(|(crossing, &edge)| crossing_by_edge[edge] = Some(crossing));
        let (mut boundary, mut neighbours) = (Self::default(), vec![Vec::new(); edges.len()]);
        for node in (0..node_count.saturating_sub(COLUMNS)).filter(|node| (node + 1) % COLUMNS > 0) {
            let sides = [2 * node, 2 * node + 1, 2 * (node + 1) + 1, 2 * (node + COLUMNS)];
            match sides.into_iter().filter_map(|edge| crossing_by_edge[edge]).collect::<Vec<usize>>()[..] {
                [from, to] => {
                    neighbours[from].push(to);
                    neighbours[to].push(from);
                    boundary.cuts.push((node, [locate(from), locate(to)]));
                }
                ref crossings => {
                    let mean = |axis: usize| {
                        crossings.iter().map(|&crossing| locate(crossing)[axis]).sum::<f64>() / crossings.len() as f64
                    };
                    boundary.paths.extend(crossings.iter().map(|&crossing| vec![locate(crossing), [mean(0), mean(1)]]));
                }
            }
        }
        // The first pass traverses open paths from an endpoint; the second traverses the remaining cycles.
        for max_degree in [1, 2] {
            for start in 0..edges.len() {
                if (1..=max_degree).contains(&neighbours[start].len()) {
                    let (mut path, mut current) = (vec![locate(start)], start);
                    while let Some(next) = neighbours[current].pop() {
                        neighbours[next].retain(|other| *other != current);
                        path.push(locate(next));
                        current = next;
                    }
                    boundary.paths.push(path);
                }
            }
        }
        boundary
    }
}
