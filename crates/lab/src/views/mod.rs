//! The views. Each submodule has one view's computation, summary, figures and script, behind the same three functions.

mod bias_variance;
pub mod compare;
pub mod contest;
pub mod curves;
mod descriptor;
mod error;
mod fit_chart;
mod inputs;
pub mod leaks;
pub mod luck;
mod ranges;
pub mod select;

pub use descriptor::ViewDescriptor;
pub use error::{Incomplete, ViewError};
pub use inputs::{DisplayState, ViewInputs};
use serde::{Deserialize, Serialize};
use stats::budget::WorkBudget;

use crate::descriptor::descriptors;
use crate::export::rows::RowExport;
use crate::task::TaskCache;
use crate::view_model::ViewModel;

/// Each line gives a view's variant and its module. A module has `DESCRIPTOR`, the type `Body`, and the functions
/// `compute_view_model`, `write_script` and `select_rows`.
macro_rules! views {
    ($($view:ident => $module:ident,)+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum View {
            #[default]
            $($view,)+
        }

        descriptors! { VIEWS: View => ViewDescriptor; $($view => $module::DESCRIPTOR,)+ }

        /// The part of a view model that differs between views.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Body {
            $($view(Box<$module::Body>),)+
        }

        $(impl ViewBody for $module::Body {
            fn find_in(model: &ViewModel) -> Option<&Self> {
                if let Some(Body::$view(body)) = &model.body { Some(body) } else { None }
            }

            fn into_body(self) -> Option<Body> {
                Some(Body::$view(Box::new(self)))
            }
        })+

        /// The view model of the settings' view. It is final once `cache` has no pending task.
        pub fn compute_view_model(inputs: &ViewInputs, cache: &TaskCache) -> Result<ViewModel, Incomplete> {
            match inputs.settings.view() {
                $(View::$view => $module::compute_view_model(inputs, cache),)+
            }
        }

        /// A Python script that prints the view's scores.
        pub fn write_script(inputs: &ViewInputs, cache: &TaskCache) -> Result<String, Incomplete> {
            match inputs.settings.view() {
                $(View::$view => $module::write_script(inputs, cache),)+
            }
        }

        /// The rows in the roles that the view gives them, and the models that it shows.
        pub fn select_rows(inputs: &ViewInputs, cache: &TaskCache) -> Result<RowExport, Incomplete> {
            match inputs.settings.view() {
                $(View::$view => $module::select_rows(inputs, cache),)+
            }
        }
    };
}

views! {
    Compare => compare,
    Curves => curves,
    Luck => luck,
    Select => select,
    Leaks => leaks,
    Contest => contest,
}

pub trait ViewBody {
    fn find_in(model: &ViewModel) -> Option<&Self>;

    fn into_body(self) -> Option<Body>;
}

/// Computes the final view model without supplementary tasks, which scores do not need. It yields to `budget`.
pub async fn compute_scores(inputs: &ViewInputs, budget: &WorkBudget) -> Result<ViewModel, Incomplete> {
    TaskCache::without_supplements().evaluate_fully(budget, |cache| compute_view_model(inputs, cache)).await
}
