//! Which lines are data, and what their cells mean, is decided from the data.
#![cfg(not(target_arch = "wasm32"))]

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use reader::*;

fn reading(file: &str) -> ParsedTable {
    read(file.as_bytes(), &Request::default()).unwrap_or_else(|refusal| panic!("{refusal:?}: {file}"))
}

fn reversing(file: &str, guess: Guess) -> Rows {
    let corrections = Corrections { reversed: vec![guess], ..Corrections::default() };
    read(file.as_bytes(), &Request { corrections, ..Request::default() }).unwrap().rows.unwrap()
}

fn left_out(file: &str) -> Vec<(usize, Skip)> {
    reading(file).left_out.lines.into_iter().map(|(line, reason, _)| (line, reason)).collect()
}

fn x_of(cells: &[&str]) -> Vec<f64> {
    let rows: String = cells.iter().zip(0..).map(|(cell, row)| format!("\n{cell};{}", row * row)).collect();
    reading(&format!("when;y{rows}")).rows.unwrap().x
}

const MARKS: &str = "who,hours,mark\nA,1.5,40\nB,2.5,55\nC,4,61\nD,7,90\n";

#[test]
fn summary_rows_are_known_by_their_numbers() {
    for summary in [
        "合計,15,246",
        "Mittelwert,3.75,61.5",
        ",15,246",
        "Σ,,246",
        "Average,4,62",
        "All,15,246\nGoal,12,300",
        "Медиана,3.25,58\nσ,2.40,20.95",
    ] {
        let lines: Vec<_> = (6..6 + summary.lines().count()).map(|line| (line, Skip::Summary)).collect();
        assert_eq!(left_out(&format!("{MARKS}{summary}")), lines, "{summary}");
    }
    assert_eq!(left_out(&format!("{MARKS}Total,9,70")), []);
    let stale: String = (0..20).map(|row| format!("P{row},{}\n", 50 + row * 7 % 20)).collect();
    assert_eq!(left_out(&format!("who,mark\n{stale}Total,1130")), [(22, Skip::Summary)]);
    assert_eq!(left_out("x,y\n0,0\n1,2\n2,2\n3,4"), []);
    assert_eq!(left_out(&MARKS.replace("mark\n", "mark\nAll,15,246\n")), [(2, Skip::Summary)]);
    let grouped = format!("{MARKS}North,15,246\nE,1,50\nF,2,52\nSouth,3,102\nBoth,18,348");
    assert_eq!(left_out(&grouped), [6, 9, 10].map(|line| (line, Skip::Summary)));
    assert_eq!(reversing(&grouped, Guess::Summary).count, 9);
}

#[test]
fn an_odd_cell_is_a_gap_on_its_line_and_is_named_if_it_held_a_number() {
    for (cell, is_named) in
        [("inf", true), ("1e308", true), ("-1e308", true), ("6O", true), (">60", true), ("5-", true), ("absent", false)]
    {
        let file = MARKS.replace("61", cell);
        assert_eq!(left_out(&file), [(4, Skip::OddCell(2))], "{cell}");
        assert_eq!(reading(&file).doubts.iter().any(|doubt| doubt.cell == cell && doubt.line == 4), is_named, "{cell}");
    }
}

#[test]
fn a_second_table_and_a_ragged_line_are_left_out_with_a_note() {
    let two = format!("{MARKS}\nteacher,years,pay\nX,3,2000\nY,9,2600");
    assert_eq!(left_out(&two), [7, 8, 9].map(|line| (line, Skip::Below)));
    assert_eq!((reading(&two).doubts[0].line, reversing(&two, Guess::End).count), (7, 6));
    let ragged = MARKS.replace("2.5", "2,5");
    assert_eq!((left_out(&ragged), reading(&ragged).doubts[0].cause), (vec![(3, Skip::Ragged)], Cause::Ragged(1)));
}

#[test]
fn what_programs_and_people_put_around_a_table_is_no_row() {
    for file in [
        ",0,1\n0,2.5,7\n1,4,9\n2,5.5,8",
        "x,y,,,\n2.5,7,,slope,0.3\n4,9,,,\n5.5,8,,,",
        "| x | y |\n|---:|---:|\n| 2.5 | 7 |\n| 4 | 9 |\n| 5.5 | 8 |",
    ] {
        let rows = reading(file).rows.unwrap();
        assert_eq!((rows.x, rows.y), (vec![2.5, 4.0, 5.5], vec![7.0, 9.0, 8.0]), "{file}");
    }
}

#[test]
fn a_quoted_cell_may_run_over_lines() {
    let reading = reading("x,y,note\n1,2,\"first, and\nsecond\"\n2,5,ok\n4,7,ok");
    assert_eq!((reading.rows.unwrap().y, reading.doubts), (vec![2.0, 5.0, 7.0], Vec::new()));
}

