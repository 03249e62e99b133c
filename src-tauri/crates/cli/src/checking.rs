//! `check`.

use std::path::Path;

use footnote_engine::{CheckedClaim, CheckedClaims, Engine, RecheckedClaim, is_archive};
use footnote_protocol::{Result, SentenceCheck};
use serde_json::json;

use crate::console::{Console, Exit};
use crate::report::{sentence_json, sentence_text};

pub async fn check(engine: &Engine, console: Console, file: &Path, model: Option<&str>) -> Result<Exit> {
    if is_archive(file) { check_archive(console, file).await } else { check_claims(engine, console, file, model).await }
}

/// No verdict is a failure; only an altered snapshot is.
async fn check_archive(console: Console, file: &Path) -> Result<Exit> {
    let (claims, alterations) = footnote_engine::check_archive(file).await?;
    for RecheckedClaim { id, check, recorded } in claims {
        let mut text = format!("{id}\n{}", sentence_text(console, &check, false).trim_end());
        let mut line = sentence_json(&check);
        (line["id"], line["recorded"]) = (id.into(), json!(recorded));
        if let Some(verdict) = recorded.filter(|verdict| *verdict != check.verdict) {
            let verdict = console.language.verdict(&SentenceCheck { verdict, flags: Vec::new(), aside: None, ..check });
            text += &format!("\n  {}", console.say("export-recorded-verdict", json!({ "verdict": verdict })));
        }
        console.result(&line, &text);
    }
    Ok(alterations.iter().fold(Exit::Done, |_, problem| console.fail(problem)))
}

/// No verdict is a failure; only a line that is no claim is.
async fn check_claims(engine: &Engine, console: Console, file: &Path, model: Option<&str>) -> Result<Exit> {
    let CheckedClaims { claims, troubles, .. } =
        footnote_engine::check_claims(&engine.turns.reader(model)?, file).await?;
    let mut exit = Exit::Done;
    for CheckedClaim { id, check } in claims {
        match check {
            Ok(sentence) => {
                let mut line = sentence_json(&sentence);
                let text = format!(
                    "{}\n{}",
                    id.as_str().map_or(id.to_string(), Into::into),
                    sentence_text(console, &sentence, false)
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
    troubles.iter().for_each(|problem| console.complain(problem));
    Ok(exit)
}
