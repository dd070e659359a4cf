//! The three charts of Curves: their sweeps, sentences and pinned curves.

use lab::figure::Mark;
use lab::i18n::number::round_significant;
use lab::i18n::strip_markup;
use lab::settings::{CurveKind, Key, Setting, Settings};
use lab::view_model::Block;
use lab::views::curves::Body;
use lab::views::luck;

use crate::support::*;

fn format_summary(link: &str) -> String {
    strip_markup(&compute_view(&parse_link(link)).summary.text)
}

fn list_column(settings: &Settings, column: usize) -> Vec<String> {
    compute_body::<Body>(settings).table.rows.iter().map(|row| row.cells[column].content.text.clone()).collect()
}

#[test]
fn double_descent_is_named_only_where_the_error_falls_again() {
    let summary = format_summary("view=curves&data=sine&b=cosine:3");
    assert!(
        summary.contains("falls again") && summary.contains("×10¹¹ at 13") && summary.contains("at 200"),
        "{summary}"
    );
    for (terms, expected) in [(3, 0.124), (200, 0.131)] {
        let actual = compute_scores(&parse_link(&format!("data=sine&b=cosine:{terms}"))).find("b.true").unwrap().value;
        assert!((actual - expected).abs() < 5e-4, "{terms} terms: {actual}");
    }
    // The sweep ends before the threshold, at it, or has no first descent.
    for options in ["n=2000", "to=13", "from=14"] {
        assert!(!format_summary(&format!("view=curves&data=sine&b=cosine:3&{options}")).contains("again"), "{options}");
    }
}

#[test]
fn the_sweep_of_a_penalty_changes_the_fit_at_most_of_its_values() {
    for link in [
        "data=auto&b=poly:1&sweep=ridge",
        "data=auto&b=poly:5&sweep=ridge",
        "data=diabetes&b=poly:1",
        "data=diabetes&b=lasso:1:1",
        "b=lasso:9:0.1",
    ] {
        let body: Body = compute_body(&parse_link(&format!("view=curves&split=kfold&{link}")));
        let errors: Vec<f64> = body.table.rows.iter().map(|row| row.cells[1].content.hook.unwrap().1).collect();
        let moving_count = errors.windows(2).filter(|pair| pair[0] > 1.0005 * pair[1]).count();
        assert!(errors.len() >= 12 && 3 * moving_count >= 2 * (errors.len() - 1), "{link}: {errors:?}");
    }
}

#[test]
fn the_sentence_compares_bias_with_variance() {
    // The variances are NumPy's.
    for (model, variance) in [("poly:1", 0.0126), ("poly:5", 0.135), ("poly:9", 195_000.0)] {
        let link = format!("view=curves&curve=variance&b={model}");
        let summary = format_summary(&link);
        assert!(summary.contains("more variance than bias"), "{summary}");
        assert_close(
            round_significant(compute_scores(&parse_link(&link)).find("b.variance").unwrap().value, 3),
            variance,
            &link,
        );
        assert_eq!(compute_scores(&parse_link(&link)).find("b.bias2").unwrap().value, 0.0);
    }
    assert!(format_summary("view=curves&curve=variance&data=sine&n=60&b=poly:1").contains("more bias² than variance"));
    let describe_section = |link: &str| format!("{:?}", compute_body::<luck::Body>(&parse_link(link)).variance);
    assert!(describe_section("view=luck&b=poly:9&more=variance").contains("Degree 9 has more variance than bias"));
    assert!(describe_section("view=luck&data=walk&n=30&more=variance").contains("100 different series"));
}

#[test]
fn a_pinned_curve_keeps_its_scores_when_the_data_or_the_split_changes() {
    let mut settings = parse_link("view=curves&data=sine&n=40&split=kfold&k=10&state=3&to=6");
    let expected = list_column(&settings, 2);
    settings = settings.apply(Setting::Pins(vec![settings.create_pin()])).unwrap();
    for (key, value) in [(Key::State, "4"), (Key::Split, "loo"), (Key::Seed, "5"), (Key::N, "70")] {
        set_key(&mut settings, key, value);
        let reloaded = parse_link(&settings.to_short_link());
        assert_eq!(list_column(&reloaded, 5), expected, "{key:?}");
        assert_ne!(list_column(&reloaded, 2), expected, "{key:?}");
    }
    // The pinned split would validate on sealed rows.
    set_key(&mut settings, Key::Seal, "1");
    assert!(compute_body::<Body>(&settings).pin_labels.is_empty());
    for pins in ["threeway", "kfold:seal:1", "kfold:k", &["holdout"; 11].join(",")] {
        assert!(Key::Pins.parse(pins).is_err(), "{pins}");
    }
}

#[test]
fn the_range_the_axes_the_shading_and_the_rings_follow_the_link() {
    assert_eq!(list_column(&parse_link("view=curves&from=4&to=1"), 0), ["1", "2", "3", "4"]);
    assert_eq!(list_column(&parse_link("view=curves&to=2&xscale=log"), 0), ["1", "2"]);
    let penalties = list_column(&parse_link("view=curves&b=lasso:5:1&from=0.03&to=0.2"), 0);
    assert_eq!([&penalties[0], &penalties[penalties.len() - 1]], ["0.2", "0.03"]);
    let draw = |link: &str| compute_body::<Body>(&parse_link(link)).main.unwrap().figure.unwrap();
    let (full, plain) = (draw("view=curves"), draw("view=curves&yscale=linear&shading=0&rings=0"));
    for (figure, expected) in [(full, true), (plain, false)] {
        assert_eq!(figure.y.log, expected);
        assert_eq!(figure.marks.iter().any(|mark| matches!(mark, Mark::Boxes { .. })), expected);
        assert_eq!(figure.callouts.iter().any(|callout| callout.text == "best"), expected);
    }
}

#[test]
fn a_released_link_to_the_learning_curves_opens_them_and_keeps_its_scores_by_degree() {
    let mut settings = parse_link("view=curves&more=learning");
    assert_eq!(settings.curves().kind, CurveKind::Learning);
    assert_eq!(
        compute_scores(&settings).find("degree5.true"),
        compute_scores(&parse_link("view=curves")).find("degree5.true")
    );
    assert!(
        matches!(&compute_body::<Body>(&settings).tables[..], [Block::Table(table)] if table.rows[5].degree == Some(5))
    );
    set_key(&mut settings, Key::Curve, "validation");
    assert_eq!(settings.to_short_link(), "view=curves");
}

#[test]
fn more_data_helps_a_model_with_variance_and_not_one_with_bias() {
    assert!(
        format_summary("view=curves&curve=learning&data=sine&n=200&noise=0.1&a=poly:0&b=poly:1")
            .contains("either model")
    );
    assert!(
        format_summary("view=curves&curve=learning&data=sine&n=40&a=line:0:0&b=poly:9")
            .starts_with("More data helps the polynomial.")
    );
}
