//! Names the series, in rows under the title.

use footnote_protocol::chart::{Chart, ChartKind};

use super::canvas::{Anchor, BELOW_TITLE, Canvas, MARGIN, WIDTH};
use super::{palette, text};

const ROW: f64 = 19.0;

/// Returns where the plot may begin.
pub fn draw(canvas: &mut Canvas, chart: &Chart) -> f64 {
    if chart.series.iter().all(|series| series.name == chart.y.label) || chart.kind == ChartKind::Histogram {
        return BELOW_TITLE + 6.0;
    }
    let longest = if chart.series.len() > 4 { 200.0 } else { 330.0 };
    let (mut x, mut y) = (MARGIN, BELOW_TITLE + 2.0);
    for (index, series) in chart.series.iter().enumerate() {
        let (name, colour) = (text::shorten(&series.name, longest), palette::colour(index));
        let width = 21.0 + text::width(&name);
        if x + width > WIDTH - MARGIN {
            (x, y) = (MARGIN, y + ROW);
        }
        match chart.kind {
            ChartKind::Line | ChartKind::Area => {
                canvas.line(&[(x, y), (x + 15.0, y)], colour, 3.0, palette::dash(index))
            }
            ChartKind::Scatter => canvas.dot((x + 10.0, y), 4.5, colour, 1.0),
            _ => canvas.rect((x + 3.0, y - 6.0), (x + 15.0, y + 6.0), colour),
        }
        canvas.text((x + 21.0, y), Anchor::Start, 0.0, palette::INK, &name);
        x += width + 16.0;
    }
    y + 26.0
}
