//! Talks to language models. This crate knows wire formats; it knows nothing of sessions, tools or retrying.

mod chat;
mod failure;
mod stream;

use std::time::Duration;

use footnote_net::{Net, cause, endpoint, header, parse_address, read_capped};
use footnote_protocol::record::Usage;
use footnote_protocol::settings::ModelSettings;
use footnote_protocol::{Problem, Result};
use reqwest::{Method, RequestBuilder, Response};
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use serde_json::Value;
use url::Url;

pub use failure::Failure;
pub use stream::ReplyStream;

/// The `tracing` target of request and reply bodies, which only `--trace` shows.
pub const TRAFFIC: &str = "model_traffic";
const BODY_MEGABYTES: usize = 32;

pub struct Model {
    net: Net,
    base: Url,
    pub name: String,
    key: Key,
    patience: Duration,
}

pub enum Key {
    Present(SecretString),
    /// Local servers need none. If the server does ask for one, this is what the user is told.
    Absent(Problem),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    System(String),
    User(String),
    Assistant { text: String, calls: Vec<ToolCall> },
    Tool { call_id: String, text: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

pub struct Request<'a> {
    pub messages: Vec<Message>,
    pub tools: &'a [ToolSpec],
    /// Keep the tools listed, which caches depend on, but forbid calling them.
    pub must_answer: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Delta {
    pub text: String,
    pub reasoning: String,
}

/// What is known only once a reply has ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completion {
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    /// The reply hit the model's length limit.
    pub cut_short: bool,
}

impl Model {
    pub fn new(net: Net, settings: &ModelSettings, key: Key) -> Result<Self> {
        // People paste the whole endpoint as often as its base.
        let base = parse_address(settings.url.trim().trim_end_matches('/').trim_end_matches("/chat/completions"))?;
        let patience = Duration::from_secs(settings.timeout_seconds.clamp(1, 86_400));
        Ok(Self { net, base, name: settings.name.clone(), key, patience })
    }

    pub async fn stream(&self, request: &Request<'_>) -> Result<ReplyStream<'_>, Failure> {
        let body = chat::encode(&self.name, request);
        tracing::trace!(target: TRAFFIC, "request {body}");
        let response = self.send(self.request(Method::POST, "chat/completions")?.json(&body)).await?;
        let content_type = header(response.headers(), "content-type").unwrap_or_default();
        if content_type.contains("html") {
            return Err(self.wrong_address("HTML").into());
        }
        if content_type.contains("application/json") {
            return Ok(ReplyStream::whole(self, self.text(response).await?));
        }
        Ok(ReplyStream::events(self, response))
    }

    /// The names that the server lists, which may include models that cannot chat.
    pub async fn list(&self) -> Result<Vec<String>, Failure> {
        let body = self.text(self.send(self.request(Method::GET, "models")?).await?).await?;
        let listing: Value = serde_json::from_str(&body).unwrap_or_default();
        let models = listing["data"].as_array().or(listing.as_array()).ok_or_else(|| self.wrong_address("/models"))?;
        let mut names: Vec<String> = models.iter().filter_map(|model| model["id"].as_str().map(Into::into)).collect();
        names.sort();
        Ok(names)
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder> {
        let request = self.net.service(method, endpoint(&self.base, path))?;
        Ok(match &self.key {
            Key::Present(key) => request.bearer_auth(key.expose_secret()),
            Key::Absent(_) => request,
        })
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let sent = tokio::time::timeout(self.patience, request.send()).await.map_err(|_| self.stalled())?;
        let response = sent.map_err(|error| Failure {
            problem: Problem::ModelUnreachable { url: self.shown_address(), detail: cause(&error) },
            // No connection at all usually means a wrong address, which waiting does not mend.
            transient: !error.is_connect(),
            retry_after: None,
        })?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let headers = response.headers().clone();
        let body = self.text(response).await.unwrap_or_default();
        Err(self.classify(status.as_u16(), &headers, &body))
    }

    async fn text(&self, response: Response) -> Result<String, Failure> {
        let body = tokio::time::timeout(self.patience, read_capped(response, BODY_MEGABYTES)).await;
        let body = body.map_err(|_| self.stalled())?.map_err(|_| Failure::cut_off())?;
        let body = body.ok_or(Problem::ModelEndless { megabytes: BODY_MEGABYTES })?;
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    /// Servers quote a rejected key back in their errors.
    fn redact(&self, text: &str) -> String {
        match &self.key {
            Key::Present(key) => text.replace(key.expose_secret(), "[key]"),
            Key::Absent(_) => text.to_owned(),
        }
    }

    fn shown_address(&self) -> String {
        self.base[..url::Position::AfterPath].to_owned()
    }

    fn stalled(&self) -> Problem {
        Problem::ModelStalled { seconds: self.patience.as_secs() }
    }

    fn wrong_address(&self, detail: &str) -> Problem {
        Problem::ModelWrongAddress { url: self.shown_address(), detail: detail.into() }
    }
}

#[cfg(test)]
pub(crate) fn test_model() -> Model {
    let settings = ModelSettings { url: "https://models.example/v1".into(), name: "m1".into(), ..Default::default() };
    Model::new(Net::default(), &settings, Key::Present("sk-secret".into())).unwrap()
}
