//! The kinds that are drawn on an x and a y axis: lines, areas, dots and bars.

use std::collections::HashMap;

use footnote_protocol::chart::{Chart, ChartKind, Scale};

use super::canvas::{Anchor, Canvas, MARGIN, Point, WIDTH};
use super::frame::Frame;
use super::palette::{self, AXIS, GRID, INK};
use super::ruler::Ruler;
use super::{legend, text};
use crate::numbers;

/// A value as it is drawn: in a stack, it starts where the one before it ended.
pub struct Mark {
    pub series: usize,
    pub x: f64,
    pub from: f64,
    pub to: f64,
}

struct Plot {
    frame: Frame,
    y: Ruler,
}

pub fn draw(canvas: &mut Canvas, chart: &Chart) {
    let marks = marks(chart);
    let plot = Plot::draw(canvas, chart, &marks);
    match chart.kind {
        ChartKind::Line | ChartKind::Area => draw_lines(canvas, chart, &plot),
        ChartKind::Scatter => draw_dots(canvas, &marks, &plot),
        ChartKind::Histogram => draw_bins(canvas, chart.bin_width.unwrap_or(1.0), &marks, &plot),
        _ => draw_bars(canvas, chart, &marks, &plot),
    }
}

pub fn marks(chart: &Chart) -> Vec<Mark> {
    let mut stacks = HashMap::new();
    let mut marks = Vec::new();
    for (series, one) in chart.series.iter().enumerate() {
        for (x, y) in one.points.iter().filter_map(|(x, y)| Some((*x, (*y)?))) {
            let mut from = 0.0;
            if chart.kind == ChartKind::StackedBar {
                // Negative values stack downwards, apart from the rest.
                let end = stacks.entry((x.to_bits(), y < 0.0)).or_insert(0.0);
                from = *end;
                *end += y;
            }
            marks.push(Mark { series, x, from, to: from + y });
        }
    }
    marks
}

impl Plot {
    fn draw(canvas: &mut Canvas, chart: &Chart, marks: &[Mark]) -> Self {
        let values: Vec<_> = marks.iter().map(|mark| mark.to).collect();
        let y = Ruler::of_values(&chart.y, &values, !matches!(chart.kind, ChartKind::Line | ChartKind::Scatter));
        let mut positions: Vec<_> = chart.series.iter().flat_map(|one| &one.points).map(|point| point.0).collect();
        if let Some(width) = chart.bin_width {
            positions.extend(marks.iter().map(|mark| mark.x + width));
        }
        let padding = match chart.kind {
            ChartKind::Area => 0.0,
            ChartKind::Scatter => 0.04,
            _ => 0.02,
        };
        let x = Ruler::of_positions(&chart.x, &positions, padding);
        let top = legend::draw(canvas, chart);
        let left = MARGIN + y.widest() + if chart.y.label.is_empty() && chart.y.unit.is_none() { 8.0 } else { 30.0 };
        let frame = Frame::draw(canvas, &chart.x, x, (left, WIDTH - MARGIN - 8.0), top);
        for (value, label) in &y.ticks {
            let level = frame.y(y.share(*value));
            canvas.rule((left, level), (frame.right, level), if *value == 0.0 { AXIS } else { GRID });
            canvas.label((left - 8.0, level), Anchor::End, label);
        }
        canvas.rule((left, frame.bottom), (frame.right, frame.bottom), AXIS);
        let title = text::axis_title(&chart.y, frame.bottom - top);
        canvas.text((MARGIN + 4.0, frame.y(0.5)), Anchor::Middle, -90.0, INK, &title);
        Self { frame, y }
    }

    fn at(&self, x: f64, y: f64) -> Point {
        (self.frame.x(x), self.frame.y(self.y.share(y)))
    }
}

fn draw_lines(canvas: &mut Canvas, chart: &Chart, plot: &Plot) {
    let floor = plot.at(0.0, 0.0).1;
    for (index, series) in chart.series.iter().enumerate() {
        let colour = palette::colour(index);
        let is_sparse = series.points.len() <= 40 && chart.series.len() <= 4;
        for run in series.points.split(|point| point.1.is_none()) {
            let points: Vec<_> = run.iter().filter_map(|(x, y)| Some(plot.at(*x, (*y)?))).collect();
            let (Some(first), Some(last)) = (points.first(), points.last()) else { continue };
            if chart.kind == ChartKind::Area {
                let shape = [&points[..], &[(last.0, floor), (first.0, floor)]].concat();
                canvas.shade(&shape, colour, if chart.series.len() > 2 { 0.12 } else { 0.22 });
            }
            canvas.line(&points, colour, if series.points.len() > 300 { 1.2 } else { 2.0 }, palette::dash(index));
            // A value between two gaps has no line to show it.
            if is_sparse || points.len() == 1 {
                for point in points {
                    canvas.dot(point, 2.8, colour, 1.0);
                }
            }
        }
    }
}

fn draw_dots(canvas: &mut Canvas, marks: &[Mark], plot: &Plot) {
    let (radius, opacity) = match marks.len() {
        0..=100 => (4.0, 0.85),
        101..=2000 => (3.0, 0.65),
        _ => (1.8, 0.4),
    };
    for mark in marks {
        canvas.dot(plot.at(mark.x, mark.to), radius, palette::colour(mark.series), opacity);
    }
}

fn draw_bins(canvas: &mut Canvas, width: f64, marks: &[Mark], plot: &Plot) {
    for mark in marks {
        let (start, end) = (plot.at(mark.x, mark.to), plot.at(mark.x + width, 0.0));
        canvas.rect((start.0 + 0.5, start.1), (end.0 - 0.5, end.1), palette::colour(mark.series));
    }
}

fn draw_bars(canvas: &mut Canvas, chart: &Chart, marks: &[Mark], plot: &Plot) {
    let is_stacked = chart.kind == ChartKind::StackedBar;
    let abreast = if is_stacked { 1.0 } else { chart.series.len() as f64 };
    let band = if chart.x.scale == Scale::Category { plot.frame.band() } else { 16.0 };
    let width = (band * 0.76 / abreast).min(80.0);
    let room = if chart.series.len() == 1 { band - 4.0 } else { width };
    let shows_values = !is_stacked && marks.iter().all(|mark| text::width(&numbers::short(mark.to)) <= room);
    for mark in marks {
        let place = if is_stacked { 0.0 } else { mark.series as f64 - (abreast - 1.0) / 2.0 };
        let ((x, from), (_, to)) = (plot.at(mark.x, mark.from), plot.at(mark.x, mark.to));
        let (middle, half) = (x + place * width, width * 0.47);
        canvas.rect((middle - half, from), (middle + half, to), palette::colour(mark.series));
        if mark.from != 0.0 && (from - to).abs() > 3.0 {
            canvas.rule((middle - half, from), (middle + half, from), "white");
        }
        if shows_values {
            // A negative bar is labelled above the zero line, clear of the names below the plot.
            canvas.label((middle, from.min(to) - 9.0), Anchor::Middle, &numbers::short(mark.to));
        }
    }
}
