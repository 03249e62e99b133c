//! The passages' vectors. They are made elsewhere, and searched by going through them all.

use std::collections::HashMap;

use footnote_protocol::Result;
use footnote_protocol::parts::Progress;
use rusqlite::{Connection, params};

use crate::Library;
use crate::keywords::PASSAGES_WITHIN;

impl Library {
    pub fn embedded(&self) -> Result<Progress> {
        let query = "SELECT (SELECT count(*) FROM vectors), (SELECT count(*) FROM terms_docsize)";
        let (done, total): (u32, u32) =
            self.read(|db| db.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?))))?;
        Ok(Progress { done: done.into(), total: total.into() })
    }

    /// The next passages that have no vector, each after its document's title. Ids only grow, so they follow the last that has one.
    pub fn to_embed(&self, limit: u32) -> Result<Vec<(i64, String)>> {
        let query = "SELECT passages.id, title || ': ' || text FROM passages JOIN documents ON documents.id = document
                     WHERE passages.id > (SELECT coalesce(max(passage), 0) FROM vectors) ORDER BY passages.id LIMIT ?1";
        self.read(|db| db.prepare_cached(query)?.query_map([limit], |row| Ok((row.get(0)?, row.get(1)?)))?.collect())
    }

    /// A passage that has gone meanwhile is passed over.
    pub fn put_vectors(&self, vectors: &[(i64, Vec<f32>)]) -> Result<()> {
        self.write(|db| {
            let mut insert =
                db.prepare_cached("INSERT OR REPLACE INTO vectors SELECT id, ?2 FROM passages WHERE id = ?1")?;
            vectors.iter().try_for_each(|(passage, vector)| insert.execute(params![passage, bytes(vector)]).map(drop))
        })
    }

    pub fn forget_vectors(&self) -> Result<()> {
        self.write(|db| db.execute("DELETE FROM vectors", [])).map(drop)
    }
}

/// A quarter of the size. A cosine ignores the scale, so the largest part is stretched to fill a byte.
fn bytes(vector: &[f32]) -> Vec<u8> {
    let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, part| largest.max(part.abs()));
    vector.iter().map(|part| ((part / largest * 127.0).round() as i8).cast_unsigned()).collect()
}

fn dot(one: &[u8], other: &[u8]) -> f32 {
    let product = |(a, b): (&u8, &u8)| i32::from(a.cast_signed()).wrapping_mul(b.cast_signed().into());
    one.iter().zip(other).map(product).fold(0, i32::wrapping_add) as f32
}

/// `within` is a JSON list of the documents to look in.
pub(crate) fn cosines(db: &Connection, query: &[f32], within: Option<&str>) -> rusqlite::Result<HashMap<i64, f32>> {
    let query = bytes(query);
    let own = dot(&query, &query);
    let mut all = db.prepare_cached(&format!(
        "SELECT passage, vector FROM vectors WHERE ?1 IS NULL OR passage IN ({PASSAGES_WITHIN})"
    ))?;
    let cosines = all.query_map([within], |row| {
        let vector = row.get_ref(1)?.as_blob()?;
        Ok((row.get(0)?, dot(&query, vector) / (own * dot(vector, vector)).sqrt().max(1.0)))
    });
    cosines?.collect()
}
