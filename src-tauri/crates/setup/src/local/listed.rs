//! The models that Footnote offers to download. They are data, in models.json, to be reviewed at each release.

use std::path::Path;

use footnote_net::Net;
use footnote_protocol::Result;
use footnote_protocol::parts::{Progress, Stage};
use serde::Deserialize;
use url::Url;

use crate::disk::remove_folder;
use crate::{Asset, Bundle, Report};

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

/// The largest that fits, or else the smallest. Never one that needs a llama.cpp which may not be out yet.
pub fn recommended(models: &[ListedModel], memory_bytes: u64) -> Option<&ListedModel> {
    let usual = || models.iter().filter(|model| model.needs_build.is_none());
    let largest_that_fits = usual().filter(|model| model.memory_bytes <= memory_bytes).max_by_key(|model| model.bytes);
    largest_that_fits.or_else(|| usual().min_by_key(|model| model.bytes))
}

impl ListedModel {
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
        let for_mebibytes = |memory: u64| recommended(&models, memory << 20).unwrap().id.as_str();
        let expected = ["qwen3.5-2b", "qwen3.5-2b", "qwen3.5-4b", "qwen3.5-9b"];
        assert_eq!([0, 6000, 7800, 15_700].map(for_mebibytes), expected);
    }
}
