//! Compares two versions of a text, sentence by sentence.

use footnote_protocol::revision::Compared;
use footnote_protocol::{Block, Inline};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

pub fn compare(old: &[Block], new: &[Block]) -> Vec<Compared> {
    let (old, new) = (pieces(old), pieces(new));
    // The last sentence of a paragraph has no space after it, and that is no change.
    let [old_words, new_words] =
        [&old, &new].map(|all| all.iter().map(|piece| piece.trim_end_matches(' ')).collect::<Vec<_>>());
    let steps = capture_diff_slices(Algorithm::Patience, &old_words, &new_words);
    let changes = steps.iter().flat_map(|step| step.iter_changes(&old, &new));
    let compared = changes.map(|change| match change.tag() {
        ChangeTag::Equal => Compared::Same(change.new_index().map_or_else(String::new, |at| new[at].clone())),
        ChangeTag::Delete => Compared::Removed(change.value()),
        ChangeTag::Insert => Compared::Added(change.value()),
    });
    compared.collect()
}

/// Returns each sentence, row and heading as plain text with its citations, and the line breaks between them.
fn pieces(blocks: &[Block]) -> Vec<String> {
    let mut all = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph { sentences } => all.extend(sentences.iter().map(|sentence| spelled(&sentence.content))),
            Block::Heading { content, .. } => all.push(spelled(content)),
            Block::Table { head, rows, .. } => {
                let lines = [head].into_iter().chain(rows.iter().map(|row| &row.cells));
                all.extend(
                    lines.map(|cells| cells.iter().map(|cell| spelled(cell)).collect::<Vec<_>>().join(" | ") + "\n"),
                );
            }
            Block::List { items, .. } => {
                for item in items {
                    all.push("• ".into());
                    all.extend(pieces(&item.blocks));
                }
                continue;
            }
            Block::Quote { blocks } => {
                all.extend(pieces(blocks));
                continue;
            }
            Block::Code { text, .. } | Block::Formula { tex: text } => all.push(text.clone()),
            Block::Rule => continue,
        }
        all.push("\n\n".into());
    }
    all
}

fn spelled(content: &[Inline]) -> String {
    let runs = content.iter().map(|run| match run {
        Inline::Text { text, .. } | Inline::Formula { tex: text, .. } => text.clone(),
        Inline::Citation { source } => format!("[{source}]"),
        Inline::Break => "\n".into(),
    });
    runs.collect()
}
