//! The side column's controls for a table.

use lab::i18n::msg;
use lab::settings::{ColumnChoice, Key, Setting};
use lab::summary::parsed_table;
use lab::t;
use leptos::prelude::*;

use super::details::TableDetails;
use crate::state::{LessonContext, SettingsContext, TableContext};
use crate::ui::controls::{ControlFor, KeyDropdown};
use crate::ui::widgets::{Checkbox, Dialog, Disclosure, Dropdown, Prose, When};

#[component]
pub fn ColumnControls() -> impl IntoView {
    let (settings, tables) = (expect_context::<SettingsContext>(), expect_context::<TableContext>());
    let columns = Memo::new(move |_| {
        tables.with_reading(|reading| ColumnChoice::new(&settings.get(), reading)).unwrap_or_default()
    });
    let options = move |names: fn(&ColumnChoice) -> Vec<String>| {
        move || {
            names(&columns.read())
                .into_iter()
                .map(|name| (name.clone(), parsed_table::format_column_label(name)))
                .collect::<Vec<_>>()
        }
    };
    let lesson = expect_context::<LessonContext>();
    let fills = move || settings.get().table().impute_missing;
    let has_gaps = move || {
        tables.with_reading(|reading| reading.rows.as_ref().is_ok_and(|rows| rows.incomplete > 0)) == Some(true)
    };
    view! {
        <When is=move || !columns.read().all.is_empty()>
            <ControlFor key=Key::Y>
                <LabelledDropdown
                    label=Key::Y.label().text()
                    name=Key::Y.name()
                    options=options(ColumnChoice::list_target_options)
                    value=move || columns.read().y.clone()
                    on_pick=move |name: String| settings.dispatch(columns.get().with_target(name))
                />
            </ControlFor>
            <When is=move || columns.read().is_target_numeric()>
                <div class="task-field">
                    <KeyDropdown key=Key::Task />
                </div>
            </When>
            <ControlFor key=Key::X>
                <LabelledDropdown
                    label=Key::X.label().text()
                    name=Key::X.name()
                    options=options(ColumnChoice::list_feature_options)
                    value=move || columns.read().x.first().cloned().unwrap_or_default()
                    on_pick=move |name: String| settings.dispatch(columns.get().with_first_feature(name))
                />
                <When is=move || columns.read().has_multiple_features()>
                    <button data-action="all-columns" on:click=move |_| settings.dispatch(columns.get().toggle_all_features())>
                        {move || parsed_table::format_feature_toggle(&columns.read())}
                    </button>
                </When>
                <Disclosure title=msg::more_columns>
                    <For each=options(ColumnChoice::list_feature_options) key=Clone::clone let((name, label))>
                        <FeatureToggle name label columns />
                    </For>
                </Disclosure>
            </ControlFor>
            <When is=move || has_gaps() || fills()>
                <ControlFor key=Key::Gaps>
                    <Checkbox
                        name=Key::Gaps.name()
                        label=t!(fill_gaps)
                        checked=fills
                        on_toggle=move || settings.dispatch(Setting::Gaps(!fills()))
                        attr:title=t!(fill_gaps_help)
                    />
                </ControlFor>
            </When>
            <When is=move || !lesson.is_open()>
                <Prose class="caption" text=move || tables.with_reading(parsed_table::describe_row_usage).unwrap_or_default() />
                <Dialog action="table-details" title=msg::table_details>
                    <TableDetails />
                </Dialog>
            </When>
        </When>
    }
}

#[component]
pub fn LabelledDropdown(
    label: String,
    name: &'static str,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_pick: Callback<(String,)>,
) -> impl IntoView {
    view! {
        <label class="field column">
            <span>{label}</span>
            <Dropdown name options value on_pick attr:translate="no" />
        </label>
    }
}

#[component]
fn FeatureToggle(name: String, label: String, columns: Memo<ColumnChoice>) -> impl IntoView {
    let (settings, name) = (expect_context::<SettingsContext>(), StoredValue::new(name));
    view! {
        <Checkbox
            label
            checked=move || columns.read().x.contains(&name.read_value())
            disabled=move || !columns.read().can_toggle(&name.read_value())
            on_toggle=move || settings.dispatch(columns.get().toggle_feature(name.get_value()))
            attr:translate="no"
        />
    }
}
