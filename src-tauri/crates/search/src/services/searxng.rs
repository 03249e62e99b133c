//! SearXNG's JSON API, which its ancestor searx also serves.

use std::time::Duration;

use footnote_net::{endpoint, parse_address};
use footnote_protocol::window::KeyUse;
use footnote_protocol::{Problem, Result, SearchProblem};
use reqwest::{Method, RequestBuilder};
use serde_json::Value;
use url::Url;

use super::{entries, listed, text};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const SEARXNG: Service = Service {
    name: "searxng",
    label: "SearXNG",
    key: KeyUse::Optional,
    // The engines behind it answer a burst with a CAPTCHA.
    spacing: Duration::from_millis(100),
    // It gives its own engines 3 s.
    patience: Duration::from_millis(3500),
    request,
    hits,
    ..Service::USUAL
};

/// It waits for its slowest engine, and some may take 20 s, which is longer than a search may.
const ENGINE_SECONDS: &str = "8";

/// People paste the address of a results page as often as that of the home page.
fn home(client: &Client) -> Result<Url> {
    let mut base = parse_address(client.address.as_deref().unwrap_or_default())?;
    let path = base.path().trim_end_matches('/').trim_end_matches("/search").to_owned();
    base.set_path(&path);
    base.set_query(None);
    Ok(base)
}

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let request = (client.net.service(Method::GET, endpoint(&home(client)?, "search"))?)
        .query(&[
            ("q", Some(&*query.wording(500))),
            ("format", Some("json")),
            ("timeout_limit", Some(ENGINE_SECONDS)),
            ("time_range", query.range(["day", "week", "month", "year"])),
        ])
        // The limiter takes a client without these two for a bot.
        .header("accept", "application/json, text/html;q=0.5")
        .header("accept-language", if query.is_chinese { "zh-CN, en;q=0.5" } else { "en" });
    // SearXNG has no logins of its own; these are for a proxy in front of it.
    Ok(match (&client.user, client.secret()) {
        (Some(user), Some(password)) => request.basic_auth(user, Some(password)),

        (None, Some(token)) => request.bearer_auth(token),
        (_, None) => request,
    })
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let (home, json) = (home(client)?, reply.json());
    if reply.status == 200 && json["results"].is_array() {
        return results(client, reply, &json);
    }
    let (url, page) = (home.to_string(), reply.body.to_lowercase().replace(['"', '\''], ""));
    Err(match (reply.status, &reply.location) {
        (429, _) => Problem::from(SearchProblem::Limited { url }),
        (300..=399, Some(target)) if endpoint(target, "") == endpoint(&home, "") => {
            Problem::from(SearchProblem::Limited { url })
        }
        (300..=399, Some(target)) if target.path().trim_end_matches('/').ends_with("/search") => {
            Problem::from(SearchProblem::WrongAddress { url })
        }
        (300..=399 | 401 | 407, _) => Problem::from(SearchProblem::Login { url }),
        _ if page.contains("type=password") => Problem::from(SearchProblem::Login { url }),
        (403, _) => Problem::from(SearchProblem::JsonOff { url }),
        (200, _) if page.contains("searx") => Problem::from(SearchProblem::JsonOff { url }),
        (200 | 404 | 405, _) => Problem::from(SearchProblem::WrongAddress { url }),
        (status, _) => Problem::from(SearchProblem::Failed {
            status,
            detail: client.quote(reply, json["error"].as_str().unwrap_or("—")),
        }),
    })
}

fn results(client: &Client, reply: &Reply, json: &Value) -> Result<Vec<Hit>> {
    // Wikipedia's hit arrives as an infobox, not among the results.
    let mut hits = listed(&json["infoboxes"], ["id", "infobox", "content", ""]);
    hits.truncate(1);
    hits.extend(listed(&json["results"], ["url", "title", "content", "publishedDate"]));
    let reason = |pair: &Value| client.quote(reply, &format!("{}: {}", text(&pair[0]), text(&pair[1])));
    let silent: Vec<String> = entries(&json["unresponsive_engines"]).map(reason).collect();
    if hits.is_empty() && !silent.is_empty() {
        return Err(SearchProblem::Blocked { engines: silent.join("; ") }.into());
    }
    Ok(hits)
}
