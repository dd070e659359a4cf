//! Splits a list of rows in two, as scikit-learn's `train_test_split` and `ShuffleSplit` do.

use super::{SplitError, group_by_stratum};
use crate::random::RandomState;
use crate::summary::argsort;

pub struct TrainTestSplit {
    /// In scikit-learn's order, which a second split depends on.
    pub train_rows: Vec<usize>,
    pub test_rows: Vec<usize>,
}

/// Holds out the last `test_count` rows.
pub fn split_in_order(rows: &[usize], test_count: usize) -> Result<TrainTestSplit, SplitError> {
    let (train_rows, test_rows) = rows.split_at(count_train_rows(rows, test_count)?);
    Ok(TrainTestSplit { train_rows: train_rows.to_vec(), test_rows: test_rows.to_vec() })
}

pub fn split_shuffled(
    rows: &[usize],
    test_count: usize,
    strata: Option<&[usize]>,
    random: &mut RandomState,
) -> Result<TrainTestSplit, SplitError> {
    let train_count = count_train_rows(rows, test_count)?;
    if let Some(strata) = strata {
        return split_stratified(rows, [train_count, test_count], strata, random);
    }
    let mut order = rows.to_vec();
    random.shuffle(&mut order);
    Ok(TrainTestSplit { train_rows: order.split_off(test_count), test_rows: order })
}

fn count_train_rows(rows: &[usize], test_count: usize) -> Result<usize, SplitError> {
    if test_count < rows.len() { Ok(rows.len() - test_count) } else { Err(SplitError::EmptyTrainingSet) }
}

fn split_stratified(
    rows: &[usize],
    [train_count, test_count]: [usize; 2],
    strata: &[usize],
    random: &mut RandomState,
) -> Result<TrainTestSplit, SplitError> {
    let groups = group_by_stratum(rows, strata);
    let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
    if sizes.contains(&1) {
        return Err(SplitError::SingletonStratum);
    }
    if train_count.min(test_count) < groups.len() {
        return Err(SplitError::SetSmallerThanStrata { rows: train_count.min(test_count), strata: groups.len() });
    }
    let train_counts = apportion_samples(&sizes, train_count, random);
    let remaining_sizes: Vec<usize> =
        sizes.iter().zip(&train_counts).map(|(size, train_count)| size - train_count).collect();
    let test_counts = apportion_samples(&remaining_sizes, test_count, random);
    let mut split =
        TrainTestSplit { train_rows: Vec::with_capacity(train_count), test_rows: Vec::with_capacity(test_count) };
    for ((group, train_count), test_count) in groups.into_iter().zip(train_counts).zip(test_counts) {
        let mut members: Vec<usize> = group.into_iter().map(|position| rows[position]).collect();
        random.shuffle(&mut members);
        split.train_rows.extend_from_slice(&members[..train_count]);
        split.test_rows.extend_from_slice(&members[train_count..][..test_count]);
    }
    random.shuffle(&mut split.train_rows);
    random.shuffle(&mut split.test_rows);
    Ok(split)
}

/// Apportions `sample_count` among groups by largest remainder, with ties broken at random.
/// The floating-point steps are scikit-learn's, because they decide what counts as a tie.
fn apportion_samples(sizes: &[usize], sample_count: usize, random: &mut RandomState) -> Vec<usize> {
    let total = sizes.iter().sum::<usize>() as f64;
    let quotas: Vec<f64> = sizes.iter().map(|&size| size as f64 / total * sample_count as f64).collect();
    let mut counts: Vec<usize> = quotas.iter().map(|&quota| quota as usize).collect();
    let mut unassigned_count = sample_count - counts.iter().sum::<usize>();
    let shortfall: Vec<f64> = quotas.iter().map(|quota| quota.floor() - quota).collect();
    for tied in argsort(&shortfall).chunk_by_mut(|&a, &b| shortfall[a] == shortfall[b]) {
        if unassigned_count == 0 {
            break;
        }
        random.shuffle(tied);
        let selected = &tied[..tied.len().min(unassigned_count)];
        selected.iter().for_each(|&group| counts[group] += 1);
        unassigned_count -= selected.len();
    }
    counts
}
