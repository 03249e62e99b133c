//! Most readers of Markdown make a link of any address in the text. One that the model composed must stay text.

use footnote_protocol::{Block, Inline, Style};

/// Makes code of each word with an address in it, unless it is a link already.
pub fn without_bare_links(mut blocks: Vec<Block>) -> Vec<Block> {
    for block in &mut blocks {
        match block {
            Block::Paragraph { sentences } => sentences.iter_mut().for_each(|one| in_runs(&mut one.content)),
            Block::Heading { content, .. } => in_runs(content),
            Block::Table { head, rows, .. } => {
                head.iter_mut().chain(rows.iter_mut().flat_map(|row| &mut row.cells)).for_each(in_runs);
            }
            Block::List { items, .. } => {
                for item in items {
                    item.blocks = without_bare_links(std::mem::take(&mut item.blocks));
                }
            }
            Block::Quote { blocks } => *blocks = without_bare_links(std::mem::take(blocks)),
            Block::Code { .. } | Block::Formula { .. } | Block::Rule => {}
        }
    }
    blocks
}

fn in_runs(runs: &mut Vec<Inline>) {
    let has_address = |text: &str| text.contains("://") || text.to_ascii_lowercase().contains("www.");
    for run in std::mem::take(runs) {
        match run {
            Inline::Text { text, style } if style.link.is_none() && !style.code && has_address(&text) => {
                let words: Vec<&str> = text.split_inclusive(char::is_whitespace).collect();
                for alike in words.chunk_by(|one, next| has_address(one) == has_address(next)) {
                    let style = Style { code: has_address(alike[0]), ..style.clone() };
                    runs.push(Inline::Text { text: alike.concat(), style });
                }
            }
            other => runs.push(other),
        }
    }
}
