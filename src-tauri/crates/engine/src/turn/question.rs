//! Makes the question that opens a turn: within the limits, with its attachments read, numbered and kept.

use std::path::Path;

use footnote_protocol::record::{Entry, Item, Job, Question};
use footnote_protocol::table::{Reading, Table};
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Problem, Result};
use footnote_store::{Home, NewSnapshot};

use crate::material::{Material, number};
use crate::reading::{Attachment, Content};
use crate::tables::{DATABASE, Format, SessionTables, format_of};
use crate::{Engine, blocking};

const QUESTION_CHARS: usize = 50_000;
const ATTACHMENTS: usize = 20;

/// A sound question, of which nothing is stored yet.
pub struct NewQuestion {
    text: String,
    job: Job,
    attachments: Vec<Attachment>,
    /// One that came as a file. It is no attachment, since it must not be a source.
    draft: Option<String>,
}

/// What a question's attachments come to.
#[derive(Default)]
struct Filed {
    texts: Vec<NewSnapshot>,
    tables: Vec<Table>,
    /// Paths within the workspace.
    read: Vec<String>,
    unread: Vec<(String, Problem)>,
}

impl Engine {
    pub(super) async fn new_question(&self, ask: &Ask) -> Result<NewQuestion> {
        let text = ask.question.trim();
        if text.is_empty() {
            return Err(Problem::EmptyQuestion);
        } else if text.chars().count() > QUESTION_CHARS {
            return Err(Problem::QuestionTooLong { limit: QUESTION_CHARS });
        } else if ask.attachments.len() > ATTACHMENTS {
            return Err(Problem::TooManyAttachments { limit: ATTACHMENTS });
        }
        if ask.job == Job::CheckDraft {
            return Ok(NewQuestion {
                text: text.into(),
                job: ask.job,
                attachments: Vec::new(),
                draft: self.draft_in(&ask.attachments).await?,
            });
        }
        let mut attachments = Vec::new();
        for path in &ask.attachments {
            attachments.push(self.read_attachment(path, ask.attachments.len() == 1).await?);
        }
        Ok(NewQuestion { text: text.into(), job: ask.job, attachments, draft: None })
    }

    /// The question to record, and the notes that follow it. With no attachments it takes those of `replaced`.
    pub(super) async fn file_question(
        &self,
        NewQuestion { text, job, attachments, draft }: NewQuestion,
        session: &str,
        replaced: Option<Item>,
        budget: usize,
    ) -> Result<(Question, Vec<Activity>)> {
        let today = jiff::ZonedDateTime::now().strftime("%A %Y-%m-%d, time zone %:Q").to_string();
        let mut question = match replaced.filter(|_| attachments.is_empty()) {
            Some(Item { entry: Entry::Question(old), .. }) => Question { text, today, job, ..old },
            _ => Question { text, today, job, ..Question::default() },
        };
        if job == Job::CheckDraft {
            return Ok((Question { attached_text: draft.unwrap_or(question.attached_text), ..question }, Vec::new()));
        }
        let store = SessionTables::of(&self.history, session)?;
        let Filed { texts, mut tables, read, unread } = self.file_attachments(attachments, session, &store).await?;
        let mut notes: Vec<Activity> = tables.iter().flat_map(crate::tables::notes).collect();

        let share = if texts.is_empty() || tables.is_empty() { budget } else { budget / 2 };
        let mut materials = Material::fitting(&self.meaning, &question.text, texts, share).await?;
        let described = blocking(move || {
            let mut changed = store.take_changed()?;
            changed.retain(|changed| tables.iter().all(|new| new.name != changed.name));
            tables.extend(changed);
            store.sampled(&tables, share)
        });
        materials.extend(described.await?);
        let (sources, excerpts) = number(&self.history, session, &materials, 2 * budget)?;
        question.attachments.extend(excerpts);

        let mut parts = vec![std::mem::take(&mut question.attached_text), sources];
        for (path, cause) in unread {
            parts.push(format!("{path} is in the workspace, and was not read: {cause}"));
            question.unread_files.push(path);
            notes.push(Activity::KeptUnread { cause });
        }
        parts.extend((!read.is_empty()).then(|| format!("Whole, in the workspace: {}", read.join(", "))));
        parts.retain(|part| !part.is_empty());
        Ok((Question { attached_text: parts.join("\n\n"), ..question }, notes))
    }

    async fn file_attachments(
        &self,
        attachments: Vec<Attachment>,
        session: &str,
        store: &SessionTables,
    ) -> Result<Filed> {
        let mut filed = Filed::default();
        for attachment in attachments {
            let path = attachment.keep(&store.workspace).await?;
            let text = match attachment.content {
                Content::Text(text) => Ok(Some(*text)),
                Content::Unread(cause) => Err(cause),
                Content::Data => {
                    let (store, file) = (store.clone(), path.clone());
                    let (home, database) = (self.home.clone(), self.history.tables_folder(session)?.join(DATABASE));
                    let load = move || {
                        store.load_file(&file, Reading::default()).map_err(|cause| unblock(&home, &database, cause))
                    };
                    match blocking(load).await {
                        Err(told @ Problem::DatabaseSetAside { .. }) => Err(told),
                        // Much JSON is a document and no table.
                        Err(_) if format_of(&path) == Some(Format::Json) => {
                            self.read_as_source(&attachment.path).await.map(Some)
                        }
                        loaded => loaded.map(|tables| filed.tables.extend(tables)).map(|()| None),
                    }
                }
            };
            match text {
                Ok(text) => {
                    filed.texts.extend(text.map(|text| NewSnapshot { file: Some(path.clone()), ..text }));
                    filed.read.push(path);
                }
                Err(cause) => filed.unread.push((path, cause)),
            }
        }
        Ok(filed)
    }
}

/// If damage to the session's tables is why a file was not loaded, sets them aside, so that the next try works.
fn unblock(home: &Home, database: &Path, cause: Problem) -> Problem {
    match matches!(cause, Problem::TablesDamaged { .. }).then(|| home.set_aside_if_damaged(database)) {
        Some(Ok(Some(damaged))) => Problem::DatabaseSetAside { path: damaged.display().to_string() },
        _ => cause,
    }
}
