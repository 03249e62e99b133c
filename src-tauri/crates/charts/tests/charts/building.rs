use footnote_charts::{Request, summary};
use footnote_protocol::chart::{ChartKind::*, Scale};
use footnote_protocol::table::ColumnKind;
use footnote_protocol::{Problem, TableProblem};
use serde_json::{Value, json};

use crate::{build, request, split};

#[test]
fn dates_are_sorted_on_a_time_axis_and_gaps_stay() {
    let rows = json!([["1970-01-03", 2], ["1970-01", 1], ["1970-01-02T12:00:00", null]]);
    let chart = build(&request(Line, &["日照"]), rows).unwrap();
    assert_eq!(chart.x.scale, Scale::Time);
    assert_eq!(chart.series[0].points, [(0.0, Some(1.0)), (129_600_000.0, None), (172_800_000.0, Some(2.0))]);
    assert_eq!(
        summary(&chart),
        "Drew a line chart, “日照 · x”, from the table sales. Series: “日照”.\n\
         “x” runs from 1970-01-01 to 1970-01-03: 2 points, 1 gap."
    );
}

#[test]
fn a_time_keeps_the_clock_it_was_written_in() {
    let rows = json!([["1970-01-01 00:01", 1], ["1970-01-01T00:02:00Z", 1], ["1970-01-01T00:03:00+08:00", 1]]);
    let chart = build(&request(Line, &["y"]), rows).unwrap();
    assert_eq!(chart.series[0].points, [(6e4, Some(1.0)), (12e4, Some(1.0)), (18e4, Some(1.0))]);
}

#[test]
fn times_with_zones_are_put_on_the_clock_of_the_first() {
    let rows = json!([["1970-01-01T01:30:00+02:00", 1], ["1970-01-01T01:30:00+01:00", 2], ["1970-01-01T00:00:00Z", 3]]);
    let hours = |hours: f64| hours * 3.6e6;
    let points = [(hours(1.5), Some(1.0)), (hours(2.0), Some(3.0)), (hours(2.5), Some(2.0))];
    assert_eq!(build(&request(Line, &["y"]), rows).unwrap().series[0].points, points);
}

#[test]
fn categories_keep_their_order_and_an_absent_one_is_a_gap() {
    let chart = build(&split(Line), json!([["Q2", 1, "N"], ["Q1", 2, "N"], ["Q1", 3, "S"]])).unwrap();
    assert_eq!(chart.x.categories, ["Q2", "Q1"]);
    assert_eq!(chart.series[1].name, "S");
    assert_eq!(chart.series[1].points, [(0.0, None), (1.0, Some(3.0))]);
}

#[test]
fn a_scatter_takes_repeats_and_counts_a_missing_x_as_a_gap() {
    let chart = build(&request(Scatter, &["y"]), json!([[5, 1], [5, 2], [null, 3]])).unwrap();
    assert!(summary(&chart).ends_with("from 5 to 5: 2 points, 1 gap."));
}

#[test]
fn a_unit_reaches_the_axis_only_when_all_columns_share_it() {
    for (second, expected, name) in [("h", Some("h"), "b"), ("mm", None, "b (mm)")] {
        let mut request = request(Bar, &["a", "b"]);
        request.y[0].unit = Some("h".into());
        request.y[1].unit = Some(second.into());
        let chart = build(&request, json!([[2024, 1, 2]])).unwrap();
        assert_eq!((chart.y.unit.as_deref(), &*chart.series[1].name), (expected, name));
        request.kind = StackedBar;
        assert_eq!(build(&request, json!([[2024, 1, 2]])).is_ok(), expected.is_some());
    }
}

#[test]
fn a_value_on_the_edge_of_a_bin_starts_it() {
    let chart = build(&request(Histogram, &[]), json!([[0.0], [0.3], [0.3], [0.5], [null]])).unwrap();
    assert_eq!((chart.bin_width, chart.y.label.as_str()), (Some(0.1), ""));
    assert_eq!(chart.series[0].points[3], (0.3, Some(2.0)));
    assert!(summary(&chart).contains("from 0 to 0.6: 4 values in 6 bins"));
}

#[test]
fn a_histogram_of_text_bins_the_first_y() {
    assert_eq!(build(&request(Histogram, &["age"]), json!([["Ann", 31], ["Bo", 47]])).unwrap().x.label, "age");
}

#[test]
fn a_heat_map_takes_its_rows_in_three_ways() {
    let mut text_first = request(Heatmap, &["region", "y"]);
    text_first.y[0].kind = ColumnKind::Text;
    let expected = build(&request(Heatmap, &["N", "S"]), json!([["Q1", 1, 2]])).unwrap().series;
    assert_eq!(build(&split(Heatmap), json!([["Q1", 1, "N"], ["Q1", 2, "S"]])).unwrap().series, expected);
    assert_eq!(build(&text_first, json!([["Q1", "N", 1], ["Q1", "S", 2]])).unwrap().series, expected);
}

#[test]
fn unfit_rows_are_refused_with_advice() {
    let check = |request: Request, rows, advice| match build(&request, rows) {
        Err(Problem::Table(TableProblem::ChartUnfit { detail })) => assert!(detail.contains(advice), "{detail}"),
        other => panic!("{other:?}"),
    };
    for kind in [Bar, StackedBar, Pie, Heatmap, Line, Area] {
        check(request(kind, &["y"]), json!([[1, 1], [2, 1], [1, 2]]), "GROUP BY");
    }
    check(request(Pie, &["y"]), json!([["a", 2], ["b", -1]]), "use bar");
    check(Request { log: true, ..request(Line, &["y"]) }, json!([[1, 0]]), "leave log out");
    check(request(Line, &["y"]), json!([[1, 1], [null, 2]]), "IS NOT NULL");
    check(request(Line, &["y"]), json!([[1, 1], [2, "many"]]), "“many”");
    check(request(Line, &["y"]), json!([]), "no rows");
    let words = build(&request(Bar, &["y"]), json!([["a", "b"]]));
    assert_eq!(words, Err(TableProblem::ChartNeedsNumbers { column: "y".into() }.into()));
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    for (request, what, limit) in [
        (request(Line, &["y"]), "points", 20_000),
        (request(Bar, &["y"]), "categories", 200),
        (request(Pie, &["y"]), "slices", 12),
        (split(Line), "series", 12),
        (split(Heatmap), "rows", 60),
    ] {
        let rows = |count| (0..count).map(|n| json!([n, 1, n])).collect::<Value>();
        assert!(build(&request, rows(limit)).is_ok());
        assert_eq!(
            build(&request, rows(limit + 1)),
            Err(TableProblem::ChartTooLarge { what: what.into(), limit }.into())
        );
    }
}
