//! The optional local checker: installing it, and letting it refine verdicts.

use std::path::PathBuf;

use footnote_evidence::check::Checked;
use footnote_evidence::check::score::Entailment;
use footnote_net::parse_address;
use footnote_neural::Entailer;
use footnote_protocol::parts::Progress;
use footnote_protocol::{Problem, Result};
use footnote_setup::{CHECKER, HUB};
use tokio_util::sync::CancellationToken;

use crate::{Engine, blocking, locked};

impl Engine {
    pub fn checker_folder(&self) -> PathBuf {
        self.home.path().join("models").join("checker")
    }

    pub fn checker_progress(&self) -> Progress {
        CHECKER.progress(&self.checker_folder())
    }

    /// Downloads what is missing, going on from wherever an earlier try ended.
    pub async fn setup_checker(&self, report: &(dyn Fn(Progress) + Sync)) -> Result<()> {
        let hub = parse_address(self.settings()?.downloads.mirror.as_deref().unwrap_or(HUB))?;
        let (cancelled, folder) = (locked(&self.setup).clone(), self.checker_folder());
        cancelled
            .run_until_cancelled(CHECKER.download(&self.net(), &hub, &folder, report))
            .await
            .unwrap_or(Err(Problem::Stopped))
    }

    pub fn cancel_setup(&self) {
        std::mem::replace(&mut *locked(&self.setup), CancellationToken::new()).cancel();
    }

    pub fn remove_checker(&self) -> Result<()> {
        CHECKER.remove(&self.checker_folder())
    }

    /// Returns whether the checker read anything. It is loaded for each use, since it takes 600 MB and a second to load.
    pub(crate) async fn check_locally(&self, checks: &mut [Checked]) -> Result<bool> {
        let folder = self.checker_folder();
        let open = checks
            .iter()
            .enumerate()
            .filter_map(|(at, checked)| Some((at, checked.premise()?, checked.sentence.text.clone())));
        let open: Vec<(usize, String, String)> = open.collect();
        if open.is_empty() || !CHECKER.is_installed(&folder) {
            return Ok(false);
        }
        let _only_one_in_memory = self.checker_turn.lock().await;
        let readings = blocking(move || {
            let entailer = Entailer::load(&folder)?;
            open.iter()
                .map(|(at, premise, sentence)| Ok((*at, entailer.read(premise, sentence)?)))
                .collect::<Result<Vec<_>>>()
        });
        for (at, [entails, contradicts]) in readings.await? {
            checks[at].weigh_entailment(Entailment { entails, contradicts });
        }
        Ok(true)
    }
}
