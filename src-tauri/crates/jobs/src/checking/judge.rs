//! Has a model read sentences beside their passages.
//!
//! The model names passages by number and never quotes, so it cannot invent evidence: a verdict of support that names
//! no passage of its sentence's own sources approves nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use footnote_evidence::check::{Brief, Checked, Judgement};
use footnote_models::{Message, Model, Request, leaks};
use footnote_protocol::record::Usage;
use footnote_protocol::{Evidence, Flag, JobProblem, Result, SnapshotId, Verdict, abridged, one_line};
use footnote_setup::Lease;
use regex::Regex;

const PROMPT: &str = include_str!("../../prompts/judge.md");
/// Models skip lines of a longer list.
const SENTENCES_PER_REQUEST: usize = 30;
const REQUEST_BYTES: usize = 40_000;

pub struct Judge {
    model: Arc<Model>,
    _lease: Option<Lease>,
}

impl Judge {
    pub fn new(model: Arc<Model>, lease: Option<Lease>) -> Self {
        Self { model, _lease: lease }
    }

    /// Reads the sentences that have a brief. `usage` and the verdicts so far are kept if it fails or is dropped.
    pub async fn read(&self, checks: &mut [Checked], usage: &mut Usage) -> Result<()> {
        // A token is about three bytes in either language, and the reply needs room too.
        let budget = (self.model.window() * 2).min(REQUEST_BYTES);
        let mut is_clear = true;
        for batch in batches(checks, budget) {
            let judgements = batch.judgements(&self.ask(PROMPT, batch.question(checks), usage).await?);
            is_clear &= !judgements.is_empty();
            for (position, judgement) in judgements {
                checks[position].accept_judgement(judgement);
            }
        }
        if is_clear { Ok(()) } else { Err(JobProblem::JudgeReplyUnclear.into()) }
    }

    pub(super) async fn ask(&self, prompt: &str, question: String, usage: &mut Usage) -> Result<String> {
        let messages = vec![Message::System(prompt.trim().into()), Message::User(question)];
        let heard = async { self.model.stream(&Request { messages, ..Request::default() }).await?.gather().await };
        let (reply, completion) = heard.await.map_err(|failure| failure.problem)?;
        *usage += completion.usage;
        Ok(leaks::apart(&reply).text)
    }
}

/// Sentences about one source go together, so that its passages are sent once.
fn batches(checks: &[Checked], budget: usize) -> Vec<Batch> {
    let mut open: Vec<(usize, &Brief)> =
        (0..).zip(checks).filter_map(|(position, checked)| Some((position, checked.brief.as_ref()?))).collect();
    open.retain(|(_, brief)| !brief.passages.is_empty());
    open.sort_by_key(|(_, brief)| brief.passages[0].snapshot);
    let mut batches: Vec<Batch> = Vec::new();
    for (position, brief) in open {
        match batches.last_mut() {
            Some(last) if last.cases.len() < SENTENCES_PER_REQUEST && last.bytes + last.cost(brief) <= budget => {
                last.add(position, brief, budget)
            }
            _ => {
                let mut batch = Batch::default();
                batch.add(position, brief, budget);
                batches.push(batch);
            }
        }
    }
    for batch in &mut batches {
        batch.drop_repeats();
    }
    batches
}

/// Sorts passages by source, and in reading order.
type PassageKey = (SnapshotId, usize, usize);

fn key(passage: &Evidence) -> PassageKey {
    (passage.snapshot, passage.span.start, passage.span.end)
}

/// This is one request to the model.
#[derive(Default)]
struct Batch {
    passages: BTreeMap<PassageKey, Evidence>,
    titles: BTreeMap<SnapshotId, String>,
    /// These are the passages of each sentence, by its position among the checks.
    cases: BTreeMap<usize, Vec<PassageKey>>,
    bytes: usize,
}

impl Batch {
    fn cost(&self, brief: &Brief) -> usize {
        let new = brief.passages.iter().filter(|passage| !self.passages.contains_key(&key(passage)));
        new.map(|passage| passage.text.len()).sum::<usize>() + brief.statement.len()
    }

    /// A small model's context may not hold every passage, so the least telling are left out.
    fn add(&mut self, position: usize, brief: &Brief, budget: usize) {
        self.bytes += brief.statement.len();
        let mut own = Vec::new();
        for passage in &brief.passages {
            if !self.passages.contains_key(&key(passage)) {
                if self.bytes + passage.text.len() > budget && !own.is_empty() {
                    continue;
                }
                self.bytes += passage.text.len();
                self.passages.insert(key(passage), passage.clone());
            }
            if let Some((_, title)) = brief.titles.iter().find(|(source, _)| *source == passage.source) {
                self.titles.insert(passage.snapshot, abridged(title, 200));
            }
            own.push(key(passage));
        }
        self.cases.insert(position, own);
    }

