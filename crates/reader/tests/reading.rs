//! One small table, saved and typed in many ways, must always read the same.
#![cfg(not(target_arch = "wasm32"))]

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use reader::*;
use rust_xlsxwriter::{ExcelDateTime, Workbook};

const X: [f64; 4] = [1.5, 2.0, -3.25, 4.0];
const Y: [f64; 4] = [1200.5, 0.0, 7.0, 8.75];
const CLEAN: &str = "größe,cost\n1.5,1200.5\n2,0\n-3.25,7\n4,8.75\n";

fn rows_with(file: impl AsRef<[u8]>, corrections: Corrections) -> Result<Rows, Refusal> {
    read(file.as_ref(), &Request { corrections, ..Request::default() })?.rows
}

fn doubts(file: impl AsRef<[u8]>) -> Vec<Cause> {
    read(file.as_ref(), &Request::default()).unwrap().doubts.iter().map(|doubt| doubt.cause).collect()
}

fn rows(file: impl AsRef<[u8]>) -> Result<Rows, Refusal> {
    rows_with(file, Corrections::default())
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let body = CLEAN.split_once('\n').unwrap().1;
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n\n,,,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "  \t "),
        CLEAN.replace(',', " | "),
        CLEAN.replace(',', ",,"),
        CLEAN.replace("1200.5", " \"1,200.50\"").replace("-3", "−3"),
        CLEAN.replace("1200.5", "\"$1,200.50\"").replace("-3.25", "(3.25)"),
        CLEAN.replace("8.75", "８．７５"),
        european.replace("1200", "1.200"),
        european.replace("1200", "1\u{a0}200"),
        european.replace(';', " "),
        format!("sep=;\n{european}"),
        format!("\u{feff}# made by hand, \"roughly\n# in 2020\n{CLEAN}"),
        format!("Prices, by size\n\nSource:,a shop\n{CLEAN}Total,1216.25\nChecked twice.\n"),
        format!("# größe cost\n{}", body.replace(',', " ")),
        format!("größe,cost\n(cm),(€)\n{body}"),
        format!("A report\n12 34\n\nData: größe cost\n{}", body.replace(',', " ")),
        format!("{CLEAN}NA,1\n2,?\n#N/A,3\n5,\n"),
        "\"größe\" \"cost\"\n\"1\" 1.5 1200.5\n\"2\" 2 0\n\"3\" -3.25 7\n\"4\" 4 8.75".into(),
        ",größe,cost\n0,1.5,1200.5\n1,2,0\n2,-3.25,7\n3,4,8.75".into(),
    ];
    let utf16 = [0xfeff].into_iter().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows = CLEAN.chars().map(|sign| sign as u8).collect();
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        let context = String::from_utf8_lossy(&file);
        let reading = read(&file, &Request::default()).unwrap_or_else(|refusal| panic!("{refusal:?}: {context}"));
        let rows = reading.rows.unwrap_or_else(|refusal| panic!("{refusal:?}: {context}"));
        assert_eq!(
            (&reading.x[0][..], &reading.y[..], &rows.x[..], &rows.y[..]),
            ("größe", "cost", &X[..], &Y[..]),
            "{context}"
        );
        assert_eq!(reading.doubts, [], "{context}");
    }
    assert_eq!(rows(body).unwrap().y, Y);
}

#[test]
fn only_a_gap_in_a_chosen_column_drops_a_row() {
    let reading = read(b"x,y,z\n1,50,\n5,0,NA\n7,,1\n10,50,?\n", &Request::default()).unwrap();
    assert_eq!((reading.rows.unwrap().y, reading.left_out.counts), (vec![50.0, 0.0, 50.0], vec![(Skip::Gap(1), 1)]));
}

#[test]
fn an_ambiguous_column_says_how_it_was_read_and_can_be_read_the_other_way() {
    let file = "x,y\n\"27,3\",25.461\n\"21,5\",28.972\n";
    assert_eq!((rows(file).unwrap().y, doubts(file)), (vec![25461.0, 28972.0], vec![Cause::Decimal { comma: true }]));
    let other = rows_with(file, Corrections { decimal_comma: Some(false), ..Corrections::default() }).unwrap();
    assert_eq!((other.x, other.y), (vec![27.3, 21.5], vec![25.461, 28.972]));

    let clipped = format!("{file}\"20,1\",28.9\n");
    assert_eq!(rows(&clipped).map(|rows| (rows.y[2], doubts(&clipped).len())), Ok((28.9, 1)));
    let other = rows_with(clipped, Corrections { decimal_comma: Some(true), ..Corrections::default() }).unwrap();
    assert_eq!(other.y, [25461.0, 28972.0, 28900.0]);

    let dates = "day,y\n01/02/1970,1\n01/03/1970,2\n";
    assert_eq!(rows(dates).map(|rows| (rows.x, doubts(dates).len())), Ok((vec![31.0, 59.0], 1)));
    assert_eq!(
        rows_with(dates, Corrections { day_first: Some(false), ..Corrections::default() }).unwrap().x,
        [1.0, 2.0]
    );
}

