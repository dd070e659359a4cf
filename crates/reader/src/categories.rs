//! Numbers the distinct values of a column, for classes and for features of words.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::Kind;
use crate::column::Column;
use crate::layout::{Table, tidy};
use crate::values::is_blank;

pub struct Categories {
    /// Each row's position in `names`.
    pub codes: Vec<f64>,
    /// In sorted order. Each is spelt as it first appears, and a gap comes last with no name.
    pub names: Vec<String>,
}

/// What makes two cells the same.
#[derive(PartialEq, PartialOrd)]
enum Meaning {
    Number(f64),
    Words(String),
    Gap,
}

/// Words in one letter case and one encoding of each letter, less a closing full stop.
fn plain(cell: &str) -> String {
    let words = tidy(cell).nfkc().collect::<String>().to_lowercase();
    words.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphabetic)).unwrap_or(&words).into()
}

impl Categories {
    /// `None` if these rows have more than `most`.
    pub fn of(table: &Table, column: &Column, rows: &[usize], most: usize) -> Option<Self> {
        Self::read(table, column, column.kind == Kind::Text, rows, most)
    }

    pub fn read(table: &Table, column: &Column, as_words: bool, rows: &[usize], most: usize) -> Option<Self> {
        let mut places_of = HashMap::<String, usize>::new();
        let numbers = (!as_words).then(|| &column.values(table).cells);
        let (mut found, mut spellings) = (Vec::<(Meaning, String)>::new(), HashMap::<&str, usize>::new());
        let mut places = Vec::with_capacity(rows.len());
        for &row in rows {
            let cell = column.cell(table, row);
            places.push(*spellings.entry(cell).or_insert_with(|| {
                let (meaning, name) = match numbers {
                    Some(numbers) => (Meaning::Number(numbers[row]), tidy(cell)),
                    None if is_blank(cell) => (Meaning::Gap, String::new()),
                    None => (Meaning::Words(plain(cell)), tidy(cell)),
                };
                let key = match &meaning {
                    Meaning::Number(number) => (number + 0.0).to_string(),
                    Meaning::Words(words) => words.clone(),
                    Meaning::Gap => String::new(),
                };
                *places_of.entry(key).or_insert_with(|| {
                    found.push((meaning, name));
                    found.len() - 1
                })
            }));
            if found.len() > most {
                return None;
            }
        }
        // NumPy sorts by the spelling, which can be followed only where each value has but one.
        let by_spelling = numbers.is_none() && spellings.len() == found.len();
        let mut order: Vec<usize> = (0..found.len()).collect();
        order.sort_by(|&a, &b| match (&found[a], &found[b]) {
            ((Meaning::Words(_), a), (Meaning::Words(_), b)) if by_spelling => a.cmp(b),
            ((a, _), (b, _)) => a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal),
        });
        let mut codes = vec![0.0; found.len()];
        order.iter().enumerate().for_each(|(code, &place)| codes[place] = code as f64);
        Some(Self {
            codes: places.into_iter().map(|place| codes[place]).collect(),
            names: order.into_iter().map(|place| found[place].1.clone()).collect(),
        })
    }
}
