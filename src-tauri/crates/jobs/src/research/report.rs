//! Writes the report: an outline, and then a section at a time, so that a small context is enough.

use footnote_agent::Writer;
use footnote_evidence::markdown::{claims, parse};
use footnote_protocol::record::{Entry, Mode, Reply};
use footnote_protocol::research::{BranchId, Finding, Length, Milestone, Phase, Plan, Task};
use footnote_protocol::{Block, Evidence, Result, abridged};
use footnote_record::view;
use serde_json::Value;

use super::assembly::Assembly;
use super::branch::{is_outage, side_by_side};
use super::findings::{self, Found, with_surroundings};
use super::outline::{Outline, Section};
use super::plan::questions_in;
use super::run::Run;
use crate::language::language_of;
use crate::paper::save_report;

const OUTLINE_PROMPT: &str = include_str!("../../prompts/research-outline.md");
const SECTION_PROMPT: &str = include_str!("../../prompts/research-section.md");
const SUMMARY_PROMPT: &str = include_str!("../../prompts/research-summary.md");
const OPEN_PROMPT: &str = include_str!("../../prompts/research-open.md");
/// A longer section is written in several requests.
const FINDINGS_PER_REQUEST: usize = 12;
const PASSAGE_CHARS: usize = 400;
/// A capable model with this many tokens to spare reads this many bytes on either side of each passage.
const LARGE_ROOM: usize = 24_000;
const REACH: usize = 900;

/// This is one request to the model.
struct Request {
    id: BranchId,
    task: String,
    material: String,
}

/// What one writing of the report works from. A new instruction begins another.
struct Writing {
    found: Vec<Found>,
    key: Vec<Finding>,
    plan: Plan,
    instructions: usize,
    /// This is the tokens that a prompt may take.
    room: usize,
    reads_passages: bool,
}

