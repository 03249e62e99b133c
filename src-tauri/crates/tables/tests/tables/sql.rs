use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footnote_protocol::table::ColumnKind::{Date, Integer, Real};
use footnote_protocol::table::TableNote;
use footnote_protocol::{Problem, TableProblem};
use serde_json::json;

use crate::Session;

const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

fn sales() -> Session {
    let session = Session::new();
    session.csv("day,x,y\n2024-01-01,$1,2\n2024-01-02,$2,4\n2024-01-03,,5\n2024-01-04,$6,12");
    session
}

#[test]
fn a_result_is_a_typed_table() {
    let session = sales();
    let table = session.query("SELECT date(day, '+1 day'), x AS price, y / 2.0 FROM t; -- done").unwrap();
    let columns: Vec<_> = table.columns.iter().map(|column| (column.kind, column.unit.as_deref())).collect();
    assert_eq!((&*table.name, columns), ("result_1", vec![(Date, None), (Integer, Some("$")), (Real, None)]));
    let empty = session.query("SELECT price FROM result_1 WHERE 0").unwrap();
    assert_eq!((&*empty.name, empty.row_count, empty.columns[0].kind), ("result_2", 0, Integer));
    assert_eq!(Session::new().answer("SELECT 1, 1, value FROM json_each('[7]')"), json!([[1, 1, 7]]));
    assert_eq!(session.query("PRAGMA table_info(t)").unwrap().row_count, 3);
}

#[test]
fn statistics_and_maths() {
    let session = sales();
    for (expression, expected) in [
        ("median(x)", 2.0),
        ("percentile(x, 75)", 4.0),
        ("percentile_disc(x, 0.75)", 6.0),
        ("variance(x + 1e12)", 7.0),
        ("stddev(x)", 7_f64.sqrt()),
        ("var_pop(x)", 14.0 / 3.0),
        ("corr(x, y)", 1.0),
        ("sqrt(pow(3, 2)) + floor(1.5) + log(100) + log(2, 8) + ln(1)", 9.0),
    ] {
        let found = session.answer(&format!("SELECT {expression} FROM t"))[0][0].as_f64().unwrap();
        assert!((found - expected).abs() < 1e-9, "{expression}: {found}");
    }
    assert_eq!(session.answer("SELECT stddev(x), sqrt(-1) FROM t WHERE x = 1"), json!([[null, null]]));
    let moving = session.answer("SELECT median(x) OVER (ORDER BY day ROWS 1 PRECEDING) FROM t");
    assert_eq!(moving, json!([[1.0], [1.5], [2.0], [6.0]]));
}

#[test]
fn nothing_but_reading_is_allowed() {
    let session = sales();
    let other = session.folder.path().join("other.db");
    for sql in [
        "DELETE FROM t",
        "WITH a AS (SELECT 1) UPDATE t SET x = 0 RETURNING x",
        "DROP TABLE t",
        "CREATE TEMP TABLE u AS SELECT 1",
        "SELECT 1; DELETE FROM t",
        "SELECT 1; SELECT 2",
        "PRAGMA query_only = OFF",
        "PRAGMA hard_heap_limit = 1",
        "COMMIT",
        &format!("ATTACH '{}' AS other", other.display()),
        &format!("VACUUM INTO '{}'", other.display()),
    ] {
        assert_eq!(session.query(sql), Err(TableProblem::SqlReadOnly.into()), "{sql}");
    }
    assert!(!other.exists());
    assert_eq!(session.answer("SELECT sum(x) FROM t"), json!([[9]]));
}

#[test]
fn a_mistake_comes_back_with_the_schema() {
    let session = sales();
    for sql in [
        "SELECT \"prize\" FROM t",
        "SELEC 1",
        "",
        "SELECT ?",
        "SELECT percentile(x, 101) FROM t",
        "SELECT count(*) FROM \"FOOTNOTE:tables\"",
        "SELECT * FROM sqlite_master",
        "SELECT * FROM dbstat",
        "SELECT * FROM pragma_database_list",
        "SELECT load_extension('x')",
    ] {
        let Err(Problem::Table(TableProblem::SqlFailed { schema, .. })) = session.query(sql) else {
            panic!("{sql}: {:?}", session.query(sql))
        };
        assert_eq!(schema, "t(day date, x integer, y integer)");
    }
}

#[test]
fn a_runaway_query_is_refused_or_stopped() {
    let session = Session::new();
    for select in ["i FROM n", "printf('%.*c', 9000000, 'x') FROM n", "zeroblob(999999999)"] {
        assert_eq!(session.query(&format!("{ENDLESS} SELECT {select}")).unwrap_err().code(), "sql_too_much");
    }
    let stop = Arc::new(AtomicBool::new(false));
    std::thread::scope(|scope| {
        let query = scope.spawn(|| session.tables.query(&format!("{ENDLESS} SELECT count(*) FROM n"), stop.clone()));
        stop.store(true, Ordering::Relaxed);
        assert_eq!(query.join().unwrap(), Err(Problem::Stopped));
    });
}

#[test]
#[ignore = "waits for the deadline; scripts/test runs it"]
fn an_endless_query_meets_the_deadline() {
    let endless = Session::new().query(&format!("{ENDLESS} SELECT count(*) FROM n"));
    assert_eq!(endless.unwrap_err().code(), "sql_timed_out");
}

#[test]
fn a_credit_follows_the_data_into_results() {
    let session = Session::new();
    session.csv("n\n1\n2\n");
    session.tables.add_notes("t", &[TableNote::Credit { provider: "The Mill".into() }]).unwrap();
    for (sql, is_credited) in [("SELECT count(*) FROM T", true), ("SELECT * FROM result_1", true), ("SELECT 1", false)]
    {
        let told = session.tables.describe(&session.query(sql).unwrap().name, 5, 600).unwrap();
        assert_eq!(told.contains("Data by The Mill"), is_credited, "{sql}");
    }
}
