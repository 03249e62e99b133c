//! A turn's life: it is opened by a question, runs in the background, and is closed however it ends.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use footnote_models::ToolSpec;
use footnote_protocol::grid::GridEstimate;
use footnote_protocol::library::Scope;
use footnote_protocol::record::{Effort, Ending, Entry, Item, ItemId, Job, Question};
use footnote_protocol::research::Milestone;
use footnote_protocol::revision::Change;
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, JobProblem, LibraryProblem, Problem, Result, SessionId, abridged};
use footnote_record::{ActiveTurns, Recorder};
use footnote_services::checker::LocalChecker;
use footnote_services::config::{Config, chosen_model};
use footnote_services::library::Library;
use footnote_services::models::Models;
use footnote_store::History;
use footnote_tools::Toolbox;
use futures_util::FutureExt;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::answer::output_budget;
use crate::checking::{Reader, Review, check_answer, read_unread};
use crate::drafts::DRAFT_CHARS;
use crate::grid::{columns_of, estimate};
use crate::question::{NewQuestion, Questions};
use crate::research::{edited_plan, resumption};
use crate::revising::Base;
use crate::work::{Work, Worker, all_tools};

/// A session's title is the start of its first question.
pub const TITLE_CHARS: usize = 80;

/// Starts turns. No job gets this struct.
#[derive(Clone)]
pub struct Turns {
    pub history: Arc<History>,
    pub active: Arc<ActiveTurns>,
    pub config: Config,
    pub questions: Questions,
    pub toolbox: Toolbox,
    pub models: Models,
    pub library: Library,
    pub checker: LocalChecker,
}

/// This is a turn whose question is recorded. It goes on whether or not its events are read.
pub struct Running {
    pub session: SessionId,
    /// This closes after the turn's final status, or after the verdicts and the repair that follow it.
    pub events: UnboundedReceiver<Event>,
}

impl Turns {
    /// An error means that nothing was recorded. A later failure ends the turn as failed, and its question is kept.
    pub async fn ask(&self, ask: Ask) -> Result<Running> {
        self.start(ask, Work::Job).await
    }

    /// Runs one tool through the registry, as a turn of its own. `ask.question` is not used.
    pub async fn call_tool(&self, ask: Ask, tool: &str, arguments: &str) -> Result<Running> {
        // The arguments stay out of the question, where an address would count as the user's own and need no approval.
        let ask = Ask { question: format!("footnote tool {}", abridged(tool, TITLE_CHARS)), ..ask };
        self.start(ask, Work::Call { tool: tool.into(), arguments: arguments.into() }).await
    }

    /// Lists the tools that a model would be offered now.
    pub async fn tools(&self) -> Result<Vec<ToolSpec>> {
        let (settings, ask) = (self.config.settings()?, Ask::default());
        let tools = self.toolbox.for_turn(&settings, &ask).await;
        let (of_servers, _) = tools.of_servers().await;
        Ok([all_tools(&tools, &self.models, &self.checker, &settings, &ask).specs(), of_servers.specs()].concat())
    }

    /// Reads the sentences of an ended turn that nothing has read, as when the local checker has just been installed.
    pub fn read_turn(&self, session: &str, turn: ItemId) -> Result<Running> {
        let (sender, events) = unbounded_channel();
        let running = Running { session: session.into(), events };
        if self.active.is_checking(session, turn) {
            return Ok(running);
        }
        let recorder = Recorder::revisit(self.history.clone(), session, turn, sender)?;
        let reader = self.reader(None)?;
        let under_way = self.active.begin_late_check(&recorder);
        recorder.announce_verdicts(true);
        tokio::spawn(async move {
            if let Err(problem) = read_unread(&recorder, &reader).await {
                tracing::warn!(session = recorder.session, %problem, "late check");
            }
            drop(under_way);
            recorder.announce_verdicts(false);
        });
        Ok(running)
    }

    /// Returns what reads sentences for their meaning. `model` judges in place of the chosen one.
    pub fn reader(&self, model: Option<&str>) -> Result<Reader> {
        Ok(Reader::new(&self.models, &self.checker, &self.config.settings()?, model))
    }

