//! Tests through the crate's three functions, in one binary so that it links once.

mod building;
mod drawing;

use footnote_charts::Request;
use footnote_protocol::Result;
use footnote_protocol::chart::{Chart, ChartKind};
use footnote_protocol::table::{Column, ColumnKind};
use serde_json::Value;

fn column(name: &str) -> Column {
    Column { name: name.into(), kind: ColumnKind::Real, unit: None, meaning: String::new() }
}

fn request(kind: ChartKind, y: &[&str]) -> Request {
    let y = y.iter().map(|name| column(name)).collect();
    Request { kind, table: "sales".into(), title: None, x: column("x"), y, series: None, log: false }
}

fn split(kind: ChartKind) -> Request {
    Request { series: Some(column("region")), ..request(kind, &["y"]) }
}

fn build(request: &Request, rows: Value) -> Result<Chart> {
    footnote_charts::build(request, &serde_json::from_value::<Vec<Vec<Value>>>(rows).unwrap())
}
