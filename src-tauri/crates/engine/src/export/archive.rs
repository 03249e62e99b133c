//! Gathers a session's whole record, or one turn's.

use std::collections::BTreeSet;
use std::io::Read;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_jobs::{PrivatePaths, TITLE_CHARS, picture_ids};
use footnote_protocol::record::{Archive, ArchivedBytes, ArchivedFile, ArchivedTable, Entry, Item, ItemId, Outcome};
use footnote_protocol::research::Milestone;
use footnote_protocol::table::RowRange;
use footnote_protocol::{Exhibit, Problem, Result, SourceId, StoreProblem, abridged};
use footnote_record::view::{self, unwrapped};
use footnote_services::tables::SessionTables;
use footnote_store::sha256;

use super::archive_file::{SESSION_FORMAT, VERSION};
use super::mentions::{Listed, with_portable_paths};
use super::soundness::{FILES, passages};
use crate::history::Sessions;

/// These limit all of a session's files together, and all of its tables.
const FILE_MEGABYTES: usize = 200;
const CELLS: u64 = 5_000_000;

/// These are the names and paths of the tables and files to include. None means all.
type Wanted = Option<BTreeSet<String>>;

impl Sessions {
    /// Returns the record with its pictures, and with as many of its tables and files as JSON can hold.
    pub(super) fn archive(&self, session: &str, turn: Option<ItemId>) -> Result<Archive> {
        let (mut archive, stored) = (self.record(session)?, SessionTables::of(&self.history, session)?);
        let files = with_portable_paths(&mut archive, stored.workspace.every_file()?);
        let wanted = turn.map(|turn| narrow(&mut archive, turn)).transpose()?;
        let picture = |id: String| Some(packed(&self.history.picture(session, &id).ok()?));
        archive.pictures = pictures_of(&archive).into_iter().filter_map(picture).collect();
        add_tables(&mut archive, &stored, &wanted)?;
        add_files(&mut archive, &stored, files.into_iter().filter(|file| is_wanted(&wanted, &file.path)))?;
        Ok(archive)
    }

    /// Returns the items and the snapshots alone.
    pub(super) fn record(&self, session: &str) -> Result<Archive> {
        let paths = PrivatePaths::new(self.history.home().path());
        let summary = self.history.summary(session)?;
        let mut archive = Archive {
            format: SESSION_FORMAT.into(),
            version: VERSION,
            session: session.into(),
            title: summary.title,
            pinned: summary.pinned,
            items: self.history.items(session)?,
            snapshots: self.history.snapshots(session, None)?,
            pictures: Vec::new(),
            tables: Vec::new(),
            files: Vec::new(),
            left_out: Vec::new(),
        };
        for item in &mut archive.items {
            drop_thought(&mut item.entry);
            if matches!(unwrapped(&item.entry), Entry::Note { .. } | Entry::Outcome(_) | Entry::End(_)) {
                item.entry = paths.removed_from(&item.entry)?;
            }
        }
        Ok(archive)
    }
}

/// Returns the ids of the pictures that the record shows.
pub(super) fn pictures_of(archive: &Archive) -> Vec<String> {
    let mut shown = picture_ids(outcomes(&archive.items).flat_map(|outcome| &outcome.exhibits));
    shown.extend(archive.snapshots.iter().filter_map(|snapshot| snapshot.picture.as_deref()));
    shown.into_iter().map(Into::into).collect()
}

/// A thought is only for its provider, and it names the provider's address.
pub(super) fn drop_thought(entry: &mut Entry) {
    match entry {
        Entry::Reply(reply) => reply.thought = None,
        Entry::Branch { entry, .. } => drop_thought(entry),
        _ => {}
    }
}

fn outcomes(items: &[Item]) -> impl Iterator<Item = &Outcome> {
    items.iter().filter_map(|item| match unwrapped(&item.entry) {
        Entry::Outcome(outcome) => Some(outcome),
        _ => None,
    })
}

