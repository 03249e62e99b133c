//! `check`, of a draft.

use std::io::Read;
use std::path::{Path, PathBuf};

use footnote_engine::Engine;
use footnote_protocol::record::Job;
use footnote_protocol::window::Ask;
use footnote_protocol::{Result, SentenceCheck, Verdict};
use serde_json::json;

use crate::args::{AnswerArgs, TurnArgs};
use crate::asking::{exit, request, run_turn};
use crate::console::{Console, Exit};
use crate::plan::Wishes;
use crate::progress::Finished;
use crate::report::{references, sentence_json, sentence_text};

/// Anything but JSON. In doubt it is not, since a draft's sentences go to search engines.
pub fn is_draft(file: &Path) -> bool {
    let mut opening = Vec::new();
    let is_read = std::fs::File::open(file).and_then(|file| file.take(4096).read_to_end(&mut opening)).is_ok();
    let is_named_json = file.extension().is_some_and(|ending| ending.to_string_lossy().to_lowercase().contains("json"));
    let signs: Vec<u8> = opening.into_iter().filter(u8::is_ascii_graphic).take(3).collect();
    is_read && !is_named_json && !signs.starts_with(b"{\"") && !signs.starts_with(b"[{")
}

pub async fn check(engine: &Engine, console: Console, file: PathBuf, yes: bool, answer: AnswerArgs) -> Result<Exit> {
    let question = file.file_name().unwrap_or_default().to_string_lossy().into();
    let ask = Ask { question, job: Job::CheckDraft, attachments: vec![file], ..request(TurnArgs::default(), answer) };
    let Finished { session, turn, sources } = run_turn(engine, console, ask, yes, &Wishes::default()).await?;
    turn.error.clone().map_or(Ok(()), Err)?;
    for (sentence, id) in turn.sentences.iter().filter(|sentence| sentence.is_claim).zip(1..) {
        let (mut line, source) =
            (sentence_json(sentence), sources.iter().find(|source| sentence.sources.contains(&source.id)));
        (line["id"], line["session"], line["url"]) =
            (json!(id), json!(session), json!(source.and_then(|source| source.url.as_ref())));
        // Its writer owed no citation, so in words a claim that has none is one that was not found.
        let verdict = if sentence.verdict == Verdict::Uncited { Verdict::Unsupported } else { sentence.verdict };
        console.result(
            &line,
            &format!("\n{}", sentence_text(console, &SentenceCheck { verdict, ..sentence.clone() }, true)),
        );
    }
    if !console.json {
        console.write(&references(console, &turn, &sources));
        console.aside(&format!("\n{}", console.say("terminal-session", json!({ "session": session }))));
    }
    Ok(exit(&turn))
}
