//! Imports files of references, and finds the files that their entries point to.

use std::io::Read;
use std::path::{Path, PathBuf};

use footnote_library::is_document;
use footnote_protocol::library::DocumentId;
use footnote_protocol::project::{Record, RecordsImported};
use footnote_protocol::{LibraryProblem, Problem, Result, Work, abridged, one_line};
use footnote_reader::references::{self, Reference};
use footnote_setup::blocking;
use percent_encoding::percent_decode_str;

use super::access::Library;
use crate::FILE_MEGABYTES;
use crate::documents::read_bytes;

impl Library {
    /// The files that the entries point to are read by the next indexing.
    pub async fn import(&self, path: &Path) -> Result<RecordsImported> {
        let path = dunce::canonicalize(path).map_err(|error| Problem::unreadable(path, &error))?;
        let origin = path.display().to_string();
        let (records, faults) = blocking(move || read_records(&path)).await?;
        let (total, with_file) = (records.len(), records.iter().filter(|record| record.file.is_some()).count());
        let added = self.with_collection(move |index, own| index.add_records(own, &origin, records)).await?;
        self.refresh(false);
        Ok(RecordsImported { added, merged: total - added, with_file, faults })
    }

    pub async fn add_record(&self, record: Record) -> Result<()> {
        self.with_collection(move |index, own| index.add_records(own, "", vec![record])).await?;
        self.refresh(false);
        Ok(())
    }

    pub async fn correct(&self, document: DocumentId, work: Work) -> Result<()> {
        let (title, date) = (one_line(&work.title), Work::date_in(&work.date));
        if title.is_empty() {
            return Err(LibraryProblem::RecordNeedsTitle.into());
        }
        let work = Work { title, date, doi: Work::bare_doi(&work.doi), ..work };
        self.with_index(move |index| index.correct(document, work)).await
    }

    /// This holds the papers that were downloaded, and the files of projects that were imported.
    pub fn papers_folder(&self) -> PathBuf {
        let home = self.config.home().path();
        dunce::canonicalize(home).unwrap_or_else(|_| home.into()).join("papers")
    }
}

/// A note that merely quotes an entry is still a document, so a text file must also open as a list does.
pub(super) fn is_list_of_references(path: &Path) -> bool {
    let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    if !path.is_file() || is_document(path) && !is_text {
        return false;
    }
    let mut opening = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut opening));
    (!is_text || references::opens_as_list(&footnote_reader::decode(&opening, None))) && read_records(path).is_ok()
}

/// Returns the records, and what was wrong with any entry.
fn read_records(path: &Path) -> Result<(Vec<Record>, Vec<Problem>)> {
    let text = footnote_reader::decode(&read_bytes(path, FILE_MEGABYTES)?, None).to_string();
    let entries =
        references::read(&text).ok_or_else(|| LibraryProblem::NoReferences { name: path.display().to_string() })?;
    let (mut records, mut faults) = (Vec::new(), Vec::new());
    for entry in entries {
        let Ok(Reference { work, summary, mut files }) = entry.map_err(|fault| faults.push(fault)) else { continue };
        // A manager also keeps a copy of the publisher's page, which has less than the PDF.
        files.retain(|file| is_document(Path::new(file)));
        files.sort_by_key(|file| !file.to_lowercase().ends_with(".pdf"));
        let file = files.iter().find_map(|written| find_file(written, path));
        if let (None, Some(written)) = (&file, files.first()) {
            faults.push(
                LibraryProblem::EntryFileMissing { title: abridged(&work.title, 80), path: abridged(written, 200) }
                    .into(),
            );
        }
        records.push(Record { work, summary, page: None, file });
    }
    Ok((records, faults))
}

/// `list` is the file of references. A whole path may be another computer's, so its last parts are looked for beside it.
fn find_file(written: &str, list: &Path) -> Option<PathBuf> {
    let (folder, spellings) = (
        list.parent()?,
        [written.replace("\\_", "_"), written.into(), percent_decode_str(written).decode_utf8_lossy().into()],
    );
    let candidates = spellings.into_iter().flat_map(|spelling| {
        let spelling = spelling.replace('\\', "/");
        if let Some(within) = spelling.strip_prefix("internal-pdf://") {
            return vec![list.with_extension("Data").join("PDF").join(within), folder.join(within)];
        }
        let path = spelling.strip_prefix("file://").unwrap_or(&spelling);
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).take(50).collect();
        let has_drive = parts.first().is_some_and(|first| first.ends_with(':'));
        // Joining the parts also keeps a path from naming another computer's share.
        let whole = format!("{}{}", if has_drive || !path.starts_with('/') { "" } else { "/" }, parts.join("/"));
        let tails =
            (0..parts.len()).filter(|_| has_drive || path.starts_with('/')).map(|first| parts[first..].join("/"));
        [whole].into_iter().chain(tails).map(|path| folder.join(path)).collect()
    });
    // Someone else's list must not bring the user's notes and spreadsheets from elsewhere into a project.
    let is_allowed = |file: &PathBuf| {
        file.starts_with(folder) || file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    };
    candidates.filter_map(|path| dunce::canonicalize(path).ok()).find(|file| file.is_file() && is_allowed(file))
}
