//! `check`.

use std::path::Path;

use footnote_engine::{CheckedClaim, Engine};
use footnote_protocol::Result;
use serde_json::json;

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
