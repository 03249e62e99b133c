//! Searches, then reads the best hits, so that an answer rests on pages and not on snippets.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_evidence::{is_chinese, shares_a_term};
use footnote_net::{is_on_site, is_written_in, site_name};
use footnote_protocol::settings::Settings;
use footnote_protocol::{Activity, Result, Title, WebProblem, abridged};
use footnote_search::{Hit, Query};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_services::search::{Notes, Search, Searcher, race, usable_providers};
use footnote_services::web::Pages;
use footnote_store::NewSnapshot;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::OnceCell;
use tokio::time::{Instant, timeout_at};
use url::Url;

use crate::shared::{NOTHING_FOUND, snippet};

/// Slow pages get the usual wait once half of the pages are in. Until then, they get the longest wait.
const USUAL_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct SearchWeb {
    search: Search,
    meaning: Meaning,
    settings: Settings,
    /// These are made at the first search, since finding their keys needs the keychain.
    searchers: OnceCell<Vec<Searcher>>,
    pages: Arc<Pages>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Keywords, in the likely sources' language.
    query: String,
    max_results: Option<usize>,
    time_range: Option<TimeRange>,
    /// A domain.
    site: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum TimeRange {
    Day,
    Week,
    Month,
    Year,
}

impl SearchWeb {
    pub fn offer(pages: Arc<Pages>, search: &Search, meaning: &Meaning, settings: &Settings) -> Option<Self> {
        if usable_providers(settings).is_empty() {
            return None;
        }
        let (search, meaning, settings) = (search.clone(), meaning.clone(), settings.clone());
        Some(Self { search, meaning, settings, searchers: OnceCell::new(), pages })
    }

    fn query(&self, input: &Input) -> Query {
        let sites = input.site.as_ref().map_or(&self.settings.web.only_sites[..], std::slice::from_ref);
        Query {
            text: abridged(&input.query, 500),
            time_range: input.time_range.map(|range| match range {
                TimeRange::Day => footnote_search::TimeRange::Day,
                TimeRange::Week => footnote_search::TimeRange::Week,
                TimeRange::Month => footnote_search::TimeRange::Month,
                TimeRange::Year => footnote_search::TimeRange::Year,
            }),
            sites: sites.iter().filter_map(|site| site_name(site)).collect(),
            is_chinese: is_chinese(&input.query),
        }
    }

    async fn make_searchers(&self, notes: Notes<'_>) -> Result<Vec<Searcher>> {
        let mut settings = self.settings.clone();
        let started = self.search.with_private_searxng(&mut settings, notes).await;
        let searchers = self.search.web_searchers(&settings).await;
        match started {
            Err(cause) if searchers.is_empty() => Err(cause),
            Err(cause) => {
                notes(Activity::ServiceFailed { cause })?;
                Ok(searchers)
            }
            Ok(()) => Ok(searchers),
        }
    }

    /// Returns a page for each hit, or why there is none.
    async fn read(&self, hits: &[Hit]) -> Vec<Result<NewSnapshot>> {
        let late = |hit: &Hit| Err(WebProblem::TimedOut { host: hit.url.host_str().unwrap_or_default().into() }.into());
        let mut pages: Vec<_> = hits.iter().map(late).collect();
        let mut opening = FuturesUnordered::new();
        for (position, hit) in hits.iter().enumerate() {
            opening.push(async move { (position, self.pages.open(&hit.url).await.and_then(|opened| opened.page)) });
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
    const TITLE: Title = Title::new("tool-search_web");
    const DESCRIPTION: &str =
        "Searches the web and reads the best pages. Use it for facts and news. Not for sums or a known address.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query([&input.query].into_iter().chain(&input.site).cloned().collect::<Vec<_>>().join(" ")))
    }

    fn policy(&self) -> Policy {
        Policy {
            // A private SearXNG may have to start first.
            deadline: Duration::from_secs(70),
            repeats_from_record: true,
            // Searches that start together would all pass a service before the first has found it blocked.
            spacing: Duration::from_millis(100),
            calls_per_turn: Some(self.settings.limits.searches),
            ..Policy::default()
        }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let query = self.query(&input);
        // Engines ignore `site:`, and some answer a program with hits for another query altogether.
        let is_wanted = |hit: &Hit| {
            self.pages.guard.admits_site(&hit.url)
                && (query.sites.is_empty() || query.sites.iter().any(|site| is_on_site(&hit.url, site)))
                && shares_a_term(
                    &query.text,
                    &format!("{} {} {}", hit.title, hit.snippet, &hit.url[url::Position::BeforeHost..]),
                )
                && !(is_spelled_out(&hit.url, &query) && call.needs_approval(&hit.url).unwrap_or(true))
        };
        let notes = |activity| call.note(activity);
        let searchers = self.searchers.get_or_try_init(|| self.make_searchers(&notes)).await?;
        let count = input.max_results.unwrap_or(5).clamp(1, 10);
        let hits = race(searchers, &query, count, is_wanted, &notes).await?;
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
        let remark = if found.is_empty() { NOTHING_FOUND } else { "" };
        Ok(Output {
            remark: remark.into(),
            ..Material::fitting(&self.meaning, &query.text, found, call.budget).await?.into()
        })
    }
}

/// A service may hand an address in the query back as a hit, and it is then still the model's own.
fn is_spelled_out(url: &Url, query: &Query) -> bool {
    let is_home = &url[url::Position::BeforePath..url::Position::AfterQuery] == "/";
    is_home && site_name(url.as_str()).is_some_and(|site| query.sites.contains(&site))
        || is_written_in(&query.text, url)
}

/// Fills in what the page does not say about itself.
fn described(mut page: NewSnapshot, hit: Hit) -> NewSnapshot {
    if page.url.as_ref().is_some_and(|url| page.title.starts_with(url)) && !hit.title.is_empty() {
        page.title = hit.title;
    }
    page.published = page.published.or(hit.published);
    page
}
