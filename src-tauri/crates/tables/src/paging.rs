//! Reads rows back.

use footnote_protocol::table::{Column, RowRange, Table};
use rusqlite::Connection;

use crate::catalogue::{self, HIDDEN};
use crate::names::{ROW_ID, quoted};
use crate::{Outcome, Rows, odd_cells, values};

/// A longer table's sorted order is stored once. An index would change the order in which queries return rows.
const SORTED_EACH_TIME: u64 = 20_000;

/// None if the order has to be stored first.
pub fn page(db: &Connection, name: &str, range: &RowRange) -> Outcome<Option<Rows>> {
    let table = catalogue::find(db, name)?;
    let (cells, from) = (odd_cells::as_written(&table), quoted(&table.name));
    let (offset, limit) = (range.offset.min(table.row_count), range.limit.min(table.row_count));
    let sql = match order(&table, range)? {
        None => format!("SELECT {cells} FROM {from} t WHERE {ROW_ID} > {offset} ORDER BY {ROW_ID} LIMIT {limit}"),
        Some(Order { by, .. }) if table.row_count <= SORTED_EACH_TIME => {
            format!("SELECT {cells} FROM {from} t ORDER BY t.{by} LIMIT {limit} OFFSET {offset}")
        }
        Some(Order { stored_as, .. }) if catalogue::exists(db, &stored_as)? => format!(
            "SELECT {cells} FROM {} o CROSS JOIN {from} t ON t.{ROW_ID} = o.position
             WHERE o.rowid > {offset} ORDER BY o.rowid LIMIT {limit}",
            quoted(&stored_as)
        ),
        Some(_) => return Ok(None),
    };
    select(db, &sql).map(Some)
}

pub fn sort_and_page(db: &Connection, name: &str, range: &RowRange) -> Outcome<Rows> {
    let table = catalogue::find(db, name)?;
    if let Some(Order { by, stored_as }) = order(&table, range)? {
        let (to, from) = (quoted(&stored_as), quoted(&table.name));
        db.execute_batch(&format!(
            "CREATE TABLE IF NOT EXISTS {to} AS SELECT {ROW_ID} AS position FROM {from} t ORDER BY {by}",
            by = format_args!("t.{by}")
        ))?;
    }
    Ok(page(db, name, range)?.unwrap_or_default())
}

pub fn forget_orders(db: &Connection, table: &Table) -> Outcome<()> {
    let mut statement = db.prepare("SELECT name FROM sqlite_schema WHERE instr(name, ?) = 1")?;
    let orders: Vec<String> =
        statement.query_map([order_prefix(table)], |row| row.get(0))?.collect::<Result<_, _>>()?;
    orders.iter().try_for_each(|order| Ok(db.execute_batch(&format!("DROP TABLE {}", quoted(order)))?))
}

struct Order {
    by: String,
    stored_as: String,
}

fn order(table: &Table, range: &RowRange) -> Outcome<Option<Order>> {
    let Some(index) = range.sort else { return Ok(None) };
    let column = table.columns.get(index).ok_or_else(|| catalogue::no_column(table, &index.to_string()))?;
    let direction = if range.descending { "DESC" } else { "ASC" };
    Ok(Some(Order {
        by: format!("{} COLLATE NOCASE {direction} NULLS LAST, {ROW_ID}", quoted(&column.name)),
        stored_as: format!("{}{index}:{direction}", order_prefix(table)),
    }))
}

fn order_prefix(table: &Table) -> String {
    format!("{HIDDEN}order:{}:", table.name)
}

pub fn columns(db: &Connection, name: &str, wanted: &[String], limit: u64) -> Outcome<(Vec<Column>, Rows)> {
    let table = catalogue::find(db, name)?;
    let find = |name: &String| Ok(table.columns[catalogue::position(&table, name)?].clone());
    let columns = wanted.iter().map(find).collect::<Outcome<Vec<_>>>()?;
    if columns.is_empty() {
        return Ok((columns, Vec::new()));
    }
    let list = columns.iter().map(|column| quoted(&column.name)).collect::<Vec<_>>().join(", ");
    let (from, limit) = (quoted(&table.name), limit.min(table.row_count));
    Ok((columns, select(db, &format!("SELECT {list} FROM {from} ORDER BY {ROW_ID} LIMIT {limit}"))?))
}

pub fn select(db: &Connection, sql: &str) -> Outcome<Rows> {
    let mut statement = db.prepare(sql)?;
    let width = statement.column_count();
    let rows = statement.query_map([], |row| (0..width).map(|index| row.get_ref(index).map(values::json)).collect())?;
    Ok(rows.collect::<Result<_, _>>()?)
}
