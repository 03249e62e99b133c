//! Asks the services in the user's order. One that is slow, fails or finds little brings in the next, and a slow one
//! may still win. A service that costs money is asked only while there is no hit at all.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use footnote_protocol::{Activity, Problem, Result, SearchProblem};
use footnote_search::{Hit, Query, merge};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep_until};

use super::searcher::{Notes, Searcher};

const DEADLINE: Duration = Duration::from_secs(16);
/// With fewer hits than this another service is tried, but only for `TOP_UP` longer.
const ENOUGH: usize = 3;
const TOP_UP: Duration = Duration::from_millis(1500);

/// Returns the best `count` hits. Empty means that a web search answered and found nothing.
pub async fn race(
    searchers: &[Searcher],
    query: &Query,
    count: usize,
    is_wanted: impl Fn(&Hit) -> bool,
    notes: Notes<'_>,
) -> Result<Vec<Hit>> {
    let sent: Vec<OnceLock<Instant>> = searchers.iter().map(|_| OnceLock::new()).collect();
    // If every web search is resting there is nothing to lose by asking.
    let all_rest = searchers
        .iter()
        .filter(|searcher| searcher.client.service.searches_the_web)
        .all(|searcher| searcher.resting().is_some());
    let mut waiting = searchers.iter().enumerate();
    let mut running = FuturesUnordered::new();
    let mut outcomes: BTreeMap<usize, Result<Vec<Hit>>> = BTreeMap::new();
    let (mut hits, mut deadline) = (Vec::new(), Instant::now() + DEADLINE);

    while hits.len() < ENOUGH.min(count) {
        let mut newest = None;
        for (position, searcher) in
            waiting.by_ref().filter(|(_, searcher)| hits.is_empty() || !searcher.client.is_paid())
        {
            if let Some(cause) = searcher.resting().filter(|_| !all_rest && searcher.remembered(query).is_none()) {
                notes(Activity::ServiceResting { cause: cause.clone() })?;
                outcomes.insert(position, Err(cause));
                continue;
            }
            let sent = &sent[position];
            running.push(async move { (position, searcher.search(query, notes, sent).await) });
            newest = Some(searcher);
            break;
        }
        let patience =
            newest.filter(|_| waiting.len() > 0).map(|searcher| Instant::now() + searcher.client.service.patience);
        tokio::select! {
            ended = running.next() => {
                let Some((position, outcome)) = ended else { break };
                outcomes.insert(position, outcome);
                hits = merge(outcomes.values().flatten().map(Vec::as_slice), &is_wanted);
                if !hits.is_empty() {
                    deadline = deadline.min(Instant::now() + TOP_UP);
                }
            }
            () = sleep_until(patience.unwrap_or(deadline).min(deadline)) => match newest.filter(|_| Instant::now() < deadline) {
                Some(slow) => notes(Activity::ServiceSlow { service: slow.client.label() })?,
                None => break,
            },
        }
    }

    // This is how a service that hangs, as those blocked in a country do, comes to be passed over.
    for (position, searcher) in searchers.iter().enumerate() {
        if !outcomes.contains_key(&position)
            && sent[position].get().is_some_and(|sent| sent.elapsed() >= searcher.client.service.patience)
        {
            let cause = Problem::from(SearchProblem::ServiceSlow { service: searcher.client.label() });
            searcher.failed(&cause, None);
            outcomes.insert(position, Err(cause));
        }
    }
    hits.truncate(count);
    if hits.is_empty() {
        why_none(searchers, outcomes)?;
    }
    Ok(hits)
}

/// If several services were asked, the error names none of them. The timeline has those details, and the model needs
/// none.
fn why_none(searchers: &[Searcher], outcomes: BTreeMap<usize, Result<Vec<Hit>>>) -> Result<()> {
    let found_nothing = outcomes
        .iter()
        .any(|(&position, outcome)| outcome.is_ok() && searchers[position].client.service.searches_the_web);
    let has_answer = outcomes.values().any(Result::is_ok);
    let causes: Vec<Problem> = outcomes.into_values().filter_map(Result::err).collect();
    let is_block = |cause: &Problem| {
        matches!(
            cause,
            Problem::Search(
                SearchProblem::ServiceBlocked { .. }
                    | SearchProblem::Blocked { .. }
                    | SearchProblem::Limited { .. }
                    | SearchProblem::QuotaSpent { .. }
                    | SearchProblem::WantsKey { .. }
            )
        )
    };
    match &causes[..] {
        _ if found_nothing => Ok(()),
        [] if has_answer => Ok(()),
        [] if searchers.is_empty() => Err(SearchProblem::NotSetUp.into()),
        [only] => Err(only.clone()),
        _ if causes.iter().any(is_block) => Err(SearchProblem::AllBlocked.into()),
        _ if causes.iter().any(|cause| matches!(cause, Problem::Search(SearchProblem::ServiceUnreadable { .. }))) => {
            Err(SearchProblem::AllUnreadable.into())
        }
        _ => Err(SearchProblem::AllFailed.into()),
    }
}