#[test]
fn dates_are_days_since_1970() {
    for [first, second] in [
        ["1970-01-02", "1970-01-31T12:00:00Z"],
        ["2.1.1970", "31.01.1970 12:00"],
        ["1/2/70", "1/31/70 12:00 PM"],
        ["2-Jan-70", "January 31, 1970 12:00"],
    ] {
        let file = format!("when;y\n{first};1\n{second};2\n");
        assert_eq!((rows(&file).unwrap().x, doubts(&file)), (vec![1.0, 30.5], vec![]), "{second}");
    }
}

#[test]
fn faults_are_named() {
    assert_eq!(rows("x,y\n1,2\n\n2,1,5\n7,4,5\n"), Err(Refusal::Ragged { line: 4, cells: 3, expected: 2 }));
    assert_eq!(rows("x,y\n1,2\n\n2,\"1\nmore\n3,4\n5,6\n"), Err(Refusal::UnclosedQuote { line: 4 }));
    assert_eq!(rows(" \n"), Err(Refusal::Empty));

    assert_eq!(rows("Dear reader,\nthis is a letter.\n"), Err(Refusal::NotATable));
    assert_eq!(rows(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(Refusal::NotATable));
}

#[test]
fn limits_hold_exactly() {
    assert_eq!(rows("7,2\n".repeat(MAX_ROWS)).unwrap().y.len(), MAX_ROWS);
    assert_eq!(rows("7,2\n".repeat(MAX_ROWS + 1)), Err(Refusal::TooManyRows));
    let wide = |columns: usize| rows(format!("{}\n", "7,".repeat(columns)).repeat(3)).map(drop);
    assert_eq!(
        [wide(MAX_COLUMNS), wide(MAX_COLUMNS + 1), wide(5000)],
        [Ok(()), Err(Refusal::TooManyColumns), Err(Refusal::TooManyColumns)]
    );
    assert_eq!(rows(vec![b'1'; MAX_BYTES + 1]), Err(Refusal::TooLarge));
}

fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "A cover sheet").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "A title").unwrap().write_row(2, 1, ["day", "cost"]).unwrap();
    let format = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy");
    for (day, cost) in [(2, 1.234), (3, 5.678), (9, 0.1 + 0.2)] {
        sheet.write_with_format(day + 1, 1, ExcelDateTime::from_ymd(1970, 1, day as u8).unwrap(), &format).unwrap();
        sheet.write(day + 1, 2, cost).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_keeps_its_numbers_and_dates() {
    let rows = rows(workbook()).unwrap();
    assert_eq!((rows.x, rows.y, doubts(workbook())), (vec![1.0, 2.0, 8.0], vec![1.234, 5.678, 0.1 + 0.2], vec![]));
}

#[test]
fn a_workbook_that_unpacks_too_large_is_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    let megabyte = vec![b' '; 1 << 20];
    (0..=MAX_UNPACKED_BYTES >> 20).for_each(|_| archive.write_all(&megabyte).unwrap());
    assert_eq!(rows(archive.finish().unwrap().into_inner()), Err(Refusal::UnpacksTooLarge));
}

/// Also that every line is data, the names, or left out for a reason.
fn check_sound(file: &[u8], request: Request) {
    if let Ok(ParsedTable { rows: Ok(rows), x, left_out, names_line, format, doubts, .. }) = read(file, &request) {
        assert_eq!(rows.x.len(), x.len() * rows.y.len());
        if let (Format::Text { separator, .. }, Ok(text)) = (format, str::from_utf8(file))
            && !text.contains('"')
            && !doubts.iter().any(|doubt| doubt.cause == Cause::Sideways { is_turned: true })
        {
            let lines = text
                .split(['\n', '\r'])
                .filter(|line| line.contains(|sign: char| sign != separator && !sign.is_whitespace()));
            assert_eq!(
                rows.count + left_out.lines.len() + usize::from(names_line.is_some()),
                lines.count(),
                "{text:?}"
            );
        }
        assert!(rows.x.iter().chain(&rows.y).all(|value| value.is_finite()));
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_are_read_soundly_or_refused(file in prop::collection::vec(any::<u8>(), 0..300)) {
        check_sound(&file, Request::default());
    }

    #[test]
    fn anything_like_a_table_is_read_soundly_or_refused(
        file in "(([0-9]{1,3}|[-+.,;:/#\"é% e\t]|NA|sep=|2020-01-|Jan ){0,3}[,;\t ]?[0-9,]{0,4}[,\n]){0,30}", header: Option<bool>, classify: Option<bool>,
        sideways: Option<bool>,
    ) {
        check_sound(file.as_bytes(), Request { classify, corrections: Corrections { header, sideways, ..Corrections::default() }, ..Request::default() });
    }

    #[test]
    fn a_damaged_workbook_is_read_soundly_or_refused(place: prop::sample::Index, byte: u8) {
        static WHOLE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(workbook);
        let mut file = WHOLE.clone();
        *place.get_mut(&mut file) = byte;
        check_sound(&file, Request::default());
    }
}

#[test]
fn a_word_that_is_written_in_two_ways_makes_one_class() {
    let file = "x,city\n1,León\n2,Leo\u{301}n\n3,Lugo\n4,Lugo.\n5,León\n6,Ｌｕｇｏ\n";
    let request = reader::Request { y: "city".into(), ..Default::default() };
    assert_eq!(reader::read(file.as_bytes(), &request).unwrap().rows.unwrap().classes, ["León", "Lugo"]);
}
