//! Asks one search service, and remembers its replies and its failures.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use footnote_protocol::{Activity, Problem, Result, SearchProblem, StoreProblem};
use footnote_search::{Client, Failure, Hit, Query, TimeRange};
use footnote_store::SearchMemory;
use secrecy::ExposeSecret;
use tokio::time::Instant;

const MINUTE: Duration = Duration::from_secs(60);
/// This is the longest queue for a service's rate limit that is worth joining.
const LONGEST_QUEUE: Duration = Duration::from_secs(10);

/// Adds a line to the timeline.
pub type Notes<'a> = &'a (dyn Fn(Activity) -> Result<()> + Sync);

/// This is a service that is ready to be asked.
pub struct Searcher {
    pub client: Client,
    pub(super) memory: Arc<SearchMemory>,
    /// This is why it has no key that can be sent.
    pub(super) key_problem: Option<Problem>,
}

impl Searcher {
    /// A new address or key makes a new service, so that mending either takes effect at once.
    fn identity(&self) -> String {
        let Client { service, address, key, user, .. } = &self.client;
        format!("{} {address:?} {user:?} {:?}", service.label, key.as_ref().map(ExposeSecret::expose_secret))
    }

    pub fn resting(&self) -> Option<Problem> {
        self.malformed_key().or_else(|| self.memory.resting(&self.identity()))
    }

    fn malformed_key(&self) -> Option<Problem> {
        self.key_problem
            .clone()
            .filter(|problem| matches!(problem, Problem::Search(SearchProblem::KeyMalformed { .. })))
    }

    fn request(&self, query: &Query) -> String {
        format!("{} {:?} {query:?}", self.client.service.label, self.client.address)
    }

    pub fn remembered(&self, query: &Query) -> Option<Vec<Hit>> {
        serde_json::from_str(&self.memory.reply(&self.request(query))?).ok()
    }

    /// Answers from the cache if it can. `sent` is set once the wait for the rate limit is over.
    pub async fn search(&self, query: &Query, notes: Notes<'_>, sent: &OnceLock<Instant>) -> Result<Vec<Hit>> {
        let service = self.client.label();
        if let Some(hits) = self.remembered(query) {
            notes(Activity::ServiceRemembered { service, count: hits.len() })?;
            return Ok(hits);
        }
        let asked = match self.memory.reserve(&self.identity(), self.client.service.spacing, LONGEST_QUEUE) {
            Some(wait) => {
                tokio::time::sleep(wait).await;
                sent.get_or_init(Instant::now);
                self.ask(query).await
            }
            None => Err(SearchProblem::ServiceSlow { service: service.clone() }.into()),
        };
        notes(match &asked {
            Ok(hits) => Activity::ServiceAnswered { service, count: hits.len() },
            Err(cause) => Activity::ServiceFailed { cause: cause.clone() },
        })?;
        // "Nothing" is not kept: it is often a block in disguise, and is cheap to ask again.
        if let Some(hits) = asked.as_ref().ok().filter(|hits| !hits.is_empty()) {
            self.memory.keep_reply(&self.request(query), &serde_json::json!(hits).to_string(), lifetime(query));
        }
        asked
    }

    /// Always a real request. Its outcome counts towards the service's rest.
    pub async fn ask(&self, query: &Query) -> Result<Vec<Hit>> {
        if let Some(problem) = self.malformed_key() {
            return Err(problem);
        }
        match self.client.search(query).await {
            Ok(hits) => {
                self.memory.answered(&self.identity());
                Ok(hits)
            }
            Err(Failure { problem, retry_after }) => {
                self.failed(&problem, retry_after);
                Err(match (problem, &self.key_problem) {
                    (
                        Problem::Search(SearchProblem::Login { .. }),
                        Some(cause @ Problem::Store(StoreProblem::KeyForOtherAddress { .. })),
                    ) => cause.clone(),
                    (problem, _) => problem,
                })
            }
        }
    }

    /// A service that blocks us, or whose key is spent, is paused at once, since asking again makes it worse. Any other
    /// failure may be chance, so it pauses from the second time, twice as long each time.
    pub(super) fn failed(&self, cause: &Problem, retry_after: Option<Duration>) {
        let is_refusal = matches!(
            cause,
            Problem::Search(
                SearchProblem::ServiceBlocked { .. }
                    | SearchProblem::KeyRejected { .. }
                    | SearchProblem::QuotaSpent { .. }
                    | SearchProblem::WantsKey { .. }
            )
        );
        self.memory.failed(&self.identity(), cause, |failures| {
            let by_count = if failures < 2 && !is_refusal {
                Duration::ZERO
            } else {
                5 * MINUTE * (1 << failures.saturating_sub(2).min(6))
            };
            retry_after.unwrap_or(by_count).min(24 * 60 * MINUTE)
        });
    }
}

fn lifetime(query: &Query) -> Duration {
    const NEWS: [&str; 16] = [
        "news", "today", "latest", "now", "current", "price", "weather", "score", "新闻", "今天", "今日", "最新",
        "现在", "价格", "天气", "比分",
    ];
    let text = query.text.to_lowercase();
    let mentions = |sign: &&str| {
        if sign.is_ascii() {
            text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == *sign)
        } else {
            text.contains(sign)
        }
    };
    let is_news = matches!(query.time_range, Some(TimeRange::Day | TimeRange::Week)) || NEWS.iter().any(mentions);
    if is_news { 10 * MINUTE } else { 12 * 60 * MINUTE }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_is_forgotten_sooner() {
        let minutes = |text: &str, time_range| {
            lifetime(&Query { text: text.into(), time_range, ..Query::default() }).as_secs() / 60
        };
        assert_eq!(
            [
                minutes("Latest on the mill", None),
                minutes("上海今天的新闻", None),
                minutes("mill", Some(TimeRange::Day))
            ],
            [10; 3]
        );
        assert_eq!(minutes("well-known snow mills", None), 720);
    }
}
