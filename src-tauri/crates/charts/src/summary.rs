//! Tells the model what was drawn, since it does not see the picture.

use footnote_protocol::chart::{Chart, ChartKind, Scale};

use crate::{numbers, positions};

const NAMES_SHOWN: usize = 12;

pub fn summary(chart: &Chart) -> String {
    let kind = match chart.kind {
        ChartKind::Line => "a line chart",
        ChartKind::Bar => "a bar chart",
        ChartKind::StackedBar => "a stacked bar chart",
        ChartKind::Area => "an area chart",
        ChartKind::Scatter => "a scatter chart",
        ChartKind::Histogram => "a histogram",
        ChartKind::Pie => "a pie chart",
        ChartKind::Heatmap => "a heat map",
    };
    let mut names: Vec<_> = chart.series.iter().take(NAMES_SHOWN).map(|one| format!("“{:.60}”", one.name)).collect();
    if chart.series.len() > NAMES_SHOWN {
        names.push(format!("and {} more", chart.series.len() - NAMES_SHOWN));
    }
    let log = if chart.y.scale == Scale::Log { ", on a log scale" } else { "" };
    let drawn =
        format!("Drew {kind}, “{}”, from the table {}{log}. Series: {}.", chart.title, chart.table, names.join(", "));
    [drawn, contents(chart)].map(|line| line.replace(char::is_control, " ")).join("\n")
}

fn contents(chart: &Chart) -> String {
    let points = || chart.series.iter().flat_map(|series| &series.points);
    let Some((low, high)) = numbers::extent(points().map(|point| point.0)) else { return "It is empty.".to_owned() };
    let values = || points().filter_map(|point| point.1);
    let (end, counts) = match chart.bin_width {
        Some(width) => {
            let (total, bins) = (counted(values().sum::<f64>() as usize, "value"), counted(points().count(), "bin"));
            // Rounds away the error of the sum.
            let end = format!("{:.14e}", high + width).parse().unwrap_or(high);
            (end, format!("{total} in {bins} of width {}; empty cells are not counted", numbers::plain(width)))
        }
        None => {
            let drawn = values().count();
            (high, format!("{}, {}", counted(drawn, "point"), counted(points().count() - drawn, "gap")))
        }
    };
    let (from, to) = (positions::describe(&chart.x, low), positions::describe(&chart.x, end));
    format!("“{}” runs from {from} to {to}: {counts}.", chart.x.label)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
