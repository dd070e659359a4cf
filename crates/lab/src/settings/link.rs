//! Settings to and from a URL fragment.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Key, KeyKind, Rejected, Setting, Settings, TableSettings};
use crate::descriptor::families::decompose;

/// A link's rejected values and unknown keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkErrors {
    pub rejected: Vec<Rejected>,
    pub unknown: Vec<String>,
}

/// The keys that a link repeats, once per column.
const REPEATED_KEYS: [Key; 3] = [Key::X, Key::Words, Key::Numbers];

impl Settings {
    /// A missing key or an invalid value takes its default, and a repeated key its last value.
    pub fn from_link(fragment: &str) -> (Self, LinkErrors) {
        let (mut settings, mut errors) = (Self::default(), LinkErrors::default());
        let mut raw_values: Vec<Option<String>> = vec![None; Key::ALL.len()];
        for (name, value) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            match Key::from_name(&name) {
                Some(key) if REPEATED_KEYS.contains(&key) => {
                    *raw_values[key as usize].get_or_insert_default() += &format!("{value}\n")
                }
                Some(key) => raw_values[key as usize] = Some(value.into_owned()),
                None if errors.unknown.len() < 5 => errors.unknown.push(name.into_owned()),
                None => {}
            }
        }
        let mut accepted = Vec::new();
        for (&key, value) in Key::ALL.iter().zip(raw_values) {
            match value.map(|value| key.parse(&value)) {
                Some(Ok(setting)) => {
                    settings.set_unchecked(setting);
                    accepted.push(key);
                }
                Some(Err(rejected)) => errors.rejected.push(rejected),
                None => {}
            }
        }
        settings.infer_data_kind();
        // Each of these may change the default of the next.
        for key in [Key::Data, Key::N, Key::Visits, Key::A, Key::B, Key::Seed, Key::State] {
            let is_given = accepted.contains(&key) || (key == Key::Data && settings.is_table());
            if !is_given {
                settings.set_unchecked(settings.compute_defaults().get(key));
            }
        }
        settings.normalize();
        (settings, errors)
    }

    /// Whether `key` differs from its default. For a model, the hyperparameter with the first slider is not compared.
    pub fn is_changed(&self, key: Key) -> bool {
        match self.get(key) {
            Setting::A(params) | Setting::B(params) => {
                let (family, values) = decompose(params);
                family
                    .list_adjustable(self.get_task_kind())
                    .into_iter()
                    .skip(1)
                    .any(|index| family.hyperparameters[index].default != values[index])
            }
            value => value != self.compute_defaults().get(key),
        }
    }

    /// The default models depend on the data, the default data on a leak, and the default seeds on the student.
    fn compute_defaults(&self) -> Self {
        let mut defaults = Self::default();
        [defaults.models.a, defaults.models.b] = self.get_task_kind().get_default_models();
        (self.get_view_descriptor().list_defaults)(self)
            .into_iter()
            .for_each(|setting| defaults.set_unchecked(setting));
        if let Some(seed) = self.compute_student_seed() {
            (defaults.data.seed, defaults.split.random_state) = (seed, seed);
        }
        defaults
    }

    /// Encodes only the non-default keys, for the address bar.
    pub fn to_short_link(&self) -> String {
        self.encode_link(&|_| false)
    }

    /// Also encodes every key that affects a result, so that the link stays valid if the defaults change.
    pub fn to_full_link(&self) -> String {
        let is_personal = |key: Key| matches!(key, Key::Seed | Key::State) && self.homework.number.is_some();
        // `copy` is valid only in its own tab, and `own` may hold a table that is not being shared.
        let table = TableSettings { copy: None, ..self.table.clone() };
        let (shared, active_keys) = (Self { table, own_link: String::new(), ..self.clone() }, self.list_active_keys());
        shared.encode_link(&|key| key.kind() != KeyKind::Display && active_keys.contains(key) && !is_personal(key))
    }

    /// The link for a lesson step that starts from these settings. A local file must be in the lesson's directory.
    pub fn to_step_link(&self) -> String {
        let mut step =
            Self { lesson: Default::default(), homework: Default::default(), page: Default::default(), ..self.clone() };
        step.own_link.clear();
        if !step.table.file.is_empty() {
            (step.table.src, step.table.copy) = (std::mem::take(&mut step.table.file), None);
        }
        if self.compute_student_seed().is_some() {
            (step.data.seed, step.split.random_state) = (Self::default().data.seed, Self::default().split.random_state);
        }
        step.to_short_link()
    }

    /// The settings for a link with an inline table. `csv` has the selected columns in canonical format, with a header.
    pub fn with_inline_table(&self, csv: String) -> Self {
        let table = TableSettings {
            csv,
            copy: None,
            header: Some(true),
            decimal_comma: None,
            day_first: None,
            sideways: self.table.sideways.and(Some(false)),
            sheet: String::new(),
            names_line: None,
            ..self.table.clone()
        };
        Self { table, ..self.clone() }
    }

    fn encode_link(&self, is_explicit: &dyn Fn(Key) -> bool) -> String {
        let defaults = self.compute_defaults();
        let mut link = form_urlencoded::Serializer::new(String::new());
        for &key in Key::ALL {
            let value = self.get(key);
            if REPEATED_KEYS.contains(&key) {
                value.to_text().split_terminator('\n').for_each(|name| _ = link.append_pair(key.name(), name));
            } else if value != defaults.get(key) || (is_explicit(key) && !value.to_text().is_empty()) {
                link.append_pair(key.name(), &value.to_text());
            }
        }
        // Both characters are legal in a fragment, and leaving them unescaped keeps links readable.
        link.finish().replace("%3A", ":").replace("%2C", ",")
    }
}

/// Settings are encoded as their link.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_short_link().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_link(&String::deserialize(deserializer)?).0)
    }
}
