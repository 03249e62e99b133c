//! Restores sessions from a file that anyone may have written.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_protocol::record::{Archive, ArchivedBytes, ArchivedTable, Item};
use footnote_protocol::table::TableNote;
use footnote_protocol::{Problem, Result, SessionId, Snapshot, SourceId, SourceKind, StoreProblem, abridged};
use footnote_services::tables::DATABASE;
use footnote_setup::blocking;
use footnote_store::{Arrival, Staging, new_session_id, picture_type, sha256};
use footnote_tables::{Data, Tables};
use serde::Serialize;

use super::archive::drop_thought;
use super::archive_file::{self, invalid};
use super::{recheck, soundness};
use crate::history::Sessions;

const TITLE_CHARS: usize = 1000;

#[derive(Debug, Serialize)]
pub struct Imported {
    pub session: SessionId,
    pub title: String,
    pub landing: Landing,
    /// This counts the verdicts that its sources did not support.
    pub corrected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Restored,
    /// All of it is here already, and nothing was changed.
    Present,
    /// Another record has its id, so it got a new one.
    Copied,
}

impl Sessions {
    /// Takes an export or a backup. If any of it is unsound, none of it is kept.
    pub async fn import(&self, path: &Path) -> Result<Vec<Imported>> {
        let (sessions, path) = (self.clone(), path.to_owned());
        blocking(move || sessions.import_now(&path)).await
    }

    fn import_now(&self, path: &Path) -> Result<Vec<Imported>> {
        let (archives, staging) = (archive_file::read(path)?, self.history.staging()?);
        let (mut ids, mut arrivals, mut imported) = (HashSet::new(), Vec::new(), Vec::new());
        for mut archive in archives {
            if let Some(alteration) = soundness::alterations(&archive).into_iter().next() {
                return Err(alteration);
            }
            soundness::check(&archive).map_err(|fault| invalid(path, &fault))?;
            if !ids.insert(archive.session.clone()) {
                return Err(invalid(path, &format!("the session {} is there twice", archive.session)));
            }
            let landing = self.landing(&archive)?;
            if landing == Landing::Copied {
                archive.session = new_session_id();
            }
            let (session, title) = (archive.session.clone(), abridged(&archive.title, TITLE_CHARS));
            let mut corrected = 0;
            if landing != Landing::Present {
                for item in &mut archive.items {
                    drop_thought(&mut item.entry);
                }
                corrected =
                    recheck::correct_verdicts(&mut archive).ok_or_else(|| invalid(path, "its verdicts are false"))?;
                arrivals.push(unpack(archive, &staging, path)?);
            }
            imported.push(Imported { session, title, landing, corrected });
        }
        self.history.import(&arrivals, &staging)?;
        // One that was just deleted, and is only hidden so far, is wanted after all.
        for present in imported.iter().filter(|one| one.landing == Landing::Present) {
            self.restore(&present.session)?;
        }
        Ok(imported)
    }

    fn landing(&self, archive: &Archive) -> Result<Landing> {
        match self.history.summary(&archive.session) {
            Err(Problem::Store(StoreProblem::NoSuchSession { .. })) => return Ok(Landing::Restored),
            other => other?,
        };
        // Items are never changed, so an id and a time to the millisecond tell one from any other.
        let stamp = |item: &Item| (item.id, item.at.as_millisecond());
        let here: HashSet<_> = self.history.items(&archive.session)?.iter().map(stamp).collect();
        Ok(if archive.items.iter().all(|item| here.contains(&stamp(item))) {
            Landing::Present
        } else {
            Landing::Copied
        })
    }
}

fn unpack(mut archive: Archive, staging: &Staging, path: &Path) -> Result<Arrival> {
    let decoded = |ArchivedBytes { hash, base64 }: &ArchivedBytes, name: &str| {
        let bytes = BASE64_STANDARD.decode(base64).ok().filter(|bytes| sha256(bytes) == *hash);
        bytes.ok_or_else(|| invalid(path, &format!("{name} does not match its hash")))
    };
    for file in std::mem::take(&mut archive.files) {
        staging.add_file(&archive.session, &file.path, &decoded(&file.content, &file.path)?)?;
    }
    let store = Tables::at(&staging.tables_folder(&archive.session)?.join(DATABASE));
    for table in std::mem::take(&mut archive.tables) {
        load(&store, table)?;
    }
    let pictures = std::mem::take(&mut archive.pictures).into_iter().map(|picture| {
        let bytes = decoded(&picture, "a picture")?;
        picture_type(&bytes).map(|_| bytes).ok_or_else(|| invalid(path, "a picture is no picture"))
    });
    Ok(Arrival { pictures: pictures.collect::<Result<_>>()?, identities: identities(&archive.snapshots), archive })
}

fn load(store: &Tables, table: ArchivedTable) -> Result<()> {
    let ArchivedTable { name, origin, meaning, providers, notes, reading, columns, rows } = table;
    let credits = providers.into_iter().map(|provider| TableNote::Credit { provider });
    let notes: Vec<_> =
        notes.into_iter().filter(|note| matches!(note, TableNote::OddCells { .. })).chain(credits).collect();
    for loaded in store.load(&name, &origin, Data::Typed { columns, rows }, reading)? {
        store.set_meaning(&loaded.name, None, &meaning)?;
        store.add_notes(&loaded.name, &notes)?;
    }
    Ok(())
}

/// An archive holds no identities, since a file's identity is its path. With these, a page or a table that comes up
/// again keeps its number.
fn identities(snapshots: &[Snapshot]) -> BTreeMap<SourceId, String> {
    let (mut identities, mut taken) = (BTreeMap::new(), HashSet::new());
    for Snapshot { source, kind, title, url, picture, .. } in snapshots {
        identities.entry(*source).or_insert_with(|| {
            let address = url.as_deref().and_then(|url| footnote_net::parse_address(url).ok());
            let natural = match kind {
                SourceKind::Page | SourceKind::Snippet => address.map(|url| footnote_net::canonical(&url)),
                SourceKind::Table => Some(format!("table:{title}")),
                SourceKind::Picture => picture.as_ref().map(|id| format!("picture:{id}")),
                SourceKind::Document | SourceKind::Computation => None,
            };
            natural
                .filter(|identity| taken.insert(identity.clone()))
                .unwrap_or_else(|| format!("imported source {source}"))
        });
    }
    identities
}
