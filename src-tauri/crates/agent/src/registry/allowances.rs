//! What needs no approval: what the user has typed or allowed in the session, and a few reference sites.

use std::collections::HashMap;

use footnote_net::{is_on_site, owner_of};
use footnote_protocol::record::{Entry, Job};
use footnote_protocol::research::Milestone;
use footnote_protocol::{Activity, Result};
use footnote_record::{Recorder, view};
use url::Url;

/// Nobody who writes a page can see the requests to these.
const REFERENCE_SITES: [&str; 9] = [
    "wikipedia.org",
    "wiktionary.org",
    "wikisource.org",
    "wikidata.org",
    "arxiv.org",
    "ncbi.nlm.nih.gov",
    "developer.mozilla.org",
    "docs.python.org",
    "rfc-editor.org",
];

pub fn is_reference_site(url: &Url) -> bool {
    url.port().is_none() && REFERENCE_SITES.iter().any(|site| is_on_site(url, site))
}

#[derive(Default)]
pub struct Allowances {
    /// The user's questions and instructions, the plans that they started and the queries that they allowed.
    pub words: String,
    pub all_queries: bool,
    /// Each comes with whether the session was private when it was allowed.
    sites: Vec<(String, bool)>,
}

impl Allowances {
    /// What came in an import is nobody's approval.
    pub fn of(Recorder { history, session, .. }: &Recorder) -> Result<Self> {
        let (mut allowed, mut asked) = (Self::default(), HashMap::new());
        let (items, imported) = (history.items(session)?, history.last_imported_item(session)?);
        for item in items.iter().filter(|item| item.id > imported) {
            // A branch's question is not unwrapped, since a model wrote it. A draft is private, though it was typed.
            let words = match (&item.entry, view::unwrapped(&item.entry)) {
                (Entry::Question(question), _) if question.job != Job::CheckDraft => question.text.clone(),
                (Entry::Research(Milestone::Started { plan }), _) => plan.questions.join("\n"),
                (Entry::Research(Milestone::Instructed { text }), _) => text.clone(),
                (_, Entry::Note { call, activity }) => {
                    match activity {
                        Activity::ApprovalToQuery { query, .. } | Activity::ApprovalToSearch { queries: query } => {
                            asked.insert(call, query);
                        }
                        Activity::QueriesAllowed => allowed.all_queries = true,
                        Activity::SiteAllowed { site, is_private } => allowed.sites.push((site.clone(), *is_private)),
                        _ => {}
                    }
                    let approved = asked.get(call).filter(|_| *activity == Activity::Approved);
                    approved.map(|query| query.to_string()).unwrap_or_default()
                }
                _ => continue,
            };
            allowed.words.extend([&words, "\n"]);
        }
        Ok(allowed)
    }

    pub fn has_site(&self, url: &Url, is_private: bool) -> bool {
        let owner = owner_of(url);
        self.sites.iter().any(|(site, was_private)| *site == owner && (*was_private || !is_private))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_site_is_known_by_its_host_alone() {
        let is_listed = |text| is_reference_site(&Url::parse(text).unwrap());
        assert!(is_listed("https://zh.wikipedia.org/wiki/水磨") && is_listed("https://export.arxiv.org/abs/1"));
        for text in ["https://wikipedia.org.example.com/", "https://notwikipedia.org/", "https://a.example/arxiv.org"] {
            assert!(!is_listed(text), "{text}");
        }
    }
}
