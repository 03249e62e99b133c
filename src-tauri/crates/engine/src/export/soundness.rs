//! Whether a record from a file is one that Footnote could have written.

use std::collections::{HashMap, HashSet};

use footnote_protocol::grid::GridStep;
use footnote_protocol::record::{Archive, Entry, Item};
use footnote_protocol::research::Milestone;
use footnote_protocol::{
    ArchiveProblem, Evidence, Excerpt, Exhibit, Problem, Result, Snapshot, SnapshotId, SourceId, Span, abridged,
};
use footnote_record::view::unwrapped;
use footnote_store::{inner_path, is_portable_path, is_session_id, sha256};

/// The session goes on counting from its largest number, which must leave room.
const LARGEST_ID: u32 = 100_000_000;
const TITLE_BYTES: usize = 4000;
pub const FILES: usize = 20_000;
pub const TABLES: usize = 20_000;

/// This is what is wrong, in English, as the detail of a problem.
type Soundness = Result<(), String>;

/// This is a place in a snapshot that an entry points to.
pub struct Pointer<'a> {
    pub source: SourceId,
    snapshot: SnapshotId,
    span: Span,
    /// This is what the entry says is there.
    text: Option<&'a str>,
}

pub fn passages(entry: &Entry) -> Vec<Pointer<'_>> {
    fn quoted(Evidence { source, snapshot, span, text, .. }: &Evidence) -> Pointer<'_> {
        Pointer { source: *source, snapshot: *snapshot, span: *span, text: Some(text) }
    }
    fn with_cells(passage: &Evidence) -> impl Iterator<Item = Pointer<'_>> {
        let cells =
            passage.cells.iter().map(|cell| Pointer { span: cell.span, text: Some(&cell.text), ..quoted(passage) });
        [quoted(passage)].into_iter().chain(cells)
    }
    let shown = |excerpts: &[Excerpt]| {
        let each = excerpts.iter().flat_map(|Excerpt { source, snapshot, spans }| {
            // An excerpt with no spans still names its snapshot.
            let spans = spans.iter().copied().chain([Span { start: 0, end: 0 }]);
            spans.map(|span| Pointer { source: *source, snapshot: *snapshot, span, text: None })
        });
        each.collect()
    };
    match unwrapped(entry) {
        Entry::Question(question) => shown(&question.attachments),
        Entry::Outcome(outcome) => shown(&outcome.excerpts),
        Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. } => {
            sentences.iter().flat_map(|sentence| &sentence.evidence).flat_map(with_cells).collect()
        }
        Entry::Grid(GridStep::Laid { rows, .. }) => {
            let named =
                rows.iter().map(|row| Excerpt { source: row.source, snapshot: row.snapshot, spans: Vec::new() });
            shown(&named.collect::<Vec<_>>())
        }
        Entry::Grid(GridStep::Filled { cells, .. }) => {
            cells.iter().flat_map(|(_, cell)| &cell.check).flat_map(|check| &check.evidence).map(quoted).collect()
        }
        Entry::Research(Milestone::CrossChecked { findings }) => {
            findings.iter().flat_map(|finding| finding.evidence.iter().chain(&finding.conflicts)).map(quoted).collect()
        }
        _ => Vec::new(),
    }
}

/// Returns the snapshots whose text does not have its hash, or no longer has a passage that was quoted from it.
pub fn alterations(archive: &Archive) -> Vec<Problem> {
    let snapshots = by_id(archive);
    let is_misquoted = |passage: &Pointer<'_>| {
        let texts = passage.text.zip(snapshots.get(&passage.snapshot));
        texts.is_some_and(|(quoted, snapshot)| passage.span.of(&snapshot.text) != quoted)
    };
    let all = archive.items.iter().flat_map(|item| passages(&item.entry));
    let misquoted: HashSet<SnapshotId> = all.filter(is_misquoted).map(|passage| passage.snapshot).collect();
    let altered = archive.snapshots.iter().filter(|one| misquoted.contains(&one.id) || sha256(&one.text) != one.hash);
    altered
        .map(|one| {
            Problem::from(ArchiveProblem::SnapshotAltered { source: one.source, title: abridged(&one.title, 100) })
        })
        .collect()
}

/// Fails with the first thing that is wrong. `path` is the file that the record came from.
pub fn require_sound(archive: &Archive, path: &std::path::Path) -> Result<()> {
    match alterations(archive).into_iter().next() {
        Some(alteration) => Err(alteration),
        None => check(archive).map_err(|fault| super::archive_file::invalid(path, &fault)),
    }
}

