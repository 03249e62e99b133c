//! Writing that survives a crash, a full disk and a power cut, and who may read what is written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use footnote_protocol::{Problem, Result};
use jiff::Timestamp;

/// File systems keep a file's time less exactly than the clock does.
pub(crate) const FILE_TIME_SLACK: Duration = Duration::from_secs(2);

pub(crate) fn file_time(time: Timestamp) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(time.min(Timestamp::now()).as_millisecond().max(0) as u64)
}

/// Writes a file so that a crash or a full disk leaves the old one or the new one, never half of either.
pub fn write_whole(path: &Path, mut contents: impl Read) -> Result<()> {
    write_whole_with(path, |file| io::copy(&mut contents, file).map(drop).map_err(|e| Problem::unwritable(path, &e)))
}

/// The same, where `fill` writes the contents. It may also read them back.
pub fn write_whole_with<T>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let unwritable = |error| Problem::unwritable(path, &error);
    let old = fs::metadata(path).ok();
    // A device or a pipe must not be replaced by a file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut File::options().write(true).open(path).map_err(unwritable)?);
    }
    // Through a link, the file that it leads to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(unwritable)?;
    let folder = target.parent().unwrap_or(&target);
    // Made as any other file is, the draft gets the user's usual mode.
    let create = |draft: &Path| File::options().read(true).write(true).create_new(true).open(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create).map_err(unwritable)?;
    if let Some(old) = old {
        // Some file systems have no modes.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let value = fill(draft.as_file_mut())?;
    draft.as_file().sync_all().and_then(|()| Ok(draft.persist(&target)?)).map_err(unwritable)?;
    sync_folder(folder);
    Ok(value)
}

pub(crate) fn sync_file(path: &Path) -> io::Result<()> {
    File::options().read(true).write(cfg!(windows)).open(path)?.sync_all()
}

/// Makes the names in it last. Windows and some file systems do that themselves, and refuse to be asked.
pub(crate) fn sync_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

/// Takes every right from other accounts. On Windows the profile folder already sees to that.
pub(crate) fn keep_private(_path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;

        /// It marks a folder that all accounts share, such as /tmp.
        const STICKY: u32 = 0o1000;
        let mode = fs::metadata(_path).map_or(0, |found| found.permissions().mode());
        if mode & 0o077 != 0 && mode & STICKY == 0 {
            let _ = fs::set_permissions(_path, fs::Permissions::from_mode(mode & !0o077));
        }
    }
}
