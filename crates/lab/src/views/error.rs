//! Errors and pending states that prevent computing a view model.

use stats::splitter::SplitError;

use crate::summary::errors;
use crate::t;
use crate::task::Pending;
use crate::view_model::{Summary, ViewModel};

#[derive(Clone, Debug, PartialEq)]
pub enum ViewError {
    /// The settings require a table, and none has been read.
    NoTable,
    Split(SplitError),
    /// The view cannot use this data. The text is a headline and its cause.
    UnsuitableData(String),
    /// A script cannot be written for a model that does not suit the data.
    UnsuitableModel,
    /// A script would have to list too many pinned rows.
    TooManyPinnedRows,
}

#[derive(Clone, Debug)]
pub enum Incomplete {
    Pending(Pending),
    Failed(ViewError),
}

impl From<Pending> for Incomplete {
    fn from(pending: Pending) -> Self {
        Self::Pending(pending)
    }
}

impl From<ViewError> for Incomplete {
    fn from(error: ViewError) -> Self {
        Self::Failed(error)
    }
}

impl Incomplete {
    /// The view model that the page shows instead of the complete one.
    pub fn into_view_model(self) -> ViewModel {
        let (text, alert) = match self {
            Self::Pending(_) => return ViewModel::create_pending(),
            Self::Failed(ViewError::Split(error)) => (t!(verdict_no_split), errors::describe_split_error(error)),
            Self::Failed(ViewError::UnsuitableData(text)) => (text, String::new()),
            Self::Failed(ViewError::NoTable) => (t!(verdict_no_table), String::new()),
            Self::Failed(ViewError::UnsuitableModel | ViewError::TooManyPinnedRows) => {
                (self.describe_for_export(), String::new())
            }
        };
        ViewModel { summary: Summary::new(text), has_error: true, alert, ..ViewModel::default() }
    }

    pub fn describe_for_export(&self) -> String {
        match self {
            Self::Pending(_) => t!(working),
            Self::Failed(ViewError::TooManyPinnedRows) => t!(python_too_long),
            Self::Failed(_) => t!(export_nothing),
        }
    }
}