impl Run<'_> {
    pub(super) async fn write_report(&self) -> Result<()> {
        let writer = self.writer(self.recorder).await?;
        while !self.has_report() {
            let writing = self.log(|log| Writing {
                found: findings::gather(log),
                key: log.research.findings.clone(),
                plan: log.research.plan.clone(),
                instructions: log.research.instructions.len(),
                room: writer.as_ref().map_or(0, |writer| writer.room),
                reads_passages: writer.as_ref().is_some_and(|writer| !writer.is_small() && writer.room >= LARGE_ROOM),
            });
            self.require_searching_worked(&writing, writer.as_ref())?;
            let assembly = self.compose(&writing).await?;
            if writing.instructions == self.log(|log| log.research.instructions.len()) {
                self.record(&writing, &assembly, writer.as_ref())?;
            }
        }
        self.check(self.recorder, writer.as_ref()).await?;
        match self.recorder.with_branch(view::last_turn) {
            Some(turn) => save_report(self.recorder, turn),
            None => Ok(()),
        }
    }

    pub(super) fn has_report(&self) -> bool {
        self.recorder.turn_has(|entry| matches!(entry, Entry::Reply(_)))
    }

    /// As a failure, the research can be resumed once its cause is mended. A weak model is asked nothing more, so its
    /// sub-questions are the only sign that it went down.
    fn require_searching_worked(&self, writing: &Writing, writer: Option<&Writer>) -> Result<()> {
        let is_asked_no_more = writer.is_some_and(|writer| writer.mode == Mode::Pipeline);
        let failure = self.log(|log| {
            let inquiries = log.branches.values().filter(|branch| branch.is_inquiry() && !branch.is_dropped);
            let mut errors = inquiries.filter_map(|branch| branch.error());
            let can_search_on = log.research.cut_short.is_none();
            errors
                .find(|error| writing.found.is_empty() || is_asked_no_more && can_search_on && is_outage(error))
                .cloned()
        });
        failure.map_or(Ok(()), Err)
    }

    fn record(&self, writing: &Writing, assembly: &Assembly<'_>, writer: Option<&Writer>) -> Result<()> {
        if !assembly.left_out.is_empty() {
            let mut findings = writing.key.clone();
            for found in &assembly.left_out {
                match findings.iter_mut().find(|key| key.text == found.check.text) {
                    Some(key) => key.is_left_out = true,
                    None => findings.push(found.left_out()),
                }
            }
            self.mark(Milestone::CrossChecked { findings })?;
        }
        let (model, mode) = writer.map(|writer| (writer.model.name.clone(), writer.mode)).unzip();
        self.recorder.append(Entry::Reply(Reply { text: assembly.text(), model, mode, ..Reply::default() }))
    }

    async fn compose<'w>(&self, writing: &'w Writing) -> Result<Assembly<'w>> {
        let (language, (mut open, failed)) = (language_of(&self.ask.question), self.log(findings::unanswered));
        if writing.found.is_empty() {
            let mut assembly = Assembly::new(language, None, false);
            assembly.add_line("report-nothing-found");
            assembly.add_unknown(&open, &failed);
            return Ok(assembly);
        }
        self.reach(Phase::Writing)?;
        let outline = self.outline(writing, &language.say("report-other", &Value::Null)).await?;
        let summary = self.request(writing, "summary", SUMMARY_PROMPT, writing.overview(&outline))?;
        let unknown = self.request(writing, "open", OPEN_PROMPT, writing.overview(&outline))?;
        let sections = outline.sections.iter().map(|section| self.requests_for(writing, section));
        let sections: Vec<Vec<Request>> = sections.collect::<Result<_>>()?;
        let requests: Vec<&Request> = [&summary, &unknown].into_iter().chain(sections.iter().flatten()).collect();
        side_by_side(requests.iter().map(|Request { id, task, material }| self.consult(*id, task, material)).collect())
            .await?;
        // One refusal costs one section its prose. If all are refused, the model is as good as down.
        let mut failures: Vec<_> = requests.iter().filter_map(|request| self.failure(request.id)).collect();
        if failures.len() == requests.len() {
            return Err(failures.remove(0));
        }

        let written = |requests: &[Request]| -> Vec<Block> {
            let texts: Vec<String> =
                requests.iter().filter_map(|request| prose(self.answer_of(request.id).blocks)).collect();
            parse(&texts.join("\n\n"))
        };
        let bodies: Vec<Vec<Block>> = sections.iter().map(|requests| written(requests)).collect();
        let lead = Some(written(&[summary])).filter(|blocks| !blocks.is_empty());
        let mut assembly = Assembly::new(language, outline.title.as_deref(), writing.plan.length == Length::Short);
        assembly.add_summary(lead.unwrap_or_else(|| parse(&writing.best().as_markdown())), &bodies.concat());
        for (section, blocks) in outline.sections.iter().zip(bodies) {
            let own: Vec<&Found> = section.findings.iter().map(|at| &writing.found[*at]).collect();
            assembly.add_section(&section.heading, blocks, &own);
        }
        open.extend(questions_in(&self.answer_of(unknown.id).answer, 3));
        assembly.add_disagreements(&writing.key);
        assembly.add_unknown(&open, &failed);
        Ok(assembly)
    }

    async fn outline(&self, writing: &Writing, other_heading: &str) -> Result<Outline> {
        let sections = match writing.plan.length {
            Length::Short => "1 to 3",
            Length::Standard => "2 to 6",
            Length::Long => "4 to 10",
        };
        let chars = (writing.room / writing.found.len()).clamp(60, 300);
        let line = |(found, number): (&Found, usize)| format!("> F{number}: {}\n", abridged(&found.check.text, chars));
        let material = writing.found.iter().zip(1..).map(line).collect();
        let Request { id, task, material } =
            self.request(writing, "outline", &OUTLINE_PROMPT.replace("{sections}", sections), material)?;
        self.consult(id, &task, &material).await?;
        Ok(Outline::read(&self.answer_of(id).answer, &writing.found, other_heading))
    }

    fn requests_for(&self, writing: &Writing, section: &Section) -> Result<Vec<Request>> {
        let length = match writing.plan.length {
            Length::Short => "one short paragraph",
            Length::Standard => "one to three paragraphs",
            Length::Long => "three to six paragraphs that explain the context and the details",
        };
        let table = if section.compares {
            "Put the things that are compared in a table. "
        } else {
            "Use a table where several things are compared. "
        };
        let task =
            SECTION_PROMPT.replace("{length}", length).replace("{table}", table).replace("{heading}", &section.heading);
        let requests = section.findings.chunks(FINDINGS_PER_REQUEST).map(|positions| {
            let material = positions.iter().map(|at| self.with_passages(writing, &writing.found[*at])).collect();
            self.request(writing, &format!("section {}", positions[0]), &task, material)
        });
        requests.collect()
    }

    /// Its name tells one writing from another, so that a resumed research asks again only for what it lacks.
    fn request(&self, writing: &Writing, name: &str, task: &str, material: String) -> Result<Request> {
        let id = self.open(Task::Write, &format!("{name} {} {}", writing.instructions, writing.found.len()))?;
        let audience = &writing.plan.audience;
        let reader = if audience.is_empty() { String::new() } else { format!("\nThe report is for: {audience}") };
        Ok(Request { id, task: format!("{}{reader}", task.trim()), material })
    }

    fn with_passages(&self, writing: &Writing, found: &Found) -> String {
        let line = |passage: &Evidence| {
            let snapshot = writing
                .reads_passages
                .then(|| self.recorder.history.snapshot(&self.recorder.session, passage.snapshot));
            let text = match snapshot {
                Some(Ok(snapshot)) => abridged(with_surroundings(&snapshot.text, passage.span, REACH), 4 * REACH),
                _ => abridged(&passage.text, PASSAGE_CHARS),
            };
            format!("> Source [{}]: {text}\n", passage.source)
        };
        let passages: String = found.check.evidence.iter().take(2).map(line).collect();
        format!("> Finding: {}\n{passages}{}\n", found.cited(), found.disputes(&writing.key))
    }
}

impl Writing {
    /// The first findings of each section, or all of them if there is room.
    fn overview(&self, outline: &Outline) -> String {
        let most = if self.reads_passages { usize::MAX } else { 3 };
        let leading =
            outline.sections.iter().flat_map(|section| section.findings.iter().take(most)).map(|at| &self.found[*at]);
        leading.map(|found| format!("> {}\n{}", found.cited(), found.disputes(&self.key))).collect()
    }

    /// The finding that is closest to the first sub-question. There is at least one.
    fn best(&self) -> &Found {
        let is_key = |found: &&Found| self.key.first().is_some_and(|key| key.text == found.check.text);
        self.found.iter().find(is_key).unwrap_or(&self.found[0])
    }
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
