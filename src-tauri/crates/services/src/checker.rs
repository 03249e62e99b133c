//! Has the local checker read sentences beside their passages.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use footnote_evidence::check::Checked;
use footnote_evidence::check::score::Entailment;
use footnote_neural::Entailer;
use footnote_protocol::Result;
use footnote_protocol::parts::Progress;
use footnote_setup::{CHECKER, blocking, checker};
use tokio::sync::Mutex;

#[derive(Clone)]
pub struct LocalChecker {
    pub folder: PathBuf,
    /// This is held while the model is loaded, so that only one copy is in memory.
    turn: Arc<Mutex<()>>,
}

impl LocalChecker {
    pub fn new(data_folder: &Path) -> Self {
        Self { folder: data_folder.join("models").join("checker"), turn: Arc::default() }
    }

    pub fn is_installed(&self) -> bool {
        CHECKER.is_installed(&self.folder)
    }

    pub fn progress(&self) -> Progress {
        checker::progress(&self.folder)
    }

    /// Whether the English-only checker of earlier releases is on the disk. It is no longer used.
    pub fn has_old_model(&self) -> bool {
        checker::holds_old_model(&self.folder)
    }

    /// Whether each passage contradicts its statement. It gives nothing if the checker is not installed.
    pub async fn contradictions(&self, pairs: Vec<(String, String)>) -> Result<Vec<bool>> {
        if pairs.is_empty() || !self.is_installed() {
            return Ok(Vec::new());
        }
        let (_alone, folder) = (self.turn.lock().await, self.folder.clone());
        blocking(move || {
            let entailer = Entailer::load(&folder)?;
            pairs.iter().map(|(passage, statement)| Ok(entailer.read(passage, statement)?[1] > 0.5)).collect()
        })
        .await
    }

    /// The model is loaded for each use, since it takes most of a gigabyte. Dropping the future keeps the verdicts so
    /// far.
    pub async fn read(&self, checks: &mut [Checked]) -> Result<()> {
        if !checks.iter().any(Checked::needs_local_reading) {
            return Ok(());
        }
        let (_alone, folder) = (self.turn.lock().await, self.folder.clone());
        let entailer = Arc::new(blocking(move || Entailer::load(&folder)).await?);
        for checked in checks.iter_mut().filter(|checked| checked.needs_local_reading()) {
            let (entailer, mut unread) = (entailer.clone(), checked.clone());
            let read = move |premise: &str, statement: &str| {
                entailer.read(premise, statement).map(|[entails, contradicts]| Entailment { entails, contradicts })
            };
            *checked = blocking(move || unread.read_locally(read).map(|()| unread)).await?;
        }
        Ok(())
    }
}
