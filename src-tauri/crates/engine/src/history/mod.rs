//! Past sessions: listing, opening, changing and deleting them.

mod indexing;
mod search;
mod uses;

use footnote_protocol::history::{ActivityView, UnsentQuestion};
use footnote_protocol::record::{Entry, ItemId};
use footnote_protocol::{Problem, Result, Session, SessionSummary, one_line};
use jiff::{SignedDuration, Timestamp};

use crate::view::{self, Forks};
use crate::{Engine, blocking};

const TITLE_CHARS: usize = 200;

impl Engine {
    /// The pinned ones, then the most recently used.
    pub fn sessions(&self) -> Result<Vec<SessionSummary>> {
        self.first_sessions(u32::MAX)
    }

    pub fn first_sessions(&self, limit: u32) -> Result<Vec<SessionSummary>> {
        self.history.sessions(limit)
    }

    pub fn session(&self, session: &str) -> Result<Session> {
        let summary = self.history.summary(session)?;
        // Asked on both sides of the read, so that a turn that starts or ends meanwhile does not look interrupted.
        let was_running = self.history.is_running(&summary);
        let items = self.history.items(session)?;
        let forks = Forks::of(&items);
        let mut turns = view::turns(&view::branch(items), was_running || self.history.is_running(&summary));
        for turn in &mut turns {
            (turn.versions, turn.is_checking) = (forks.versions(turn.id), self.checks.is_reading(session, turn.id));
        }
        Ok(Session { turns, sources: self.history.sources(session)?, session: summary.session, title: summary.title })
    }

    /// Goes back to the branch that holds `turn`, as it was last left. Questions and exports then follow that branch.
    pub fn show_turn(&self, session: &str, turn: ItemId) -> Result<Session> {
        let shown = self.session(session)?;
        if shown.turns.iter().any(|own| own.id == turn) {
            return Ok(shown);
        }
        let lock = self.history.lock(session)?;
        let end = view::end_after(&self.history.items(session)?, turn);
        self.history.append(
            session,
            Some(end.ok_or(Problem::NoSuchTurn { turns: shown.turns.len() })?),
            Entry::Shown,
        )?;
        drop(lock);
        self.session(session)
    }

    pub fn rename_session(&self, session: &str, title: &str) -> Result<()> {
        let title = one_line(title);
        if !(1..=TITLE_CHARS).contains(&title.chars().count()) {
            return Err(Problem::TitleUnfit { limit: TITLE_CHARS });
        }
        self.history.rename(session, &title)
    }

    pub fn pin_session(&self, session: &str, pinned: bool) -> Result<()> {
        self.history.pin(session, pinned)
    }

    /// Stops and hides it, until it is restored or deleted.
    pub fn discard_session(&self, session: &str) -> Result<()> {
        self.stop(session);
        self.history.discard(session, true)
    }

    pub fn restore_session(&self, session: &str) -> Result<()> {
        self.history.discard(session, false)
    }

    /// Ends the deletions that could still be undone. One that fails stays hidden, and is tried again the next time.
    pub fn delete_discarded(&self) {
        for session in self.history.discarded().unwrap_or_default() {
            self.delete_session(&session).unwrap_or_else(|problem| tracing::warn!(%problem, "deleting"));
        }
    }

    pub fn delete_session(&self, session: &str) -> Result<()> {
        self.history.delete(session)?;
        self.search_memory.forget_replies();
        self.blank_log_lines(session)
    }

    pub fn unsent(&self) -> Result<Vec<UnsentQuestion>> {
        self.history.unsent()
    }

    pub fn save_unsent(&self, unsent: &UnsentQuestion) -> Result<()> {
        self.history.save_unsent(unsent)
    }

    /// Of the last `days`, or of all time.
    pub async fn activity(&self, days: Option<u16>) -> Result<ActivityView> {
        let since =
            days.and_then(|days| Timestamp::now().checked_sub(SignedDuration::from_hours(24 * i64::from(days))).ok());
        let engine = self.clone();
        blocking(move || engine.index_history().and_then(|()| engine.history.activity(since.unwrap_or(Timestamp::MIN))))
            .await
    }

    /// What befell the history as it was opened, which the user must be told.
    pub fn history_warning(&self) -> Option<Problem> {
        self.history.set_aside().map(|path| Problem::DatabaseSetAside { path: path.display().to_string() })
    }
}
