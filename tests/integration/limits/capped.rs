//! The command with little memory, and the files that it is tried on.

use std::io::{Cursor, Write};
use std::process::Stdio;

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::*;

/// Less than most of these inputs would take if they were read.
const MEGABYTES: usize = 400;
pub const FACT: &str = "The sluice gate was rebuilt in oak in 1911.";

pub async fn capped(app: &App, args: &[&str]) -> Ran {
    within(MEGABYTES, app, args).await
}

/// A process that asks for more is ended, and so prints no JSON. Each child has the same cap.
pub async fn within(megabytes: usize, app: &App, args: &[&str]) -> Ran {
    let mut command = tokio::process::Command::new("sh");
    command.arg("-c").arg(format!(r#"ulimit -c 0 && ulimit -d {} && exec "$0" --json "$@""#, megabytes << 10));
    command.arg(program("footnote")).args(args).env_clear().envs(&app.env).current_dir(app.path(""));
    command.kill_on_drop(true).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ran::of(command.spawn().unwrap()).await
}

/// Attaches each file, and then a sound one that must still answer the question. Each comes with the code of the reason
/// for which it is not read.
pub async fn check_unread(files: &[(&str, Vec<u8>, &str)]) {
    let model = Model::start([say("The sluice gate was rebuilt in oak in 1911 [1].")]).await;
    let (app, mut args) = (App::with_model(&model), vec!["ask", "When was the sluice gate rebuilt?"]);
    for (name, bytes, _) in files {
        app.file(name, bytes);
        args.extend(["--attach", name]);
    }
    app.file("gate.pdf", pdf(&[FACT]));
    let turn = capped(&app, &[&args[..], &["--attach", "gate.pdf"]].concat()).await.json();
    assert_eq!(turn["sentences"][0]["verdict"], "supported", "{turn}");

    let export = app.json(&["export", turn["session"].as_str().unwrap(), "--format", "json"]).await;
    let record: Value = serde_json::from_str(export["text"].as_str().unwrap()).unwrap();
    let causes = record["items"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|item| item["activity"]["params"]["cause"]["code"].as_str());
    let expected = Vec::from_iter(files.iter().map(|(name, _, code)| (*name, *code)));
    assert_eq!(Vec::from_iter(expected.iter().map(|(name, _)| *name).zip(causes)), expected);
}

pub fn zip(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in parts {
        archive.start_file(*path, stored).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
