//! Finds the areas of a page that horizontal and vertical rules divide into boxes.

use hayro::kurbo::Rect;

use crate::pdf::rules::{REACH, Rules, between};

/// More rules than this in one direction are a drawing.
const MOST_RULES: usize = 2000;

/// Returns the smallest frame first, since a border around the page may hold a table.
pub(super) fn frames(Rules { across, down, .. }: &Rules) -> Vec<Rect> {
    if across.len().max(down.len()) > MOST_RULES {
        return Vec::new();
    }
    let (mut is_across_taken, mut is_down_taken) = (vec![false; across.len()], vec![false; down.len()]);
    let mut frames = Vec::new();
    for (first, seed) in down.iter().enumerate() {
        if std::mem::replace(&mut is_down_taken[first], true) {
            continue;
        }
        let (mut frame, mut waiting) = (Rect::new(seed.at, seed.from, seed.at, seed.to), vec![seed]);
        while let Some(upright) = waiting.pop() {
            frame = frame.union_pt((upright.at, upright.from)).union_pt((upright.at, upright.to));
            for (level, is_taken) in across.iter().zip(&mut is_across_taken) {
                if *is_taken || !level.covers(upright.at) || !upright.covers(level.at) {
                    continue;
                }
                *is_taken = true;
                frame = frame.union_pt((level.from, level.at)).union_pt((level.to, level.at));
                for (other, is_taken) in down.iter().zip(&mut is_down_taken) {
                    if !*is_taken && level.covers(other.at) && other.covers(level.at) {
                        *is_taken = true;
                        waiting.push(other);
                    }
                }
            }
        }
        let inner = between(down, frame.x0 + 2.0 * REACH, frame.x1 - 2.0 * REACH);
        if inner.iter().any(|rule| rule.from < frame.y1 && rule.to > frame.y0) {
            frames.push(frame);
        }
    }
    frames.sort_by(|a, b| a.area().total_cmp(&b.area()));
    frames
}
