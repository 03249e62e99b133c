//! `check`, and `setup checker`.

use std::path::Path;

use footnote_engine::{CheckedClaim, Engine};
use footnote_protocol::parts::Progress;
use footnote_protocol::{Problem, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::console::{Console, Exit};
use crate::report::{sentence_json, sentence_text};

/// No verdict is a failure; only a line that is no claim is.
pub async fn check(engine: &Engine, console: Console, file: &Path) -> Result<Exit> {
    let (claims, trouble) = engine.check_claims(file).await?;
    let mut exit = Exit::Done;
    for CheckedClaim { id, check } in claims {
        match check {
            Ok(sentence) => {
                let mut line = sentence_json(&sentence);
                let text = format!(
                    "{}\n{}",
                    id.as_str().map_or(id.to_string(), Into::into),
                    sentence_text(console, &sentence)
                );
                line["id"] = id;
                console.result(&line, &text);
            }
            Err(problem) if console.json => {
                console.json_line(&json!({ "id": id, "error": console.language.explain(&problem) }));
                exit = Exit::Failed;
            }
            Err(problem) => exit = console.fail(&problem),
        }
    }
    trouble.inspect(|problem| console.complain(problem));
    Ok(exit)
}

pub async fn setup(engine: &Engine, console: Console, yes: bool, remove: bool) -> Result<Exit> {
    let finished = |id| {
        console.result(&json!({ "ok": true, "part": "checker", "installed": !remove }), &console.say(id, Value::Null))
    };
    if remove {
        return engine.remove_checker().map(|()| finished("terminal-checker-removed"));
    }
    let Progress { done, total } = engine.checker_progress();
    let megabytes = ((total - done) / 1_000_000).max(1);
    let question = console.say(
        "terminal-download",
        json!({ "megabytes": megabytes, "path": engine.checker_folder().display().to_string() }),
    );
    if done < total && !yes && !console.confirm(&question).await {
        return Err(Problem::DownloadNotConfirmed { megabytes });
    }
    let style =
        ProgressStyle::with_template("{bar:40} {decimal_bytes} / {decimal_total_bytes}").expect("a valid template");
    let bar = ProgressBar::new(total).with_style(style);
    let report = |progress: Progress| bar.set_position(progress.done);
    let downloaded = tokio::select! {
        downloaded = engine.setup_checker(&report) => downloaded,
        _ = tokio::signal::ctrl_c() => Err(Problem::Stopped),
    };
    bar.finish_and_clear();
    downloaded.map(|()| finished("terminal-checker-installed"))
}
