//! The optional embedding model, with which passages are ranked by meaning as well as by words. All of it blocks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use footnote_evidence::{Index, Passage, fused, parts, rank};
use footnote_neural::Embedder;
use footnote_protocol::Result;
use footnote_protocol::parts::Progress;
use footnote_setup::EMBEDDER;
use parking_lot::Mutex;

/// The model stays loaded this long after a use. It takes 500 MB, and a second to load again.
const KEPT: Duration = Duration::from_secs(120);
/// Pages have no index, so their passages are embedded while the user waits. These limit how many, and for how long.
const CANDIDATES: usize = 24;
const PATIENCE: Duration = Duration::from_secs(3);
const PASSAGE_CHARS: usize = 400;

#[derive(Clone)]
pub struct Meaning {
    pub folder: PathBuf,
    loaded: Arc<Mutex<Weak<Embedder>>>,
}

impl Meaning {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.join("models").join("embedder"), loaded: Arc::default() }
    }

    pub fn is_installed(&self) -> bool {
        EMBEDDER.is_installed(&self.folder)
    }

    pub fn progress(&self) -> Progress {
        EMBEDDER.progress(&self.folder)
    }

    pub fn of(&self, text: &str) -> Result<Vec<f32>> {
        let mut loaded = self.loaded.lock();
        let embedder = match loaded.upgrade() {
            Some(embedder) => embedder,
            None => Arc::new(Embedder::load(&self.folder)?),
        };
        *loaded = Arc::downgrade(&embedder);
        drop(loaded);
        let vector = embedder.embed(text);
        tokio::spawn(async move {
            tokio::time::sleep(KEPT).await;
            drop(embedder);
        });
        vector
    }

    /// Returns None if there is no model that works. A search then goes by words alone.
    pub fn of_query(&self, query: &str) -> Option<Vec<f32>> {
        let vector = self.is_installed().then(|| self.of(query))?;
        vector.inspect_err(|problem| tracing::warn!(%problem, "embedding")).ok()
    }

    /// Returns the best of the passages that match by words and of the texts' first parts, which may be in another
    /// language.
    pub fn best_passages(&self, query: &str, texts: &[&Index<'_>]) -> Vec<Passage> {
        let Some(asked) = self.of_query(query) else { return Vec::new() };
        let mut candidates: Vec<Passage> = rank(query, texts, PASSAGE_CHARS).take(CANDIDATES * 2 / 3).collect();
        let best = candidates.first().map_or(1.0, |passage| passage.score.max(f64::MIN_POSITIVE));
        let cut: Vec<_> = texts.iter().map(|text| parts(text, PASSAGE_CHARS)).collect();
        let in_turn = (0..CANDIDATES).flat_map(|part| (0..texts.len()).map(move |text| (text, part)));
        for (text, span) in in_turn.filter_map(|(text, part)| Some((text, *cut[text].get(part)?))) {
            let overlaps =
                |other: &Passage| other.text == text && other.span.start < span.end && span.start < other.span.end;
            if candidates.len() < CANDIDATES && !candidates.iter().any(overlaps) {
                candidates.push(Passage { text, span, score: 0.0 });
            }
        }
        let began = Instant::now();
        let weighed = candidates.into_iter().take_while(|_| began.elapsed() < PATIENCE).filter_map(|passage| {
            let vector = self.of(passage.span.of(texts[passage.text].text)).ok()?;
            let cosine = asked.iter().zip(vector).map(|(a, b)| a * b).sum();
            // The best match by words counts as one that holds half of the query.
            Some(Passage { score: fused(0.5 * passage.score / best, Some(cosine)), ..passage })
        });
        let mut ranked: Vec<Passage> = weighed.collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }
}
