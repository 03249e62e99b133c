//! Lets the optional local checker refine verdicts.

use footnote_evidence::check::Checked;
use footnote_evidence::check::score::Entailment;
use footnote_neural::Entailer;
use footnote_protocol::Result;
use footnote_setup::CHECKER;

use crate::{Engine, blocking};

impl Engine {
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
