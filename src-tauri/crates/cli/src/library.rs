//! `library`.

use std::path::Path;

use footnote_engine::Engine;
use footnote_protocol::library::{Indexing, LibraryDocument, Listing};
use footnote_protocol::{LibraryProblem, Problem, Result};
use serde_json::{Value, json};

use crate::args::Library;
use crate::console::{Console, Exit};
use crate::setup::{progress_bar, unless_interrupted};

pub async fn library(engine: &Engine, console: Console, action: Library) -> Result<Exit> {
    match action {
        Library::Add { paths } => {
            let mut roots = Vec::new();
            for path in paths {
                roots.push(engine.library.add(&path).await?);
            }
            index(engine, console).await?;
            let mut documents = all(engine).await?;
            documents.retain(|document| roots.iter().any(|root| Path::new(&document.path).starts_with(root)));
            Ok(summary(console, &documents, json!({ "ok": true, "paths": roots }), Vec::new()))
        }
        Library::List => {
            let is_whole = engine.library.catch_up().await?;
            if !is_whole {
                console.aside(&format!("{}…", console.say("terminal-library-reading", Value::Null)));
            }
            let (roots, documents) = (engine.library.view().await?.roots, all(engine).await?);
            if roots.is_empty() && !console.json {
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
            let files: Value = documents.iter().map(|document| document_json(console, document)).collect();
            Ok(summary(console, &documents, json!({ "roots": roots, "files": files, "is_whole": is_whole }), lines))
        }
        Library::Remove { path } => {
            let count = engine.library.remove(&path).await?;
            let text = console.say("terminal-library-removed", json!({ "count": count }));
            Ok(console.result(&json!({ "ok": true, "path": path, "removed": count }), &text))
        }
    }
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

async fn all(engine: &Engine) -> Result<Vec<LibraryDocument>> {
    Ok(engine.library.list(Listing { limit: usize::MAX, ..Listing::default() }).await?.documents)
}

fn document_json(console: Console, document: &LibraryDocument) -> Value {
    let LibraryDocument { id, path, title, author, published, doi, pages, problem } = document;
    let mut line = json!({ "id": id, "path": path, "title": title, "author": author, "published": published, "doi": doi, "pages": pages });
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
