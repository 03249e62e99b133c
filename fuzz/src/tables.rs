//! What holds of any table that is loaded.

use footnote_protocol::table::{Reading, RowRange};
use footnote_tables::{Data, Tables};

/// Either the input is blamed, or each table can be described and has the shape that it declares.
pub fn check(data: Data<'_>) {
    // In memory where that can be had, since each load waits for the disk.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let store = Tables::at(&folder.path().join("tables.db"));
    let tables = store.load("t", "t", data, Reading::default()).unwrap_or_else(|problem| {
        assert!(problem.code().starts_with("table_") || problem.code() == "too_large", "{problem:?}");
        Vec::new()
    });
    for table in tables {
        store.describe(&table.name, 3, 600).unwrap();
        let rows = store.rows(&table.name, &RowRange { offset: 0, limit: 100, sort: None, descending: false }).unwrap();
        assert_eq!(rows.len() as u64, table.row_count.min(100));
        assert!(rows.iter().all(|row| row.len() == table.columns.len()));
    }
}
