//! Visits the tree's inline content.

use footnote_protocol::{Block, Inline};

/// Gives each sentence, heading and cell in order, with its index. A table's header has none.
pub fn each_content(blocks: &mut [Block], visit: &mut dyn FnMut(Option<usize>, &mut Vec<Inline>)) {
    for block in blocks {
        match block {
            Block::Paragraph { sentences } => {
                for sentence in sentences {
                    visit(Some(sentence.index), &mut sentence.content);
                }
            }
            Block::Heading { index, content, .. } => visit(Some(*index), content),
            Block::Table { head, rows, .. } => {
                for cell in head {
                    visit(None, cell);
                }
                for row in rows {
                    for cell in &mut row.cells {
                        visit(Some(row.index), cell);
                    }
                }
            }
            Block::List { items, .. } => items.iter_mut().for_each(|item| each_content(&mut item.blocks, visit)),
            Block::Quote { blocks } => each_content(blocks, visit),
            Block::Code { .. } | Block::Formula { .. } | Block::Rule => {}
        }
    }
}

/// Whether the sentence, row or heading with this index is in `block`.
pub fn holds(block: &Block, wanted: usize) -> bool {
    match block {
        Block::Paragraph { sentences } => sentences.iter().any(|sentence| sentence.index == wanted),
        Block::Heading { index, .. } => *index == wanted,
        Block::Table { rows, .. } => rows.iter().any(|row| row.index == wanted),
        Block::List { items, .. } => items.iter().flat_map(|item| &item.blocks).any(|block| holds(block, wanted)),
        Block::Quote { blocks } => blocks.iter().any(|block| holds(block, wanted)),
        Block::Code { .. } | Block::Formula { .. } | Block::Rule => false,
    }
}
