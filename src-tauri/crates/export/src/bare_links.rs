//! Most readers of Markdown make a link of any address in the text. One that the model composed must stay text.

use footnote_evidence::markdown::each_content;
use footnote_protocol::{Block, Inline, Style};

/// Makes code of each word with an address in it, unless it is a link already.
pub fn without_bare_links(mut blocks: Vec<Block>) -> Vec<Block> {
    each_content(&mut blocks, &mut |_, content| in_runs(content));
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