#[test]
fn periods_and_months_in_three_languages_are_their_first_day() {
    for cells in [
        ["1971M01", "1971M04"],
        ["1971-Q1", "1971Q2"],
        ["T1 1971", "2 kw. 1971"],
        ["Jan-71", "abr-71"],
        ["01/1971", "04/1971"],
        ["01.1971", "04.1971"],
        ["19710101", "19710401"],
        ["Friday, January 1, 1971", "01.04.1971 r."],
        ["styczeń 1971", "1 kwietnia 1971 r."],
        ["1 de enero de 1971", "April 1971"],
    ] {
        assert_eq!(x_of(&cells), [365.0, 455.0], "{cells:?}");
    }
    assert_eq!(x_of(&["8:30", "1:15 PM"]), [8.5, 13.25]);
    assert_eq!(x_of(&["21:00", "22:00", "23:00", "0:00", "1:30"]), [21.0, 22.0, 23.0, 24.0, 25.5]);
    // 1 January of 1948, 1950 and 1952.
    assert_eq!(x_of(&["1/1/48", "1/1/50", "1/1/52"]), [-8036.0, -7305.0, -6575.0]);
}

#[test]
fn school_years_are_their_first_year_and_amounts_are_no_dates() {
    for cells in
        [["2010/11", "2011/12", "2012/13"], ["2010-11", "2011-12", "2012-13"], ["2010–2011", "2011/2012", "2012"]]
    {
        assert_eq!(x_of(&cells), [2010.0, 2011.0, 2012.0], "{cells:?}");
    }
    // The first days of October, November and December 2010.
    assert_eq!(x_of(&["2010-10", "2010-11", "2010-12"]), [14_883.0, 14_914.0, 14_944.0]);
    assert_eq!(x_of(&["19991231", "20004000", "20101010"]), [19_991_231.0, 20_004_000.0, 20_101_010.0]);
    let exported = format!("day,y,{ROLE_COLUMN}\n20240131,1,train\n20240201,2,train\n20240202,4,test");
    assert_eq!(reading(&exported).rows.unwrap().x, [20_240_131.0, 20_240_201.0, 20_240_202.0]);
}

#[test]
fn a_sideways_table_reads_as_the_upright_one_and_says_so() {
    let turned = [Cause::Sideways { is_turned: true }];
    for file in [
        "hours,1.5,2.5,4,7\nmark,40,55,61,90",
        "Marks, term 2\n\nhours:,1.5,2.5,4,7\nmark:,40,55,61,90\nSource: the register",
        "hours 1.5 2.5 4 7\nmark 40 55 61 90",
        "hours = 1.5 2.5 4 7\nmark: 40 55 61 90",
        "hours: 1.5, 2.5, 4, 7\nmark = 40, 55, 61, 90",
        "| hours | 1.5 | 2.5 | 4 | 7 |\n|---|---|---|---|---|\n| mark | 40 | 55 | 61 | 90 |",
        "who;A;B;C;D\nhours;1,5;2,5;4;7\nmark;40;55;61;90",
    ] {
        let (found, upright) = (reading(file), reading(MARKS));
        assert_eq!(found.doubts.iter().map(|doubt| doubt.cause).collect::<Vec<_>>(), turned, "{file}");
        let columns = |reading: ParsedTable| (reading.x, reading.y, reading.rows.map(|rows| (rows.x, rows.y)));
        assert_eq!(columns(found), columns(upright), "{file}");
    }
}

#[test]
fn a_sideways_table_keeps_its_pairs_whatever_its_names_are() {
    for file in ["Hours studied 1 2 4 8\nMark 38 47 52 49", "\t1\t2\t4\t8\nMark\t38\t47\t52\t49"] {
        let rows = reading(file).rows.unwrap();
        assert_eq!((rows.x, rows.y), (vec![1.0, 2.0, 4.0, 8.0], vec![38.0, 47.0, 52.0, 49.0]), "{file}");
    }
    let short = read(b"x 1 2 4 8 9\ny 38 47 52 49", &Request::default());
    assert_eq!(short, Err(Refusal::Ragged { line: 2, cells: 5, expected: 6 }));
}

#[test]
fn a_mistyped_compact_date_is_named_and_student_numbers_are_no_dates() {
    let rows: String = (1..=9).map(|day| format!("\n2024020{day},{},{}", day % 4, day * day)).collect();
    assert_eq!(reading(&format!("student_id,hours,mark{rows}")).x, ["hours"]);
    let mistyped = reading(&format!("day,hours,mark{rows}").replace("20240209", "20240230"));
    // 1 February 2024.
    assert_eq!((mistyped.rows.unwrap().x[0], &mistyped.doubts[0].cell[..]), (19_754.0, "20240230"));
}

