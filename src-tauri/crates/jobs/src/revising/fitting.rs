//! Takes the revised part out of whatever a model put around it.

use std::sync::LazyLock;

use footnote_evidence::markdown::{claims, parse, plain};
use footnote_protocol::{Block, JobProblem, Result, abridged};
use footnote_record::view::as_answer;
use regex::Regex;

/// `old` is the part as it was, and `document` the whole text. A heading or a table's header that was left off is given
/// back.
pub fn fitted(reply: &str, old: &[Block], document: &[Block]) -> Result<Vec<Block>> {
    let inside = reply.split_once("<part>").map_or(reply, |(_, rest)| rest);
    let inside = inside.split_once("</part>").map_or(inside, |(part, _)| part).trim();
    let mut blocks = parse(inside);
    // A user's own text may speak in the first person too.
    if !old.iter().any(is_remark) {
        while blocks.pop_if(|last| is_remark(last)).is_some() {}
        blocks = blocks.into_iter().skip_while(is_remark).collect();
    }
    if let [Block::Code { language, text }] = &blocks[..]
        && ["", "md", "markdown"].contains(&language.as_str())
        && !matches!(old, [Block::Code { .. }])
    {
        blocks = parse(text);
    }
    keep_to_the_part(&mut blocks, old, document);
    if blocks.iter().all(is_heading) && !old.iter().all(is_heading) {
        return Err(JobProblem::RevisionDeclined { reply: abridged(inside, 300) }.into());
    }
    match (old, blocks.first_mut()) {
        ([Block::Heading { level: own, .. }, ..], Some(Block::Heading { level, .. })) if *own > 1 => *level = *own,
        ([Block::Heading { level: 1, .. }, ..], Some(Block::Heading { level: 1, .. })) => {}
        ([heading @ Block::Heading { .. }, _, ..], _) => blocks.insert(0, heading.clone()),
        ([Block::Table { align, head, .. }], Some(Block::Paragraph { .. })) if inside.starts_with('|') => {
            let header = as_answer(&[Block::Table { align: align.clone(), head: head.clone(), rows: Vec::new() }]);
            blocks = parse(&format!("{header}\n{inside}"));
        }
        _ => {}
    }
    Ok(blocks)
}

fn is_heading(block: &Block) -> bool {
    matches!(block, Block::Heading { .. })
}

fn heading_text(block: &Block) -> Option<String> {
    is_heading(block).then(|| plain(std::slice::from_ref(block)))
}

/// Whether the model is speaking to the user, and not writing the document.
fn is_remark(block: &Block) -> bool {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"(?i)^(?:(?:sure|certainly|of course|okay|done|sorry)[,.!]|(?:here(?: is| are|['’]s)|below is|revised).*:$",
            r"|let me know|(?:unfortunately, )?I(?:['’](?:ve|m)| (?:have|am|was|could|can|did|made|changed|shortened|added|kept))",
            r"|好的[，。！]|抱歉|(?:以下是|修改后).*[:：]$|我(?:已|没有?|未|无法|找不到|把|将)|如需)",
        ))
        .expect("valid")
    });
    let alone = std::slice::from_ref(block);
    matches!(block, Block::Paragraph { .. })
        && REMARK.is_match(plain(alone).trim())
        && claims(alone).iter().all(|claim| claim.sources.is_empty())
}

/// Drops what comes before the part's own heading, and the document's other sections.
fn keep_to_the_part(blocks: &mut Vec<Block>, old: &[Block], document: &[Block]) {
    let own: Vec<String> = old.iter().filter_map(heading_text).collect();
    let opening = old.first().and_then(heading_text);
    if let Some(start) = blocks.iter().position(|block| opening.is_some() && heading_text(block) == opening) {
        blocks.drain(..start);
    }
    let others: Vec<String> = document.iter().filter_map(heading_text).filter(|text| !own.contains(text)).collect();
    let mut is_outside = false;
    blocks.retain(|block| {
        is_outside = heading_text(block).map_or(is_outside, |text| !own.is_empty() && others.contains(&text));
        !is_outside
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_part_is_taken_from_a_reply() {
        let document = parse("# Mill\n\n## Age\n\nIt is old [1].\n\n## Pond\n\nThe pond is very deep [2].");
        let fit = |reply| fitted(reply, &document[3..], &document).map(|blocks| as_answer(&blocks).trim().to_owned());
        for reply in [
            "It is deep [2].",
            "Certainly! Below is the shortened section:\n\n## Pond\n\nIt is deep [2].",
            "好的，以下是修改后的内容：\n\n## Pond\n\nIt is deep [2].",
            "## Pond\n\nIt is deep [2].\n\nI changed one word. Let me know if that will do.",
            "```markdown\n## Pond\n\nIt is deep [2].\n```\n\nDone.",
            "# Mill\n\n## Age\n\nIt is old [1].\n\n## Pond\n\nIt is deep [2].",
        ] {
            assert_eq!(fit(reply).unwrap(), "## Pond\n\nIt is deep [2].", "{reply}");
        }
        assert_eq!(fit("I could not find any data for 2025.").unwrap_err().code(), "revision_declined");
    }
}
