//! The tree as the check sees it, and the check's corrections put back into the tree.

use std::sync::LazyLock;

use footnote_protocol::{Block, Inline, SentenceCheck, SourceId};
use regex::Regex;

/// A sentence or a table row as plain text, with what it cites.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub index: usize,
    pub text: String,
    /// The text without addresses, and with only the longer numbers of its formulas.
    pub prose: String,
    pub sources: Vec<SourceId>,
    pub links: Vec<String>,
    /// A bold line that serves as a heading.
    pub is_label: bool,
}

impl Claim {
    /// A list marker and citation marks are no part of what it claims.
    pub fn plain(text: &str) -> Self {
        static MARKS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^\s*(?:[0-9]{1,2}[.)]|[•*-]) |\[[0-9]{1,2}(?:, ?[0-9]{1,2})*\]").expect("valid")
        });
        Self { text: text.into(), prose: MARKS.replace_all(text, "").into(), ..Self::default() }
    }
}

pub fn claims(blocks: &[Block]) -> Vec<Claim> {
    let each = blocks.iter().flat_map(|block| match block {
        Block::Paragraph { sentences } => sentences.iter().map(|s| claim(s.index, [&s.content])).collect(),
        Block::Table { rows, .. } => rows.iter().map(|row| claim(row.index, &row.cells)).collect(),
        Block::List { items, .. } => items.iter().flat_map(|item| claims(&item.blocks)).collect(),
        // A quotation is cited once, at its end.
        Block::Quote { blocks } => {
            let mut quoted = claims(blocks);
            let last = quoted.last().map(|claim| claim.sources.clone()).unwrap_or_default();
            quoted
                .iter_mut()
                .filter(|claim| claim.sources.is_empty())
                .for_each(|claim| claim.sources.clone_from(&last));
            quoted
        }
        Block::Heading { .. } | Block::Code { .. } | Block::Formula { .. } | Block::Rule => Vec::new(),
    });
    each.collect()
}

fn claim<'a>(index: usize, cells: impl IntoIterator<Item = &'a Vec<Inline>>) -> Claim {
    let mut claim = Claim { index, is_label: true, ..Claim::default() };
    for cell in cells {
        if !claim.text.is_empty() && cell.iter().any(|inline| !matches!(inline, Inline::Citation { .. })) {
            claim.text += " | ";
            claim.prose += " | ";
        }
        for inline in cell {
            let (text, prose) = match inline {
                Inline::Text { text, style } => {
                    claim.is_label &= style.bold || text.trim().is_empty();
                    claim.links.extend(style.link.clone().filter(|link| !claim.links.contains(link)));
                    (
                        text.as_str(),
                        if style.link.is_some() && text.starts_with("http") { String::new() } else { text.clone() },
                    )
                }
                Inline::Formula { tex, .. } => (tex.as_str(), numbers_in(tex)),
                Inline::Break => (" ", " ".into()),
                Inline::Citation { source } => {
                    claim.text.truncate(claim.text.trim_end_matches(' ').len());
                    claim.sources.extend((!claim.sources.contains(source)).then_some(source));
                    continue;
                }
            };
            claim.text += text;
            claim.prose += &prose;
        }
    }
    claim.text = claim.text.trim().into();
    claim.is_label &= !claim.text.ends_with(['.', '。']) && !claim.text.contains(|c: char| c.is_ascii_digit());
    claim
}

/// A single digit in a formula is an exponent, an index or a half, and no figure to trace.
fn numbers_in(tex: &str) -> String {
    let plain = tex.replace("{,}", ",").replace(r"\,", "").replace(r"\%", "%");
    let numbers = plain.split(|c: char| !c.is_ascii_digit() && !".,%".contains(c));
    numbers.filter(|number| number.matches(char::is_numeric).count() > 1).map(|number| format!(" {number} ;")).collect()
}

/// The tree with the citations that the check added or corrected.
pub fn with_citations(mut blocks: Vec<Block>, checks: &[SentenceCheck]) -> Vec<Block> {
    let corrected = |index: usize| checks.iter().find(|check| check.index == index && check.written.is_some());
    for block in &mut blocks {
        match block {
            Block::Paragraph { sentences } => {
                for sentence in sentences {
                    corrected(sentence.index)
                        .inspect(|check| recite(std::slice::from_mut(&mut sentence.content), &check.sources));
                }
            }
            Block::Table { rows, .. } => {
                for row in rows {
                    corrected(row.index).inspect(|check| recite(&mut row.cells, &check.sources));
                }
            }
            Block::List { items, .. } => {
                items.iter_mut().for_each(|item| item.blocks = with_citations(std::mem::take(&mut item.blocks), checks))
            }
            Block::Quote { blocks } => *blocks = with_citations(std::mem::take(blocks), checks),
            Block::Heading { .. } | Block::Code { .. } | Block::Formula { .. } | Block::Rule => {}
        }
    }
    blocks
}

/// The new citations take the place of the last old one, or go before the closing punctuation.
fn recite(cells: &mut [Vec<Inline>], sources: &[SourceId]) {
    let is_citation = |inline: &Inline| matches!(inline, Inline::Citation { .. });
    if sources.is_empty() {
        return cells.iter_mut().for_each(uncite);
    }
    let Some(last) = cells.iter().rposition(|cell| cell.iter().any(is_citation)).or(cells.len().checked_sub(1)) else {
        return;
    };
    let place = cells[last]
        .iter()
        .rposition(is_citation)
        .map(|at| cells[last][..at].iter().filter(|inline| !is_citation(inline)).count());
    cells.iter_mut().for_each(|cell| cell.retain(|inline| !is_citation(inline)));
    let content = &mut cells[last];
    let place = place.unwrap_or_else(|| make_room(content));
    content.splice(place..place, sources.iter().map(|&source| Inline::Citation { source }));
}

/// The space before a citation goes with it.
fn uncite(content: &mut Vec<Inline>) {
    for inline in std::mem::take(content) {
        match (inline, content.last_mut()) {
            (Inline::Citation { .. }, Some(Inline::Text { text, .. })) => text.truncate(text.trim_end().len()),
            (Inline::Citation { .. }, _) => {}
            (other, _) => content.push(other),
        }
    }
}

fn make_room(content: &mut Vec<Inline>) -> usize {
    let end = content.iter().rposition(|inline| *inline != Inline::Break).map_or(0, |last| last + 1);
    if let Some(Inline::Text { text, style }) =
        content[..end].last_mut().filter(|run| matches!(run, Inline::Text { style, .. } if !style.code))
    {
        let closing = text.split_off(text.trim_end_matches([' ', '.', '!', '。', '！']).len());
        text.extend((!closing.starts_with(['。', '！'])).then_some(' '));
        let style = style.clone();
        content.splice(end..end, (!closing.is_empty()).then_some(Inline::Text { text: closing, style }));
    }
    end
}
