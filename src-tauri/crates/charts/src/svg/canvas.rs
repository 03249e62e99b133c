//! The document and its few shapes. All text enters here, and is escaped.

use super::palette::{INK, MUTED};
use super::text::{self, SIZE};

pub const WIDTH: f64 = 800.0;
pub const HEIGHT: f64 = 480.0;
pub const MARGIN: f64 = 24.0;
pub const BELOW_TITLE: f64 = 56.0;
const TITLE_SIZE: f64 = 17.0;
const TITLE_LINE: f64 = 23.0;
const FONTS: &str = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', 'PingFang SC', 'Microsoft YaHei', \
    'Noto Sans CJK SC', sans-serif";

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Canvas {
    markup: String,
    pub height: f64,
}

impl Canvas {
    /// `title` is for screen readers. Each further line of `heading` adds to the top, so the plot stays where it is.
    pub fn new(title: &str, heading: &str, height: f64) -> Self {
        // Bold type is about a twentieth wider.
        let lines = text::lines(heading, (WIDTH - 2.0 * MARGIN) * SIZE / TITLE_SIZE / 1.05);
        let top = TITLE_LINE * (1.0 - lines.len() as f64);
        let (title, whole) = (text::escape(title), height - top);
        let mut markup = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{whole}" viewBox="0 {top} {WIDTH} {whole}" role="img" font-family="{FONTS}" font-size="{SIZE}">
<title>{title}</title>
<rect y="{top}" width="{WIDTH}" height="{whole}" fill="white"/>
"#
        );
        for (line, number) in lines.iter().zip(0..) {
            let (y, line) = (34.0 + top + TITLE_LINE * f64::from(number), text::escape(line));
            markup += &format!(
                r#"<text x="{MARGIN}" y="{y}" font-size="{TITLE_SIZE}" font-weight="600" fill="{INK}">{line}</text>"#
            );
        }
        Self { markup, height }
    }

    pub fn finish(self) -> String {
        self.markup + "</svg>\n"
    }

    pub fn label(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.text(at, anchor, 0.0, MUTED, text);
    }

    /// `y` is the middle of the line, and `angle` turns it about that point.
    pub fn text(&mut self, (x, y): Point, anchor: Anchor, angle: f64, colour: &str, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let turn = if angle == 0.0 { String::new() } else { format!(r#" transform="rotate({angle} {x:.1} {y:.1})""#) };
        let (y, text) = (y + SIZE * 0.35, text::escape(text));
        self.add(format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}"{turn}>{text}</text>"#));
    }

    /// Between two opposite corners.
    pub fn rect(&mut self, a: Point, b: Point, colour: &str) {
        let (x, y, width, height) = (a.0.min(b.0), a.1.min(b.1), (a.0 - b.0).abs(), (a.1 - b.1).abs());
        self.add(format!(r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{colour}"/>"#));
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, colour: &str, opacity: f64) {
        self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" opacity="{opacity}"/>"#));
    }

    pub fn rule(&mut self, from: Point, to: Point, colour: &str) {
        self.path(&outline(&[from, to]), &format!(r#"stroke="{colour}" shape-rendering="crispEdges""#));
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64, dash: &str) {
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}""#);
        self.path(&outline(points), &format!(r#"fill="none" stroke-linejoin="round" {stroke}"#));
    }

    pub fn shade(&mut self, points: &[Point], colour: &str, opacity: f64) {
        self.path(&outline(points), &format!(r#"fill="{colour}" fill-opacity="{opacity}""#));
    }

    /// Neither argument may hold a table's text.
    pub fn path(&mut self, data: &str, attributes: &str) {
        self.add(format!(r#"<path d="{data}" {attributes}/>"#));
    }

    fn add(&mut self, element: String) {
        self.markup += &element;
        self.markup.push('\n');
    }
}

fn outline(points: &[Point]) -> String {
    let pairs: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    format!("M{}", pairs.join("L"))
}
