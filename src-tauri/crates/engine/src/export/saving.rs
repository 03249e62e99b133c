//! Makes the exports of sessions.

use std::path::Path;

use footnote_export::{CitationStyle, Detail, Paper};
use footnote_jobs::{disable_unopened_links, paper_of};
use footnote_protocol::record::ItemId;
use footnote_protocol::window::{ExportChoices, ExportFormat, ExportPreview};
use footnote_protocol::{Problem, Result, Session, StoreProblem};
use footnote_record::view;
use footnote_services::documents::read_bytes;
use footnote_setup::blocking;

use super::archive_file;
use super::file::{Export, markdown_at};
use crate::engine::Engine;

const STYLE_MEGABYTES: usize = 2;

impl Engine {
    /// Exports the session, or one turn of it. `target` is where it will be saved. Without one, Markdown only names its
    /// images.
    pub async fn export(
        &self,
        session: &str,
        format: ExportFormat,
        choices: ExportChoices,
        target: Option<&Path>,
    ) -> Result<Export> {
        let (engine, session, target) = (self.clone(), session.to_owned(), target.map(Path::to_owned));
        let export = blocking(move || {
            if format == ExportFormat::Json {
                return archive_file::of_one(engine.sessions.archive(&session, choices.turn)?);
            }
            let paper = engine.paper(&session, &choices)?;
            let marked = paper.marked_sentences();
            let bytes = match format {
                ExportFormat::Md | ExportFormat::Json => {
                    return Ok(Export { marked, ..markdown_at(&paper, target.as_deref()) });
                }
                ExportFormat::Html | ExportFormat::Pdf => footnote_export::html(&paper).into(),
                ExportFormat::Docx => footnote_export::word(&paper)?,
                ExportFormat::Bib => footnote_export::bibtex(&paper).into(),
                ExportFormat::Ris => footnote_export::ris(&paper).into(),
            };
            Ok(Export { bytes, marked, ..Export::default() })
        });
        let export = export.await?;
        match format {
            ExportFormat::Pdf => {
                Ok(Export { bytes: self.web.print(&String::from_utf8_lossy(&export.bytes)).await?, ..export })
            }
            _ => Ok(export),
        }
    }

    /// Exports every session, oldest first, as one JSON file.
    pub async fn export_all(&self) -> Result<Export> {
        let engine = self.clone();
        blocking(move || {
            let (mut summaries, mut archives, mut unreadable) = (engine.sessions.all()?, Vec::new(), Vec::new());
            summaries.sort_by_key(|summary| summary.updated);
            for summary in summaries {
                // A backup is most wanted when something is wrong.
                match engine.sessions.archive(&summary.session, None) {
                    Ok(archive) => archives.push(archive),
                    // The next start rescues more than this could.
                    Err(damage @ Problem::Store(StoreProblem::DatabaseDamaged { .. })) => return Err(damage),
                    Err(problem) => unreadable.push((summary.title, problem)),
                }
            }
            if let (true, Some((_, problem))) = (archives.is_empty(), unreadable.first()) {
                return Err(problem.clone());
            }
            let mut export = archive_file::of_all(archives)?;
            export.left_out.splice(..0, unreadable.into_iter().map(|(title, _)| title));
            Ok(export)
        })
        .await
    }

    /// Returns an answer for copying, as Markdown in which each mark's words follow their sentence.
    pub fn answer_with_marks(&self, session: &str, turn: ItemId) -> Result<String> {
        let Session { mut turns, sources, .. } = self.sessions.open(session)?;
        let count = turns.len();
        let found = turns.iter_mut().find(|own| own.id == turn).ok_or(StoreProblem::NoSuchTurn { turns: count })?;
        disable_unopened_links(found, &sources);
        Ok(footnote_export::answer_with_marks(found, self.config.language()))
    }

    /// Returns the same as formatted text, with its references.
    pub fn answer_as_html(&self, session: &str, choices: &ExportChoices) -> Result<String> {
        Ok(footnote_export::html_to_paste(&Paper { detail: Detail::Marked, ..self.paper(session, choices)? }))
    }

    pub async fn preview(&self, session: &str, choices: ExportChoices) -> Result<ExportPreview> {
        let (engine, session) = (self.clone(), session.to_owned());
        blocking(move || Ok(footnote_export::preview(&engine.paper(&session, &choices)?))).await
    }

    fn paper(&self, session: &str, ExportChoices { turn, clean, style }: &ExportChoices) -> Result<Paper> {
        let style = style.as_deref().map(citation_style).transpose()?;
        let (title, turns) = match turn {
            Some(turn) => self.sessions.document(session, *turn).map(|turn| (turn.question.clone(), vec![turn]))?,
            None => self.sessions.open(session).map(|Session { title, turns, .. }| (title, view::documents(&turns)))?,
        };
        let detail = if *clean { Detail::Clean } else { Detail::Full };
        Ok(Paper { detail, style, ..paper_of(&self.sessions.history, session, &title, turns)? })
    }
}

fn citation_style(name: &str) -> Result<CitationStyle> {
    let (named, path) = (CitationStyle::named(name), Path::new(name));
    if named.is_ok() || !path.is_file() && path.extension().is_none() {
        return named;
    }
    CitationStyle::from_csl(&footnote_reader::decode(&read_bytes(path, STYLE_MEGABYTES)?, None), name)
}
