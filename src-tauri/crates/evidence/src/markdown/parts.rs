//! Takes one part out of the tree and puts another in its place, leaving the rest as it is.

use std::ops::{Range, RangeInclusive};

use footnote_protocol::revision::Part;
use footnote_protocol::{Block, Inline, Sentence, Style};

use super::walk::holds;

/// Whether the text opens with its only heading of the first level.
pub fn has_title(blocks: &[Block]) -> bool {
    matches!(blocks, [first, rest @ ..] if level(first) == Some(1) && rest.iter().all(|block| level(block) != Some(1)))
}

/// Returns where each section is. In a text with no headings, each block is one.
pub fn sections(blocks: &[Block]) -> Vec<Range<usize>> {
    let body = usize::from(has_title(blocks))..blocks.len();
    match blocks[body.clone()].iter().filter_map(level).min() {
        Some(top) => body.filter(|at| level(&blocks[*at]) == Some(top)).map(|at| section_at(blocks, at)).collect(),
        None => body.map(|at| at..at + 1).collect(),
    }
}

/// Returns a copy of the part. Rows come with their table's header.
pub fn part_of(blocks: &[Block], part: Part) -> Option<Vec<Block>> {
    exchange(&mut blocks.to_vec(), part, Vec::new())
}

/// Returns what was taken out, or None if there is no such part. The indexes are stale until the text is parsed again.
pub fn exchange(blocks: &mut Vec<Block>, part: Part, new: Vec<Block>) -> Option<Vec<Block>> {
    let range = match part {
        Part::Whole => 0..blocks.len(),
        Part::Section { number } => sections(blocks).get(number.checked_sub(1)?)?.clone(),
        Part::Heading { index } => section_at(blocks, blocks.iter().position(|block| holds(block, index))?),
        Part::Sentences { first, last } => return exchange_sentences(blocks, [first, last], new),
    };
    Some(blocks.splice(range, new).collect())
}

fn level(block: &Block) -> Option<u8> {
    if let Block::Heading { level, .. } = block { Some(*level) } else { None }
}

fn section_at(blocks: &[Block], start: usize) -> Range<usize> {
    let Some(own) = level(&blocks[start]) else { return start..start + 1 };
    let next = (start + 1..blocks.len()).find(|at| level(&blocks[*at]).is_some_and(|level| level <= own));
    start..next.unwrap_or(blocks.len())
}

/// Returns the positions of the two items that hold the `ends`, in either order.
fn between<T>(items: &[T], ends: [usize; 2], has: impl Fn(&T, usize) -> bool) -> Option<RangeInclusive<usize>> {
    let [one, other] = ends.map(|index| items.iter().position(|item| has(item, index)));
    Some(one?.min(other?)..=one?.max(other?))
}

fn exchange_sentences(blocks: &mut Vec<Block>, ends: [usize; 2], new: Vec<Block>) -> Option<Vec<Block>> {
    let range = between(blocks, ends, holds)?;
    if range.start() != range.end() {
        return Some(blocks.splice(range, new).collect());
    }
    let (old, mut rebuilt) = within(blocks[*range.start()].clone(), ends, new)?;
    rebuilt.retain(|block| !is_empty(block));
    blocks.splice(range, rebuilt);
    Some(old)
}

