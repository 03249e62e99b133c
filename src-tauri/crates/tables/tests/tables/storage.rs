use footnote_protocol::table::{Reading, RowRange};
use footnote_tables::Data;
use serde_json::json;

use crate::Session;

#[test]
fn reading_and_failing_make_no_file() {
    let session = Session::new();
    assert_eq!(session.tables.list().unwrap(), []);
    assert_eq!(session.tables.set_meaning("t", None, "x").unwrap_err().code(), "no_such_table");
    assert!(session.load(Data::Delimited("")).is_err() && session.query("SELECT * FROM t").is_err());
    assert_eq!(session.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn names_need_no_quoting() {
    let session = Session::new();
    for (hint, name) in [
        ("sales.csv", "sales"),
        ("Sales", "Sales_2"),
        ("sales_2024", "sales_2024"),
        ("销售 数据（1）", "销售_数据_1"),
        ("2015", "t_2015"),
        ("group", "group_table"),
        ("sqlite_master", "t_sqlite_master"),
        ("\"; --", "data"),
    ] {
        let cells = Data::Cells(vec![vec!["a".into()], vec!["1".into()]]);
        assert_eq!(session.tables.load(hint, hint, cells, Reading::default()).unwrap()[0].name, name);
        assert_eq!(session.answer(&format!("SELECT a FROM {name}")), json!([[1]]));
    }
}

#[test]
fn loading_again_keeps_meanings_and_a_failure_keeps_everything() {
    let session = Session::new();
    session.csv("a,b\n1,2");
    session.tables.set_meaning("T", None, "orders").unwrap();
    session.tables.set_meaning("t", Some("B"), "net").unwrap();
    let table = session.csv("b,c\n3,4");
    assert_eq!((&*table.name, &*table.meaning, &*table.columns[0].meaning), ("t", "orders", "net"));
    assert!(session.load(Data::Json("{")).is_err());
    assert_eq!(session.tables.list().unwrap(), [table]);
    assert_eq!(session.tables.columns("t", &["C".into()], 9).unwrap().1, [[4]]);
    assert_eq!(session.tables.columns("t", &["a".into()], 9).unwrap_err().code(), "no_such_column");
}

#[test]
fn pages_are_sorted_with_gaps_last() {
    let session = Session::new();
    for count in [10, 30_000, 30_001] {
        let lines: String = (0..count).map(|n| format!("{n},{}\n", count - n)).collect();
        session.csv(&format!("id,position\n-1,\n{lines}"));
        let page = |offset, sort, descending| {
            json!(session.tables.rows("t", &RowRange { offset, limit: 2, sort, descending }).unwrap())
        };
        assert_eq!(page(1, None, false), json!([[0, count], [1, count - 1]]));
        assert_eq!(page(count - 1, Some(1), false), json!([[0, count], [-1, null]]));
        assert_eq!(page(count - 1, Some(1), true), json!([[count - 1, 1], [-1, null]]));
        assert_eq!(page(u64::MAX, Some(1), true), json!([]));
    }
}

#[test]
fn writers_can_share_a_new_file() {
    let session = Session::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (session.csv("a\n1"), session.query("SELECT * FROM t").unwrap()));
        }
    });
    assert_eq!(session.tables.list().unwrap().len(), 9);
}

#[test]
fn the_model_is_told_a_summary_or_the_whole() {
    let session = Session::new();
    session.csv("city,net price\nOslo,$0.00001234567890123\nOslo,\nRome,$2500000.5");
    session.tables.set_meaning("t", Some("city"), "the buyer's").unwrap();
    let start = "Table t: 3 rows\nMeaning of city: the buyer's\n";
    let rows = "city | net price ($)\nOslo | 0.0000123456789012";
    let whole = format!("{start}{rows}\nOslo | NULL\nRome | 2500000.5");
    assert_eq!(session.tables.describe("t", 3, 1000).unwrap(), whole);
    let columns = "Columns:\n- city: text, 2 distinct, most often 'Oslo' (2), 'Rome' (1)\n\
                   - \"net price\": real ($), 1 empty, from 0.0000123456789012 to 2500000.5\n";
    assert_eq!(session.tables.describe("t", 1, 1000).unwrap(), format!("{start}{columns}First rows:\n{rows}"));

    session.csv(&format!("{}\n{}", "name,".repeat(900), format!("{}\n", "cell,".repeat(900)).repeat(9)));
    assert!(session.tables.describe("t", 5, 2000).unwrap().chars().count() < 2100);
}

#[test]
fn the_model_sees_the_cents_of_a_large_sum_and_no_binary_noise() {
    let session = Session::new();
    let result = session.query("SELECT 123456789.12 + 0.01 AS a, 1234567890123.45 AS b, 0.1 + 0.2 AS c").unwrap();
    let told = session.tables.describe(&result.name, 1, 1000).unwrap();
    assert!(told.contains("123456789.13 | 1234567890123.45 | 0.3") && !told.contains("0.30"), "{told}");
}

#[test]
fn a_damaged_file_of_tables_is_named() {
    let session = Session::new();
    std::fs::write(session.folder.path().join("tables.db"), "not a database at all").unwrap();
    let (read, written) = (session.tables.list().unwrap_err(), session.load(Data::Delimited("n\n1")).unwrap_err());
    assert_eq!((read.code(), written.code()), ("tables_damaged", "tables_damaged"));
    assert!(read.to_string().contains("tables.db"));

    std::fs::rename(session.folder.path().join("tables.db"), session.folder.path().join("aside")).unwrap();
    assert_eq!(session.load(Data::Delimited("n\n1")).unwrap().columns.len(), 1);
}
