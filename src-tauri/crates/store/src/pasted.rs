//! Pictures that were pasted into a question box. Each is a file until its question is sent or drops it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_protocol::{Problem, ReaderProblem, Result};

use crate::home::remove_folder;
use crate::{History, picture_type, write_whole};

/// The window saves its question a moment after the paste, and until then nothing names the file.
const UNNAMED_FOR: Duration = Duration::from_secs(60);

impl History {
    /// Returns a path that can be attached. `stem` is the file's name, without an ending.
    pub fn keep_pasted(&self, stem: &str, bytes: &[u8]) -> Result<PathBuf> {
        let ending =
            picture_type(bytes).and_then(|kind| kind.strip_prefix("image/")).filter(|kind| !kind.contains('+'));
        let ending = ending.ok_or(ReaderProblem::UnsupportedContent { name: stem.into(), kind: "binary".into() })?;
        let root = self.pasted_folder();
        let folder = fs::create_dir_all(&root).and_then(|()| tempfile::tempdir_in(&root));
        let folder = folder.map_err(|error| Problem::unwritable(&root, &error))?;
        let path = folder.path().join(format!("{stem}.{ending}"));
        write_whole(&path, bytes)?;
        let _ = folder.keep();
        Ok(path)
    }

    /// Removes the pasted pictures among `sent`, and those that no question box holds any more.
    pub fn clear_pasted(&self, sent: &[PathBuf]) -> Result<()> {
        let Ok(folders) = self.pasted_folder().read_dir() else { return Ok(()) };
        let waiting: Vec<PathBuf> = self.unsent()?.into_iter().flat_map(|unsent| unsent.attachments).collect();
        for folder in folders.flatten().map(|entry| entry.path()) {
            let holds_any = |paths: &[PathBuf]| paths.iter().any(|path| path.starts_with(&folder));
            if holds_any(sent) || !holds_any(&waiting) && !is_new(&folder) {
                remove_folder(&folder)?;
            }
        }
        Ok(())
    }

    fn pasted_folder(&self) -> PathBuf {
        self.home().path().join("pasted")
    }
}

fn is_new(folder: &Path) -> bool {
    let changed = folder.metadata().and_then(|metadata| metadata.modified());
    changed.is_ok_and(|time| time.elapsed().unwrap_or_default() < UNNAMED_FOR)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::time::SystemTime;

    use footnote_protocol::history::UnsentQuestion;

    use super::*;
    use crate::Home;

    #[test]
    fn a_pasted_picture_stays_only_while_a_question_waits_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::open(&Home::at(folder.path()).unwrap()).unwrap();
        let paths = [(); 4].map(|()| history.keep_pasted("Pasted", b"\x89PNG").unwrap());
        let [waiting, dropped, sent, _just_pasted] = paths.clone();
        for path in [&waiting, &dropped] {
            fs::File::open(path.parent().unwrap()).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        let unsent =
            UnsentQuestion { session: None, text: String::new(), attachments: vec![waiting], job: Default::default() };
        history.save_unsent(&unsent).unwrap();
        history.clear_pasted(&[sent]).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [true, false, false, true]);
        assert_eq!(history.keep_pasted("Pasted", b"<svg/>").unwrap_err().code(), "unsupported_content");
    }
}
