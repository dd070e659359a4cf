//! The line placed by hand, its handles and its squares.

use lab::figure::{Axis, LineHandles};
use lab::views::compare;
use proptest::prelude::*;

use crate::support::*;

const FIRST_LESSON: &str = "data=study&shuffle=0&test=42";

#[test]
fn its_mse_is_the_mean_of_the_written_squares() {
    let settings = parse_link("a=line:48:1.6&squares=1&split=none&csv=x,y%0A1,41%0A2,38%0A3,57%0A8,80");
    // The residuals are −8.6, −13.2, 4.2 and 19.2.
    assert_close(
        compute_scores(&settings).find("a.train").unwrap().value,
        (73.96 + 174.24 + 17.64 + 368.64) / 4.0,
        "train",
    );
    assert_eq!(compute_body::<compare::Body>(&settings).panels[0].square_mean, "(74 + 174 + 18 + 369) / 4");
}

#[test]
fn the_true_line_has_the_irreducible_error() {
    let scores = compute_scores(&parse_link("a=line:-1:2&intercept=-1&slope=2&noise=0.5&split=kfold"));
    assert_close(scores.find("a.true").unwrap().value, 0.25, "true");
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn no_line_has_a_lower_training_mse_than_least_squares(intercept in 30.0..42.0, slope in 3.0..6.0) {
        let scores = compute_scores(&parse_link(&format!("{FIRST_LESSON}&a=line:{intercept}:{slope}&b=poly:1")));
        prop_assert!(scores.find("a.train").unwrap().value >= scores.find("b.train").unwrap().value);
    }

    #[test]
    fn a_handle_stays_within_a_pixel_of_where_it_is_dropped(
        origin in -1e6..1e6, exponents in [-3..6, -6..9], fractions in [0.0..1.0, 0.0..1.0],
    ) {
        let [x, y] = exponents.map(|exponent| Axis::exact(origin, origin + 10f64.powi(exponent)));
        let (handles, heights) = (LineHandles { x: &x, y: &y }, fractions.map(|fraction| y.denormalize(fraction)));
        for (point, height) in handles.compute_points(handles.create_line(heights)).unwrap().into_iter().zip(heights) {
            prop_assert!((point[1] - height).abs() <= 0.002 * (y.max - y.min), "{point:?} {height}");
        }
    }
}
