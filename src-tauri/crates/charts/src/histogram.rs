//! Counts a column's values in bins of a round width.

use footnote_protocol::Result;
use footnote_protocol::chart::{Axis, Chart, Scale, Series};
use serde_json::Value;

use crate::build::{Field, Request, unfit};
use crate::numbers::{self, Step};

pub fn build(request: &Request, rows: &[Vec<Value>]) -> Result<Chart> {
    if request.series.is_some() {
        return Err(unfit("a histogram takes no series; leave it out, or filter the table to one group"));
    }
    let x = Field { column: &request.x, index: 0 };
    let field = match request.y.first() {
        Some(column) if !x.has_numbers(rows) => Field { column, index: 1 },
        _ => x,
    };
    field.require_numbers(rows)?;
    let name = &field.column.name;
    let values: Vec<f64> = rows.iter().filter_map(|row| field.cell(row).as_f64()).collect();
    if values.iter().any(|value| value.abs() > numbers::LARGEST) {
        return Err(unfit(format!("“{name}” has numbers too large to bin; scale them down with SQL")));
    }
    let (bin_width, bins) = count(&values);
    // A log scale has no place for an empty bin.
    let points = bins.into_iter().map(|(start, count)| (start, (count > 0.0 || !request.log).then_some(count)));
    Ok(Chart {
        kind: request.kind,
        title: request.title_or(|| name.clone()),
        table: request.table.clone(),
        x: Axis { label: name.clone(), unit: field.column.unit.clone(), scale: Scale::Linear, categories: Vec::new() },
        y: Axis { label: String::new(), unit: None, scale: request.value_scale(), categories: Vec::new() },
        series: vec![Series { name: name.clone(), points: points.collect() }],
        bin_width: Some(bin_width),
    })
}

/// The width, and each bin's start and count. A bin holds its start and not its end.
fn count(values: &[f64]) -> (f64, Vec<(f64, f64)>) {
    let (low, high) = numbers::extent(values.iter().copied()).unwrap_or_default();
    // The Rice rule, raised because rounding the width up loses about a third of the bins.
    let wanted = (3.0 * (values.len() as f64).cbrt()).clamp(5.0, 60.0);
    let (from, to) = numbers::widen(low, high);
    let finest = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
    let step = Step::at_least(((to - from) / wanted).max(finest));
    // Edges are compared, not divided by, because 0.3 / 0.1 is less than 3.
    let starts: Vec<f64> = (step.floor(low)..=step.floor(high)).map(|multiple| step.times(multiple)).collect();
    let mut counts = vec![0.0; starts.len()];
    for value in values {
        counts[starts.partition_point(|start| start <= value).saturating_sub(1)] += 1.0;
    }
    (step.times(1), starts.into_iter().zip(counts).collect())
}
