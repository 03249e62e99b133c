//! Looks up a published work.

use footnote_protocol::{LibraryProblem, Result, Work, abridged};
use footnote_search::Query;
use footnote_search::services::OPENALEX_BY_DOI;

use super::providers::Search;

impl Search {
    /// Asks OpenAlex.
    pub async fn work_with_doi(&self, given: &str) -> Result<Work> {
        let unknown = || LibraryProblem::DoiUnknown { doi: abridged(given, 200) };
        let doi =
            Some(Work::bare_doi(given)).filter(|doi| !doi.is_empty() && !doi.contains("/..")).ok_or_else(unknown)?;
        let settings = self.config.settings()?;
        let searcher = self.searcher(&OPENALEX_BY_DOI, settings.services.get(OPENALEX_BY_DOI.name), None).await;
        let query = Query { text: doi, time_range: None, sites: Vec::new(), is_chinese: false };
        let hits = searcher.ok_or_else(unknown)?.client.search(&query).await.map_err(|failure| failure.problem)?;
        Ok(*hits.into_iter().find_map(|hit| hit.work).ok_or_else(unknown)?)
    }
}
