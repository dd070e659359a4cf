//! Moving, adding and deleting points.

use lab::experiment::DataDefinition;
use lab::figure::{Axes, Point};
use lab::settings::{Edit, Key, MAX_EDITS, Setting};
use lab::t;
use lab::views::{ViewBody, compare};
use leptos::prelude::*;

use crate::state::{Controls, DataContext, Notices, SettingsContext, TableContext, ViewContext, derive_signal};

/// A key press moves a point by this share of the axis.
const KEY_STEP: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct PointEditor {
    settings: SettingsContext,
    data: DataContext,
    tables: TableContext,
    notices: Notices,
    view: ViewContext,
    pub is_possible: ReadSignal<bool>,
    /// The row that is highlighted in every chart.
    pub visited: RwSignal<Option<usize>>,
    /// The id of the point last clicked. Its row changes as other points come and go.
    chosen_id: RwSignal<Option<usize>>,
    /// The row of that point, which the editing buttons act on.
    pub chosen: ReadSignal<Option<usize>>,
}

impl PointEditor {
    pub fn new() -> Self {
        let (data, controls, view) =
            (expect_context::<DataContext>(), expect_context::<Controls>(), expect_context::<ViewContext>());
        let is_possible = derive_signal(move || data.properties.read().is_planar && controls.shows(Key::Edits));
        let chosen_id = RwSignal::new(None);
        let chosen = derive_signal(move || {
            let id = chosen_id.get()?;
            let (row, shown) = (data.dataset.get()?.find_row(id)?, view.shown.get());
            // A row that a new split has sealed is not drawn.
            let body = compare::Body::find_in(&shown.model)?;
            let figure = body.shared_plot.as_ref().unwrap_or(&body.panels[0].plot).figure.as_ref()?;
            figure.hit_points.iter().any(|point| point.id == row).then_some(row)
        });
        let (settings, tables, notices) = (expect_context(), expect_context(), expect_context());
        Self { settings, data, tables, notices, view, is_possible, visited: RwSignal::new(None), chosen_id, chosen }
    }

    pub fn edits(self) -> Vec<Edit> {
        self.settings.get_untracked().edits().list.clone()
    }

    fn get_axes(self) -> Option<Axes> {
        self.view.shown.read().model.scales.data_axes.clone()
    }

    fn find_id(self, row: usize) -> Option<usize> {
        Some(self.data.dataset.get().filter(|dataset| row < dataset.data.row_count())?.get_id(row))
    }

    pub fn choose(self, row: Option<usize>) {
        self.chosen_id.set(row.and_then(|row| self.find_id(row)));
        self.visited.set(row);
    }

    /// A new point takes the class of the chosen one.
    pub fn add(self, at: Point) -> Option<()> {
        let data = &self.data.dataset.get()?.data;
        let class = self.chosen.get().and_then(|row| data.y.get(row)).filter(|_| data.task.classifies());
        let edit = Edit::Add { at: self.get_axes()?.snap_point(at), class: class.map_or(0, |class| *class as usize) };
        self.settings.dispatch(self.append_edit(self.edits(), edit)?);
        self.choose(Some(data.row_count()));
        Some(())
    }

    pub fn add_in_the_middle(self) -> Option<()> {
        let axes = self.get_axes()?;
        self.add([axes.x.denormalize(0.5), axes.y.denormalize(0.5)])
    }

    pub fn delete(self, row: usize) -> Option<()> {
        let id = self.find_id(row).filter(|_| self.data.properties.read().row_count > 2)?;
        self.settings.dispatch(self.append_edit(self.edits(), Edit::Delete { id })?);
        self.choose(None);
        Some(())
    }

    /// One move of a drag that began after the edits `before`.
    pub fn drag(self, before: Vec<Edit>, row: usize, by: Point) -> Option<()> {
        let edit = Edit::Move { id: self.find_id(row)?, by: self.get_axes()?.snap_point(by) };
        self.settings.drag(self.append_edit(before, edit)?);
        Some(())
    }

    /// Consecutive key presses on one point make one edit.
    pub fn nudge(self, row: usize, [across, up]: Point) -> Option<()> {
        let (axes, id, mut edits) = (self.get_axes()?, self.find_id(row)?, self.edits());
        let continues = edits.len() > self.settings.get().edits().settled && self.settings.is_dragging();
        let earlier = match edits.pop_if(|last| continues && matches!(last, Edit::Move { id: last, .. } if *last == id))
        {
            Some(Edit::Move { by, .. }) => by,
            _ => [0.0; 2],
        };
        let step = [across * (axes.x.max - axes.x.min), up * (axes.y.max - axes.y.min)];
        self.drag(edits, row, [0, 1].map(|axis| earlier[axis] + KEY_STEP * step[axis]))
    }

    pub fn undo(self) {
        let mut edits = self.edits();
        if edits.pop().is_some() {
            self.settings.dispatch(Setting::Edits(edits));
        }
    }

    pub fn restore_all(self) {
        self.settings.dispatch(Setting::Edits(Vec::new()));
    }

    fn append_edit(self, mut edits: Vec<Edit>, edit: Edit) -> Option<Setting> {
        if edits.len() >= MAX_EDITS {
            self.notices.report(t!(too_many_edits, most = MAX_EDITS));
            return None;
        }
        edits.push(edit);
        let edited = self.settings.get_untracked().apply(Setting::Edits(edits)).ok()?;
        Some(Setting::Edits(DataDefinition::from_settings(&edited, self.tables.dataset())?.constrain_last_edit()))
    }
}
