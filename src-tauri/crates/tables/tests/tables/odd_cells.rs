//! Words among numbers and dates.

use footnote_protocol::table::{ColumnKind, TableFormat};
use footnote_tables::Data;
use serde_json::json;

use crate::Session;

const BUDGET: &str = "item,amount\nrent,\"$1,200\"\nfood,$900\ncar,TBD\ntrip,\"$2,300\"\n";
const NAMED: &str = "In “amount” of t, 1 cell is not a number. It counts as empty, so results leave it out: “TBD”";

#[test]
fn an_odd_cell_is_a_gap_that_each_result_names() {
    let session = Session::new();
    assert_eq!(session.csv(BUDGET).columns[1].kind, ColumnKind::Integer);
    assert_eq!(session.answer("SELECT sum(amount), count(amount), max(amount) FROM t"), json!([[4400, 3, 2300]]));
    for (sql, names_it) in [
        ("SELECT avg(amount) FROM t", true),
        ("SELECT item FROM t WHERE amount > 1000", true),
        ("SELECT * FROM result_1", true),
        ("SELECT count(item) FROM t", false),
    ] {
        let told = session.tables.describe(&session.query(sql).unwrap().name, 5, 600).unwrap();
        assert_eq!(told.contains(NAMED), names_it, "{sql}: {told}");
    }
}

#[test]
fn a_query_that_asks_for_its_text_finds_it() {
    let session = Session::new();
    session.csv(&format!("{BUDGET}gift,\n"));
    for condition in ["amount = 'TBD'", "b.amount IN (5, 'TBD')", "amount LIKE 'tb%'", "lower(trim(amount)) = 'tbd'"] {
        assert_eq!(session.answer(&format!("SELECT item FROM t b WHERE {condition}")), json!([["car"]]), "{condition}");
    }
    // Elsewhere the text is gone, and finding nothing would be wrong.
    for condition in ["amount = 'TBD'", "amount LIKE 'tb%'", "lower(amount) = 'tbd'"] {
        let refused = session.query(&format!("SELECT item FROM (SELECT * FROM t) WHERE {condition}"));
        assert_eq!(refused.unwrap_err().code(), "sql_number_with_text", "{condition}");
    }
}

#[test]
fn its_text_is_shown_and_saved_but_never_handed_to_a_program() {
    let session = Session::new();
    let table = session.csv(BUDGET);
    let rows = session.rows(&table);
    assert_eq!(rows[2], json!(["car", "TBD"]));
    let (mut saved, mut plain) = (Vec::new(), Vec::new());
    session.tables.write("t", TableFormat::Csv, &mut saved).unwrap();
    session.tables.write_plain_csv("t", &mut plain).unwrap();
    assert!(str::from_utf8(&saved).unwrap().contains("car,TBD") && str::from_utf8(&plain).unwrap().contains("car,\n"));
    assert_eq!(session.tables.columns("t", &["amount".into()], 9).unwrap().1[2], [json!(null)]);

    // An export holds the columns and these rows.
    let typed = Data::Typed { columns: table.columns.clone(), rows: serde_json::from_value(rows.clone()).unwrap() };
    let restored = session.load(typed).unwrap();
    assert_eq!((session.rows(&restored), restored.notes.last()), (rows, table.notes.last()));
    assert_eq!(session.rows(&session.csv("item,amount\na,1\nb,2\nc,\n"))[2], json!(["c", null]));
}

#[test]
fn three_quarters_decide_for_numbers_and_for_dates() {
    let session = Session::new();
    for (cells, kind) in [
        ("1|2|3|soon", ColumnKind::Integer),
        ("1|2|soon", ColumnKind::Text),
        ("1|2|3|soon|N/A|-", ColumnKind::Integer),
        ("1 kg|2 kg|3 kg|heavy", ColumnKind::Integer),
        ("1|2|3|4 approx", ColumnKind::Integer),
        ("2024-03-05|2024-03-06|2024-03-07|open", ColumnKind::Date),
        ("3/25/2024|3/26/2024|3/4/2024|25/3/2024", ColumnKind::Text),
    ] {
        let lines: String = cells.split('|').map(|cell| format!("x\t{cell}\n")).collect();
        assert_eq!(session.csv(&format!("key\tvalue\n{lines}")).columns[1].kind, kind, "{cells}");
    }
    let sorted = format!("n\n{}{}", "pending\n".repeat(1_200), "5\n".repeat(9_000));
    assert_eq!(session.csv(&sorted).columns[0].kind, ColumnKind::Integer);
    assert_eq!(session.csv("order id\n1\n2\n3\nnew").columns[0].kind, ColumnKind::Text);
}

#[test]
fn a_sqlite_file_may_have_them_too() {
    let session = Session::new();
    let path = session.folder.path().join("other.db");
    let fill = "CREATE TABLE t (amount REAL); INSERT INTO t VALUES (1.5), (2), (''), (3), ('TBD')";
    rusqlite::Connection::open(&path).unwrap().execute_batch(fill).unwrap();
    let table = session.load(Data::Sqlite(&path)).unwrap();
    assert_eq!(session.rows(&table), json!([[1.5], [2.0], [null], [3.0], ["TBD"]]));
    assert_eq!(session.answer("SELECT sum(amount), count(amount) FROM t"), json!([[6.5, 3]]));
}
