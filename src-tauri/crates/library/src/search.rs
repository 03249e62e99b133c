//! Ranks passages by their words and, where there are vectors, by their meaning.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use footnote_evidence::{fused, terms};
use footnote_protocol::library::{DocumentId, LibraryDocument};
use footnote_protocol::{Place, Result, Span};
use rusqlite::Connection;

use crate::catalogue::described;
use crate::keywords::{Keywords, indexed};
use crate::passages::{plain_title, title_terms};
use crate::{Collection, Library, count, vectors};

const CANDIDATES: u32 = 60;
/// Below this cosine, a passage that shares no word with the query is about something else.
const RELATED: f32 = 0.35;
/// A question may name one thing and ask about another that only the first one's text names. So the best passages
/// lend this share of their score to a document whose title they hold.
const LENT: f64 = 0.35;
const LENDERS: usize = 2;

#[derive(Clone, Debug)]
pub struct Hit {
    pub document: LibraryDocument,
    pub span: Span,
    pub text: String,
    pub page: Option<usize>,
    pub place: Option<Place>,
    pub score: f64,
}

struct Candidate {
    passage: i64,
    document: DocumentId,
    title: String,
    start: usize,
    text: String,
    score: f64,
}

impl Library {
    /// The best first. `meaning` is the query's vector.
    pub fn search(
        &self,
        collection: &Collection,
        query: &str,
        meaning: Option<&[f32]>,
        limit: usize,
    ) -> Result<Vec<Hit>> {
        self.read(|db| {
            let keywords = Keywords::new(db, query)?;
            let within = collection.ids(db)?.map(|ids| serde_json::json!(ids).to_string());
            let cosines =
                meaning.map(|vector| vectors::cosines(db, vector, within.as_deref())).transpose()?.unwrap_or_default();
            let mut nearest: Vec<_> = cosines.iter().filter(|(_, cosine)| **cosine >= RELATED).collect();
            nearest.sort_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
            let nearest = nearest.into_iter().take(CANDIDATES as usize / 2).map(|(passage, _)| *passage);
            let passages: BTreeSet<i64> =
                keywords.candidates(db, CANDIDATES, within.as_deref())?.into_iter().chain(nearest).collect();
            let weigh = |passage| candidate(db, passage, &keywords, &cosines);
            let mut ranked = passages.into_iter().map(weigh).collect::<rusqlite::Result<Vec<_>>>()?;
            sort(&mut ranked);
            follow_titles(&mut ranked);
            sort(&mut ranked);
            ranked.into_iter().take(limit).map(|candidate| hit(db, candidate)).collect()
        })
    }
}

fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.passage.cmp(&b.passage)));
}

fn candidate(
    db: &Connection,
    passage: i64,
    keywords: &Keywords,
    cosines: &HashMap<i64, f32>,
) -> rusqlite::Result<Candidate> {
    let query = "SELECT document, title, path, start, text FROM passages JOIN documents ON documents.id = document
                 WHERE passages.id = ?1";
    db.prepare_cached(query)?.query_row([passage], |row| {
        let (title, path, text): (String, String, String) = (row.get(1)?, row.get(2)?, row.get(4)?);
        let by_words = keywords.score(&title_terms(&title, Path::new(&path)), &indexed(&text));
        let title = plain_title(&title, Path::new(&path));
        let score = fused(by_words, cosines.get(&passage).copied());
        Ok(Candidate { passage, document: row.get(0)?, title, start: count(row, 3)?, text, score })
    })
}

fn follow_titles(ranked: &mut [Candidate]) {
    let (lenders, rest) = ranked.split_at_mut(LENDERS.min(ranked.len()));
    let lenders: Vec<(&Candidate, Vec<String>)> = lenders.iter().map(|lender| (lender, terms(&lender.text))).collect();
    let mut seen: BTreeSet<DocumentId> = lenders.iter().map(|(lender, _)| lender.document).collect();
    for other in rest.iter_mut().filter(|other| seen.insert(other.document)) {
        // What follows a bracket tells namesakes apart, and is not how a text would name it.
        let title = terms(other.title.split(['(', '（']).next().unwrap_or_default());
        let names_it = |(lender, held): &&(&Candidate, Vec<String>)| {
            let own = terms(&lender.title);
            title.iter().all(|term| held.contains(term)) && title.iter().any(|term| !own.contains(term))
        };
        if let Some((lender, _)) = lenders.iter().find(names_it) {
            other.score = (other.score + LENT * lender.score).min(lender.score * 0.99).max(other.score);
        }
    }
}

fn hit(db: &Connection, Candidate { document, start, text, score, .. }: Candidate) -> rusqlite::Result<Hit> {
    let (document, pages, outline) = described(db, document)?;
    let span = Span { start, end: start + text.trim_end().len() };
    let (page, place) = (pages.page_at(start), outline.place_at(start).cloned());
    Ok(Hit { document, span, text: text.trim_end().into(), page, place, score })
}
