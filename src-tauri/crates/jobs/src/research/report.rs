//! Writes the report a section at a time from the findings, so that a small context is enough.

use std::collections::BTreeSet;

use footnote_evidence::markdown::{claims, escape};
use footnote_export::{Markdown, file_stem};
use footnote_protocol::record::{Entry, Reply};
use footnote_protocol::research::{BranchId, Finding, Milestone, Phase, Task};
use footnote_protocol::{Block, Evidence, Result, SentenceCheck, SourceId, abridged};
use footnote_record::view::{self, Log};
use serde_json::Value;

use super::branch::side_by_side;
use super::plan::questions_in;
use super::run::Run;
use crate::language::language_of;
use crate::paper::paper_of;

const SECTION_PROMPT: &str = include_str!("../../prompts/research-section.md");
const SUMMARY_PROMPT: &str = include_str!("../../prompts/research-summary.md");
const OPEN_PROMPT: &str = include_str!("../../prompts/research-open.md");
const FINDINGS_PER_SECTION: usize = 15;
const PASSAGE_CHARS: usize = 400;
const FOLDER: &str = "reports";

/// This is one request to the model.
struct Part {
    id: BranchId,
    task: String,
    material: String,
}

struct Inquiry {
    id: BranchId,
    question: String,
    findings: Vec<SentenceCheck>,
}

impl Run<'_> {
    pub(super) async fn write_report(&self) -> Result<()> {
        let writer = self.writer(self.recorder).await?;
        if !self.recorder.turn_has(|entry| matches!(entry, Entry::Reply(_))) {
            let text = self.compose().await?;
            let (model, mode) = writer.as_ref().map(|writer| (writer.model.name.clone(), writer.mode)).unzip();
            self.recorder.append(Entry::Reply(Reply { text, model, mode, ..Reply::default() }))?;
        }
        self.check(self.recorder, writer.as_ref()).await?;
        self.save().await
    }

    async fn compose(&self) -> Result<String> {
        let (answered, open) = self.log(inquiries);
        let key = self.log(|log| log.research.findings.clone());
        let failure = open.iter().find_map(|inquiry| self.failure(inquiry.id));
        let mut open: Vec<String> = open.into_iter().map(|inquiry| inquiry.question).collect();
        if answered.is_empty() {
            // As a failure it can be resumed, once its cause is mended.
            if let Some(problem) = failure {
                return Err(problem);
            }
            return Ok(format!(
                "{}\n\n{}",
                self.say("report-nothing-found"),
                self.section("report-open", &questions(&open))
            ));
        }
        self.reach(Phase::Writing)?;

        let firsts: String = answered
            .iter()
            .flat_map(|inquiry| inquiry.findings.iter().take(3))
            .map(|finding| format!("> {}\n", cited(finding)))
            .collect();
        let mut parts = vec![
            self.part("summary", SUMMARY_PROMPT, firsts.clone() + &disputes(&key, None))?,
            self.part("open", OPEN_PROMPT, firsts)?,
        ];
        for Inquiry { id, question, findings } in &answered {
            let material = findings.iter().map(with_passage).collect::<String>() + &disputes(&key, Some(*id));
            parts.push(self.part(&id.to_string(), &SECTION_PROMPT.replace("{question}", question), material)?);
        }
        side_by_side(parts.iter().map(|Part { id, task, material }| self.consult(*id, task, material)).collect())
            .await?;
        let mut written = parts.iter().map(|part| self.answer_of(part.id));

        let leading = answered.iter().filter_map(|inquiry| {
            let best = key.iter().find(|finding| finding.branch == inquiry.id).map(|finding| &finding.text);
            inquiry.findings.iter().find(|finding| best.is_none_or(|best| *best == finding.text))
        });
        let summary = prose(written.next().unwrap_or_default().blocks).unwrap_or_else(|| listed(leading));
        open.extend(questions_in(&written.next().unwrap_or_default().answer, 3));
        let mut sections = vec![self.section("report-summary", &summary)];
        for (inquiry, section) in answered.iter().zip(written) {
            let text = prose(section.blocks).unwrap_or_else(|| listed(inquiry.findings.iter()));
            sections.push(format!("## {}\n\n{text}", escape(&inquiry.question)));
        }
        sections.extend([
            self.section("report-disagreements", &self.both_sides(&key)),
            self.section("report-open", &questions(&open)),
        ]);
        sections.retain(|section| !section.is_empty());
        Ok(sections.join("\n\n"))
    }

    fn part(&self, name: &str, task: &str, material: String) -> Result<Part> {
        Ok(Part { id: self.open(Task::Write, name)?, task: task.into(), material })
    }

    /// Quotes both sides in the sources' own words. Two findings that contradict each other are one disagreement.
    fn both_sides(&self, findings: &[Finding]) -> String {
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
        paragraphs.join("\n\n")
    }

    fn section(&self, heading: &str, text: &str) -> String {
        if text.is_empty() { String::new() } else { format!("## {}\n\n{text}", self.say(heading)) }
    }

    fn say(&self, id: &str) -> String {
        language_of(&self.ask.question).say(id, &Value::Null)
    }

    async fn save(&self) -> Result<()> {
        let (session, Some(turn)) = (&self.recorder.session, self.recorder.with_branch(view::last_turn)) else {
            return Ok(());
        };
        let workspace = self.recorder.history.workspace(session)?;
        let (taken, name) = (workspace.files()?, file_stem(&turn.question));
        let mut stems = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} {number}") });
        let stem = stems.find(|stem| !taken.contains_key(&format!("{FOLDER}/{stem}.md"))).unwrap_or_default();
        let paper = paper_of(&self.recorder.history, session, &turn.question, vec![turn.clone()])?;
        let Markdown { text, images } = footnote_export::markdown(&paper, Some(&format!("{stem}-images")));
        for (path, bytes) in &images {
            workspace.write(&format!("{FOLDER}/{path}"), bytes)?;
        }
        let path = format!("{FOLDER}/{stem}.md");
        workspace.write(&path, text.as_bytes())?;
        self.mark(Milestone::Saved { path })
    }
}