/// Leaves nothing of the other turns but the sources that this one used. Returns the names of its tables and files.
fn narrow(archive: &mut Archive, turn: ItemId) -> Result<BTreeSet<String>> {
    archive.pinned = false;
    let branch = view::branch(std::mem::take(&mut archive.items));
    let items = view::split(&branch).find(|items| items.first().is_some_and(|first| first.id == turn));
    archive.items = items.ok_or_else(|| StoreProblem::NoSuchTurn { turns: view::split(&branch).count() })?.to_vec();
    let (mut sources, mut names) = (BTreeSet::<SourceId>::new(), BTreeSet::new());
    for item in &mut archive.items {
        item.parent = item.parent.filter(|_| item.id != turn);
        if !matches!(item.entry, Entry::Check { .. } | Entry::LateCheck { .. }) {
            sources.extend(passages(&item.entry).iter().map(|passage| passage.source));
        }
        match unwrapped(&item.entry) {
            Entry::Question(question) if item.id == turn => {
                archive.title = abridged(&question.text, TITLE_CHARS);
                names.extend(question.unread_files.iter().cloned());
            }
            Entry::Outcome(outcome) => {
                let tables = outcome.exhibits.iter().filter_map(|exhibit| match exhibit {
                    Exhibit::Table { name } => Some(name),
                    _ => None,
                });
                names.extend(tables.chain(&outcome.files).cloned());
            }
            Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. } => {
                sources.extend(sentences.iter().flat_map(|sentence| &sentence.sources));
            }
            Entry::Research(Milestone::Saved { path }) => names.extend([path.clone()]),
            _ => {}
        }
    }
    // A marked sentence's closest passage may be in a source that only another turn used.
    for item in &mut archive.items {
        if let Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. } = &mut item.entry {
            for sentence in sentences {
                sentence.evidence.retain(|passage| sources.contains(&passage.source));
            }
        }
    }
    archive.snapshots.retain(|snapshot| sources.contains(&snapshot.source));
    names.extend(archive.snapshots.iter().filter_map(|snapshot| snapshot.file.clone()));
    Ok(names)
}

fn is_wanted(wanted: &Wanted, name: &str) -> bool {
    wanted.as_ref().is_none_or(|names| names.contains(name))
}

fn packed(bytes: &[u8]) -> ArchivedBytes {
    ArchivedBytes { hash: sha256(bytes), base64: BASE64_STANDARD.encode(bytes) }
}

fn add_tables(archive: &mut Archive, stored: &SessionTables, wanted: &Wanted) -> Result<()> {
    let (tables, mut room) = (stored.store.list()?, CELLS);
    for table in tables.iter().filter(|table| is_wanted(wanted, &table.name)) {
        let Some(left) = room.checked_sub(table.row_count.saturating_mul(table.columns.len() as u64)) else {
            archive.left_out.push(table.name.clone());
            continue;
        };
        room = left;
        // Loading a table replaces those of the same origin, such as a workbook's other sheets.
        let shares_origin = tables.iter().any(|other| other.origin == table.origin && other.name != table.name);
        let all = RowRange { offset: 0, limit: table.row_count, sort: None, descending: false };
        archive.tables.push(ArchivedTable {
            name: table.name.clone(),
            origin: if shares_origin { format!("{} #{}", table.origin, table.name) } else { table.origin.clone() },
            meaning: table.meaning.clone(),
            providers: table.providers().map(Into::into).collect(),
            notes: table.odd_cell_notes(&[]).cloned().collect(),
            reading: stored.store.reading(&table.origin)?,
            columns: table.columns.clone(),
            rows: stored.store.rows(&table.name, &all)?,
        });
    }
    Ok(())
}

fn add_files(archive: &mut Archive, stored: &SessionTables, files: impl Iterator<Item = Listed>) -> Result<()> {
    let mut room = (FILE_MEGABYTES << 20) as u64;
    for Listed { file, path, bytes } in files {
        if bytes <= room && archive.files.len() < FILES {
            let mut content = Vec::new();
            let read = stored.workspace.read_listed(&file)?.take(room).read_to_end(&mut content);
            room -= read.map_err(|error| Problem::unreadable(&file, &error))? as u64;
            archive.files.push(ArchivedFile { path, content: packed(&content) });
        } else {
            archive.left_out.push(path);
        }
    }
    Ok(())
}
