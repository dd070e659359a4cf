//! The actions that change the settings.

use stats::splitter::Strategy;

use super::{
    Key, Leak, LessonSettings, PageSettings, Section, Setting, Settings, TableColumns, TableSettings, Vary, View,
};

/// The exclusive upper bound of random seeds, which keeps them short enough to dictate to a class.
const RANDOM_SEED_BOUND: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Sets one key and updates the settings that depend on it.
    Set(Setting),
    /// Applies the actions in order, atomically: if one is rejected, none takes effect.
    All(Vec<Action>),
    Reset,
    /// History navigation or a typed URL.
    OpenLink(Box<Settings>),
    /// Opens a file that the user selected. If a link `awaited` it, the link's other settings are kept.
    OpenFile {
        table: Box<TableSettings>,
        columns: TableColumns,
        awaited: bool,
    },
    /// Stores the columns that the reader selected for a link's table.
    SetTableColumns(TableColumns),
    /// Restores the table, columns and edits of the given earlier settings.
    RestoreTable(Box<Settings>),
    /// A form control's text for a key.
    Enter(Key, String),
    /// Inverts a flag.
    Toggle(Key),
    /// Sets a seed key to a different value, derived from the given random number.
    RandomizeSeed(Key, u32),
    /// Opens a view from its tab, and restores the user's experiment if an example has replaced it.
    OpenView(View),
    /// Chooses a split for data with `row_count` rows, with a fold count at which the models can be fitted.
    ChooseSplit {
        strategy: Strategy,
        row_count: usize,
    },
    SetExpanded(Section, bool),
    OpenLeak(Leak),
    /// Shows the current leak on suitable example data.
    ShowExample,
    /// `handout` is the homework link's settings before a student name was entered, if still available.
    StartHomework {
        student: String,
        handout: Option<Box<Settings>>,
    },
    /// Shows one of Luck's repeats in Compare.
    OpenRepeat(usize),
    /// `start` is the initial settings of `step`.
    OpenStep {
        lesson: String,
        step: usize,
        start: Box<Settings>,
    },
    LeaveLesson,
}

/// A value that its key does not accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejected {
    pub key: Key,
    pub value: String,
}

impl From<Setting> for Action {
    fn from(setting: Setting) -> Self {
        Self::Set(setting)
    }
}

impl<const N: usize> From<[Setting; N]> for Action {
    fn from(settings: [Setting; N]) -> Self {
        Vec::from(settings).into()
    }
}

impl From<Vec<Setting>> for Action {
    fn from(settings: Vec<Setting>) -> Self {
        Self::All(settings.into_iter().map(Self::Set).collect())
    }
}

impl Settings {
    /// Returns the settings after `action`.
    pub fn apply(&self, action: impl Into<Action>) -> Result<Self, Rejected> {
        let mut next = self.clone();
        next.apply_in_place(action.into())?;
        Ok(next)
    }

    fn apply_in_place(&mut self, action: Action) -> Result<(), Rejected> {
        match action {
            Action::Set(setting) => self.set(setting)?,
            Action::All(actions) => actions.into_iter().try_for_each(|action| self.apply_in_place(action))?,
            Action::Reset => self.reset_to(Self::default()),
            Action::OpenLink(settings) => *self = *settings,
            Action::OpenFile { table, columns, awaited } => self.open_file(*table, columns, awaited),
            Action::SetTableColumns(columns) => self.set_table_columns(columns),
            Action::RestoreTable(earlier) => self.restore_table(*earlier),
            Action::Enter(key, text) => self.set(key.parse(&text)?)?,
            Action::Toggle(key) => self.set(key.parse(if self.get(key).to_text() == "1" { "0" } else { "1" })?)?,
            Action::RandomizeSeed(key, random) => {
                let seed: u32 = self.get(key).to_text().parse().unwrap_or_default();
                // A step of at least 1 always changes the seed.
                let next = (seed % RANDOM_SEED_BOUND + 1 + random % (RANDOM_SEED_BOUND - 1)) % RANDOM_SEED_BOUND;
                self.set(key.parse(&next.to_string())?)?;
            }
            Action::OpenView(view) if view == self.view => {}
            Action::OpenView(view) => {
                self.restore_own_experiment();
                self.set(Setting::View(view))?;
                self.apply_contest_example()?;
            }
            Action::ChooseSplit { strategy, row_count } => self.choose_split(strategy, row_count)?,
            Action::SetExpanded(section, is_expanded) => self.display.set_expanded(section, is_expanded),
            Action::OpenLeak(leak) => self.open_leak(leak)?,
            Action::ShowExample => self.show_example()?,
            Action::StartHomework { student, handout } => {
                let follow_up = self.start_homework(student, handout.map(|handout| *handout));
                self.apply_in_place(follow_up)?;
            }
            Action::OpenRepeat(repeat) => self.open_repeat(repeat)?,
            Action::OpenStep { lesson, step, start } => {
                self.reset_to(*start);
                self.lesson = LessonSettings { name: lesson, step, ..self.lesson.clone() };
            }
            Action::LeaveLesson => self.lesson = LessonSettings::default(),
        }
        self.normalize();
        Ok(())
    }

    pub(super) fn set(&mut self, setting: Setting) -> Result<(), Rejected> {
        let key = setting.key();
        // Validate against the key's domain: the type allows values, such as n = 0, that a link cannot encode.
        let setting = key.parse(&setting.to_text())?;
        if setting != self.get(key) {
            let before = self.clone();
            self.set_unchecked(setting);
            self.handle_change(key, &before);
        }
        Ok(())
    }

    fn reset_to(&mut self, start: Self) {
        *self = Self { page: PageSettings { cover: start.page.cover, ..self.page.clone() }, ..start };
    }

    /// Keeps the edits, since every repeat included them.
    fn open_repeat(&mut self, repeat: usize) -> Result<(), Rejected> {
        self.set_unchecked(self.get_repeat_seed(repeat));
        if repeat > 0 && self.get_varied_seed() == Vary::Data {
            self.final_test.looks = 0;
        }
        self.table.pinned &= repeat == 0;
        self.set(Setting::View(View::Compare))
    }
}
