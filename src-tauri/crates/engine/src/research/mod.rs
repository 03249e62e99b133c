//! Deep research: plan, investigate, fill gaps, cross-check, write.
//!
//! Every request to the model is a [`branch`], a small turn of its own. The run keeps no state but the record: a step
//! that the record has already is not done again, so going through the steps once more resumes it.

mod branch;
mod cross_check;
mod plan;
mod report;
mod steering;

use footnote_protocol::library::Scope;
use footnote_protocol::record::{Entry, Job};
use footnote_protocol::research::{Milestone, Phase, Task};
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{Language, Problem, Result};
use tokio::sync::watch;

use crate::checking::Reader;
use crate::tools::Setup;
use crate::turn::Recorder;
use crate::view::{self, Log};
use crate::{Engine, language_of};

pub struct Run<'a> {
    engine: &'a Engine,
    recorder: &'a Recorder,
    ask: &'a Ask,
    settings: &'a Settings,
    setup: &'a Setup<'a>,
    /// One for all branches, so that a finding which the report repeats is read once.
    reader: &'a Reader,
    language: Language,
    /// Told of each milestone.
    news: watch::Sender<()>,
}

impl<'a> Run<'a> {
    pub fn new(
        engine: &'a Engine,
        recorder: &'a Recorder,
        ask: &'a Ask,
        settings: &'a Settings,
        setup: &'a Setup<'a>,
        reader: &'a Reader,
    ) -> Self {
        Self {
            engine,
            recorder,
            ask,
            settings,
            setup,
            reader,
            language: language_of(&ask.question),
            news: watch::Sender::default(),
        }
    }

    /// Leaves the report as the turn's answer. It gets no repair, since it is too long to be written again in one reply.
    pub async fn run(&self) -> Result<()> {
        let steps = async {
            self.agree_on_plan().await?;
            self.while_searching(Phase::Investigating, self.investigate(Task::Investigate)).await?;
            self.while_searching(Phase::FillingGaps, self.fill_gaps()).await?;
            self.while_searching(Phase::CrossChecking, self.seek_second_sources()).await?;
            self.cross_check().await?;
            self.write_report().await
        };
        tokio::select! {
            done = steps => done,
            Err(problem) = self.take_steering() => Err(problem),
        }
    }

    /// Runs `work` until it is done, or the user or the budget says that it is time to write.
    async fn while_searching(&self, phase: Phase, work: impl Future<Output = Result<()>>) -> Result<()> {
        if self.log(|log| log.research.cut_short.is_some() || log.research.phase >= Phase::Writing) {
            return Ok(());
        }
        self.reach(phase)?;
        self.unless(|log| log.research.cut_short.is_some(), work).await
    }

    /// Drops `work` as soon as the record says `so`.
    async fn unless(&self, so: impl Fn(&Log<'_>) -> bool, work: impl Future<Output = Result<()>>) -> Result<()> {
        tokio::select! {
            biased;
            () = self.until(so) => Ok(()),
            done = work => done,
        }
    }

    async fn until(&self, so: impl Fn(&Log<'_>) -> bool) {
        let _ = self.news.subscribe().wait_for(|()| self.log(&so)).await;
    }

    fn log<T>(&self, read: impl FnOnce(&Log<'_>) -> T) -> T {
        self.recorder.with_branch(|branch| read(&Log::of(view::split(branch).next_back().unwrap_or_default())))
    }

    fn mark(&self, milestone: Milestone) -> Result<()> {
        self.recorder.append(Entry::Research(milestone)).map(|()| self.news.send_replace(()))
    }

    fn reach(&self, phase: Phase) -> Result<()> {
        self.mark(Milestone::Reached { phase })
    }
}

/// How to go on with the research that `recorder`'s last turn left unfinished, if `ask` asks its question again.
pub fn resumption(recorder: &Recorder, ask: &Ask) -> Option<Ask> {
    if ask.job != Job::Research || ask.replaces.is_some() || !ask.attachments.is_empty() {
        return None;
    }
    let is_same = recorder.question()?.text == ask.question.trim();
    // Whoever asks again with less allowed means a new research.
    let is_allowed = |scope, offline| (ask.scope == Scope::Both || ask.scope == scope) && (offline || !ask.offline);
    recorder.with_branch(|branch| {
        let turn = view::split(branch).next_back().filter(|turn| is_same && Log::of(turn).research.report.is_none())?;
        turn.iter().find_map(|item| match &item.entry {
            Entry::Research(Milestone::Begun { scope, offline, model }) if is_allowed(*scope, *offline) => Some(Ask {
                scope: *scope,
                offline: *offline,
                model: ask.model.clone().or(model.clone()),
                ..ask.clone()
            }),
            _ => None,
        })
    })
}

impl Engine {
    /// What to ask so as to resume the session's research.
    pub fn unfinished_research(&self, session: &str) -> Result<Ask> {
        let last = self.session(session)?.turns.pop();
        let unfinished = last.filter(|turn| turn.research.as_ref().is_some_and(|research| research.report.is_none()));
        let turn = unfinished.ok_or_else(|| Problem::NothingToResume { session: session.into() })?;
        Ok(Ask { session: Some(session.into()), question: turn.question, job: turn.job, ..Ask::default() })
    }
}
