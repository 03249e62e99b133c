//! Everything that is printed goes through here. A closed pipe is no error, and no page or model can steer the terminal.

use std::io::{self, IsTerminal, Write, stderr, stdin, stdout};
use std::sync::OnceLock;

use footnote_protocol::{JobProblem, Language, Problem};
use serde::Serialize;
use serde_json::{Value, json};

/// The first failure to write to standard output, such as a full disk.
static UNWRITTEN: OnceLock<io::Error> = OnceLock::new();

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
        print(&printable(text));
    }

    /// A file's contents. A pipe gets them unchanged, since a hash may depend on every character.
    pub fn verbatim(self, text: &str) {
        if stdout().is_terminal() {
            self.write(text);
        } else {
            print(text);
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
        print(&(serde_json::to_string(value).unwrap_or_default() + "\n"));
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

    /// A command whose output was not written has failed, whatever else it did.
    pub fn conclude(self, exit: Exit) -> Exit {
        let Some(error) = UNWRITTEN.get() else { return exit };
        self.complain(&Problem::unwritable(self.say("terminal-output", Value::Null).as_ref(), error));
        Exit::Failed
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

fn print(text: &str) {
    note_written(stdout().write_all(text.as_bytes()));
}

pub fn note_written(written: io::Result<()>) {
    if let Err(error) = written.and_then(|()| stdout().flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        UNWRITTEN.get_or_init(|| error);
    }
}

pub fn is_yes(reply: &str) -> bool {
    ["y", "yes", "是"].contains(&reply)
}

pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}
