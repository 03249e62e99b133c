//! What a running call can reach of its turn.

use footnote_protocol::record::CallId;
use footnote_protocol::{Activity, Picture, Result};
use footnote_record::{Decision, Recorder, view};
use footnote_services::tables::SessionTables;
use footnote_store::{DOWNLOADS, UPLOADS, Workspace};
use url::Url;

use super::allowances::{Allowances, is_reference_site};
use super::privacy::{Declared, follows_a_stranger, holds_private_material, was_seen};
use super::private_text::carried_by;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// This is the characters of source text that the model will be shown.
    pub budget: usize,
    pub recorder: &'a Recorder,
    pub(super) call: CallId,
    pub(super) declared: &'a Declared,
}

impl Context<'_> {
    /// Adds a line to the timeline. The model does not see it.
    pub fn note(&self, activity: Activity) -> Result<()> {
        self.recorder.note(Some(self.call), activity)
    }

    /// Returns the question that the turn is answering.
    pub fn question(&self) -> String {
        self.recorder.questions().pop().unwrap_or_default()
    }

    /// Whether the model would need approval to open `url`.
    pub fn needs_approval(&self, url: &Url) -> Result<bool> {
        Ok(self.guards(url)? && !was_seen(self.recorder, url)?)
    }

    /// Whether text that the model composed needs approval to go to the site of `url`.
    pub(super) fn guards(&self, url: &Url) -> Result<bool> {
        let is_private = self.holds_private_material()?;
        let is_at_risk = is_private || !is_reference_site(url) && follows_a_stranger(self.recorder, self.call)?;
        Ok(is_at_risk && !Allowances::of(self.recorder)?.has_site(url, is_private))
    }

    /// Returns the private words that a query would carry, unless the user has allowed them.
    pub(super) async fn carried_by(&self, query: &str) -> Result<Vec<String>> {
        if !self.holds_private_material()? {
            return Ok(Vec::new());
        }
        match Allowances::of(self.recorder)? {
            Allowances { all_queries: true, .. } => Ok(Vec::new()),
            Allowances { words, .. } => carried_by(query.into(), words, self.recorder, self.declared).await,
        }
    }

    /// Puts `question` to the user, and waits for the answer.
    pub async fn ask_user(&self, question: Activity) -> Result<Decision> {
        self.recorder.decision(self.call, question).await
    }

    pub(super) fn holds_private_material(&self) -> Result<bool> {
        holds_private_material(self.recorder, self.declared, self.call)
    }

    pub fn workspace(&self) -> Result<Workspace> {
        self.recorder.history.workspace(&self.recorder.session)
    }

    /// Whether a file of the workspace came from the user or the web, and the model has not changed it.
    pub fn is_from_outside(&self, path: &str) -> Result<bool> {
        let written = view::written_files(&self.recorder.history.items(&self.recorder.session)?);
        let folder = path.split('/').next();
        Ok(folder == Some(UPLOADS) || folder == Some(DOWNLOADS) && written.iter().all(|file| file.path != path))
    }

    pub fn tables(&self) -> Result<SessionTables> {
        SessionTables::of(&self.recorder.history, &self.recorder.session)
    }

    /// Returns None if the bytes are no picture.
    pub fn keep_picture(&self, name: &str, bytes: &[u8]) -> Result<Option<Picture>> {
        self.recorder.history.add_picture(&self.recorder.session, name, bytes)
    }

    /// Returns the identity of the attachment that has just this text.
    pub fn document_with(&self, text: &str) -> Result<Option<String>> {
        self.recorder.history.document_with(&self.recorder.session, text)
    }
}
