//! Queries that SQLite alone would answer wrongly and in silence.

use footnote_protocol::{Language, Problem, TableProblem};
use serde_json::{Value, json};

use crate::{Session, names};

fn orders() -> Session {
    let session = Session::new();
    session.csv(
        "year,month,sold,stock,price,at,placed,shipped,size,version,zip\n\
         1999,1,1,4,$2.50,2024-03-05 09:00,2024-03-01,2024-03-05,\"1,200\",1.1,02134\n\
         2004,6,2,4,$4.00,2024-03-05 15:30,2024-02-27,2024-03-01,900,1.10,10001\n\
         2009,12,4,6,$8.50,2024-03-06 00:00,2024-03-06,2024-03-06,large,2.0,10001\n",
    );
    session
}

/// The first column of the result, with whole reals written as whole numbers.
fn column(session: &Session, sql: &str) -> Value {
    let table = session.query(sql).unwrap_or_else(|problem| panic!("{sql}: {problem}"));
    let plain = |cell: &Value| cell.as_f64().filter(|n| n.fract() == 0.0).map_or(cell.clone(), |n| json!(n as i64));
    session.rows(&table).as_array().unwrap().iter().map(|row| plain(&row[0])).collect()
}

fn check(cases: &[(&str, Value)]) {
    let session = orders();
    for (sql, expected) in cases {
        assert_eq!(column(&session, sql), *expected, "{sql}");
    }
}

fn refused(code: &str, queries: &[&str]) {
    let session = orders();
    for sql in queries {
        assert_eq!(
            session.query(sql).map(|table| session.rows(&table)).map_err(|problem| problem.code()),
            Err(code),
            "{sql}"
        );
    }
}

#[test]
fn a_ratio_or_a_mean_keeps_its_fraction() {
    check(&[
        ("SELECT sum(sold) / sum(stock) FROM t", json!([0.5])),
        ("SELECT sold/stock*100 FROM t LIMIT 2", json!([25, 50])),
        ("SELECT 100 * sold / (SELECT sum(stock) + 2 FROM t) FROM t", json!([6.25, 12.5, 25])),
        ("SELECT sum(sold) / 2 FROM t", json!([3.5])),
        ("SELECT (sold + stock) / 2 FROM t", json!([2.5, 3, 5])),
        ("SELECT round(month / 5, 1) FROM t", json!([0.2, 1.2, 2.4])),
        ("SELECT ceil(month / 5) FROM t", json!([1, 2, 3])),
        ("SELECT avg(sold / 2) * 3 FROM t", json!([3.5])),
        ("SELECT price * (1 + sold / 4) FROM t", json!([3.125, 6, 17])),
        ("SELECT CAST(sold / stock * 100 AS INTEGER) FROM t", json!([25, 50, 66])),
        ("SELECT CAST(sold AS DECIMAL(9, 2)) / 2 FROM t", json!([0.5, 1, 2])),
        ("SELECT count(*) FROM t WHERE sold / stock > 0.4", json!([2])),
        ("WITH s(a, b) AS (SELECT sum(sold), count(*) + 1 FROM t) SELECT a / b FROM s", json!([1.75])),
        ("SELECT printf('%.2f', sold / 8) FROM t LIMIT 1", json!(["0.13"])),
        ("SELECT 7 / 2", json!([3.5])),
        ("; -- first\n; SELECT 7 / 2", json!([3.5])),
        ("SELECT stock / 2 FROM t", json!([2, 2, 3])),
        ("SELECT sold / (stock - 4) FROM t", json!([null, null, 2])),
    ]);
}

