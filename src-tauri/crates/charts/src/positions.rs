//! Chooses the scale of x and places each row on it.

use std::collections::HashMap;

use footnote_protocol::Result;
use footnote_protocol::chart::{Axis, ChartKind, Scale};
use serde_json::Value;

use crate::build::{Field, Request, too_large, unfit};
use crate::{numbers, time};

const MAX_CATEGORIES: usize = 200;
const MAX_SLICES: usize = 12;

pub struct Positions {
    pub axis: Axis,
    /// None only in a scatter chart, for a row with no x.
    pub of_rows: Vec<Option<f64>>,
}

pub fn place(request: &Request, rows: &[Vec<Value>]) -> Result<Positions> {
    let x = Field { column: &request.x, index: 0 };
    let cells: Vec<_> = rows.iter().map(|row| x.cell(row)).collect();
    let axis =
        |scale, categories| Axis { label: request.x.name.clone(), unit: request.x.unit.clone(), scale, categories };
    if matches!(request.kind, ChartKind::Line | ChartKind::Area | ChartKind::Scatter)
        && let Some((scale, of_rows)) = continuous(&cells)
    {
        if request.kind != ChartKind::Scatter && of_rows.contains(&None) {
            let name = &request.x.name;
            return Err(unfit(format!("some rows have no “{name}”; leave them out with WHERE … IS NOT NULL")));
        }
        return Ok(Positions { axis: axis(scale, Vec::new()), of_rows });
    }
    let (what, limit) = match request.kind {
        ChartKind::Pie => ("slices", MAX_SLICES),
        _ => ("categories", MAX_CATEGORIES),
    };
    let (mut categories, mut places, mut of_rows) = (Vec::new(), HashMap::new(), Vec::new());
    for cell in cells {
        let place = *places.entry(label(cell)).or_insert_with_key(|name| {
            categories.push(name.clone());
            categories.len() - 1
        });
        if categories.len() > limit {
            return Err(too_large(what, limit));
        }
        of_rows.push(Some(place as f64));
    }
    Ok(Positions { axis: axis(Scale::Category, categories), of_rows })
}

/// Goes by the cells and not the column's kind, since a query's dates and months are plain text.
fn continuous(cells: &[&Value]) -> Option<(Scale, Vec<Option<f64>>)> {
    let first = cells.iter().find(|cell| !cell.is_null())?;
    let (scale, zone) =
        (if first.is_number() { Scale::Linear } else { Scale::Time }, first.as_str().and_then(time::offset));
    let read = |cell: &Value| if scale == Scale::Linear { cell.as_f64() } else { time::parse(cell.as_str()?, zone) };
    let positions = cells.iter().map(|cell| if cell.is_null() { Some(None) } else { read(cell).map(Some) });
    Some((scale, positions.collect::<Option<_>>()?))
}

/// A cell as the name of a category or a series.
pub fn label(cell: &Value) -> String {
    match cell {
        Value::Null => "—".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => numbers::plain(number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}

/// A position as the table would have written it.
pub fn describe(axis: &Axis, x: f64) -> String {
    match axis.scale {
        Scale::Category => format!("“{:.60}”", axis.categories.get(x as usize).map_or("", String::as_str)),
        Scale::Time => time::describe(x),
        Scale::Linear | Scale::Log => numbers::plain(x),
    }
}
