//! A turn's life: it is opened by a question, runs in the background, and is closed however it ends.

pub mod agent;
mod controls;
mod draft;
mod errand;
mod pipeline;
mod question;
mod quotations;
mod recorder;
pub mod reply;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use footnote_protocol::library::Scope;
use footnote_protocol::record::{Ending, Entry, Job, Question};
use footnote_protocol::research::Milestone;
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Problem, Result, SessionId};
use futures_util::FutureExt;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub use controls::{Controls, Decision};
pub use recorder::Recorder;

use self::question::NewQuestion;
use crate::checking::{Reader, Review};
use crate::registry::Registry;
use crate::services::chosen_model;
use crate::tools::{Setup, offered};
use crate::writer::Writer;
use crate::{Engine, ToolSpec, abridged, locked, panic_message, research};

/// Of a question that stands for its session.
pub const TITLE_CHARS: usize = 80;

/// A turn whose question is recorded. It goes on whether or not its events are read.
pub struct Running {
    pub session: SessionId,
    /// Closes after the turn's final status, or after the verdicts and the repair that follow it.
    pub events: UnboundedReceiver<Event>,
}

enum Work {
    Answer,
    /// One call that the user made, not a model.
    Call {
        tool: String,
        arguments: String,
    },
}

impl Engine {
    /// An error means that nothing was recorded. Whatever goes wrong later ends the turn as failed, with its question kept.
    pub async fn ask(&self, ask: Ask) -> Result<Running> {
        self.start(ask, Work::Answer).await
    }

    /// Runs one tool through the registry, as a turn of its own. `ask.question` is not used.
    pub async fn call_tool(&self, ask: Ask, tool: &str, arguments: &str) -> Result<Running> {
        // The arguments stay out of the question, where an address would count as the user's own and need no approval.
        let ask = Ask { question: format!("footnote tool {}", abridged(tool, TITLE_CHARS)), ..ask };
        self.start(ask, Work::Call { tool: tool.into(), arguments: arguments.into() }).await
    }

    /// The tools that a model would be offered now.
    pub async fn tools(&self) -> Result<Vec<ToolSpec>> {
        let settings = self.settings()?;
        let built_in = self.permitted(offered(&Setup::new(self, &settings, &Ask::default()).await));
        let of_servers = self.all_mcp_tools(&settings).await;
        Ok(built_in.iter().chain(&of_servers).map(|tool| tool.spec()).collect())
    }

    async fn start(&self, ask: Ask, work: Work) -> Result<Running> {
        if ask.scope == Scope::Library && !self.has_library() {
            return Err(Problem::LibraryEmpty);
        }
        let question = self.new_question(&ask).await?;
        if let Some(session) = ask.session.clone() {
            return self.start_in(session, question, ask, work).await;
        }
        let session = self.history.create(&abridged(&ask.question, TITLE_CHARS))?;
        // Nobody has heard of the session, so it would stay in the list with nothing in it.
        self.start_in(session.clone(), question, ask, work).await.inspect_err(|_| drop(self.history.delete(&session)))
    }

    async fn start_in(&self, session: SessionId, question: NewQuestion, ask: Ask, work: Work) -> Result<Running> {
        let settings = self.settings().unwrap_or_default();
        let budget = output_budget(&settings, &ask);
        let model =
            chosen_model(&settings, ask.model.as_deref()).ok().flatten().map(|(_, model)| model.shown_name().into());
        let (sender, events) = unbounded_channel();
        let (recorder, replaced) = Recorder::open(self.history.clone(), &session, ask.replaces, sender)?;
        let (ask, opening) = match research::resumption(&recorder, &ask) {
            Some(resumed) => (resumed, vec![Entry::Research(Milestone::Resumed)]),
            None => {
                let (question, notes) = self.file_question(question, &session, replaced, budget).await?;
                let begun = Milestone::Begun { scope: ask.scope, offline: ask.offline, model: ask.model.clone() };
                let begun = (ask.job == Job::Research).then_some(Entry::Research(begun));
                let notes = notes.into_iter().map(|activity| Entry::Note { call: None, activity });
                (ask, [Entry::Question(Question { model, ..question })].into_iter().chain(begun).chain(notes).collect())
            }
        };
        // Registered first, so that Stop works as soon as anyone has heard of the turn.
        locked(&self.running).insert(session.clone(), recorder.controls.clone());
        recorder.begin(opening).inspect_err(|_| drop(locked(&self.running).remove(&session)))?;
        tokio::spawn(self.clone().run(Arc::new(recorder), ask, work));
        Ok(Running { session, events })
    }

