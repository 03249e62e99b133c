//! Search by keyword. FTS5 finds candidates by the query's rarer terms, and they are then scored by all of its terms.

use footnote_evidence::{is_han, occurrences, terms};
use rusqlite::{Connection, params};

use crate::count;

/// A pasted essay is matched by its opening.
const QUERY_TERMS: usize = 64;
/// FTS5 scores every row that holds any term, so terms past this many rows in all are left to the second stage.
const ROWS_SCORED: usize = 8000;
pub const PASSAGES_WITHIN: &str = "SELECT id FROM passages WHERE document IN (SELECT value FROM json_each(?1))";
const K1: f64 = 0.9;
const B: f64 = 0.4;
/// About what a full passage of English holds.
const USUAL_TERMS: f64 = 55.0;

/// A text as FTS5 is given it. Each character of Chinese begins a term, so that a word of one is found by its prefix.
pub fn indexed(text: &str) -> String {
    let runs = text.split(|c| !is_han(c)).filter(|run| run.chars().nth(1).is_some());
    let mut all = occurrences(text);
    for last in runs.filter_map(|run| run.chars().next_back()) {
        all.extend(occurrences(&last.to_string()));
    }
    all.join(" ")
}

struct Term {
    text: String,
    is_prefix: bool,
    rows: usize,
    /// The weights of a query add up to 1.
    weight: f64,
}

impl Term {
    fn count_in(&self, terms: &str) -> usize {
        terms.split(' ').filter(|term| *term == self.text || self.is_prefix && term.starts_with(&self.text)).count()
    }
}

pub struct Keywords(Vec<Term>);

impl Keywords {
    pub fn new(db: &Connection, query: &str) -> rusqlite::Result<Self> {
        let passages = db.query_row("SELECT count(*) FROM terms_docsize", [], |row| count(row, 0))? as f64;
        let mut holders =
            db.prepare_cached("SELECT coalesce(sum(doc), 0) FROM vocabulary WHERE term BETWEEN ?1 AND ?2")?;
        let mut found = Vec::new();
        for text in terms(query).into_iter().take(QUERY_TERMS) {
            let is_prefix = text.chars().count() == 1 && text.starts_with(is_han);
            let last = if is_prefix { format!("{text}{}", char::MAX) } else { text.clone() };
            let rows = holders.query_row([&text, &last], |row| count(row, 0))?;
            let holding = (rows as f64).clamp(1.0, passages.max(1.0));
            found.push(Term {
                text,
                is_prefix,
                rows,
                weight: (1.0 + (passages - holding + 0.5).max(0.5) / (holding + 0.5)).ln(),
            });
        }
        let sum: f64 = found.iter().map(|term| term.weight).sum();
        found.iter_mut().for_each(|term| term.weight /= sum);
        found.retain(|term| term.rows > 0);
        found.sort_by_key(|term| term.rows);
        Ok(Self(found))
    }

    /// `within` is a JSON list of the documents to look in.
    pub fn candidates(&self, db: &Connection, limit: u32, within: Option<&str>) -> rusqlite::Result<Vec<i64>> {
        let quoted =
            |term: &Term| format!("\"{}\"{}", term.text.replace('"', ""), if term.is_prefix { "*" } else { "" });
        let mut rows = 0;
        let rare = self.0.iter().take_while(|term| {
            rows += term.rows;
            // The rarest terms of the whole index may be in none of those documents.
            rows <= ROWS_SCORED || within.is_some()
        });
        let mut expression = rare.map(quoted).collect::<Vec<_>>().join(" OR ");
        let mut query = db.prepare_cached(&format!("SELECT rowid FROM terms WHERE terms MATCH ?2 AND (?1 IS NULL OR +rowid IN ({PASSAGES_WITHIN})) ORDER BY rank LIMIT ?3"))?;
        if expression.is_empty() {
            // Every term is common. Those that hold the two rarest are few enough, if there are any.
            let both = self.0.iter().take(2).map(quoted).collect::<Vec<_>>().join(" AND ");
            let Some(rarest) = self.0.first() else { return Ok(Vec::new()) };
            expression = if query.exists(params![within, both, 1])? { both } else { quoted(rarest) };
        }
        query.query_map(params![within, expression, limit], |row| row.get(0))?.collect()
    }

    /// BM25 over [`indexed`] texts. It is about 1 for a passage that holds each of the query's terms once.
    pub fn score(&self, title: &str, body: &str) -> f64 {
        // Chinese has a term for each character.
        let length = body.split(' ').map(|term| if term.starts_with(is_han) { 0.2 } else { 1.0 }).sum::<f64>();
        let saturate = |count: f64| count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length / USUAL_TERMS));
        self.0
            .iter()
            .map(|term| term.weight * saturate((term.count_in(title).min(1) + term.count_in(body)) as f64))
            .sum()
    }
}
