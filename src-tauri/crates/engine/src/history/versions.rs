//! The versions of a session's reports, answers and drafts.

use footnote_evidence::markdown::compare;
use footnote_jobs::Base;
use footnote_protocol::record::{ItemId, Job};
use footnote_protocol::revision::{Compared, Part};
use footnote_protocol::{JobProblem, Result, StoreProblem, Turn};
use footnote_record::view;

use super::sessions::Sessions;

impl Sessions {
    /// Returns the version that `turn` holds, as a whole turn.
    pub fn document(&self, session: &str, turn: ItemId) -> Result<Turn> {
        let turns = self.open(session)?.turns;
        let version = turns.iter().find(|own| own.id == turn).ok_or(StoreProblem::NoSuchTurn { turns: turns.len() })?;
        Ok(view::as_document(&turns, version))
    }

    /// Returns the newest version of the last report or draft, or else of the last answer.
    pub fn latest_report(&self, session: &str) -> Result<ItemId> {
        let mut documents = view::documents(&self.open(session)?.turns);
        documents.retain(|turn| !turn.blocks.is_empty());
        let report = documents.iter().rfind(|turn| turn.job != Job::Answer).or(documents.last());
        Ok(report.ok_or(JobProblem::NothingToRevise)?.id)
    }

    /// Returns a part of a version as Markdown, for the user to edit.
    pub fn part(&self, session: &str, turn: ItemId, part: Part) -> Result<String> {
        Ok(Base::within(self.document(session, turn)?, part)?.markdown())
    }

    pub fn compare(&self, session: &str, old: ItemId, new: ItemId) -> Result<Vec<Compared>> {
        Ok(compare(&self.document(session, old)?.blocks, &self.document(session, new)?.blocks))
    }
}
