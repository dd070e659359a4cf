//! Applies the user's edits to a dataset.

use stats::dataset::Dataset;

use crate::experiment::time_blocks::TimeBlocks;
use crate::settings::{Edit, FIRST_ADDED_ID};

/// A dataset to which edits are applied in sequence.
#[derive(Clone)]
pub struct EditedDataset {
    pub data: Dataset,
    /// Each row's id, in ascending order.
    pub ids: Vec<usize>,
    /// For each row, the row of the last split whose roles it has. `None` for an added row without `time_blocks`.
    pub origins: Vec<Option<usize>>,
    time_blocks: Option<TimeBlocks>,
    added_count: usize,
}

/// Whether each row is a point on a plane: a feature and a target, or two features with a class.
pub fn is_planar(data: &Dataset) -> bool {
    data.kinds.is_complete_numeric() && data.x.width == 1 + usize::from(data.task.classifies())
}

/// The coordinates of `row` on that plane.
pub fn get_coordinates(data: &Dataset, row: usize) -> [f64; 2] {
    let features = data.x.row(row);
    [features[0], *features.get(1).unwrap_or(&data.y[row])]
}

impl EditedDataset {
    pub fn new(data: Dataset) -> Self {
        Self {
            ids: (0..data.row_count()).collect(),
            origins: vec![None; data.row_count()],
            data,
            time_blocks: None,
            added_count: 0,
        }
    }

    /// Marks the current rows as those that are split. Later edits keep their roles.
    pub fn pin_roles(&mut self, time_blocks: Option<TimeBlocks>) {
        (self.origins, self.time_blocks) = ((0..self.ids.len()).map(Some).collect(), time_blocks);
    }

    pub fn find_row(&self, id: usize) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// Returns the row that changed. An edit of a row that does not exist, e.g. after lowering `n`, has no effect.
    pub fn apply(&mut self, edit: Edit) -> Option<usize> {
        let width = Some(self.data.x.width).filter(|_| is_planar(&self.data))?;
        let row = match edit {
            Edit::Move { id, .. } => self.find_row(id)?,
            Edit::Add { .. } => self.ids.len(),
            Edit::Delete { id } => self.find_row(id).filter(|_| self.ids.len() > 2)?,
        };
        let Dataset { x, y, task, groups, .. } = &mut self.data;
        match edit {
            Edit::Move { by, .. } => {
                x.values[row * width] += by[0];
                *if width == 1 { &mut y[row] } else { &mut x.values[row * width + 1] } += by[1];
            }
            Edit::Add { at, class } => {
                x.values.extend(&at[..width]);
                y.push(if width == 1 { at[1] } else { class.min(task.output_count() - 1) as f64 });
                groups.extend(groups.iter().max().map(|last| last + 1));
                self.ids.push(FIRST_ADDED_ID + self.added_count);
                self.origins.push(self.time_blocks.as_ref().and_then(|blocks| blocks.find_nearest_row(at[0])));
                self.added_count += 1;
            }
            Edit::Delete { .. } => {
                x.values.drain(row * width..(row + 1) * width);
                y.remove(row);
                groups.drain(row.min(groups.len())..(row + 1).min(groups.len()));
                self.ids.remove(row);
                self.origins.remove(row);
                return Some(row);
            }
        }
        if let Some((blocks, origin)) = self.time_blocks.as_ref().zip(self.origins[row]) {
            x.values[row * width] = blocks.clamp(origin, x.values[row * width]);
        }
        Some(row)
    }
}
