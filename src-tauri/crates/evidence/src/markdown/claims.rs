//! The tree as the check sees it, and the check's corrections put back into the tree.

use std::sync::LazyLock;

use footnote_protocol::{Block, FIRST_HEADING, Inline, SentenceCheck, SourceId, Span};
use regex::Regex;

use super::marks::{Mark, Marks, Piece};
use crate::figures::figures;

/// A sentence, a table row or a heading with a figure as plain text, with what it cites.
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
    pub is_heading: bool,
    /// A list, a table or a formula follows it.
    pub leads_in: bool,
    /// For a row: each cell's header, and where in `prose` the cell is.
    pub cells: Vec<(String, Span)>,
}

impl Claim {
    /// A list marker and citation marks are no part of what it claims.
    pub fn plain(text: &str) -> Self {
        static LIST_MARKER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^\s*(?:[0-9]{1,2}[.)]|[•*-]) ").expect("valid"));
        let unlisted = LIST_MARKER.replace(text, "");
        let (lifted, marks) = Marks::lift(&unlisted);
        let prose = marks.pieces(&lifted).into_iter().map(|piece| match piece {
            Piece::Mark(Mark::Citations(_), _) => "",
            // With its dollar signs, a formula would be read as money.
            Piece::Mark(Mark::Formula { tex, .. }, _) => tex,
            Piece::Mark(Mark::Raised(power), _) => power,
            Piece::Text(source) | Piece::Mark(_, source) => source,
        });
        Self { text: text.into(), prose: prose.collect(), ..Self::default() }
    }
}

pub fn claims(blocks: &[Block]) -> Vec<Claim> {
    let mut all: Vec<Claim> = Vec::new();
    let mut follows_paragraph = false;
    for block in blocks {
        if let Some(last) = all.last_mut().filter(|_| follows_paragraph) {
            last.leads_in = !matches!(block, Block::Paragraph { .. } | Block::Heading { .. } | Block::Rule);
        }
        follows_paragraph = matches!(block, Block::Paragraph { .. });
        all.extend(claims_of(block));
    }
    all
}

fn claims_of(block: &Block) -> Vec<Claim> {
    match block {
        Block::Paragraph { sentences } => sentences.iter().map(|s| claim(s.index, [&s.content], &[])).collect(),
        Block::Table { head, rows, .. } => {
            let headers: Vec<String> = head.iter().map(|cell| claim(0, [cell], &[]).text).collect();
            let mut claims: Vec<Claim> = rows.iter().map(|row| claim(row.index, &row.cells, &headers)).collect();
            // A citation in the header is for every row.
            cite_the_rest(&mut claims, &claim(0, head, &[]).sources);
            claims
        }
        Block::List { items, .. } => items.iter().flat_map(|item| claims(&item.blocks)).collect(),
        // A quotation is cited once, at its end.
        Block::Quote { blocks } => {
            let mut quoted = claims(blocks);
            let last = quoted.last().map(|claim| claim.sources.clone()).unwrap_or_default();
            cite_the_rest(&mut quoted, &last);
            quoted
        }
        Block::Heading { index, content, .. } => heading(*index, content).into_iter().collect(),
        Block::Code { .. } | Block::Formula { .. } | Block::Rule => Vec::new(),
    }
}

fn cite_the_rest(claims: &mut [Claim], sources: &[SourceId]) {
    for claim in claims.iter_mut().filter(|claim| claim.sources.is_empty()) {
        claim.sources = sources.to_vec();
    }
}

/// None if it has no figure, apart from those that count the answer's own parts.
fn heading(index: usize, content: &Vec<Inline>) -> Option<Claim> {
    static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
        let parts = "step|part|option|section|phase|top|tip|method|chapter|scenario|table|figure|reason|question";
        let counted = r"^[0-9]{1,2} (?:\w+ )?(?:ways|reasons|steps|tips|things|options|points|findings|takeaways)";
        let chinese = "第 ?[0-9]{1,2} ?[步章节部点]|(?:方案|步骤|方法|表|图) ?[0-9]{1,2}";
        let leading = r"^\W*[0-9]{1,2}(?:(?:\.[0-9]{1,2})*[.)、：:] ?[^0-9]|(?:\.[0-9]{1,2})* (?-i:[A-Z]))";
        Regex::new(&format!(r"(?i){leading}|{counted}|(?:{parts}) [0-9]{{1,2}}(?-u:\b)|{chinese}")).expect("valid")
    });
    let mut claim = Claim { is_heading: true, is_label: false, ..claim(index, [content], &[]) };
    claim.prose = NUMBERING.replace_all(&claim.prose, " ").into();
    figures(&claim.prose).iter().any(|figure| !figure.is_loose()).then_some(claim)
}

fn claim<'a>(index: usize, cells: impl IntoIterator<Item = &'a Vec<Inline>>, headers: &[String]) -> Claim {
    let mut claim = Claim { index, is_label: true, ..Claim::default() };
    for (column, cell) in cells.into_iter().enumerate() {
        if !claim.text.is_empty() && cell.iter().any(|inline| !matches!(inline, Inline::Citation { .. })) {
            claim.text += " | ";
            claim.prose += " | ";
        }
        let start = claim.prose.len();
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
        let span = Span { start, end: claim.prose.len() };
        claim.cells.extend(headers.get(column).map(|header| (header.clone(), span)));
    }
    claim.text = claim.text.trim().into();
    claim.is_label &= !claim.text.ends_with(['.', '。']) && !claim.text.contains(|c: char| c.is_ascii_digit());
    claim
}

/// A single digit in a formula is an exponent, an index or a half, and no figure to trace. A power of ten is one figure.
fn numbers_in(tex: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let power = r"(?:[0-9.]+ *\\(?:times|cdot) *)?10\^(?:\{-?[0-9]+\}|[0-9])";
        Regex::new(&format!("{power}|[0-9.,%]+")).expect("valid")
    });
    let plain = tex.replace("{,}", ",").replace(r"\,", "").replace(r"\%", "%");
    let numbers = NUMBER.find_iter(&plain).map(|number| number.as_str());
    numbers.filter(|number| number.matches(char::is_numeric).count() > 1).map(|number| format!(" {number} ;")).collect()
}

/// Stored checks with the indexes that their sentences have now. A citation that an earlier release did not know as one
/// may have kept two sentences together, or stood as a sentence of its own.
pub fn realigned(blocks: &[Block], checks: &[SentenceCheck]) -> Vec<SentenceCheck> {
    let (headings, stored): (Vec<_>, Vec<_>) = checks.iter().partition(|check| check.index >= FIRST_HEADING);
    let mut now = if stored.is_empty() { Vec::new() } else { claims(blocks) };
    now.retain(|claim| !claim.is_heading);
    let has_text_at = |check: &&SentenceCheck| now.get(check.index).is_some_and(|claim| claim.text == check.text);
    if stored.len() == now.len() || stored.iter().all(has_text_at) {
        return checks.to_vec();
    }
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).take(8).collect::<String>();
    let mut next = 0;
    let moved = stored.into_iter().filter_map(|check| {
        let opens_alike = |claim: &Claim| letters(&check.text).starts_with(&letters(&claim.text));
        let index = next + now.iter().skip(next).take(4).position(opens_alike)?;
        next = index + 1;
        Some(SentenceCheck { index, ..check.clone() })
    });
    moved.chain(headings.into_iter().cloned()).collect()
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