#[test]
fn a_bucket_stays_whole() {
    check(&[
        ("SELECT (month + 2) / 3 FROM t", json!([1, 2, 4])),
        ("SELECT (month - 1) / 3 + 1 FROM t", json!([1, 2, 4])),
        ("SELECT 'Q' || ((CAST(strftime('%m', placed) AS INTEGER) + 2) / 3) FROM t", json!(["Q1", "Q1", "Q1"])),
        ("SELECT year / 10 * 10 FROM t", json!([1990, 2000, 2000])),
        ("SELECT 10 * (year / 10) || 's' FROM t WHERE 0", json!([])),
        ("SELECT (floor(year / 10) * 10) || 's' FROM t", json!(["1990s", "2000s", "2000s"])),
        ("SELECT year / 10 FROM t GROUP BY year/10", json!([199, 200])),
        ("SELECT year / 10 AS d FROM t GROUP BY 1", json!([199, 200])),
        ("SELECT d FROM (SELECT year / 10 AS d FROM t) GROUP BY d", json!([199, 200])),
        ("SELECT count(*) FROM t WHERE year / 10 = 200", json!([2])),
        ("SELECT month / 5, month % 5 FROM t", json!([0, 1, 2])),
        ("SELECT year / 100 * 100 FROM t", json!([1900, 2000, 2000])),
        ("SELECT month * 1 FROM t GROUP BY month / 100 * 100 HAVING month = min(month)", json!([1])),
        ("SELECT (2 + month) / 3 FROM t", json!([1, 2, 4])),
        ("SELECT (rowid - 1) * 2 / (SELECT count(*) FROM t) + 1 FROM t", json!([1, 1, 2])),
        ("SELECT sold FROM t WHERE rowid = stock * 6 / 10", json!([2, 4])),
        ("SELECT sum(month) / 5, sum(t.month) - sum(month) / 5 * 5 FROM t", json!([3])),
        ("SELECT year / 600, year / 60 % 10, year % 600 / 60 FROM t", json!([3, 3, 3])),
        ("WITH p(w) AS (SELECT 10) SELECT year / p.w * w FROM t, p", json!([1990, 2000, 2000])),
        ("SELECT year / 100 % 10 FROM t", json!([9, 0, 0])),
        ("SELECT CAST(stock / sold AS INTEGER) FROM t", json!([4, 2, 1])),
        ("SELECT (stock + sold - 1) / sold FROM t", json!([4, 2, 2])),
        ("SELECT sold FROM t ORDER BY sold LIMIT 1 OFFSET (SELECT count(*) FROM t) / 2", json!([2])),
    ]);
}

#[test]
fn an_unclear_division_is_refused_with_both_spellings_and_each_works() {
    let session = orders();
    let Err(Problem::Table(TableProblem::SqlUnclearDivision { division, fraction, whole })) =
        session.query("SELECT month / 5 FROM t")
    else {
        panic!("it was not refused")
    };
    assert_eq!(division, "month / 5");
    assert_eq!(column(&session, &format!("SELECT {fraction} FROM t")), json!([0.2, 1.2, 2.4]));
    assert_eq!(column(&session, &format!("SELECT {whole} FROM t")), json!([0, 1, 2]));
    refused(
        "sql_unclear_division",
        &[
            "SELECT (sold - 1) / 4 FROM t",
            "SELECT sum(month / 5) FROM t",
            "SELECT sum(month) / 100 * 100 FROM t",
            "SELECT month / 100 * 100 FROM t",
            "SELECT 1 FROM t WHERE month / 5 = 1",
            "SELECT month / 100 AS dollars FROM t GROUP BY year, dollars",
            "SELECT 1 FROM t GROUP BY stock / sold",
        ],
    );
}

#[test]
fn text_is_never_taken_for_a_number() {
    let problem = orders().query("SELECT sum(size) FROM t").unwrap_err();
    assert_eq!(problem, Problem::from(TableProblem::SqlNotNumber { column: "size".into(), cell: "1,200".into() }));
    assert!(Language::advise(&problem).contains("“size” as a number, but it holds the text “1,200”"));
    refused(
        "sql_not_number",
        &[
            "SELECT avg(size) FROM t",
            "SELECT size * 2 FROM t",
            "SELECT -size FROM t",
            "SELECT round(size) FROM t",
            "SELECT max(size) FROM t",
            "SELECT size FROM t ORDER BY size",
            "SELECT median(size) FROM t",
            "SELECT CAST(size AS REAL) FROM t",
            "SELECT 1 FROM t WHERE size > 1000",
            "SELECT 1 FROM t WHERE size > '1000'",
            "SELECT 1 FROM t WHERE size BETWEEN 1 AND 1000",
            "SELECT 1 FROM t WHERE size IN (900, 1200)",
            "SELECT sum(s) OVER () FROM (SELECT size AS s FROM t)",
            "SELECT sum(value) FROM json_each('[1, \"two\"]')",
            "SELECT 1 FROM t a JOIN t b ON a.size < b.sold",
        ],
    );
    refused("sql_number_with_text", &["SELECT 1 FROM t WHERE sold = 'TBD'", "SELECT 1 FROM t WHERE year > '1,000'"]);
    check(&[
        ("SELECT sum(replace(size, ',', '')) FROM t WHERE size != 'large'", json!([2100])),
        ("SELECT size FROM t WHERE sold > 1 ORDER BY 1 DESC", json!(["900", "large"])),
        ("SELECT count(*) FROM t WHERE strftime('%Y', placed) = 2024", json!([3])),
        ("SELECT count(*) FROM t HAVING sum(sold) > '5'", json!([3])),
        ("SELECT count(*) FROM t WHERE price > '$3' AND price != '' AND price NOT IN ('TBD', 'N/A')", json!([2])),
        ("SELECT year FROM t WHERE version = 1.10", json!([2004])),
        ("SELECT count(*) FROM t WHERE zip = 10001", json!([2])),
    ]);
}

