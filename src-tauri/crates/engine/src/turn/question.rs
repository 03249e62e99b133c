//! Makes the question that opens a turn: within the limits, with its attachments read, numbered and kept.

use footnote_protocol::record::{Entry, Item, Question};
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem, Result};
use footnote_store::History;

use crate::Engine;
use crate::material::{Material, number};
use crate::reading::Attachment;

const QUESTION_CHARS: usize = 50_000;
const ATTACHMENTS: usize = 20;

/// A sound question, of which nothing is stored yet.
pub struct NewQuestion {
    text: String,
    attachments: Vec<Attachment>,
    materials: Vec<Material>,
    budget: usize,
}

impl Engine {
    pub(super) async fn new_question(&self, ask: &Ask, budget: usize) -> Result<NewQuestion> {
        let text = ask.question.trim();
        if text.is_empty() {
            return Err(Problem::EmptyQuestion);
        } else if text.chars().count() > QUESTION_CHARS {
            return Err(Problem::QuestionTooLong { limit: QUESTION_CHARS });
        } else if ask.attachments.len() > ATTACHMENTS {
            return Err(Problem::TooManyAttachments { limit: ATTACHMENTS });
        }
        let mut attachments = Vec::new();
        for path in &ask.attachments {
            attachments.push(self.read_attachment(path).await?);
        }
        let texts = attachments.iter().filter_map(|attachment| attachment.text.clone().ok()).collect();
        let materials = Material::fitting(text, texts, budget).await?;
        Ok(NewQuestion { text: text.into(), attachments, materials, budget })
    }
}

impl NewQuestion {
    /// The question to record, and the notes that follow it. With no attachments it takes those of `replaced`.
    pub async fn file_in(
        self,
        history: &History,
        session: &str,
        replaced: Option<Item>,
    ) -> Result<(Question, Vec<Activity>)> {
        let (text, today) = (self.text, jiff::ZonedDateTime::now().strftime("%A %Y-%m-%d, time zone %:Q").to_string());
        if let Some(Item { entry: Entry::Question(old), .. }) = replaced.filter(|_| self.attachments.is_empty()) {
            return Ok((Question { text, today, ..old }, Vec::new()));
        }
        let (workspace, mut unread_files, mut notes) = (history.workspace(session)?, Vec::new(), Vec::new());
        let (mut attached_text, attachments) = number(history, session, &self.materials, self.budget)?;
        let mut kept = Vec::new();
        for attachment in self.attachments {
            let path = attachment.keep(&workspace).await?;
            if let Err(cause) = attachment.text {
                attached_text += &format!("\n\n{path} is in the workspace, and was not read: {cause}");
                unread_files.push(path);
                notes.push(Activity::KeptUnread { cause });
            } else {
                kept.push(path);
            }
        }
        if !kept.is_empty() {
            attached_text += &format!("\n\nWhole, in the workspace: {}", kept.join(", "));
        }
        let attached_text = attached_text.trim_start().into();
        Ok((Question { text, today, attachments, attached_text, unread_files }, notes))
    }
}
