//! A draft's sentences, and the addresses that each one cites.

use std::collections::HashSet;

use footnote_evidence::markdown::{Claim, claims, parse};
use footnote_evidence::{Fingerprint, is_han};
use footnote_protocol::record::Question;
use footnote_protocol::{Block, Snapshot, SourceKind};

use super::marks::lift_references;

/// A line that is shorter than this was ended by its writer, and not by wrapping.
const WRAPPED_BYTES: usize = 50;

pub struct Draft {
    pub blocks: Vec<Block>,
    /// These are the sentences that state a fact or cite something. Their `links` hold every address that they cite.
    pub claims: Vec<Claim>,
}

impl Draft {
    /// Returns the draft's text. A draft that came as a file is stored as its question's attached text.
    pub fn text_of(question: &Question) -> &str {
        if question.attached_text.is_empty() { &question.text } else { &question.attached_text }
    }

    pub fn parse(text: &str) -> Self {
        let (body, addresses) = lift_references(text);
        let mut blocks = parse(&unwrapped(&body));
        // A heading at the end belonged to the list of references.
        blocks.pop_if(|block| matches!(block, Block::Heading { .. }) && !addresses.is_empty());
        let mut kept: Vec<Claim> = Vec::new();
        for mut claim in claims(&blocks) {
            claim.links.extend(claim.sources.drain(..).filter_map(|number| addresses.get(&number).cloned()));
            match kept.last_mut() {
                _ if claim.states_a_fact() => kept.push(claim),
                // A link after the full stop, as in "(Reuters)", is a sentence of its own.
                Some(last) if last.index + 1 == claim.index => last.links.extend(claim.links),
                _ => {}
            }
        }
        Self { blocks, claims: kept }
    }

    /// Returns the test of whether a source is the draft itself, which may be published or be a part of something in
    /// the library.
    pub fn copies_of(text: &str) -> impl Fn(&Snapshot) -> bool + use<'_> {
        let sentences = claims(&parse(text));
        let own = Fingerprint::new(&sentences.iter().map(|claim| &*claim.prose).collect::<Vec<_>>().join(" "));
        move |snapshot| {
            let other = Fingerprint::new(&snapshot.text);
            snapshot.text.trim() == text.trim()
                || own.is_same_as(&other)
                || snapshot.kind == SourceKind::Document && own.is_part_of(&other)
        }
    }

    /// Returns each cited address once, in order.
    pub fn links(&self) -> Vec<&String> {
        let mut seen = HashSet::new();
        self.claims.iter().flat_map(|claim| &claim.links).filter(|link| seen.insert(*link)).collect()
    }
}

/// Joins the lines of a paragraph that was wrapped to a width, where a line's end would be taken for a sentence's.
fn unwrapped(text: &str) -> String {
    let (mut joined, mut is_code, mut runs_on) = (String::new(), false, false);
    for line in text.lines() {
        let bare = line.trim();
        is_code ^= bare.starts_with("```");
        let opens_block = bare.is_empty()
            || bare.starts_with(['#', '|', '>', '`', '$'])
            || [". ", ") "]
                .iter()
                .any(|sign| bare.split_once(sign).is_some_and(|(number, _)| number.parse::<u8>().is_ok()))
            || ["- ", "* ", "+ "].iter().any(|sign| bare.starts_with(sign));
        if runs_on && !opens_block {
            joined.extend([if joined.ends_with(is_han) { "" } else { " " }, bare]);
        } else {
            joined.extend(["\n", line.trim_end()]);
        }
        runs_on = !is_code
            && bare.len() >= WRAPPED_BYTES
            && !bare.starts_with(['#', '|'])
            && !bare.ends_with(['.', '。', ':', '：']);
    }
    joined
}
