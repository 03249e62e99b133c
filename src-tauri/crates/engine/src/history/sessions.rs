//! Lists, opens, changes and deletes sessions.

use std::path::PathBuf;
use std::sync::Arc;

use footnote_protocol::history::{HistoryCopy, UnsentQuestion};
use footnote_protocol::record::{Entry, ItemId};
use footnote_protocol::window::Ask;
use footnote_protocol::{
    JobProblem, Language, Problem, Result, Session, SessionId, SessionSummary, StoreProblem, one_line,
};
use footnote_record::ActiveTurns;
use footnote_record::view::{self, Forks};
use footnote_services::search::Search;
use footnote_store::History;
use parking_lot::Mutex;

use super::log_lines::blank_log_lines;

const TITLE_CHARS: usize = 200;

#[derive(Clone)]
pub struct Sessions {
    pub(crate) history: Arc<History>,
    /// This is held while the history is indexed.
    pub(super) indexing: Arc<Mutex<()>>,
    active: Arc<ActiveTurns>,
    search: Search,
}

impl Sessions {
    pub(crate) fn new(history: Arc<History>, active: Arc<ActiveTurns>, search: Search) -> Self {
        Self { history, indexing: Arc::default(), active, search }
    }

    /// Lists the pinned ones, then the most recently used.
    pub fn all(&self) -> Result<Vec<SessionSummary>> {
        self.first(u32::MAX)
    }

    pub fn first(&self, limit: u32) -> Result<Vec<SessionSummary>> {
        self.history.sessions(limit)
    }

    pub fn in_project(&self, project: &str) -> Result<Vec<SessionSummary>> {
        self.history.sessions_in(project)
    }

    pub fn open(&self, session: &str) -> Result<Session> {
        let summary = self.history.summary(session)?;
        // Asked on both sides of the read, so that a turn that starts or ends meanwhile does not look interrupted.
        let was_running = self.history.is_running(&summary);
        let items = self.history.items(session)?;
        let forks = Forks::of(&items);
        let mut turns = view::turns(&view::branch(items), was_running || self.history.is_running(&summary));
        for turn in &mut turns {
            (turn.versions, turn.is_checking) = (forks.versions(turn.id), self.active.is_checking(session, turn.id));
        }
        Ok(Session { turns, sources: self.history.sources(session)?, session: summary.session, title: summary.title })
    }

    /// Goes back to the branch that holds `turn`, as it was last left. Questions and exports then follow that branch.
    pub fn show_turn(&self, session: &str, turn: ItemId) -> Result<Session> {
        let shown = self.open(session)?;
        if shown.turns.iter().any(|own| own.id == turn) {
            return Ok(shown);
        }
        let lock = self.history.lock(session)?;
        let end = view::end_after(&self.history.items(session)?, turn);
        self.history.append(
            session,
            Some(end.ok_or(StoreProblem::NoSuchTurn { turns: shown.turns.len() })?),
            Entry::Shown,
        )?;
        drop(lock);
        self.open(session)
    }

    pub fn rename(&self, session: &str, title: &str) -> Result<()> {
        let title = one_line(title);
        if !(1..=TITLE_CHARS).contains(&title.chars().count()) {
            return Err(StoreProblem::TitleUnfit { limit: TITLE_CHARS }.into());
        }
        self.history.rename(session, &title)
    }

    pub fn pin(&self, session: &str, pinned: bool) -> Result<()> {
        self.history.pin(session, pinned)
    }

    /// Stops and hides it, until it is restored or deleted.
    pub fn discard(&self, session: &str) -> Result<()> {
        self.active.stop(session);
        self.history.discard(session, true)
    }

    pub fn restore(&self, session: &str) -> Result<()> {
        self.history.discard(session, false)
    }

    /// Ends the deletions that could still be undone. One that fails stays hidden, and is tried again the next time.
    pub fn delete_discarded(&self) {
        for session in self.history.discarded().unwrap_or_default() {
            self.delete(&session).unwrap_or_else(|problem| tracing::warn!(%problem, "deleting"));
        }
    }

    pub fn delete(&self, session: &str) -> Result<()> {
        self.history.delete(session)?;
        self.history.clear_pasted(&[])?;
        self.search.forget_replies();
        blank_log_lines(self.history.home(), session)
    }

    /// Finishes what a kill cut short, and makes the day's copy of the history. It blocks.
    pub fn look_after(&self) {
        self.history.finish_leftovers();
        let copied = self.history.copy_if_due(jiff::Timestamp::now());
        copied.unwrap_or_else(|problem| tracing::warn!(%problem, "copying the history"));
    }

    pub fn copies(&self) -> Result<Vec<HistoryCopy>> {
        self.history.copies()
    }

    /// Brings back the sessions that the history has lost, from the copy of `day` or else from all.
    pub async fn restore_from_copy(&self, day: Option<String>) -> Result<Vec<SessionId>> {
        let history = self.history.clone();
        footnote_setup::blocking(move || history.restore_from_copy(day.as_deref())).await
    }

    /// Returns the question that resumes the session's research.
    pub fn unfinished_research(&self, session: &str) -> Result<Ask> {
        let last = self.open(session)?.turns.pop();
        let unfinished = last.filter(|turn| turn.research.as_ref().is_some_and(|research| research.report.is_none()));
        let turn = unfinished.ok_or_else(|| JobProblem::NothingToResume { session: session.into() })?;
        Ok(Ask { session: Some(session.into()), question: turn.question, job: turn.job, ..Ask::default() })
    }

    pub fn unsent(&self) -> Result<Vec<UnsentQuestion>> {
        self.history.unsent()
    }

    pub fn save_unsent(&self, unsent: &UnsentQuestion) -> Result<()> {
        self.history.save_unsent(unsent)?;
        self.history.clear_pasted(&[])
    }

    /// Returns a path that can be attached.
    pub fn keep_pasted(&self, language: Language, bytes: &[u8]) -> Result<PathBuf> {
        self.history.keep_pasted(&language.say("pasted-picture", &serde_json::Value::Null), bytes)
    }

    /// Tells the user if the history was damaged and had to be set aside when it was opened.
    pub fn warning(&self) -> Option<Problem> {
        self.history
            .set_aside()
            .map(|path| Problem::from(StoreProblem::DatabaseSetAside { path: path.display().to_string() }))
    }
}
