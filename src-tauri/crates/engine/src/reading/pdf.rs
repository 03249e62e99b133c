//! Reads a PDF in a process of its own, so that a bad file costs only itself.
//!
//! The child gets a line of JSON and then the file on its standard input, and prints the result as JSON.

use std::io::{self, BufRead, Read};
use std::process::Stdio;
use std::time::{Duration, Instant};

use footnote_process::OwnExecutable;
use footnote_protocol::{Problem, Result};
use footnote_reader::Document;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;

pub const JOB: &str = "read-pdf";
const DEADLINE: Duration = Duration::from_secs(120);
const MEMORY_MEGABYTES: usize = 2048;
const TEXT_MEGABYTES: usize = 50;
const OUT_OF_TIME: i32 = 3;
const OUT_OF_MEMORY: i32 = 4;

#[derive(Serialize, Deserialize)]
struct Order {
    name: String,
    password: Option<String>,
}

/// Dropping the future kills the child.
pub async fn read(own: &OwnExecutable, bytes: &[u8], name: &str, password: Option<&str>) -> Result<Document> {
    let order = serde_json::json!(Order { name: name.into(), password: password.map(Into::into) });
    let finished = async {
        let mut child = own.command(JOB).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        if let Some(mut input) = child.stdin.take() {
            input.write_all(format!("{order}\n").as_bytes()).await?;
            input.write_all(bytes).await?;
        }
        child.wait_with_output().await
    };
    let output = finished.await.map_err(|error| Problem::Internal { detail: error.to_string() })?;
    let broken = |detail: String| Problem::PdfBroken { name: name.into(), detail };
    match output.status.code() {
        Some(OUT_OF_TIME) => Err(Problem::TooSlowToRead { name: name.into() }),
        Some(OUT_OF_MEMORY) => Err(broken(format!("it needs more than {MEMORY_MEGABYTES} MB of memory"))),
        _ => serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| Err(broken(format!("the reader crashed ({})", output.status)))),
    }
}

/// The child's side. Returns the status to exit with.
pub fn serve() -> i32 {
    std::thread::spawn(keep_within_limits);
    let served = || {
        let (mut input, mut line, mut bytes) = (io::stdin().lock(), String::new(), Vec::new());
        input.read_line(&mut line)?;
        input.read_to_end(&mut bytes)?;
        let Order { name, password } = serde_json::from_str(&line)?;
        let document = footnote_reader::read_pdf(bytes, &name, password.as_deref()).and_then(|document| {
            let is_small = document.text.len() <= TEXT_MEGABYTES << 20;
            is_small.then_some(document).ok_or(Problem::TooLarge { name, megabytes: TEXT_MEGABYTES })
        });
        io::Write::write_all(&mut io::stdout(), format!("{}\n", serde_json::json!(document)).as_bytes())
    };
    i32::from(served().is_err())
}

/// The child watches itself, so that the limits hold even if its parent is killed.
fn keep_within_limits() {
    let began = Instant::now();
    while began.elapsed() < DEADLINE {
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem >> 20 > MEMORY_MEGABYTES) {
            std::process::exit(OUT_OF_MEMORY);
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    std::process::exit(OUT_OF_TIME)
}
