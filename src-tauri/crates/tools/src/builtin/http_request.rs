//! One request to an API on a host that the user has listed.

use std::sync::Arc;

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Tool};
use footnote_net::{Download, Guard, is_listed, looks_private, parse_address, without_fragment};
use footnote_protocol::{AgentProblem, Problem, Result, SourceKind, Title, WebProblem, abridged};
use footnote_services::config::Config;
use footnote_services::meaning::Meaning;
use footnote_services::web::{Opened, Pages};
use footnote_store::NewSnapshot;
use reqwest::Method;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use schemars::JsonSchema;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use url::Url;

use crate::shared::portion;

/// A model may not set these. They would send the request to another site on the same server, or misstate its length.
const OUR_HEADERS: [&str; 4] = ["host", "content-length", "transfer-encoding", "connection"];

pub struct HttpRequest {
    config: Config,
    meaning: Meaning,
    pages: Arc<Pages>,
    /// Its `allow_hosts` are the listed hosts, which may be private.
    guard: Guard,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    method: Option<String>,
    /// "Name: value". The key is added for you.
    headers: Option<Vec<String>>,
    body: Option<String>,
    question: Option<String>,
}

impl Input {
    fn method(&self) -> Result<Method> {
        let name = self.method.as_deref().unwrap_or("GET").trim();
        let known = [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::HEAD];
        let found = known.into_iter().find(|method| method.as_str().eq_ignore_ascii_case(name));
        found.ok_or_else(|| wrong(format!("there is no method “{}”", abridged(name, 20))))
    }

    fn headers(&self) -> Result<HeaderMap> {
        let header = |line: &str| {
            let (name, value) = line.split_once(':')?;
            let name = HeaderName::try_from(name.trim()).ok().filter(|name| !OUR_HEADERS.contains(&name.as_str()))?;
            Some((name, HeaderValue::try_from(value.trim()).ok()?))
        };
        let refused = |line| wrong(format!("the header “{}” cannot be sent", abridged(line, 60)));
        self.headers.iter().flatten().map(|line| header(line).ok_or_else(|| refused(line))).collect()
    }

    fn content(&self) -> String {
        self.headers.iter().flatten().chain(&self.body).map(String::as_str).collect::<Vec<_>>().join("\n")
    }
}

fn wrong(detail: String) -> Problem {
    AgentProblem::BadArguments { tool: HttpRequest::NAME.into(), detail }.into()
}

impl HttpRequest {
    pub fn offer(pages: Arc<Pages>, config: &Config, meaning: &Meaning, hosts: &[String]) -> Option<Self> {
        let guard = Guard { allow_hosts: hosts.into(), ..Guard::default() };
        (!hosts.is_empty()).then(|| Self { config: config.clone(), meaning: meaning.clone(), pages, guard })
    }

    /// Returns the key that is named after the host. It never crosses the internet in the clear.
    async fn key(&self, url: &Url) -> Option<SecretString> {
        let host = url.host_str().filter(|_| url.scheme() == "https" || looks_private(url))?;
        self.config.key(host, url.as_str(), None).await.ok().flatten()
    }

    async fn send(&self, input: &Input, url: &Url) -> Result<Download> {
        let (mut headers, key) = (input.headers()?, self.key(url).await);
        if input.body.as_ref().is_some_and(|body| serde_json::from_str::<serde_json::Value>(body).is_ok()) {
            headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
        }
        let mut request = self.pages.net.guarded(input.method()?, url, &self.guard)?;
        if let Some(key) = &key {
            headers.remove(AUTHORIZATION);
            request = request.bearer_auth(key.expose_secret());
        }
        let redactor = self.pages.net.redactor(url, key.map(|key| key.expose_secret().into()));
        Download::reply_to(request.headers(headers).body(input.body.clone().unwrap_or_default()), url, &redactor).await
    }
}

impl Tool for HttpRequest {
    type Input = Input;
    const NAME: &str = "http_request";
    const TITLE: Title = Title::new("tool-http_request");
    const DESCRIPTION: &str = "Calls an API. Not for reading pages.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Refused;

    fn description(&self) -> String {
        format!("{} Only these hosts may be called: {}.", Self::DESCRIPTION, self.guard.allow_hosts.join(", "))
    }

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        let (url, method, content) = (parse_address(&input.url)?, input.method()?, input.content());
        input.headers()?;
        if !is_listed(&url, &self.guard.allow_hosts) {
            let (host, listed) = (url.host_str().unwrap_or_default().into(), self.guard.allow_hosts.join(", "));
            return Err(WebProblem::HostNotListed { host, listed }.into());
        }
        // Many frameworks take this header for the method.
        let changes = method != Method::GET || input.body.is_some() || content.to_lowercase().contains("-method");
        Ok(if changes || !content.is_empty() {
            Outgoing::Send { url, method: method.to_string(), content, changes }
        } else {
            Outgoing::Open(url)
        })
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let (url, method) = (parse_address(&input.url)?, input.method()?);
        let reply = self.send(&input, &url).await?;
        let (status, location) = (reply.status, reply.location.clone());
        let Opened { page, file } = self.pages.interpret(&url, reply).await;
        if status >= 400 {
            let detail = page.map(|page| abridged(&page.text, 500)).unwrap_or_default();
            return Err(WebProblem::RequestRefused { url: url.into(), status, detail }.into());
        }
        let mut output = match page {
            Ok(page) => {
                let title = format!("{method} {}", without_fragment(&url));
                let identities = vec![format!("{title} {}", input.content())];
                let page = NewSnapshot { identities, kind: SourceKind::Page, title, ..page };
                portion(&self.meaning, page, input.question.as_deref(), None, call.budget).await?
            }
            Err(cause) => Output::remark(cause.to_string()),
        };
        let onward =
            location.map(|target| format!(" It points to {}, which was not followed.", abridged(&target, 300)));
        output.remark = format!("HTTP status {status}.{} {}", onward.unwrap_or_default(), output.remark);
        output.files.extend(file);
        Ok(output)
    }
}