    async fn run(self, recorder: Arc<Recorder>, ask: Ask, work: Work) {
        let worked = AssertUnwindSafe(self.work(&recorder, &ask, work)).catch_unwind().await;
        let mut worked = worked.unwrap_or_else(|panic| Err(Problem::Internal { detail: panic_message(&*panic) }));
        if !recorder.is_open() {
            if let Err(problem) = worked {
                tracing::warn!(session = recorder.session, %problem, "late check");
                recorder.announce_verdicts(false);
            }
            return;
        }
        // What arrived of a stopped or failed answer gets the trace alone.
        if !recorder.turn_has(|entry| matches!(entry, Entry::Check { sentences, .. } if !sentences.is_empty())) {
            worked = worked.and(self.check_answer(&recorder).await.map(drop));
        }
        let ending = match worked {
            Ok(()) => Ending::Done,
            Err(Problem::Stopped) => Ending::Stopped,
            Err(error) => Ending::Failed { error },
        };
        self.close(&recorder, ending, false);
    }

    pub(crate) fn close(&self, recorder: &Recorder, ending: Ending, is_checking: bool) {
        tracing::info!(session = recorder.session, ?ending, "turn");
        locked(&self.running).remove(&recorder.session);
        recorder.close(ending, is_checking);
    }

    /// Returns whether the turn is running again.
    pub(crate) fn reopen(&self, recorder: &Recorder) -> bool {
        let is_open = recorder.reopen();
        if is_open {
            locked(&self.running).insert(recorder.session.clone(), recorder.controls.clone());
        }
        is_open
    }

    async fn work(&self, recorder: &Recorder, ask: &Ask, work: Work) -> Result<()> {
        let settings = self.settings()?;
        if let Work::Call { tool, arguments } = work {
            let set_up = async {
                let registry = self.registry(&Setup::without_python(self, &settings, ask).await, recorder, ask);
                if registry.offers(&tool) {
                    return Ok::<_, Problem>(registry);
                }
                Ok(self.registry(&Setup::new(self, &settings, ask).await, recorder, ask))
            };
            let mut registry = recorder.unless_stopped(set_up).await?;
            registry.add(self.mcp_tools(recorder, &settings, ask, Some(&tool)).await?);
            return registry.call(&tool, arguments).await.map(drop);
        }
        let setup = recorder.unless_stopped(async { Ok::<_, Problem>(Setup::new(self, &settings, ask).await) }).await?;
        let mut registry = self.registry(&setup, recorder, ask);
        let reader = Reader::new(self, &settings, ask.model.as_deref());
        let traced = async {
            Ok(match ask.job {
                Job::Answer => {
                    let writer = self.answer(recorder, ask, &settings, &mut registry).await?;
                    (self.check_answer(recorder).await?, writer)
                }
                // A report is saved with its marks, so a research does its own reading.
                Job::Research => {
                    research::Run::new(self, recorder, ask, &settings, &setup, &reader).run().boxed().await?;
                    (Vec::new(), None)
                }
                Job::CheckDraft => (self.check_draft(recorder, &mut registry).await?, None),
            })
        };
        let traced = traced.await;
        let noted = setup
            .library
            .as_ref()
            .and_then(|visit| visit.coverage())
            .map_or(Ok(()), |coverage| recorder.note(None, coverage));
        let (checks, writer) = traced.and_then(|traced| noted.map(|()| traced))?;
        writer.iter().for_each(|writer| reader.follow(writer));
        recorder.with_branch(|branch| reader.remember(branch));
        Review { engine: self, recorder, settings: &settings, reader: &reader }.run(checks, &mut registry, writer).await
    }

    pub(crate) fn registry<'a>(&self, setup: &Setup<'_>, recorder: &'a Recorder, ask: &Ask) -> Registry<'a> {
        Registry::new(self.permitted(offered(setup)), recorder, output_budget(setup.settings, ask))
    }

    /// Returns the model that wrote the answer. There is none if the app could only quote.
    pub(crate) async fn answer(
        &self,
        recorder: &Recorder,
        ask: &Ask,
        settings: &Settings,
        registry: &mut Registry<'_>,
    ) -> Result<Option<Writer>> {
        let Some((entry, model)) = chosen_model(settings, ask.model.as_deref())? else {
            return quotations::answer(recorder, registry, ask.question.trim()).await.map(|()| None);
        };
        let mut writer = recorder.unless_stopped(self.writer(entry, model, recorder)).await?;
        registry.budget = budget_for(writer.model.window());
        if !writer.is_small() {
            registry.add(self.mcp_tools(recorder, settings, ask, None).await?);
        }
        match agent::run(recorder, registry, &mut writer, settings.limits.steps).await {
            Ok(()) => Ok(Some(writer)),
            Err(Problem::OutOfSteps) => {
                quotations::quote(recorder, ask.question.trim(), "answer-quotations-instead").await.map(|()| None)
            }
            Err(problem) => Err(problem),
        }
    }
}

/// The characters of source text in one tool result, or in a question's attachments.
fn output_budget(settings: &Settings, ask: &Ask) -> usize {
    let model = chosen_model(settings, ask.model.as_deref()).ok().flatten();
    budget_for(model.and_then(|(_, model)| model.context_tokens).unwrap_or(usize::MAX))
}

/// Half a character for each token lets about eight English results fit in the context.
fn budget_for(window: usize) -> usize {
    (window / 2).clamp(1000, 8000)
}
