//! What all services have in common: one request, one capped reply, and errors that never hold a key.

use std::time::Duration;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use footnote_net::{Net, cause, endpoint, header, parse_address, read_capped};
use footnote_protocol::window::KeyUse;
use footnote_protocol::{Problem, Result, SearchProblem};
use reqwest::{Method, RequestBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use crate::{Hit, Query};

const DEADLINE: Duration = Duration::from_secs(15);
const REPLY_MEGABYTES: usize = 5;
const QUOTED_CHARS: usize = 200;

/// A service, as data and two functions.
pub struct Service {
    /// Under `[services]`, and of its key.
    pub name: &'static str,
    pub label: &'static str,
    /// None if the user must give one.
    pub home: Option<&'static str>,
    pub key: KeyUse,
    /// The page where the user can get a key.
    pub key_page: Option<&'static str>,
    /// The least time between two requests.
    pub spacing: Duration,
    /// How long it usually takes at most, after which the next service is asked too.
    pub patience: Duration,
    /// Whether its finding nothing means that the web has nothing.
    pub searches_the_web: bool,
    /// Another service of the same provider, which is asked after this one.
    pub fallback: Option<&'static Service>,
    pub(crate) request: fn(&Client, &Query) -> Result<RequestBuilder>,
    pub(crate) hits: fn(&Client, &Reply) -> Result<Vec<Hit>>,
}

impl Service {
    /// What most services have.
    pub(crate) const USUAL: Self = Self {
        name: "",
        label: "",
        home: None,
        key: KeyUse::Never,
        key_page: None,
        spacing: Duration::from_millis(200),
        patience: Duration::from_secs(2),
        searches_the_web: true,
        fallback: None,
        request: |_, _| Err(SearchProblem::NotSetUp.into()),
        hits: |_, _| Err(SearchProblem::NotSetUp.into()),
    };
}

/// A service with the user's settings for it.
pub struct Client {
    pub service: &'static Service,
    pub net: Net,
    /// Replaces the origin of all the service's hosts.
    pub address: Option<String>,
    pub key: Option<SecretString>,
    /// For a proxy in front of SearXNG, the user whose password the key is. For Wikipedia, a contact.
    pub user: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub problem: Problem,
    pub retry_after: Option<Duration>,
}

pub(crate) struct Reply {
    pub status: u16,
    pub url: Url,
    pub location: Option<Url>,
    pub body: String,
}

impl Reply {
    /// Null if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

impl Client {
    pub async fn search(&self, query: &Query) -> Result<Vec<Hit>, Failure> {
        let failed = |problem| Failure { problem, retry_after: None };
        let unreachable = |error: reqwest::Error| failed(self.unreachable(&error));
        let mut response =
            (self.service.request)(self, query).map_err(failed)?.timeout(DEADLINE).send().await.map_err(unreachable)?;
        let redirect = |response: &reqwest::Response| {
            header(response.headers(), "location").and_then(|target| response.url().join(target).ok())
        };
        // Bing sends the mainland on to cn.bing.com. A request with no key may follow a service to its own other hosts.
        if let Some(target) =
            redirect(&response).filter(|target| self.key.is_none() && is_regional_twin(response.url(), target))
        {
            response = self
                .net
                .service(Method::GET, target)
                .map_err(failed)?
                .timeout(DEADLINE)
                .send()
                .await
                .map_err(unreachable)?;
        }
        let (status, url, location) = (response.status().as_u16(), response.url().clone(), redirect(&response));
        let retry_after = header(response.headers(), "retry-after").and_then(|seconds| seconds.trim().parse().ok());
        let body = read_capped(response, REPLY_MEGABYTES).await.map_err(unreachable)?.unwrap_or_default();
        let reply = Reply { status, url, location, body: String::from_utf8_lossy(&body).into() };
        (self.service.hits)(self, &reply).map_err(|problem| {
            let seconds = retry_after.or(reply.json()["error"]["retry_after_seconds"].as_u64());
            Failure { problem, retry_after: seconds.map(Duration::from_secs) }
        })
    }

    /// Whether a request spends the user's quota.
    pub fn is_paid(&self) -> bool {
        self.key.is_some() && self.service.home.is_some()
    }

    /// `origin` is the service's own for this request.
    pub(crate) fn at(&self, origin: &str, method: Method, path: &str) -> Result<RequestBuilder> {
        self.net.service(method, endpoint(&parse_address(self.address.as_deref().unwrap_or(origin))?, path))
    }

    pub(crate) fn get(&self, path: &str) -> Result<RequestBuilder> {
        self.at(self.service.home.unwrap_or_default(), Method::GET, path)
    }

    /// With the key, if there is one, as a bearer token.
    pub(crate) fn post(&self, path: &str) -> Result<RequestBuilder> {
        let request = self.at(self.service.home.unwrap_or_default(), Method::POST, path)?;
        Ok(self.secret().into_iter().fold(request, RequestBuilder::bearer_auth))
    }

    pub(crate) fn secret(&self) -> Option<&str> {
        self.key.as_ref().map(ExposeSecret::expose_secret)
    }

    /// A service's own words, fit for an error: short, and without the key.
    pub(crate) fn quote(&self, reply: &Reply, said: &str) -> String {
        let login = self.user.as_ref().zip(self.secret()).map(|(user, password)| format!("{user}:{password}"));
        let keys =
            self.secret().map(Into::into).into_iter().chain(login.map(|login| BASE64_STANDARD_NO_PAD.encode(login)));
        self.net.redactor(&reply.url, keys).text(said).chars().take(QUOTED_CHARS).collect()
    }

    fn unreachable(&self, error: &reqwest::Error) -> Problem {
        match (self.service.home, &self.address) {
            (None, Some(url)) => SearchProblem::Unreachable { url: url.clone(), detail: cause(error) }.into(),
            _ if error.is_timeout() => SearchProblem::ServiceSlow { service: self.label() }.into(),
            _ => SearchProblem::ServiceUnreachable { service: self.label(), detail: cause(error) }.into(),
        }
    }

    pub fn label(&self) -> String {
        self.service.label.into()
    }

    pub(crate) fn blocked(&self) -> Problem {
        SearchProblem::ServiceBlocked { service: self.label() }.into()
    }

    pub(crate) fn key_rejected(&self) -> Problem {
        SearchProblem::KeyRejected { service: self.label() }.into()
    }

    pub(crate) fn quota_spent(&self) -> Problem {
        SearchProblem::QuotaSpent { service: self.label() }.into()
    }

    /// What a reply with no list of hits means, where the service has no meaning of its own for it. `said` is the
    /// service's error text, if it gave one.
    pub(crate) fn refusal(&self, reply: &Reply, said: &Value) -> Problem {
        match reply.status {
            401 | 403 if self.key.is_some() => self.key_rejected(),
            402 => self.quota_spent(),
            401 | 403 | 418 | 429 => self.blocked(),
            status => {
                let detail = said.as_str().map_or_else(|| format!("HTTP {status}"), |text| self.quote(reply, text));
                SearchProblem::ServiceUnreadable { service: self.label(), detail }.into()
            }
        }
    }
}

fn is_regional_twin(asked: &Url, target: &Url) -> bool {
    let parent = |url: &Url| url.domain().and_then(|host| host.split_once('.')).map(|(_, parent)| parent.to_owned());
    let is_sibling = parent(asked).is_some_and(|parent| parent.contains('.')) && parent(asked) == parent(target);
    is_sibling && asked.scheme() == target.scheme() && asked.path() == target.path()
}
