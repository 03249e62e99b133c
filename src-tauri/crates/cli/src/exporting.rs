//! `export` and `import`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use footnote_engine::{Engine, Export, Import, Imported, Landing, LeftOut};
use footnote_protocol::record::ItemId;
use footnote_protocol::window::{ExportChoices, ExportFormat};
use footnote_protocol::{FileProblem, Problem, Result, StoreProblem};
use serde_json::{Value, json};

use crate::console::{Console, Exit};

#[derive(Args)]
pub struct ExportArgs {
    #[arg(value_name = "ID", required_unless_present = "all")]
    session: Option<String>,
    /// Back up every session. With -o FILE.zip the backup is complete, at any size
    #[arg(long, conflicts_with_all = ["session", "turn"])]
    all: bool,
    /// Only this answer or report, counting from 1
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// A document to send: no marks, quoted passages, appendix or working tables
    #[arg(long, conflicts_with = "all")]
    clean: bool,
    /// The citation style: apa, chicago, mla, ieee, vancouver, gb-t-7714, or a CSL file
    #[arg(long, value_name = "NAME|FILE.csl", conflicts_with = "all")]
    style: Option<String>,
    /// [default: by the file's extension, or else md]
    #[arg(long)]
    format: Option<Format>,
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Md,
    Html,
    Docx,
    Pdf,
    Bib,
    Ris,
    Json,
}

impl From<Format> for ExportFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Md => Self::Md,
            Format::Html => Self::Html,
            Format::Docx => Self::Docx,
            Format::Pdf => Self::Pdf,
            Format::Bib => Self::Bib,
            Format::Ris => Self::Ris,
            Format::Json => Self::Json,
        }
    }
}

pub fn require_free(path: &Path, force: bool) -> Result<()> {
    if !force && path.symlink_metadata().is_ok() {
        return Err(FileProblem::Exists { path: path.display().to_string() }.into());
    }
    Ok(())
}

pub async fn export(engine: &Engine, console: Console, arguments: ExportArgs) -> Result<Exit> {
    let output = arguments.output.as_deref();
    output.map_or(Ok(()), |path| require_free(path, arguments.force))?;
    let is_zip = |path: &&Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    match output.filter(is_zip).filter(|_| arguments.format.is_none()) {
        Some(target) if arguments.all => return back_up(engine, console, target).await,
        Some(_) => return Err(Problem::Usage { detail: "a zip file holds every session: use --all".into() }),
        None => {}
    }
    let export = make(engine, console, &arguments).await?;
    let ExportArgs { session, output, clean, .. } = arguments;
    let marked = export.marked;
    if clean {
        console.aside(&console.say("export-marked", json!({ "count": marked })));
    }
    for name in &export.left_out {
        console.aside(&console.say("export-left-out", json!({ "name": name })));
    }
    let Some(output) = output else {
        let text = String::from_utf8_lossy(&export.bytes);
        if console.json {
            console.json_line(&json!({ "ok": true, "session": session, "text": text, "marked": marked }));
        } else {
            console.verbatim(&text);
        }
        return Ok(Exit::Done);
    };
    let files: Vec<String> = export.save(&output)?.iter().map(|path| path.display().to_string()).collect();
    let lines: Vec<String> =
        files.iter().map(|path| console.say("terminal-exported", json!({ "path": path }))).collect();
    Ok(console.result(&json!({ "ok": true, "session": session, "files": files, "marked": marked }), &lines.join("\n")))
}

async fn back_up(engine: &Engine, console: Console, target: &Path) -> Result<Exit> {
    let (left_out, path) = (engine.back_up(target).await?, target.display().to_string());
    let text = console.say("terminal-exported", json!({ "path": path }));
    Ok(conclude(console, json!({ "session": null, "files": [path] }), &text, &left_out))
}

/// Prints what was done and what was left out. Anything that was left out makes the command fail.
pub fn conclude(console: Console, mut result: Value, text: &str, left_out: &[LeftOut]) -> Exit {
    let explained = |one: &LeftOut| console.language.explain(&one.problem);
    result["ok"] = left_out.is_empty().into();
    if let Some(first) = left_out.first() {
        result["error"] = json!(explained(first));
        result["left_out"] = left_out.iter().map(|one| json!({ "name": one.name, "error": explained(one) })).collect();
    }
    console.result(&result, text);
    for one in left_out {
        console.aside(&console.say("backup-left-out", json!({ "name": one.name, "cause": explained(one).message })));
    }
    if left_out.is_empty() { Exit::Done } else { Exit::Failed }
}

async fn make(engine: &Engine, console: Console, arguments: &ExportArgs) -> Result<Export> {
    let output = arguments.output.as_deref();
    let Some(session) = &arguments.session else {
        return match arguments.format {
            None | Some(Format::Json) => engine.export_all().await,
            Some(_) => Err(Problem::Usage { detail: "--all writes only --format json".into() }),
        };
    };
    let by_extension = || Format::from_str(output?.extension()?.to_str()?, true).ok();
    let format = arguments.format.or_else(by_extension).unwrap_or(Format::Md);
    if output.is_none() && matches!(format, Format::Docx | Format::Pdf) {
        return Err(Problem::Usage { detail: console.say("export-needs-file", Value::Null) });
    }
    let turn = arguments.turn.map(|number| turn_id(engine, session, number)).transpose()?;
    if format == Format::Json && (arguments.clean || arguments.style.is_some()) {
        return Err(Problem::Usage { detail: console.say("export-json-is-whole", Value::Null) });
    }
    let choices = ExportChoices { turn, clean: arguments.clean, style: arguments.style.clone() };
    engine.export(session, format.into(), choices, output).await
}

pub fn turn_id(engine: &Engine, session: &str, number: usize) -> Result<ItemId> {
    let turns = engine.sessions.open(session)?.turns;
    let turn = number.checked_sub(1).and_then(|position| turns.get(position));
    turn.map(|turn| turn.id).ok_or(StoreProblem::NoSuchTurn { turns: turns.len() }.into())
}

pub async fn import(engine: &Engine, console: Console, file: &Path) -> Result<Exit> {
    let Import { sessions, left_out, took_setup, projects } = engine.import(file).await?;
    let lines = sessions.iter().map(|Imported { session, title, landing, corrected }| {
        let message = match landing {
            Landing::Restored => "import-restored",
            Landing::Present => "import-present",
            Landing::Continued => "import-continued",
            Landing::Copied => "import-copied",
        };
        let note =
            (*corrected > 0).then(|| format!("\n  {}", console.say("import-corrected", json!({ "count": corrected }))));
        console.say(message, json!({ "session": session, "title": title })) + &note.unwrap_or_default()
    });
    let setup = took_setup.map(|took| console.say(if took { "import-setup" } else { "import-no-setup" }, Value::Null));
    let text = lines
        .chain(projects.iter().map(|name| console.say("import-project", json!({ "name": name }))))
        .chain(setup)
        .reduce(|all, line| all + "\n" + &line)
        .unwrap_or_else(|| console.say("terminal-no-sessions", Value::Null));
    let first = sessions.first().map(|first| &first.session);
    Ok(conclude(console, json!({ "session": first, "sessions": sessions }), &text, &left_out))
}
