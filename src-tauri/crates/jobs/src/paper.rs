//! Gathers what a report or an export is made from.

use std::collections::BTreeSet;
use std::sync::Arc;

use footnote_export::{Detail, Image, Markdown, Paper, Reference, SAMPLE_ROWS, TableSample, file_stem};
use footnote_protocol::record::Entry;
use footnote_protocol::research::Milestone;
use footnote_protocol::table::RowRange;
use footnote_protocol::{Exhibit, Result, Source, SourceKind, Turn, abridged};
use footnote_record::Recorder;
use footnote_services::tables::SessionTables;
use footnote_store::{History, picture_type};
use jiff::tz::TimeZone;

use crate::language::language_of;
use crate::links::disable_unopened_links;
use crate::private_paths::PrivatePaths;

const TITLE_CHARS: usize = 120;
const REPORTS: &str = "reports";

pub fn paper_of(history: &Arc<History>, session: &str, title: &str, mut turns: Vec<Turn>) -> Result<Paper> {
    let (zone, paths) = (TimeZone::system(), PrivatePaths::new(history.home().path()));
    let sources = history.sources(session)?;
    for turn in &mut turns {
        disable_unopened_links(turn, &sources);
        turn.error = paths.removed_from(&turn.error)?;
    }
    let reference = |source: Source| {
        let snapshot = history.snapshot(session, source.snapshot)?;
        let retrieved = snapshot.taken.to_zoned_datetime(zone.clone()).date();
        let working = (source.kind == SourceKind::Computation).then_some(snapshot.text);
        Ok((source.id, Reference { source, retrieved, working }))
    };
    let sources = sources.into_iter().map(reference).collect::<Result<_>>()?;
    let exhibits = || turns.iter().flat_map(Turn::calls).flat_map(|call| &call.exhibits);
    // An import of an early export has neither its pictures nor its tables.
    let pictures = picture_ids(exhibits()).into_iter().filter_map(|id| {
        let bytes = history.picture(session, id).ok()?;
        Some((id.to_owned(), Image { media_type: picture_type(&bytes)?, bytes }))
    });
    let store = SessionTables::of(history, session)?.store;
    let first_rows = RowRange { offset: 0, limit: SAMPLE_ROWS, sort: None, descending: false };
    let tables = exhibits().filter_map(|exhibit| {
        let Exhibit::Table { name } = exhibit else { return None };
        Some((name.clone(), TableSample { table: store.table(name).ok()?, rows: store.rows(name, &first_rows).ok()? }))
    });
    let (pictures, tables) = (pictures.collect(), tables.collect());
    Ok(Paper {
        title: abridged(title, TITLE_CHARS),
        language: language_of(title),
        zone,
        turns,
        sources,
        pictures,
        tables,
        detail: Detail::Full,
        style: None,
    })
}

/// Saves a report among the session's files, under a name that replaces nothing.
pub fn save_report(recorder: &Recorder, report: Turn) -> Result<()> {
    let Recorder { history, session, .. } = recorder;
    let workspace = history.workspace(session)?;
    let (taken, name) = (workspace.files()?, file_stem(&report.question));
    let mut stems = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} {number}") });
    let stem = stems.find(|stem| !taken.contains_key(&format!("{REPORTS}/{stem}.md"))).unwrap_or_default();
    let paper = paper_of(history, session, &report.question.clone(), vec![report])?;
    let Markdown { text, images } = footnote_export::markdown(&paper, Some(&format!("{stem}-images")));
    for (path, bytes) in &images {
        workspace.write(&format!("{REPORTS}/{path}"), bytes)?;
    }
    let path = format!("{REPORTS}/{stem}.md");
    workspace.write(&path, text.as_bytes())?;
    recorder.append(Entry::Research(Milestone::Saved { path }))
}

pub fn picture_ids<'a>(exhibits: impl Iterator<Item = &'a Exhibit>) -> BTreeSet<&'a str> {
    let pictures = exhibits.flat_map(|exhibit| match exhibit {
        Exhibit::Picture(picture) => vec![picture],
        Exhibit::Wolfram(result) => {
            result.pods.iter().flat_map(|pod| &pod.parts).flat_map(|part| &part.picture).collect()
        }
        _ => Vec::new(),
    });
    pictures.map(|picture| picture.id.as_str()).collect()
}
