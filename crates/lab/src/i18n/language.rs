//! The supported languages.

#[derive(Debug)]
pub struct Language {
    pub code: &'static str,
    /// The native name of the language.
    pub name: &'static str,
    pub decimal_mark: char,
    pub group_mark: char,
    /// The minimum number of integer digits for which group separators are used.
    pub min_grouped_digits: usize,
    /// Maps a count to the index of its plural form.
    pub plural_form: fn(usize) -> usize,
}

fn select_binary_plural(count: usize) -> usize {
    usize::from(count != 1)
}

/// English comes first. Each has a file in `assets/locales`.
pub static LANGUAGES: [Language; 3] = [
    Language {
        code: "en",
        name: "English",
        decimal_mark: '.',
        group_mark: ',',
        min_grouped_digits: 4,
        plural_form: select_binary_plural,
    },
    Language {
        code: "es",
        name: "Español",
        decimal_mark: ',',
        group_mark: '\u{a0}',
        min_grouped_digits: 5,
        plural_form: select_binary_plural,
    },
    Language {
        code: "pl",
        name: "Polski",
        decimal_mark: ',',
        group_mark: '\u{a0}',
        min_grouped_digits: 5,
        plural_form: |count| match (count, count % 10, count % 100) {
            (1, ..) => 0,
            (_, 2..=4, ..=11 | 15..) => 1,
            _ => 2,
        },
    },
];

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Language {
    pub fn current() -> &'static Self {
        super::catalogue::get_current_language()
    }

    /// The language of a tag such as `es-MX`.
    pub fn find(tag: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| tag.split('-').next() == Some(language.code))
    }

    /// The number of plural forms.
    pub(super) fn count_plural_forms(&self) -> usize {
        1 + (0..30).map(self.plural_form).max().unwrap_or(0)
    }
}
