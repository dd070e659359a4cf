//! Rows that belong together: those of a chosen column, or of one that looks like a repeated identifier.

use crate::categories::Categories;
use crate::column::Column;
use crate::layout::Table;
use crate::values::is_blank;
use crate::{Groups, Kind};

/// Words for one of many things that are each measured more than once, in the page's languages and without accents.
#[rustfmt::skip]
const UNIT_WORDS: [&str; 36] = [
    "id", "subject", "subj", "patient", "person", "participant", "user", "student", "pupil", "customer", "client",
    "household", "respondent", "animal", "speaker", "player", "device", "individual", "sujeto", "paciente", "persona",
    "participante", "usuario", "alumno", "estudiante", "cliente", "hogar", "individuo", "pacjent", "osoba",
    "uczestnik", "użytkownik", "uczeń", "klient", "badany", "identyfikator",
];
/// These may stand beside such a word. Any other makes it an attribute, as in "patient age".
const NUMBER_WORDS: [&str; 12] =
    ["id", "no", "nr", "num", "number", "code", "name", "n", "de", "del", "numer", "nombre"];
/// With fewer values a column is a category, and could not fill five folds.
const MIN_GROUPS: usize = 5;
/// Without a telling name it takes more: more than the months of a year.
const MIN_UNNAMED: usize = 13;

/// `rows` must have no gap in the column.
pub fn of(table: &Table, column: &Column, rows: &[usize]) -> Groups {
    // One code such as 12A among numbers makes them all words.
    let as_words = column.kind == Kind::Text || rows.iter().any(|&row| column.values(table).cells[row].is_nan());
    let codes =
        Categories::read(table, column, as_words, rows, usize::MAX).map(|found| found.codes).unwrap_or_default();
    Groups { column: column.name.clone(), codes }
}

pub fn is_gap(table: &Table, column: &Column, row: usize) -> bool {
    column.place.is_some() && is_blank(column.cell(table, row))
}

/// `patientID` and `Patient no.` are two words each.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (sign, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        spaced.extend((sign.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(sign.to_lowercase());
    }
    spaced.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

pub fn is_named_like_one(name: &str) -> bool {
    let words = words(name);
    let is_unit = |word: &String| {
        UNIT_WORDS.contains(&word.as_str()) || word.strip_suffix("id").is_some_and(|stem| UNIT_WORDS.contains(&stem))
    };
    let is_id_of_something = words.first().into_iter().chain(words.last()).any(|word| word == "id");
    is_id_of_something
        || (words.iter().any(is_unit)
            && words.iter().all(|word| is_unit(word) || NUMBER_WORDS.contains(&word.as_str())))
}

/// The first of the `candidates` in which most rows share their value, and that tells things apart by its name,
/// by codes such as P07, or by running through one thing after another.
pub fn suspect<'a>(table: &Table, candidates: impl Iterator<Item = &'a Column>, rows: &[usize]) -> Option<Groups> {
    candidates.filter(|column| matches!(column.kind, Kind::Text | Kind::Number)).find_map(|column| {
        let (is_named, cell) = (is_named_like_one(&column.name), |row: usize| column.cell(table, row));
        let is_code = |&row: &usize| {
            cell(row).starts_with(char::is_alphabetic)
                && cell(row).ends_with(|sign: char| sign.is_ascii_digit())
                && !cell(row).contains(' ')
        };
        let has_codes = column.kind == Kind::Text && rows.iter().all(is_code);
        let runs = || rows.chunk_by(|&a, &b| cell(a) == cell(b));
        // Numbers in runs may be a sorted measurement, unless they count 1, 2, 3.
        let has_runs = 2 * runs().count() <= rows.len()
            && (column.kind == Kind::Text || runs().zip(1..).all(|(run, count)| cell(run[0]).parse() == Ok(count)));
        if !(is_named || has_codes || has_runs) || rows.iter().any(|&row| is_gap(table, column, row)) {
            return None;
        }
        let groups = of(table, column, rows);
        let mut sizes = vec![0; rows.len()];
        groups.codes.iter().for_each(|&code| sizes[code as usize] += 1);
        let (count, sharing) =
            (sizes.iter().filter(|size| **size > 0).count(), sizes.iter().filter(|size| **size > 1).sum::<usize>());
        let is_telling =
            if is_named { count >= MIN_GROUPS } else { count >= MIN_UNNAMED && (has_codes || count == runs().count()) };
        (is_telling && 2 * sharing > rows.len()).then_some(groups)
    })
}
