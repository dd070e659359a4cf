//! What the page asks of the reader, and what it gets back.

use serde::{Deserialize, Serialize};

pub const MAX_BYTES: usize = 20 << 20;
pub const MAX_ROWS: usize = 200_000;
pub const MAX_COLUMNS: usize = 200;
pub const MAX_UNPACKED_BYTES: u64 = 150 << 20;
pub const MAX_CLASSES: usize = 10;
pub const MAX_FEATURES: usize = 32;
/// In all the features of words together. Each becomes a column of its own in every fit.
pub const MAX_CATEGORIES: usize = 60;
/// Squares of larger numbers, summed over many rows, would overflow.
pub const LARGEST_NUMBER: f64 = 1e100;

/// The name of the column that counts the rows, unless the file has one of that name.
pub const ROW_ORDER: &str = "#";
/// Starts the name of the exported column that holds roles fixed by editing. The strategy's name follows.
pub const PINNED_COLUMN: &str = "pinned_";
/// In an exported file, the columns before this one are the features and then the target.
pub const ROLE_COLUMN: &str = "holdout_role";
/// The numbers that may be years.
pub const YEARS: std::ops::Range<u16> = 1500..2200;

/// The exported column that numbers the groups which the split kept together.
pub const GROUP_COLUMN: &str = "holdout_group";
/// The exported column with the index of each row's class, where the classes are not in the order of their names.
pub const CLASS_COLUMN: &str = "holdout_class";
/// The exported column that says how a contest cross-validates its labelled rows.
pub const CONTEST_COLUMN: &str = "holdout_contest";
/// Starts the names of the exported columns that mark wrong classes, where those of numbers are residuals.
pub const WRONG_COLUMN: &str = "wrong_";

/// Whatever is left empty, the reader decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub x: Vec<String>,
    pub y: String,
    pub classify: Option<bool>,
    /// Whether a row with a gap in a feature is kept.
    pub fill_gaps: bool,
    /// The column whose equal values stay together.
    pub group: String,
    pub corrections: Corrections,
}

/// What the user has said about how the file is to be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corrections {
    pub sheet: String,
    /// Whether each line is a variable, with its name first.
    pub sideways: Option<bool>,
    pub header: Option<bool>,
    /// The line that holds the columns' names.
    pub names_line: Option<usize>,
    /// For numbers such as 1,234, which can be read either way.
    pub decimal_comma: Option<bool>,
    /// For dates such as 01/02/2024.
    pub day_first: Option<bool>,
    /// Columns to read as words, and as numbers, whatever they look like.
    pub words: Vec<String>,
    pub numbers: Vec<String>,
    pub reversed: Vec<Guess>,
}

/// A decision of the reader's that the user can reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guess {
    /// A row that sums up the others is no observation.
    Summary,
    /// A quotation mark that would swallow rows is a slip.
    Quotes,
    /// Other names further down start another table.
    End,
    /// Among percentages, 0.5 means 50%.
    Percent,
    /// A far-off value such as −999 is a number.
    Codes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParsedTable {
    pub format: Format,
    pub names_line: Option<usize>,
    /// The numbers and the starts of the file's first lines.
    pub top_lines: Vec<(usize, String)>,
    pub columns: Vec<(String, Kind)>,
    pub preview: Vec<Vec<String>>,
    /// The columns that make sense as features.
    pub usable: Vec<String>,
    /// The columns used: those asked for, or else sensible ones.
    pub x: Vec<String>,
    pub y: String,
    /// The columns that were asked for and are not there.
    pub missing: Vec<String>,
    pub left_out: LeftOut,
    pub doubts: Vec<ParseWarning>,
    /// Other columns may work where these do not.
    pub rows: Result<Rows, Refusal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// A space stands for any run of spaces and tabs.
    Text { separator: char, encoding: String },
    /// `sheets` has every sheet's name, and whether it is hidden.
    Workbook { sheet: String, sheets: Vec<(String, bool)> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Number,
    /// Read as days since 1970.
    Date,
    /// A time of day, read as hours.
    Time,
    Text,
    /// Not in the file: the rows' order, from 1.
    Order,
}

/// Every line that is neither blank, nor the names, nor a row in use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub counts: Vec<(Skip, usize)>,
    /// The first of them: the line's number, the reason, and how the line starts.
    pub lines: Vec<(usize, Skip, String)>,
}

