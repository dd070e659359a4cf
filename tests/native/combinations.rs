//! Every view × data source × split × metric × model × edit. The cases come from the descriptors' lists, so a new
//! variant is tested as soon as it is listed.

use std::sync::Arc;

use lab::descriptor::estimator::{AnyModel, expand_grid};
use lab::descriptor::families::FAMILIES;
use lab::experiment::SplitDataset;
use lab::experiment::fit::fit_fold;
use lab::export::rows::write_csv;
use lab::settings::{DATA, DataKind, Domain, Key, Leak, Settings, View};
use lab::t;
use lab::views::{
    Incomplete, ViewInputs, {self},
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use stats::budget::{WorkBudget, block_on};

use crate::edits::any_edits;
use crate::properties::any_option;
use crate::structure::{assert_folds_are_chronological, assert_groups_are_disjoint};
use crate::support::*;
use crate::verdicts::check_sentences;

/// Tables are subsampled to about this many rows, since some views repeat every fit 1,000 times.
const MAX_ROW_COUNT: usize = 24;

/// Lists the link parameters of each data source. The user's file has dates and groups, and is read for either task.
fn list_data_links() -> Vec<String> {
    let format_row = |row: usize| {
        format!("%0A2024-03-{:02},P{},{},{}", row + 1, row % 8, row * row % 13, ["ill", "well", "well"][row % 3])
    };
    let file = format!("x=day&csv=day,person,y,state{}", (0..MAX_ROW_COUNT).map(format_row).collect::<String>());
    let bundled = DATA.values.iter().filter(|kind| **kind != DataKind::File);
    (bundled.map(|kind| format!("data={}", DATA.get_choice(*kind).name)))
        .chain([format!("{file}&y=y"), format!("{file}&y=state&task=classification")])
        .collect()
}

fn any_model() -> impl Strategy<Value = String> {
    select(
        FAMILIES.iter().map(|family| AnyModel.format(&expand_grid(family.get_default_params())[0])).collect::<Vec<_>>(),
    )
}

prop_compose! {
    fn any_combination()(
        view in any_option(Key::View), leak in any_option(Key::Leak), data in select(list_data_links()),
        split in any_option(Key::Split), metric in any_option(Key::Metric), model in any_model(), is_paired: bool,
        edits in prop::option::of(any_edits()), n in 4..=MAX_ROW_COUNT, seed: u32, flags in [0..2, 0..2, 0..2, 0..2],
    ) -> Settings {
        let [seal, stratify, shuffle, group] = flags;
        // Without `a`, the first model is the default for the data, so that there is a verdict.
        let first = if is_paired { String::new() } else { format!("&a={model}") };
        let mut settings = parse_link(&format!(
            "view={view}&leak={leak}&{data}&split={split}&metric={metric}{first}&b={model}&entries={model}&n={n}\
             &seed={seed}&state={seed}&visits=2&k=3&repeats=2&seal={seal}&stratify={stratify}&shuffle={shuffle}"
        ));
        if group == 1 && settings.is_key_active(Key::Group) && (!settings.is_table() || data.contains("person")) {
            set_key(&mut settings, Key::Group, "person");
        }
        set_key(&mut settings, Key::Edits, &edits.unwrap_or_default());
        settings
    }
}

fn create_subsampled_inputs(settings: Settings) -> ViewInputs {
    let table = load_table(&settings).map(|table| {
        let row_count = table.data.row_count();
        Arc::new(table.select_rows(&(0..row_count).step_by(row_count.div_ceil(MAX_ROW_COUNT)).collect::<Vec<_>>()))
    });
    ViewInputs::new(settings, table)
}

/// Formats everything that the page shows or exports. It is compared as text, in which NaN equals NaN.
fn describe_outputs(inputs: &ViewInputs) -> String {
    let model = run_to_completion(inputs, views::compute_view_model).unwrap_or_else(Incomplete::into_view_model);
    assert!(!model.summary.text.is_empty() && !model.summary.text.contains(&t!(working)), "{:?}", model.summary);
    assert_ne!(model.has_error, model.body.is_some());
    check_sentences(&inputs.settings, &model);
    let [script, csv] = [views::write_script, write_csv].map(|write| run_to_completion(inputs, write));
    assert!(![script, csv.clone()].iter().any(|export| matches!(export, Err(Incomplete::Pending(_)))));
    format!("{model:#?} {csv:?}")
}

/// Two inputs that differ only in the target of the row `id`. A generated class cannot be changed, so its point moves.
fn vary_target(inputs: &ViewInputs, id: usize) -> [ViewInputs; 2] {
    [0.0, 1.0].map(|value| {
        let (mut settings, mut table) = (Settings::clone(&inputs.settings), inputs.table.clone());
        match &mut table {
            Some(table) => Arc::make_mut(table).data.y[id] = value,
            None => {
                let edits = format!("{},m{id}:0:{}", settings.get(Key::Edits).to_text(), 3.0 - 10.0 * value);
                set_key(&mut settings, Key::Edits, edits.trim_start_matches(','));
            }
        }
        ViewInputs::new(settings, table)
    })
}

fn select_split(inputs: &ViewInputs) -> Option<SplitDataset> {
    Some(run_to_completion(inputs, views::select_rows).ok()?.split_data)
}

fn check_structure(settings: &Settings, split_data: &SplitDataset) {
    // These leaks define their own experiment, and ignore the user's split.
    let has_fixed_split = settings.view() == View::Leaks && !settings.is_key_active(Key::Test);
    let expects_groups = settings.is_key_active(Key::Group) && !settings.table().group.is_empty();
    let expects_time = match has_fixed_split {
        true => settings.study().leak == Leak::Time,
        false => settings.get(Key::Split).to_text() == "forward" && split_data.dataset.has_time(),
    };
    if expects_groups {
        assert_groups_are_disjoint(split_data);
    }
    if expects_time {
        assert_folds_are_chronological(split_data);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(400))]

    #[test]
    fn every_combination_terminates_hides_its_test_rows_and_respects_groups_and_time(settings in any_combination(), index: Index) {
        println!("{}", settings.to_short_link());
        let inputs = create_subsampled_inputs(settings);
        describe_outputs(&inputs);
        if let Some(split_data) = select_split(&inputs) {
            check_structure(&inputs.settings, &split_data);
            check_targets(&inputs, index);
        }
    }
}

