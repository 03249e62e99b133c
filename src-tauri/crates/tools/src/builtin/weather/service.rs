//! Open-Meteo's three services, and the choice among places that share a name.

use std::collections::BTreeMap;
use std::time::Duration;

use footnote_evidence::is_chinese;
use footnote_net::{Net, cause, endpoint, parse_address, read_capped};
use footnote_protocol::settings::ServiceSettings;
use footnote_protocol::{Problem, Result, ToolProblem, abridged};
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

/// This holds a name under `[services]`, the usual origin and the path.
pub type Api = (&'static str, &'static str, &'static str);
pub const FORECAST: Api = ("open-meteo", "https://api.open-meteo.com", "v1/forecast");
pub const ARCHIVE: Api = ("open-meteo-archive", "https://archive-api.open-meteo.com", "v1/archive");
const GEOCODING: Api = ("open-meteo-geocoding", "https://geocoding-api.open-meteo.com", "v1/search");
const DEADLINE: Duration = Duration::from_secs(25);
const REPLY_MEGABYTES: usize = 20;

pub struct OpenMeteo {
    pub net: Net,
    pub services: BTreeMap<String, ServiceSettings>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Place {
    name: String,
    pub latitude: f64,
    pub longitude: f64,
    admin1: String,
    country: String,
    country_code: String,
    population: u64,
}

impl Place {
    pub fn label(&self) -> String {
        let mut parts: Vec<&str> = [&self.name, &self.admin1, &self.country]
            .into_iter()
            .map(String::as_str)
            .filter(|part| !part.is_empty())
            .collect();
        parts.dedup();
        abridged(&format!("{} ({:.2}, {:.2})", parts.join(", "), self.latitude, self.longitude), 160)
    }
}

impl OpenMeteo {
    pub async fn get(&self, (name, home, path): Api, parameters: &[(&str, String)]) -> Result<Value> {
        let given = self.services.get(name).and_then(|service| service.url.as_deref()).filter(|url| !url.is_empty());
        let failed = |error: reqwest::Error| Problem::from(ToolProblem::WeatherFailed { detail: cause(&error) });
        let request = self.net.service(Method::GET, endpoint(&parse_address(given.unwrap_or(home))?, path))?;
        let response = request.query(parameters).timeout(DEADLINE).send().await.map_err(failed)?;
        let status = response.status();
        let body = read_capped(response, REPLY_MEGABYTES).await.map_err(failed)?.unwrap_or_default();
        let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
        if status.is_success() && reply.is_object() && reply["error"] != true {
            return Ok(reply);
        }
        let unread = || format!("its reply, with HTTP status {}, could not be read", status.as_u16());
        Err(ToolProblem::WeatherFailed {
            detail: reply["reason"].as_str().map_or_else(unread, |reason| abridged(reason, 300)),
        }
        .into())
    }

    /// Returns at least one place, the likeliest first.
    pub async fn places(&self, location: &str) -> Result<Vec<Place>> {
        let (name, qualifier) =
            location.split_once([',', '，']).map_or((location, ""), |(name, rest)| (name.trim(), rest.trim()));
        if let (Ok(latitude @ -90.0..=90.0), Ok(longitude @ -180.0..=180.0)) = (name.parse(), qualifier.parse()) {
            return Ok(vec![Place { latitude, longitude, ..Place::default() }]);
        }
        // Two characters match only exactly, and a Chinese city is listed with its 市 or without.
        let other = is_chinese(name)
            .then(|| name.strip_suffix(['市', '县', '区', '省']).map_or_else(|| format!("{name}市"), Into::into));
        for spelling in [name.to_owned()].into_iter().chain(other) {
            let language = if is_chinese(name) { "zh" } else { "en" };
            let mut reply = self
                .get(GEOCODING, &[("name", spelling), ("count", "10".into()), ("language", language.into())])
                .await?;
            let places: Vec<Place> = serde_json::from_value(reply["results"].take()).unwrap_or_default();
            if !places.is_empty() {
                return Ok(ranked(places, name, qualifier));
            }
        }
        Err(ToolProblem::NoSuchPlace { name: location.into() }.into())
    }
}

fn ranked(mut places: Vec<Place>, name: &str, qualifier: &str) -> Vec<Place> {
    let (name, qualifier) = (name.to_lowercase(), qualifier.to_lowercase());
    places.sort_by_key(|place| {
        let is_named = |region: &&String| !region.is_empty() && qualifier.contains(&region.to_lowercase());
        let fits = [&place.admin1, &place.country].iter().filter(|region| is_named(region)).count()
            + usize::from(!qualifier.is_empty() && place.country_code.eq_ignore_ascii_case(&qualifier));
        std::cmp::Reverse((
            fits,
            place.name.to_lowercase().trim_end_matches('市') == name.trim_end_matches('市'),
            place.population,
        ))
    });
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_qualifier_goes_before_size_and_the_very_name_before_a_longer_one() {
        let place = |name: &str, admin1: &str, population| Place {
            name: name.into(),
            admin1: admin1.into(),
            population,
            ..Place::default()
        };
        let places = vec![
            place("Parisville", "Quebec", 9_000_000),
            place("Paris", "Texas", 25_000),
            place("Paris", "Île-de-France", 2_000_000),
        ];
        assert_eq!(ranked(places.clone(), "paris", "")[0].admin1, "Île-de-France");
        assert_eq!(ranked(places, "Paris", "texas, USA")[0].admin1, "Texas");
    }
}
