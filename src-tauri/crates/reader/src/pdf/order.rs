//! The order in which a page is read.
//!
//! A page goes from top to bottom. Where text stands side by side, in columns or in a table's cells, the order of
//! drawing is nearly always the author's, so it is kept unless it cuts across columns of running prose,
//! or across the rows of a grid.

use std::collections::BTreeMap;

use super::lines::Line;
use super::mending::is_chinese;

const NARROWEST_COLUMN_EMS: f64 = 10.0;
const FEWEST_LINES: usize = 3;
const FEWEST_ROWS: usize = 4;
const MOST_CUTS: usize = 6;

/// Pieces that overlap in height, directly or through others.
type Band = Vec<Line>;

pub(super) fn in_reading_order(pieces: Vec<Line>) -> Vec<Line> {
    ordered(pieces, MOST_CUTS)
}

fn ordered(pieces: Vec<Line>, cuts_left: usize) -> Vec<Line> {
    let mut bands = bands(pieces);
    let Some((start, end, gutter)) = misdrawn_columns(&bands).filter(|_| cuts_left > 0) else {
        return downwards(bands);
    };
    let below = bands.split_off(end).concat();
    let (left, right) = bands.split_off(start).into_iter().flatten().partition(|piece| piece.left < gutter);
    [bands.concat(), left, right, below].into_iter().flat_map(|part| ordered(part, cuts_left - 1)).collect()
}

fn bands(mut pieces: Vec<Line>) -> Vec<Band> {
    let top = |piece: &Line| piece.baseline - 0.7 * piece.size;
    pieces.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let (mut bands, mut bottom) = (Vec::<Band>::new(), f64::MIN);
    for piece in pieces {
        let is_below = top(&piece) > bottom;
        bottom = bottom.max(piece.baseline + 0.1 * piece.size);
        match bands.last_mut() {
            Some(band) if !is_below => band.push(piece),
            _ => bands.push(vec![piece]),
        }
    }
    bands
}

fn downwards(bands: Vec<Band>) -> Vec<Line> {
    let mut drawn: Vec<_> = bands.iter().enumerate().flat_map(|(at, band)| band.iter().map(move |p| (at, p))).collect();
    drawn.sort_by_key(|(_, piece)| piece.glyphs.first());
    // A step up and to the right begins the next column or cell, and ties together the bands that it passes.
    let mut tied_until = vec![0; bands.len()];
    for pair in drawn.windows(2).filter(|pair| pair[1].1.left >= pair[0].1.right) {
        tied_until[pair[1].0] = tied_until[pair[1].0].max(pair[0].0);
    }
    let (mut ordered, mut group, mut end) = (Vec::new(), Vec::new(), 0);
    for (at, band) in bands.into_iter().enumerate() {
        group.push(band);
        end = end.max(tied_until[at]);
        if at >= end {
            let group = std::mem::take(&mut group);
            let parts = if is_grid(&group) { group } else { vec![group.concat()] };
            ordered.extend(parts.into_iter().flat_map(across));
        }
    }
    ordered
}

fn across(mut pieces: Vec<Line>) -> Vec<Line> {
    if is_one_line(&pieces) {
        pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
    } else {
        pieces.sort_by_key(|piece| piece.glyphs.first().copied());
    }
    pieces
}

fn is_one_line(pieces: &[Line]) -> bool {
    pieces.iter().all(|piece| piece.is_level_with(&pieces[0]))
}

/// Rows of cells with no running text in them, which spreadsheets draw in any order.
fn is_grid(bands: &[Band]) -> bool {
    let rows = bands.iter().filter(|band| band.len() > 1 && is_one_line(band)).count();
    let running = bands.iter().filter(|band| band.iter().any(runs_on)).count();
    let figures = bands.iter().flatten().filter(|piece| piece.text.starts_with(|c: char| c.is_ascii_digit())).count();
    // A few lines of words are more likely one row whose cells wrap.
    let is_figures = rows == bands.len() && figures * 2 > bands.iter().map(Vec::len).sum();
    (rows >= FEWEST_ROWS || is_figures) && rows * 3 >= bands.len() * 2 && running * 5 <= bands.len()
}

/// The first band and the end of a run that has such columns, and where their gutter is.
fn misdrawn_columns(bands: &[Band]) -> Option<(usize, usize, f64)> {
    let mut margins = BTreeMap::<i64, usize>::new();
    for piece in bands.iter().flatten().filter(|piece| piece.ems() >= NARROWEST_COLUMN_EMS) {
        *margins.entry(piece.left.round() as i64).or_default() += 1;
    }
    let mut gutters = margins.into_iter().filter(|(_, lines)| *lines >= FEWEST_LINES).map(|(x, _)| x as f64 - 2.0);
    gutters.find_map(|gutter| {
        let is_crossed = |band: &Band| band.iter().any(|piece| piece.left < gutter && piece.right > gutter);
        let mut start = 0;
        bands.split(is_crossed).find_map(|run| {
            let found = (start, start + run.len(), gutter);
            start += run.len() + 1;
            is_misdrawn(run, gutter).then_some(found)
        })
    })
}

fn is_misdrawn(run: &[Band], gutter: f64) -> bool {
    let (left, right): (Vec<_>, Vec<_>) = run.iter().flatten().partition(|piece| piece.left < gutter);
    if !is_prose(&left) || !is_prose(&right) {
        return false;
    }
    let mut drawn: Vec<_> = run.iter().flatten().filter(|piece| piece.ems() >= NARROWEST_COLUMN_EMS).collect();
    drawn.sort_by_key(|piece| piece.glyphs.first());
    let turns = drawn.chunk_by(|a, b| (a.left < gutter) == (b.left < gutter)).count();
    // Anything between these two is a table, drawn cell by cell.
    let is_right_first = turns == 2 && drawn[0].left >= gutter;
    is_right_first || turns > left.len().min(right.len())
}

/// Mostly long lines, many of which begin in the middle of a sentence.
fn is_prose(side: &[&Line]) -> bool {
    let long: Vec<_> = side.iter().filter(|piece| piece.ems() >= NARROWEST_COLUMN_EMS).collect();
    let running = long.iter().filter(|piece| runs_on(piece)).count();
    long.len() >= FEWEST_LINES && long.len() * 2 > side.len() && running * 3 >= long.len()
}

/// Whether it seems to begin in the middle of a sentence.
fn runs_on(Line { text, .. }: &Line) -> bool {
    text.starts_with(char::is_lowercase) || (text.starts_with(is_chinese) && text.contains(['，', '。', '、']))
}
