//! The commands that run no turn.

use std::io::{IsTerminal, Read, stdin};

use clap::CommandFactory;
use clap_complete::Shell;
use footnote_engine::Engine;
use footnote_protocol::doctor::Health;
use footnote_protocol::{Result, StoreProblem};
use serde_json::{Value, json};

use crate::args::{Cli, Key};
use crate::console::{Console, Exit};

pub async fn tools(engine: &Engine, console: Console) -> Result<Exit> {
    let tools = engine.turns.tools().await?;
    let described = tools.iter().map(|tool| {
        let arguments = tool.schema["properties"].as_object().into_iter().flatten().map(|(name, property)| {
            let is_required =
                tool.schema["required"].as_array().is_some_and(|required| required.contains(&json!(name)));
            let meaning = property["description"].as_str().or(property["type"].as_str()).unwrap_or_default();
            format!("\n  {name}{}: {meaning}", if is_required { "" } else { "?" })
        });
        format!("{}\n  {}{}", tool.name, tool.description, arguments.collect::<String>())
    });
    Ok(console.result(&tools, &described.collect::<Vec<_>>().join("\n\n")))
}

/// One input that fails does not keep the rest from being read.
pub async fn read(engine: &Engine, console: Console, inputs: &[String], password: Option<&str>) -> Exit {
    let mut exit = Exit::Done;
    for input in inputs {
        match engine.read(input, password).await {
            Ok(document) => {
                let heading = if inputs.len() > 1 { format!("==> {input} <==\n") } else { String::new() };
                let line = json!({ "input": input, "title": document.title, "text": document.text });
                console.result(&line, &(heading + &document.text));
            }
            Err(problem) if console.json => {
                console.json_line(
                    &json!({ "input": input, "title": "", "text": "", "error": console.language.explain(&problem) }),
                );
                exit = Exit::Failed;
            }
            Err(problem) => exit = console.fail(&problem),
        }
    }
    exit
}

pub async fn key(engine: &Engine, console: Console, action: Key) -> Result<Exit> {
    let (name, message) = match action {
        Key::Set { name } => {
            if !engine.config.set_key(&name, &read_key(console, &name).map_err(|_| StoreProblem::KeyMalformed)?).await?
            {
                console.aside(&console.say("terminal-key-unbound", json!({ "name": name })));
            }
            (name, "terminal-key-saved")
        }
        Key::Delete { name } => {
            engine.config.delete_key(&name).await?;
            (name, "terminal-key-deleted")
        }
    };
    Ok(console.result(&json!({ "ok": true, "name": name }), &console.say(message, json!({ "name": name }))))
}

fn read_key(console: Console, name: &str) -> std::io::Result<String> {
    if stdin().is_terminal() {
        return rpassword::prompt_password(console.say("terminal-key-prompt", json!({ "name": name })) + " ");
    }
    std::io::read_to_string(stdin().take(1 << 16))
}

/// Fails only for what is set up and broken, not for what is optional and absent.
pub async fn doctor(engine: &Engine, console: Console) -> Exit {
    let findings = engine.doctor(console.language, |_| {}).await;
    let lines = findings.iter().map(|finding| {
        let sign = match finding.health {
            Health::Ok => '✓',
            Health::Absent => '-',
            Health::Broken => '✗',
        };
        let hint = finding.hint.as_ref().map(|hint| format!("\n  {hint}")).unwrap_or_default();
        format!("{sign} {}: {}{hint}", console.say(&format!("doctor-{}", finding.part), Value::Null), finding.message)
    });
    let broken = findings.iter().find(|finding| finding.health == Health::Broken);
    let mut report = json!({ "ok": broken.is_none(), "checks": findings });
    if let Some(first) = broken {
        report["error"] = json!({ "code": first.code, "message": first.message, "hint": first.hint });
    }
    console.result(&report, &lines.collect::<Vec<_>>().join("\n"));
    if broken.is_some() { Exit::Failed } else { Exit::Done }
}

pub fn completions(console: Console, shell: Shell) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "footnote", &mut script);
    console.verbatim(&String::from_utf8_lossy(&script));
    Exit::Done
}
