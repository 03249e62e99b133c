//! Finds the tables of a page from its glyphs and rules.
//!
//! First come the areas that rules frame, and then the runs of lines that stand in columns. Both are then read in the same
//! steps: columns, header, rows and cells.

mod aligned;
mod cells;
mod columns;
mod frames;
mod header;
mod layout;
mod lookalikes;
mod phrases;
mod prose;
mod rows;

use hayro::kurbo::Rect;

pub(super) use self::cells::FoundCell;
use self::columns::Columns;
use self::phrases::{Phrase, TextLine, is_caption, is_long, text_lines, with_signs_joined};
use self::prose::bounds_of;
use super::glyphs::Glyph;
use super::rules::{REACH, Rules, between};

/// No one could read a table on a page with more.
const MOST_PHRASES: usize = 20_000;

pub(super) struct FoundTable {
    pub bounds: Rect,
    /// The first is the header. All have the same length.
    pub rows: Vec<Vec<FoundCell>>,
}

impl FoundTable {
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.rows.iter().flatten().flat_map(|cell| &cell.phrases)
    }
}

/// Finds the tables among `indices`, which are glyphs of one direction, and takes their glyphs out of that list.
pub(super) fn take_tables(glyphs: &[Glyph], indices: &mut Vec<usize>, mut rules: Rules) -> Vec<FoundTable> {
    let (mut phrases, leaders) = phrases::phrases(glyphs, indices, &mut rules);
    if phrases.len() > MOST_PHRASES {
        return Vec::new();
    }
    let lines_of = |phrases| text_lines(phrases).into_iter().map(with_signs_joined).collect::<Vec<_>>();
    let (mut tables, mut is_taken) = (Vec::new(), vec![false; glyphs.len()]);
    let mut keep = |table: FoundTable, is_taken: &mut [bool]| {
        let is_inside = |index: &&usize| table.bounds.inflate(12.0, 4.0).contains(glyphs[**index].origin);
        for &index in table.phrases().flat_map(|phrase| &phrase.glyphs).chain(leaders.iter().filter(is_inside)) {
            is_taken[index] = true;
        }
        tables.extend(
            cells::cut_at_headers(table.rows).into_iter().map(|rows| FoundTable { bounds: table.bounds, rows }),
        );
    };
    for frame in frames::frames(&rules) {
        let inside = phrases.iter().filter(|phrase| frame.contains(phrase.centre())).cloned().collect();
        if let Some(table) = read(without_captions(lines_of(inside), frame, &rules), Some(frame), &rules, glyphs) {
            keep(table, &mut is_taken);
            phrases.retain(|phrase| !is_taken[phrase.glyphs[0]]);
        }
    }
    for run in aligned::runs(lines_of(phrases), &rules) {
        if let Some(table) = read(run, None, &rules, glyphs) {
            keep(table, &mut is_taken);
        }
    }
    indices.retain(|&index| !is_taken[index]);
    tables
}

/// A frame may also hold the table's title and notes, in boxes of its whole width.
fn without_captions(mut lines: Vec<TextLine>, frame: Rect, rules: &Rules) -> Vec<TextLine> {
    let inner = between(&rules.down, frame.x0 + 2.0 * REACH, frame.x1 - 2.0 * REACH);
    let is_outside = |line: &&TextLine| {
        let is_divided = inner.iter().any(|rule| (rule.from..rule.to).contains(&line[0].centre().y));
        !is_divided && (line.len() == 1 || is_caption(&line[0].text) || line.len() == 2 && is_long(&line[1]))
    };
    lines.truncate(lines.len() - lines.iter().rev().take_while(is_outside).count());
    lines.split_off(lines.iter().take_while(is_outside).count())
}

fn read(lines: Vec<TextLine>, frame: Option<Rect>, rules: &Rules, glyphs: &[Glyph]) -> Option<FoundTable> {
    let bounds = bounds_of(lines.iter().flatten());
    let columns = Columns::of(&lines, bounds, rules);
    let mut lines = layout::table_lines(lines, &columns, rules, glyphs);
    if lines.len() < 2 || columns.count() < 2 {
        return None;
    }
    let header_lines = header::find_header(&mut lines, &columns, rules);
    let (header, body) = lines.split_at(header_lines);
    let mut rows = vec![cells::header_cells(header, &columns)];
    rows.extend(cells::body_cells(&rows::rows(body, &columns, frame.is_some()), &columns, frame.is_some()));
    lookalikes::is_table(&rows, bounds, rules, frame.is_some()).then_some(FoundTable { bounds, rows })
}
