//! The address of each service. A key is bound to that address, and is sent to no other.

use footnote_net::parse_address;
use footnote_protocol::Result;
use footnote_protocol::settings::{NO_MODEL, Settings, WOLFRAM, WireProtocol};
use footnote_protocol::window::KeyUse;
use footnote_search::services::{every_provider, provider};

const WOLFRAM_HOME: &str = "https://api.wolframalpha.com";

/// Returns the address that the user gave for the service called `name`, if any.
pub fn service_address<'a>(settings: &'a Settings, name: &str) -> Option<&'a str> {
    settings.services.get(name)?.url.as_deref().filter(|url| !url.is_empty())
}

pub fn wolfram_address(settings: &Settings) -> &str {
    service_address(settings, WOLFRAM).unwrap_or(WOLFRAM_HOME)
}

/// Lists the names that can have a key, with the address that each key is for.
pub fn key_addresses(settings: &Settings) -> Vec<(&str, &str)> {
    let mut addresses = Vec::new();
    for (name, model) in settings.models.iter().filter(|(_, model)| model.protocol != WireProtocol::Local) {
        addresses.push((name.as_str(), model.url.as_str()));
    }
    for (name, database) in &settings.databases {
        addresses.push((name, &database.url));
    }
    for service in every_provider().filter(|service| service.key != KeyUse::Never) {
        if let Some(address) = service_address(settings, service.name).or(service.home) {
            addresses.push((service.name, address));
        }
    }
    addresses.push((WOLFRAM, wolfram_address(settings)));
    addresses
}

/// Whether a new model or database may be called `entry`, which is also the name of its key.
pub fn is_free_entry(settings: &Settings, entry: &str) -> bool {
    let is_service = [NO_MODEL, WOLFRAM].contains(&entry) || provider(entry).is_some();
    let is_taken = settings.models.contains_key(entry) || settings.databases.contains_key(entry);
    is_plain_name(entry) && !is_service && !is_taken
}

/// Whether it has only ASCII letters, digits, `-` and `_`.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

pub fn origin(address: &str) -> Result<String> {
    if address.starts_with("postgres") {
        return Ok(format!("postgresql://{}", footnote_tables::postgres::server(address)?));
    }
    Ok(parse_address(address)?.origin().ascii_serialization())
}
