//! Downloads a model's files from the hub, or from the user's mirror.

use std::path::Path;

use footnote_net::parse_address;
use footnote_protocol::Result;
use footnote_protocol::parts::Stage;
use footnote_setup::{Bundle, HUB, Report};

use crate::config::Config;

/// Downloads what is missing, and goes on from wherever an earlier try ended.
pub async fn download(config: &Config, bundle: &Bundle<'_>, folder: &Path, report: Report<'_>) -> Result<()> {
    let hub = match config.mirror()? {
        Some(mirror) => mirror,
        None => parse_address(HUB)?,
    };
    bundle.download(&config.net(), &hub, folder, &|progress| report(Stage::Downloading, progress)).await
}
