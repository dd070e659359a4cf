//! Assigns rows to folds, as scikit-learn's `KFold` and `StratifiedKFold` do.

use super::{SplitError, group_by_stratum};
use crate::random::RandomState;

pub fn assign_folds(
    rows: &[usize],
    k: usize,
    strata: Option<&[usize]>,
    random: Option<RandomState>,
) -> Result<Vec<Vec<usize>>, SplitError> {
    if k > rows.len() {
        return Err(SplitError::MoreFoldsThanRows { fold_count: k, rows: rows.len() });
    }
    match strata {
        Some(strata) => assign_stratified(rows, k, strata, random),
        None => Ok(assign_consecutive(rows, k, random)),
    }
}

fn assign_consecutive(rows: &[usize], k: usize, random: Option<RandomState>) -> Vec<Vec<usize>> {
    let mut order = rows.to_vec();
    if let Some(mut random) = random {
        random.shuffle(&mut order);
    }
    let start = |fold: usize| fold * (rows.len() / k) + fold.min(rows.len() % k);
    (0..k).map(|fold| order[start(fold)..start(fold + 1)].to_vec()).collect()
}

fn assign_stratified(
    rows: &[usize],
    k: usize,
    strata: &[usize],
    mut random: Option<RandomState>,
) -> Result<Vec<Vec<usize>>, SplitError> {
    let mut groups = group_by_stratum(rows, strata);
    if groups.iter().all(|group| group.len() < k) {
        let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
        return Err(SplitError::MoreFoldsThanAnyStratum { fold_count: k, largest });
    }
    let mut folds = vec![Vec::new(); k];
    let mut assigned_count = 0;
    // Strata are assigned in order of first appearance.
    while let Some(next) = (0..groups.len()).min_by_key(|&group| groups[group][0]) {
        let group = groups.swap_remove(next);
        let mut quota = vec![0; k];
        (assigned_count..assigned_count + group.len()).for_each(|offset| quota[offset % k] += 1);
        assigned_count += group.len();
        let mut fold_indices: Vec<usize> = (0..k).flat_map(|fold| std::iter::repeat_n(fold, quota[fold])).collect();
        if let Some(random) = &mut random {
            random.shuffle(&mut fold_indices);
        }
        group.into_iter().zip(fold_indices).for_each(|(index, fold)| folds[fold].push(rows[index]));
    }
    Ok(folds)
}
