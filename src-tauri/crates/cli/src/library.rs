//! `library`.

use std::path::{Path, PathBuf};

use footnote_engine::{Added, Engine, Library as Collection};
use footnote_protocol::library::{Indexing, LibraryDocument, Listing};
use footnote_protocol::project::RecordsImported;
use footnote_protocol::{LibraryProblem, Problem, Result};
use serde_json::{Value, json};

use crate::args::Library;
use crate::console::{Console, Exit};
use crate::setup::{progress_bar, unless_interrupted};

pub async fn library(engine: &Engine, console: Console, action: Library) -> Result<Exit> {
    match action {
        Library::Add { paths } => add(engine, &engine.library, console, &paths).await,
        Library::Import { file } => {
            let imported = engine.library.import(&file).await?;
            conclude(engine, &engine.library, console, vec![Added::Records(imported)]).await
        }
        Library::List => {
            let is_whole = engine.library.catch_up().await?;
            if !is_whole {
                console.aside(&format!("{}…", console.say("terminal-library-reading", Value::Null)));
            }
            let (roots, documents) = (engine.library.view().await?.roots, all(&engine.library).await?);
            if roots.is_empty() && documents.is_empty() && !console.json {
                console.complain(&Problem::from(LibraryProblem::Empty));
                return Ok(Exit::Done);
            }
            let mut lines = Vec::new();
            for root in &roots {
                let missing = root.is_missing.then(|| console.say("terminal-library-missing", Value::Null));
                lines.push(format!("{} {}", root.path, missing.unwrap_or_default()).trim_end().into());
                for document in documents.iter().filter(|document| document.problem.is_none()) {
                    let within = Path::new(&document.path).strip_prefix(&root.path);
                    lines.extend(
                        within.map(|path| format!("  doc{}  {}  {}", document.id, path.display(), document.title)),
                    );
                }
            }
            let is_record = |document: &&LibraryDocument| {
                roots.iter().all(|root| !Path::new(&document.path).starts_with(&root.path))
            };
            let records = documents.iter().filter(|document| document.problem.is_none()).filter(is_record);
            lines
                .extend(records.map(|document| format!("  doc{}  {}  {}", document.id, document.path, document.title)));
            let files: Value = documents.iter().map(|document| document_json(console, document)).collect();
            Ok(summary(console, &documents, json!({ "roots": roots, "files": files, "is_whole": is_whole }), lines))
        }
        Library::Remove { path } => remove(&engine.library, console, &[path]).await,
    }
}

pub async fn add(engine: &Engine, library: &Collection, console: Console, paths: &[PathBuf]) -> Result<Exit> {
    let mut added = Vec::new();
    for path in paths {
        added.push(library.add(path).await?);
    }
    conclude(engine, library, console, added).await
}

/// Indexes what was added, and says what came of it.
async fn conclude(engine: &Engine, library: &Collection, console: Console, added: Vec<Added>) -> Result<Exit> {
    index(engine, console).await?;
    let (mut roots, mut lines, mut report) = (Vec::new(), Vec::new(), json!({ "ok": true }));
    let mut records: Option<RecordsImported> = None;
    for one in added {
        match one {
            Added::Root(path) => roots.push(path),
            Added::Records(imported) => *records.get_or_insert_default() += imported,
        }
    }
    let mut documents = all(library).await?;
    documents
        .retain(|document| records.is_some() || roots.iter().any(|root| Path::new(&document.path).starts_with(root)));
    if let Some(RecordsImported { added, merged, with_file, faults }) = records {
        let faults: Vec<_> = faults.iter().map(|fault| console.language.explain(fault)).collect();
        report["records"] = json!({ "added": added, "merged": merged, "with_file": with_file });
        lines.push(console.say("records-imported", report["records"].clone()));
        lines.extend(faults.iter().map(|fault| format!("✗ {} {}", fault.message, fault.hint)));
        report["faults"] = json!(faults);
    }
    report["paths"] = json!(roots);
    Ok(summary(console, &documents, report, lines))
}

pub async fn remove(library: &Collection, console: Console, paths: &[PathBuf]) -> Result<Exit> {
    let mut count = 0;
    for path in paths {
        count += library.remove(path).await?;
    }
    let text = console.say("terminal-library-removed", json!({ "count": count }));
    Ok(console.result(&json!({ "ok": true, "path": paths.first(), "removed": count }), &text))
}

/// It tries unread files again, and embeds what has no vector. Stopping loses only the files being read.
pub async fn index(engine: &Engine, console: Console) -> Result<()> {
    let bar = progress_bar();
    let report = |indexing| {
        let (progress, message) = match indexing {
            Indexing::Reading { progress, .. } => (progress, "terminal-library-reading"),
            Indexing::Embedding { progress } => (progress, "terminal-library-embedding"),
        };
        bar.set_message(console.say(message, Value::Null));
        bar.set_length(progress.total);
        bar.set_position(progress.done);
    };
    let work = async {
        engine.library.read_changes(true, &report).await?;
        engine.library.embed_passages(&report).await
    };
    unless_interrupted(&bar, work).await
}

pub async fn all(library: &Collection) -> Result<Vec<LibraryDocument>> {
    Ok(library.list(Listing { limit: usize::MAX, ..Listing::default() }).await?.documents)
}

pub fn document_json(console: Console, document: &LibraryDocument) -> Value {
    let LibraryDocument { id, path, title, author, published, doi, pages, problem, work, .. } = document;
    let mut line = json!({ "id": id, "path": path, "title": title, "author": author, "published": published, "doi": doi, "pages": pages, "work": work });
    problem.iter().for_each(|problem| line["error"] = json!(console.language.explain(problem)));
    line
}

/// Ends `lines` with the counts, and each file that could not be read with its reason.
fn summary(console: Console, documents: &[LibraryDocument], mut report: Value, mut lines: Vec<String>) -> Exit {
    let unread: Vec<_> = documents.iter().filter_map(|document| Some((document, document.problem.as_ref()?))).collect();
    report["documents"] = json!(documents.len() - unread.len());
    report["unread"] = unread.iter().map(|(document, _)| document_json(console, document)).collect();
    lines.push(console.say("terminal-library-counts", json!({ "count": report["documents"], "unread": unread.len() })));
    for (document, problem) in unread {
        let words = console.language.explain(problem);
        lines.push(format!("✗ {}\n  {} {}", document.path, words.message, words.hint));
    }
    console.result(&report, &lines.join("\n"))
}
