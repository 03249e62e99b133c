//! A pie, with a list beside it so that thin slices need no labels of their own.

use std::f64::consts::TAU;

use footnote_protocol::chart::Chart;

use super::canvas::{Anchor, Canvas, MARGIN, Point, WIDTH};
use super::palette::{self, INK};
use super::text;
use crate::numbers;

const CENTRE: Point = (214.0, 260.0);
const RADIUS: f64 = 172.0;
const LIST_LEFT: f64 = 430.0;
const ROW: f64 = 27.0;

pub fn draw(canvas: &mut Canvas, chart: &Chart) {
    let Some(series) = chart.series.first() else { return };
    let values = || series.points.iter().filter_map(|point| point.1);
    let total: f64 = values().filter(|value| *value > 0.0).sum();
    let widest = values().map(|value| text::width(&numbers::short(value))).fold(0.0, f64::max);
    let (values_right, shares_right) = (WIDTH - MARGIN - 70.0, WIDTH - MARGIN - 8.0);
    let mut y = CENTRE.1 - ROW * series.points.len() as f64 / 2.0;
    canvas.label((LIST_LEFT, y), Anchor::Start, &text::axis_title(&chart.x, 110.0));
    canvas.label((values_right, y), Anchor::End, &text::axis_title(&chart.y, 150.0));
    canvas.label((shares_right, y), Anchor::End, "%");
    canvas.rule((LIST_LEFT, y + 12.0), (shares_right, y + 12.0), palette::GRID);
    let mut start = 0.0;
    for (index, (x, value)) in series.points.iter().enumerate() {
        y += ROW;
        let colour = palette::colour(index);
        let name = chart.x.categories.get(*x as usize).map_or("", String::as_str);
        let name = text::shorten(name, values_right - widest - LIST_LEFT - 32.0);
        canvas.rect((LIST_LEFT, y - 6.0), (LIST_LEFT + 12.0, y + 6.0), colour);
        canvas.text((LIST_LEFT + 20.0, y), Anchor::Start, 0.0, INK, &name);
        canvas.text((values_right, y), Anchor::End, 0.0, INK, &value.map_or("—".to_owned(), numbers::short));
        if let Some(share) = value.filter(|value| *value > 0.0).map(|value| value / total) {
            canvas.label((shares_right, y), Anchor::End, &format!("{:.1}", share * 100.0));
            draw_slice(canvas, start, share, colour);
            start += share;
        }
    }
}

/// Clockwise from the top, in turns.
fn draw_slice(canvas: &mut Canvas, start: f64, share: f64, colour: &str) {
    if share >= 1.0 {
        return canvas.dot(CENTRE, RADIUS, colour, 1.0);
    }
    let rim = |turns: f64| {
        let (sine, cosine) = (turns * TAU).sin_cos();
        format!("{:.2} {:.2}", CENTRE.0 + RADIUS * sine, CENTRE.1 - RADIUS * cosine)
    };
    // Two arcs, since one whose ends nearly meet is not drawn.
    let arcs = [0.5, 1.0].map(|part| format!("A{RADIUS} {RADIUS} 0 0 1 {}", rim(start + share * part))).concat();
    canvas.path(
        &format!("M{} {}L{}{arcs}Z", CENTRE.0, CENTRE.1, rim(start)),
        &format!(r#"fill="{colour}" stroke="white" stroke-width="1.5" stroke-linejoin="round""#),
    );
}
