//! A chart in a Word file or on a slide, as a table of the values that it draws.

use std::collections::{BTreeMap, BTreeSet};

use super::number_formats::NumberFormat;
use super::xml::Element;
use crate::structure::{Cell, Grid, Structure};

/// The values of a series, by their places along the axis. A missing point has no entry.
type Points = BTreeMap<u32, String>;

/// Writes the chart's titles, then a row of categories and a row for each series.
pub(super) fn chart(chart: &Element, structure: &mut Structure) {
    for title in chart.all("p") {
        structure.paragraph(&title.all("t").iter().map(|run| run.text.as_str()).collect::<String>());
    }
    let all: Vec<_> = chart.all("ser").into_iter().map(|series| (series, points(series, ["cat", "xVal"]))).collect();
    for group in all.chunk_by(|(_, one), (_, other)| one == other) {
        let categories = &group[0].1;
        let values: Vec<Points> = group.iter().map(|(series, _)| points(series, ["val", "yVal"])).collect();
        let places: BTreeSet<u32> = categories.keys().chain(values.iter().flat_map(Points::keys)).copied().collect();
        let row = |label: &str, points: &Points| {
            let cells = places.iter().map(|place| points.get(place).map_or("", String::as_str));
            [label].into_iter().chain(cells).map(Cell::new).collect()
        };
        let mut rows = vec![row("", categories)];
        for ((series, _), values) in group.iter().zip(&values) {
            let name: Vec<&str> = series
                .child("tx")
                .map(|name| name.all("v"))
                .unwrap_or_default()
                .iter()
                .map(|part| part.text.as_str())
                .collect();
            rows.push(row(&name.join(" "), values));
        }
        structure.table(Grid { rows });
    }
}

fn points(series: &Element, names: [&str; 2]) -> Points {
    let Some(part) = names.into_iter().find_map(|name| series.child(name)) else { return Points::new() };
    let format = part.all("formatCode").first().map(|code| NumberFormat::parse(&code.text));
    let mut points = Points::new();
    // Categories of several levels list the innermost level first.
    for (position, point) in (0..).zip(part.all("pt")) {
        let text = point.child("v").map_or("", |value| value.text.as_str());
        let shown =
            format.as_ref().zip(text.parse().ok()).map_or_else(|| text.into(), |(format, value)| format.show(value));
        let place =
            points.entry(point.attribute("idx").and_then(|place| place.parse().ok()).unwrap_or(position)).or_default();
        *place = format!("{shown} {place}");
    }
    points
}
