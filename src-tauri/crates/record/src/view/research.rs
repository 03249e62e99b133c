//! A research as its record tells it. The run itself goes by this too, which is what lets it resume.

use std::collections::BTreeMap;

use footnote_protocol::record::{CallId, Ending, Entry, Item};
use footnote_protocol::research::{Branch, BranchId, BranchStatus, Milestone, Phase, Research, Task};
use footnote_protocol::{Problem, SentenceCheck, Verdict};

#[derive(Default)]
pub struct Log<'a> {
    /// This has everything but the branches.
    pub research: Research,
    pub branches: BTreeMap<BranchId, Logged<'a>>,
}

pub struct Logged<'a> {
    pub task: Task,
    pub question: &'a str,
    pub is_dropped: bool,
    pub entries: Vec<&'a Entry>,
}

impl<'a> Log<'a> {
    /// Reads the research from the items of its turn.
    pub fn of(turn: &'a [Item]) -> Self {
        let mut log = Self::default();
        for item in turn {
            match &item.entry {
                Entry::Research(milestone) => log.apply(milestone),
                Entry::Branch { branch, entry } => {
                    if let Some(logged) = log.branches.get_mut(branch) {
                        logged.entries.push(entry);
                    }
                }
                _ => {}
            }
        }
        log
    }

    fn apply(&mut self, milestone: &'a Milestone) {
        let research = &mut self.research;
        match milestone {
            Milestone::Begun { .. } => {}
            Milestone::Proposed { plan } => (research.phase, research.plan) = (Phase::AwaitingPlan, plan.clone()),
            Milestone::Started { plan } => (research.phase, research.plan) = (Phase::Investigating, plan.clone()),
            Milestone::Instructed { text } => research.instructions.push(text.clone()),
            Milestone::InstructedLate { text } => research.late_instructions.push(text.clone()),
            Milestone::Opened { branch, task, question } => {
                self.branches.insert(*branch, Logged { task: *task, question, is_dropped: false, entries: Vec::new() });
            }
            Milestone::Dropped { branch } => {
                if let Some(logged) = self.branches.get_mut(branch) {
                    logged.is_dropped = true;
                }
            }
            Milestone::Reached { phase } => research.phase = *phase,
            Milestone::CutShort { limit } => research.cut_short = Some(*limit),
            Milestone::CrossChecked { findings } => research.findings.clone_from(findings),
            Milestone::Saved { path } => (research.phase, research.report) = (Phase::Done, Some(path.clone())),
            Milestone::Resumed => {
                // With nothing to write from, only more searching can help.
                research.cut_short.take_if(|_| self.branches.values().all(|logged| logged.findings().next().is_none()));
                // If the model went down before it wrote anything, the sub-questions that it failed are tried again too.
                let has_written = self.branches.values().any(|logged| logged.task == Task::Write && logged.is_done());
                let has_failed = self.branches.values().any(|logged| logged.is_inquiry() && logged.error().is_some());
                if research.phase == Phase::Writing && research.cut_short.is_none() && has_failed && !has_written {
                    research.phase = Phase::Investigating;
                }
                let searches_on = research.cut_short.is_none() && research.phase < Phase::Writing;
                let unfinished = self.branches.values_mut().filter(|logged| !logged.is_done());
                for logged in unfinished.filter(|logged| searches_on || !logged.is_inquiry()) {
                    logged.reopen();
                }
            }
        }
    }

    pub fn into_view(self, is_running: bool) -> Research {
        let is_searching = is_running && self.research.cut_short.is_none();
        let shown = self.branches.iter().filter(|(_, logged)| logged.is_inquiry());
        let branches = shown.map(|(&id, logged)| {
            let (status, error) = match logged.entries.last() {
                _ if logged.is_dropped => (BranchStatus::Dropped, None),
                Some(Entry::End(Ending::Failed { error })) => (BranchStatus::Failed, Some(error.clone())),
                Some(Entry::End(_)) => (BranchStatus::Done, None),
                Some(_) if is_searching => (BranchStatus::Running, None),
                _ => (BranchStatus::Waiting, None),
            };
            let (question, fills_gap) = (logged.question.into(), logged.task == Task::FillGap);
            Branch {
                id,
                question,
                fills_gap,
                status,
                calls: logged.calls().collect(),
                findings: logged.findings().count(),
                error,
            }
        });
        let mut research = Research { branches: branches.collect(), ..self.research };
        for section in self.branches.values().filter(|logged| logged.task == Task::Write) {
            research.written.total += 1;
            research.written.done += u64::from(matches!(section.entries.last(), Some(Entry::End(_))));
        }
        research
    }
}

impl Logged<'_> {
    /// The branch keeps its calls, and loses any unfinished answer.
    fn reopen(&mut self) {
        self.entries.retain(|entry| match entry {
            Entry::Reply(reply) => !reply.calls.is_empty(),
            other => !matches!(other, Entry::Check { .. } | Entry::End(_)),
        });
    }

    pub fn is_inquiry(&self) -> bool {
        matches!(self.task, Task::Investigate | Task::FillGap)
    }

    pub fn is_done(&self) -> bool {
        matches!(self.entries.last(), Some(Entry::End(Ending::Done)))
    }

    pub fn error(&self) -> Option<&Problem> {
        if let Some(Entry::End(Ending::Failed { error })) = self.entries.last() { Some(error) } else { None }
    }

    pub fn calls(&self) -> impl Iterator<Item = CallId> {
        let replies =
            self.entries.iter().filter_map(|entry| if let Entry::Reply(reply) = entry { Some(reply) } else { None });
        replies.flat_map(|reply| &reply.calls).map(|call| call.id)
    }

    /// Returns the sentences of its answer that were found in their sources, or that nothing has read and no rule
    /// refused.
    pub fn findings(&self) -> impl Iterator<Item = &SentenceCheck> {
        let checked = self.entries.iter().rev().find_map(|entry| match entry {
            Entry::Check { sentences, .. } => Some(sentences),
            _ => None,
        });
        checked.filter(|_| !self.is_dropped).into_iter().flatten().filter(|sentence| {
            matches!(sentence.verdict, Verdict::Supported | Verdict::Unchecked) && !sentence.sources.is_empty()
        })
    }
}
