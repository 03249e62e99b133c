//! Puts the sentences that are still in doubt to the user's model, in one request.
//!
//! The model names passages by number and never quotes, so it cannot invent evidence: a verdict of support that names
//! none of its sentence's own passages is ignored.

use std::fmt::Write;
use std::sync::LazyLock;

use footnote_evidence::check::Checked;
use footnote_models::{Message, Model, Request, leaks};
use footnote_protocol::record::Usage;
use footnote_protocol::{Evidence, Result, Verdict};
use regex::Regex;

use crate::abridged;

const PROMPT: &str = include_str!("../../prompts/judge.md");

#[derive(Default)]
pub struct Batch {
    passages: Vec<Evidence>,
    /// A position among the checks, and the positions of its passages.
    cases: Vec<(usize, Vec<usize>)>,
}

impl Batch {
    /// Takes doubtful sentences while `budget` characters last. `seen` gives the passages that a sentence's writer saw,
    /// for when its words lead to none.
    pub fn new(checks: &[Checked], mut budget: usize, seen: impl Fn(usize) -> Vec<Evidence>) -> Self {
        let mut batch = Self::default();
        for (position, checked) in checks.iter().enumerate().filter(|(_, checked)| checked.is_in_doubt()) {
            let mut offered =
                if checked.features.is_some() { checked.sentence.evidence.clone() } else { seen(position) };
            let is_inside =
                |part: &Evidence, whole: &Evidence| part.snapshot == whole.snapshot && whole.text.contains(&part.text);
            let further: Vec<_> =
                checked.closest.iter().filter(|part| !offered.iter().any(|whole| is_inside(part, whole))).collect();
            offered.extend(further.into_iter().cloned());
            let new = offered.iter().filter(|passage| !batch.passages.contains(passage)).map(|passage| &passage.text);
            let cost: usize = new.chain([&checked.sentence.text]).map(|text| text.chars().count()).sum();
            if offered.is_empty() || cost > budget {
                continue;
            }
            budget -= cost;
            let numbers = offered.into_iter().map(|passage| batch.number(passage)).collect();
            batch.cases.push((position, numbers));
        }
        batch
    }

    fn number(&mut self, passage: Evidence) -> usize {
        self.passages.iter().position(|known| *known == passage).unwrap_or_else(|| {
            self.passages.push(passage);
            self.passages.len() - 1
        })
    }

    pub fn sentences(&self) -> usize {
        self.cases.len()
    }

    pub async fn put_to(&self, model: &Model, checks: &mut [Checked]) -> Result<Usage> {
        let messages = vec![Message::System(PROMPT.trim().into()), Message::User(self.question(checks))];
        let heard = async { model.stream(&Request { messages, ..Request::default() }).await?.gather().await };
        let (reply, completion) = heard.await.map_err(|failure| failure.problem)?;
        self.apply(&leaks::apart(&reply).text, checks);
        Ok(completion.usage)
    }

    fn question(&self, checks: &[Checked]) -> String {
        let mut text = String::from("Passages\n");
        for (passage, number) in self.passages.iter().zip(1..) {
            let _ = writeln!(text, "P{number}: {}", abridged(&passage.text, usize::MAX));
        }
        text += "\nSentences\n";
        for ((position, passages), number) in self.cases.iter().zip(1..) {
            let listed: Vec<String> = passages.iter().map(|passage| format!("P{}", passage + 1)).collect();
            let _ = writeln!(
                text,
                "S{number} ({}): {}",
                listed.join(" "),
                abridged(&checks[*position].sentence.text, usize::MAX)
            );
        }
        text
    }

    fn apply(&self, reply: &str, checks: &mut [Checked]) {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?im)^[^a-z\n]*S([0-9]{1,4})(?: \([P0-9 ]*\))?[^a-z\n]*(supported|partial|unsupported)(.*)$")
                .expect("valid")
        });
        for line in LINE.captures_iter(reply) {
            let case = line[1].parse::<usize>().ok().and_then(|number| self.cases.get(number.checked_sub(1)?));
            let Some((position, offered)) = case else { continue };
            let named = line[3]
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|number| number.parse::<usize>().ok()?.checked_sub(1));
            let passages: Vec<Evidence> =
                named.filter(|number| offered.contains(number)).map(|number| self.passages[number].clone()).collect();
            let verdict = match &*line[2].to_lowercase() {
                "unsupported" => Verdict::Unsupported,
                _ if passages.is_empty() => continue,
                "partial" => Verdict::Partial,
                _ => Verdict::Supported,
            };
            checks[*position].accept_judgement(verdict, passages);
        }
    }
}