    async fn start(&self, ask: Ask, work: Work) -> Result<Running> {
        let ask = self.in_its_project(ask).await?;
        let ask = if ask.job == Job::Grid { worded_grid(ask)? } else { ask };
        if ask.scope == Scope::Library && !self.library.within(ask.project.clone()).can_be_asked() {
            return Err(LibraryProblem::Empty.into());
        }
        let ask = Ask { effort: if ask.job.is_answer() { ask.effort } else { Effort::Standard }, ..ask };
        let ask = if ask.job == Job::Revise { self.worded_revision(ask)? } else { Ask { revision: None, ..ask } };
        let question = self.questions.read(&ask).await?;
        if let Some(session) = ask.session.clone() {
            return self.start_in(session, question, ask, work).await;
        }
        let session = self.history.create(&abridged(&ask.question, TITLE_CHARS))?;
        let started = self.start_in(session.clone(), question, ask, work).await;
        if started.is_err() {
            // Nobody has heard of the session, so it would stay in the list with nothing in it.
            let _ = self.history.delete(&session);
        }
        started
    }

    /// Gives `ask` the id of the project that it names, or else that of its session's project.
    async fn in_its_project(&self, ask: Ask) -> Result<Ask> {
        let own = match ask
            .session
            .as_ref()
            .map(|session| self.history.summary(session))
            .transpose()?
            .and_then(|summary| summary.project)
        {
            Some(id) => match self.library.project(&id).await {
                Err(Problem::Library(LibraryProblem::NoSuchProject { .. })) => None,
                found => Some(found?),
            },
            None => None,
        };
        let Some(name) = &ask.project else { return Ok(Ask { project: own.map(|own| own.id), ..ask }) };
        let named = self.library.project(name).await?.id;
        match own.filter(|own| own.id != named) {
            // It holds text of that project's documents.
            Some(own) => Err(LibraryProblem::InOtherProject { name: own.name }.into()),
            None => Ok(Ask { project: Some(named), ..ask }),
        }
    }

    /// Says what filling the grid of `ask` would take.
    pub async fn estimate_grid(&self, ask: Ask) -> Result<GridEstimate> {
        let (ask, settings) = (self.in_its_project(ask).await?, self.config.settings()?);
        let (library, has_model) =
            (self.library.for_question(ask.project), chosen_model(&settings, ask.model.as_deref())?.is_some());
        estimate(&self.history, &library, ask.session.as_deref(), &columns_of(&ask.columns)?, has_model).await
    }

    /// A revision that is no instruction gets our own words for its question.
    fn worded_revision(&self, ask: Ask) -> Result<Ask> {
        let change = match (&ask.revision, &ask.session) {
            (Some(revision), Some(_)) => &revision.change,
            // One that is tried again keeps what it was asked to do.
            (None, Some(_)) if ask.replaces.is_some() => return Ok(ask),
            _ => return Err(JobProblem::NothingToRevise.into()),
        };
        if change.needs_model() && chosen_model(&self.config.settings()?, ask.model.as_deref())?.is_none() {
            return Err(JobProblem::RevisionNeedsModel.into());
        }
        let message = match change {
            Change::Instruct => return Ok(ask),
            Change::Edit { text } if text.chars().count() > DRAFT_CHARS => {
                return Err(JobProblem::DraftTooLong { limit: DRAFT_CHARS }.into());
            }
            Change::Edit { .. } => "revision-edit",
            Change::FindSource => "revision-find-source",
            Change::Correct => "revision-correct",
            Change::Remove => "revision-remove",
            Change::Restore => "revision-restore",
        };
        Ok(Ask { question: self.config.language().say(message, &serde_json::Value::Null), ..ask })
    }

