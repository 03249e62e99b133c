//! Has the local checker read sentences beside their passages.

use std::path::PathBuf;
use std::sync::Arc;

use footnote_evidence::check::Checked;
use footnote_evidence::check::score::Entailment;
use footnote_neural::Entailer;
use footnote_protocol::Result;
use tokio::sync::Mutex;

use crate::blocking;

pub struct LocalChecker {
    pub folder: PathBuf,
    /// Held while the model is loaded, so that there is only one in memory.
    pub turn: Arc<Mutex<()>>,
}

impl LocalChecker {
    /// It is loaded for each use, since it takes most of a gigabyte. Dropping the future keeps the verdicts so far.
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
