//! Searches, then reads the best hits, so that an answer rests on pages and not on snippets.

use std::sync::Arc;
use std::time::Duration;

use footnote_net::canonical;
use footnote_protocol::settings::ServiceSettings;
use footnote_protocol::{Activity, Problem, Result, SourceKind};
use footnote_search::{Hit, Query};
use footnote_store::NewSnapshot;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::OnceCell;
use tokio::time::{Instant, timeout_at};

use super::Setup;
use crate::material::Material;
use crate::reading::{Pages, without_fragment};
use crate::registry::{Context, Output, Policy, Tool};
use crate::services::{Search, search_service};
use crate::{Engine, abridged};

/// How long to wait for stragglers once half of the pages are in, and how long at most on a slow network.
const USUAL_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct SearchWeb {
    engine: Engine,
    service: ServiceSettings,
    search: OnceCell<Search>,
    pages: Arc<Pages>,
    limit: u32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Keywords, in the language that the best sources are likely to be in.
    query: String,
    /// Pages to read, from 1 to 10. Default 5.
    max_results: Option<usize>,
    /// Only for news or recent changes.
    time_range: Option<TimeRange>,
    /// A domain to search within, such as who.int.
    site: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum TimeRange {
    Day,
    Week,
    Month,
    Year,
}

impl SearchWeb {
    pub fn offer(setup: &Setup<'_>) -> Option<Self> {
        Some(Self {
            engine: setup.engine.clone(),
            service: search_service(setup.settings)?.clone(),
            search: OnceCell::new(),
            pages: setup.pages.clone()?,
            limit: setup.settings.limits.searches,
        })
    }

    /// A page for each hit, or why there is none.
    async fn read(&self, hits: &[Hit]) -> Vec<Result<NewSnapshot>> {
        let late = |hit: &Hit| Err(Problem::TimedOut { host: hit.url.host_str().unwrap_or_default().into() });
        let mut pages: Vec<_> = hits.iter().map(late).collect();
        let mut opening = FuturesUnordered::new();
        for (position, hit) in hits.iter().enumerate() {
            opening.push(async move { (position, self.pages.open(&hit.url).await) });
        }
        let began = Instant::now();
        loop {
            let wait = if opening.len() * 2 <= hits.len() { USUAL_WAIT } else { LONGEST_WAIT };
            let Ok(Some((position, page))) = timeout_at(began + wait, opening.next()).await else { return pages };
            pages[position] = page;
        }
    }
}

impl Tool for SearchWeb {
    type Input = Input;
    const NAME: &str = "search_web";
    const DESCRIPTION: &str = "Searches the web, reads the best pages and returns the passages that fit. Use it for \
        facts, news and anything that may have changed. Not for arithmetic, or for an address that you already have.";

    fn policy(&self) -> Policy {
        Policy {
            repeats_from_record: true,
            // The engines behind SearXNG answer a burst with a CAPTCHA.
            spacing: Duration::from_millis(100),
            calls_per_turn: Some(self.limit),
            ..Policy::default()
        }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let query = Query {
            text: abridged(&input.query, 500),
            time_range: input.time_range.map(Into::into),
            site: input.site.as_deref().and_then(host),
        };
        let search = self.search.get_or_try_init(|| self.engine.search(&self.service, None)).await?;
        let mut hits = search.run(&query).await?;
        hits.truncate(input.max_results.unwrap_or(5).clamp(1, 10));
        if !hits.is_empty() {
            call.note(Activity::ReadingPages { count: hits.len() })?;
        }
        let mut found: Vec<NewSnapshot> = Vec::new();
        for (page, hit) in self.read(&hits).await.into_iter().zip(hits) {
            let snapshot = match page {
                Ok(page) => described(page, hit),
                Err(cause) => {
                    call.note(Activity::PageSkipped { url: hit.url.to_string(), cause })?;
                    snippet(hit)
                }
            };
            if !snapshot.text.is_empty() && found.iter().all(|earlier| earlier.url != snapshot.url) {
                found.push(snapshot);
            }
        }
        let remark =
            if found.is_empty() { "Nothing was found. Try other words once, or tell the user so." } else { "" };
        Ok(Output { materials: Material::fitting(&query.text, found, call.budget).await?, remark: remark.into() })
    }
}

/// Models give a site as a domain, as an address or as `site:domain`.
fn host(site: &str) -> Option<String> {
    let site = site.trim().trim_start_matches("site:");
    let address = url::Url::parse(&format!("https://{}", site.rsplit("://").next()?)).ok()?;
    address.host_str().map(|host| host.trim_start_matches("www.").into())
}

/// Fills in what the page does not say about itself.
fn described(mut page: NewSnapshot, hit: Hit) -> NewSnapshot {
    if page.url.as_ref().is_some_and(|url| page.title.starts_with(url)) && !hit.title.is_empty() {
        page.title = hit.title;
    }
    page.published = page.published.or(hit.published);
    page
}

fn snippet(hit: Hit) -> NewSnapshot {
    NewSnapshot {
        identities: vec![canonical(&hit.url)],
        kind: SourceKind::Snippet,
        title: if hit.title.is_empty() { hit.url.to_string() } else { hit.title },
        url: Some(without_fragment(&hit.url)),
        published: hit.published,
        text: hit.snippet,
        links: Vec::new(),
    }
}
