//! Turns rows into series, or says why they do not suit the chart.

use std::collections::HashMap;

use footnote_protocol::chart::{Axis, Chart, ChartKind, Scale, Series};
use footnote_protocol::table::{Column, ColumnKind};
use footnote_protocol::{Problem, Result, TableProblem};
use serde_json::Value;

use crate::histogram;
use crate::positions::{self, Positions};

const MAX_POINTS: usize = 20_000;
const MAX_SERIES: usize = 12;
const MAX_HEATMAP_ROWS: usize = 60;

#[derive(Clone, Debug)]
pub struct Request {
    pub kind: ChartKind,
    pub table: String,
    pub title: Option<String>,
    pub x: Column,
    pub y: Vec<Column>,
    /// Splits one y into a series for each of its values.
    pub series: Option<Column>,
    /// Puts the values, not x, on a log scale.
    pub log: bool,
}

/// A column and its place in each row.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub column: &'a Column,
    pub index: usize,
}

/// Each row holds x, then each y, then the series if there is one.
pub fn build(request: &Request, rows: &[Vec<Value>]) -> Result<Chart> {
    if rows.is_empty() {
        return Err(unfit("the table has no rows"));
    }
    if request.kind == ChartKind::Histogram {
        return histogram::build(request, rows);
    }
    let (values, split) = roles(request)?;
    if rows.len().saturating_mul(values.len()) > MAX_POINTS {
        return Err(too_large("points", MAX_POINTS));
    }
    let Positions { axis: x, of_rows } = positions::place(request, rows)?;
    let mut series = gather(request, &values, split, rows, &of_rows)?;
    for one in &mut series {
        one.points.sort_by(|a, b| a.0.total_cmp(&b.0));
        check_repeats(request, one, &x)?;
        check_signs(request, one)?;
        if matches!(request.kind, ChartKind::Line | ChartKind::Area | ChartKind::Heatmap) {
            mark_absent_categories(one, x.categories.len());
        }
    }
    let mut y = value_axis(request, &values);
    crate::shares::show_as_percent(&mut y, &mut series);
    let title = request.title_or(|| match split {
        Some(split) => format!("{} · {} × {}", y.label, x.label, split.column.name),
        None => format!("{} · {}", y.label, x.label),
    });
    Ok(Chart { kind: request.kind, title, table: request.table.clone(), x, y, series, bin_width: None })
}

/// The columns that hold values, and the one that splits them into series.
fn roles(request: &Request) -> Result<(Vec<Field<'_>>, Option<Field<'_>>)> {
    let mut values: Vec<_> = request.y.iter().zip(1..).map(|(column, index)| Field { column, index }).collect();
    let mut split = request.series.as_ref().map(|column| Field { column, index: values.len() + 1 });
    let names_rows = values.len() == 2 && !matches!(values[0].column.kind, ColumnKind::Integer | ColumnKind::Real);
    if request.kind == ChartKind::Heatmap && split.is_none() && names_rows {
        split = Some(values.remove(0));
    }
    if values.is_empty() {
        Err(unfit("y names no column; give it a column of numbers"))
    } else if request.kind == ChartKind::Pie && (values.len() > 1 || split.is_some()) {
        Err(unfit("a pie takes one y and no series; use stacked_bar to compare several wholes"))
    } else if split.is_some() && values.len() > 1 {
        Err(unfit("series splits a single y; give one y, or leave series out"))
    } else if request.log && matches!(request.kind, ChartKind::Pie | ChartKind::StackedBar) {
        Err(unfit("parts of a whole do not add up on a log scale; leave log out, or use bar"))
    } else if request.kind == ChartKind::StackedBar && has_several_units(&values) {
        Err(unfit("the columns have different units, so they do not add up; use bar, or a chart for each"))
    } else {
        Ok((values, split))
    }
}

fn has_several_units(values: &[Field]) -> bool {
    let mut units = values.iter().filter_map(|value| value.column.unit.as_ref());
    units.next().is_some_and(|first| units.any(|unit| unit != first))
}

/// Where the axis can have no unit, each series names its own.
fn series_name(value: &Field, values: &[Field]) -> String {
    let Column { name, unit, .. } = value.column;
    match unit {
        Some(own) if values.iter().any(|other| other.column.unit != *unit) => format!("{name} ({own})"),
        _ => name.clone(),
    }
}

