//! Downloads a page, judging every redirect on the way.

use std::time::Duration;

use footnote_protocol::{Problem, Result};
use url::Url;

use crate::{Guard, Net, cause, causes, header, parse_address, read_capped};

/// After decompression.
pub const PAGE_MEGABYTES: usize = 10;
const REDIRECTS: usize = 10;

pub struct Download {
    /// After redirects.
    pub url: Url,
    pub content_type: Option<String>,
    pub bytes: Vec<u8>,
}

impl Net {
    pub async fn fetch(&self, url: &Url, guard: &Guard, deadline: Duration) -> Result<Download> {
        let download = tokio::time::timeout(deadline, self.follow(url, guard)).await;
        download.unwrap_or_else(|_| Err(Problem::TimedOut { host: host(url) }))
    }

    async fn follow(&self, first: &Url, guard: &Guard) -> Result<Download> {
        let mut url = first.clone();
        for _ in 0..=REDIRECTS {
            guard.judge(&url)?;
            let request = self.client(&url, guard.allows_private(&url))?.get(url.clone());
            let request = request.header("accept", "text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5");
            let response = request.send().await.map_err(|error| unreachable(&url, &error))?;
            let status = response.status();
            if let Some(location) = response.headers().get("location").filter(|_| status.is_redirection()) {
                let location = String::from_utf8_lossy(location.as_bytes());
                url = parse_address(url.join(&location).as_ref().map_or(&location, Url::as_str))?;
                continue;
            }
            if !status.is_success() {
                return Err(Problem::HttpStatus { url: url.into(), status: status.as_u16() });
            }
            let content_type = header(response.headers(), "content-type").map(str::to_owned);
            return match read_capped(response, PAGE_MEGABYTES).await.map_err(|error| unreachable(&url, &error))? {
                Some(bytes) => Ok(Download { url, content_type, bytes }),
                None => Err(Problem::TooLarge { name: url.into(), megabytes: PAGE_MEGABYTES }),
            };
        }
        Err(Problem::TooManyRedirects { url: first.to_string(), limit: REDIRECTS })
    }
}

fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().into()
}

fn unreachable(url: &Url, error: &reqwest::Error) -> Problem {
    let refusal = causes(error).find_map(|cause| cause.downcast_ref::<Problem>());
    refusal.cloned().unwrap_or_else(|| Problem::Unreachable { host: host(url), detail: cause(error) })
}
