//! Everything that is printed goes through here. A closed pipe is no error, and no page or model can steer the terminal.

use std::io::{IsTerminal, Write, stderr, stdin, stdout};

use footnote_protocol::{JobProblem, Language, Problem};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Stopped = 130,
}

#[derive(Clone, Copy)]
pub struct Console {
    pub language: Language,
    pub json: bool,
    pub verbose: bool,
}

impl Console {
    pub fn say(self, id: &str, params: Value) -> String {
        self.language.say(id, &params)
    }

    /// Part of a line on standard output.
    pub fn write(self, text: &str) {
        let _ = stdout().write_all(printable(text).as_bytes()).and_then(|()| stdout().flush());
    }

    /// A file's contents. A pipe gets them unchanged, since a hash may depend on every character.
    pub fn verbatim(self, text: &str) {
        if stdout().is_terminal() {
            self.write(text);
        } else {
            let _ = stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush());
        }
    }

    pub fn line(self, text: &str) {
        self.write(&format!("{text}\n"));
    }

    /// A line on standard error.
    pub fn aside(self, text: &str) {
        let _ = writeln!(stderr(), "{}", printable(text));
    }

    pub fn json_line(self, value: &impl Serialize) {
        let _ = writeln!(stdout(), "{}", serde_json::to_string(value).unwrap_or_default());
    }

    /// One of the two, by `--json`.
    pub fn result(self, value: &impl Serialize, text: &str) -> Exit {
        if self.json {
            self.json_line(value)
        } else {
            self.line(text)
        }
        Exit::Done
    }

    /// No, if there is no terminal to ask in.
    pub async fn confirm(self, question: &str) -> bool {
        self.prompt(&self.say("terminal-approve", json!({ "question": question })))
            .await
            .is_some_and(|reply| is_yes(&reply))
    }

    /// The reply in lower case, if there is a terminal to ask in.
    pub async fn prompt(self, question: &str) -> Option<String> {
        if self.can_ask() { self.read_line(question).await.map(|line| line.to_lowercase()) } else { None }
    }

    pub fn can_ask(self) -> bool {
        stdin().is_terminal() && stderr().is_terminal()
    }

    /// None at Ctrl-C or the end of the input.
    pub async fn read_line(self, question: &str) -> Option<String> {
        self.aside(question);
        tokio::select! {
            line = tokio::task::spawn_blocking(|| stdin().lines().next()) => {
                Some(line.ok()??.ok()?.trim().into())
            }
            _ = tokio::signal::ctrl_c() => None,
        }
    }

    pub fn complain(self, problem: &Problem) {
        let words = self.language.explain(problem);
        let (error, hint) = (self.say("terminal-error", Value::Null), self.say("terminal-hint", Value::Null));
        self.aside(&format!("{error}: {}\n{hint}: {}", words.message, words.hint));
    }

    /// For a command that has no result to carry its error.
    pub fn fail(self, problem: &Problem) -> Exit {
        if self.json {
            self.json_line(&json!({ "ok": false, "status": "failed", "error": self.language.explain(problem) }));
        } else {
            self.complain(problem);
        }
        match problem {
            Problem::Usage { .. } | Problem::Job(JobProblem::EmptyQuestion) => Exit::Usage,
            Problem::Stopped => Exit::Stopped,
            _ => Exit::Failed,
        }
    }
}

pub fn is_yes(reply: &str) -> bool {
    ["y", "yes", "是"].contains(&reply)
}

pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}
