//! Makes the question that opens a turn: within the limits, with its attachments read, numbered and kept.

use std::path::Path;

use footnote_agent::number_sources;
use footnote_protocol::record::{Entry, Item, ItemId, Job, Question};
use footnote_protocol::table::{Reading, Table};
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, JobProblem, Problem, Result, SourceKind, StoreProblem, TableProblem};
use footnote_record::{Recorder, view};
use footnote_services::documents::{Attachment, Content, Documents};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_services::tables::{DATABASE, Format, SessionTables, TablesOf, format_of};
use footnote_setup::blocking;
use footnote_store::{Home, NewSnapshot};

use crate::drafts::draft_in;

const QUESTION_CHARS: usize = 50_000;
const ATTACHMENTS: usize = 20;

/// This is a valid question, of which nothing is stored yet.
pub struct NewQuestion {
    text: String,
    job: Job,
    attachments: Vec<Attachment>,
    /// This is a draft that came as a file. It is no attachment, since it must not become a source.
    draft: Option<String>,
}

/// This is what was made of a question's attachments.
#[derive(Default)]
struct Filed {
    texts: Vec<NewSnapshot>,
    tables: Vec<Table>,
    /// These are paths within the workspace.
    read: Vec<String>,
    unread: Vec<(String, Problem)>,
}

/// The services that read a question's attachments.
#[derive(Clone)]
pub struct Questions {
    pub documents: Documents,
    pub meaning: Meaning,
}

impl Questions {
    pub(crate) async fn read(&self, ask: &Ask) -> Result<NewQuestion> {
        let text = ask.question.trim();
        if text.is_empty() {
            return Err(JobProblem::EmptyQuestion.into());
        } else if text.chars().count() > QUESTION_CHARS {
            return Err(JobProblem::QuestionTooLong { limit: QUESTION_CHARS }.into());
        } else if ask.attachments.len() > ATTACHMENTS {
            return Err(JobProblem::TooManyAttachments { limit: ATTACHMENTS }.into());
        }
        if ask.job == Job::CheckDraft {
            return Ok(NewQuestion {
                text: text.into(),
                job: ask.job,
                attachments: Vec::new(),
                draft: draft_in(&self.documents, &ask.attachments).await?,
            });
        }
        let mut attachments = Vec::new();
        for path in &ask.attachments {
            attachments.push(self.documents.read_attachment(path, ask.attachments.len() == 1).await?);
        }
        Ok(NewQuestion { text: text.into(), job: ask.job, attachments, draft: None })
    }

    /// Returns the question to record, and the notes that follow it. With no attachments it takes those of `replaced`.
    pub(crate) async fn file(
        &self,
        NewQuestion { text, job, attachments, draft }: NewQuestion,
        recorder: &Recorder,
        replaced: Option<Item>,
        budget: usize,
    ) -> Result<(Question, Vec<Activity>)> {
        let today = jiff::ZonedDateTime::now().strftime("%A %Y-%m-%d, time zone %:Q").to_string();
        let Recorder { history, session, .. } = recorder;
        let (mut question, last_told) = match replaced.filter(|_| attachments.is_empty()) {
            Some(Item { id, entry: Entry::Question(old), .. }) => (Question { text, today, job, ..old }, id),
            _ => (Question { text, today, job, ..Question::default() }, last_answered(recorder)),
        };
        if job == Job::Grid {
            return Ok((question, Vec::new()));
        } else if job == Job::CheckDraft {
            return Ok((Question { attached_text: draft.unwrap_or(question.attached_text), ..question }, Vec::new()));
        }
        let store = SessionTables::of(history, session)?;
        let Filed { mut texts, mut tables, read, unread } =
            self.file_attachments(attachments, recorder, &store).await?;
        texts.extend(take_long_texts(&mut question, recorder)?);
        let mut notes: Vec<Activity> = tables.iter().flat_map(footnote_services::tables::reading_notes).collect();

        let share = if texts.is_empty() || tables.is_empty() { budget } else { budget / 2 };
        let is_short = texts.iter().map(|text| text.text.chars().count()).sum::<usize>() <= budget;
        let mut materials = if is_short {
            texts.into_iter().map(Material::whole).collect()
        } else {
            Material::fitting(&self.meaning, &question.text, texts, share).await?
        };
        let (own_history, own_session) = (history.clone(), session.clone());
        let has_grid = recorder.with_trunk(|trunk| trunk.iter().any(|item| matches!(item.entry, Entry::Grid(_))));
        let described = blocking(move || {
            if has_grid {
                store.renew_grid()?;
            }
            // Listing the tables upgrades older ones, which adds items. So it comes first.
            let mut changed = store.store.list().unwrap_or_default();
            if !changed.is_empty() {
                let items = own_history.items(&own_session)?;
                let names = view::tables_changed(&items, last_told);
                changed.retain(|table| names.contains(&*table.name) && tables.iter().all(|new| new.name != table.name));
            }
            tables.extend(changed);
            store.sampled(&tables, share)
        });
        materials.extend(described.await?);
        let (sources, excerpts) = number_sources(history, session, &materials, 2 * budget)?;
        question.attachments.extend(excerpts);

        let mut parts = vec![std::mem::take(&mut question.attached_text), sources];
        for (path, cause) in unread {
            parts.push(format!("{path} is in the workspace, and was not read: {cause}"));
            question.unread_files.push(path);
            notes.push(Activity::KeptUnread { cause });
        }
        if !read.is_empty() {
            parts.push(format!("Whole, in the workspace: {}", read.join(", ")));
        }
        parts.retain(|part| !part.is_empty());
        Ok((Question { attached_text: parts.join("\n\n"), ..question }, notes))
    }

