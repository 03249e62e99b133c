//! The straight lines and shaded boxes of a page, which may be the borders of a table.

use hayro::kurbo::{Affine, BezPath, ParamCurve, PathEl, PathSeg, Point, Rect, Shape};

/// Lines that come this close, in points, are taken to meet.
pub(super) const REACH: f64 = 2.5;
const THICKEST_LINE: f64 = 3.2;
/// A page with more shapes is a map or a drawing, and the rest of them are ignored.
const MOST_SHAPES: usize = 50_000;
const MOST_BOXES: usize = 3000;

#[derive(Default)]
pub(super) struct Shapes {
    lines: Vec<Rect>,
    boxes: Vec<Rect>,
    /// This has a point of each curve and each slanted line. Charts have them, and tables do not.
    curves: Vec<Point>,
}

/// A horizontal rule is `at` a height and runs from left to right. A vertical one has the axes swapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub at: f64,
    pub from: f64,
    pub to: f64,
}

/// Each list of rules is in the order of `at`.
#[derive(Default)]
pub(super) struct Rules {
    pub across: Vec<Rule>,
    pub down: Vec<Rule>,
    pub curves: Vec<Point>,
}

impl Shapes {
    pub fn stroke(&mut self, path: &BezPath) {
        for segment in path.segments().take(self.room()) {
            if is_straight(&segment) {
                self.lines.push(segment.bounding_box());
            } else {
                self.curves.push(segment.start());
            }
        }
    }

    pub fn fill(&mut self, path: &BezPath, is_white: bool) {
        for outline in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).take(self.room()) {
            if !matches!(outline[0], PathEl::MoveTo(_)) {
                continue;
            }
            let bounds = outline.bounding_box();
            if bounds.size().min_side() <= THICKEST_LINE {
                self.lines.push(bounds);
            } else if !outline.path_segments(1.0).all(|segment| is_straight(&segment)) {
                self.curves.push(bounds.center());
            } else if !is_white && self.boxes.len() < MOST_BOXES {
                self.boxes.push(bounds);
            }
        }
    }

    fn room(&self) -> usize {
        MOST_SHAPES.saturating_sub(self.lines.len() + self.curves.len())
    }

    /// Returns the rules as they lie when text of this direction stands upright.
    pub fn rules(&self, degrees: i32) -> Rules {
        let turn = Affine::rotate(-f64::from(degrees).to_radians());
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for line in self.lines.iter().map(|line| turn.transform_rect_bbox(*line)) {
            if line.height() <= THICKEST_LINE {
                across.push(Rule { at: line.center().y, from: line.x0, to: line.x1 });
            }
            if line.width() <= THICKEST_LINE {
                down.push(Rule { at: line.center().x, from: line.y0, to: line.y1 });
            }
        }
        let boxes: Vec<Rect> = self.boxes.iter().map(|shaded| turn.transform_rect_bbox(*shaded)).collect();
        // Word shades each line of a cell again, inside the cell's own box.
        let is_inner = |inner: &Rect| {
            let holds = |outer: &Rect| outer.area() > inner.area() && outer.inflate(0.6, 0.6).contains_rect(*inner);
            boxes.iter().any(|outer| holds(outer) && outer.width() < inner.width() + 24.0)
        };
        for shaded in boxes.iter().filter(|shaded| !is_inner(shaded)) {
            across.extend([shaded.y0, shaded.y1].map(|at| Rule { at, from: shaded.x0, to: shaded.x1 }));
        }
        Rules {
            across: joined(across),
            down: joined(down),
            curves: self.curves.iter().map(|point| turn * *point).collect(),
        }
    }
}

impl Rule {
    pub fn covers(&self, position: f64) -> bool {
        (self.from - REACH..=self.to + REACH).contains(&position)
    }
}

/// Returns the part of a sorted list that lies between two positions.
pub(super) fn between(rules: &[Rule], low: f64, high: f64) -> &[Rule] {
    let rest = &rules[rules.partition_point(|rule| rule.at < low)..];
    &rest[..rest.partition_point(|rule| rule.at <= high)]
}

fn is_straight(segment: &PathSeg) -> bool {
    matches!(segment, PathSeg::Line(_)) && segment.bounding_box().size().min_side() < 1.0
}

/// A border is often drawn cell by cell, or dot by dot.
fn joined(mut pieces: Vec<Rule>) -> Vec<Rule> {
    pieces.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut rules = Vec::<Rule>::new();
    for level in pieces.chunk_by_mut(|a, b| b.at - a.at < 1.2) {
        let (at, first) = (level[level.len() / 2].at, rules.len());
        level.sort_by(|a, b| a.from.total_cmp(&b.from));
        for piece in level {
            match rules[first..].last_mut() {
                Some(rule) if piece.from <= rule.to + REACH => rule.to = rule.to.max(piece.to),
                _ => rules.push(Rule { at, ..*piece }),
            }
        }
    }
    rules.retain(|rule| rule.to - rule.from > 2.0 * REACH);
    rules
}
