mod against_duckdb;
#[cfg(target_os = "linux")]
#[path = "../../../../../tests/integration/support/postgres.rs"]
mod cluster;
mod delimited;
mod formats;
mod layouts;
mod odd_cells;
mod postgres;
mod properties;
mod public_data;
mod review;
mod sheets;
mod sql;
mod storage;
mod upgrade;
mod xls;

use footnote_protocol::Result;
use footnote_protocol::table::{Reading, RowRange, Table};
use footnote_tables::{Data, Tables, Workbook};
use serde_json::Value;

const ALL: RowRange = RowRange { offset: 0, limit: u64::MAX, sort: None, descending: false };

fn workbook(bytes: &[u8]) -> Data<'static> {
    Data::Workbook(Workbook::read("t", bytes).unwrap())
}

struct Session {
    folder: tempfile::TempDir,
    tables: Tables,
}

impl Session {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { tables: Tables::at(&folder.path().join("tables.db")), folder }
    }

    fn load(&self, data: Data<'_>) -> Result<Table> {
        self.tables.load("t", "t", data, Reading::default()).map(|mut tables| tables.remove(0))
    }

    fn csv(&self, text: &str) -> Table {
        self.load(Data::Delimited(text)).unwrap()
    }

    fn rows(&self, table: &Table) -> Value {
        self.tables.rows(&table.name, &ALL).unwrap().into()
    }

    fn query(&self, sql: &str) -> Result<Table> {
        self.tables.query(sql, Default::default())
    }

    fn answer(&self, sql: &str) -> Value {
        self.rows(&self.query(sql).unwrap())
    }
}

fn names(table: &Table) -> Vec<&str> {
    table.columns.iter().map(|column| column.name.as_str()).collect()
}
