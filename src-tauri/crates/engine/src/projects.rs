//! What concerns both a project and its sessions.

use std::path::PathBuf;

use footnote_protocol::project::{Record, SavedPage};
use footnote_protocol::{LibraryProblem, Problem, Result, SourceId, SourceKind, abridged};
use footnote_store::{portable_path, sha256, write_whole};

use crate::engine::Engine;

impl Engine {
    /// None takes the session out of its project.
    pub async fn move_session(&self, session: &str, project: Option<&str>) -> Result<()> {
        match project {
            Some(name) => self.sessions.history.move_to(session, Some(&self.library.project(name).await?.id)),
            None => self.sessions.history.move_to(session, None),
        }
    }

    /// Its sessions are deleted too, or else kept outside any project. The user's files are never touched.
    pub async fn delete_project(&self, name: &str, with_sessions: bool) -> Result<()> {
        let id = self.library.project(name).await?.id;
        for summary in self.sessions.in_project(&id)? {
            match with_sessions {
                true => self.sessions.delete(&summary.session)?,
                false => self.sessions.history.move_to(&summary.session, None)?,
            }
        }
        self.library.delete_project(id).await
    }

    /// Saves a cited page or paper to a project, or else to the library. Returns why its open PDF could not be had.
    pub async fn save_source(
        &self,
        session: &str,
        source: SourceId,
        project: Option<String>,
    ) -> Result<Option<Problem>> {
        let history = &self.sessions.history;
        let found = history.sources(session)?.into_iter().find(|own| own.id == source && own.url.is_some());
        let source = found.ok_or(LibraryProblem::SourceNotSaved)?;
        let snapshot = history.snapshot(session, source.snapshot)?;
        let mut record = Record { work: source.described(), ..Record::default() };
        match snapshot.kind {
            SourceKind::Snippet => record.summary = snapshot.text,
            _ => record.page = Some(SavedPage { text: snapshot.text, pages: snapshot.pages }),
        }
        let trouble = if record.work.open_pdf.is_empty() { None } else { self.download_paper(&mut record).await.err() };
        self.library.within(project).add_record(record).await.map(|()| trouble)
    }

    async fn download_paper(&self, record: &mut Record) -> Result<()> {
        let (pages, address) = (self.web.pages(self.config.settings()?.web), &record.work.open_pdf);
        let download = pages.download(&pages.judged(address)?).await?;
        // Publishers answer with a page that asks for a login.
        if !footnote_reader::is_pdf(&download.bytes) {
            return Err(LibraryProblem::NoOpenPdf { url: abridged(address, 200) }.into());
        }
        let name = format!("{}.pdf", abridged(&record.work.title, 60).replace(['/', '\\'], " "));
        let target = self.place_for_paper(address, &name)?;
        write_whole(record.file.insert(target), &download.bytes[..])
    }

    /// Each origin has a folder of its own, so that two papers may share a name.
    pub(crate) fn place_for_paper(&self, origin: &str, name: &str) -> Result<PathBuf> {
        let folder = self.library.papers_folder().join(&sha256(origin)[..16]);
        std::fs::create_dir_all(&folder).map_err(|error| Problem::unwritable(&folder, &error))?;
        Ok(folder.join(portable_path(name)))
    }
}