    /// One sentence's passage may be a part of another's.
    fn drop_repeats(&mut self) {
        let all: Vec<PassageKey> = self.passages.keys().copied().collect();
        let widest = |part: &PassageKey| {
            let holders = all.iter().filter(|whole| whole.0 == part.0 && whole.1 <= part.1 && part.2 <= whole.2);
            holders.max_by_key(|whole| whole.2 - whole.1).copied().unwrap_or(*part)
        };
        self.passages.retain(|key, _| widest(key) == *key);
        for own in self.cases.values_mut() {
            let mut seen = BTreeSet::new();
            *own = own.iter().map(widest).filter(|key| seen.insert(*key)).collect();
        }
    }

    fn question(&self, checks: &[Checked]) -> String {
        let mut text = format!("Today is {}.\n\nPassages\n", jiff::ZonedDateTime::now().date());
        let mut source = None;
        for (passage, number) in self.passages.values().zip(1..) {
            if source.replace(passage.snapshot) != Some(passage.snapshot) {
                let title = self.titles.get(&passage.snapshot).filter(|title| !title.is_empty());
                let _ = writeln!(text, "\nSource: {}", title.map_or("no title", String::as_str));
            }
            // A table keeps its rows. The indent keeps a page from posing as a passage or a sentence.
            let lines: Vec<String> = passage.text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
            let _ = writeln!(text, "P{number}: {}", lines.join("\n    > "));
        }
        text += "\nSentences\n";
        for ((position, own), number) in self.cases.iter().zip(1..) {
            let listed: Vec<String> =
                own.iter().map(|key| format!("P{}", self.passages.range(..=key).count())).collect();
            let Checked { sentence, brief: Some(brief), .. } = &checks[*position] else { continue };
            let _ = writeln!(text, "S{number} ({}): {}", listed.join(" "), one_line(&brief.statement));
            if let Some(before) = &brief.before {
                let _ = writeln!(text, "    It follows: {}", abridged(before, 300));
            }
            for derivation in &sentence.derivations {
                let _ = writeln!(text, "    The arithmetic is right: {} = {}", derivation.formula, derivation.claim);
            }
            for conflict in sentence.differences.iter().filter(|difference| difference.flag == Flag::Conflict) {
                let said = one_line(conflict.source.as_deref().unwrap_or_default());
                let _ = writeln!(
                    text,
                    "    Look closely: it has “{}” where a passage has “{said}”",
                    one_line(&conflict.claim)
                );
            }
        }
        text
    }

    /// Returns the verdicts by position among the checks. Two verdicts on one sentence that disagree count as none.
    fn judgements(&self, reply: &str) -> BTreeMap<usize, Judgement> {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            let verdict = "(supported|partial|unsupported|not supported|remark)(?:ly supported)?";
            Regex::new(&format!(r"(?im)^[^a-z\n]*S([0-9]{{1,4}})(?: ?\([P0-9, ]*\))?[^a-z\n]*{verdict}(.*)$"))
                .expect("valid")
        });
        let (cases, passages) = (Vec::from_iter(&self.cases), Vec::from_iter(self.passages.values()));
        let mut heard = BTreeMap::<usize, Vec<Judgement>>::new();
        for line in LINE.captures_iter(reply) {
            let case = line[1].parse::<usize>().ok().and_then(|number| cases.get(number.checked_sub(1)?));
            let Some((position, own)) = case else { continue };
            let named = numbers_in(&line[3]).filter_map(|number| passages.get(number.checked_sub(1)?));
            let named: Vec<Evidence> = named
                .filter(|passage| own.iter().any(|key| key.0 == passage.snapshot))
                .map(|passage| (*passage).clone())
                .collect();
            let judgement = match &*line[2].to_lowercase() {
                "remark" => Judgement::NeedsNoSource,
                "unsupported" | "not supported" => Judgement::Verdict(Verdict::Unsupported, named),
                "partial" => Judgement::Verdict(Verdict::Partial, named),
                // "Supported in part" and "supported? No" are no approval.
                _ if named.is_empty() || !is_plain(&line[3]) => continue,
                _ => Judgement::Verdict(Verdict::Supported, named),
            };
            heard.entry(**position).or_default().push(judgement);
        }
        let agreed = heard.into_iter().filter(|(_, all)| all.iter().all(|one| *one == all[0]));
        agreed.filter_map(|(position, mut all)| Some((position, all.pop()?))).collect()
    }
}

/// Whether the passages follow the verdict at once, and nothing after them takes it back.
fn is_plain(rest: &str) -> bool {
    let rest = rest.to_lowercase();
    let opening = rest.trim_start_matches(|c: char| " *:,-–—([".contains(c)).trim_start_matches("by ");
    opening.starts_with('p')
        && opening[1..].trim_start().starts_with(char::is_numeric)
        && !["unsupported", "not supported", "partial", "in part"].iter().any(|word| rest.contains(word))
}

/// Returns the passages that a verdict names. A figure in the model's own remarks is none.
fn numbers_in(text: &str) -> impl Iterator<Item = usize> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)(?-u:\b)P ?([0-9]{1,4})").expect("valid"));
    NAMED.captures_iter(text).filter_map(|named| named[1].parse().ok())
}
