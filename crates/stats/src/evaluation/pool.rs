//! Pools one estimator's held-out predictions over any number of folds.

use super::Interval;
use crate::dataset::{Dataset, select_values};
use crate::metric::{Ranking, Scoring, Totals};

/// The maximum number of stored probabilities, which bounds the memory use of 1000 folds.
pub const MAX_PROBABILITIES: usize = 1_000_000;

/// Each prediction's probability of the positive class, and its row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probabilities {
    pub values: Vec<f64>,
    pub rows: Vec<usize>,
}

impl Probabilities {
    pub fn to_ranking(&self, data: &Dataset, scoring: Scoring) -> Ranking {
        Ranking::new(&self.values, &|index| f64::from(scoring.is_positive(data.y[self.rows[index]])))
    }
}

#[derive(Clone)]
pub struct Pool {
    scoring: Scoring,
    totals: Option<Totals>,
    /// The held-out count and the total loss of each row. Empty unless an interval is requested.
    by_row: Vec<[f64; 2]>,
    pub probabilities: Option<Probabilities>,
}

/// The pooled error, and its uncertainty.
#[derive(Default)]
pub struct Estimate {
    pub error: Option<f64>,
    pub interval: Option<Interval>,
    /// The error with each cluster left out in turn. Empty if any of them is undefined.
    pub jackknife_replicates: Vec<f64>,
}

impl Pool {
    pub fn new(scoring: Scoring, row_count: usize, has_interval: bool, keeps_probabilities: bool) -> Self {
        let by_row = vec![[0.0; 2]; if has_interval { row_count } else { 0 }];
        Self {
            scoring,
            totals: None,
            by_row,
            probabilities: (keeps_probabilities || scoring.metric.uses_ranking()).then(Probabilities::default),
        }
    }

    /// Returns the error on `rows` alone.
    pub fn add(&mut self, data: &Dataset, rows: &[usize], predicted: &[f64], probabilities: &[f64]) -> Option<f64> {
        let (scoring, origin) = (self.scoring, data.y[*rows.first()?]);
        let mut fold_totals = scoring.create_totals(origin);
        scoring.accumulate_losses(&mut fold_totals, predicted, rows.iter().map(|&row| data.y[row]));
        self.totals.get_or_insert_with(|| scoring.create_totals(origin)).merge(&fold_totals);
        if !self.by_row.is_empty() {
            for (&row, &value) in rows.iter().zip(predicted) {
                let [count, losses] = self.by_row[row];
                self.by_row[row] = [count + 1.0, losses + scoring.loss(value, data.y[row])];
            }
        }
        if let Some(stored) = &mut self.probabilities {
            stored.values.extend(probabilities);
            stored.rows.extend(rows);
        }
        match scoring.metric.uses_ranking() {
            true => scoring.compute_error(predicted, probabilities, &select_values(&data.y, rows)),
            false => (scoring.metric.error)(&fold_totals),
        }
    }

    /// `cluster_ids[row]` is the jackknife cluster of each row. With `None`, each row is its own cluster.
    pub fn estimate(&self, data: &Dataset, cluster_ids: Option<&[u32]>) -> Estimate {
        let (Some(totals), metric) = (&self.totals, self.scoring.metric) else { return Estimate::default() };
        let ranked = self.probabilities.as_ref().filter(|_| metric.uses_ranking());
        let ranked = ranked.map(|probabilities| (probabilities, probabilities.to_ranking(data, self.scoring)));
        let error = ranked.as_ref().map_or_else(|| (metric.error)(totals), |(_, ranking)| ranking.error());
        let Some(point_estimate) = error.filter(|_| !self.by_row.is_empty()) else {
            return Estimate { error, ..Estimate::default() };
        };
        let get_cluster = &|row: usize| cluster_ids.map_or(row, |ids| ids[row] as usize);
        let replicates = match ranked {
            Some((probabilities, ranking)) => self.jackknife_ranking(data, probabilities, &ranking, get_cluster),
            None => self.jackknife_totals(data, totals, get_cluster),
        }
        .unwrap_or_default();
        Estimate {
            error,
            interval: Interval::from_jackknife(point_estimate, &replicates, [0.0, metric.worst_error()]),
            jackknife_replicates: replicates,
        }
    }

    fn jackknife_totals(
        &self,
        data: &Dataset,
        totals: &Totals,
        get_cluster: &dyn Fn(usize) -> usize,
    ) -> Option<Vec<f64>> {
        let held_out_rows = (0..self.by_row.len()).filter(|&row| self.by_row[row][0] > 0.0);
        map_clusters(held_out_rows.collect(), get_cluster, &|rows| {
            let mut remaining = *totals;
            rows.iter().for_each(|&row| remaining.add(data.y[row], -self.by_row[row][0], -self.by_row[row][1]));
            (self.scoring.metric.error)(&remaining)
        })
    }

    /// Removing a cluster subtracts its rows' inversions. Those within it are subtracted twice, so are added back once.
    fn jackknife_ranking(
        &self,
        data: &Dataset,
        probabilities: &Probabilities,
        ranking: &Ranking,
        get_cluster: &dyn Fn(usize) -> usize,
    ) -> Option<Vec<f64>> {
        let (total_inversions, is_positive) =
            (ranking.count_inversions(), |index: usize| self.scoring.is_positive(data.y[probabilities.rows[index]]));
        let indices = (0..probabilities.rows.len()).collect();
        map_clusters(indices, &|index| get_cluster(probabilities.rows[index]), &|members| {
            let (mut inversions, mut remaining_counts) = (total_inversions, ranking.totals);
            for &index in members {
                inversions -= ranking
                    .count_inversions_at(&ranking.levels[ranking.level_indices[index] as usize], is_positive(index));
                remaining_counts[usize::from(is_positive(index))] -= 1.0;
            }
            if remaining_counts[0] < ranking.totals[0] && remaining_counts[1] < ranking.totals[1] {
                inversions += Ranking::new(&select_values(&probabilities.values, members), &|index| {
                    f64::from(is_positive(members[index]))
                })
                .count_inversions();
            }
            Ranking::compute_error(inversions, remaining_counts)
        })
    }
}

/// Applies `map_cluster` to the items of each cluster, in order of cluster ID.
fn map_clusters(
    mut items: Vec<usize>,
    get_cluster: &dyn Fn(usize) -> usize,
    map_cluster: &dyn Fn(&[usize]) -> Option<f64>,
) -> Option<Vec<f64>> {
    if !items.is_sorted_by_key(|&item| get_cluster(item)) {
        let order = crate::summary::argsort(&items.iter().map(|&item| get_cluster(item) as f64).collect::<Vec<_>>());
        items = order.into_iter().map(|index| items[index]).collect();
    }
    items.chunk_by(|&a, &b| get_cluster(a) == get_cluster(b)).map(map_cluster).collect()
}