    async fn file_attachments(
        &self,
        attachments: Vec<Attachment>,
        recorder: &Recorder,
        store: &SessionTables,
    ) -> Result<Filed> {
        let mut filed = Filed::default();
        for attachment in attachments {
            let path = attachment.keep(&store.workspace).await?;
            let text = match attachment.content {
                Content::Text(text) => {
                    let (store, found) = (store.clone(), TablesOf::file(&text, &path).largest());
                    filed.tables.extend(blocking(move || Ok(store.load_from_document(found))).await?);
                    Ok(Some(*text))
                }
                Content::Unread(cause) => Err(cause),
                Content::Data => {
                    let (store, file) = (store.clone(), path.clone());
                    let (home, database) = (
                        recorder.history.home().clone(),
                        recorder.history.tables_folder(&recorder.session)?.join(DATABASE),
                    );
                    let load = move || {
                        store.load_file(&file, Reading::default()).map_err(|cause| unblock(&home, &database, cause))
                    };
                    match blocking(load).await {
                        Err(told @ Problem::Store(StoreProblem::DatabaseSetAside { .. })) => Err(told),
                        // Much JSON is a document and no table.
                        Err(_) if format_of(&path) == Some(Format::Json) => {
                            self.documents.read_as_source(&attachment.path).await.map(Some)
                        }
                        Err(cause) => Err(cause),
                        Ok(tables) => {
                            filed.tables.extend(tables);
                            Ok(None)
                        }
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

/// Takes the attachments that were shown in part out of a question that is asked again, so that their passages are chosen
/// for its new words.
fn take_long_texts(question: &mut Question, Recorder { history, session, .. }: &Recorder) -> Result<Vec<NewSnapshot>> {
    let mut texts = Vec::new();
    for excerpt in std::mem::take(&mut question.attachments) {
        let given = history.as_given(session, excerpt.snapshot)?;
        if given.kind == SourceKind::Document && excerpt.is_part_of(&given.text) {
            let lead = format!("[{}] ", excerpt.source);
            let others: Vec<&str> =
                question.attached_text.split("\n\n").filter(|part| !part.starts_with(&lead)).collect();
            question.attached_text = others.join("\n\n");
            texts.push(given);
        } else {
            question.attachments.push(excerpt);
        }
    }
    Ok(texts)
}

/// Returns the branch's last question that could tell the model of changed tables. A grid and the check of a draft do not.
fn last_answered(recorder: &Recorder) -> ItemId {
    let tells = |item: &&Item| matches!(&item.entry, Entry::Question(question) if !matches!(question.job, Job::CheckDraft | Job::Grid));
    recorder.with_branch(|branch| branch.iter().rfind(tells).map_or(0, |item| item.id))
}

/// Sets the session's tables aside if their damage kept a file from loading, so that the next try works.
fn unblock(home: &Home, database: &Path, cause: Problem) -> Problem {
    match matches!(cause, Problem::Table(TableProblem::Damaged { .. })).then(|| home.set_aside_if_damaged(database)) {
        Some(Ok(Some(damaged))) => StoreProblem::DatabaseSetAside { path: damaged.display().to_string() }.into(),
        _ => cause,
    }
}
