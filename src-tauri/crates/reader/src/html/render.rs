//! Makes a typed document of the blocks that were chosen.

use super::outline::{Block, Kind};
use crate::structure::{Grid, Structure};

pub(super) fn structure_of<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Structure {
    let blocks: Vec<&Block> = blocks.into_iter().collect();
    let mut structure = Structure::default();
    for run in blocks.chunk_by(|a, b| a.shares_group(b) && (a.kind == Kind::Row) == (b.kind == Kind::Row)) {
        if run[0].kind == Kind::Row {
            structure.table(Grid { rows: run.iter().map(|row| row.cells.clone()).collect() });
            continue;
        }
        for block in run {
            match block.kind {
                Kind::Heading(level) => structure.heading(level.into(), &block.text),
                _ if block.group.is_some() => structure.list_line(block.text.clone()),
                _ => structure.preformatted(&block.text),
            }
        }
        structure.end_list();
    }
    structure
}

pub(super) fn render<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    structure_of(blocks).write().text
}
