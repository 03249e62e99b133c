//! An answer's words, without markup or citations.

use footnote_protocol::{Block, Inline};

/// A line for each paragraph, heading and row.
pub fn plain(blocks: &[Block]) -> String {
    blocks.iter().map(of_block).collect::<Vec<_>>().join("\n")
}

fn of_block(block: &Block) -> String {
    match block {
        Block::Paragraph { sentences } => of_inlines(sentences.iter().flat_map(|sentence| &sentence.content)),
        Block::Heading { content, .. } => of_inlines(content),
        Block::List { items, .. } => items.iter().map(|item| plain(&item.blocks)).collect::<Vec<_>>().join("\n"),
        Block::Quote { blocks } => plain(blocks),
        Block::Code { text, .. } | Block::Formula { tex: text } => text.clone(),
        Block::Table { head, rows, .. } => {
            let line = |cells: &Vec<Vec<Inline>>| cells.iter().map(of_inlines).collect::<Vec<_>>().join(" · ");
            [head].into_iter().chain(rows.iter().map(|row| &row.cells)).map(line).collect::<Vec<_>>().join("\n")
        }
        Block::Rule => String::new(),
    }
}

fn of_inlines<'a>(content: impl IntoIterator<Item = &'a Inline>) -> String {
    let mut line = String::new();
    for inline in content {
        match inline {
            Inline::Text { text, .. } | Inline::Formula { tex: text, .. } => line += text,
            Inline::Citation { .. } => line.truncate(line.trim_end().len()),
            Inline::Break => line.push(' '),
        }
    }
    line
}