/// Varies one target after another, until one held-out and one sealed row have been checked.
fn check_targets(inputs: &ViewInputs, index: Index) {
    let row_count = inputs.table.as_ref().map_or(inputs.settings.data().n, |table| table.data.row_count());
    let (mut has_checked_fit, mut has_checked_outputs) = (false, false);
    for id in (0..row_count).cycle().skip(index.index(row_count)).take(row_count) {
        let varied = vary_target(inputs, id);
        let [Some(first), Some(second)] = varied.each_ref().map(select_split) else { continue };
        // A stratified split reads the targets, as scikit-learn's does.
        if first.config.stratifies() && first.split != second.split {
            continue;
        }
        assert_eq!(first.split, second.split);
        let Some(row) = (0..first.data().row_count()).find(|&row| first.data().y[row] != second.data().y[row]) else {
            continue;
        };
        if first.split.test_rows(0).contains(row) && !std::mem::replace(&mut has_checked_fit, true) {
            let fit = |split_data| {
                block_on(fit_fold(split_data, inputs.settings.get_model_pair()[1], 0, &WorkBudget::default()))
            };
            assert_eq!(fit(&first), fit(&second));
        }
        // An edit also applies to Luck's other samples, where a split that reads the data need not seal its row.
        let is_always_sealed = !(inputs.settings.is_key_active(Key::Vary) && first.config.reads_data());
        if is_always_sealed && first.split.sealed().contains(row) && !std::mem::replace(&mut has_checked_outputs, true)
        {
            let [first, second] = varied.each_ref().map(describe_outputs);
            assert_eq!(first.lines().zip(second.lines()).find(|(first, second)| first != second), None, "row {id}");
        }
    }
}
