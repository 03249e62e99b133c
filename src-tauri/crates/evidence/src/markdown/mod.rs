//! Markdown to the document tree, and back. This is the only place where an answer's markup is read.

mod inline;
mod marks;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use footnote_protocol::{Block, Inline, SourceId};

pub use tree::parse;
pub use write::{escape, write};

/// A sentence or a table row as plain text, with what it cites.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub index: usize,
    pub text: String,
    pub sources: Vec<SourceId>,
}

pub fn claims(blocks: &[Block]) -> Vec<Claim> {
    let each = blocks.iter().flat_map(|block| match block {
        Block::Paragraph { sentences } => sentences.iter().map(|s| claim(s.index, [&s.content])).collect(),
        Block::Table { rows, .. } => rows.iter().map(|row| claim(row.index, &row.cells)).collect(),
        Block::List { items, .. } => items.iter().flat_map(|item| claims(&item.blocks)).collect(),
        Block::Quote { blocks } => claims(blocks),
        Block::Heading { .. } | Block::Code { .. } | Block::Formula { .. } | Block::Rule => Vec::new(),
    });
    each.collect()
}

fn claim<'a>(index: usize, cells: impl IntoIterator<Item = &'a Vec<Inline>>) -> Claim {
    let mut sources = Vec::new();
    let mut texts = Vec::new();
    for cell in cells {
        let mut text = String::new();
        for inline in cell {
            match inline {
                Inline::Text { text: run, .. } => text.push_str(run),
                Inline::Formula { tex, .. } => text.push_str(tex),
                Inline::Break => text.push(' '),
                Inline::Citation { source } => {
                    text.truncate(text.trim_end().len());
                    if !sources.contains(source) {
                        sources.push(*source);
                    }
                }
            }
        }
        texts.push(text.trim().to_owned());
    }
    texts.retain(|text| !text.is_empty());
    Claim { index, text: texts.join(" | "), sources }
}
