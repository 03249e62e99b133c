//! Files that another version of Footnote wrote.

use std::path::Path;

use serde_json::json;

use crate::Session;

fn with_sample(folder: &str) -> Session {
    let session = Session::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/formats").join(folder).join("tables.db");
    std::fs::copy(sample, session.folder.path().join("tables.db")).unwrap();
    session
}

#[test]
fn each_version_gives_right_results_and_keeps_what_was_stored() {
    for version in ["tables-0", "tables-1"] {
        let session = with_sample(version);
        let result = session.query("SELECT sum(amount), sum(weight) FROM budget").unwrap();
        assert_eq!((session.rows(&result), result.columns[1].unit.as_deref()), (json!([[4400, 25.5]]), Some("kg")));
        assert!(session.tables.describe(&result.name, 1, 600).unwrap().contains("“TBD”"));

        let budget = session.tables.table("budget").unwrap();
        assert_eq!(
            session.rows(&budget)[2].as_array().unwrap()[..4],
            [json!("car"), json!("TBD"), json!(7.0), json!("012")]
        );
        assert!(session.tables.describe("budget", 1, 2000).unwrap().contains("1 empty, from 900 to 2300"));
        assert_eq!(session.rows(&session.tables.table("result_1").unwrap()), json!([[4]]));
    }
}

#[test]
fn a_newer_file_is_refused_and_left_alone() {
    let session = with_sample("tables-1");
    let path = session.folder.path().join("tables.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert_eq!(session.tables.list().unwrap_err().code(), "database_newer");
    assert_eq!(session.load(footnote_tables::Data::Delimited("n\n1")).unwrap_err().code(), "database_newer");
    assert!(std::fs::read(&path).unwrap() == before);
}
