//! The column whose rows stay together.

use lab::settings::{ColumnChoice, Key, PATIENT_GROUP_COLUMN, Setting};
use lab::t;
use leptos::prelude::*;

use super::ControlFor;
use crate::state::{SettingsContext, TableContext};
use crate::ui::table::LabelledDropdown;

#[component]
pub fn GroupPicker() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let options = move || {
        let columns = tables.with_reading(|reading| ColumnChoice::new(&settings.get(), reading).list_group_options());
        let named = columns.map_or_else(
            || vec![(PATIENT_GROUP_COLUMN.to_owned(), t!(person))],
            |names| names.into_iter().map(|name| (name.clone(), name)).collect(),
        );
        [(String::new(), t!(no_group))].into_iter().chain(named).collect::<Vec<_>>()
    };
    view! {
        <ControlFor key=Key::Group>
            <LabelledDropdown
                label=Key::Group.label().text()
                name=Key::Group.name()
                options
                value=settings.text_of(Key::Group)
                on_pick=move |name: String| settings.dispatch(Setting::Group(name))
                attr:title=Key::Group.help().text()
            />
        </ControlFor>
    }
}
