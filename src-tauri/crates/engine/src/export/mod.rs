//! A session as a file to keep or to hand on, and the way back in.

mod archive;
mod archive_file;
mod import;
mod paper;
mod private_paths;
mod recheck;
mod soundness;

use std::path::{Path, PathBuf};

use footnote_browser::Browser;
use footnote_export::{Markdown, Paper};
pub use footnote_export::{file_name, file_stem};
use footnote_net::Guard;
use footnote_protocol::record::ItemId;
use footnote_protocol::window::ExportFormat;
use footnote_protocol::{Problem, Result, Turn};

pub use self::archive_file::is_archive;
pub use self::import::{Imported, Landing};
pub use self::recheck::RecheckedClaim;
use crate::{Engine, blocking, write_whole};

/// Each with its path, relative to the document.
type Images = Vec<(String, Vec<u8>)>;

#[derive(Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// By their paths from the file's own folder.
    images: Images,
    /// The files and tables that a JSON export could not hold.
    pub left_out: Vec<String>,
}

impl Engine {
    /// The session, or one turn of it. `target` is where it will be saved; without one, Markdown only names its images.
    pub async fn export(
        &self,
        session: &str,
        format: ExportFormat,
        turn: Option<ItemId>,
        target: Option<&Path>,
    ) -> Result<Export> {
        let (engine, session, target) = (self.clone(), session.to_owned(), target.map(Path::to_owned));
        let export = blocking(move || {
            let paper = || engine.paper(&session, turn);
            let bytes = match format {
                ExportFormat::Json => return archive_file::of_one(engine.archive(&session, turn)?),
                ExportFormat::Md => return Ok(markdown_at(&paper()?, target.as_deref())),
                ExportFormat::Html | ExportFormat::Pdf => footnote_export::html(&paper()?).into(),
                ExportFormat::Docx => footnote_export::word(&paper()?)?,
                ExportFormat::Bib => footnote_export::bibtex(&paper()?).into(),
                ExportFormat::Ris => footnote_export::ris(&paper()?).into(),
            };
            Ok(Export { bytes, ..Export::default() })
        });
        let export = export.await?;
        match format {
            ExportFormat::Pdf => {
                Ok(Export { bytes: self.print(&String::from_utf8_lossy(&export.bytes)).await?, ..export })
            }
            _ => Ok(export),
        }
    }

    /// Every session, oldest first, as one backup.
    pub async fn export_all(&self) -> Result<Export> {
        let engine = self.clone();
        blocking(move || {
            let (mut summaries, mut archives, mut unreadable) = (engine.sessions()?, Vec::new(), Vec::new());
            summaries.sort_by_key(|summary| summary.updated);
            for summary in summaries {
                // A backup is most wanted when something is wrong.
                match engine.archive(&summary.session, None) {
                    Ok(archive) => archives.push(archive),
                    // The next start rescues more than this could.
                    Err(damage @ Problem::DatabaseDamaged { .. }) => return Err(damage),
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

    /// An answer as it is copied: Markdown in which each mark's words follow their sentence.
    pub fn answer_with_marks(&self, session: &str, turn: ItemId) -> Result<String> {
        let turns = self.session(session)?.turns;
        let found = turns.iter().find(|own| own.id == turn).ok_or(Problem::NoSuchTurn { turns: turns.len() })?;
        Ok(footnote_export::answer_with_marks(found, self.language()))
    }

    /// The text, and its images by their paths from the text's folder. The turn may still be running. It blocks.
    pub(crate) fn markdown_of(&self, session: &str, turn: &Turn, stem: &str) -> Result<(String, Images)> {
        let paper = self.paper_of(session, &turn.question, vec![turn.clone()])?;
        let Markdown { text, images } = footnote_export::markdown(&paper, Some(&image_folder(stem, 1)));
        Ok((text, images))
    }

    async fn print(&self, html: &str) -> Result<Vec<u8>> {
        let program = footnote_browser::find(&self.settings()?.web.browser).ok_or(Problem::NoBrowserToPrint)?;
        Browser::launch(&program, &self.own, self.net(), Guard::default()).await?.print(html).await
    }
}

impl Export {
    /// Replaces the file at `target`, and no other. Returns all that it wrote, `target` first.
    pub fn save(&self, target: &Path) -> Result<Vec<PathBuf>> {
        write_whole(target, &self.bytes[..])?;
        let images = self.images.iter().map(|(name, bytes)| {
            let path = target.with_file_name(name);
            let folder = path.parent().unwrap_or(target);
            std::fs::create_dir_all(folder).map_err(|error| Problem::unwritable(folder, &error))?;
            write_whole(&path, &bytes[..]).map(|()| path)
        });
        [Ok(target.to_owned())].into_iter().chain(images).collect()
    }
}

fn image_folder(stem: &str, number: u32) -> String {
    if number == 1 { format!("{stem}-images") } else { format!("{stem}-images-{number}") }
}

/// Its images go in the first folder where they would replace nothing but themselves.
fn markdown_at(paper: &Paper, target: Option<&Path>) -> Export {
    let export = |folder: Option<&str>| {
        let Markdown { text, images } = footnote_export::markdown(paper, folder);
        Export { bytes: text.into(), images, ..Export::default() }
    };
    let Some(target) = target else { return export(None) };
    let stem = target.file_stem().unwrap_or_default().to_string_lossy();
    let mut number = 1;
    loop {
        let folder = image_folder(&stem, number);
        let candidate = export(Some(&folder));
        let is_free = |(name, bytes): &(String, Vec<u8>)| {
            let path = target.with_file_name(name);
            path.symlink_metadata().is_err() || path.is_file() && std::fs::read(path).is_ok_and(|found| found == *bytes)
        };
        let is_folder = target.with_file_name(folder).symlink_metadata().ok().is_none_or(|found| found.is_dir());
        if is_folder && candidate.images.iter().all(is_free) {
            return candidate;
        }
        number += 1;
    }
}