/// Returns the sub-questions that have findings, and the planned ones that have none. One that fills a gap keeps only
/// what is new.
fn inquiries(log: &Log<'_>) -> (Vec<Inquiry>, Vec<Inquiry>) {
    let (mut answered, mut open, mut known) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (&id, branch) in log.branches.iter().filter(|(_, branch)| branch.is_inquiry() && !branch.is_dropped) {
        let is_planned = branch.task == Task::Investigate;
        let findings = branch.findings().filter(|finding| known.insert(&finding.text) || is_planned);
        let inquiry = Inquiry {
            id,
            question: branch.question.into(),
            findings: findings.take(FINDINGS_PER_SECTION).cloned().collect(),
        };
        if !inquiry.findings.is_empty() {
            answered.push(inquiry);
        } else if is_planned {
            open.push(inquiry);
        }
    }
    (answered, open)
}

/// Returns what the model wrote, to go under our heading. Returns None if it cites nothing, since it then reports no
/// findings.
fn prose(mut blocks: Vec<Block>) -> Option<String> {
    if matches!(blocks.first(), Some(Block::Heading { .. })) {
        blocks.remove(0);
    }
    for block in &mut blocks {
        if let Block::Heading { level, .. } = block {
            *level = (*level).max(3);
        }
    }
    claims(&blocks).iter().any(|claim| !claim.sources.is_empty()).then(|| view::as_answer(&blocks))
}

fn marks(sources: &[SourceId]) -> String {
    sources.iter().map(|source| format!("[{source}]")).collect()
}

fn cited(finding: &SentenceCheck) -> String {
    format!("{} {}", abridged(&finding.text, 600), marks(&finding.sources))
}

fn listed<'a>(findings: impl Iterator<Item = &'a SentenceCheck>) -> String {
    let lines =
        findings.map(|finding| format!("- {} {}", escape(&abridged(&finding.text, 600)), marks(&finding.sources)));
    lines.collect::<Vec<_>>().join("\n")
}

fn with_passage(finding: &SentenceCheck) -> String {
    let passages = finding
        .evidence
        .iter()
        .map(|passage| format!("> Source [{}]: {}\n", passage.source, abridged(&passage.text, PASSAGE_CHARS)));
    format!("> Finding: {}\n{}\n", cited(finding), passages.collect::<String>())
}

/// Tells the model what contradicts the findings of one branch, or of all.
fn disputes(findings: &[Finding], branch: Option<BranchId>) -> String {
    let own = findings.iter().filter(|finding| branch.is_none_or(|branch| finding.branch == branch));
    let lines = own.flat_map(|finding| {
        finding.conflicts.iter().map(|other| {
            let (claim, passage) = (abridged(&finding.text, 200), abridged(&other.text, PASSAGE_CHARS));
            format!("> Against \"{claim}\", source [{}] says: {passage}\n", other.source)
        })
    });
    lines.collect()
}

/// Each line ends in a question mark, by which the check knows that it claims nothing.
fn questions(open: &[String]) -> String {
    let lines = open.iter().map(|question| {
        let mark = if question.ends_with(['?', '？']) {
            ""
        } else if footnote_evidence::is_chinese(question) {
            "？"
        } else {
            "?"
        };
        format!("- {}{mark}", escape(question.trim_end_matches(['.', '。'])))
    });
    lines.collect::<Vec<_>>().join("\n")
}
