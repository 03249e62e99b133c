//! Downloads a page, judging every redirect on the way.

use std::time::Duration;

use footnote_protocol::{FileProblem, Problem, Result, WebProblem};
use reqwest::{Method, RequestBuilder, Response};
use url::Url;

use crate::{Guard, Net, REDIRECTS, Redactor, cause, causes, header, parse_address, read_capped};

/// After decompression, for HTML or plain text and for anything else.
pub const PAGE_MEGABYTES: usize = 10;
pub const DOWNLOAD_MEGABYTES: usize = 50;

pub struct Download {
    /// After redirects.
    pub url: Url,
    pub status: u16,
    pub location: Option<String>,
    pub content_type: Option<String>,
    /// The `Content-Disposition` header.
    pub disposition: Option<String>,
    pub bytes: Vec<u8>,
}

impl Net {
    pub async fn fetch(&self, url: &Url, guard: &Guard, deadline: Duration) -> Result<Download> {
        let download = tokio::time::timeout(deadline, self.follow(url, guard)).await;
        download.unwrap_or_else(|_| Err(WebProblem::TimedOut { host: host(url) }.into()))
    }

    async fn follow(&self, first: &Url, guard: &Guard) -> Result<Download> {
        let mut url = first.clone();
        for _ in 0..=REDIRECTS {
            let request = self.guarded(Method::GET, &url, guard)?;
            let request = request.header("accept", "text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5");
            let response = request.send().await.map_err(|error| unreachable(&url, &error))?;
            let (status, redactor) = (response.status(), self.redactor(&url, None));
            if let Some(location) = location(&response, &redactor) {
                url = parse_address(url.join(&location).as_ref().map_or(&location, Url::as_str))?;
                continue;
            }
            if !status.is_success() {
                return Err(WebProblem::HttpStatus { url: url.into(), status: status.as_u16() }.into());
            }
            return Download::of(url, response, &redactor).await;
        }
        Err(WebProblem::TooManyRedirects { url: first.to_string(), limit: REDIRECTS }.into())
    }
}

impl Download {
    /// The reply to one request from [`Net::guarded`], whatever its status.
    pub async fn reply_to(request: RequestBuilder, url: &Url, redactor: &Redactor) -> Result<Self> {
        Self::of(url.clone(), request.send().await.map_err(|error| unreachable(url, &error))?, redactor).await
    }

    /// As the server or the address gives it, so not yet safe to use as a path.
    pub fn file_name(&self) -> String {
        let parameter = |name: &str| {
            let mut parameters = self.disposition.iter().flat_map(|header| header.split(';'));
            parameters.find_map(|parameter| parameter.trim().strip_prefix(name))
        };
        let encoded = parameter("filename*=").and_then(|value| value.rsplit('\'').next());
        let given = encoded.or(parameter("filename=").map(|value| value.trim_matches('"')));
        let name = given.or(self.url.path_segments().and_then(|mut segments| segments.rfind(|last| !last.is_empty())));
        percent_encoding::percent_decode_str(name.unwrap_or_default()).decode_utf8_lossy().into()
    }

    async fn of(url: Url, response: Response, redactor: &Redactor) -> Result<Self> {
        let [content_type, disposition] = ["content-type", "content-disposition"]
            .map(|name| header(response.headers(), name).map(|value| redactor.text(value)));
        let (status, location) = (response.status().as_u16(), location(&response, redactor));
        let is_page = content_type.as_ref().is_none_or(|kind| kind.contains("html") || kind.starts_with("text/plain"));
        let megabytes = if is_page { PAGE_MEGABYTES } else { DOWNLOAD_MEGABYTES };
        match read_capped(response, megabytes).await.map_err(|error| unreachable(&url, &error))? {
            Some(bytes) => Ok(Self { url, status, location, content_type, disposition, bytes: redactor.bytes(bytes) }),
            None => Err(FileProblem::TooLarge { name: url.into(), megabytes }.into()),
        }
    }
}

fn location(response: &Response, redactor: &Redactor) -> Option<String> {
    let target = response.headers().get("location").filter(|_| response.status().is_redirection())?;
    Some(redactor.text(&String::from_utf8_lossy(target.as_bytes())))
}

fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().into()
}

fn unreachable(url: &Url, error: &reqwest::Error) -> Problem {
    let refusal = causes(error).find_map(|cause| cause.downcast_ref::<Problem>());
    refusal.cloned().unwrap_or_else(|| Problem::from(WebProblem::Unreachable { host: host(url), detail: cause(error) }))
}