    async fn start_in(&self, session: SessionId, question: NewQuestion, ask: Ask, work: Work) -> Result<Running> {
        let (sender, events) = unbounded_channel();
        let (recorder, replaced) = Recorder::open(self.history.clone(), &session, ask.replaces, sender)?;
        let (ask, opening) = match resumption(&recorder, &ask) {
            Some(resumed) => (Ask { project: ask.project, ..resumed }, vec![Entry::Research(Milestone::Resumed)]),
            None => {
                let opening = self.opening(&recorder, question, replaced, &ask).await?;
                (ask, opening)
            }
        };
        if ask.project.is_some() {
            self.history.move_to(&session, ask.project.as_deref())?;
        }
        self.active.begin(&recorder, opening)?;
        if let Err(problem) = self.history.clear_pasted(&ask.attachments) {
            tracing::warn!(%problem, "pasted pictures not removed");
        }
        tokio::spawn(self.clone().run(recorder, ask, work));
        Ok(Running { session, events })
    }

    /// Returns the entries that open a new turn.
    async fn opening(
        &self,
        recorder: &Recorder,
        question: NewQuestion,
        replaced: Option<Item>,
        ask: &Ask,
    ) -> Result<Vec<Entry>> {
        if let Some(revision) = &ask.revision {
            Base::of(recorder, revision)?;
        }
        let settings = self.config.settings().unwrap_or_default();
        let (question, notes) =
            self.questions.file(question, recorder, replaced, output_budget(&self.models, &settings, ask)).await?;
        let chosen = chosen_model(&settings, ask.model.as_deref()).ok().flatten();
        let model = chosen.map(|(_, model)| model.shown_name().into());
        let revision = ask.revision.clone().or(question.revision.clone()).filter(|_| ask.job == Job::Revise);
        let instructions = match &ask.project {
            Some(project) => self.library.project(project).await?.instructions,
            None => String::new(),
        };
        let mut entries =
            vec![Entry::Question(Question { model, effort: ask.effort, revision, instructions, ..question })];
        if ask.job == Job::Research {
            entries.push(Entry::Research(Milestone::Begun {
                scope: ask.scope,
                offline: ask.offline,
                model: ask.model.clone(),
            }));
            entries.extend(edited_plan(recorder, ask)?.map(|plan| Entry::Research(Milestone::Proposed { plan })));
        }
        entries.extend(notes.into_iter().map(|activity| Entry::Note { call: None, activity }));
        Ok(entries)
    }

    async fn run(self, recorder: Recorder, ask: Ask, work: Work) {
        let mut worked = match AssertUnwindSafe(self.work(&recorder, &ask, work)).catch_unwind().await {
            Ok(worked) => worked,
            Err(panic) => Err(Problem::Internal { detail: panic_message::panic_message(&panic).into() }),
        };
        if !recorder.is_open() {
            if let Err(problem) = worked {
                tracing::warn!(session = recorder.session, %problem, "late check");
                recorder.announce_verdicts(false);
            }
            return;
        }
        // What arrived of a stopped or failed answer is only traced, and not read.
        if !recorder.turn_has(|entry| matches!(entry, Entry::Check { sentences, .. } if !sentences.is_empty())) {
            worked = worked.and(check_answer(&recorder, &self.library).await.map(drop));
        }
        let ending = match worked {
            Ok(()) => Ending::Done,
            Err(Problem::Stopped) => Ending::Stopped,
            Err(error) => Ending::Failed { error },
        };
        self.active.close(&recorder, ending, false);
    }

    async fn work(&self, recorder: &Recorder, ask: &Ask, work: Work) -> Result<()> {
        let saved = self.config.settings()?;
        let settings = &Settings { limits: saved.limits.for_effort(ask.effort), ..saved };
        let worker =
            Worker { recorder, ask, settings, toolbox: &self.toolbox, models: &self.models, checker: &self.checker };
        match work {
            Work::Call { tool, arguments } => worker.call(&tool, arguments).await,
            Work::Job => {
                let reader = &Reader::new(&self.models, &self.checker, settings, ask.model.as_deref());
                let review = Review { active: &self.active, library: &self.library, recorder, settings, reader };
                worker.run_job(review).await
            }
        }
    }
}

/// A grid's question is its columns, and it reads nothing but documents.
fn worded_grid(ask: Ask) -> Result<Ask> {
    let questions: Vec<String> = columns_of(&ask.columns)?.into_iter().map(|column| column.question).collect();
    Ok(Ask { question: questions.join(" · "), scope: Scope::Library, attachments: Vec::new(), ..ask })
}
