//! Requests to Wolfram|Alpha. The AppID travels in the address, so no address and no raw reply leaves this file.

use std::time::Duration;

use footnote_net::{Guard, Net, cause, endpoint, is_on_site, parse_address, read_capped};
use footnote_protocol::settings::{Settings, WOLFRAM};
use footnote_protocol::{Problem, Result, ToolProblem};
use percent_encoding::percent_decode_str;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::reply::{self, Answer};
use crate::config::{Config, wolfram_address};

const DEADLINE: Duration = Duration::from_secs(30);
const PLOT_DEADLINE: Duration = Duration::from_secs(6);
const REPLY_MEGABYTES: usize = 5;

pub struct WolframClient {
    net: Net,
    base: Url,
    app_id: SecretString,
}

impl WolframClient {
    /// `typed_key` is an AppID from a form that is not saved yet.
    pub async fn new(config: &Config, settings: &Settings, typed_key: Option<&str>) -> Result<Self> {
        let address = wolfram_address(settings);
        let app_id = config.key(WOLFRAM, address, typed_key).await?.ok_or(ToolProblem::WolframKeyMissing)?;
        Ok(Self { net: config.net(), base: parse_address(address)?, app_id })
    }

    /// This spends one query, on the Full Results API, since both tools can fall back on that.
    pub async fn test(config: &Config, typed_key: Option<&str>) -> Result<()> {
        Self::new(config, &config.settings()?, typed_key).await?.full("1+1", None).await?;
        Ok(())
    }

    /// Returns an answer on one line, if it has one.
    pub async fn short(&self, query: &str) -> Result<Option<String>> {
        match self.get("v1/result", &[("i", query)]).await? {
            (200, body) => {
                Ok(Some(body.trim().to_owned()).filter(|answer| !answer.is_empty() && !answer.starts_with('<')))
            }
            (501, body) if body.contains("not understand") => {
                Err(ToolProblem::WolframNotUnderstood { query: query.into(), suggestions: String::new() }.into())
            }
            (501, _) => Ok(None),
            (status, _) => Err(refusal(status)),
        }
    }

    pub async fn full(&self, query: &str, assumption: Option<&str>) -> Result<Answer> {
        // An AppID that may not have the steps gets the rest all the same.
        let usual = [
            ("input", query),
            ("output", "json"),
            ("format", "plaintext,image"),
            ("podstate", "Step-by-step solution"),
        ];
        // Wolfram gives an assumption already encoded for an address, and the request encodes it again.
        let spaced = assumption.map(|assumption| assumption.replace('+', " "));
        let assumption = spaced.as_deref().map(|encoded| percent_decode_str(encoded).decode_utf8_lossy());
        let parameters: Vec<_> =
            usual.into_iter().chain(assumption.as_deref().map(|assumption| ("assumption", assumption))).collect();
        match self.get("v2/query", &parameters).await? {
            (200, body) => reply::read(&body, query),
            (status, _) => Err(refusal(status)),
        }
    }

    /// A plot's address soon expires. One on another host than Wolfram's is treated as any page's would be.
    pub async fn plot(&self, address: &str, mut guard: Guard) -> Option<Vec<u8>> {
        let mut url = parse_address(address).ok()?;
        if is_on_site(&url, "wolframalpha.com") && !is_on_site(&self.base, "wolframalpha.com") {
            url = self.base.join(&url[url::Position::BeforePath..]).ok()?;
        }
        if url.origin() == self.base.origin() || is_on_site(&url, "wolframalpha.com") {
            guard =
                Guard { allow_hosts: self.base.host_str().map(Into::into).into_iter().collect(), ..Guard::default() };
        }
        self.net.fetch(&url, &guard, PLOT_DEADLINE).await.ok().map(|download| download.bytes)
    }

    async fn get(&self, path: &str, parameters: &[(&str, &str)]) -> Result<(u16, String)> {
        let app_id = self.app_id.expose_secret();
        let redactor = self.net.redactor(&self.base, [app_id.into()]);
        let failed =
            |error: reqwest::Error| Problem::from(ToolProblem::WolframFailed { detail: redactor.text(&cause(&error)) });
        let request =
            self.net.service(Method::GET, endpoint(&self.base, path))?.query(&[("appid", app_id)]).query(parameters);
        let response = request.timeout(DEADLINE).send().await.map_err(failed)?;
        let status = response.status().as_u16();
        let body = read_capped(response, REPLY_MEGABYTES).await.map_err(failed)?.unwrap_or_default();
        Ok((status, redactor.text(&String::from_utf8_lossy(&body))))
    }
}

fn refusal(status: u16) -> Problem {
    match status {
        401 | 403 => ToolProblem::WolframKeyRejected.into(),
        _ => ToolProblem::WolframFailed { detail: format!("HTTP {status}") }.into(),
    }
}
