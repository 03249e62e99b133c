//! Gets the sources for a draft, through the registry.

use std::collections::HashMap;

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Registry, Tool, Toolset};
use footnote_protocol::record::CallStatus;
use footnote_protocol::{Activity, Result, SourceId, Title};
use footnote_record::{Draft, Recorder};
use footnote_tools::{FetchUrl, SearchLibrary, SearchWeb};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

const LINKS: usize = 100;
/// Search services turn away a program that asks much more.
const SEARCHES: usize = 30;
const LIBRARY_SEARCHES: usize = 100;
const AT_ONCE: usize = 4;

/// Each link that was tried, with its source if it could be opened.
pub type Opened = HashMap<String, Option<SourceId>>;

pub async fn open_links(draft: &Draft, recorder: &Recorder, registry: &mut Registry<'_>) -> Result<Opened> {
    let (mut opened, mut links) = (Opened::new(), draft.links());
    let untried = links.split_off(links.len().min(if registry.offers(FetchUrl::NAME) { LINKS } else { 0 }));
    if !untried.is_empty() {
        recorder.note(None, Activity::LinksNotTried { count: untried.len() })?;
    }
    for links in links.chunks(2 * AT_ONCE) {
        // Dead links in a row say nothing about the next.
        registry.forget_limits();
        let calls = links.iter().map(|link| {
            let citing = draft.claims.iter().filter(|claim| claim.links.contains(link)).map(|claim| &*claim.prose);
            (FetchUrl::NAME, json!({ "url": link, "question": citing.collect::<Vec<_>>().join(" ") }).to_string())
        });
        for (link, outcome) in links.iter().zip(registry.call_all(calls.collect()).await?) {
            opened.insert((*link).clone(), outcome.excerpts.first().map(|excerpt| excerpt.source));
        }
    }
    Ok(opened)
}

/// Searches the library at once, and the web once the user has seen the queries.
pub async fn search_for_the_rest(
    draft: &Draft,
    opened: &Opened,
    recorder: &Recorder,
    registry: &mut Registry<'_>,
) -> Result<()> {
    let (mut queries, mut subject) = (Vec::new(), String::new());
    for claim in &draft.claims {
        let leans_back = PRONOUNS.iter().any(|pronoun| claim.prose.starts_with(pronoun));
        let query = if leans_back { format!("{subject} {}", claim.query()).trim().into() } else { claim.query() };
        if !leans_back {
            subject = query.split(' ').take(4).collect::<Vec<_>>().join(" ").chars().take(30).collect();
        }
        let is_needed = !claim.links.iter().any(|link| opened.get(link).is_some_and(Option::is_some));
        if is_needed && !query.is_empty() && !queries.contains(&query) {
            queries.push(query);
        }
    }
    let (has_library, has_web) = (registry.offers(SearchLibrary::NAME), registry.offers(SearchWeb::NAME));
    let most = if has_web { SEARCHES } else { LIBRARY_SEARCHES };
    if queries.len() > most && (has_library || has_web) {
        recorder.note(None, Activity::SearchesCapped { searched: most, total: queries.len() })?;
    }
    if has_library {
        search(registry, SearchLibrary::NAME, &queries[..queries.len().min(LIBRARY_SEARCHES)]).await?;
    }
    queries.truncate(SEARCHES);
    if queries.is_empty() || !has_web {
        return Ok(());
    }
    let mut showing = Toolset::default();
    showing.add(ShowQueries);
    registry.add(showing);
    let shown = registry.call(ShowQueries::NAME, json!({ "queries": queries }).to_string()).await?;
    if shown.status == CallStatus::Ok { search(registry, SearchWeb::NAME, &queries).await } else { Ok(()) }
}

const PRONOUNS: [&str; 13] =
    ["It ", "Its ", "They ", "Their ", "He ", "His ", "She ", "Her ", "This ", "它", "他", "她", "该"];

async fn search(registry: &mut Registry<'_>, tool: &str, queries: &[String]) -> Result<()> {
    for queries in queries.chunks(AT_ONCE) {
        registry.forget_limits();
        registry
            .call_all(
                queries.iter().map(|query| (tool, json!({ "query": query, "max_results": 3 }).to_string())).collect(),
            )
            .await?;
    }
    Ok(())
}

/// This tool does nothing but ask for approval, so that the queries are shown and recorded as any request is.
struct ShowQueries;

#[derive(Deserialize, JsonSchema)]
struct Queries {
    queries: Vec<String>,
}

impl Tool for ShowQueries {
    type Input = Queries;
    const NAME: &str = "check_draft";
    const TITLE: Title = Title::new("tool-check_draft");
    const DESCRIPTION: &str = "Shows the user a draft's queries. No model is offered it.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, input: &Queries) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Searches(input.queries.join("\n")))
    }

    async fn run(&self, input: Queries, _call: Context<'_>) -> Result<Output> {
        Ok(Output::remark(format!("The user allowed {} searches.", input.queries.len())))
    }
}