pub fn check(archive: &Archive) -> Soundness {
    require(is_session_id(&archive.session), || format!("“{}” is no session id", archive.session))?;
    require(archive.title.len() <= TITLE_BYTES, || "the title is too long".into())?;
    require(archive.files.len() <= FILES && archive.tables.len() <= TABLES, || {
        "it has too many files or tables".into()
    })?;
    require(ascend(archive.items.iter().map(|item| item.id)), || "the items' ids do not ascend".into())?;
    require(ascend(archive.snapshots.iter().map(|one| one.id)), || "the snapshots' ids do not ascend".into())?;
    for snapshot in &archive.snapshots {
        check_snapshot(snapshot)?;
    }
    let snapshots = by_id(archive);
    for item in &archive.items {
        check_item(item, &archive.items, &snapshots)?;
    }
    let (mut paths, mut names, mut origins) = (HashSet::new(), HashSet::new(), HashSet::new());
    for path in archive.files.iter().map(|file| &file.path) {
        require(is_portable_path(path) && paths.insert(path), || {
            format!("“{path}” is no path of its own in the workspace")
        })?;
    }
    for table in &archive.tables {
        let is_new = names.insert(table.name.to_lowercase()) && origins.insert(&table.origin);
        require(is_new, || format!("the table “{}” is there twice", table.name))?;
        let is_even = table.rows.iter().all(|row| row.len() == table.columns.len());
        require(is_even, || format!("the rows of “{}” do not match its columns", table.name))?;
    }
    Ok(())
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Soundness {
    if holds { Ok(()) } else { Err(fault()) }
}

fn by_id(archive: &Archive) -> HashMap<SnapshotId, &Snapshot> {
    archive.snapshots.iter().map(|snapshot| (snapshot.id, snapshot)).collect()
}

fn ascend(ids: impl Iterator<Item = u32>) -> bool {
    [0].into_iter().chain(ids).chain([LARGEST_ID]).is_sorted_by(|earlier, later| earlier < later)
}

fn check_snapshot(Snapshot { id, source, text, pages, outline, tables, file, .. }: &Snapshot) -> Soundness {
    let is_within = |starts: &[usize]| starts.is_sorted() && starts.iter().all(|start| text.is_char_boundary(*start));
    require((1..LARGEST_ID).contains(source), || format!("snapshot {id} is of no source"))?;
    require(is_within(&pages.0) && is_within(&outline.starts().0), || {
        format!("snapshot {id} has pages outside its text")
    })?;
    let are_in_order = tables.is_sorted_by(|one, next| one.span().end <= next.span().start);
    require(are_in_order && tables.iter().all(|table| table.lies_in(text)), || {
        format!("snapshot {id} has tables outside its text")
    })?;
    check_mentions(file)
}

fn check_item(item: &Item, items: &[Item], snapshots: &HashMap<SnapshotId, &Snapshot>) -> Soundness {
    let id = item.id;
    // With every parent before its child, there is no cycle.
    let is_earlier = |parent| parent < id && items.binary_search_by_key(&parent, |item| item.id).is_ok();
    require(item.parent.is_none_or(is_earlier), || format!("the parent of item {id} is no earlier item"))?;
    for Pointer { source, snapshot, span, .. } in passages(&item.entry) {
        let text = snapshots.get(&snapshot).filter(|found| found.source == source).map(|found| &found.text);
        let passage = text.and_then(|text| text.get(span.start..span.end));
        require(passage.is_some(), || format!("item {id} points outside snapshot {snapshot}"))?;
    }
    if let Entry::Branch { branch, entry } = &item.entry {
        let is_sound = *branch < LARGEST_ID && !matches!(**entry, Entry::Branch { .. });
        require(is_sound, || format!("item {id} is of no branch"))?;
    }
    let too_large = || format!("item {id} has a number that is too large");
    match unwrapped(&item.entry) {
        Entry::Question(question) => check_mentions(&question.unread_files),
        Entry::Reply(reply) => require(reply.calls.iter().all(|call| call.id < LARGEST_ID), too_large),
        Entry::Outcome(outcome) => {
            let charts = outcome.exhibits.iter().filter_map(|exhibit| match exhibit {
                Exhibit::Chart { file, .. } => Some(file),
                _ => None,
            });
            check_mentions(charts.chain(&outcome.files))
        }
        Entry::Research(Milestone::Opened { branch, .. }) => require(*branch < LARGEST_ID, too_large),
        Entry::Research(Milestone::Saved { path }) => check_mentions([path]),
        _ => Ok(()),
    }
}

/// The files themselves need not be in the archive.
fn check_mentions<'a>(paths: impl IntoIterator<Item = &'a String>) -> Soundness {
    let outside = paths.into_iter().find(|path| path.starts_with(['/', '\\']) || inner_path(path).is_err());
    match outside {
        Some(path) => Err(format!("“{path}” is outside the workspace")),
        None => Ok(()),
    }
}