#[test]
fn either_spelling_of_a_time_compares_rightly() {
    let count = |condition: &str| column(&orders(), &format!("SELECT count(*) FROM t WHERE {condition}"))[0].clone();
    for (condition, expected) in [
        ("at < '2024-03-05 12:00'", 1),
        ("at < '2024-03-05T12:00'", 1),
        ("'2024-03-05 12:00' > at", 1),
        ("at = '2024-03-05 15:30'", 1),
        ("at IN ('2024-03-05 15:30:00', '2024-03-06')", 2),
        ("at BETWEEN '2024-03-05 09:00' AND '2024-03-06'", 3),
        ("at >= datetime('2024-03-06', '-9 hours')", 2),
        ("datetime(at) = at", 3),
        ("at LIKE '2024-03-05 15%'", 1),
        ("shipped >= '2024-03-05 00:00:00'", 2),
        ("shipped < at", 2),
        ("placed >= '2024/3/1'", 2),
        ("placed >= 20240301", 2),
        ("placed >= date('2024-03-14', '-2 weeks')", 2),
        ("CAST(at AS DATE) = '2024-03-05'", 2),
        ("(at, sold) < ('2024-03-05 12:00', 9)", 1),
        ("time(at) > '9:00'", 1),
        ("placed >= '2024-03'", 2),
        ("placed BETWEEN '2024-02-01' AND '2024-02-31'", 1),
    ] {
        assert_eq!(count(condition), expected, "{condition}");
    }
    refused(
        "sql_date_with_text",
        &[
            "SELECT 1 FROM t WHERE placed > '3/1/2024'",
            "SELECT 1 FROM t WHERE at <= '2024-03'",
            "SELECT 1 FROM t WHERE placed LIKE '%/2024'",
        ],
    );

    let session = Session::new();
    session.csv("n,at\n1,2024-03-05T09:00+08:00\n2,2024-03-05T03:00Z\n");
    assert_eq!(column(&session, "SELECT n FROM t ORDER BY at"), json!([1, 2]));
    assert_eq!(column(&session, "SELECT max(at) FROM t"), json!(["2024-03-05T03:00:00Z"]));
    assert_eq!(column(&session, "SELECT n FROM t WHERE at > datetime('2024-03-05T10:00+08:00')"), json!([2]));
    session.csv("n,at\n1,2024-03-01 07:00+08:00\n");
    let local =
        session.answer("SELECT date(at), strftime('%m %H', at), at - '2024-03-01 01:00', strftime('%s', at) FROM t");
    assert_eq!(local, json!([["2024-03-01", "03 07", 0.25, "1709247600"]]));
}

#[test]
fn a_date_function_never_gives_a_gap_in_silence() {
    refused("sql_failed", &["SELECT date(at, 'start of week') FROM t", "SELECT strftime('%b', at) FROM t"]);
    refused("sql_not_date", &["SELECT strftime('%Y', year) FROM t", "SELECT date('3/4/2024')"]);
    check(&[
        ("SELECT strftime('%Y', strftime('%Y-%m', at)) FROM t LIMIT 1", json!(["2024"])),
        ("SELECT date(1709251200000 / 1000, 'unixepoch')", json!(["2024-03-01"])),
        ("SELECT sum(sold) OVER (ORDER BY placed RANGE 3 PRECEDING) FROM t", json!([2, 3, 4])),
    ]);
}

#[test]
fn text_sorts_by_the_values_that_it_spells() {
    let session = Session::new();
    for (least, most) in [
        ("9.7%", "41.7%"),
        ("9:30", "14:00"),
        ("11:00 AM", "2:00 PM"),
        ("2024年9月", "2024年12月"),
        ("Sep 2024", "Oct 2024"),
        ("7", "08"),
    ] {
        let from = format!("FROM (SELECT '{most}' AS v UNION ALL SELECT '{least}')");
        assert_eq!(session.answer(&format!("SELECT min(v), max(v) {from}")), json!([[least, most]]));
        assert_eq!(column(&session, &format!("SELECT v {from} ORDER BY 1")), json!([least, most]));
    }
    check(&[("SELECT max(CASE WHEN sold > 1 THEN sold ELSE '' END) FROM t", json!([4]))]);
}

