//! Bars that lie flat, so that each keeps its name however many or long the names are.

use footnote_protocol::chart::{Chart, ChartKind, Scale};

use super::canvas::{Anchor, BELOW_TITLE, Canvas, MARGIN, WIDTH};
use super::marks::marks;
use super::palette::{self, AXIS, GRID, INK};
use super::ruler::Ruler;
use super::{legend, text};

const LINE: f64 = 15.0;
const NAME_ROOM: f64 = 260.0;
/// This many short names still fit under upright bars, if they are slanted.
const UPRIGHT: usize = 24;
const SHORT_NAME: f64 = 70.0;
/// The legend has at most this height, and the labels and title of the values this.
const ABOVE: f64 = 80.0;
const BELOW: f64 = 64.0;

pub fn are_needed(chart: &Chart) -> bool {
    let names = &chart.x.categories;
    let band = (WIDTH - 160.0) / names.len().max(1) as f64;
    let fit_level = names.iter().all(|name| text::wrap(name, band - 6.0).is_some());
    let fit_slanted = names.len() <= UPRIGHT && names.iter().all(|name| text::width(name) <= SHORT_NAME);
    matches!(chart.kind, ChartKind::Bar | ChartKind::StackedBar)
        && chart.x.scale == Scale::Category
        && !fit_level
        && !fit_slanted
}

fn name_lines(name: &str) -> Vec<&str> {
    text::lines(name, NAME_ROOM).into_iter().take(4).collect()
}

fn abreast(chart: &Chart) -> f64 {
    if chart.kind == ChartKind::StackedBar { 1.0 } else { chart.series.len().max(1) as f64 }
}

pub fn height(chart: &Chart) -> f64 {
    let lines = chart.x.categories.iter().map(|name| name_lines(name).len()).max().unwrap_or(1);
    let band = (LINE * lines as f64).max(9.0 * abreast(chart)) + 8.0;
    let legend = if chart.series.len() > 1 { ABOVE } else { 6.0 };
    BELOW_TITLE + legend + band * chart.x.categories.len() as f64 + BELOW
}

pub fn draw(canvas: &mut Canvas, chart: &Chart) {
    let (marks, names) = (marks(chart), &chart.x.categories);
    let values = Ruler::of_values(&chart.y, &marks.iter().map(|mark| mark.to).collect::<Vec<_>>(), true);
    let (top, bottom) = (legend::draw(canvas, chart), canvas.height - BELOW);
    let widest = names.iter().flat_map(|name| name_lines(name)).map(text::width).fold(0.0, f64::max);
    let (left, right) = (MARGIN + widest + 8.0, WIDTH - MARGIN - values.widest() / 2.0);
    let (x, band) = (|value: f64| left + values.share(value) * (right - left), (bottom - top) / names.len() as f64);
    let stride = ((values.widest() + 8.0) * values.ticks.len() as f64 / (right - left)).ceil().max(1.0) as usize;
    for (value, label) in values.ticks.iter().step_by(stride) {
        canvas.rule((x(*value), top), (x(*value), bottom), if *value == 0.0 { AXIS } else { GRID });
        canvas.label((x(*value), bottom + LINE), Anchor::Middle, label);
    }
    canvas.text(
        ((left + right) / 2.0, canvas.height - 22.0),
        Anchor::Middle,
        0.0,
        INK,
        &text::axis_title(&chart.y, right - left),
    );
    for (name, place) in names.iter().zip(0..) {
        let lines = name_lines(name);
        let first = top + band * (f64::from(place) + 0.5) - LINE * (lines.len() as f64 - 1.0) / 2.0;
        for (line, number) in lines.into_iter().zip(0..) {
            canvas.label((left - 8.0, first + LINE * f64::from(number)), Anchor::End, line);
        }
    }
    let thickness = band * 0.76 / abreast(chart);
    for mark in marks {
        let place = if chart.kind == ChartKind::StackedBar { 0.0 } else { mark.series as f64 };
        let edge = top + band * (mark.x + 0.12) + thickness * place;
        canvas.rect((x(mark.from), edge), (x(mark.to), edge + thickness * 0.94), palette::colour(mark.series));
    }
}
