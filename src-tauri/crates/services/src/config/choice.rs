//! Which model and which search providers the settings choose.

use footnote_net::{looks_private, parse_address};
use footnote_protocol::settings::{ModelSettings, NO_MODEL, SEARXNG, Settings, WireProtocol};
use footnote_protocol::{ModelProblem, Problem, Result};
use footnote_search::Service;
use footnote_search::services::{every_provider, provider};

use super::addresses::service_address;

/// Returns the entry called `requested`, or else the chosen one, or None for no model. A model's own name also finds its
/// entry.
pub fn chosen_model<'a>(
    settings: &'a Settings,
    requested: Option<&str>,
) -> Result<Option<(&'a String, &'a ModelSettings)>> {
    let name = requested.unwrap_or(&settings.model);
    if name == NO_MODEL {
        return Ok(None);
    }
    let found =
        settings.models.get_key_value(name).or_else(|| settings.models.iter().find(|(_, model)| model.name == name));
    found.map(Some).ok_or_else(|| {
        let known: Vec<&str> = settings.models.keys().map(String::as_str).chain([NO_MODEL]).collect();
        Problem::from(ModelProblem::Unknown { name: name.into(), known: known.join(", ") })
    })
}

/// Returns the host of that model, unless it runs on this computer or its network.
pub fn hosted_at(settings: &Settings, requested: Option<&str>) -> Option<String> {
    let (_, model) = chosen_model(settings, requested).ok()??;
    let url = parse_address(&model.url).ok().filter(|url| model.protocol != WireProtocol::Local && !looks_private(url));
    url?.host_str().map(Into::into)
}

/// Returns the providers that are switched on, in the user's order.
pub fn chosen_providers(settings: &Settings) -> Vec<&'static Service> {
    match &settings.search.providers {
        Some(names) => names.iter().filter_map(|name| provider(name)).collect(),
        // Someone who has set up a SearXNG wants their queries to stay there.
        None if has_own_searxng(settings) => provider(SEARXNG).into_iter().collect(),
        None => every_provider().collect(),
    }
}

pub fn has_own_searxng(settings: &Settings) -> bool {
    service_address(settings, SEARXNG).is_some() || settings.services.get(SEARXNG).is_some_and(|own| own.managed)
}