#[test]
fn numbers_and_dates_in_a_column_of_text_go_by_their_values() {
    let session = Session::new();
    session.csv("n,size,closed\n1,100,25 Mar 2024\n2,20,3 Apr 2024\n3,big,open\n");
    assert_eq!(column(&session, "SELECT n FROM t ORDER BY size"), json!([2, 1, 3]));
    assert_eq!(column(&session, "SELECT n FROM t ORDER BY closed DESC"), json!([2, 1, 3]));
    assert_eq!(column(&session, "SELECT n FROM t WHERE closed != 'open' AND closed > '2024-04-01'"), json!([2]));
    for sql in ["SELECT n FROM t WHERE closed > '2024-04-01'", "SELECT avg(julianday(closed)) FROM t"] {
        assert_eq!(
            session.query(sql),
            Err(TableProblem::SqlNotDate { column: "closed".into(), cell: "open".into() }.into())
        );
    }
}

#[test]
fn one_date_minus_another_is_days() {
    check(&[
        ("SELECT shipped - placed FROM t", json!([4, 3, 0])),
        ("SELECT max(placed) - min(placed) FROM t", json!([8])),
        ("SELECT (at - shipped) * 24 FROM t LIMIT 1", json!([9])),
        ("SELECT '2024-12-31' - placed FROM t LIMIT 1", json!([305])),
        ("SELECT placed - lag(placed) OVER (ORDER BY placed) FROM t", json!([null, 3, 5])),
    ]);
    let queries = ["SELECT placed + 7 FROM t", "SELECT avg(at) FROM t", "SELECT 1 FROM t WHERE placed > 2023"];
    refused("sql_date_as_number", &queries);
}

#[test]
fn remainders_and_rounding_keep_what_sqlite_would_cut() {
    check(&[
        ("SELECT price % 2 FROM t", json!([0.5, 0, 0.5])),
        ("SELECT round(year, -1) FROM t", json!([2000, 2000, 2010])),
    ]);
}

#[test]
fn a_unit_follows_its_values() {
    let session = orders();
    for (expression, unit) in [
        ("sum(price)", Some("$")),
        ("round(avg(price), 2)", Some("$")),
        ("max(price) - min(price)", Some("$")),
        ("median(coalesce(price, 0))", Some("$")),
        ("sum(CASE WHEN sold > 1 THEN price ELSE 0 END)", Some("$")),
        ("sum(price * sold) / count(*)", Some("$")),
        ("(SELECT max(p) FROM (SELECT price AS p FROM t))", Some("$")),
        ("avg(shipped - placed)", Some("days")),
        ("count(price)", None),
        ("price * 7.2", None),
        ("sum(price) / sum(stock)", None),
        ("price / sum(price) OVER ()", None),
        ("price + sold", None),
        ("price > 3", None),
        ("price FROM t UNION ALL SELECT sold", None),
    ] {
        let table = session.query(&format!("SELECT {expression} FROM t")).unwrap();
        assert_eq!(table.columns[0].unit.as_deref(), unit, "{expression}");
    }
    let joined =
        session.query("SELECT *, b.* FROM (SELECT year, price FROM t) JOIN (SELECT year, sold FROM t) b USING (year)");
    let units: Vec<_> = joined.unwrap().columns.into_iter().map(|column| column.unit).collect();
    assert_eq!(units, [None, Some("$".into()), None, None, None]);
}

#[test]
fn the_rest_of_a_query_is_left_as_written() {
    let session = orders();
    let table =
        session.query("/* 比 */ SELECT\"sold\"/stock, (sold)/-- half\nstock AS \"a\"\"b\" FROM t; -- done").unwrap();
    assert_eq!(names(&table), ["\"sold\"/stock", "a\"b"]);
    check(&[
        ("SELECT \"sum(sold) / 2\" FROM (SELECT sum(sold) / 2 FROM t)", json!([3.5])),
        ("SELECT sold / stock FROM t UNION SELECT 2 ORDER BY sold/stock DESC LIMIT 1", json!([2])),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n",
            json!([1, 2, 3]),
        ),
        ("SELECT group_concat(zip, '' ORDER BY at DESC) FILTER (WHERE sold < 4) FROM t", json!(["1000102134"])),
        (
            "SELECT rowid FROM t WHERE (sold, stock) IN (VALUES (2, 4)) AND at IS NOT NULL AND sold > 0 IS TRUE",
            json!([2]),
        ),
        (&format!("SELECT {} FROM t LIMIT 1", ["sold"; 390].join(" + ")), json!([390])),
    ]);
    refused("sql_failed", &[&format!("SELECT {} FROM t", ["sold"; 900].join(" + "))]);
}