#[test]
fn a_wide_table_that_reads_both_ways_stays_upright_until_the_user_turns_it() {
    let file = "land,2019,2020,2021,2022,2023\nA,1.5,2,3,4,6\nB,5,7,8,9,9\nC,3,1,2,2,4";
    let found = reading(file);
    assert_eq!(
        (found.doubts[0].cause, found.rows.unwrap().x),
        (Cause::Sideways { is_turned: false }, vec![1.5, 5.0, 3.0])
    );
    let corrections = Corrections { sideways: Some(true), ..Corrections::default() };
    let rows = read(file.as_bytes(), &Request { corrections, ..Request::default() }).unwrap().rows.unwrap();
    assert_eq!((rows.x[0], rows.y), (2019.0, vec![1.5, 2.0, 3.0, 4.0, 6.0]));
    assert_eq!(reading("who,age,town,pay,job\nA,30,Lugo,2000,cook\nB,41,León,2600,vet").doubts, []);
}

#[test]
fn a_target_by_name_takes_every_usable_column() {
    for target in ["target", "Clase", "wynik"] {
        let rows: String = (0..30)
            .map(|row| {
                format!("\n{},P{row},{},{},7,{}", 9 - row % 2 + 100 * row, row % 7, ["a", "b"][row % 2], row % 3)
            })
            .collect();
        let reading = reading(&format!("user_id,name,age,group,same,{target}{rows}"));
        assert_eq!((reading.x, &reading.y[..]), (vec!["age".to_owned(), "group".into()], target));
        assert_eq!(reading.rows.unwrap().classes, ["0", "1", "2"]);
    }
}

#[test]
fn tables_of_words_alone_and_of_one_column_can_be_modelled() {
    let words = reading("sky,wind,play\nsun,weak,no\nsun,strong,no\nrain,weak,yes\nrain,strong,no\nsun,weak,yes");
    assert_eq!((words.x, &words.y[..]), (vec!["sky".to_owned(), "wind".into()], "play"));
    let list = reading("sales\n5\n9\n4");
    assert_eq!((list.rows.unwrap().x, list.doubts[0].cause), (vec![1.0, 2.0, 3.0], Cause::RowOrder));
}

#[test]
fn the_limit_on_categories_holds_exactly_and_names_its_column() {
    let with = |kinds: usize| {
        let rows: String = (0..200).map(|row| format!("\nt{},{row}", row % kinds)).collect();
        let request = Request { x: vec!["town".into()], y: "y".into(), ..Request::default() };
        read(format!("town,y{rows}").as_bytes(), &request).unwrap().rows.map(|rows| rows.categories[0].len())
    };
    assert_eq!(with(MAX_CATEGORIES), Ok(MAX_CATEGORIES));
    assert_eq!(with(MAX_CATEGORIES + 1), Err(Refusal::TooManyCategories { column: "town".into() }));
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_saved_in_another_way_never_differs_silently(
        rows in prop::collection::vec((100..9999_u32, 100..9999_u32, 0..3_usize), 6..30), decimals in 0..4_usize,
        (separator, mark) in select(vec![(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", "."), ("|", "."), (" ", "."), (",", ",")]),
        quotes_all: bool, label in select(vec!["", "yes", "Smith, J", "1;2"]), above in select(vec!["", "Marks, term 2\n\n", "# saved 2024-01-05\n", "Class 3b\n"]),
        below in select(vec!["", "\nSource: the register", "\n\n\n"]), ending in select(vec!["\n", "\r\n", "\r", "\r\r\n"]), has_total: bool,
    ) {
        let number = |value: u32| format!("{:.decimals$}", f64::from(value) / 10_f64.powi(decimals as i32));
        let line = |cells: [String; 3]| {
            let quoted = |cell: &String| if quotes_all || cell.contains(separator) || (separator == " " && cell.contains(';')) { format!("\"{cell}\"") } else { cell.clone() };
            cells[usize::from(label.is_empty())..].iter().map(quoted).collect::<Vec<_>>().join(separator)
        };
        let row = |name: String, x: u32, y: u32| line([name, number(x).replace('.', mark), number(y).replace('.', mark)]);
        let mut lines = vec![line(["note", "hours", "mark"].map(String::from))];
        lines.extend(rows.iter().map(|&(x, y, kind)| row(format!("{label}{}", "x".repeat(kind)), x, y)));
        lines.extend(has_total.then(|| row("Razem".into(), rows.iter().map(|row| row.0).sum(), rows.iter().map(|row| row.1).sum())));
        let file = format!("{above}{}{below}", lines.join("\n")).replace('\n', ending);

        // A column that never varies is no default.
        prop_assume!(rows[0].0 != rows[1].0);
        let found = reading(&file);
        let expected: (Vec<f64>, Vec<f64>) = rows.iter().map(|&(x, y, _)| (number(x).parse::<f64>().unwrap(), number(y).parse::<f64>().unwrap())).unzip();
        let read = found.rows.map(|rows| (rows.x, rows.y));
        let is_ambiguous = found.doubts.iter().any(|doubt| matches!(doubt.cause, Cause::Decimal { .. } | Cause::NamesBelow));
        prop_assert!(read == Ok(expected) || is_ambiguous, "{file:?}: {:?} {:?}", found.left_out, found.format);
    }
}
