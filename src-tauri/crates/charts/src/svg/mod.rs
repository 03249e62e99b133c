//! Writes a chart as an SVG that needs no other file, font or script.

mod canvas;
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
    let chart = &drawable(chart);
    let height = if chart.kind == ChartKind::Heatmap { heatmap::height(chart) } else { HEIGHT };
    let mut canvas = Canvas::new(&chart.title, height);
    match chart.kind {
        ChartKind::Pie => pie::draw(&mut canvas, chart),
        ChartKind::Heatmap => heatmap::draw(&mut canvas, chart),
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
