//! Takes a deleted session out of the log, whose lines hold its queries and addresses.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use footnote_protocol::{Problem, Result};
use footnote_store::Home;

pub fn blank_log_lines(home: &Home, session: &str) -> Result<()> {
    let mark = format!("session={session:?}");
    for file in home.logs().read_dir().into_iter().flatten().flatten() {
        let path = file.path();
        blank_lines(&path, &mark).map_err(|error| Problem::unwritable(&path, &error))?;
    }
    Ok(())
}

/// The lines are overwritten in place, since another process may be appending to the file.
fn blank_lines(path: &Path, mark: &str) -> io::Result<()> {
    let log = std::fs::read(path)?;
    let mut file = File::options().write(true).open(path)?;
    let mut start = 0;
    for line in log.split(|&byte| byte == b'\n') {
        if String::from_utf8_lossy(line).contains(mark) {
            file.seek(SeekFrom::Start(start))?;
            file.write_all(&vec![b' '; line.len()])?;
        }
        start += line.len() as u64 + 1;
    }
    Ok(())
}
