//! A grid of colours with a row for each series, and the key to them. A gap is left white.

use footnote_protocol::chart::Chart;

use super::canvas::{Anchor, BELOW_TITLE, Canvas, HEIGHT, MARGIN, WIDTH};
use super::frame::Frame;
use super::ruler::Ruler;
use super::{palette, text};
use crate::numbers;

const LOWEST_ROW: f64 = 14.0;
const LONGEST_NAME: f64 = 160.0;
const KEY_SHADES: u8 = 64;

/// Grows with the rows, so that each keeps its name.
pub fn height(chart: &Chart) -> f64 {
    HEIGHT.max(210.0 + LOWEST_ROW * chart.series.len() as f64)
}

pub fn draw(canvas: &mut Canvas, chart: &Chart) {
    let points = || chart.series.iter().flat_map(|series| &series.points);
    let values: Vec<_> = points().filter_map(|point| point.1).collect();
    let colours = Ruler::of_values(&chart.y, &values, false);
    let x = Ruler::of_positions(&chart.x, &points().map(|point| point.0).collect::<Vec<_>>(), 0.0);
    let names = chart.series.iter().map(|series| text::width(&series.name)).fold(0.0, f64::max).min(LONGEST_NAME);
    let sides = (MARGIN + names + 8.0, WIDTH - MARGIN - colours.widest() - 58.0);
    let frame = Frame::draw(canvas, &chart.x, x, sides, BELOW_TITLE + 4.0);
    let (width, height) = (frame.band(), (frame.bottom - frame.top) / chart.series.len().max(1) as f64);
    let shows_values = height >= 16.0 && values.iter().all(|value| text::width(&numbers::short(*value)) + 6.0 <= width);
    let half_width = if width > 8.0 { width / 2.0 - 0.5 } else { width / 2.0 + 0.3 };
    for (row, series) in chart.series.iter().enumerate() {
        let y = frame.top + height * (row as f64 + 0.5);
        canvas.label((frame.left - 8.0, y), Anchor::End, &text::shorten(&series.name, LONGEST_NAME));
        for (x, value) in series.points.iter().filter_map(|(x, value)| Some((frame.x(*x), (*value)?))) {
            let (share, half_height) = (colours.share(value), height / 2.0 - 0.5);
            canvas.rect((x - half_width, y - half_height), (x + half_width, y + half_height), &palette::ramp(share));
            if shows_values {
                canvas.text((x, y), Anchor::Middle, 0.0, palette::ink_on_ramp(share), &numbers::short(value));
            }
        }
    }
    draw_key(canvas, chart, &frame, &colours);
}

fn draw_key(canvas: &mut Canvas, chart: &Chart, frame: &Frame, colours: &Ruler) {
    let left = frame.right + 16.0;
    // Each shade runs to the top and is painted over by the next, which leaves no seams.
    for shade in 0..KEY_SHADES {
        let share = f64::from(shade) / f64::from(KEY_SHADES);
        canvas.rect((left, frame.y(share)), (left + 14.0, frame.top), &palette::ramp(share));
    }
    for (value, label) in &colours.ticks {
        canvas.label((left + 20.0, frame.y(colours.share(*value))), Anchor::Start, label);
    }
    let title = text::axis_title(&chart.y, frame.bottom - frame.top);
    canvas.text((WIDTH - MARGIN - 4.0, frame.y(0.5)), Anchor::Middle, -90.0, palette::INK, &title);
}
