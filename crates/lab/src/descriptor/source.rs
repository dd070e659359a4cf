//! The data sources: generators, the samples in `assets/samples`, and the user's table.

use stats::source::{Patients, Shape};

use super::descriptors;
use crate::i18n::{Msg, msg};
use crate::settings::{Choice, DataSettings, Key, create_choice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataKind {
    Line,
    Parabola,
    Sine,
    Step,
    Patients,
    Walk,
    Penguins,
    Engel,
    Nile,
    Auto,
    Diabetes,
    Study,
    File,
}

pub struct SourceDescriptor {
    pub choice: Choice,
    /// The keys of its own parameters, beyond those that all generators or all tables read.
    pub keys: &'static [Key],
    /// `None` for a table.
    pub generator: Option<Generator>,
    /// A sample's default features, followed by its target. Empty for other data.
    pub sample_columns: &'static [&'static str],
    /// Their display names, where they are translated.
    pub column_labels: &'static [Msg],
}

impl SourceDescriptor {
    pub fn is_sample(&self) -> bool {
        !self.sample_columns.is_empty()
    }

    /// Replaces the `name` of a column by its display name, if it has one.
    pub fn translate_column(&self, name: &mut String) {
        let mut labels = self.sample_columns.iter().zip(self.column_labels);
        if let Some((_, label)) = labels.find(|(column, _)| **column == name) {
            *name = label.text();
        }
    }
}

pub struct Generator {
    pub create_shape: fn(&DataSettings) -> Shape,
    /// The true function of a regression, as a NumPy expression in `x`.
    pub format_curve: fn(&DataSettings) -> String,
    pub default_row_count: usize,
    pub feature_count: usize,
    pub classifies: bool,
    /// Whether `visits` rows share a group.
    pub has_groups: bool,
    /// Whether the first feature is a time.
    pub is_series: bool,
}

const fn create_generator(
    create_shape: fn(&DataSettings) -> Shape,
    format_curve: fn(&DataSettings) -> String,
) -> Generator {
    Generator {
        create_shape,
        format_curve,
        default_row_count: 20,
        feature_count: 1,
        classifies: false,
        has_groups: false,
        is_series: false,
    }
}

const fn describe_generated(choice: Choice, keys: &'static [Key], generator: Generator) -> SourceDescriptor {
    SourceDescriptor { choice, keys, generator: Some(generator), sample_columns: &[], column_labels: &[] }
}

/// The help text of `choice` is the sample's attribution.
const fn describe_sample(choice: Choice, columns: &'static [&'static str]) -> SourceDescriptor {
    SourceDescriptor { choice, keys: &[], generator: None, sample_columns: columns, column_labels: &[] }
}

descriptors! {
    DATA: DataKind => SourceDescriptor;
    Line => describe_generated(
        create_choice("line", msg::data_line, msg::data_line_help),
        &[Key::Slope, Key::Intercept],
        create_generator(
            |data| Shape::Line { slope: data.slope, intercept: data.intercept },
            |data| format!("{} + {} * x", data.intercept, data.slope),
        ),
    ),
    Parabola => describe_generated(
        create_choice("parabola", msg::data_parabola, msg::data_parabola_help),
        &[],
        create_generator(|_| Shape::Parabola, |_| "4 * (x - 0.5) ** 2".into()),
    ),
    Sine => describe_generated(
        create_choice("sine", msg::data_sine, msg::data_sine_help),
        &[],
        create_generator(|_| Shape::Sine, |_| "np.sin(2 * np.pi * x)".into()),
    ),
    Step => describe_generated(
        create_choice("step", msg::data_step, msg::data_step_help),
        &[],
        create_generator(|_| Shape::Step, |_| "1.0 * (x >= 0.5)".into()),
    ),
    Patients => describe_generated(
        create_choice("patients", msg::data_patients, msg::data_patients_help),
        &[Key::Rare, Key::Visits],
        Generator {
            default_row_count: 200,
            feature_count: 2,
            classifies: true,
            has_groups: true,
            ..create_generator(
                |data| Shape::Patients(Patients::new(data.rare as f64 / 100.0, data.noise, data.visits)),
                |_| String::new(),
            )
        },
    ),
    Walk => describe_generated(
        create_choice("walk", msg::data_walk, msg::data_walk_help),
        &[],
        Generator {
            default_row_count: 200,
            is_series: true,
            ..create_generator(|data| Shape::Walk { n: data.n, seed: data.seed }, |_| String::new())
        },
    ),
    Penguins => describe_sample(create_choice("penguins", msg::penguins, msg::penguins_credit), &["flipper_length_mm", "body_mass_g"]),
    Engel => describe_sample(create_choice("engel", msg::engel, msg::engel_credit), &["income", "foodexp"]),
    Nile => describe_sample(create_choice("nile", msg::nile, msg::nile_credit), &["year", "volume"]),
    Auto => describe_sample(create_choice("auto", msg::auto, msg::auto_credit), &["horsepower", "mpg"]),
    Diabetes => describe_sample(
        create_choice("diabetes", msg::diabetes, msg::diabetes_credit),
        &["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6", "progression"],
    ),
    Study => SourceDescriptor {
        column_labels: &[msg::study_hours, msg::study_mark],
        ..describe_sample(create_choice("study", msg::study, msg::study_credit), &["hours", "mark"])
    },
    File => SourceDescriptor {
        choice: create_choice("file", msg::data_file, msg::data_file_help),
        keys: &[Key::File, Key::Src, Key::Csv],
        generator: None,
        sample_columns: &[],
        column_labels: &[],
    },
}
