//! The versions of `settings.toml`. In version 1, `search.providers` also lists the paper and Hacker News searches.

use footnote_protocol::Result;
use footnote_protocol::settings::SEARXNG;
use footnote_protocol::window::KeyUse;
use footnote_search::services::{CATALOGUES, PROVIDERS};

use super::access::Config;
use super::choice::has_own_searxng;

const VERSION: u32 = 1;
/// The releases that wrote no version into the settings had a history of one of these versions.
const UNVERSIONED_HISTORIES: std::ops::RangeInclusive<u32> = 1..=5;

impl Config {
    pub(crate) fn save_provider_names(&self, names: &[String]) -> Result<()> {
        self.edit(&[
            (&["version"], Some(i64::from(VERSION).into())),
            (&["search", "providers"], Some(names.iter().collect())),
        ])
    }

    /// Keeps the paper and Hacker News searches on for someone whose list of public providers could not name them.
    /// `history` is the version that the history had at this start. If the file cannot be changed, they stay off.
    pub fn upgrade_settings(&self, history: u32) {
        let Ok(settings) = self.settings() else { return };
        let Some(mut names) = settings.search.providers.clone().filter(|_| settings.version < VERSION) else { return };
        let has = |name: &str| names.iter().any(|own| own == name);
        // A short list with no version may also be new and written by hand, and then it means what it says.
        let mut public = PROVIDERS.iter().filter(|service| service.home.is_some() && service.key != KeyUse::Required);
        let is_older = UNVERSIONED_HISTORIES.contains(&history) || public.all(|service| has(service.name));
        let is_public = names.iter().any(|name| name != SEARXNG) && !(has(SEARXNG) && has_own_searxng(&settings));
        if is_older && is_public && !CATALOGUES.iter().any(|service| has(service.name)) {
            names.extend(CATALOGUES.iter().map(|service| service.name.into()));
            self.save_provider_names(&names)
                .unwrap_or_else(|problem| tracing::warn!(%problem, "upgrading the settings"));
        }
    }
}
