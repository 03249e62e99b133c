//! The log: a file for each day in the data folder, and standard error on request.

use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::engine::Engine;

const DAYS_KEPT: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    Quiet,
    /// Also print the log and the model's traffic. The traffic is never written to a file.
    Trace,
}

impl Engine {
    /// Call once for each process. A log that cannot be written is no reason not to answer.
    pub fn start_logging(&self, verbosity: Verbosity) {
        // Only our own messages are logged, since libraries log addresses and headers.
        let ours = || Targets::new().with_target("footnote", Level::INFO);
        let _ = std::fs::create_dir_all(self.config.home().logs());
        let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
        let file = files.filename_prefix("footnote").filename_suffix("log").build(self.config.home().logs()).ok();
        let file = file.map(|file| tracing_subscriber::fmt::layer().with_writer(file).with_filter(ours()));
        let terminal = (verbosity == Verbosity::Trace).then(|| {
            let filter = ours().with_target(footnote_models::TRAFFIC, Level::TRACE);
            tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_filter(filter)
        });
        let _ = tracing_subscriber::registry().with(file).with(terminal).try_init();
    }
}
