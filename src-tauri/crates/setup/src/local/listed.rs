//! The models that Footnote offers to download. They are data, in models.json, to be reviewed at each release.

use std::path::Path;

use footnote_net::Net;
use footnote_protocol::Result;
use footnote_protocol::parts::{Progress, Speed, Stage};
use serde::Deserialize;
use url::Url;

use crate::disk::remove_folder;
use crate::{Asset, Bundle, Report};

/// A usual answer: the prompt and a search's passages are read, and a paragraph is written.
const READ_TOKENS: f64 = 2000.0;
const WRITTEN_TOKENS: f64 = 200.0;
/// A token takes two operations for each parameter, and a parameter takes 0.6 bytes in Q4_K_M.
const OPERATIONS_PER_BYTE: f64 = 2.0 / 0.6;
/// Apple's chips read with their graphics cores, which are about this many times as fast as the rest.
const READING_GAIN: f64 = if cfg!(all(target_os = "macos", target_arch = "aarch64")) { 4.0 } else { 1.0 };
/// llama.cpp gets this share of the speed at which memory can be read, as `scripts/bench llama` shows.
const WRITING_SHARE: f64 = 0.65;
/// Few people wait longer for an answer.
const PATIENCE_SECONDS: u32 = 90;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedModel {
    pub id: String,
    pub label: String,
    /// The file's folder on the hub, with its revision.
    pub path: String,
    pub file: String,
    pub bytes: u64,
    pub sha256: String,
    /// The memory that a computer should have for it.
    pub memory_bytes: u64,
    pub context_tokens: usize,
    /// The oldest llama.cpp that understands it, if that is newer than the usual one.
    pub needs_build: Option<u32>,
}

pub fn listed_models() -> Vec<ListedModel> {
    serde_json::from_str(include_str!("models.json")).expect("a test reads models.json")
}

/// The largest that fits and is quick enough, or else the smallest. Never one that needs a newer llama.cpp than some have.
pub fn recommended(models: &[ListedModel], memory_bytes: u64, speed: Speed) -> Option<&ListedModel> {
    let usual = || models.iter().filter(|model| model.needs_build.is_none());
    let fits =
        |model: &&ListedModel| model.memory_bytes <= memory_bytes && model.answer_seconds(speed) <= PATIENCE_SECONDS;
    let largest_that_fits = usual().filter(fits).max_by_key(|model| model.bytes);
    largest_that_fits.or_else(|| usual().min_by_key(|model| model.bytes))
}

/// Estimates how fast a model of this size reads, and how fast it writes.
pub fn tokens_a_second(model_bytes: u64, speed: Speed) -> (f64, f64) {
    let bytes = model_bytes as f64;
    (speed.operations * READING_GAIN / (bytes * OPERATIONS_PER_BYTE), speed.memory_bytes * WRITING_SHARE / bytes)
}

impl ListedModel {
    /// It is rounded up to ten seconds, since it is only an estimate.
    pub(super) fn answer_seconds(&self, speed: Speed) -> u32 {
        let (reading, writing) = tokens_a_second(self.bytes, speed);
        (((READ_TOKENS / reading + WRITTEN_TOKENS / writing) / 10.0).ceil() * 10.0) as u32
    }

    pub(super) fn progress(&self, folder: &Path) -> Progress {
        Bundle { path: &self.path, assets: &[self.asset()] }.progress(folder)
    }

    pub(super) async fn download(&self, net: &Net, hub: &Url, folder: &Path, report: Report<'_>) -> Result<()> {
        let report = |progress| report(Stage::Downloading, progress);
        report(self.progress(folder));
        Bundle { path: &self.path, assets: &[self.asset()] }.download(net, hub, folder, &report).await
    }

    pub(super) fn remove(&self, folder: &Path) -> Result<()> {
        Bundle { path: &self.path, assets: &[self.asset()] }.remove(folder)?;
        remove_folder(folder)
    }

    fn asset(&self) -> Asset<'_> {
        Asset { name: &self.file, bytes: self.bytes, sha256: &self.sha256 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_model_is_pinned_to_a_revision_and_a_hash() {
        let length = |text: &str| hex::decode(text).unwrap().len();
        for model in listed_models() {
            assert_eq!((length(model.path.split_once("/resolve/").unwrap().1), length(&model.sha256)), (20, 32));
        }
    }

    #[test]
    fn the_recommendation_follows_the_memory_that_a_system_reports() {
        let models = listed_models();
        let fast = Speed { operations: 2e12, memory_bytes: 1e11 };
        let for_mebibytes = |memory: u64| recommended(&models, memory << 20, fast).unwrap().id.as_str();
        let expected = ["qwen3.5-2b", "qwen3.5-2b", "qwen3.5-4b", "qwen3.5-9b"];
        assert_eq!([0, 6000, 7800, 15_700].map(for_mebibytes), expected);
    }

    #[test]
    fn a_slow_computer_is_recommended_a_small_model_whatever_its_memory() {
        let models = listed_models();
        let with = |operations, memory_bytes| {
            recommended(&models, 64 << 30, Speed { operations, memory_bytes }).unwrap().id.as_str()
        };
        assert_eq!([with(6e10, 1e10), with(4e11, 3e10)], ["qwen3.5-2b", "qwen3.5-4b"]);
    }
}