fn gather(
    request: &Request,
    values: &[Field],
    split: Option<Field>,
    rows: &[Vec<Value>],
    positions: &[Option<f64>],
) -> Result<Vec<Series>> {
    let (what, limit) = match request.kind {
        ChartKind::Heatmap => ("rows", MAX_HEATMAP_ROWS),
        _ => ("series", MAX_SERIES),
    };
    // A scatter point with no x is kept as a gap, so that it is counted, at an x that does not widen the axis.
    let first_x = positions.iter().flatten().copied().reduce(f64::min).unwrap_or_default();
    let mut series = Vec::new();
    for value in values {
        value.require_numbers(rows)?;
        let mut places = HashMap::new();
        for (row, x) in rows.iter().zip(positions) {
            let name = split.map_or_else(|| series_name(value, values), |split| positions::label(split.cell(row)));
            let place = *places.entry(name).or_insert_with_key(|name| {
                series.push(Series { name: name.clone(), points: Vec::new() });
                series.len() - 1
            });
            if series.len() > limit {
                return Err(too_large(what, limit));
            }
            series[place].points.push(x.map_or((first_x, None), |x| (x, value.cell(row).as_f64())));
        }
    }
    Ok(series)
}

fn check_repeats(request: &Request, series: &Series, x: &Axis) -> Result<()> {
    match series.points.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) if request.kind != ChartKind::Scatter => Err(unfit(format!(
            "“{}” has more than one row where “{}” is {}; make one row for each with GROUP BY and SUM or AVG{}",
            series.name,
            x.label,
            positions::describe(x, pair[0].0),
            match (request.kind, &request.series) {
                (ChartKind::Pie, _) | (_, Some(_)) => "",
                _ => ", or name the column that tells them apart as series",
            }
        ))),
        _ => Ok(()),
    }
}

fn check_signs(request: &Request, series: &Series) -> Result<()> {
    let values = || series.points.iter().filter_map(|point| point.1);
    let (name, is_pie) = (&series.name, request.kind == ChartKind::Pie);
    if request.log && values().any(|value| value <= 0.0) {
        Err(unfit(format!(
            "“{name}” has values of zero or less, which a log scale cannot show; leave log out, or filter them with WHERE"
        )))
    } else if is_pie && values().any(|value| value < 0.0) {
        Err(unfit(format!("“{name}” has a negative value, which cannot be a share of a pie; use bar")))
    } else if is_pie && values().all(|value| value == 0.0) {
        Err(unfit(format!("“{name}” adds up to zero, so it has no shares; use bar")))
    } else {
        Ok(())
    }
}

/// Otherwise a line would be drawn through a category for which its series has no row.
fn mark_absent_categories(series: &mut Series, categories: usize) {
    for place in 0..categories {
        if series.points.get(place).is_none_or(|point| point.0 != place as f64) {
            series.points.insert(place, (place as f64, None));
        }
    }
}

fn value_axis(request: &Request, values: &[Field]) -> Axis {
    let names: Vec<_> = values.iter().map(|value| value.column.name.as_str()).collect();
    let unit = &values[0].column.unit;
    Axis {
        label: names.join(", "),
        unit: unit.clone().filter(|_| values.iter().all(|value| value.column.unit == *unit)),
        scale: request.value_scale(),
        categories: Vec::new(),
    }
}

impl Request {
    pub(crate) fn title_or(&self, from_columns: impl FnOnce() -> String) -> String {
        self.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).map_or_else(from_columns, str::to_owned)
    }

    pub(crate) fn value_scale(&self) -> Scale {
        if self.log { Scale::Log } else { Scale::Linear }
    }
}

impl Field<'_> {
    pub fn cell(self, row: &[Value]) -> &Value {
        row.get(self.index).unwrap_or(&Value::Null)
    }

    pub fn has_numbers(self, rows: &[Vec<Value>]) -> bool {
        rows.iter().any(|row| self.cell(row).is_number())
    }

    pub fn require_numbers(self, rows: &[Vec<Value>]) -> Result<()> {
        let column = &self.column.name;
        if !self.has_numbers(rows) {
            return Err(TableProblem::ChartNeedsNumbers { column: column.clone() }.into());
        }
        match rows.iter().map(|row| self.cell(row)).find(|cell| !cell.is_number() && !cell.is_null()) {
            Some(cell) => Err(unfit(format!(
                "“{column}” mixes numbers with text such as “{:.40}”; turn that into numbers or NULL with SQL",
                positions::label(cell)
            ))),
            None => Ok(()),
        }
    }
}

pub(crate) fn unfit(detail: impl Into<String>) -> Problem {
    TableProblem::ChartUnfit { detail: detail.into() }.into()
}

pub(crate) fn too_large(what: &str, limit: usize) -> Problem {
    TableProblem::ChartTooLarge { what: what.to_owned(), limit }.into()
}
