//! What the sub-questions found, each thing once, and how a model is told of it.

use footnote_evidence::check::repeats;
use footnote_evidence::markdown::{Claim, escape};
use footnote_protocol::research::{BranchId, Finding, Task};
use footnote_protocol::{Evidence, SentenceCheck, Span, abridged};
use footnote_record::view::Log;

#[derive(Clone)]
pub struct Found {
    pub branch: BranchId,
    pub question: String,
    pub check: SentenceCheck,
}

/// A finding that another one holds word for word is left out.
pub fn gather(log: &Log<'_>) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    for (&branch, logged) in log.branches.iter().filter(|(_, logged)| logged.is_inquiry()) {
        for check in logged.findings() {
            let found = Found { branch, question: logged.question.into(), check: check.clone() };
            if all.iter().any(|known| known.check.text == check.text || repeats(&check.text, &known.check.text)) {
                continue;
            }
            match all.iter_mut().find(|known| repeats(&known.check.text, &check.text)) {
                Some(shorter) => shorter.check = found.check,
                None => all.push(found),
            }
        }
    }
    all
}

/// Returns the planned sub-questions that found nothing, and those that failed.
pub fn unanswered(log: &Log<'_>) -> (Vec<String>, Vec<String>) {
    let planned = log.branches.values().filter(|logged| logged.task == Task::Investigate && !logged.is_dropped);
    let (mut empty, mut failed) = (Vec::new(), Vec::new());
    for logged in planned.filter(|logged| logged.findings().next().is_none()) {
        let list = if logged.error().is_some() { &mut failed } else { &mut empty };
        list.push(logged.question.to_owned());
    }
    (empty, failed)
}

impl Found {
    pub fn claim(&self) -> Claim {
        Claim { sources: self.check.sources.clone(), ..Claim::plain(&self.check.text) }
    }

    pub fn cited(&self) -> String {
        format!("{} {}", self.check.text, self.marks())
    }

    pub fn as_markdown(&self) -> String {
        format!("{} {}", escape(&self.check.text), self.marks())
    }

    /// Tells a model what contradicts it.
    pub fn disputes(&self, key: &[Finding]) -> String {
        let conflicts = key.iter().filter(|key| key.text == self.check.text).flat_map(|key| &key.conflicts);
        let claim = abridged(&self.check.text, 200);
        let line = |other: &Evidence| {
            format!("> Against \"{claim}\", source [{}] says: {}\n", other.source, abridged(&other.text, 400))
        };
        conflicts.map(line).collect()
    }

    pub fn left_out(&self) -> Finding {
        let SentenceCheck { text, sources, evidence, .. } = self.check.clone();
        Finding {
            branch: self.branch,
            text,
            evidence,
            support: vec![sources],
            conflicts: Vec::new(),
            is_left_out: true,
        }
    }

    fn marks(&self) -> String {
        self.check.sources.iter().map(|source| format!("[{source}]")).collect()
    }
}

/// Returns `passage` with the sentences around it, as far as `reach` bytes on either side.
pub fn with_surroundings(text: &str, passage: Span, reach: usize) -> &str {
    let (Some(before), Some(after)) = (text.get(..passage.start), text.get(passage.end..)) else { return "" };
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(reach))..];
    let after = &after[..after.floor_char_boundary(reach)];
    // Half a sentence could mislead, so the cut falls where one ends.
    let is_break = |c: char| matches!(c, '\n' | '。');
    let opening = before.split_once(". ").or(before.split_once(is_break)).map_or("", |(_, rest)| rest);
    let opening = if before.len() == passage.start { before } else { opening };
    let ending = after.rsplit_once(". ").or(after.rsplit_once(is_break)).map_or("", |(kept, _)| kept);
    let ending = if passage.end + after.len() == text.len() { after } else { ending };
    &text[passage.start - opening.len()..passage.end + ending.len()]
}
