//! Writes a chart as an SVG that needs no other file, font or script.

mod canvas;
mod flat_bars;
mod frame;
mod heatmap;
mod legend;
mod marks;
mod palette;
mod pie;
mod ruler;
mod text;

use footnote_protocol::chart::{Chart, ChartKind, Scale};

use self::canvas::{Canvas, HEIGHT};
use crate::numbers::LARGEST;

pub fn svg(chart: &Chart) -> String {
    draw(chart, &chart.title)
}

/// For a document, where the title is the caption.
pub fn svg_without_heading(chart: &Chart) -> String {
    draw(chart, "")
}

fn draw(chart: &Chart, heading: &str) -> String {
    let chart = &drawable(chart);
    let lies_flat = flat_bars::are_needed(chart);
    let height = match chart.kind {
        ChartKind::Heatmap => heatmap::height(chart),
        _ if lies_flat => flat_bars::height(chart),
        _ => HEIGHT,
    };
    let mut canvas = Canvas::new(&chart.title, heading, height);
    match chart.kind {
        ChartKind::Pie => pie::draw(&mut canvas, chart),
        ChartKind::Heatmap => heatmap::draw(&mut canvas, chart),
        _ if lies_flat => flat_bars::draw(&mut canvas, chart),
        _ => marks::draw(&mut canvas, chart),
    }
    canvas.finish()
}

/// An imported chart may hold anything. Past this point, every number has a place on its scale.
fn drawable(chart: &Chart) -> Chart {
    let fits = |value: f64, scale| value.is_finite() && (scale != Scale::Log || value > 0.0);
    let places = 0.0..chart.x.categories.len() as f64;
    let mut copy = chart.clone();
    copy.bin_width = chart.bin_width.filter(|width| *width > 0.0 && *width <= LARGEST);
    for series in &mut copy.series {
        series
            .points
            .retain(|(x, _)| fits(*x, chart.x.scale) && (chart.x.scale != Scale::Category || places.contains(x)));
        for (x, y) in &mut series.points {
            *x = x.clamp(-LARGEST, LARGEST);
            *y = y.filter(|y| fits(*y, chart.y.scale)).map(|y| y.clamp(-LARGEST, LARGEST));
        }
    }
    copy
}
