//! The JSON file that holds one session or all, and its limits. What could not be read back is never written.

use std::path::Path;

use footnote_protocol::record::{Archive, Backup};
use footnote_protocol::{ArchiveProblem, FileProblem, Problem, Result, abridged};
use footnote_services::documents::read_bytes;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::file::{Export, LeftOut};
use super::mentions::make_portable;

pub const SESSION_FORMAT: &str = "footnote-session";
pub const BACKUP_FORMAT: &str = "footnote-backup";
pub const VERSION: u32 = 1;
pub const MEGABYTES: usize = 1000;
/// Two bytes of JSON can make a value that takes seventy in memory.
const VALUES: usize = 30_000_000;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Deserialize)]
struct Header {
    format: String,
    #[serde(default)]
    version: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Named {
    session: Option<String>,
    title: String,
}

/// Whether the file says that it is an export or a backup. A damaged one does too.
pub fn is_archive(path: &Path) -> bool {
    let Ok(bytes) = read_bytes(path, MEGABYTES) else { return false };
    let bytes = unmarked(&bytes);
    let opening: String = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).split_whitespace().collect();
    opening.starts_with(r#"{"format":"footnote-"#)
        || serde_json::from_slice(bytes).is_ok_and(|Header { format, .. }| format.starts_with("footnote-"))
}

/// Only the form is checked here. Each session is read by itself, so that a bad one does not block the rest.
pub fn read(path: &Path) -> Result<Vec<Result<Archive, LeftOut>>> {
    let bytes = read_bytes(path, MEGABYTES)?;
    let bytes = unmarked(&bytes);
    check_size(bytes, &path.display().to_string())?;
    let malformed = |error: serde_json::Error| invalid(path, &error.to_string());
    let header: Header = serde_json::from_slice(bytes).map_err(malformed)?;
    let sessions = match &*header.format {
        SESSION_FORMAT | BACKUP_FORMAT if header.version > VERSION.into() => return Err(newer(path)),
        SESSION_FORMAT => vec![bytes],
        BACKUP_FORMAT => {
            let backup: Backup<&RawValue> = serde_json::from_slice(bytes).map_err(malformed)?;
            backup.sessions.into_iter().map(|session| session.get().as_bytes()).collect()
        }
        other => return Err(invalid(path, &format!("its format is “{other}”"))),
    };
    let each = (1..).zip(sessions).map(|(number, bytes): (usize, _)| {
        parse(bytes, path).map_err(|problem| {
            let Named { session, title } = serde_json::from_slice(bytes).unwrap_or_default();
            LeftOut { name: name_of(&session.unwrap_or(number.to_string()), &title), problem }
        })
    });
    Ok(each.collect())
}

/// Reads one session. Its paths are made portable, which those of an older export may not be.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Archive> {
    let mut archive: Archive = serde_json::from_slice(bytes).map_err(|error| invalid(path, &error.to_string()))?;
    make_portable(&mut archive);
    if archive.version > VERSION { Err(newer(path)) } else { Ok(archive) }
}

/// Returns what a session is called when it is left out.
pub fn name_of(session: &str, title: &str) -> String {
    format!("{} ({})", abridged(title, 100), abridged(session, 40))
}

pub fn newer(path: &Path) -> Problem {
    ArchiveProblem::Newer { path: path.display().to_string() }.into()
}

pub fn invalid(path: &Path, detail: &str) -> Problem {
    ArchiveProblem::Invalid { path: path.display().to_string(), detail: abridged(detail, 300) }.into()
}

pub fn of_one(archive: Archive) -> Result<Export> {
    Ok(Export { bytes: written(&archive, &archive.session)?, left_out: archive.left_out, ..Export::default() })
}

pub fn of_all(sessions: Vec<Archive>) -> Result<Export> {
    let left_out =
        sessions.iter().flat_map(|one| one.left_out.iter().map(|name| format!("{}/{name}", one.session))).collect();
    let backup = Backup { format: BACKUP_FORMAT.into(), version: VERSION, sessions };
    Ok(Export { bytes: written(&backup, BACKUP_FORMAT)?, left_out, ..Export::default() })
}

fn written(record: &impl Serialize, name: &str) -> Result<Vec<u8>> {
    let mut bytes =
        serde_json::to_vec_pretty(record).map_err(|error| Problem::Internal { detail: error.to_string() })?;
    bytes.push(b'\n');
    check_size(&bytes, name)?;
    Ok(bytes)
}

fn unmarked(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

pub fn check_size(json: &[u8], name: &str) -> Result<()> {
    if json.len() > MEGABYTES << 20 || json.len() > VALUES && count_values(json) > VALUES {
        return Err(FileProblem::TooLarge { name: name.into(), megabytes: MEGABYTES }.into());
    }
    Ok(())
}

/// Counts the values without building any. The count may be too high, but never too low.
fn count_values(json: &[u8]) -> usize {
    let (mut count, mut is_in_string, mut is_escaped) = (1, false, false);
    for byte in json {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_inside_strings_are_no_values() {
        assert_eq!(count_values(br#"[1, "a,\",[", {"b\\": [2, 3]}]"#), 7);
    }
}
