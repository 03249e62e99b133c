//! SearXNG's JSON API, which its ancestor searx also serves.

use std::time::Duration;

use footnote_net::{Net, cause, endpoint, header, parse_address, read_capped};
use footnote_protocol::{Problem, Result};
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use crate::{Hit, Query, tidy};

/// SearXNG gives its own engines 3 s by default.
const DEADLINE: Duration = Duration::from_secs(15);
const REPLY_MEGABYTES: usize = 5;

pub struct Searxng {
    net: Net,
    base: Url,
    login: Option<Login>,
}

/// For a proxy in front of SearXNG, which has no logins of its own.
pub struct Login {
    /// With a user the secret is a password; without, a bearer token.
    pub user: Option<String>,
    pub secret: SecretString,
}

impl Searxng {
    pub fn new(net: Net, address: &str, login: Option<Login>) -> Result<Self> {
        // People paste the address of a results page as often as that of the home page.
        let mut base = parse_address(address)?;
        let home = base.path().trim_end_matches('/').trim_end_matches("/search").to_owned();
        base.set_path(&home);
        base.set_query(None);
        Ok(Self { net, base, login })
    }

    pub async fn search(&self, query: &Query) -> Result<Vec<Hit>> {
        let mut request = self
            .net
            .service(Method::GET, endpoint(&self.base, "search"))?
            .query(&[("q", &*wording(query)), ("format", "json")])
            .query(&query.time_range.map(|range| ("time_range", range)).as_slice())
            // The limiter takes a client without these two for a bot.
            .header("accept", "application/json, text/html;q=0.5")
            .header("accept-language", language(&query.text))
            .timeout(DEADLINE);
        request = match &self.login {
            Some(Login { user: Some(user), secret }) => request.basic_auth(user, Some(secret.expose_secret())),
            Some(Login { user: None, secret }) => request.bearer_auth(secret.expose_secret()),
            None => request,
        };
        let unreachable = |error| Problem::SearchUnreachable { url: self.base.to_string(), detail: cause(&error) };
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status().as_u16();
        let location = header(&response, "location").and_then(|target| response.url().join(target).ok());
        let body = read_capped(response, REPLY_MEGABYTES).await.map_err(unreachable)?.unwrap_or_default();
        Ok(tidy(self.interpret(status, location, &String::from_utf8_lossy(&body))?, query))
    }

    fn interpret(&self, status: u16, location: Option<Url>, body: &str) -> Result<Vec<Hit>> {
        let url = self.base.to_string();
        let reply: Value = serde_json::from_str(body).unwrap_or_default();
        if status == 200 && reply["results"].is_array() {
            return hits(&reply);
        }
        let page = body.to_lowercase().replace(['"', '\''], "");
        let target = location.as_ref().map(|target| target.path().trim_end_matches('/'));
        Err(match status {
            429 => Problem::SearchLimited { url },
            300..=399 if location.as_ref().is_some_and(|target| endpoint(target, "") == endpoint(&self.base, "")) => {
                Problem::SearchLimited { url }
            }
            300..=399 if target.is_some_and(|path| path.ends_with("/search")) => Problem::SearchWrongAddress { url },
            300..=399 | 401 | 407 => Problem::SearchLogin { url },
            _ if page.contains("type=password") => Problem::SearchLogin { url },
            403 => Problem::SearchJsonOff { url },
            200 if page.contains("searx") => Problem::SearchJsonOff { url },
            200 | 404 | 405 => Problem::SearchWrongAddress { url },
            _ => Problem::SearchFailed {
                status,
                detail: reply["error"].as_str().unwrap_or("—").chars().take(200).collect(),
            },
        })
    }
}

/// SearXNG reads a word that begins with `!`, `?`, `:` or `<` as a command, and `!!` as an order to redirect.
fn wording(query: &Query) -> String {
    let site = query.site.as_ref().map(|site| format!("site:{site}"));
    let words = query.text.split_whitespace().map(|word| word.trim_start_matches(['!', '?', ':', '<']));
    words.filter(|word| !word.is_empty()).chain(site.as_deref()).collect::<Vec<_>>().join(" ")
}

fn language(text: &str) -> &'static str {
    if text.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)) { "zh-CN, en;q=0.5" } else { "en" }
}

fn hits(reply: &Value) -> Result<Vec<Hit>> {
    let list = |name: &str| reply[name].as_array().into_iter().flatten();
    let text = |value: &Value| value.as_str().unwrap_or_default().trim().to_owned();
    let hit = |entry: &Value, url: &str, title: &str| {
        Some(Hit {
            url: parse_address(entry[url].as_str()?).ok()?,
            title: text(&entry[title]),
            snippet: text(&entry["content"]),
            published: entry["publishedDate"].as_str().map(Into::into),
        })
    };
    // Wikipedia's hit arrives as an infobox, not among the results.
    let infoboxes = list("infoboxes").filter_map(|entry| hit(entry, "id", "infobox")).take(1);
    let hits: Vec<Hit> = infoboxes.chain(list("results").filter_map(|entry| hit(entry, "url", "title"))).collect();
    let silent: Vec<String> =
        list("unresponsive_engines").map(|e| format!("{}: {}", text(&e[0]), text(&e[1]))).collect();
    if hits.is_empty() && !silent.is_empty() {
        return Err(Problem::SearchBlocked { engines: silent.join("; ") });
    }
    Ok(hits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interpret(status: u16, location: Option<&str>, body: &str) -> Result<Vec<Hit>> {
        let searxng = Searxng::new(Net::default(), "https://s.example/sub/search?q=old", None).unwrap();
        searxng.interpret(status, location.map(|target| Url::parse(target).unwrap()), body)
    }

    #[test]
    fn each_misconfiguration_has_its_own_message() {
        let cases = [
            (403, None, "<title>403 Forbidden</title>", "search_json_off"),
            (429, None, "Too Many Requests", "search_limited"),
            (302, Some("https://s.example/sub/"), "", "search_limited"),
            (302, Some("https://login.example/?next=x"), "", "search_login"),
            (401, None, "", "search_login"),
            (200, None, "<h1>SearXNG</h1><input type=\"password\">", "search_login"),
            (301, Some("https://other.example/sub/search?q=x"), "", "search_wrong_address"),
            (200, None, "<h1>My blog</h1>", "search_wrong_address"),
            (500, None, r#"{"error": "search error"}"#, "search_failed"),
            (200, None, r#"{"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}"#, "search_blocked"),
        ];
        for (status, location, body, code) in cases {
            assert_eq!(interpret(status, location, body).unwrap_err().code(), code, "{status} {body}");
        }
        assert_eq!(interpret(200, None, r#"{"results": [{"url": null}], "unresponsive_engines": []}"#), Ok(vec![]));
    }

    #[test]
    fn a_query_cannot_give_commands() {
        let query = Query { text: "!!g rust :zh <3 !".into(), site: Some("a.example".into()), time_range: None };
        assert_eq!(wording(&query), "g rust zh 3 site:a.example");
    }

    #[test]
    fn the_recorded_reply_parses() {
        let path =
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared/services/recorded/searxng/search-2024.json");
        let Ok(body) = std::fs::read_to_string(path) else { return eprintln!("skipped: no ../shared") };
        let hits = interpret(200, None, &body).unwrap();
        assert!(hits.len() >= 30 && hits.iter().all(|hit| !hit.title.is_empty()));
    }
}
