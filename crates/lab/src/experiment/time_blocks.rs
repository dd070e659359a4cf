//! The blocks of time of a forward split. An edited row stays within its block, so it keeps its role in every fold and
//! no fold trains on its future.

use stats::dataset::Dataset;
use stats::splitter::Split;
use stats::summary::argmin;

#[derive(Clone)]
pub struct TimeBlocks {
    /// For each row of the dataset that was split, the earliest and the latest time of its block.
    limits: Vec<[f64; 2]>,
    /// The time of each row; `None` for a sealed one.
    unsealed_times: Vec<Option<f64>>,
}

impl TimeBlocks {
    /// Two blocks meet halfway between their nearest rows.
    pub fn new(data: &Dataset, split: &Split) -> Self {
        let times = data.x.column(0);
        let held_out = (0..split.fold_count()).map(|fold| split.test_rows(fold));
        let blocks = [split.train_rows(0)].into_iter().chain(held_out).chain([split.sealed().clone()]);
        let blocks: Vec<Vec<usize>> = blocks.map(|block| block.rows()).filter(|rows| !rows.is_empty()).collect();
        let ranges: Vec<_> =
            blocks.iter().map(|rows| stats::summary::extent(&stats::dataset::select_values(&times, rows))).collect();
        let boundaries = ranges.windows(2).map(|pair| (pair[0].1 + pair[1].0) / 2.0);
        let edges: Vec<f64> = [f64::NEG_INFINITY].into_iter().chain(boundaries).chain([f64::INFINITY]).collect();
        let mut limits = vec![[0.0; 2]; times.len()];
        for (rows, edges) in blocks.iter().zip(edges.windows(2)) {
            rows.iter().for_each(|&row| limits[row] = [edges[0], edges[1]]);
        }
        let unsealed_times =
            times.iter().enumerate().map(|(row, time)| split.unsealed().contains(row).then_some(*time));
        Self { limits, unsealed_times: unsealed_times.collect() }
    }

    /// The unsealed row nearest to `time`, whose roles an added point takes.
    pub fn find_nearest_row(&self, time: f64) -> Option<usize> {
        argmin(self.unsealed_times.iter().map(|other| Some(((*other)? - time).abs())))
    }

    /// Limits `time` to the block of `row`.
    pub fn clamp(&self, row: usize, time: f64) -> f64 {
        time.max(self.limits[row][0]).min(self.limits[row][1])
    }
}