/// Returns what was taken out of `block`, and the blocks that stand in its place.
fn within(block: Block, ends: [usize; 2], new: Vec<Block>) -> Option<(Vec<Block>, Vec<Block>)> {
    Some(match block {
        Block::Paragraph { mut sentences } => {
            let range = between(&sentences, ends, |sentence, index| sentence.index == index)?;
            let after = sentences.split_off(range.end() + 1);
            let old = sentences.split_off(*range.start());
            let mut rebuilt = vec![Block::Paragraph { sentences }];
            join(&mut rebuilt, new);
            join(&mut rebuilt, vec![Block::Paragraph { sentences: after }]);
            (vec![Block::Paragraph { sentences: old }], rebuilt)
        }
        Block::Table { align, head, mut rows } => {
            let range = between(&rows, ends, |row, index| row.index == index)?;
            let old =
                vec![Block::Table { align: align.clone(), head: head.clone(), rows: rows[range.clone()].to_vec() }];
            match &new[..] {
                [Block::Table { head: own, rows: others, .. }] if own.len() == head.len() => {
                    rows.splice(range, others.iter().cloned());
                    (old, vec![Block::Table { align, head: own.clone(), rows }])
                }
                _ => {
                    rows.drain(range);
                    (old, [vec![Block::Table { align, head, rows }], new].concat())
                }
            }
        }
        Block::List { start, mut items } => {
            let range = between(&items, ends, |item, index| item.blocks.iter().any(|block| holds(block, index)))?;
            if range.start() == range.end() {
                let old = exchange_sentences(&mut items[*range.start()].blocks, ends, new)?;
                items.retain(|item| !item.blocks.is_empty());
                return Some((old, vec![Block::List { start, items }]));
            }
            let after = items.split_off(range.end() + 1);
            let old = vec![Block::List { start, items: items.split_off(*range.start()) }];
            let mut rebuilt = vec![Block::List { start, items }];
            join(&mut rebuilt, new);
            join(&mut rebuilt, vec![Block::List { start, items: after }]);
            (old, rebuilt)
        }
        Block::Quote { mut blocks } => (exchange_sentences(&mut blocks, ends, new)?, vec![Block::Quote { blocks }]),
        other => (vec![other], new),
    })
}

/// Where two paragraphs or two lists meet, they become one.
fn join(blocks: &mut Vec<Block>, more: Vec<Block>) {
    let mut more = more.into_iter().filter(|block| !is_empty(block));
    match (blocks.last_mut(), more.next()) {
        (Some(Block::Paragraph { sentences }), Some(Block::Paragraph { sentences: next })) => {
            if let Some(last) = sentences.last_mut().filter(|last| needs_space(last)) {
                last.content.push(Inline::Text { text: " ".into(), style: Style::default() });
            }
            sentences.extend(next);
        }
        (Some(Block::List { items, .. }), Some(Block::List { items: next, .. })) => items.extend(next),
        (_, first) => blocks.extend(first),
    }
    blocks.extend(more);
}

fn needs_space(sentence: &Sentence) -> bool {
    match sentence.content.last() {
        Some(Inline::Text { text, .. }) => !text.ends_with([' ', '。', '！', '？', '”']),
        last => last != Some(&Inline::Break),
    }
}

fn is_empty(block: &Block) -> bool {
    match block {
        Block::Paragraph { sentences } => sentences.is_empty(),
        Block::Table { rows, .. } => rows.is_empty(),
        Block::List { items, .. } => items.is_empty(),
        Block::Quote { blocks } => blocks.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markdown::{parse, write};

    #[track_caller]
    fn check(text: &str, part: Part, new: &str, expected: &str) {
        let mut blocks = parse(text);
        exchange(&mut blocks, part, parse(new)).unwrap();
        assert_eq!(write(&blocks, &|source| format!("[{source}]")).trim(), expected);
    }

    #[test]
    fn only_the_part_changes() {
        let one = |index| Part::Sentences { first: index, last: index };
        check("One is [1]. Two is [2]. Three is.", one(1), "New is [3].", "One is [1]. New is [3]. Three is.");
        check("甲是一。乙是二。丙是三。", one(1), "丁是四。", "甲是一。丁是四。丙是三。");
        check("One is. Two is. Three is.", one(1), "- A list", "One is. \n\n- A list\n\nThree is.");
        check("- One is.\n- Two is.\n- Three is.", one(1), "", "- One is.\n- Three is.");
        let table = "| a | b |\n| --- | --- |\n";
        check(
            &format!("{table}| 1 | 2 |\n| 3 | 4 |"),
            one(0),
            &format!("{table}| 1 | 5 |"),
            &format!("{table}| 1 | 5 |\n| 3 | 4 |"),
        );
        let report = "# Title\n\n## A\n\nOld.\n\n### A1\n\nOlder.\n\n## B\n\nKept.";
        check(report, Part::Section { number: 1 }, "## C\n\nNew.", "# Title\n\n## C\n\nNew.\n\n## B\n\nKept.");
        assert_eq!(part_of(&parse(report), Part::Section { number: 3 }), None);
    }
}
