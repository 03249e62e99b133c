//! Where a session from a file belongs: it is new, it is here already, or it continues one that is here.

use footnote_protocol::record::{Archive, Item};
use footnote_protocol::{Result, SessionId};
use footnote_store::{History, sha256};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Restored,
    /// All of its record is here already. It got only the files and tables that it had lost.
    Present,
    /// The session that is here got the turns that it lacked.
    Continued,
    /// The session that is here has gone another way, so this one got a new id.
    Copied,
}

/// Gives the archive the id that it will have. If it continues a session, the part that is here already takes the place
/// of the file's, and the counts of its items and snapshots are returned too.
pub fn land(history: &History, archive: &mut Archive) -> Result<(Landing, usize, usize)> {
    let mut if_new = Landing::Restored;
    while history.has(&archive.session)? {
        let items = history.items(&archive.session)?;
        let is_here = |item: &&Item| {
            items.binary_search_by_key(&item.id, |own| own.id).is_ok_and(|at| stamp(&items[at]) == stamp(item))
        };
        let Some(first_new) = archive.items.iter().find(|item| !is_here(item)) else {
            return Ok((Landing::Present, 0, 0));
        };
        let snapshots = history.snapshots(&archive.session, None)?;
        let (known_items, known_snapshots) = (items.len(), snapshots.len());
        let has_items = archive.items.iter().take(known_items).map(stamp).eq(items.iter().map(stamp));
        let given = archive.snapshots.iter().take(known_snapshots).map(|one| (one.id, one.source, &one.hash));
        if has_items && given.eq(snapshots.iter().map(|one| (one.id, one.source, &one.hash))) {
            archive.items.splice(..known_items, items);
            archive.snapshots.splice(..known_snapshots, snapshots);
            return Ok((Landing::Continued, known_items, known_snapshots));
        }
        (archive.session, if_new) = (id_of_copy(&archive.session, first_new), Landing::Copied);
    }
    Ok((if_new, 0, 0))
}

/// Items are never changed, so an id and a time to the millisecond tell one from any other.
fn stamp(item: &Item) -> (u32, i64) {
    (item.id, item.at.as_millisecond())
}

/// It follows from where the two parted, so that importing the file again finds the same copy.
fn id_of_copy(session: &str, first_new: &Item) -> SessionId {
    sha256(format!("{session} {:?}", stamp(first_new)))[..10].into()
}
