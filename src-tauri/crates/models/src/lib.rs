//! Talks to language models. This crate knows wire formats; it knows nothing of sessions, tools or retrying.

mod abilities;
mod bill;
mod codecs;
mod conversation;
pub mod dialects;
mod failure;
pub mod leaks;
mod stream;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use footnote_net::{Net, cause, endpoint, header, parse_address, read_capped};

use footnote_protocol::settings::{ModelSettings, WireProtocol};
use footnote_protocol::{ModelProblem, Problem, Result, StoreProblem};
use reqwest::header::HeaderValue;
use reqwest::{Method, RequestBuilder, Response};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

pub use abilities::Abilities;
pub use bill::{Meter, PICTURE_TOKENS, tokens};
pub use conversation::{Completion, Delta, Message, Picture, Request, Said, ToolCall, ToolResult, ToolSpec};
pub use failure::Failure;
pub use stream::ReplyStream;

use self::bill::Bill;
use self::codecs::{Codec, Encoded, Target};
use self::dialects::Dialect;

/// The `tracing` target of request and reply bodies, which only `--trace` shows.
pub const TRAFFIC: &str = "model_traffic";
const BODY_MEGABYTES: usize = 32;
/// How often one request is rewritten after a refusal that names a field.
const CORRECTIONS: usize = 3;

pub struct Model {
    net: Net,
    base: Url,
    pub name: String,
    /// As set, or as the server reports. Ollama is told it with every request.
    pub context_tokens: Option<usize>,
    protocol: WireProtocol,
    codec: &'static Codec,
    dialect: Mutex<Dialect>,
    key: Key,
    patience: Duration,
    pub meter: Option<Box<dyn Meter>>,
    /// What has been charged and is not yet part of any reply's usage, in millionths.
    untold_cost: AtomicU64,
}

pub enum Key {
    Present(SecretString),
    /// Local servers need none. If the server does ask for one, this is what the user is told.
    Absent(Problem),
}

impl Model {
    pub fn new(net: Net, settings: &ModelSettings, key: Key) -> Result<Self> {
        let (codec, given) = (codecs::of(settings.protocol), settings.url.trim().trim_end_matches('/'));
        // People paste the whole endpoint as often as its base.
        let base = parse_address(codec.endings.iter().find_map(|ending| given.strip_suffix(ending)).unwrap_or(given))?;
        Ok(Self {
            dialect: Mutex::new(Dialect::of(settings, &base)?),
            patience: Duration::from_secs(settings.timeout_seconds.clamp(1, 86_400)),
            name: settings.name.clone(),
            meter: None,
            untold_cost: AtomicU64::default(),
            context_tokens: settings.context_tokens,
            protocol: settings.protocol,
            net,
            base,
            codec,
            key,
        })
    }

    /// Returns, once, what the replies that failed have cost, in millionths.
    pub fn take_cost(&self) -> u64 {
        self.untold_cost.swap(0, Ordering::Relaxed)
    }

    pub fn window(&self) -> usize {
        self.context_tokens.filter(|tokens| *tokens > 0).unwrap_or_else(|| self.usual_context())
    }

    /// Returns None where [`Self::window`] is only a guess.
    pub fn known_window(&self) -> Option<usize> {
        let is_set = self.context_tokens.is_some_and(|tokens| tokens > 0);
        Some(self.window()).filter(|&window| is_set || window != dialects::GUESSED_CONTEXT)
    }

    /// Who wrote a reply, for whom its reasoning is kept. A model that Footnote runs has a new port each time.
    pub fn author(&self) -> String {
        let place = if self.protocol == WireProtocol::Local { String::new() } else { self.shown_address() };
        format!("{} {place} {}", self.codec.path, self.name)
    }

    pub async fn stream(&self, request: &Request) -> Result<ReplyStream<'_>, Failure> {
        self.meter.as_deref().map_or(Ok(()), Meter::allow)?;
        let mut corrections = 0..CORRECTIONS;
        let (response, prefix) = loop {
            let Encoded { body, prefix } = self.encode(request);
            tracing::trace!(target: TRAFFIC, "request {body}");
            let failure =
                match self.send(self.request(Method::POST, endpoint(&self.base, self.codec.path))?.json(&body)).await {
                    Ok(response) => break (response, prefix),
                    Err(failure) => failure,
                };
            let Problem::Model(ModelProblem::Rejected { detail }) = &failure.problem else { return Err(failure) };
            if let Some(corrected) = self.dialect().corrected_by(detail) {
                *self.dialect.lock().unwrap_or_else(PoisonError::into_inner) = corrected;
            }
            if corrections.next().is_none() || self.encode(request).body == body {
                return Err(failure);
            }
        };
        let content_type = header(response.headers(), "content-type").unwrap_or_default();
        if content_type.contains("html") {
            return Err(self.wrong_address("HTML").into());
        }
        let bill = Bill::new(self, request);
        if content_type.contains("application/json") && self.protocol != WireProtocol::Ollama {
            return Ok(ReplyStream::whole(self, self.text(response).await?, bill));
        }
        Ok(ReplyStream::streamed(self, response, prefix, bill))
    }

    fn dialect(&self) -> Dialect {
        *self.dialect.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn encode(&self, request: &Request) -> Encoded {
        let target = Target { name: &self.name, dialect: self.dialect(), context_tokens: self.window() };
        (self.codec.encode)(&target, &codecs::adapted(request, &self.author(), target.dialect))
    }

    fn request(&self, method: Method, url: Url) -> Result<RequestBuilder> {
        let is_anthropic = self.protocol == WireProtocol::Anthropic;
        let request = self.net.service(method, url)?;
        let request = if is_anthropic { request.header("anthropic-version", "2023-06-01") } else { request };
        Ok(match &self.key {
            Key::Present(key) if is_anthropic => {
                let mut value = HeaderValue::from_str(key.expose_secret()).map_err(|_| StoreProblem::KeyMalformed)?;
                value.set_sensitive(true);
                request.header("x-api-key", value)
            }
            Key::Present(key) => request.bearer_auth(key.expose_secret()),
            Key::Absent(_) => request,
        })
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let sent = tokio::time::timeout(self.patience, request.send()).await.map_err(|_| self.stalled())?;
        let response = sent.map_err(|error| Failure {
            problem: ModelProblem::Unreachable { url: self.shown_address(), detail: cause(&error) }.into(),
            // No connection at all usually means a wrong address, which waiting does not mend. Our own server is restarted.
            transient: !error.is_connect() || self.protocol == WireProtocol::Local,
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
        let body = body.ok_or(Problem::from(ModelProblem::Endless { megabytes: BODY_MEGABYTES }))?;
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    /// Servers quote a rejected key back in their errors.
    fn redact(&self, text: &str) -> String {
        let key = if let Key::Present(key) = &self.key { Some(key.expose_secret().into()) } else { None };
        self.net.redactor(&self.base, key).text(text)
    }

    fn shown_address(&self) -> String {
        self.base[..url::Position::AfterPath].to_owned()
    }

    fn stalled(&self) -> Problem {
        ModelProblem::Stalled { seconds: self.patience.as_secs() }.into()
    }

    fn wrong_address(&self, detail: &str) -> Problem {
        ModelProblem::WrongAddress { url: self.shown_address(), detail: detail.into() }.into()
    }
}
