//! The plot's rectangle, sized around the labels of x.

use footnote_protocol::chart::{Axis, Scale};

use super::canvas::{Anchor, Canvas, WIDTH};
use super::palette::{AXIS, INK, MUTED};
use super::ruler::Ruler;
use super::text;

const LINE: f64 = 15.0;
const SLANT: f64 = 40.0;
/// Labels narrower than this gain nothing by slanting.
const SHORT_LABEL: f64 = 24.0;
/// This many labels fit if they are slanted, so none of them is left out.
const ALL_NAMED: usize = 24;
const LONGEST_SLANTED: f64 = 140.0;

pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    x: Ruler,
}

impl Frame {
    /// Draws the labels and title of x, and leaves the rest of the height to the plot.
    pub fn draw(canvas: &mut Canvas, axis: &Axis, x: Ruler, (left, right): (f64, f64), top: f64) -> Self {
        let mut frame = Self { left, right, top, bottom: canvas.height - 44.0, x };
        if axis.scale == Scale::Category {
            frame.draw_categories(canvas);
        } else {
            frame.draw_ticks(canvas);
        }
        let title = text::axis_title(axis, right - left);
        canvas.text(((left + right) / 2.0, canvas.height - 22.0), Anchor::Middle, 0.0, INK, &title);
        frame
    }

    pub fn x(&self, position: f64) -> f64 {
        self.left + self.x.share(position) * (self.right - self.left)
    }

    pub fn y(&self, share: f64) -> f64 {
        self.bottom - share * (self.bottom - self.top)
    }

    /// The width of one category.
    pub fn band(&self) -> f64 {
        (self.right - self.left) / self.x.ticks.len().max(1) as f64
    }

    fn draw_ticks(&mut self, canvas: &mut Canvas) {
        let lines = self.x.ticks.iter().map(|(_, label)| label.lines().count()).max().unwrap_or(1);
        self.bottom -= 6.0 + LINE * lines as f64;
        for (position, label) in &self.x.ticks {
            self.draw_tick(canvas, self.x(*position), label.lines());
        }
    }

    /// Level if they fit on two lines, else slanted. Where those would touch, only every second or third is named.
    fn draw_categories(&mut self, canvas: &mut Canvas) {
        let (widest, band) = (self.x.widest(), self.band());
        let every = |pitch: f64| ((pitch / band).ceil() as usize).max(1);
        let stride = if widest < SHORT_LABEL && self.x.ticks.len() > ALL_NAMED { every(widest + 6.0) } else { 1 };
        let named = self.x.ticks.iter().step_by(stride);
        let room = band * stride as f64 - 6.0;
        let level: Option<Vec<_>> = named.map(|(x, label)| Some((self.x(*x), text::wrap(label, room)?))).collect();
        if let Some(labels) = level {
            self.bottom -= 6.0 + LINE * labels.iter().map(|(_, lines)| lines.len()).max().unwrap_or(1) as f64;
            for (x, lines) in labels {
                self.draw_tick(canvas, x, lines);
            }
            return;
        }
        let (sine, cosine) = SLANT.to_radians().sin_cos();
        self.bottom -= 14.0 + widest.min(LONGEST_SLANTED) * sine;
        for (position, label) in self.x.ticks.iter().step_by(every(LINE / sine)) {
            let x = self.x(*position);
            self.draw_tick(canvas, x, []);
            let label = text::shorten(label, LONGEST_SLANTED.min((x - 4.0) / cosine));
            canvas.text((x + 2.0, self.bottom + 12.0), Anchor::End, -SLANT, MUTED, &label);
        }
    }

    fn draw_tick<'a>(&self, canvas: &mut Canvas, x: f64, lines: impl IntoIterator<Item = &'a str>) {
        canvas.rule((x, self.bottom), (x, self.bottom + 5.0), AXIS);
        for (line, words) in lines.into_iter().enumerate() {
            let middle = x.min(WIDTH - 4.0 - text::width(words) / 2.0);
            canvas.label((middle, self.bottom + LINE * (line + 1) as f64), Anchor::Middle, words);
        }
    }
}
