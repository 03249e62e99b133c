//! Puts the report's parts together, so that it tells every finding and none of them twice.

use std::collections::BTreeSet;

use footnote_evidence::check::repeats;
use footnote_evidence::markdown::{Claim, claims, escape, exchange, parse};
use footnote_protocol::research::Finding;
use footnote_protocol::revision::Part;
use footnote_protocol::{Block, Evidence, Language, abridged};
use footnote_record::view::as_answer;
use serde_json::Value;

use super::findings::Found;

pub struct Assembly<'a> {
    language: Language,
    /// A short report leaves out what the model did not write, and any other gets it as a list.
    is_short: bool,
    parts: Vec<String>,
    said: Vec<Claim>,
    pub left_out: Vec<&'a Found>,
}

impl<'a> Assembly<'a> {
    pub fn new(language: Language, title: Option<&str>, is_short: bool) -> Self {
        let parts = title.map(|title| format!("# {}", escape(title))).into_iter().collect();
        Self { language, is_short, parts, said: Vec::new(), left_out: Vec::new() }
    }

    /// Only the summary's first sentence, which is the answer, may be a copy of what a section says.
    pub fn add_summary(&mut self, mut summary: Vec<Block>, sections: &[Block]) {
        remove_repeats(&mut summary, &claims(sections), 1);
        self.said = claims(&summary);
        self.add_under("report-summary", &as_answer(&summary));
    }

    pub fn add_section(&mut self, heading: &str, mut blocks: Vec<Block>, findings: &[&'a Found]) {
        let is_written = !blocks.is_empty();
        remove_repeats(&mut blocks, &self.said, 0);
        self.said.extend(claims(&blocks));
        let untold: Vec<&Found> = findings.iter().copied().filter(|found| !self.has_told(found, is_written)).collect();
        if self.is_short && is_written {
            self.left_out.extend(untold);
        } else {
            self.said.extend(untold.iter().map(|found| found.claim()));
            blocks
                .extend(parse(&untold.iter().map(|found| format!("- {}\n", found.as_markdown())).collect::<String>()));
        }
        if !blocks.is_empty() {
            self.parts.push(format!("## {}\n\n{}", escape(heading), as_answer(&blocks).trim()));
        }
    }

    /// A list of findings is in their own words, so nothing but those words has told one.
    fn has_told(&self, found: &Found, is_reworded: bool) -> bool {
        let text = &found.check.text;
        self.said.iter().any(|said| said.text == *text || repeats(text, &said.text))
            || is_reworded && found.claim().is_told_by(&self.said)
    }

    /// Quotes both sides in the sources' own words. Two findings that contradict each other are one disagreement.
    pub fn add_disagreements(&mut self, findings: &[Finding]) {
        let quote = |passage: &Evidence| format!("> {} [{}]", escape(&abridged(&passage.text, 600)), passage.source);
        let (mut told, mut paragraphs) = (BTreeSet::new(), Vec::new());
        for Finding { evidence, conflicts, support, .. } in findings {
            for (one, other) in evidence.iter().take(1).flat_map(|one| conflicts.iter().map(move |other| (one, other)))
            {
                let is_reverse =
                    support.iter().flatten().any(|source| told.contains(&(other.source, other.span.start, *source)));
                if !is_reverse && told.insert((one.source, one.span.start, other.source)) {
                    paragraphs.extend([
                        self.say("report-one-side"),
                        quote(one),
                        self.say("report-other-side"),
                        quote(other),
                    ]);
                }
            }
        }
        self.add_under("report-disagreements", &paragraphs.join("\n\n"));
    }

    pub fn add_unknown(&mut self, open: &[String], failed: &[String]) {
        let failed = (!failed.is_empty()).then(|| format!("{}\n\n{}", self.say("report-failed"), questions(failed)));
        self.add_under("report-open", format!("{}\n\n{}", questions(open), failed.unwrap_or_default()).trim());
    }

    pub fn add_line(&mut self, message: &str) {
        self.parts.push(self.say(message));
    }

    pub fn text(&self) -> String {
        self.parts.join("\n\n")
    }

    fn add_under(&mut self, heading: &str, text: &str) {
        if !text.is_empty() {
            self.parts.push(format!("## {}\n\n{}", self.say(heading), text.trim()));
        }
    }

    fn say(&self, id: &str) -> String {
        self.language.say(id, &Value::Null)
    }
}

/// Removes each sentence after the first `kept` that was said before. One that a later "it" needs stays, as do rows.
fn remove_repeats(blocks: &mut Vec<Block>, said: &[Claim], kept: usize) {
    let mut own = claims(blocks);
    for position in (kept..own.len()).rev() {
        let claim = &own[position];
        let is_needed = own.get(position + 1).is_some_and(Claim::refers_back) || claim.leads_in;
        let mut earlier = said.iter().chain(&own[..position]);
        if claim.cells.is_empty()
            && !claim.is_heading
            && !is_needed
            && earlier.any(|other| repeats(&claim.prose, &other.prose))
        {
            exchange(blocks, Part::Sentences { first: claim.index, last: claim.index }, Vec::new());
            own.remove(position);
        }
    }
}

/// Each line ends in a question mark, by which the check knows that it claims nothing.
fn questions(open: &[String]) -> String {
    let lines = open.iter().map(|question| {
        let mark = if footnote_evidence::is_chinese(question) { "？" } else { "?" };
        format!("- {}{mark}", escape(question.trim_end_matches(['.', '。', '?', '？'])))
    });
    lines.collect::<Vec<_>>().join("\n")
}
