use fastrand::Rng;
use footnote_charts::{Request, summary, svg};
use footnote_protocol::chart::{Axis, Chart, ChartKind, ChartKind::*, Scale, Series};
use serde_json::{Value, json};

use crate::{build, column, request, split};

const KINDS: [ChartKind; 8] = [Line, Bar, StackedBar, Area, Scatter, Histogram, Pie, Heatmap];
const WORDS: [&str; 7] = ["", "a", "上海市浦东新区", "</text><script>", "\"'&amp;]]>", "\0\u{1b}\u{FFFF}", "a\nb"];
const NUMBERS: [f64; 12] =
    [0.0, -0.0, 1.0, 1.0 + f64::EPSILON, 2024.0, 1e-300, 5e-324, 1e18, f64::MAX, f64::MIN, f64::NAN, f64::INFINITY];

/// Every piece of text, after checking that the document is sound.
fn texts(chart: &Chart) -> Vec<String> {
    let svg = svg(chart);
    assert!(svg.starts_with("<svg"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    for node in document.descendants().filter(|node| node.is_element()) {
        assert!(["svg", "title", "text", "rect", "path", "circle"].contains(&node.tag_name().name()));
        assert!(node.attributes().all(|a| !a.value().contains("NaN") && !a.value().contains("inf")), "{chart:?}");
    }
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text().map(Into::into))
        .collect()
}

fn assert_shows(request: &Request, rows: Value, expected: &[&str]) {
    let texts = texts(&build(request, rows).unwrap());
    assert!(expected.iter().all(|text| texts.iter().any(|shown| shown == text)), "{texts:?}");
}

#[test]
fn text_is_escaped_and_control_characters_are_dropped() {
    let request = Request { title: Some("<b>R&D\u{7}</b>".into()), ..split(Bar) };
    assert_shows(&request, json!([["<i>\0", 1, "\"a\""]]), &["<b>R&D</b>", "<i>", "\"a\""]);
}

#[test]
fn ticks_are_round_and_only_years_lack_separators() {
    let mut line = request(Line, &["y"]);
    line.y[0].unit = Some("¥".into());
    assert_shows(&line, json!([[2022, 1100], [2024, 2300]]), &["2023", "2,000", "y (¥)"]);
    assert_shows(&line, json!([["2024-01", 0.1], ["2024-03", 0.7]]), &["2024-02", "0.3"]);
    assert_shows(&line, json!([["2023-12-30", 1], ["2024-01-02", 1]]), &["12-31", "2023", "01-01", "2024"]);
    assert_shows(&Request { log: true, ..line }, json!([[1, 2], [2, 90_000]]), &["1", "100", "10,000"]);
}

#[test]
fn long_categories_are_wrapped_and_not_cut() {
    let rows =
        json!([["United States of America", 1], ["新疆维吾尔自治区乌鲁木齐市天山区", 2], ["c", 3], ["d", 4], ["e", 5]]);
    assert_shows(&request(Bar, &["y"]), rows, &["United States of", "America", "新疆维吾尔自治区乌鲁木", "齐市天山区"]);
}

#[test]
fn a_line_is_broken_at_a_gap() {
    let chart = build(&request(Line, &["y"]), json!([[1, 1], [2, 2], [3, null], [4, 1], [5, 2]])).unwrap();
    assert_eq!(svg(&chart).matches(r##"stroke="#0072B2""##).count(), 2);
}

fn number(rng: &mut Rng) -> f64 {
    if rng.u8(..4) == 0 { rng.choice(NUMBERS).unwrap() } else { (rng.f64() - 0.1) * 10f64.powi(rng.i32(-3..13)) }
}

fn word(rng: &mut Rng) -> String {
    rng.choice(WORDS).unwrap().repeat(rng.usize(1..9))
}

#[test]
fn any_table_is_refused_or_drawn_well_formed() {
    let mut drawn = 0;
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let mut request = request(rng.choice(KINDS).unwrap(), &[&word(rng)]);
        (request.log, request.series) = (rng.u8(..5) == 0, rng.bool().then(|| column(&word(rng))));
        let x: fn(&mut Rng) -> Value = match rng.u8(..3) {
            0 => |rng| json!(number(rng)),
            1 => |rng| json!(word(rng)),
            _ => |rng| json!(format!("{:04}-{:02}", rng.u16(..10_000), rng.u8(1..13))),
        };
        let rows = (0..rng.usize(..10)).map(|_| json!([x(rng), number(rng), word(rng)])).collect();
        if let Ok(chart) = build(&request, rows) {
            texts(&chart);
            drawn += 1;
        }
    }
    assert!(drawn > 400, "{drawn}");
}

#[test]
fn any_chart_is_drawn_well_formed() {
    let axis = |rng: &mut Rng| Axis {
        label: word(rng),
        unit: rng.bool().then(|| word(rng)),
        scale: rng.choice([Scale::Category, Scale::Time, Scale::Linear, Scale::Log]).unwrap(),
        categories: (0..rng.usize(..5)).map(|_| word(rng)).collect(),
    };
    let series = |rng: &mut Rng| Series {
        name: word(rng),
        points: (0..rng.usize(..4)).map(|_| (number(rng), rng.bool().then(|| number(rng)))).collect(),
    };
    for seed in 0..4000 {
        let rng = &mut Rng::with_seed(seed);
        let chart = Chart {
            kind: rng.choice(KINDS).unwrap(),
            title: word(rng),
            table: word(rng),
            x: axis(rng),
            y: axis(rng),
            series: (0..rng.choice([0, 1, 1, 2, 14]).unwrap()).map(|_| series(rng)).collect(),
            bin_width: rng.bool().then(|| number(rng)),
        };
        texts(&chart);
        assert_eq!(summary(&chart).lines().count(), 2);
    }
}

#[test]
fn a_chart_is_fit_to_print() {
    use footnote_protocol::table::{Column, ColumnKind};
    use serde_json::json;

    let chart = |kind, y: &str, title: &str, rows: Vec<Vec<serde_json::Value>>| {
        let column = |name: &str, kind| Column { name: name.into(), kind, unit: None, meaning: String::new() };
        let (x, y) = (column("x", ColumnKind::Text), vec![column(y, ColumnKind::Real)]);
        let request = footnote_charts::Request {
            kind,
            table: "t".into(),
            title: Some(title.into()),
            x,
            y,
            series: None,
            log: false,
        };
        footnote_charts::svg(&footnote_charts::build(&request, &rows).unwrap())
    };
    let names: Vec<String> = (0..60).map(|number| format!("The parish of Harrowmere number {number}")).collect();
    let title = format!("{}and its end", "A very long title ".repeat(8));
    let bars = chart(
        ChartKind::Bar,
        "market_share",
        &title,
        names.iter().map(|name| vec![json!(name), json!(0.07)]).collect(),
    );
    assert!(names.iter().all(|name| bars.contains(&format!(">{name}<"))) && bars.contains("its end</text>"));
    assert!(bars.contains(">7%<"), "{bars}");

    let mondays = (0..12).map(|week| jiff::civil::date(2024, 1, 1) + jiff::Span::new().weeks(week));
    let line = chart(
        ChartKind::Line,
        "share_price",
        "Weekly",
        mondays.map(|day| vec![json!(day.to_string()), json!(0.5)]).collect(),
    );
    assert!([">01-01<", ">01-15<", ">01-29<"].iter().all(|tick| line.contains(tick)) && !line.contains("%<"), "{line}");
}
