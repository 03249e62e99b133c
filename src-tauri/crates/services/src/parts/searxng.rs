//! The SearXNG that Footnote runs in a container.

use async_trait::async_trait;
use footnote_protocol::parts::SetupOptions;
use footnote_protocol::settings::SEARXNG;
use footnote_protocol::{Problem, Result, SetupProblem};
use footnote_setup::{Report, usual_region};
use footnote_store::settings::Change;

use super::part::{Installed, Installer, Offer, Part, PartServices};
use crate::config::Config;
use crate::search::Search;

pub const PART: Part = Part {
    name: SEARXNG,
    about: "A private search server, in Docker or Podman",
    folders: &["searxng"],
    installer: |PartServices { config, search, .. }| {
        Box::new(SearxngInstaller { config: config.clone(), search: search.clone() })
    },
};

struct SearxngInstaller {
    config: Config,
    search: Search,
}

#[async_trait]
impl Installer for SearxngInstaller {
    /// Only the container engine knows the image's size, so there is nothing to ask about.
    async fn offer(&self, _options: &SetupOptions) -> Result<Offer> {
        Ok(Offer::default())
    }

    async fn install(&self, options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        let saved = self.config.settings()?.services.remove(SEARXNG).and_then(|service| service.image);
        let image = options.image.as_deref().or(saved.as_deref()).map(str::trim).filter(|image| !image.is_empty());
        let (searxng, mut region) = (self.search.private_searxng(), usual_region());
        if options.update == Some(true) {
            searxng.pull(image, report).await?;
            region = searxng.view().await.region;
        }
        let url = searxng.install(&self.config.net(), image, options.region.unwrap_or(region), report).await?;
        let changes: [Change<'_>; 3] = [
            (&["services", SEARXNG, "url"], Some(url.as_str().into())),
            (&["services", SEARXNG, "managed"], Some(true.into())),
            (&["services", SEARXNG, "image"], image.map(Into::into)),
        ];
        let had_one = crate::config::has_own_searxng(&self.config.settings()?);
        self.config.edit(&changes)?;
        self.search.switch_to_searxng(had_one)?;
        Ok(Installed { detail: url.into(), ..Installed::default() })
    }

    async fn remove(&self, _options: &SetupOptions) -> Result<()> {
        let removed = self.search.private_searxng().remove().await;
        // If the container engine was uninstalled, the container is gone and only the settings are left.
        if self.search.manages_searxng()?
            && matches!(removed, Ok(()) | Err(Problem::Setup(SetupProblem::NoContainerEngine { .. })))
        {
            self.config.edit(&[(&["services", SEARXNG, "url"], None), (&["services", SEARXNG, "managed"], None)])?;
        }
        removed
    }
}
