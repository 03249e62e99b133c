//! What every step of a research works with.

use footnote_protocol::Result;
use footnote_protocol::record::Entry;
use footnote_protocol::research::{Milestone, Phase};
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_record::Recorder;
use footnote_record::view::{self, Log};
use footnote_services::library::Library;
use footnote_services::models::Models;
use footnote_tools::TurnTools;
use tokio::sync::watch;

use crate::checking::Reader;

pub struct Run<'a> {
    pub recorder: &'a Recorder,
    pub ask: &'a Ask,
    pub settings: &'a Settings,
    pub tools: &'a TurnTools<'a>,
    pub models: &'a Models,
    pub library: &'a Library,
    /// All branches share it, so that a finding which the report repeats is read only once.
    pub reader: &'a Reader,
    /// This is told of each milestone.
    pub news: watch::Sender<()>,
}

impl Run<'_> {
    /// Drops `work` as soon as `so` is true of the record.
    pub(super) async fn unless(
        &self,
        so: impl Fn(&Log<'_>) -> bool,
        work: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        tokio::select! {
            biased;
            () = self.until(so) => Ok(()),
            done = work => done,
        }
    }

    pub(super) async fn until(&self, so: impl Fn(&Log<'_>) -> bool) {
        let _ = self.news.subscribe().wait_for(|()| self.log(&so)).await;
    }

    pub(super) fn log<T>(&self, read: impl FnOnce(&Log<'_>) -> T) -> T {
        self.recorder.with_branch(|branch| read(&Log::of(view::last_items(branch))))
    }

    pub(super) fn mark(&self, milestone: Milestone) -> Result<()> {
        self.recorder.append(Entry::Research(milestone))?;
        self.news.send_replace(());
        Ok(())
    }

    pub(super) fn reach(&self, phase: Phase) -> Result<()> {
        self.mark(Milestone::Reached { phase })
    }
}
