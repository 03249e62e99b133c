//! Joins the pages into one typed document.

use super::lines::Line;
use super::mending::{Vocabulary, is_chinese, with_lost_ligatures};
use super::page::{PageText, Part};
use super::paragraphs::{self, ends_sentence};
use super::tables::{FoundCell, FoundTable};
use crate::structure::{Cell, Grid, Placed, Structure};

/// A shorter line at the end of a page is a heading or a label, in ems.
const SHORTEST_FULL_LINE: f64 = 12.0;

pub(super) fn structure_of(pages: &[PageText], vocabulary: &Vocabulary) -> Structure {
    let (mut structure, mut last) = (Structure::default(), None);
    for page in pages {
        structure.begin_page();
        let mut before = last.take();
        for part in page.parts() {
            match (&part, before.take()) {
                (Part::Lines(lines), Some(Part::Lines([.., end]))) if sentence_goes_on(end, &lines[0]) => {
                    structure.continue_paragraph(&paragraphs::from_lines(lines, vocabulary), |text, more| {
                        vocabulary.join(text, more)
                    });
                }
                (Part::Lines(lines), _) => structure.paragraph(&paragraphs::from_lines(lines, vocabulary)),
                (Part::Table(table), Some(Part::Table(start))) if has_same_columns(start, table) => {
                    structure.continue_table(grid_of(table, vocabulary))
                }
                (Part::Table(table), _) => structure.table(grid_of(table, vocabulary)),
            }
            last = Some(part);
        }
        structure.paragraph(&paragraphs::from_plain(&page.plain, vocabulary));
    }
    structure
}

fn sentence_goes_on(end: &Line, start: &Line) -> bool {
    let is_full = end.ems() >= SHORTEST_FULL_LINE && end.between_cells.is_none();
    let runs_on = start.text.starts_with(char::is_lowercase)
        || end.text.ends_with(is_chinese) && start.text.starts_with(is_chinese);
    // A name or a figure may also come next, if the page ends with a word that cannot end a sentence.
    let is_open = end.text.ends_with(',')
        || end.ems() > 2.0 * SHORTEST_FULL_LINE
            && end.text.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
    is_full && !ends_sentence(&end.text) && (end.size - start.size).abs() < 0.05 * end.size && (runs_on || is_open)
}

fn has_same_columns(start: &FoundTable, rest: &FoundTable) -> bool {
    start.rows[0].len() == rest.rows[0].len()
        && (start.bounds.width() - rest.bounds.width()).abs() < 0.15 * start.bounds.width()
}

fn grid_of(table: &FoundTable, vocabulary: &Vocabulary) -> Grid {
    let mut placed = Placed::default();
    for row in &table.rows {
        placed.begin_row();
        for (column, FoundCell { phrases, more_columns, more_rows }) in row.iter().enumerate() {
            let mut text = String::new();
            for phrase in phrases {
                vocabulary.join(&mut text, &with_lost_ligatures(&phrase.text));
            }
            placed.put(column, Cell { column_span: 1 + more_columns, row_span: 1 + more_rows, ..Cell::new(&text) });
        }
    }
    placed.into_grid()
}
