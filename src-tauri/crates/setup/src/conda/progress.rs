//! Turns rattler's many callbacks into one count of bytes. An unchanged count is sent too, as a sign of life.

use std::sync::{Arc, Mutex, PoisonError};

use footnote_protocol::parts::Progress;
use rattler::install::Transaction;
use rattler_conda_types::{PrefixRecord, RepoDataRecord};
use rattler_repodata_gateway::DownloadReporter;
use tokio::sync::watch;
use url::Url;

use crate::sum_of;

#[derive(Clone)]
pub struct Tally {
    sum: watch::Sender<Progress>,
    /// By the number of the transaction's operation, which is what each callback here hands on to the next.
    packages: Arc<Mutex<Vec<Progress>>>,
}

impl Tally {
    pub fn new(sum: watch::Sender<Progress>) -> Self {
        Self { sum, packages: Arc::default() }
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Progress>)) {
        let mut packages = self.packages.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut packages);
        self.sum.send_replace(sum_of(packages.iter()));
    }

    fn reach(&self, operation: usize, bytes: u64) {
        self.change(|packages| {
            if let Some(package) = packages.get_mut(operation) {
                package.done = bytes.min(package.total);
            }
        });
    }
}

impl rattler::install::Reporter for Tally {
    fn on_transaction_start(&self, transaction: &Transaction<PrefixRecord, RepoDataRecord>) {
        let sizes = transaction.operations.iter().map(|operation| operation.record_to_install()?.package_record.size);
        self.change(|packages| packages.extend(sizes.map(|size| Progress { done: 0, total: size.unwrap_or(0) })));
    }
    fn on_populate_cache_start(&self, operation: usize, _: &RepoDataRecord) -> usize {
        operation
    }
    fn on_download_start(&self, operation: usize) -> usize {
        operation
    }
    fn on_download_progress(&self, operation: usize, bytes: u64, _: Option<u64>) {
        self.reach(operation, bytes);
    }
    fn on_populate_cache_complete(&self, operation: usize) {
        self.reach(operation, u64::MAX);
    }
    fn on_transaction_operation_complete(&self, _: usize) {
        self.change(|_| {});
    }

    fn on_transaction_operation_start(&self, _: usize) {}
    fn on_validate_start(&self, _: usize) -> usize {
        0
    }
    fn on_validate_complete(&self, _: usize) {}
    fn on_download_completed(&self, _: usize) {}
    fn on_unlink_start(&self, _: usize, _: &PrefixRecord) -> usize {
        0
    }
    fn on_unlink_complete(&self, _: usize) {}
    fn on_link_start(&self, _: usize, _: &RepoDataRecord) -> usize {
        0
    }
    fn on_link_complete(&self, _: usize) {}
    fn on_transaction_complete(&self) {}
    fn on_post_link_start(&self, _: &str, _: &str) -> usize {
        0
    }
    fn on_post_link_complete(&self, _: usize, _: bool) {}
    fn on_pre_unlink_start(&self, _: &str, _: &str) -> usize {
        0
    }
    fn on_pre_unlink_complete(&self, _: usize, _: bool) {}
}

impl rattler_repodata_gateway::Reporter for Tally {
    fn download_reporter(&self) -> Option<&dyn DownloadReporter> {
        Some(self)
    }
}

impl DownloadReporter for Tally {
    fn on_download_progress(&self, _: &Url, _: usize, _: usize, _: Option<usize>) {
        self.change(|_| {});
    }
}
