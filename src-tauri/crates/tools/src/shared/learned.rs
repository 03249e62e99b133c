//! Finds what a project's other sessions learned. It gives the passages that they cited, and never their answers.

use std::collections::BTreeMap;

use footnote_agent::Context;
use footnote_evidence::terms;
use footnote_protocol::{Evidence, Result, SourceKind, Verdict};
use footnote_record::view;
use footnote_services::material::Material;
use footnote_setup::blocking;
use footnote_store::{History, NewSnapshot};

/// Only the most recently used are looked through.
const SESSIONS: usize = 200;
const PASSAGES: usize = 4;

pub async fn learned_before(call: Context<'_>, project: &str, query: &str) -> Result<Vec<Material>> {
    let (history, own) = (call.recorder.history.clone(), call.recorder.session.clone());
    let (project, wanted) = (project.to_owned(), terms(query));
    blocking(move || {
        let mut found = Vec::new();
        for summary in history.sessions_in(&project)?.into_iter().filter(|other| other.session != own).take(SESSIONS) {
            let turns = view::turns(&view::branch(history.items(&summary.session)?), false);
            let sentences = turns.into_iter().flat_map(|turn| turn.sentences);
            for sentence in sentences.filter(|one| one.has_passed() || one.verdict == Verdict::Partial) {
                for passage in
                    sentence.evidence.into_iter().filter(|passage| sentence.sources.contains(&passage.source))
                {
                    let held = terms(&format!("{} {}", sentence.text, passage.text));
                    let shared = wanted.iter().filter(|term| held.contains(term)).count();
                    found.extend((shared * 3 > wanted.len()).then(|| (shared, summary.session.clone(), passage)));
                }
            }
        }
        found.sort_by_key(|(shared, ..)| std::cmp::Reverse(*shared));
        let mut materials = BTreeMap::new();
        let originals =
            found.iter().filter_map(|(_, session, passage)| original(&history, session, passage).transpose());
        for material in originals.take(PASSAGES) {
            let Material { snapshot, spans } = material?;
            let key = (snapshot.identities.clone(), snapshot.text.len());
            let known = &mut materials.entry(key).or_insert(Material { snapshot, spans: Vec::new() }).spans;
            known.extend(
                spans.into_iter().filter(|span| !known.iter().any(|other| other.overlaps(*span))).collect::<Vec<_>>(),
            );
            known.sort_by_key(|span| span.start);
        }
        Ok(materials.into_values().collect())
    })
    .await
}

/// Only pages and attachments count. A document of the library may have been unticked or removed since.
fn original(history: &History, session: &str, passage: &Evidence) -> Result<Option<Material>> {
    let given = history.as_given(session, passage.snapshot)?;
    let is_page = matches!(given.kind, SourceKind::Page | SourceKind::Snippet);
    let is_original = is_page || given.kind == SourceKind::Document && given.file.is_some();
    // The attachment's copy is in the other session's workspace.
    Ok(is_original.then(|| Material { snapshot: NewSnapshot { file: None, ..given }, spans: vec![passage.span] }))
}