/// Why a line is left out. A column goes by its position in [`ParsedTable::columns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skip {
    Above,
    Below,
    Note,
    Units,
    RepeatedNames,
    Summary,
    Ragged,
    Gap(usize),
    OddCell(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub count: usize,
    /// Row after row. Words are positions in `categories`, and a gap among numbers is NaN.
    #[serde(with = "as_bytes")]
    pub x: Vec<f64>,
    /// Numbers, or positions in `classes`.
    #[serde(with = "as_bytes")]
    pub y: Vec<f64>,
    /// In sorted order; empty for a numeric target.
    pub classes: Vec<String>,
    /// The same for each feature. A gap is the last category, and has no name.
    pub categories: Vec<Vec<String>>,
    /// Rows with a target and a gap in a feature, whether or not they are kept.
    pub incomplete: usize,
    pub keeps_incomplete: bool,
    pub decimal_comma: bool,
    pub pinned: Option<Pinned>,
    /// Those of the column that was asked for, or else of an unused one that looks like a repeated identifier.
    pub groups: Option<Groups>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Groups {
    pub column: String,
    /// Each row's place among the column's sorted values.
    #[serde(with = "as_bytes")]
    pub codes: Vec<f64>,
}

/// A reading that could be wrong. `cell` is an example, and may be a whole line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParseWarning {
    pub cause: Cause,
    pub line: usize,
    pub column: String,
    pub cell: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Decimal {
        comma: bool,
    },
    Date {
        day_first: bool,
    },
    Guess {
        guess: Guess,
        is_reversed: bool,
    },
    /// The lines could be the variables, and the columns the rows.
    Sideways {
        is_turned: bool,
    },
    /// The line taken for the names could be data.
    NamesLikeData,
    /// The line is like a row, and lies above the names.
    RowsAbove,
    /// The line was taken for units, but could be the names under a title.
    NamesBelow,
    /// The workbook has another table, on the sheet named in `cell`.
    OtherSheet,
    /// So many cells among numbers are not quite numbers.
    OddCells(usize),
    /// So many lines have another number of cells than the table.
    Ragged(usize),
    /// No column could serve as x.
    RowOrder,
}

impl ParseWarning {
    pub(crate) fn on_line(cause: Cause, line: usize, cell: String) -> Self {
        Self { cause, line, column: String::new(), cell }
    }
}

/// The roles in a file that Holdout exported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinned {
    pub strategy: String,
    /// (row, the round that holds it out, from 1); round 0 is the final test.
    pub held: Vec<(u32, u32)>,
    /// Whether the final test was sealed, so that the file lacks its targets. They then read as 0.
    pub is_test_blank: bool,
    /// The value of [`CONTEST_COLUMN`], such as `kfold:42`.
    pub contest: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Empty,
    TooLarge,
    TooManyRows,
    TooManyColumns,
    UnpacksTooLarge,
    NotATable,
    BadWorkbook,
    NoSuchSheet { sheet: String },
    UnclosedQuote { line: usize },
    Ragged { line: usize, cells: usize, expected: usize },
    NoColumnsToUse,
    TooManyClasses { column: String },
    TooManyCategories { column: String },
    TooFewRows { rows: usize },
}

/// Millions of numbers cross as one block, since decoding them one by one would stall the page.
mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(numbers)
    }

    fn numbers(bytes: &[u8]) -> Vec<f64> {
        bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect()
    }
}
